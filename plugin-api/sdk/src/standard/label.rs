//! Text.

use std::ops::Range;

use glam::Vec2;

use crate::draw::{Blend, Filter};
use crate::{AssetPath, Color, Cx, Event, Properties, Property, Rect, Result};

/// How lines lie across the node's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred.
    Center,
    /// Flush right.
    Right,
}

/// Where text lies in a box of another height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}

/// What becomes of text that does not fit in a node that is given a size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Overflow {
    /// It reaches beyond the node.
    #[default]
    None,
    /// It is cut off at the node's edges.
    Clamp,
    /// It is made smaller until it fits.
    Shrink,
    /// What does not fit is left out, and `…` shows where.
    Ellipsis,
}

/// Text. The node's size is that of the text, unless it is given one to align the text in.
#[crate::handle(Label = "label")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct LabelDef {
    /// The text. Lines break at `\n`.
    #[property(multiline)]
    pub text: String,
    /// A BMFont, TTF, OTF, TTC or WOFF file, a name registered for one, or a system family.
    /// Empty for the config's `label.font`, or else the embedded font.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The em, in design units. A bitmap font follows `bitmap_size` instead.
    #[property(default = 24.0, soft_min = 1)]
    pub font_size: f32,
    /// Uses the family's bold face, or thickens the glyphs if it has none. Not for bitmap fonts.
    pub bold: bool,
    /// Uses the family's italic face, or slants the glyphs if it has none. Not for bitmap fonts.
    pub italic: bool,
    /// The colour of the glyphs alone. The node's colour multiplies outline and shadow too.
    pub color: Color,
    /// How lines lie across the node's box, which is as wide as the widest unless given a size.
    pub align: Align,
    /// Where the text lies in a node that is given a size.
    pub vertical_align: VerticalAlign,
    /// The width at which lines wrap.
    pub wrap_width: Option<f32>,
    /// The distance from one line to the next, as a multiple of the font's own.
    #[property(default = 1.0)]
    pub line_spacing: f32,
    /// Extra room between characters, in design units.
    pub letter_spacing: f32,
    /// How far an outline reaches beyond the glyphs, in design units. Not for bitmap fonts.
    #[property(soft_min = 0)]
    pub outline_width: f32,
    /// The outline's colour.
    #[property(default = Color::BLACK)]
    pub outline_color: Color,
    /// Where a shadow lies from the text, y up. There is none while this and `shadow_blur` are 0.
    pub shadow_offset: Vec2,
    /// How far the shadow's edge fades out, in design units. Not for bitmap fonts.
    #[property(soft_min = 0)]
    pub shadow_blur: f32,
    /// The shadow's colour.
    #[property(default = Color::rgba(0, 0, 0, 160))]
    pub shadow_color: Color,
    /// How it combines with what lies beneath.
    pub blend: Blend,
    /// How a bitmap font's pages are sampled.
    pub filter: Filter,
    /// The em that a bitmap font is scaled to, in design units. Without it, the font keeps its size.
    pub bitmap_size: Option<f32>,
    /// Wraps lines at the width of a node that is given a size.
    pub autowrap: bool,
    /// What becomes of text that does not fit in a node that is given a size.
    pub overflow: Overflow,
    /// Whether the text has BBCode tags, such as `[b]` and `[color=red]`.
    pub markup: bool,
    /// How many characters show, or -1 for all. The others keep their places.
    #[property(default = -1)]
    pub visible_characters: i32,
    /// The part of the characters that shows, from 0 to 1.
    #[property(default = 1.0, soft_min = 0, soft_max = 1)]
    pub visible_ratio: f32,
}

/// The player clicked a `[url]` in the label at the event's node. Nothing has been opened.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct LinkClicked {
    /// The tag's value, or its text if it has no value.
    pub url: String,
}

/// Makes text safe to put into markup, where it then shows as it is.
pub fn escape_markup(text: impl AsRef<str>) -> String {
    let mut escaped = String::new();
    for character in text.as_ref().chars() {
        match character {
            '[' => escaped.push_str("[lb]"),
            ']' => escaped.push_str("[rb]"),
            other => escaped.push(other),
        }
    }
    escaped
}

/// One line of a label's text, as it was wrapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct TextLine {
    /// The byte index at which it starts.
    pub start: usize,
    /// The byte index at which it ends: before its line break, or the spaces at which it wraps.
    pub end: usize,
    /// Where it lies in the node's space.
    pub rect: Rect,
    /// Whether its paragraph runs from right to left.
    pub right_to_left: bool,
}

