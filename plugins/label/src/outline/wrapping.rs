//! Cutting a shaped paragraph into lines, and ordering each from left to right.
//!
//! The shaper's own wrapping takes every change of direction for a place to break, and drops only
//! one space at a break.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use crate::characters::is_breaking_space;
use crate::content::Content;
use crate::layout::{Glyph, Layout};

/// Lets text fit in exactly its own width, however the advances were rounded as they were summed.
const WRAP_SLACK: f32 = 1.0001;

/// A glyph that has no place yet. Its bytes count from the start of its paragraph.
pub struct ShapedGlyph {
    pub glyph: Glyph,
    pub level: Level,
}

impl ShapedGlyph {
    /// Whether the two are of one cluster, as a letter and its accent are.
    pub fn shares_text_with(&self, other: &Self) -> bool {
        self.glyph.text.start == other.glyph.text.start
    }

    fn is_space(&self, text: &str) -> bool {
        text[self.glyph.text.clone()].chars().all(is_breaking_space)
    }
}

pub fn sort_by_text(glyphs: &mut [ShapedGlyph]) {
    glyphs.sort_by_key(|shaped| shaped.glyph.text.start);
}

/// How far the pen may travel in a line.
pub fn wrap_width(content: &Content<'_>) -> f32 {
    content
        .wrap_width
        .map_or(f32::INFINITY, |width| (width + content.def.letter_spacing).max(0.0) * WRAP_SLACK)
}

/// Adds the lines of the paragraph at `bytes`, whose glyphs are in the order of the text.
pub fn wrap(
    mut glyphs: &[ShapedGlyph],
    content: &Content<'_>,
    bytes: Range<usize>,
    out: &mut Layout,
) {
    let (text, limit) = (&content.text[bytes.clone()], wrap_width(content));
    let mut breaks = Vec::new();
    if content.wrap_width.is_some() {
        breaks.extend(unicode_linebreak::linebreaks(text).map(|(at, _)| at));
    }
    loop {
        let Some(end) = line_end(glyphs, text, &breaks, limit) else {
            return add_line(glyphs, content, bytes.start, bytes.start, out);
        };
        let spaces = glyphs[..end].iter().rev().take_while(|glyph| glyph.is_space(text)).count();
        let start = bytes.start + glyphs[0].glyph.text.start;
        add_line(&glyphs[..end - spaces], content, bytes.start, start, out);
        glyphs = &glyphs[end..];
        if glyphs.is_empty() {
            return;
        }
    }
}

/// How many glyphs the first line takes, with the spaces after it; none if they all fit.
fn line_end(glyphs: &[ShapedGlyph], text: &str, breaks: &[usize], limit: f32) -> Option<usize> {
    let (mut pen, mut taken, mut last_break, mut has_word) = (0.0, 0, None, false);
    for cluster in glyphs.chunk_by(ShapedGlyph::shares_text_with) {
        if has_word && breaks.binary_search(&cluster[0].glyph.text.start).is_ok() {
            last_break = Some(taken);
        }
        pen += cluster.iter().map(|shaped| shaped.glyph.advance).sum::<f32>();
        if !cluster[0].is_space(text) {
            if pen > limit && taken > 0 {
                return Some(last_break.unwrap_or(taken));
            }
            has_word = true;
        }
        taken += cluster.len();
    }
    (pen > limit && taken > 0).then_some(taken)
}

/// `paragraph` is the byte at which the paragraph starts, and `start` where an empty line lies.
fn add_line(
    line: &[ShapedGlyph],
    content: &Content<'_>,
    paragraph: usize,
    start: usize,
    out: &mut Layout,
) {
    let (Some(first), Some(last)) = (line.first(), line.last()) else {
        return out.end_line(start..start, 0.0);
    };
    let in_text = |start: usize, end: usize| paragraph + start..paragraph + end;
    let mut pen = 0.0;
    let mut place = |ShapedGlyph { glyph, .. }: &ShapedGlyph| {
        out.glyphs.push(Glyph {
            text: in_text(glyph.text.start, glyph.text.end),
            x: pen,
            ..*glyph
        });
        pen += glyph.advance;
    };
    if line.iter().any(|shaped| shaped.level.is_rtl()) {
        let levels: Vec<_> = line.iter().map(|shaped| shaped.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().for_each(|index| place(&line[index]));
    } else {
        line.iter().for_each(place);
    }
    // The shaper also spaces the last glyph from nothing.
    out.end_line(
        in_text(first.glyph.text.start, last.glyph.text.end),
        pen - content.def.letter_spacing,
    );
}

#[cfg(test)]
mod tests {
    use copra::prelude::*;

    use super::*;

    /// The lines from left to right, where each character is one unit wide.
    fn lines(text: &str, width: f32) -> Vec<String> {
        let levels = BidiInfo::new(text, None).levels;
        let shaped = text.char_indices().map(|(at, character)| {
            let text = at..at + character.len_utf8();
            ShapedGlyph {
                glyph: Glyph { text, advance: 1.0, ..Glyph::default() },
                level: levels[at],
            }
        });
        let (def, mut layout) = (Label::from_text(text).wrap_width(width), Layout::default());
        wrap(&shaped.collect::<Vec<_>>(), &Content::plain(&def), 0..text.len(), &mut layout);
        let shown = |line| layout.glyphs_of(line).iter().map(|it| &text[it.text.clone()]).collect();
        layout.lines.iter().map(shown).collect()
    }

    #[test]
    fn every_space_at_a_break_is_dropped() {
        assert_eq!(lines("ab   cd \u{3000}ef", 4.0), ["ab", "cd", "ef"]);
        assert_eq!(lines(" a  b      ", 6.0), [" a  b"]);
        assert_eq!(lines("ab ", 4.0), ["ab "]);
        assert_eq!(lines("a b\u{a0}c", 4.0), ["a", "b\u{a0}c"]);
    }

    #[test]
    fn a_change_of_direction_is_no_place_to_break() {
        assert_eq!(lines("אב go!", 5.0), ["בא", "!go"]);
        assert_eq!(lines("go (אב),", 6.0), ["go", "(בא),"]);
        assert_eq!(lines("א ב12", 4.0), ["א", "12ב"]);
    }

    #[test]
    fn a_run_against_the_paragraphs_direction_wraps_in_reading_order() {
        assert_eq!(lines("a אב גד הו", 7.0), ["a דג בא", "וה"]);
    }

    #[test]
    fn a_word_that_fits_on_no_line_is_cut() {
        assert_eq!(lines("a bcdef", 2.0), ["a", "bc", "de", "f"]);
        assert_eq!(lines("ab", 0.0), ["a", "b"]);
        assert_eq!(lines("", 0.0), [""]);
    }
}
