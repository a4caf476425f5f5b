//! Text cut into lines of glyphs, whatever the kind of font. Lengths are design units.

use std::ops::Range;

use copra::prelude::*;
use copra::standard::label::{Align, LabelDef, VerticalAlign};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glyph {
    /// The font's own number for it.
    pub id: u32,
    /// Which of a typeface's faces it is from.
    pub face: u16,
    pub right_to_left: bool,
    /// The bytes of the text that it stands for. Neighbours may share them.
    pub text: Range<usize>,
    /// The left edge of its advance, from the line's.
    pub x: f32,
    pub advance: f32,
    /// Where it is drawn from the pen, y up.
    pub offset: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: Range<usize>,
    pub width: f32,
    glyphs: Range<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    pub line_height: f32,
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<Line>,
}

impl Layout {
    pub fn clear(&mut self) {
        self.glyphs.clear();
        self.lines.clear();
    }

    /// Makes a line of the glyphs that were pushed since the last.
    pub fn end_line(&mut self, text: Range<usize>, width: f32) {
        let first = self.lines.last().map_or(0, |line| line.glyphs.end);
        self.lines.push(Line { text, width: width.max(0.0), glyphs: first..self.glyphs.len() });
    }

    pub fn glyphs_of(&self, line: &Line) -> &[Glyph] {
        &self.glyphs[line.glyphs.clone()]
    }

    pub fn size(&self, line_spacing: f32) -> Vec2 {
        let gaps = self.lines.len().saturating_sub(1) as f32;
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        vec2(width, self.line_height * (1.0 + gaps * line_spacing))
    }
}

/// Whether a character is a space that takes no room where a line wraps.
pub fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// The stretches of `text` between hard line breaks. There is always at least one.
pub fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    // The shaper must never see a character that ends a paragraph for the bidi algorithm.
    let breaks =
        |c| matches!(c, '\n' | '\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some((at, found)) = text[start..].match_indices(breaks).next() else {
            return Some(start..text.len());
        };
        let end = start + at;
        next = Some(end + if text[end..].starts_with("\r\n") { 2 } else { found.len() });
        Some(start..end)
    })
}

/// A label's layout, aligned in its node's box.
pub struct Placed<'a> {
    pub def: &'a LabelDef,
    pub layout: &'a Layout,
    pub size: Vec2,
}

impl Placed<'_> {
    /// Each line with its top left corner in the node's space.
    pub fn lines(&self) -> impl Iterator<Item = (&Line, Vec2)> {
        let spare_height = self.size.y - self.layout.size(self.def.line_spacing).y;
        let top = match self.def.vertical_align {
            VerticalAlign::Top => self.size.y,
            VerticalAlign::Center => self.size.y - spare_height / 2.0,
            VerticalAlign::Bottom => self.size.y - spare_height,
        };
        let across = match self.def.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let step = self.layout.line_height * self.def.line_spacing;
        self.layout.lines.iter().enumerate().map(move |(number, line)| {
            (line, vec2((self.size.x - line.width) * across, top - number as f32 * step))
        })
    }

    /// Each glyph with its place on the top of its line.
    pub fn glyphs(&self) -> impl Iterator<Item = (&Glyph, Vec2)> {
        self.lines().flat_map(|(line, corner)| {
            let glyphs = self.layout.glyphs_of(line).iter();
            glyphs.map(move |glyph| (glyph, corner + vec2(glyph.x, 0.0) + glyph.offset))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_break_ends_one_paragraph() {
        let split = |text: &'static str| paragraphs(text).map(|at| &text[at]).collect::<Vec<_>>();
        assert_eq!(split(""), [""]);
        assert_eq!(split("a\r\nb\n\nc\u{2029}d\re\n"), ["a", "b", "", "c", "d", "e", ""]);
    }
}
