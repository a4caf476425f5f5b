//! How far a sound has come, so that a saved scene can go on from there.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use copra::prelude::*;

use crate::controls::{self, Controls, Fade};

/// What the mixer tells the main thread of one sound.
#[derive(Default)]
pub struct Report {
    pub finished: AtomicBool,
    /// The bits of a [`Progress`].
    progress: [AtomicU64; 4],
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub seconds: f64,
    /// With any fade applied.
    pub volume: f64,
    /// The seconds that are left of its change of volume, and of its dying away.
    pub fade_left: f64,
    pub release_left: f64,
}

impl Report {
    pub fn set(&self, Progress { seconds, volume, fade_left, release_left }: Progress) {
        for (bits, value) in self.progress.iter().zip([seconds, volume, fade_left, release_left]) {
            bits.store(value.to_bits(), Ordering::Relaxed);
        }
    }

    pub fn get(&self) -> Progress {
        let [seconds, volume, fade_left, release_left] =
            self.progress.each_ref().map(|bits| f64::from_bits(bits.load(Ordering::Relaxed)));
        Progress { seconds, volume, fade_left, release_left }
    }
}

/// A component's sound as a saved scene has it. Code may have steered its voice, so that can differ
/// from the component's properties.
#[derive(Clone, Copy, Properties)]
pub struct Resume {
    pub finished: bool,
    pub seconds: f64,
    #[property(default = 1.0)]
    volume: f32,
    #[property(default = 1.0)]
    fade_to: f32,
    fade_left: f32,
    release_left: Option<f32>,
    #[property(default = 1.0)]
    pitch: f32,
    pan: f32,
    pub paused: bool,
}

impl Resume {
    pub fn finished() -> Self {
        Self { finished: true, ..Self::default() }
    }

    /// `sent` is what the mixer has been told, and `now` what it will be told next.
    pub fn of(now: Controls, sent: Controls, progress: Progress) -> Self {
        let (volume, fade_left) = match now.fade {
            fade if fade == sent.fade => (progress.volume as f32, progress.fade_left as f32),
            Fade { from, seconds, .. } => (from.unwrap_or(progress.volume as f32), seconds),
        };
        let is_known = now.release == sent.release && progress.release_left > 0.0;
        Self {
            finished: false,
            seconds: progress.seconds,
            volume,
            fade_to: now.fade.to,
            fade_left,
            release_left: if is_known { Some(progress.release_left as f32) } else { now.release },
            pitch: now.pitch,
            pan: now.pan,
            paused: now.paused,
        }
    }

    pub fn controls(&self, looping: bool) -> Result<Controls> {
        controls::within("seconds", self.seconds, 0.0..=1e9)?;
        let (from, to) = (controls::volume(self.volume)?, controls::volume(self.fade_to)?);
        let seconds = controls::seconds("fade_left", self.fade_left)?;
        let release = self.release_left.map(|left| controls::seconds("release_left", left));
        Ok(Controls {
            // One that is dying away does so from the volume that it had reached.
            fade: Fade { from: Some(from), to: if release.is_some() { from } else { to }, seconds },
            bus_volume: 1.0,
            pitch: controls::pitch(self.pitch)?,
            pan: controls::pan(self.pan)?,
            looping,
            paused: self.paused,
            release: release.transpose()?,
        })
    }
}
