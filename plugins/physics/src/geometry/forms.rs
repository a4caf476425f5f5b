//! Making pieces' geometry, and stretching it with a node.

use std::f32::consts::{PI, TAU};

use copra::glam::{Affine2, Mat2, Vec2};
use copra::standard::physics::backend::Geometry;

use super::convex::Convex;

/// How many sides stand for a circle that has become an ellipse.
const ROUND_SIDES: usize = 24;

pub fn capsule(center: Vec2, size: Vec2) -> Geometry {
    let radius = size.min_element() / 2.0;
    let half = size / 2.0 - radius;
    if half.max_element() <= radius * 1e-4 {
        return Geometry::Circle { center, radius };
    }
    Geometry::Capsule { from: center - half, to: center + half, radius }
}

/// Segments through points, of which no two in a row are the same.
pub fn chain(points: &[Vec2], closed: bool) -> impl Iterator<Item = Geometry> {
    let count = points.len() as isize;
    let at = move |i: isize| {
        (closed || (0..count).contains(&i)).then(|| points[i.rem_euclid(count) as usize])
    };
    (0..count).filter_map(move |i| {
        Some(Geometry::Segment {
            before: at(i - 1),
            from: at(i)?,
            to: at(i + 1)?,
            after: at(i + 2),
        })
    })
}

pub fn circle_outline(center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    (0..ROUND_SIDES)
        .map(move |i| center + Vec2::from_angle(TAU * i as f32 / ROUND_SIDES as f32) * radius)
}

pub fn capsule_outline(from: Vec2, to: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let side = (to - from).normalize_or(Vec2::X).perp() * radius;
    let turn = |i: usize| Vec2::from_angle(2.0 * PI * i as f32 / ROUND_SIDES as f32);
    let cap = move |end: Vec2, start: Vec2| {
        (0..=ROUND_SIDES / 2).map(move |i| end + turn(i).rotate(start))
    };
    cap(from, side).chain(cap(to, -side))
}

/// The factor by which a matrix scales, if it keeps circles round.
fn uniform_scale(matrix: Mat2) -> Option<f32> {
    let (x, y) = (matrix.x_axis.length(), matrix.y_axis.length());
    let round = (x - y).abs() <= x * 1e-4 && matrix.x_axis.dot(matrix.y_axis).abs() <= x * y * 1e-4;
    round.then_some(x)
}

fn keeps_upright(matrix: Mat2) -> bool {
    let on_axis = |axis: Vec2| axis.abs().min_element() <= axis.abs().max_element() * 1e-5;
    on_axis(matrix.x_axis) && on_axis(matrix.y_axis)
}

/// The geometry after any transform that leaves it an area.
pub fn transformed(geometry: &Geometry, transform: Affine2) -> Geometry {
    let (matrix, place) = (transform.matrix2, |point| transform.transform_point2(point));
    let polygon = |outline: &mut dyn Iterator<Item = Vec2>| {
        let mut points: Vec<_> = outline.map(place).collect();
        if matrix.determinant() < 0.0 {
            points.reverse();
        }
        Geometry::Polygon { points }
    };
    match (geometry, uniform_scale(matrix)) {
        (&Geometry::Box { center, half_size }, _) if keeps_upright(matrix) => {
            Geometry::Box { center: place(center), half_size: matrix.abs() * half_size }
        }
        (&Geometry::Circle { center, radius }, Some(scale)) => {
            Geometry::Circle { center: place(center), radius: radius * scale }
        }
        (&Geometry::Circle { center, radius }, None) => {
            polygon(&mut circle_outline(center, radius))
        }
        (&Geometry::Capsule { from, to, radius }, Some(scale)) => {
            Geometry::Capsule { from: place(from), to: place(to), radius: radius * scale }
        }
        (&Geometry::Capsule { from, to, radius }, None) => {
            polygon(&mut capsule_outline(from, to, radius))
        }
        (&Geometry::Segment { from, to, before, after }, _) => {
            let (before, after) = (before.map(place), after.map(place));
            Geometry::Segment { from: place(from), to: place(to), before, after }
        }
        (Geometry::Box { .. } | Geometry::Polygon { .. }, _) => {
            polygon(&mut Convex::default().set(geometry, Affine2::IDENTITY).points.iter().copied())
        }
    }
}
