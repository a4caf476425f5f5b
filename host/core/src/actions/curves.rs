//! The paths that a node can follow.

use glam::Vec2;

pub enum Curve {
    Jump { end: Vec2, height: f32, jumps: f32 },
    Bezier([Vec2; 3]),
    Spline { points: Vec<Vec2>, tension: f32 },
}

/// The point a fraction `t` of the way, and exactly `to` at the end.
#[inline]
pub fn between(from: Vec2, to: Vec2, t: f32) -> Vec2 {
    if t == 1.0 { to } else { from + (to - from) * t }
}

impl Curve {
    /// Where a node that began at `start` is at `t`. The curve's own points count from `base`.
    pub fn at(&self, start: Vec2, base: Vec2, t: f32) -> Vec2 {
        match *self {
            Self::Jump { end, height, jumps } => {
                let within = (t * jumps).rem_euclid(1.0);
                between(start, base + end, t) + Vec2::Y * 4.0 * height * within * (1.0 - within)
            }
            Self::Bezier(points) => {
                let ([first, second, end], rest) = (points.map(|point| base + point), 1.0 - t);
                rest.powi(3) * start
                    + 3.0 * t * rest * (rest * first + t * second)
                    + t.powi(3) * end
            }
            Self::Spline { ref points, tension } => {
                let last = points.len() - 1;
                let along = t * last as f32;
                let span = (along as usize).min(last - 1);
                let tangent = |i: usize| {
                    (1.0 - tension) / 2.0 * (points[last.min(i + 1)] - points[i.saturating_sub(1)])
                };
                let (u, rest) = (along - span as f32, 1.0 - (along - span as f32));
                base + rest * rest * ((1.0 + 2.0 * u) * points[span] + u * tangent(span))
                    + u * u * ((3.0 - 2.0 * u) * points[span + 1] - rest * tangent(span + 1))
            }
        }
    }
}
