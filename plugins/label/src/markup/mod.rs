//! Text with BBCode tags, as the plain text and the style of each stretch of it.

mod colors;
mod images;
mod parser;

use std::ops::Range;

use copra::prelude::*;

pub use images::InlineImage;

/// What stands for an image in the text.
pub const OBJECT: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpanStyle {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
    pub color: Option<Color>,
    pub font_size: Option<f32>,
    /// Places in [`Markup::links`] and [`Markup::images`].
    pub link: Option<u16>,
    pub image: Option<u16>,
}

pub struct Span {
    pub text: Range<usize>,
    pub style: SpanStyle,
    /// It differs between neighbours that must not share a ligature.
    pub is_odd_run: bool,
}

#[derive(Default)]
pub struct Markup {
    pub text: String,
    /// They cover the text, in order.
    pub spans: Vec<Span>,
    pub links: Vec<String>,
    pub images: Vec<InlineImage>,
}

impl Markup {
    pub fn span_at(&self, byte: usize) -> Option<&Span> {
        self.spans.get(self.spans.partition_point(|span| span.text.end <= byte))
    }

    pub fn spans_in(&self, bytes: Range<usize>) -> &[Span] {
        let rest = &self.spans[self.spans.partition_point(|span| span.text.end <= bytes.start)..];
        &rest[..rest.partition_point(|span| span.text.start < bytes.end)]
    }

    /// Parses markup and loads its images. Even after an error, it can be shown.
    pub fn load(&mut self, cx: &Cx, source: &str) -> Result {
        let parsed = self.parse(source);
        self.images.iter_mut().map(|image| image.load(cx)).fold(parsed, Result::and)
    }

    /// As [`Self::load`], without the images.
    pub fn parse(&mut self, source: &str) -> Result {
        self.text.clear();
        self.spans.clear();
        self.links.clear();
        self.images.clear();
        self.read(source)
    }

    fn push(&mut self, text: &str, style: SpanStyle) {
        let start = self.text.len();
        self.text.push_str(text);
        let end = self.text.len();
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.end = end,
            last => {
                // Arabic letters stay joined across a change of colour.
                let font = |it: SpanStyle| (it.bold, it.italic, it.font_size, it.image);
                let is_odd_run = last.is_some_and(|last| {
                    last.is_odd_run ^ (font(last.style) != font(style) || text.as_bytes()[0] < 0x80)
                });
                self.spans.push(Span { text: start..end, style, is_odd_run });
            }
        }
    }
}
