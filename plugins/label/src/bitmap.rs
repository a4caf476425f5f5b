//! Laying out and drawing text in a bitmap font.

use std::cell::Cell;
use std::ops::Range;

use copra::prelude::*;
use copra::standard::font::BitmapFont;
use copra::standard::label::LabelDef;
use rustc_hash::FxHashMap;

use crate::layout::{Glyph, Layout, Placed, is_breaking_space, paragraphs};

/// The id of a font's picture for the characters that it lacks.
const STAND_IN: i32 = -1;
const NO_GLYPH: u32 = u32::MAX;
/// Chinese and Japanese, which have no spaces to break at, lie from here on.
const FIRST_IDEOGRAPHIC: char = '\u{2e80}';

/// A bitmap font with its tables indexed.
pub struct Bitmap {
    pub asset: Asset<BitmapFont>,
    name: String,
    places: FxHashMap<i32, u32>,
    kernings: FxHashMap<(i32, i32), f32>,
    warned: Cell<bool>,
}

impl Bitmap {
    pub fn new(name: &str, asset: Asset<BitmapFont>) -> Result<Self> {
        // A game may have made the font itself.
        let paged = asset.glyphs.iter().all(|glyph| (glyph.page as usize) < asset.pages.len());
        if !(paged && asset.scale.is_normal() && asset.scale > 0.0 && asset.line_height >= 0.0) {
            bail!("{name}: a bitmap font needs a line height, a scale and a page for every glyph");
        }
        let kernings = asset.kernings.iter().map(|pair| ((pair.first, pair.second), pair.amount));
        Ok(Self {
            name: name.to_owned(),
            places: asset.glyphs.iter().map(|glyph| glyph.id).zip(0..).collect(),
            kernings: kernings.collect(),
            warned: Cell::new(false),
            asset,
        })
    }

    /// The glyphs of a line that begins at `bytes.start`, as the pen meets them.
    fn positioned_glyphs<'a>(
        &'a self,
        def: &'a LabelDef,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = Glyph> {
        let (mut pen, mut previous) = (0.0, None);
        def.text[bytes.clone()].char_indices().map(move |(at, character)| {
            let text = bytes.start + at..bytes.start + at + character.len_utf8();
            let stand_in = if character.is_whitespace() { ' ' as i32 } else { STAND_IN };
            let place = self.places.get(&(character as i32)).or_else(|| self.places.get(&stand_in));
            let Some(&id) = place else {
                return Glyph { id: NO_GLYPH, text, x: pen, ..Glyph::default() };
            };
            let glyph = &self.asset.glyphs[id as usize];
            if let Some(previous) = previous.replace(glyph.id) {
                let kerning = self.kernings.get(&(previous, glyph.id)).unwrap_or(&0.0);
                pen += kerning / self.asset.scale + def.letter_spacing;
            }
            let (x, advance) = (pen, glyph.advance / self.asset.scale);
            pen += advance;
            Glyph { id, text, x, advance, ..Glyph::default() }
        })
    }

    /// Where the line that begins at `bytes.start` ends.
    fn line_end(&self, def: &LabelDef, bytes: Range<usize>, width: f32) -> usize {
        let text = &def.text;
        let (mut last_break, mut previous, mut overflows) = (None, None, false);
        for glyph in self.positioned_glyphs(def, bytes.clone()) {
            let at = glyph.text.start;
            let character = text[at..].chars().next().unwrap_or_default();
            if previous.replace(character).is_some_and(|previous| may_break(previous, character)) {
                last_break = Some(at);
            }
            overflows = glyph.x + glyph.advance > width;
            if overflows && at > bytes.start && !is_breaking_space(character) {
                return last_break.unwrap_or(at);
            }
        }
        // Spaces at the very end that do not fit are dropped, like those at a break.
        let words = text[bytes.clone()].trim_end_matches(is_breaking_space);
        if overflows { bytes.start + words.len() } else { bytes.end }
    }

    pub fn lay_out(&self, cx: &Cx, def: &LabelDef, layout: &mut Layout) {
        layout.line_height = self.asset.line_height / self.asset.scale;
        for mut rest in paragraphs(&def.text) {
            loop {
                let end = def
                    .wrap_width
                    .map_or(rest.end, |width| self.line_end(def, rest.clone(), width));
                let mut width = 0.0;
                for glyph in self.positioned_glyphs(def, rest.start..end) {
                    width = glyph.x + glyph.advance;
                    layout.glyphs.push(glyph);
                }
                layout.end_line(rest.start..end, width);
                rest.start =
                    rest.end - def.text[end..rest.end].trim_start_matches(is_breaking_space).len();
                if rest.is_empty() {
                    break;
                }
            }
        }
        if !self.warned.get()
            && let Some(lacking) = layout.glyphs.iter().find(|glyph| glyph.id == NO_GLYPH)
        {
            self.warned.set(true);
            let (name, character) = (&self.name, &def.text[lacking.text.clone()]);
            cx.warn(format!("{name} has no {character:?}; characters that it lacks are left out"));
        }
    }

    pub fn draw(&self, text: &Placed<'_>, canvas: &mut Canvas) {
        let def = text.def;
        canvas.filter(def.filter);
        if def.shadow_offset != Vec2::ZERO {
            self.draw_glyphs(text, def.shadow_offset, def.shadow_color, canvas);
        }
        self.draw_glyphs(text, Vec2::ZERO, def.color, canvas);
    }

    fn draw_glyphs(&self, text: &Placed<'_>, shift: Vec2, color: Color, canvas: &mut Canvas) {
        let BitmapFont { glyphs, pages, scale, .. } = &*self.asset;
        for (placed, pen) in text.glyphs() {
            let glyph = glyphs.get(placed.id as usize);
            let Some(glyph) = glyph.filter(|glyph| glyph.rect.size.min_element() > 0.0) else {
                continue;
            };
            let (page, Rect { origin, size }) = (&pages[glyph.page as usize].texture, glyph.rect);
            let corner = pen + shift + vec2(glyph.offset.x, -glyph.offset.y - size.y) / scale;
            let pixels = page.size().as_vec2();
            let quad = Quad::new(Rect { origin: corner, size: size / scale });
            let uv = Rect { origin: origin / pixels, size: size / pixels };
            canvas.texture(page).quad(quad.uv(uv).color(color));
        }
    }
}

/// Whether a line may end between two characters: before spaces, or as Chinese and Japanese allow.
fn may_break(before: char, after: char) -> bool {
    let spaces = [before, after].map(is_breaking_space);
    if spaces.contains(&true) || before.max(after) < FIRST_IDEOGRAPHIC {
        return spaces == [false, true];
    }
    let mut pair = [0; 8];
    let middle = before.encode_utf8(&mut pair).len();
    let end = middle + after.encode_utf8(&mut pair[middle..]).len();
    str::from_utf8(&pair[..end])
        .is_ok_and(|pair| unicode_linebreak::linebreaks(pair).any(|(at, _)| at == middle))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_ideographs_but_not_before_closing_marks() {
        assert!(may_break('a', ' ') && may_break('日', '本') && may_break('。', 'あ'));
        assert!(!may_break('-', 'a') && !may_break('本', '。') && !may_break('「', 'あ'));
    }
}
