//! What drives the mixer on a desktop: a device, or else the frames.

mod device;
mod mixer;
mod recording;
mod sound;
mod stream_health;

use copra::prelude::*;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities};

use self::device::Device;
use self::mixer::Mixer;
use self::recording::Recording;
use self::sound::MixedSound;
use crate::limiter::Limiter;
use crate::playback::Playback;

const BLOCK_FRAMES: usize = 1024;

#[derive(Default)]
pub struct Output {
    sample_rate: u32,
    capacity: usize,
    wants_device: bool,
    mixer: Mixer,
    /// Made for the first sound, as is the device.
    manager: Option<AudioManager<Mixer>>,
    device: Option<Device>,
    recording: Option<Recording>,
    /// The time for which the frames have driven the mixer.
    seconds: f64,
    frames_rendered: u64,
}

impl Output {
    /// `out` is a file to write in place of playing, or else empty.
    pub fn new(cx: &Cx, sample_rate: u32, voices: usize, out: &str) -> Result<Self> {
        let recording = (!out.is_empty()).then(|| Recording::create(out, sample_rate));
        Ok(Self {
            sample_rate,
            // Sounds that were stopped stay in the mixer for a moment.
            capacity: voices * 4,
            wants_device: !cx.run_info().headless && out.is_empty(),
            recording: recording.transpose().map_err(|error| error.at_key("out"))?,
            ..Self::default()
        })
    }

    /// Hands a sound to the mixer. If that is full, `make` is not called.
    pub fn try_play(&mut self, make: impl FnOnce() -> Option<Playback>) {
        let manager = self.manager.get_or_insert_with(|| {
            let Ok(manager) = AudioManager::new(AudioManagerSettings {
                capacities: Capacities::default(),
                main_track_builder: MainTrackBuilder::new()
                    .sound_capacity(self.capacity)
                    .with_effect(Limiter::default()),
                internal_buffer_size: 128,
                backend_settings: (self.mixer.clone(), self.sample_rate),
            });
            self.device = self.wants_device.then(|| Device::open(self.mixer.clone()));
            manager
        });
        if manager.main_track().num_sounds() < self.capacity
            && let Some(playback) = make()
        {
            // It fails only when full.
            let _ = manager.play(MixedSound::new(playback, self.mixer.may_wait()));
        }
    }

    /// Mixes a frame's worth of sound, unless a device sets the pace.
    pub fn advance(&mut self, cx: &Cx, seconds: f64) -> Result {
        if self.device.as_mut().is_some_and(|device| device.is_playing(cx)) {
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
            self.mixer.render(block, 2, self.sample_rate, true);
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
