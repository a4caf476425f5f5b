//! The mixer, and what drives it: a device, or else the frames.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use copra::prelude::*;
use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities};

use crate::device::Device;
use crate::limiter::Limiter;
use crate::playback::Playback;
use crate::recording::Recording;

const BLOCK_FRAMES: usize = 1024;

/// kira's renderer, for whoever drives it at the moment.
#[derive(Clone, Default)]
pub struct Mix {
    renderer: Arc<Mutex<Option<Renderer>>>,
    may_wait: Arc<AtomicBool>,
}

impl Mix {
    /// Fills `out`. The lock is contended only while a device comes or goes.
    pub fn render(&self, out: &mut [f32], channels: u16, sample_rate: u32, may_wait: bool) {
        match &mut *self.renderer.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(renderer) => {
                self.may_wait.store(may_wait, Ordering::Relaxed);
                renderer.on_change_sample_rate(sample_rate);
                renderer.on_start_processing();
                renderer.process(out, channels);
            }
            None => out.fill(0.0),
        }
    }
}

impl Backend for Mix {
    type Settings = (Self, u32);
    type Error = Infallible;

    fn setup(settings: (Self, u32), _: usize) -> Result<(Self, u32), Infallible> {
        Ok(settings)
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.renderer.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}

#[derive(Default)]
pub struct Output {
    sample_rate: u32,
    capacity: usize,
    wants_device: bool,
    mix: Mix,
    /// Made for the first sound, as is the device.
    manager: Option<AudioManager<Mix>>,
    device: Option<Device>,
    recording: Option<Recording>,
    /// The time for which the frames have driven the mixer.
    seconds: f64,
    frames_rendered: u64,
}

impl Output {
    pub fn new(sample_rate: u32, voices: usize, out: Option<Recording>, headless: bool) -> Self {
        Self {
            sample_rate,
            // Sounds that were stopped stay in the mixer for a moment.
            capacity: voices * 4,
            wants_device: !headless && out.is_none(),
            recording: out,
            ..Self::default()
        }
    }

    /// Hands a sound to the mixer. If that is full, `make` is not called.
    pub fn try_play(&mut self, make: impl FnOnce(Arc<AtomicBool>) -> Option<Playback>) {
        let manager = self.manager.get_or_insert_with(|| {
            let Ok(manager) = AudioManager::new(AudioManagerSettings {
                capacities: Capacities::default(),
                main_track_builder: MainTrackBuilder::new()
                    .sound_capacity(self.capacity)
                    .with_effect(Limiter::default()),
                internal_buffer_size: 128,
                backend_settings: (self.mix.clone(), self.sample_rate),
            });
            self.device = self.wants_device.then(|| Device::open(self.mix.clone()));
            manager
        });
        if manager.main_track().num_sounds() < self.capacity
            && let Some(playback) = make(Arc::clone(&self.mix.may_wait))
        {
            // It fails only when full.
            let _ = manager.play(playback);
        }
    }

    /// Mixes a frame's worth of sound, unless a device sets the pace.
    pub fn advance(&mut self, cx: &Cx, seconds: f64) -> Result {
        if self.device.as_mut().is_some_and(|device| device.sets_the_pace(cx)) {
            return Ok(());
        }
        self.seconds += seconds;
        let due = (self.seconds * f64::from(self.sample_rate)).round() as u64;
        if self.manager.is_none() && self.recording.is_none() {
            self.frames_rendered = due;
        }
        while self.frames_rendered < due {
            let frames = (due - self.frames_rendered).min(BLOCK_FRAMES as u64);
            let block = &mut [0.0; BLOCK_FRAMES * 2][..frames as usize * 2];
            self.mix.render(block, 2, self.sample_rate, true);
            self.frames_rendered += frames;
            if let Some(recording) = &mut self.recording {
                recording.write(block)?;
            }
        }
        Ok(())
    }

    pub fn close(&mut self) -> Result {
        self.device = None;
        self.recording.take().map_or(Ok(()), Recording::finish)
    }
}
