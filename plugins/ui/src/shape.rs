//! Rounded rectangles with smooth edges: what controls are made of when they are given no art.

use std::f32::consts::FRAC_PI_2;

use copra::draw::Vertex;
use copra::prelude::*;

const POINTS_IN_CORNER: u32 = 9;
const POINTS: u32 = 4 * POINTS_IN_CORNER;

#[derive(Clone, Copy)]
pub struct Rounded {
    pub area: Rect,
    /// Held to half the shorter side, so infinity gives a pill or a disc.
    pub radius: f32,
    /// The size of a pixel, over which the edge fades.
    pub pixel: f32,
}

impl Rounded {
    pub fn fill(self, canvas: &mut Canvas, color: Color) {
        self.fill_at(canvas, Affine2::IDENTITY, color);
    }

    fn fill_at(self, canvas: &mut Canvas, place: Affine2, color: Color) {
        let edge = self.pixel / 2.0;
        let fan = (1..POINTS - 1).flat_map(|point| [0, point, point + 1]);
        self.bands(canvas, place, &[(-edge, color), (edge, color.with_alpha(0))], fan);
    }

    /// Draws a line just inside the edge.
    pub fn outline(self, canvas: &mut Canvas, width: f32, color: Color) {
        let (edge, clear) = (self.pixel / 2.0, color.with_alpha(0));
        let inner = -width.max(self.pixel);
        let loops = [(inner - edge, clear), (inner + edge, color), (-edge, color), (edge, clear)];
        self.bands(canvas, Affine2::IDENTITY, &loops, std::iter::empty());
    }

    /// Joins loops that lie so far outside the edge, each in its colour.
    fn bands(
        self,
        canvas: &mut Canvas,
        place: Affine2,
        loops: &[(f32, Color)],
        more: impl Iterator<Item = u32>,
    ) {
        if self.area.size.min_element() <= 0.0 || loops.iter().all(|(_, color)| color.a == 0) {
            return;
        }
        let vertices = loops.iter().flat_map(|&(outset, color)| {
            let points = self.points(outset).map(move |point| place.transform_point2(point));
            points.map(move |position| Vertex { position, uv: Vec2::ZERO, color })
        });
        let strips = (0..(loops.len() as u32 - 1) * POINTS).flat_map(|point| {
            let next = point - point % POINTS + (point + 1) % POINTS;
            [point, next, next + POINTS, point, next + POINTS, point + POINTS]
        });
        canvas.texture(&Texture::default()).mesh(vertices, strips.chain(more));
    }

    fn points(self, outset: f32) -> impl Iterator<Item = Vec2> {
        let half = (self.area.size / 2.0 + outset).max(Vec2::ZERO);
        let radius = (self.radius + outset).clamp(0.0, half.min_element());
        (0..POINTS).map(move |point| {
            let (corner, step) = (point / POINTS_IN_CORNER, point % POINTS_IN_CORNER);
            let turn = corner as f32 + step as f32 / (POINTS_IN_CORNER - 1) as f32;
            let towards = Vec2::from_angle((corner as f32 + 0.5) * FRAC_PI_2).signum();
            let center = self.area.center() + towards * (half - radius);
            center + Vec2::from_angle(turn * FRAC_PI_2) * radius
        })
    }
}

/// Draws a line from an area's top corners to the middle of its bottom edge, or the other way up.
pub fn chevron(canvas: &mut Canvas, within: Rounded, width: f32, points_up: bool, color: Color) {
    let half = within.area.size / 2.0 * vec2(1.0, if points_up { -1.0 } else { 1.0 });
    let tip = within.area.center() - Vec2::Y * half.y;
    for arm in [vec2(-half.x, 2.0 * half.y), vec2(half.x, 2.0 * half.y)] {
        let area = Rect::new(0.0, 0.0, arm.length(), 0.0).grow(width / 2.0);
        let place = Affine2::from_angle_translation(arm.to_angle(), tip);
        Rounded { area, radius: f32::INFINITY, ..within }.fill_at(canvas, place, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_radius_makes_a_disc_of_a_square() {
        let area = Rect::new(10.0, 20.0, 8.0, 8.0);
        for point in (Rounded { area, radius: f32::INFINITY, pixel: 1.0 }).points(0.0) {
            assert!((point.distance(area.center()) - 4.0).abs() < 1e-4, "{point}");
        }
    }
}
