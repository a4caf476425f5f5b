//! Randomness that is a function of its input, so that it needs no state.

use copra::prelude::*;

/// A point of the square from -1 to 1, unrelated to that of any other input.
pub fn scatter(seed: u32, index: u32) -> Vec2 {
    let bits = copra::Random::new(u64::from(seed) << 32 | u64::from(index)).bits();
    vec2(f32::from(bits as u16), f32::from((bits >> 32) as u16)) / 32768.0 - 1.0
}

/// A path within that square, which glides to a new point each time `time` gains 1.
pub fn wander(seed: u32, time: f64) -> Vec2 {
    let (index, t) = (time as u64 as u32, time.fract() as f32);
    scatter(seed, index).lerp(scatter(seed, index.wrapping_add(1)), t * t * (3.0 - 2.0 * t))
}