/// What labels know beyond their properties. [`Label`] has a short way to most methods. For a label
/// with markup, an index counts the bytes of its text without the tags.
#[crate::interface(Text = "copra.text/1")]
pub trait TextProvider {
    /// Lets a label's `font` be `name` in place of the font `file`, which stays loaded.
    fn register_font(&mut self, cx: &Cx, name: &str, file: &str) -> Result;

    /// Where a caret stands before the byte `index` of a label's text: a rectangle in the node's
    /// space, with no width and as high as a line. An index past the end means the end.
    fn caret(&mut self, cx: &Cx, label: Label, index: usize) -> Result<Rect>;

    /// The byte index in a label's text of the caret nearest to a point of the node's space.
    /// It is always on a character boundary.
    fn index_at(&mut self, cx: &Cx, label: Label, point: Vec2) -> Result<usize>;

    /// The rectangles in the node's space that cover a label's text from the byte `start` to the
    /// byte `end`. A line of mixed directions may have several, and a line break has a narrow one.
    fn selection(
        &mut self,
        cx: &Cx,
        label: Label,
        start: usize,
        end: usize,
        rects: &mut Vec<Rect>,
    ) -> Result;

    /// The lines of a label's text, of which there is always at least one.
    fn lines(&mut self, cx: &Cx, label: Label, lines: &mut Vec<TextLine>) -> Result;

    /// How many characters a label has, as `visible_characters` counts them.
    fn character_count(&mut self, cx: &Cx, label: Label) -> Result<u32>;

    /// Makes text safe to put into markup, where it then shows as it is.
    fn escape_markup(&mut self, cx: &Cx, text: &str) -> Result<String>;

    /// Gives the text of markup without its tags. Bad markup or a missing image is an error.
    fn strip_markup(&mut self, cx: &Cx, markup: &str) -> Result<String>;

    /// Has all labels use the fonts and the forms of letters that suit a language, such as `ja` or
    /// `zh-TW`. The `locale` plugin calls this when its language changes.
    fn set_language(&mut self, cx: &Cx, language: &str) -> Result;
}

impl Label {
    /// A label that shows this text.
    pub fn from_text(text: impl Into<String>) -> LabelDef {
        LabelDef::default().text(text)
    }

    /// A label that shows this markup. Put other text into it with [`escape_markup`].
    pub fn from_markup(markup: impl Into<String>) -> LabelDef {
        Self::from_text(markup).markup(true)
    }

    /// Lets a label's `font` be `name` in place of the font `file`, which stays loaded.
    #[track_caller]
    pub fn register_font(cx: &Cx, name: impl AsRef<str>, file: impl AsRef<str>) -> Result {
        cx.interface::<Text>()?.register_font(cx, name.as_ref(), file.as_ref())
    }

    /// Where a caret stands before the byte `index` of the text: a rectangle in the node's space,
    /// with no width and as high as a line. An index past the end means the end.
    #[track_caller]
    pub fn caret(self, cx: &Cx, index: usize) -> Result<Rect> {
        cx.interface::<Text>()?.caret(cx, self, index)
    }

    /// The byte index in the text of the caret nearest to a point of the node's space.
    #[track_caller]
    pub fn index_at(self, cx: &Cx, point: impl Into<Vec2>) -> Result<usize> {
        cx.interface::<Text>()?.index_at(cx, self, point.into())
    }

    /// The rectangles in the node's space that cover a range of the text's bytes. A line of mixed
    /// directions may have several, and a line break has a narrow one.
    #[track_caller]
    pub fn selection(self, cx: &Cx, range: Range<usize>) -> Result<Vec<Rect>> {
        let mut rects = Vec::new();
        cx.interface::<Text>()?.selection(cx, self, range.start, range.end, &mut rects)?;
        Ok(rects)
    }

    /// How many characters it has, as `visible_characters` counts them.
    #[track_caller]
    pub fn character_count(self, cx: &Cx) -> Result<u32> {
        cx.interface::<Text>()?.character_count(cx, self)
    }

    /// The lines of the text, of which there is always at least one.
    #[track_caller]
    pub fn lines(self, cx: &Cx) -> Result<Vec<TextLine>> {
        let mut lines = Vec::new();
        cx.interface::<Text>()?.lines(cx, self, &mut lines)?;
        Ok(lines)
    }
}
