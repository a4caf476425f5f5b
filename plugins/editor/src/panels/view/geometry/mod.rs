//! The scene view's arithmetic, which knows nothing of egui, documents or the stage.

pub mod arrange;
mod camera;
mod placement;
mod snap;
mod transform;

pub use camera::Camera;
use copra::Rect;
use copra::glam::{Affine2, Vec2};
pub use placement::Placement;
pub use snap::{Guides, Snapper};
pub use transform::{Frame, Grip, Keys, SIDES, Transform};

/// The smallest upright box around some points.
pub fn bounds_of(points: impl IntoIterator<Item = Vec2>) -> Option<Rect> {
    let points = points.into_iter().filter(|point| point.is_finite());
    let spans = points.map(|point| (point, point));
    let (min, max) = spans.reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))?;
    Some(Rect::from_corners(min, max))
}

pub fn union(boxes: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    bounds_of(boxes.into_iter().flat_map(|rect| [rect.origin, rect.max()]))
}

/// None for a space that is scaled to nothing.
pub fn inverse(space: Affine2) -> Option<Affine2> {
    Some(space.inverse()).filter(|inverse| inverse.is_finite())
}

/// How many times longer a space makes things, on average.
pub fn stretch(space: Affine2) -> f32 {
    space.matrix2.determinant().abs().sqrt()
}

pub fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

pub fn round_to(number: f32, step: f32) -> f32 {
    (number / step).round() * step
}

/// What dragged lengths are rounded to where a unit is this long on the screen: whole units, until
/// they are so large that a drag would jump.
pub fn precision(points_per_unit: f32) -> f32 {
    [1.0, 0.1, 0.01].into_iter().find(|step| step * points_per_unit <= 12.0).unwrap_or(0.001)
}

/// A computed number as a person would write it, without the noise of its last digits.
pub fn tidy(number: f32) -> f64 {
    // An `f32` has seven digits.
    let scale = match number.abs() {
        ..1e3 => 1e3,
        ..1e4 => 1e2,
        _ => 1e1,
    };
    (f64::from(number) * scale).round() / scale + 0.0
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;

    use super::*;

    #[test]
    fn numbers_lose_their_noise_and_their_negative_zero() {
        let written =
            [0.1, 99.99998, -0.00001, 1234.5599, 1.0 / 3.0].map(|it| tidy(it).to_string());
        assert_eq!(written, ["0.1", "100", "0", "1234.56", "0.333"]);
    }

    #[test]
    fn drags_are_in_whole_units_unless_those_are_large() {
        assert_eq!([0.1, 1.0, 12.0, 13.0, 200.0].map(precision), [1.0, 1.0, 1.0, 0.1, 0.01]);
    }

    #[test]
    fn bounds_pass_over_points_that_are_not_finite() {
        let points = [vec2(1.0, 5.0), Vec2::NAN, vec2(4.0, -1.0), Vec2::INFINITY];
        assert_eq!(bounds_of(points), Some(Rect::new(1.0, -1.0, 3.0, 6.0)));
        assert_eq!(bounds_of([]), None);
    }
}
