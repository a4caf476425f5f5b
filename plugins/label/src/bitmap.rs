//! Laying out and drawing text in a bitmap font.

use std::cell::Cell;
use std::ops::Range;

use copra::prelude::*;
use copra::standard::font::BitmapFont;
use rustc_hash::FxHashMap;

use crate::brush::Brush;
use crate::characters::{is_breaking_space, is_invisible, paragraphs};
use crate::content::Content;
use crate::layout::{Glyph, Layout};
use crate::placed::{Placed, PlacedGlyph};

/// The id of a font's picture for the characters that it lacks.
const STAND_IN: i32 = -1;
const NO_GLYPH: u32 = u32::MAX;
/// The id of an image, or of a character that has no look.
const BLANK: u32 = u32::MAX - 1;
/// Where the baseline of a font that does not say lies, in line heights from the top.
const USUAL_BASE: f32 = 0.8;
/// How far from itself a glyph is drawn again for `[b]`, in ems, and the slant of `[i]`.
const BOLD_STEP: f32 = 0.05;
const SLANT: f32 = 0.21;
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

    /// The size that it was made at, in design units.
    pub fn em(&self) -> f32 {
        let BitmapFont { size, line_height, scale, .. } = *self.asset;
        [size, line_height].into_iter().find(|&it| it > 0.0).unwrap_or(1.0) / scale
    }

    /// From the top of a line, in pixels.
    fn base(&self) -> f32 {
        if self.asset.base > 0.0 { self.asset.base } else { self.asset.line_height * USUAL_BASE }
    }

    /// The font's pixels for each design unit, at a multiple of the label's size.
    fn density(&self, content: &Content<'_>, scale: f32) -> f32 {
        self.asset.scale / (content.em / self.em() * scale)
    }

    /// In whole pixels, so that a pixel font stays on its grid.
    fn bold_step(&self) -> f32 {
        (BOLD_STEP * self.em() * self.asset.scale).round().max(1.0)
    }

    pub fn has(&self, character: char) -> bool {
        self.places.contains_key(&(character as i32))
    }

    /// The glyphs of a line that begins at `bytes.start`, as the pen meets them.
    fn positioned_glyphs<'a>(
        &'a self,
        content: &'a Content<'_>,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = Glyph> {
        let (mut pen, mut previous) = (0.0, None);
        content.text[bytes.clone()].char_indices().map(move |(at, character)| {
            let text = bytes.start + at..bytes.start + at + character.len_utf8();
            let style = content.style_at(text.start);
            let density = self.density(content, content.scale_of(&style));
            let stand_in = if character.is_whitespace() { ' ' as i32 } else { STAND_IN };
            let place = self.places.get(&(character as i32)).or_else(|| self.places.get(&stand_in));
            let (id, code, advance) = match (content.image_of(&style), place) {
                (Some(image), _) => (BLANK, character as i32, image.size().x),
                _ if is_invisible(character) => {
                    return Glyph { id: BLANK, text, x: pen, ..Glyph::default() };
                }
                (_, None) => return Glyph { id: NO_GLYPH, text, x: pen, ..Glyph::default() },
                (_, Some(&id)) => {
                    let glyph = &self.asset.glyphs[id as usize];
                    let bold = if style.bold { self.bold_step() } else { 0.0 };
                    (id, glyph.id, (glyph.advance + bold) / density)
                }
            };
            if let Some(previous) = previous.replace(code) {
                let kerning = self.kernings.get(&(previous, code)).unwrap_or(&0.0);
                pen += kerning / density + content.def.letter_spacing;
            }
            let x = pen;
            pen += advance;
            Glyph { id, text, x, advance, ..Glyph::default() }
        })
    }

    /// Where the line that begins at `bytes.start` ends.
    fn line_end(&self, content: &Content<'_>, bytes: Range<usize>, width: f32) -> usize {
        let text = content.text;
        let (mut last_break, mut previous, mut overflows) = (None, None, false);
        for glyph in self.positioned_glyphs(content, bytes.clone()) {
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

    pub fn lay_out(&self, cx: &Cx, content: &Content<'_>, layout: &mut Layout) {
        let density = self.density(content, 1.0);
        (layout.line_height, layout.baseline) =
            (self.asset.line_height / density, self.base() / density);
        for mut rest in paragraphs(content.text) {
            loop {
                let end = content
                    .wrap_width
                    .map_or(rest.end, |width| self.line_end(content, rest.clone(), width));
                let mut width = 0.0;
                for glyph in self.positioned_glyphs(content, rest.start..end) {
                    width = glyph.x + glyph.advance;
                    layout.glyphs.push(glyph);
                }
                layout.end_line(rest.start..end, width);
                rest.start = rest.end
                    - content.text[end..rest.end].trim_start_matches(is_breaking_space).len();
                if rest.is_empty() {
                    break;
                }
            }
        }
        if !self.warned.get()
            && let Some(lacking) = layout.glyphs.iter().find(|glyph| glyph.id == NO_GLYPH)
        {
            self.warned.set(true);
            let (name, character) = (&self.name, &content.text[lacking.text.clone()]);
            cx.warn(format!("{name} has no {character:?}; characters that it lacks are left out"));
        }
    }

    pub fn draw(&self, text: &Placed<'_>, brush: &mut Brush<'_>) {
        let def = text.content.def;
        brush.canvas.filter(def.filter);
        if def.shadow_offset != Vec2::ZERO {
            self.draw_layer(text, def.shadow_offset * text.scale, Some(def.shadow_color), brush);
        }
        self.draw_layer(text, Vec2::ZERO, None, brush);
    }

    /// Without a colour, each glyph has its own.
    fn draw_layer(
        &self,
        text: &Placed<'_>,
        shift: Vec2,
        color: Option<Color>,
        brush: &mut Brush<'_>,
    ) {
        let BitmapFont { glyphs, pages, .. } = &*self.asset;
        for PlacedGlyph { glyph, pen, style, scale, .. } in text.glyphs() {
            let glyph = glyphs.get(glyph.id as usize);
            let Some(glyph) = glyph.filter(|glyph| glyph.rect.size.min_element() > 0.0) else {
                continue;
            };
            let (page, Rect { origin, size }) = (&pages[glyph.page as usize].texture, glyph.rect);
            let (density, top) = (self.density(&text.content, scale), self.base() - glyph.offset.y);
            let corner = pen + shift + vec2(glyph.offset.x, top - size.y) / density;
            let pixels = page.size().as_vec2();
            let mut quad = Quad::new(Rect { origin: corner, size: size / density })
                .uv(Rect { origin: origin / pixels, size: size / pixels })
                .color(color.unwrap_or(text.color_of(&style)));
            if style.italic {
                quad.origin.x += SLANT * top / density;
                quad.down.x = SLANT * quad.down.y;
            }
            let again =
                Quad { origin: quad.origin + vec2(self.bold_step() / density, 0.0), ..quad };
            brush.quads(page, [quad].into_iter().chain(style.bold.then_some(again)));
        }
        brush.rules(text, 1.0, shift, 0.0, color);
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
