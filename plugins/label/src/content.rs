//! What a label shows, whether or not it came from markup.

use copra::standard::label::LabelDef;
use unicode_segmentation::UnicodeSegmentation;

use crate::characters::is_invisible;
use crate::markup::{InlineImage, Markup, SpanStyle};

#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub def: &'a LabelDef,
    /// The text without any tags.
    pub text: &'a str,
    pub markup: Option<&'a Markup>,
    /// The size of the text where markup gives none.
    pub em: f32,
    pub wrap_width: Option<f32>,
}

impl<'a> Content<'a> {
    pub fn plain(def: &'a LabelDef) -> Self {
        Self { def, text: &def.text, markup: None, em: def.font_size, wrap_width: def.wrap_width }
    }

    pub fn style_at(&self, byte: usize) -> SpanStyle {
        let span = self.markup.and_then(|markup| markup.span_at(byte));
        span.map(|span| span.style).unwrap_or_default()
    }

    /// How much larger than the rest the text of a style is.
    pub fn scale_of(&self, style: &SpanStyle) -> f32 {
        style.font_size.filter(|_| self.em >= 0.01).map_or(1.0, |size| size / self.em)
    }

    pub fn image_of(&self, style: &SpanStyle) -> Option<&'a InlineImage> {
        self.markup?.images.get(usize::from(style.image?))
    }

    /// Where each of the characters that a player would count starts.
    pub fn characters(&self) -> impl Iterator<Item = usize> {
        let graphemes = self.text.grapheme_indices(true);
        graphemes.filter(|(_, grapheme)| !grapheme.starts_with(is_invisible)).map(|(at, _)| at)
    }

    /// The byte from which the text is hidden, as by a typewriter.
    pub fn hidden_from(&self) -> usize {
        let limit = usize::try_from(self.def.visible_characters).ok();
        let by_ratio = (self.def.visible_ratio < 1.0).then(|| {
            // A half of ten is five, however the ratio was rounded.
            (self.characters().count() as f64 * f64::from(self.def.visible_ratio) + 1e-3) as usize
        });
        let shown = limit.into_iter().chain(by_ratio).min();
        shown.and_then(|count| self.characters().nth(count)).unwrap_or(usize::MAX)
    }
}
