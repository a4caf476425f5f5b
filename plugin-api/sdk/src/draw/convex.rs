//! Small convex polygons, cut by straight lines.

use glam::Vec2;

use super::{Canvas, Vertex};
use crate::Color;

/// Enough for a rectangle and four cuts, even if rounding has a cut add several corners.
const MOST_CORNERS: usize = 16;

/// A convex polygon of up to 16 corners, with texture coordinates.
#[derive(Clone, Copy, Default)]
pub struct Convex {
    corners: [Vertex; MOST_CORNERS],
    count: usize,
}

impl Convex {
    /// A polygon from each corner's position and texture coordinates.
    pub fn new(corners: impl IntoIterator<Item = (Vec2, Vec2)>) -> Self {
        let mut polygon = Self::default();
        corners.into_iter().for_each(|(position, uv)| polygon.push(position, uv));
        polygon
    }

    fn push(&mut self, position: Vec2, uv: Vec2) {
        if let Some(corner) = self.corners.get_mut(self.count) {
            *corner = Vertex { position, uv, color: Color::WHITE };
            self.count += 1;
        }
    }

    /// The part that lies on the side of `through` which `towards` points to.
    #[must_use]
    pub fn cut(&self, through: Vec2, towards: Vec2) -> Self {
        let mut kept = Self::default();
        let corners = &self.corners[..self.count];
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let depth = |corner: &Vertex| (corner.position - through).dot(towards);
            if depth(from) >= 0.0 {
                kept.push(from.position, from.uv);
            }
            if depth(from) * depth(to) < 0.0 {
                // Ordered, so that the pieces on both sides of an edge get the very same corner.
                let swap = from.position.to_array() > to.position.to_array();
                let (a, b) = if swap { (to, from) } else { (from, to) };
                let t = depth(a) / (depth(a) - depth(b));
                kept.push(a.position + (b.position - a.position) * t, a.uv.lerp(b.uv, t));
            }
        }
        kept
    }

    /// The part that lies within a rectangle.
    #[must_use]
    pub fn within(&self, min: Vec2, max: Vec2) -> Self {
        self.cut(min, Vec2::X).cut(min, Vec2::Y).cut(max, -Vec2::X).cut(max, -Vec2::Y)
    }

    /// Draws it, with each corner changed by `place`.
    pub fn draw(&self, canvas: &mut Canvas, place: impl Fn(Vertex) -> Vertex) {
        if self.count >= 3 {
            let fan = (1..self.count as u32 - 1).flat_map(|next| [0, next, next + 1]);
            canvas.mesh(self.corners[..self.count].iter().copied().map(place), fan);
        }
    }
}
