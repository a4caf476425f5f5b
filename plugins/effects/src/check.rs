//! Checks of properties. Each error blames its key.

use std::ops::RangeInclusive;

use copra::prelude::*;

/// The greatest length or coordinate, well short of where products overflow.
const LARGEST: f32 = 1e9;
const SMALLEST: f32 = 1e-6;

pub fn within(key: &str, value: f32, range: RangeInclusive<f32>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, greatest) = range.into_inner();
    Err(Error::new(format!("it must be from {least} to {greatest}, but is {value}")).in_key(key))
}

pub fn number(key: &str, value: f32) -> Result {
    within(key, value, -LARGEST..=LARGEST)
}

pub fn length(key: &str, value: f32) -> Result {
    within(key, value, 0.0..=LARGEST)
}

pub fn positive(key: &str, value: f32) -> Result {
    within(key, value, SMALLEST..=LARGEST)
}

pub fn point(key: &str, value: Vec2) -> Result {
    number(key, value.x).and(number(key, value.y))
}

pub fn size(key: &str, value: Vec2) -> Result {
    length(key, value.x).and(length(key, value.y))
}

pub fn area(key: &str, value: Option<Rect>) -> Result {
    let Some(Rect { origin, size }) = value else { return Ok(()) };
    if size.min_element() < SMALLEST {
        return Err(Error::new("its width and height must be above 0").in_key(key));
    }
    point(key, origin).and(point(key, size))
}
