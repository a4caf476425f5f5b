//! The short way for scores and the like: a line of ASCII that needs no wrapping is put together
//! from words shaped before, in reused memory. It gives what the long way would.

use std::ops::Range;

use copra::prelude::*;

use super::Typeface;
use super::wrapping::wrap_width;
use crate::content::Content;
use crate::layout::{Glyph, Layout};

const LONGEST_WORD: usize = 32;

/// The pieces that the shaper takes one at a time: words that cannot be broken, and single spaces.
fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    unicode_linebreak::linebreaks(text).flat_map(move |(end, _)| {
        let start = std::mem::replace(&mut next, end);
        let spaces = start + text[start..end].trim_end_matches(' ').len();
        let word = Some(start..spaces).filter(|word| !word.is_empty());
        word.into_iter().chain((spaces..end).map(|space| space..space + 1))
    })
}

impl Typeface {
    /// Adds a paragraph as one line, or says that it is not plain enough.
    pub(super) fn lay_out_plain(
        &mut self,
        content: &Content<'_>,
        bytes: Range<usize>,
        out: &mut Layout,
    ) -> bool {
        let (def, text) = (content.def, &content.text[bytes.clone()]);
        if def.letter_spacing != 0.0 || !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return false;
        }
        let (first, limit) = (out.glyphs.len(), wrap_width(content));
        let mut pen = 0.0;
        let plain = pieces(text).all(|piece| {
            // A font may join punctuation across a break, as in `->`.
            let seam = text.as_bytes().get(piece.end - 1..=piece.end);
            if piece.len() > LONGEST_WORD
                || seam.is_some_and(|seam| seam.iter().all(u8::is_ascii_punctuation))
            {
                return false;
            }
            let attributes = self.faces[0].attributes(self.style, false);
            let slot = self.words.shape(&mut self.fonts, &attributes, &text[piece.clone()]);
            let start = bytes.start + piece.start;
            self.words.get(slot).glyphs.iter().all(|glyph| {
                let advance = glyph.x_advance * def.font_size;
                let face = Self::face_number(&self.faces, glyph.font_id);
                out.glyphs.push(Glyph {
                    id: glyph.glyph_id.into(),
                    face,
                    right_to_left: false,
                    text: start + glyph.start..start + glyph.end,
                    x: pen,
                    advance,
                    offset: vec2(glyph.x_offset, glyph.y_offset) * def.font_size,
                });
                pen += advance;
                let is_blank = self.has_blank_picture(face, glyph.glyph_id);
                glyph.glyph_id != 0 && pen <= limit && (!is_blank || &text[piece.clone()] == " ")
            })
        });
        if plain {
            out.end_line(bytes, pen);
        } else {
            out.glyphs.truncate(first);
        }
        plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outline::word_cache::SLOTS;
    use crate::outline::wrapping::wrap;
    use crate::outline::{Language, Origin, Style};

    #[test]
    fn the_short_way_gives_what_the_long_way_does() -> Result {
        let mut typeface = Typeface::new(Origin::Embedded, Style::default(), &Language::default())?;
        let numbers = (0..2 * SLOTS).map(|number| format!("Score: {number}"));
        let texts = ["", " ", "AVATAR  To. office ", " well-known 3/4 (50%), \"Yes\"!", "a b"];
        for text in texts.map(String::from).into_iter().chain(numbers) {
            let def = Label::from_text(&text).font_size(32.0);
            let content = Content::plain(&def);
            let (mut short, mut long) = (Layout::default(), Layout::default());
            assert!(typeface.lay_out_plain(&content, 0..text.len(), &mut short), "{text:?}");
            typeface.shape(&content, 0..text.len());
            wrap(&typeface.scratch.glyphs, &content, 0..text.len(), &mut long);
            assert_eq!(short, long, "{text:?}");
        }
        Ok(())
    }
}
