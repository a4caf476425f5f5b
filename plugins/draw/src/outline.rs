//! Cutting curves into straight lines.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use copra::prelude::*;
use lyon::geom::CubicBezierSegment;
use lyon::math::{Point, point};

/// No curve is cut finer than this fraction of its size, which bounds its number of points.
const FINEST: f32 = 2e-6;

/// The points of one shape's outline.
#[derive(Default)]
pub struct Outline {
    pub points: Vec<Vec2>,
    /// How far the lines may stray from a curve.
    tolerance: f32,
}

pub fn to_lyon(place: Vec2) -> Point {
    point(place.x, place.y)
}

impl Outline {
    pub fn restart(&mut self, tolerance: f32) {
        self.points.clear();
        self.tolerance = tolerance;
    }

    /// The tolerance for a curve of about this size.
    pub fn tolerance(&self, size: f32) -> f32 {
        self.tolerance.max(size * FINEST)
    }

    /// Adds an arc with both its ends. Angles are radians clockwise from straight up.
    pub fn arc(&mut self, center: Vec2, radius: f32, start: f32, sweep: f32) {
        // A chord over the angle a lies about r a² / 8 inside its arc.
        let step = (8.0 * self.tolerance(radius) / radius).sqrt().min(FRAC_PI_2 / 2.0);
        let steps = (sweep.abs() / step).ceil().max(1.0);
        self.points.extend((0..=steps as u32).map(|index| {
            center + radius * Vec2::from((start + sweep * index as f32 / steps).sin_cos())
        }));
    }

    pub fn circle(&mut self, center: Vec2, radius: f32) {
        self.arc(center, radius, 0.0, TAU);
        self.points.pop();
    }

    /// Adds the edge of a line with round ends.
    pub fn capsule(&mut self, from: Vec2, to: Vec2, width: f32) {
        let heading = (to.x - from.x).atan2(to.y - from.y);
        self.arc(to, width / 2.0, heading - FRAC_PI_2, PI);
        self.arc(from, width / 2.0, heading + FRAC_PI_2, PI);
    }

    pub fn rectangle(&mut self, rect: Rect, corner_radius: f32) {
        let radius = corner_radius.min(rect.size.min_element() / 2.0);
        if radius <= 0.0 {
            return self.points.extend(rect.corners());
        }
        for (center, quarters) in rect.grow(-radius).corners().into_iter().zip([3.0, 2.0, 1.0, 0.0])
        {
            self.arc(center, radius, quarters * FRAC_PI_2, -FRAC_PI_2);
        }
    }

    /// Adds a cubic Bézier curve, without its start unless that is the outline's.
    pub fn cubic(&mut self, controls: [Vec2; 4]) {
        if self.points.is_empty() {
            self.points.push(controls[0]);
        }
        let size = controls.iter().map(|at| at.distance(controls[0])).fold(0.0, f32::max);
        let [from, ctrl1, ctrl2, to] = controls.map(to_lyon);
        let curve = CubicBezierSegment { from, ctrl1, ctrl2, to };
        curve.for_each_flattened(self.tolerance(size), &mut |line| {
            self.points.push(vec2(line.to.x, line.to.y));
        });
    }
}

/// The cubic curves that a `bezier` shape's points stand for.
pub fn bezier_spans(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 4]> {
    let quadratic = <[Vec2; 3]>::try_from(points).ok().map(|[from, control, to]| {
        [from, from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]
    });
    points.array_windows().step_by(3).copied().chain(quadratic)
}

/// The cubic curves of a cardinal spline. An open one's ends stand in for their missing neighbours.
pub fn spline_spans(
    points: &[Vec2],
    tension: f32,
    closed: bool,
) -> impl Iterator<Item = [Vec2; 4]> {
    let count = points.len() as isize;
    let at = move |index: isize| {
        points[if closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize]
    };
    let handle = move |index| (1.0 - tension) / 6.0 * (at(index + 1) - at(index - 1));
    (0..count - isize::from(!closed))
        .map(move |i| [at(i), at(i) + handle(i), at(i + 1) - handle(i + 1), at(i + 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_stays_within_the_tolerance_with_few_points() {
        for radius in [0.5, 10.0, 3000.0] {
            let mut outline = Outline::default();
            outline.restart(0.1);
            outline.circle(Vec2::ZERO, radius);
            let sag = radius - outline.points[0].midpoint(outline.points[1]).length();
            assert!(sag <= 0.101, "radius {radius} sags by {sag}");
            assert!(sag >= 0.08 || outline.points.len() == 8, "radius {radius} is cut too finely");
        }
    }

    #[test]
    fn a_giant_curve_has_a_bounded_number_of_points() {
        let mut outline = Outline::default();
        outline.restart(1e-7);
        outline.circle(Vec2::ZERO, 1e9);
        outline.cubic([Vec2::ZERO, vec2(1e9, 0.0), vec2(0.0, 1e9), vec2(-1e9, -1e9)]);
        assert!(outline.points.len() < 4000, "{} points", outline.points.len());
    }
}
