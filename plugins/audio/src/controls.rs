//! What the main thread tells a playing sound, and the range of each value.

use std::fmt::Display;
use std::ops::RangeInclusive;

use copra::prelude::*;
use copra::standard::audio::SoundDef;

pub const HIGHEST_PITCH: f32 = 16.0;

/// The whole state rather than a change, so that the mixer needs only the latest.
#[derive(Clone, Copy, PartialEq)]
pub struct Controls {
    pub fade: Fade,
    pub bus_volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looping: bool,
    pub paused: bool,
    /// The seconds over which it is to die away.
    pub release: Option<f32>,
}

/// The latest change of volume.
#[derive(Clone, Copy, PartialEq)]
pub struct Fade {
    /// Where it starts, unless that is wherever the fade before has got to.
    pub from: Option<f32>,
    pub to: f32,
    pub seconds: f32,
}

impl Fade {
    /// The fade that follows this one, which the mixer may not have seen yet.
    pub fn then(self, to: f32, seconds: f32) -> Self {
        Self { from: (self.seconds == 0.0 && seconds > 0.0).then_some(self.to), to, seconds }
    }
}

impl Controls {
    pub fn of(sound: &SoundDef) -> Result<Self> {
        let (to, seconds) = (volume(sound.volume)?, seconds("fade_in", sound.fade_in)?);
        Ok(Self {
            fade: Fade { from: None, to, seconds },
            bus_volume: 1.0,
            pitch: pitch(sound.pitch)?,
            pan: pan(sound.pan)?,
            looping: sound.looping,
            paused: false,
            release: None,
        })
    }
}

pub fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error::new(format!("expected a number from {least} to {most}, found {value}")).in_key(key))
}

pub fn volume(value: f32) -> Result<f32> {
    within("volume", value, 0.0..=100.0)
}

pub fn pitch(value: f32) -> Result<f32> {
    within("pitch", value, 0.01..=HIGHEST_PITCH)
}

/// A pan is often worked out from a position, which may lie off the screen.
pub fn pan(value: f32) -> Result<f32> {
    within("pan", value.clamp(-1.0, 1.0), -1.0..=1.0)
}

pub fn seconds(key: &str, value: f32) -> Result<f32> {
    within(key, value, 0.0..=86_400.0)
}
