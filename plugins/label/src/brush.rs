//! Drawing on a label's canvas, within the area that its text is clamped to.

use copra::draw::{Convex, Vertex};
use copra::prelude::*;

use crate::placed::Placed;

pub struct Brush<'a> {
    pub canvas: &'a mut Canvas,
    clip: Option<[Vec2; 2]>,
}

/// The part of an area that lies between two corners.
pub fn clipped(area: Rect, clip: Option<[Vec2; 2]>) -> Option<Rect> {
    let Some([min, max]) = clip else { return Some(area) };
    let (min, max) = (area.origin.max(min), area.max().min(max));
    max.cmpgt(min).all().then(|| Rect::from_corners(min, max))
}

impl<'a> Brush<'a> {
    pub fn new(canvas: &'a mut Canvas, text: &Placed<'_>) -> Self {
        Self { canvas, clip: text.clip() }
    }

    /// Draws quads that are upright or slanted.
    pub fn quads(&mut self, texture: &Texture, quads: impl IntoIterator<Item = Quad>) {
        self.canvas.texture(texture);
        match self.clip {
            None => _ = self.canvas.quads(quads),
            Some(clip) => quads.into_iter().for_each(|quad| self.clipped_quad(quad, clip)),
        }
    }

    fn clipped_quad(&mut self, quad: Quad, clip @ [min, max]: [Vec2; 2]) {
        let Quad { origin, across, down, uv, color } = quad;
        let steps = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let corners =
            steps.map(|at| (origin + across * at.x + down * at.y, uv.origin + uv.size * at));
        if corners.iter().all(|(at, _)| at.cmpge(min).all() && at.cmple(max).all()) {
            self.canvas.quad(quad);
        } else if down.x != 0.0 {
            Convex::new(corners).within(min, max).draw(self.canvas, |it| Vertex { color, ..it });
        } else if let Some(part) = clipped(Rect::from_corners(origin, corners[2].0), Some(clip)) {
            let uv_at = |point: Vec2| uv.origin + uv.size * (point - origin) / (across + down);
            let uv = Rect::from_corners(uv_at(part.origin), uv_at(part.max()));
            self.canvas.quad(Quad::new(part).uv(uv).color(color));
        }
    }

    /// Draws the underlines and strikethroughs, or with a colour their outlines or shadows.
    pub fn rules(
        &mut self,
        text: &Placed<'_>,
        pixel: f32,
        shift: Vec2,
        grow: f32,
        color: Option<Color>,
    ) {
        text.for_rules(pixel, &mut |rect, own| {
            let area = Rect { origin: rect.origin + shift, ..rect }.grow(grow);
            self.quads(&Texture::default(), [Quad::new(area).color(color.unwrap_or(own))]);
        });
    }

    /// Draws the images of markup, each centred on the middle of its line of text.
    pub fn images(&mut self, text: &Placed<'_>) {
        let Some(_) = text.content.markup.filter(|it| !it.images.is_empty()) else { return };
        let def = text.content.def;
        self.canvas.filter(def.filter);
        for placed in text.glyphs() {
            let Some(image) = text.content.image_of(&placed.style) else { continue };
            let size = image.size() * text.scale;
            let bottom = text.layout.middle() * placed.scale - size.y / 2.0;
            let area = Rect { origin: placed.pen + vec2(0.0, bottom), size };
            let shown = clipped(area, self.clip).filter(|_| size.min_element() > 0.0);
            if let Some((frame, shown)) = image.frame().zip(shown) {
                let part =
                    Rect { origin: (shown.origin - area.origin) / size, size: shown.size / size };
                frame.draw_parts(
                    self.canvas,
                    [(part, shown)],
                    Color::WHITE.with_alpha(def.color.a),
                );
            }
        }
    }
}
