//! kira's mixer, as a backend that either a device or the frames can drive.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use kira::Frame as Stereo;
use kira::backend::{Backend, Renderer};
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

use crate::limiter::Limiter;

/// kira's renderer, for whoever drives it at the moment.
#[derive(Clone, Default)]
pub struct Mixer {
    renderer: Arc<Mutex<Option<Renderer>>>,
    may_wait: Arc<AtomicBool>,
}

impl Mixer {
    /// Whether the present rendering may wait for a stream to be decoded.
    pub fn may_wait(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.may_wait)
    }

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

impl Backend for Mixer {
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

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Stereo], dt: f64, _: &Info) {
        self.apply(frames, dt);
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
