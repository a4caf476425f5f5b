//! A playback as one of kira's sounds.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kira::Frame as Stereo;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::controls::Controls;
use crate::playback::Playback;

pub struct MixedSound {
    /// None once it is over. kira keeps a finished sound until another starts, but the samples or
    /// the stream's thread should go at once.
    playback: Option<Playback>,
    /// Whether the frames drive the mixer. A device cannot wait for a stream.
    may_wait: Arc<AtomicBool>,
}

impl MixedSound {
    pub fn new(playback: Playback, may_wait: Arc<AtomicBool>) -> Self {
        Self { playback: Some(playback), may_wait }
    }
}

impl Sound for MixedSound {
    fn on_start_processing(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.take_changes();
        }
    }

    fn process(&mut self, out: &mut [Stereo], dt: f64, _: &Info) {
        let Some(playback) = &mut self.playback else { return out.fill(Stereo::ZERO) };
        let Playback { resampler, envelope, .. } = playback;
        let Controls { pitch, looping, .. } = envelope.controls();
        let may_wait = self.may_wait.load(Ordering::Relaxed);
        // Rounded, so that equal rates give exactly 1 and samples pass through unchanged.
        resampler.set_speed(pitch, dt.recip().round());
        for frame in out {
            let sound = || resampler.has_next(looping, may_wait).then(|| resampler.next());
            *frame = envelope.next(dt, sound).unwrap_or(Stereo::ZERO);
        }
        if !playback.report(may_wait) {
            self.playback = None;
        }
    }

    fn finished(&self) -> bool {
        self.playback.is_none()
    }
}

impl SoundData for MixedSound {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
