//! Distances and sweeps between convex shapes.

use copra::glam::{Affine2, Vec2};
use copra::standard::physics::backend::Geometry;

use super::{bounds, edges};

/// All that lies within `radius` of a point, a line, or an anticlockwise convex polygon.
#[derive(Clone, Debug, Default)]
pub struct Convex {
    pub points: Vec<Vec2>,
    pub radius: f32,
}

/// How one shape lies against another.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative if they overlap.
    pub distance: f32,
    /// The way out of the other shape.
    pub normal: Vec2,
    /// The nearest point of the other shape, or one that they share.
    pub point: Vec2,
}

impl Convex {
    /// Becomes a piece's shape after a rigid transform, in the memory that it has.
    pub fn set(&mut self, geometry: &Geometry, transform: Affine2) -> &mut Self {
        self.points.clear();
        self.radius = 0.0;
        match *geometry {
            Geometry::Box { center, half_size } => {
                let flipped = half_size * Vec2::new(1.0, -1.0);
                self.points
                    .extend([-half_size, flipped, half_size, -flipped].map(|to| center + to));
            }
            Geometry::Circle { center, radius } => {
                self.points.push(center);
                self.radius = radius;
            }
            Geometry::Capsule { from, to, radius } => {
                self.points.extend([from, to]);
                self.radius = radius;
            }
            Geometry::Polygon { ref points } => self.points.extend(points),
            Geometry::Segment { from, to, .. } => self.points.extend([from, to]),
        }
        self.points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        self
    }

    pub fn bounds(&self) -> [Vec2; 2] {
        let [min, max] = bounds(&self.points);
        [min - self.radius, max + self.radius]
    }

    /// The directions in which it has a face, and for a line those of its ends too.
    fn axes(&self) -> impl Iterator<Item = Vec2> {
        let count = if self.points.len() == 2 { 2 } else { 1 };
        let along = edges(&self.points).filter_map(|[from, to]| (to - from).try_normalize());
        along.flat_map(move |along| [-along.perp(), along].into_iter().take(count))
    }

    fn reach(&self, axis: Vec2) -> f32 {
        self.points.iter().map(|point| point.dot(axis)).fold(f32::MIN, f32::max)
    }

