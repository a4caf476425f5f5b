//! Geometry that knows nothing of nodes or backends.

pub mod convex;
pub mod forms;
pub mod mass;
pub mod outline;
pub mod polygon;

use std::f32::consts::TAU;

use copra::glam::{Affine2, Mat2, Vec2};

/// A place and an angle, in radians anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub angle: f32,
}

impl Pose {
    pub fn transform(self) -> Affine2 {
        Affine2::from_angle_translation(self.angle, self.position)
    }

    pub fn rotate(self, vector: Vec2) -> Vec2 {
        Mat2::from_angle(self.angle) * vector
    }

    pub fn lerp(self, end: Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(end.position, t),
            angle: self.angle + (end.angle - self.angle) * t,
        }
    }
}

/// The angle that is a whole number of turns from `angle` and closest to `near`.
#[inline]
pub fn unwrap_angle(angle: f32, near: f32) -> f32 {
    // Adding this and taking it away rounds to whole turns, with no branch and no call.
    const ROUNDER: f32 = 12_582_912.0;
    angle + ((near - angle) * TAU.recip() + ROUNDER - ROUNDER) * TAU
}

/// Each edge of a closed outline.
pub fn edges(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..points.len()).map(|i| [points[i], points[(i + 1) % points.len()]])
}

/// The least and greatest corners of the upright box round some points.
pub fn bounds(points: &[Vec2]) -> [Vec2; 2] {
    points
        .iter()
        .fold([Vec2::MAX, Vec2::MIN], |[min, max], &point| [min.min(point), max.max(point)])
}
