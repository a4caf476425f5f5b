//! Merging polygons into outlines without seams.

use copra::glam::{Vec2, vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::polygon::signed_area;

/// Corners are rounded to this many parts of a unit, so that rounding errors leave no cracks.
const GRID: f64 = 64.0;

/// The outlines of the polygons' union, each with the solid on its left.
pub fn merge(polygons: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    let snap = |point: &Vec2| point.to_array().map(|value| (f64::from(value) * GRID).round());
    let contour = |polygon: &Vec<Vec2>| {
        let mut contour: Vec<_> = polygon.iter().map(snap).collect();
        if signed_area(polygon) < 0.0 {
            contour.reverse();
        }
        contour
    };
    let contours: Vec<_> =
        polygons.iter().filter(|polygon| polygon.len() >= 3).map(contour).collect();
    let merged = contours.simplify_shape(FillRule::NonZero).into_iter().flatten();
    let unsnap = |[x, y]: [f64; 2]| vec2((x / GRID) as f32, (y / GRID) as f32);
    merged.map(|outline| outline.into_iter().map(unsnap).collect()).collect()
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
