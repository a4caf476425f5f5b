//! Comparing times that have been rounded.

/// Time is a sum of steps and a duration may have been an `f32`, so ends are met this loosely.
pub const SLACK: f64 = 1e-6;

#[inline]
pub fn reached(time: f64, moment: f64) -> bool {
    time * (1.0 + 1e-7) + SLACK >= moment
}

/// A time that has not quite [`reached`] a moment.
#[inline]
pub fn just_before(moment: f64) -> f64 {
    moment * (1.0 - 4e-7) - 4.0 * SLACK
}
