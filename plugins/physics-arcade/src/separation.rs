//! How far apart two hulls are, and when moving ones meet.

use copra::prelude::*;

use crate::bounds::Bounds;
use crate::hull::{Form, Hull};

/// A sweep between flat faces is exact after two or three advances; one that grazes a curve needs more.
const MOST_ADVANCES: usize = 24;

/// The axis along which two hulls are furthest apart, or overlap least.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    /// Negative for an overlap.
    pub distance: f32,
    /// From the first hull to the second.
    pub normal: Vec2,
}

impl Gap {
    fn wider(self, other: Self) -> Self {
        if other.distance > self.distance { other } else { self }
    }

    fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

/// Where a sweep ends.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    /// How much of the motion comes before it.
    pub fraction: f32,
    /// The gap at that moment.
    pub gap: Gap,
}

/// Where two hulls face each other.
pub struct Patch {
    /// Its middle, from the first hull's origin.
    pub point: Vec2,
    /// How far one must slide to be clear of the other's leading corner or face.
    pub overlap: f32,
}

/// Two hulls, with the second's origin at `offset` from the first's.
#[derive(Clone, Copy)]
pub struct Facing<'a> {
    pub hulls: [&'a Hull; 2],
    pub offset: Vec2,
}

impl Facing<'_> {
    /// The same, after the second has moved.
    pub fn after(self, motion: Vec2) -> Self {
        Self { offset: self.offset + motion, ..self }
    }

    pub fn gap(self) -> Gap {
        let Self { hulls: [a, b], offset } = self;
        let outlines = match (a.form, b.form) {
            (Form::UprightBox, Form::UprightBox) => boxes(a.bounds, b.bounds.shifted(offset)),
            (Form::Circle, Form::Circle) => points(a.points[0], b.points[0] + offset),
            (Form::UprightBox, Form::Circle) => box_and_point(a.bounds, b.points[0] + offset),
            (Form::Circle, Form::UprightBox) => {
                box_and_point(b.bounds, a.points[0] - offset).reversed()
            }
            _ => separating_axes(a, b, offset),
        };
        Gap { distance: outlines.distance - a.radius - b.radius, ..outlines }
    }

    /// The gap, along the face normals of only one of the hulls: 0 or 1.
    pub fn gap_at_faces_of(self, which: usize) -> Gap {
        let Self { hulls: [a, b], offset } = self;
        let outlines = match which {
            0 => widest_face(a, b, offset),
            _ => widest_face(b, a, -offset).reversed(),
        };
        Gap { distance: outlines.distance - a.radius - b.radius, ..outlines }
    }

    pub fn is_round(self) -> bool {
        self.hulls.iter().any(|hull| hull.radius > 0.0)
    }

    /// When the second hull, moving in a line, first overlaps the first by `depth`.
    ///
    /// The gap is a convex function of the offset, so following its slope never overshoots.
    pub fn sweep(self, motion: Vec2, depth: f32) -> Option<Impact> {
        let mut impact = Impact { fraction: 0.0, gap: self.gap() };
        for _ in 0..MOST_ADVANCES {
            let (left, closing) = (impact.gap.distance + depth, -motion.dot(impact.gap.normal));
            if left <= depth * 1e-3 {
                break;
            }
            if left > closing * (1.0 - impact.fraction) {
                return None;
            }
            impact.fraction = (impact.fraction + left / closing).min(1.0);
            impact.gap = self.after(motion * impact.fraction).gap();
        }
        Some(impact)
    }

    pub fn patch(self, normal: Vec2, tolerance: f32) -> Patch {
        let (Self { hulls: [a, b], offset }, across) = (self, normal.perp());
        let [a_low, a_high] = a.leading_span(normal, across, tolerance);
        let [b_low, b_high] =
            b.leading_span(-normal, across, tolerance).map(|end| end + offset.dot(across));
        let surfaces =
            [a.reach(normal) + a.radius, offset.dot(normal) - b.reach(-normal) - b.radius];
        let middle = (a_low.max(b_low) + a_high.min(b_high)) / 2.0;
        Patch {
            point: normal * surfaces[0].midpoint(surfaces[1]) + across * middle,
            overlap: (a_high - b_low).min(b_high - a_low),
        }
    }
}

