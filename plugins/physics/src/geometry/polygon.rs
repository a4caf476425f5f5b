//! Checking polygons, and splitting them into convex ones.

use copra::glam::Vec2;
use copra::{Result, bail};

use super::{bounds, edges};

pub const MOST_CORNERS: usize = 1000;

/// Positive if the outline runs anticlockwise.
pub fn signed_area(points: &[Vec2]) -> f32 {
    edges(points).map(|[a, b]| (a - points[0]).perp_dot(b - points[0])).sum::<f32>() / 2.0
}

/// 1 for a turn to the left at `b`, -1 for one to the right, and 0 for none to speak of.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> i32 {
    let (cross, noise) = ((b - a).perp_dot(c - b), 1e-5 * a.distance(b) * b.distance(c));
    i32::from(cross > noise) - i32::from(cross < -noise)
}

fn corner(points: &[Vec2], i: usize) -> [Vec2; 3] {
    [points.len() - 1, 0, 1].map(|step| points[(i + step) % points.len()])
}

fn turn_at(points: &[Vec2], i: usize) -> i32 {
    let [a, b, c] = corner(points, i);
    turn(a, b, c)
}

fn is_convex(points: &[Vec2]) -> bool {
    (0..points.len()).all(|i| turn_at(points, i) >= 0)
}

/// Drops repeated points and those in line with their neighbours.
fn keep_corners(points: &mut Vec<Vec2>) {
    while let Some(i) = (0..points.len()).find(|&i| turn_at(points, i) == 0) {
        points.remove(i);
    }
}

fn crosses_itself(points: &[Vec2]) -> bool {
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| turn(a, b, c) * turn(a, b, d) < 0;
    let mut numbered = edges(points).enumerate();
    numbered.any(|(i, a)| edges(points).skip(i + 2).any(|b| straddles(a, b) && straddles(b, a)))
}

/// Strictly convex, anticlockwise polygons that together make this one.
pub fn split(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    if !(3..=MOST_CORNERS).contains(&points.len()) {
        bail!("a polygon needs from 3 to {MOST_CORNERS} points, not {}", points.len());
    }
    let mut points = points.to_vec();
    keep_corners(&mut points);
    if crosses_itself(&points) {
        bail!("the polygon's edges cross; list its corners in order round the outline");
    }
    let (area, [min, max]) = (signed_area(&points), bounds(&points));
    if points.len() < 3 || area.abs() <= 1e-6 * min.distance_squared(max) {
        bail!("the polygon has no area; for a line, use a segment or a chain");
    }
    if area < 0.0 {
        points.reverse();
    }
    let mut parts: Vec<Vec<Vec2>> = Vec::new();
    while !is_convex(&points) {
        let Some(ear) = (0..points.len()).find(|&i| is_ear(&points, i)) else {
            bail!("the polygon's outline touches itself; make it two polygons");
        };
        absorb(&mut parts, corner(&points, ear).to_vec());
        points.remove(ear);
        keep_corners(&mut points);
    }
    absorb(&mut parts, points);
    parts.iter_mut().for_each(keep_corners);
    parts.retain(|part| part.len() >= 3);
    Ok(parts)
}

fn is_ear(points: &[Vec2], i: usize) -> bool {
    let ear @ [a, b, c] = corner(points, i);
    let inside = |point: &Vec2| {
        !ear.contains(point) && edges(&ear).all(|[from, to]| turn(from, to, *point) >= 0)
    };
    turn(a, b, c) > 0 && !points.iter().any(inside)
}

/// Adds a part, joined to any neighbours with which it stays convex.
fn absorb(parts: &mut Vec<Vec<Vec2>>, mut part: Vec<Vec2>) {
    parts.retain(|other| joined(&part, other).map(|both| part = both).is_none());
    parts.push(part);
}

fn joined(first: &[Vec2], second: &[Vec2]) -> Option<Vec<Vec2>> {
    let (i, j) = edges(first).enumerate().find_map(|(i, [from, to])| {
        Some((i, edges(second).position(|edge| edge == [to, from])?))
    })?;
    let after = |points: &[Vec2], edge: usize| -> Vec<Vec2> {
        points.iter().copied().cycle().skip(edge + 1).take(points.len() - 1).collect()
    };
    Some([after(first, i), after(second, j)].concat()).filter(|both| is_convex(both))
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;
    use copra::standard::physics::Region;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_ell_is_two_parts() {
        let ell = [[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]].map(Vec2::from);
        assert_eq!(split(&ell).unwrap().len(), 2);
    }

    proptest! {
        #[test]
        fn the_parts_of_a_star_are_convex_and_cover_it(
            radii in proptest::collection::vec(5.0..100f32, 4..30),
            clockwise: bool,
            (x, y) in (-100.0..100f32, -100.0..100f32),
        ) {
            let step = std::f32::consts::TAU / radii.len() as f32 * if clockwise { -1.0 } else { 1.0 };
            let star: Vec<_> = radii.iter().zip(0..).map(|(r, i)| Vec2::from_angle(step * i as f32) * r).collect();
            let parts = split(&star).unwrap();
            prop_assert!(parts.iter().all(|part| (0..part.len()).all(|i| turn_at(part, i) > 0)));
            let area: f32 = parts.iter().map(|part| signed_area(part)).sum();
            prop_assert!((area / signed_area(&star).abs() - 1.0).abs() < 1e-3);
            let holds = |points: &Vec<Vec2>| Region::polygon(points.clone()).contains(vec2(x, y));
            prop_assert_eq!(parts.iter().any(holds), holds(&star));
        }
    }
}
