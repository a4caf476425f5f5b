//! Upright boxes held as two corners, so that a union never rounds, as a `Rect`'s size would.

use copra::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// Holds nothing, and changes no union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// All that it covers on the way.
    pub fn swept(self, by: Vec2) -> Self {
        self.union(self.shifted(by))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the line between two points touches it.
    pub fn meets_line(self, from: Vec2, to: Vec2) -> bool {
        let (mut enter, mut leave) = (0.0f32, 1.0f32);
        for axis in 0..2 {
            let (min, max) = (self.min[axis] - from[axis], self.max[axis] - from[axis]);
            let along = to[axis] - from[axis];
            if along != 0.0 {
                let (one, other) = (min / along, max / along);
                (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
            } else if min > 0.0 || max < 0.0 {
                return false;
            }
        }
        enter <= leave
    }
}

/// Boxes of very different sizes, some flat, some on a grid's lines and some far away.
#[cfg(test)]
pub fn any_bounds() -> impl proptest::strategy::Strategy<Value = Bounds> {
    use proptest::prelude::*;
    let on_grid = || (-8..8i8).prop_map(|cell| f32::from(cell) * 16.0);
    let place = || prop_oneof![6 => -300.0..300f32, 3 => on_grid(), 1 => -1e9..1e9f32];
    let length = || prop_oneof![Just(0.0), Just(16.0), 0.0..40f32, 0.0..900f32];
    (place(), place(), length(), length())
        .prop_map(|(x, y, width, height)| Bounds::at(vec2(x, y)).swept(vec2(width, height)))
}
