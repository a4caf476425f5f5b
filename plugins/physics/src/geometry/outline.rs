//! Merging polygons into outlines without seams, on a fine grid.

use copra::glam::{I64Vec2, Vec2, vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::edges;
use super::polygon::signed_area;

/// Corners are rounded to this many parts of a unit, so that rounding errors leave no cracks.
const GRID: f64 = 64.0;

/// A point of that grid.
pub type Point = I64Vec2;

pub fn snap(point: Vec2) -> Point {
    (point.as_dvec2() * GRID).round().as_i64vec2()
}

pub fn unsnap(point: Point) -> Vec2 {
    (point.as_dvec2() / GRID).as_vec2()
}

/// A chunk's column and row.
pub type Chunk = [i64; 2];

/// The plane cut into equal rectangles, whose outlines are merged one at a time.
#[derive(Clone, Copy, Debug)]
pub struct Chunks {
    pub origin: Point,
    pub size: Point,
}

impl Chunks {
    pub fn at(self, point: Vec2) -> Chunk {
        (snap(point) - self.origin).div_euclid(self.size).into()
    }

    /// Each chunk that the box between two corners touches.
    pub fn touching(self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = Chunk> {
        let ([left, bottom], [right, top]) = (self.at(min), self.at(max));
        (left..=right).flat_map(move |x| (bottom..=top).map(move |y| [x, y]))
    }

    /// Its least and greatest corners.
    pub fn bounds(self, chunk: Chunk) -> [Point; 2] {
        let min = self.origin + Point::from(chunk) * self.size;
        [min, min + self.size]
    }
}

/// Whether a line to the right of a point crosses the outlines an odd number of times.
pub fn encloses(outlines: &[Vec<Vec2>], point: Vec2) -> bool {
    let is_crossed = |&[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    };
    outlines.iter().flat_map(|outline| edges(outline)).filter(is_crossed).count() % 2 == 1
}

/// The outlines of the polygons' union, each with the solid on its left.
pub fn merge(polygons: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    let on_grid = |&point: &Vec2| snap(point).as_dvec2().to_array();
    let contour = |polygon: &Vec<Vec2>| {
        let mut contour: Vec<_> = polygon.iter().map(on_grid).collect();
        if signed_area(polygon) < 0.0 {
            contour.reverse();
        }
        contour
    };
    let contours: Vec<_> =
        polygons.iter().filter(|polygon| polygon.len() >= 3).map(contour).collect();
    let merged = contours.simplify_shape(FillRule::NonZero).into_iter().flatten();
    let in_units = |[x, y]: [f64; 2]| vec2((x / GRID) as f32, (y / GRID) as f32);
    merged.map(|outline| outline.into_iter().map(in_units).collect()).collect()
}

#[cfg(test)]
mod tests {
    use copra::Rect;

    use super::*;

    #[test]
    fn a_ring_of_cells_is_two_squares() {
        let cell = |i: i32| Rect::new((i % 3 * 16) as f32, (i / 3 * 16) as f32, 16.0, 16.001);
        let ring: Vec<_> = (0..9).filter(|&i| i != 4).map(|i| cell(i).corners().to_vec()).collect();
        let outlines = merge(&ring);
        let found: Vec<_> = outlines.iter().map(|line| (line.len(), signed_area(line))).collect();
        assert_eq!(found, [(4, 48.0 * 48.0), (4, -16.0 * 16.0)]);
    }
}
