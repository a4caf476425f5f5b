//! Upright rectangles.

use copra_abi::Area;
use glam::{Affine2, Vec2, vec2};

use crate::impls::property;
use crate::{Encoder, Property, Result, Schema, Wire};

/// An upright rectangle: `[x, y, width, height]` in files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the least x and y.
    pub origin: Vec2,
    /// Width and height.
    pub size: Vec2,
}

impl Rect {
    /// A rectangle from its least corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { origin: vec2(x, y), size: vec2(width, height) }
    }

    /// A rectangle of this size at the origin.
    pub const fn from_size(size: Vec2) -> Self {
        Self { origin: Vec2::ZERO, size }
    }

    /// A rectangle about a point.
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self { origin: center - size / 2.0, size }
    }

    /// The rectangle between two opposite corners.
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { origin: a.min(b), size: (a - b).abs() }
    }

    /// The corner with the greatest x and y.
    pub fn max(self) -> Vec2 {
        self.origin + self.size
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.origin + self.size / 2.0
    }

    /// The corners, from the origin round by way of +x.
    pub fn corners(self) -> [Vec2; 4] {
        let (min, max) = (self.origin, self.max());
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    }

    /// Whether a point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.origin).all() && point.cmple(self.max()).all()
    }

    /// Whether two rectangles share any point.
    pub fn overlaps(self, other: Self) -> bool {
        self.origin.cmple(other.max()).all() && other.origin.cmple(self.max()).all()
    }

    /// The rectangle grown by `margin` on every side.
    pub fn grow(self, margin: f32) -> Self {
        Self { origin: self.origin - margin, size: self.size + 2.0 * margin }
    }

    /// The upright hull of the rectangle after a transform.
    pub fn transformed(self, transform: Affine2) -> Self {
        let [a, b, c, d] = self.corners().map(|corner| transform.transform_point2(corner));
        Self::from_corners(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// Whether the rectangle, after a transform, shares any point with `other`.
    /// One that has no area touches nothing.
    pub fn touches(self, transform: Affine2, other: Self) -> bool {
        // Two convex shapes are apart only if an edge of one of them separates them.
        let upright = Self::from_corners(self.origin, self.max());
        transform.matrix2.determinant() * self.size.x * self.size.y != 0.0
            && upright.transformed(transform).overlaps(other)
            && other.transformed(transform.inverse()).overlaps(upright)
    }

    /// `[x, y, width, height]`.
    pub fn to_array(self) -> [f32; 4] {
        [self.origin.x, self.origin.y, self.size.x, self.size.y]
    }
}

impl From<[f32; 4]> for Rect {
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self { origin: area.origin.into(), size: area.size.into() }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { origin: rect.origin.into(), size: rect.size.into() }
    }
}

property!(
    [] Rect: <[f32; 4]>::schema(),
    |this, out| this.to_array().encode(out),
    |value| value.decode::<[f32; 4]>().map(Self::from),
);
