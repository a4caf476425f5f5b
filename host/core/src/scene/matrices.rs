//! A node's own matrix, from its rotation, scale and skew.

use glam::{Vec2, Vec4, Vec4Swizzles, vec4};

use super::{Scene, Shape};
use crate::bits::{BLOCK, set_bits};

pub const IDENTITY: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

/// Sine and cosine of degrees: exact at right angles, and the same on every machine.
#[inline]
fn sin_cos(degrees: f32) -> (f32, f32) {
    sin_cos_of_wrapped(wrap_degrees(degrees))
}

#[inline(always)]
fn wrap_degrees(degrees: f32) -> f32 {
    if degrees.abs() < 1e5 { degrees } else { degrees % 360.0 }
}

/// It has no branch and no cast, so that the compiler vectorises a loop of it.
#[inline(always)]
fn sin_cos_of_wrapped(degrees: f32) -> (f32, f32) {
    /// Adding this rounds a float to a whole number, which is then in the sum's lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let beyond = degrees.abs() * (1.0 / 90.0) + 0.5;
    let nearest = beyond + ROUNDER - ROUNDER;
    let rounded =
        (if nearest > beyond { nearest - 1.0 } else { nearest }).copysign(degrees) + ROUNDER;
    let quarters = rounded.to_bits();
    let x = (degrees - 90.0 * (rounded - ROUNDER)).to_radians();
    let xx = x * x;
    // Taylor series, which within ±45° are good to the last bit or two.
    let sin = x + x
        * xx
        * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0))));
    let cos = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0))));
    let (sin, cos) = if quarters & 1 == 0 { (sin, cos) } else { (cos, -sin) };
    if quarters & 2 == 0 { (sin, cos) } else { (-sin, -cos) }
}

#[inline(always)]
pub fn apply(linear: [f32; 4], point: Vec2) -> Vec2 {
    let products = Vec4::from_array(linear) * vec4(point.x, point.x, point.y, point.y);
    (products + products.zwzw()).xy()
}

#[inline(always)]
pub fn multiply(outer: [f32; 4], inner: [f32; 4]) -> [f32; 4] {
    // The same sums as `Mat2` makes, with fewer shuffles.
    let (outer, inner) = (Vec4::from_array(outer), Vec4::from_array(inner));
    (outer.xyxy() * inner.xxzz() + outer.zwzw() * inner.yyww()).to_array()
}

impl Shape {
    /// Skew, scale and rotation as a matrix, and the way from the anchor to the origin.
    #[inline(always)]
    fn local(&self, (sin, cos): (f32, f32), skew: Option<Vec2>) -> ([f32; 4], Vec2) {
        let Vec2 { x, y } = self.scale;
        let mut linear = (vec4(cos, -sin, sin, cos) * vec4(x, x, y, y)).to_array();
        if let Some(skew) = skew.filter(|&skew| skew != Vec2::ZERO) {
            let tan = skew.map(|degrees| degrees.to_radians().tan());
            linear = multiply(linear, [1.0, tan.y, tan.x, 1.0]);
        }
        (linear, -apply(linear, self.anchor * self.size))
    }
}

impl Scene {
    /// What a node's `linear` and `pivot` are, or will be after the next update.
    pub(super) fn local(&self, index: usize) -> ([f32; 4], Vec2) {
        let shape = &self.shape[index];
        match self.reshaped.has(index) {
            true => shape.local(sin_cos(shape.rotation), Some(self.skew[index])),
            false => (self.linear[index], self.pivot[index]),
        }
    }

    /// Brings `linear` and `pivot` up to date for the reshaped nodes of one word of the bit sets.
    #[inline(always)]
    pub(super) fn update_locals(&mut self, word: usize) {
        let (reshaped, first) = (self.reshaped.0[word], word * BLOCK);
        if reshaped == 0 {
            return;
        }
        if self.skew.reaches(first) {
            return self.update_skewed_locals(word);
        }
        let shapes = &self.shape[first..];
        let (mut sines, mut cosines, mut turned) = ([0.0; BLOCK], [0.0; BLOCK], 0usize);
        for place in set_bits(0, reshaped) {
            sines[turned % BLOCK] = wrap_degrees(shapes[place].rotation);
            turned += 1;
        }
        let eights = sines.as_chunks_mut::<8>().0.iter_mut().zip(cosines.as_chunks_mut::<8>().0);
        for (sines, cosines) in eights.take(turned.div_ceil(8)) {
            for (sin, cos) in sines.iter_mut().zip(cosines) {
                (*sin, *cos) = sin_cos_of_wrapped(*sin);
            }
        }
        let linears = &mut self.linear[first..][..shapes.len()];
        let pivots = &mut self.pivot[first..][..shapes.len()];
        let mut has_matrix = self.has_matrix.0[word] & !reshaped;
        for (turn, place) in set_bits(0, reshaped).enumerate() {
            let (linear, pivot) =
                shapes[place].local((sines[turn % BLOCK], cosines[turn % BLOCK]), None);
            (linears[place], pivots[place]) = (linear, pivot);
            has_matrix |=
                u64::from(Vec4::from_array(linear) != Vec4::from_array(IDENTITY)) << place;
        }
        self.has_matrix.0[word] = has_matrix;
    }

    #[inline(never)]
    fn update_skewed_locals(&mut self, word: usize) {
        self.has_matrix.0[word] |= self.reshaped.0[word];
        for index in set_bits(word, self.reshaped.0[word]) {
            (self.linear[index], self.pivot[index]) = self.local(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_agree_with_the_library_and_are_exact_at_right_angles() {
        for tenths in -8000..8000 {
            let degrees = tenths as f32 / 10.0;
            let (sin, cos) = sin_cos(degrees);
            let (true_sin, true_cos) = f64::from(degrees).to_radians().sin_cos();
            assert!((f64::from(sin) - true_sin).abs() < 3e-7, "sin {degrees}");
            assert!((f64::from(cos) - true_cos).abs() < 3e-7, "cos {degrees}");
        }
        assert_eq!(
            [90.0, 180.0, -90.0, 3.6e6].map(sin_cos),
            [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)]
        );
    }
}
