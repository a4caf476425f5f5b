//! A label's layout, aligned in its node's box. Lengths are in the node's space.

use copra::prelude::*;
use copra::standard::label::{Align, Overflow, VerticalAlign};

use crate::content::Content;
use crate::layout::{Glyph, Layout, Line};
use crate::markup::SpanStyle;

/// The middle of an underline and of a strikethrough above the baseline, and their thickness, in ems.
const UNDERLINE: f32 = -0.13;
const STRIKETHROUGH: f32 = 0.28;
const THICKNESS: f32 = 0.06;
/// Beyond any text, yet small enough to calculate with.
const FAR: f32 = 1e12;

pub struct Placed<'a> {
    pub content: Content<'a>,
    pub layout: &'a Layout,
    pub size: Vec2,
    /// What the layout is shrunk by to fit.
    pub scale: f32,
}

#[derive(Clone, Copy)]
pub struct PlacedLine<'a> {
    pub line: &'a Line,
    pub rect: Rect,
    pub baseline: f32,
}

pub struct PlacedGlyph<'a> {
    pub glyph: &'a Glyph,
    pub pen: Vec2,
    pub baseline: f32,
    pub style: SpanStyle,
    /// Its size, as a multiple of the label's own.
    pub scale: f32,
}

/// Neighbouring glyphs of one style in one line.
pub struct Run {
    pub style: SpanStyle,
    /// As high as the line.
    pub rect: Rect,
    baseline: f32,
}

impl<'a> Placed<'a> {
    pub fn lines(&self) -> impl Iterator<Item = PlacedLine<'a>> {
        let (def, layout, scale) = (self.content.def, self.layout, self.scale);
        let spare_height = self.size.y - layout.size(def.line_spacing).y * scale;
        let top = match def.vertical_align {
            VerticalAlign::Top => self.size.y,
            VerticalAlign::Center => self.size.y - spare_height / 2.0,
            VerticalAlign::Bottom => self.size.y - spare_height,
        };
        let across = match def.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let (step, mut extra) = (layout.line_height * def.line_spacing, 0.0);
        layout.lines.iter().enumerate().map(move |(number, line)| {
            let top = top - (number as f32 * step + extra) * scale;
            extra += line.extra_height();
            let size = vec2(line.width, layout.line_height + line.extra_height()) * scale;
            let origin = vec2((self.size.x - size.x) * across, top - size.y);
            let baseline = top - (layout.baseline + line.extra[0]) * scale;
            PlacedLine { line, rect: Rect { origin, size }, baseline }
        })
    }

    fn style_of(&self, glyph: &Glyph) -> SpanStyle {
        match glyph.text.is_empty() {
            true => SpanStyle::default(),
            false => self.content.style_at(glyph.text.start),
        }
    }

    /// The glyphs and images that show, line by line.
    pub fn glyphs(&self) -> impl Iterator<Item = PlacedGlyph<'a>> {
        let hidden = self.content.hidden_from();
        self.lines().flat_map(move |PlacedLine { line, rect, baseline }| {
            let glyphs = self.layout.glyphs_of(line).iter();
            glyphs.filter(move |glyph| glyph.text.start < hidden).map(move |glyph| {
                let from_line = (vec2(glyph.x, 0.0) + glyph.offset) * self.scale;
                let (pen, style) =
                    (vec2(rect.origin.x, baseline) + from_line, self.style_of(glyph));
                let scale = self.content.scale_of(&style) * self.scale;
                PlacedGlyph { glyph, pen, baseline, style, scale }
            })
        })
    }

    /// The colour of the glyphs of a style.
    pub fn color_of(&self, style: &SpanStyle) -> Color {
        let own = self.content.def.color;
        let faded = |it: Color| it.with_alpha((u16::from(it.a) * u16::from(own.a) / 255) as u8);
        style.color.map_or(own, faded)
    }

    /// Calls `each` for the runs that show, if the text has markup.
    pub fn for_runs(&self, each: &mut dyn FnMut(Run)) {
        if self.content.markup.is_none() {
            return;
        }
        let hidden = self.content.hidden_from();
        let key = |glyph: &Glyph| (glyph.text.start < hidden).then(|| self.style_of(glyph));
        for PlacedLine { line, rect, baseline } in self.lines() {
            for glyphs in self.layout.glyphs_of(line).chunk_by(|a, b| key(a) == key(b)) {
                let (first, last) = (&glyphs[0], &glyphs[glyphs.len() - 1]);
                let Some(style) = key(first) else { continue };
                let corner = |x: f32, y| rect.origin + vec2(x.min(line.width) * self.scale, y);
                let corners = [corner(first.x, 0.0), corner(last.x + last.advance, rect.size.y)];
                each(Run { style, rect: Rect::from_corners(corners[0], corners[1]), baseline });
            }
        }
    }

    /// Calls `each` for the underlines and strikethroughs, with their colours. They are at least
    /// `pixel` thick, since a thinner one can fall between two rows of pixels.
    pub fn for_rules(&self, pixel: f32, each: &mut dyn FnMut(Rect, Color)) {
        self.for_runs(&mut |Run { style, rect, baseline }| {
            let em = self.content.em * self.content.scale_of(&style) * self.scale;
            let size = vec2(rect.size.x, (em * THICKNESS).max(em.min(pixel.max(1.0))));
            for (shown, height) in
                [(style.underline, UNDERLINE), (style.strikethrough, STRIKETHROUGH)]
            {
                if shown && style.image.is_none() {
                    let center = vec2(rect.center().x, baseline + height * em);
                    each(Rect::from_center(center, size), self.color_of(&style));
                }
            }
        });
    }

    /// The corners of the area that it is clamped to. A side that the text does not reach past is
    /// left open, so that text which fits keeps its outline and shadow.
    pub fn clip(&self) -> Option<[Vec2; 2]> {
        const SLACK: f32 = 0.01;
        if self.content.def.overflow != Overflow::Clamp {
            return None;
        }
        let [mut min, mut max] = [-FAR, FAR].map(Vec2::splat);
        for PlacedLine { rect, .. } in self.lines() {
            min = Vec2::select(rect.origin.cmplt(Vec2::splat(-SLACK)), Vec2::ZERO, min);
            max = Vec2::select(rect.max().cmpgt(self.size + SLACK), self.size, max);
        }
        Some([min, max])
    }
}
