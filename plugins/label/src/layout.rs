//! Text cut into lines of glyphs, whatever the kind of font. Lengths are design units.

use std::ops::Range;

use copra::prelude::*;

use crate::content::Content;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glyph {
    /// The font's own number for it.
    pub id: u32,
    /// Which of a typeface's faces it is from.
    pub face: u16,
    pub right_to_left: bool,
    /// The bytes of the text that it stands for. Neighbours may share them, and an ellipsis has none.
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
    /// How much further than a line of the label's own size it reaches up, and down.
    pub extra: [f32; 2],
    glyphs: Range<usize>,
}

impl Line {
    pub fn extra_height(&self) -> f32 {
        self.extra[0] + self.extra[1]
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Layout {
    /// That of a line of the label's own size, as is `baseline`, which is measured from its top.
    pub line_height: f32,
    pub baseline: f32,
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
        let glyphs = self.lines.last().map_or(0, |line| line.glyphs.end)..self.glyphs.len();
        self.lines.push(Line { text, width: width.max(0.0), extra: [0.0; 2], glyphs });
    }

    pub fn glyphs_of(&self, line: &Line) -> &[Glyph] {
        &self.glyphs[line.glyphs.clone()]
    }

    /// How far above the baseline the middle of a line of the label's own size lies.
    pub fn middle(&self) -> f32 {
        self.baseline - self.line_height / 2.0
    }

    /// Makes each line as high as the largest text or image that markup has put in it.
    pub fn measure_lines(&mut self, content: &Content<'_>) {
        let (middle, half) = (self.middle(), self.line_height / 2.0);
        for line in &mut self.lines {
            let extras = self.glyphs[line.glyphs.clone()].iter().map(|glyph| {
                let style = content.style_at(glyph.text.start);
                let scale = content.scale_of(&style);
                let image = content.image_of(&style).map_or(0.0, |image| image.size().y / 2.0);
                let (up, out) = (middle * (scale - 1.0), image.max(half * scale) - half);
                vec2(out + up, out - up)
            });
            line.extra = extras.reduce(Vec2::max).unwrap_or_default().into();
        }
    }

    pub fn size(&self, line_spacing: f32) -> Vec2 {
        let gaps = self.lines.len().saturating_sub(1) as f32;
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let extra: f32 = self.lines.iter().map(Line::extra_height).sum();
        vec2(width, (self.line_height * (1.0 + gaps * line_spacing) + extra).max(0.0))
    }
}
