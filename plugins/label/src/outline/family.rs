//! The typefaces of one label: its own, and those for the bold and italic text of its markup.

use std::cell::RefCell;
use std::rc::Rc;

use copra::prelude::*;

use super::wrapping::{sort_by_text, wrap};
use super::{FallbackFonts, Typeface};
use crate::characters::paragraphs;
use crate::content::Content;
use crate::layout::Layout;
use crate::markup::SpanStyle;

pub type SharedTypeface = Rc<RefCell<Typeface>>;

#[derive(Clone)]
pub struct Family {
    own: SharedTypeface,
    /// Bold, italic, and both.
    styled: [Option<SharedTypeface>; 3],
}

/// The place in [`Family::styled`] for a style.
fn place(style: &SpanStyle) -> Option<usize> {
    (usize::from(style.bold) + 2 * usize::from(style.italic)).checked_sub(1)
}

impl Family {
    pub fn new(own: SharedTypeface) -> Self {
        Self { own, styled: Default::default() }
    }

    pub fn has(&self, style: &SpanStyle) -> bool {
        place(style).is_none_or(|place| self.styled[place].is_some())
    }

    pub fn add(&mut self, style: &SpanStyle, styled: Self) {
        if let Some(place) = place(style) {
            self.styled[place] = Some(styled.own);
        }
    }

    pub(super) fn typeface(&self, style: &SpanStyle) -> &SharedTypeface {
        place(style).and_then(|place| self.styled[place].as_ref()).unwrap_or(&self.own)
    }

    pub fn lay_out(
        &self,
        cx: &Cx,
        fonts: &mut FallbackFonts,
        content: &Content<'_>,
        out: &mut Layout,
    ) {
        let mut own = self.own.borrow_mut();
        (out.line_height, out.baseline) = (own.line_height * content.em, own.baseline * content.em);
        let Some(markup) = content.markup else { return own.lay_out(cx, fonts, content, out) };
        drop(own);
        let (mut glyphs, spacing) = (Vec::new(), content.def.letter_spacing);
        for bytes in paragraphs(content.text) {
            glyphs.clear();
            // Each typeface shapes the whole paragraph, since direction depends on all of it.
            for wanted in [None, Some(0), Some(1), Some(2)] {
                let mut spans = markup.spans_in(bytes.clone()).iter();
                let Some(span) = spans.find(|span| place(&span.style) == wanted) else { continue };
                let typeface = &mut *self.typeface(&span.style).borrow_mut();
                typeface.shape_with_fallback(cx, fonts, content, bytes.clone());
                let mut last_image = None;
                for mut shaped in typeface.scratch.glyphs.drain(..) {
                    let glyph = &mut shaped.glyph;
                    let style = content.style_at(bytes.start + glyph.text.start);
                    // An accent after an image is of its cluster, and must not repeat it.
                    let repeats_image = style.image.is_some() && style.image == last_image;
                    last_image = style.image;
                    if place(&style) != wanted || repeats_image {
                        continue;
                    }
                    if let Some(image) = content.image_of(&style) {
                        (glyph.advance, glyph.offset) = (image.size().x + spacing, Vec2::ZERO);
                    } else if style.font_size.is_some() && glyph.advance != 0.0 {
                        glyph.advance =
                            (glyph.advance - spacing) * content.scale_of(&style) + spacing;
                    }
                    glyph.offset *= content.scale_of(&style);
                    glyphs.push(shaped);
                }
            }
            sort_by_text(&mut glyphs);
            wrap(&glyphs, content, bytes, out);
        }
    }
}
