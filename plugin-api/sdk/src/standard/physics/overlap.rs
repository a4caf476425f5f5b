//! Overlap tests that need no physics world.

use glam::Vec2;

use crate::{Property, Rect};

/// A part of the plane, to test against another or to query the world with. Regions that only touch overlap.
///
/// ```
/// use copra::prelude::*;
/// use copra::standard::physics::Region;
///
/// let wall = Region::rect(Rect::new(10.0, 0.0, 5.0, 20.0));
/// assert!(wall.overlaps(&Region::circle([8.0, 5.0], 3.0)));
/// assert!(!wall.contains([8.0, 5.0]));
/// assert_eq!(wall.cast_ray([0.0, 5.0], [20.0, 5.0]).map(|hit| hit.fraction), Some(0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Property)]
#[non_exhaustive]
pub enum Region {
    /// A point.
    Point {
        /// Where.
        at: Vec2,
    },
    /// An upright box.
    Box {
        /// Its corner and size.
        rect: Rect,
    },
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// The inside of a polygon, convex or not.
    Polygon {
        /// Its corners, in either direction.
        points: Vec<Vec2>,
    },
}

/// Where a ray enters a [`Region`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point.
    pub point: Vec2,
    /// The way out of the shape there.
    pub normal: Vec2,
    /// How far along the ray, from 0 to 1.
    pub fraction: f32,
}

impl Region {
    /// A point.
    pub fn point(at: impl Into<Vec2>) -> Self {
        Self::Point { at: at.into() }
    }

    /// An upright box, such as a node's [`bounds`](crate::Node::bounds).
    pub fn rect(rect: Rect) -> Self {
        Self::Box { rect }
    }

    /// A disc.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::Circle { center: center.into(), radius }
    }

    /// A polygon, convex or not.
    pub fn polygon(points: impl Into<Vec<Vec2>>) -> Self {
        Self::Polygon { points: points.into() }
    }

    /// Every shape is all that lies within a radius of a polygon, which may be one point.
    fn with_outline<R>(&self, body: impl FnOnce(&[Vec2], f32) -> R) -> R {
        match self {
            Self::Point { at } => body(&[*at], 0.0),
            Self::Box { rect } => body(&rect.corners(), 0.0),
            Self::Circle { center, radius } => body(&[*center], *radius),
            Self::Polygon { points } => body(points, 0.0),
        }
    }

    /// Whether a point is inside or on the edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.overlaps(&Self::point(point))
    }

    /// Whether two shapes share any point.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.with_outline(|ours, our_radius| {
            other.with_outline(|theirs, their_radius| {
                let reach = our_radius + their_radius;
                let near = |a, b| cross(a, b) || within(a, b[0], reach) || within(b, a[0], reach);
                ours.first().is_some_and(|&point| encloses(theirs, point))
                    || theirs.first().is_some_and(|&point| encloses(ours, point))
                    || edges(ours).any(|a| edges(theirs).any(|b| near(a, b)))
            })
        })
    }

    /// Where the line from one point to another first enters it. From inside there is no hit.
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        let along = to - from;
        let (fraction, normal) = self.with_outline(|points, radius| match *points {
            [center] => enter_circle(from - center, along, radius),
            _ if encloses(points, from) => None,
            _ => edges(points)
                .filter_map(|edge| enter_edge(edge, from, along))
                .min_by(|a, b| a.0.total_cmp(&b.0)),
        })?;
        Some(RayHit { point: from + along * fraction, normal, fraction })
    }
}

fn edges(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..points.len()).map(|i| [points[i], points[(i + 1) % points.len()]])
}

/// Whether a line to the right of the point crosses the outline an odd number of times.
fn encloses(points: &[Vec2], point: Vec2) -> bool {
    let crosses = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(points).filter(crosses).count() % 2 == 1
}

fn cross(a: [Vec2; 2], b: [Vec2; 2]) -> bool {
    let straddles = |[from, to]: [Vec2; 2], [one, other]: [Vec2; 2]| {
        (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
    };
    straddles(a, b) && straddles(b, a)
}

fn within([from, to]: [Vec2; 2], point: Vec2, reach: f32) -> bool {
    let (edge, offset) = (to - from, point - from);
    if edge.dot(offset) > 0.0 && edge.dot(point - to) < 0.0 {
        edge.perp_dot(offset).abs() <= reach * edge.length()
    } else {
        offset.length() <= reach || point.distance(to) <= reach
    }
}

fn enter_circle(offset: Vec2, along: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let nearest = -offset.dot(along) / along.length_squared();
    let half_chord_squared = radius * radius - (offset + along * nearest).length_squared();
    let fraction = nearest - (half_chord_squared / along.length_squared()).sqrt();
    let normal = (offset + along * fraction).normalize_or(-along.normalize_or_zero());
    (0.0..=1.0).contains(&fraction).then_some((fraction, normal))
}

fn enter_edge([a, b]: [Vec2; 2], from: Vec2, along: Vec2) -> Option<(f32, Vec2)> {
    // Sides, not a parameter on the edge, so that no ray slips between two edges at a corner.
    let straddles = along.perp_dot(a - from) * along.perp_dot(b - from) <= 0.0;
    let turn = along.perp_dot(b - a);
    let fraction = (a - from).perp_dot(b - a) / turn;
    let normal = (b - a).perp().normalize_or_zero() * turn.signum();
    (straddles && (0.0..=1.0).contains(&fraction)).then_some((fraction, normal))
}