    fn nearest_on_edge(&self, point: Vec2) -> Vec2 {
        let nearest = edges(&self.points).map(|[from, to]| {
            let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-30);
            from.lerp(to, share.clamp(0.0, 1.0))
        });
        let closer =
            |a: &Vec2, b: &Vec2| a.distance_squared(point).total_cmp(&b.distance_squared(point));
        nearest.min_by(closer).unwrap_or(point)
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        let inside = self.points.len() > 2
            && edges(&self.points).all(|[from, to]| (to - from).perp_dot(point - from) >= 0.0);
        let core = if inside { point } else { self.nearest_on_edge(point) };
        core + (point - core).clamp_length_max(self.radius)
    }

    /// How it would lie against `other` if it were moved by `shift`.
    pub fn gap(&self, shift: Vec2, other: &Self) -> Gap {
        let radii = self.radius + other.radius;
        let axes = other.axes().chain(self.axes().map(|axis| -axis));
        let along =
            axes.map(|axis| (shift.dot(axis) - self.reach(-axis) - other.reach(axis), axis));
        let widest = along.reduce(|best, next| if next.0 > best.0 { next } else { best });
        if let Some((separation, normal)) = widest.filter(|widest| widest.0 <= 0.0) {
            let middle = self.points.iter().sum::<Vec2>() / self.points.len() as f32;
            let point = self.nearest(other.nearest(middle + shift) - shift) + shift;
            return Gap { distance: separation - radii, normal, point };
        }
        let from_ours =
            self.points.iter().map(|&ours| [ours + shift, other.nearest_on_edge(ours + shift)]);
        let from_theirs = other
            .points
            .iter()
            .map(|&theirs| [self.nearest_on_edge(theirs - shift) + shift, theirs]);
        let length = |[ours, theirs]: &[Vec2; 2]| ours.distance_squared(*theirs);
        let closest = from_ours.chain(from_theirs).min_by(|a, b| length(a).total_cmp(&length(b)));
        let [ours, theirs] = closest.unwrap_or_default();
        let distance = ours.distance(theirs);
        // A face's own normal is exact, where one between two close points is not.
        let all = self.points.iter().chain(&other.points).chain([&shift]);
        let noise = 1e-6 * all.map(|point| point.abs().max_element()).fold(0.0, f32::max);
        let normal = match widest {
            Some((_, axis)) if axis.perp_dot(ours - theirs).abs() <= noise => axis,
            _ => (ours - theirs).normalize_or(Vec2::Y),
        };
        Gap { distance: distance - radii, normal, point: theirs + normal * other.radius }
    }

    /// The share of `by` after which it, starting from `shift`, closes to within `margin` of `other`.
    pub fn sweep(&self, shift: Vec2, by: Vec2, other: &Self, margin: f32) -> Option<(f32, Gap)> {
        const MOST_ADVANCES: usize = 32;
        let length = by.length();
        let mut fraction = 0.0;
        // The distance is a convex function of the fraction, so no advance oversteps.
        for advances in 1.. {
            let gap = self.gap(shift + by * fraction, other);
            let closing = -by.dot(gap.normal);
            if closing <= length * 1e-4 {
                break;
            }
            let advance = (gap.distance - margin) / closing;
            if advance <= 1e-5 || advances == MOST_ADVANCES {
                return Some((fraction, gap));
            }
            fraction += advance;
            if fraction > 1.0 {
                break;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;
    use copra::standard::physics::Region;
    use proptest::prelude::*;

    use super::*;

    /// A circle or a regular polygon, both as this module and as the SDK has it.
    fn shapes() -> impl Strategy<Value = (Convex, Region)> {
        (2..7, -30.0..30f32, -30.0..30f32, 1.0..20f32, 0.0..7f32).prop_map(
            |(sides, x, y, radius, turn)| {
                let center = vec2(x, y);
                if sides == 2 {
                    return (
                        Convex { points: vec![center], radius },
                        Region::circle(center, radius),
                    );
                }
                let angle = |i| turn + std::f32::consts::TAU * i as f32 / sides as f32;
                let points: Vec<_> =
                    (0..sides).map(|i| center + Vec2::from_angle(angle(i)) * radius).collect();
                (Convex { points: points.clone(), radius: 0.0 }, Region::polygon(points))
            },
        )
    }

    proptest! {
        #[test]
        fn gaps_agree_with_the_overlap_tests((a, first) in shapes(), (b, second) in shapes()) {
            let gap = a.gap(Vec2::ZERO, &b);
            prop_assume!(gap.distance.abs() > 1e-3);
            prop_assert_eq!(gap.distance < 0.0, first.overlaps(&second));
            prop_assert!(a.gap(-gap.normal * gap.distance, &b).distance.abs() < 1e-2);
        }

        #[test]
        fn a_swept_point_agrees_with_a_ray((convex, shape) in shapes(), from in 0.0..7f32, to in -30.0..30f32) {
            let (from, to) = (Vec2::from_angle(from) * 90.0, Vec2::splat(to));
            let point = Convex { points: vec![from], radius: 0.0 };
            let grazes = |margin| point.sweep(Vec2::ZERO, to - from, &convex, margin).is_some();
            prop_assume!(grazes(0.05) == grazes(-0.05));
            let (swept, ray) = (point.sweep(Vec2::ZERO, to - from, &convex, 0.0), shape.cast_ray(from, to));
            prop_assert_eq!(swept.is_some(), ray.is_some());
            if let Some(((fraction, _), ray)) = swept.zip(ray) {
                prop_assert!((fraction - ray.fraction).abs() < 1e-3);
            }
        }
    }
}