fn boxes(a: Bounds, b: Bounds) -> Gap {
    let (after, before) = (b.min - a.max, a.min - b.max);
    Gap { distance: after.y, normal: Vec2::Y }
        .wider(Gap { distance: before.y, normal: Vec2::NEG_Y })
        .wider(Gap { distance: after.x, normal: Vec2::X })
        .wider(Gap { distance: before.x, normal: Vec2::NEG_X })
}

fn points(a: Vec2, b: Vec2) -> Gap {
    Gap { distance: a.distance(b), normal: (b - a).normalize_or(Vec2::Y) }
}

fn box_and_point(bounds: Bounds, point: Vec2) -> Gap {
    let nearest = point.max(bounds.min).min(bounds.max);
    let off_a_corner = nearest.cmpne(point).all();
    if off_a_corner { points(nearest, point) } else { boxes(bounds, Bounds::at(point)) }
}

fn separating_axes(a: &Hull, b: &Hull, offset: Vec2) -> Gap {
    let gap = widest_face(a, b, offset).wider(widest_face(b, a, -offset).reversed());
    if a.radius + b.radius == 0.0 || gap.distance < 0.0 {
        return gap;
    }
    // Round a corner, the axis runs between the two nearest points.
    let links = a.points.iter().flat_map(|&a| b.points.iter().map(move |&b| b + offset - a));
    let shortest = links.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    shortest.and_then(Vec2::try_normalize).map_or(gap, |normal| {
        let distance = offset.dot(normal) - b.reach(-normal) - a.reach(normal);
        gap.wider(Gap { distance, normal })
    })
}

fn widest_face(own: &Hull, other: &Hull, offset: Vec2) -> Gap {
    let gaps = own.faces.iter().map(|&(normal, reach)| Gap {
        distance: offset.dot(normal) - other.reach(-normal) - reach,
        normal,
    });
    gaps.fold(Gap { distance: f32::MIN, normal: Vec2::Y }, Gap::wider)
}

#[cfg(test)]
mod tests {
    use copra::standard::physics::Region;
    use copra::standard::physics::backend::Geometry;
    use proptest::prelude::*;

    use super::*;
    use crate::hull::rotation;

    fn any_point(most: f32) -> impl Strategy<Value = Vec2> {
        (-most..most, -most..most).prop_map(Vec2::from)
    }

    fn any_hull() -> impl Strategy<Value = Hull> {
        let angle = prop_oneof![Just(0.0), Just(90f32.to_radians()), 0.0..6.3f32];
        (0..4, any_point(9.0), 2.0..30f32, 2.0..30f32, angle).prop_map(|(kind, at, x, y, angle)| {
            let geometry = match kind {
                0 => Geometry::Box { center: at, half_size: vec2(x, y) },
                1 => Geometry::Circle { center: at, radius: x },
                2 => Geometry::Segment { from: at, to: at + vec2(x, y), before: None, after: None },
                _ => Geometry::Polygon { points: vec![at, at + vec2(x, 0.0), at + vec2(-3.0, y)] },
            };
            Hull::new(&geometry, rotation(angle))
        })
    }

    fn shape(hull: &Hull, at: Vec2) -> Region {
        match hull.form {
            Form::Circle => Region::circle(hull.points[0] + at, hull.radius),
            _ => Region::polygon(hull.points.iter().map(|&point| point + at).collect::<Vec<_>>()),
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_gap_agrees_with_the_overlap_tests_and_its_normal_is_the_way_out(
            a in any_hull(), b in any_hull(), offset in any_point(40.0),
        ) {
            let Gap { distance, normal } = Facing { hulls: [&a, &b], offset }.gap();
            let overlaps = |at| shape(&a, Vec2::ZERO).overlaps(&shape(&b, at));
            prop_assert!(distance.abs() < 1e-3 || overlaps(offset) == (distance < 0.0));
            prop_assert!(!overlaps(offset + normal * (0.01 - distance)));
        }

        #[test]
        fn a_sweep_stops_at_the_first_overlap(
            a in any_hull(), b in any_hull(), offset in any_point(90.0), end in any_point(40.0),
        ) {
            let (facing, motion) = (Facing { hulls: [&a, &b], offset }, end - offset);
            let impact = facing.sweep(motion, 0.1);
            prop_assert!(impact.is_none_or(|impact| impact.gap.distance < -0.09));
            let clear = impact.map_or(1.0, |impact| impact.fraction);
            for part in (0..50u8).map(|i| f32::from(i) / 50.0).filter(|&part| part < clear) {
                prop_assert!(facing.after(motion * part).gap().distance > -0.11);
            }
        }
    }
}
