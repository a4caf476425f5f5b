//! A label's layout, kept in step with the size of its node.

use copra::prelude::*;
use copra::standard::label::Overflow;

use crate::content::Content;
use crate::ellipsis::SLACK;
use crate::fonts::Font;
use crate::layout::Layout;
use crate::outline::FallbackFonts;
use crate::placed::Placed;

const SHRINKING_ROUNDS: u32 = 9;
const SMALLEST_SCALE: f32 = 1.0 / (1 << SHRINKING_ROUNDS) as f32;
/// Thai, Chinese and the other scripts without spaces between words lie from here on.
const FIRST_WITHOUT_SPACES: char = '\u{e00}';

/// All that it takes to lay text out.
pub struct Typesetter<'a> {
    pub cx: &'a Cx,
    pub font: &'a Font,
    pub fallback: &'a mut FallbackFonts,
    pub content: Content<'a>,
}

impl Typesetter<'_> {
    fn lay_out(&mut self, content: &Content<'_>, out: &mut Layout) {
        out.clear();
        match self.font {
            Font::Bitmap(font) => font.lay_out(self.cx, content, out),
            Font::Outline(family) => family.lay_out(self.cx, self.fallback, content, out),
        }
        if content.markup.is_some() {
            out.measure_lines(content);
        }
    }

    fn ellipsis(&mut self) -> Layout {
        let lacks = matches!(self.font, Font::Bitmap(font) if !font.has('…'));
        let (text, mut layout) = (if lacks { "..." } else { "…" }, Layout::default());
        self.lay_out(
            &Content { text, markup: None, wrap_width: None, ..self.content },
            &mut layout,
        );
        layout
    }
}

#[derive(Default)]
pub struct Fitted {
    layout: Layout,
    /// The width that `layout` is wrapped at, unless something has been left out of it.
    wrapped_at: Option<Option<f32>>,
    natural_size: Vec2,
    /// The size that it has been fitted to, and what it was shrunk by for that.
    fit: Option<(Vec2, f32)>,
}

impl Fitted {
    /// Lays the text out afresh, and gives the size that it would like to have.
    pub fn measure(&mut self, setter: &mut Typesetter<'_>) -> Vec2 {
        (self.wrapped_at, self.fit) = (None, None);
        self.natural_size = self.wrap(setter, setter.content.wrap_width);
        self.natural_size
    }

    fn wrap(&mut self, setter: &mut Typesetter<'_>, wrap_width: Option<f32>) -> Vec2 {
        if self.wrapped_at.replace(wrap_width) != Some(wrap_width) {
            setter.lay_out(&Content { wrap_width, ..setter.content }, &mut self.layout);
        }
        self.layout.size(setter.content.def.line_spacing)
    }

    pub fn place<'a>(
        &'a mut self,
        mut setter: Typesetter<'_>,
        content: Content<'a>,
        size: Vec2,
    ) -> Placed<'a> {
        let def = content.def;
        let is_bound =
            size != self.natural_size && (def.autowrap || def.overflow != Overflow::None);
        if !is_bound && self.fit.take().is_some() {
            self.wrap(&mut setter, def.wrap_width);
        } else if is_bound && self.fit.is_none_or(|(fitted, _)| fitted != size) {
            self.fit = Some((size, self.fit_in(&mut setter, size.max(Vec2::ZERO))));
        }
        Placed { content, layout: &self.layout, size, scale: self.fit.map_or(1.0, |fit| fit.1) }
    }

    /// Gives what the layout must be scaled by.
    fn fit_in(&mut self, setter: &mut Typesetter<'_>, size: Vec2) -> f32 {
        let Content { def, text, .. } = setter.content;
        let wrap_width = def.wrap_width.or(def.autowrap.then_some(size.x)).map(|it| it.min(size.x));
        let needed = self.wrap(setter, wrap_width);
        let fits = |needed: Vec2| needed.cmple(size * SLACK).all();
        match (def.overflow, wrap_width) {
            (Overflow::Ellipsis, _) if !fits(needed) => {
                let ellipsis = setter.ellipsis();
                self.layout = self.layout.ellipsized(&setter.content, size, &ellipsis);
                self.wrapped_at = None;
                1.0
            }
            (Overflow::Shrink, None) if !fits(needed) => {
                (size / needed.max(size).max(Vec2::splat(f32::MIN_POSITIVE))).min_element()
            }
            (Overflow::Shrink, Some(width)) if !fits(needed) || self.cuts_a_word(text) => {
                // Smaller text wraps differently, so the largest that fits is searched for.
                let (mut low, mut high) = (0.0, 1.0);
                for _ in 0..SHRINKING_ROUNDS {
                    let scale = f32::midpoint(low, high);
                    let needed = self.wrap(setter, Some(width / scale)) * scale;
                    *if fits(needed) && !self.cuts_a_word(text) { &mut low } else { &mut high } =
                        scale;
                }
                let scale = low.max(SMALLEST_SCALE);
                self.wrap(setter, Some(width / scale));
                scale
            }
            _ => 1.0,
        }
    }

    fn cuts_a_word(&self, text: &str) -> bool {
        let in_word = |it: char| it.is_alphanumeric() && it < FIRST_WITHOUT_SPACES;
        let mut ends = self.layout.lines.iter().map(|line| text.split_at(line.text.end));
        ends.any(|(before, after)| before.ends_with(in_word) && after.starts_with(in_word))
    }
}
