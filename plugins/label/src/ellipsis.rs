//! Leaving out what does not fit in a box.

use copra::prelude::*;

use crate::characters::{directions, is_breaking_space};
use crate::content::Content;
use crate::layout::{Glyph, Layout};

/// Lets text fit in exactly its own size, however that was rounded.
pub const SLACK: f32 = 1.0001;

/// How far each glyph of a line lies from the next.
fn steps(glyphs: &[Glyph], width: f32, spacing: f32) -> impl Iterator<Item = (&Glyph, f32)> {
    let ends = glyphs.iter().skip(1).map(|next| next.x).chain([width + spacing]);
    glyphs.iter().zip(ends).map(|(glyph, end)| (glyph, end - glyph.x))
}

impl Layout {
    /// The lines that fit in a size, of which there is at least one. Each that is cut short, or is
    /// the last before some that are left out, ends with the line of `ellipsis`.
    pub fn ellipsized(&self, content: &Content<'_>, size: Vec2, ellipsis: &Self) -> Self {
        let (def, text) = (content.def, content.text);
        let step = self.line_height * def.line_spacing;
        let mut bottom = self.line_height - step;
        let fitting = self.lines.iter().take_while(|line| {
            bottom += step + line.extra_height();
            bottom <= size.y * SLACK
        });
        let count = fitting.count().max(1);
        let (mut out, mut is_right_to_left) = (Self::default(), directions(text));
        (out.line_height, out.baseline) = (self.line_height, self.baseline);
        let mark_width = ellipsis.size(1.0).x;
        for (number, line) in (1..).zip(self.lines.iter().take(count)) {
            let glyphs = self.glyphs_of(line);
            let hides_more = number == count && !text[line.text.end..].trim().is_empty();
            if line.width <= size.x * SLACK && !hides_more {
                out.glyphs.extend_from_slice(glyphs);
                out.end_line(line.text.clone(), line.width);
            } else {
                let steps = || steps(glyphs, line.width, def.letter_spacing);
                let room = size.x * SLACK - mark_width;
                let (start, end) = (line.text.start, line.text.end);
                let cut = last_fitting(line.text.clone(), |byte| {
                    let kept = steps().filter(|(glyph, _)| glyph.text.end <= byte);
                    kept.map(|(_, step)| step).sum::<f32>() <= room
                });
                let kept = glyphs.iter().map(|glyph| glyph.text.end).filter(|&it| it <= cut).max();
                let kept =
                    text[start..kept.unwrap_or(start).min(end)].trim_end_matches(is_breaking_space);
                let cut = start + kept.len();
                let is_reversed = is_right_to_left(start);
                let mut pen = if is_reversed { mark_width + def.letter_spacing } else { 0.0 };
                let mark = |x: f32| {
                    let glyphs = ellipsis.glyphs.iter();
                    glyphs.map(move |it| Glyph { text: cut..cut, x: x + it.x, ..*it })
                };
                out.glyphs.extend(mark(0.0).filter(|_| is_reversed));
                for (glyph, step) in steps().filter(|(glyph, _)| glyph.text.end <= cut) {
                    out.glyphs.push(Glyph { x: pen, ..glyph.clone() });
                    pen += step;
                }
                out.glyphs.extend(mark(pen).filter(|_| !is_reversed));
                let width = if is_reversed { pen - def.letter_spacing } else { pen + mark_width };
                out.end_line(start..cut, width);
            }
            out.lines[number - 1].extra = line.extra;
        }
        out
    }
}

/// The last of the bytes, or their end, that passes a test which the first ones pass.
fn last_fitting(bytes: std::ops::Range<usize>, fits: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (bytes.start, bytes.end);
    while low < high {
        let middle = (low + high).div_ceil(2);
        if fits(middle) { low = middle } else { high = middle - 1 }
    }
    low
}
