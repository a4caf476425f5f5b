//! Plays the mix on the system's sound device, for as long as there is one.
//!
//! kira's own backend keeps the mixer when its device goes, and no sound would ever finish.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use copra::prelude::*;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, FromSample, SampleFormat, SizedSample};

use crate::output::Mix;
use crate::stream_health::{Health, Severity};

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A device that asks for no sound for this long is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(3);
/// cpal tries again at once after an error, which would take a whole core.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(1);
const BLOCK_FRAMES: usize = 512;

/// The main thread's end. Opening a device can block, so another thread does it.
pub struct Device {
    pulse: Arc<AtomicBool>,
    last_pulse: Option<Instant>,
    losses: Receiver<String>,
    warned: bool,
    _closes_when_dropped: Sender<()>,
}

impl Device {
    pub fn open(mix: Mix) -> Self {
        let (lost, losses) = mpsc::channel();
        let (closer, closed) = mpsc::channel();
        let pulse = Arc::<AtomicBool>::default();
        let keeper = Keeper { mix, pulse: Arc::clone(&pulse), lost: lost.clone(), closed };
        if let Err(error) = thread::Builder::new().name("audio".into()).spawn(|| keeper.run()) {
            let _ = lost.send(error.to_string());
        }
        let last_pulse = Some(Instant::now());
        Self { pulse, last_pulse, losses, warned: false, _closes_when_dropped: closer }
    }

    /// Whether the device is playing, or about to. It warns the first time that it is not.
    pub fn sets_the_pace(&mut self, cx: &Cx) -> bool {
        if self.pulse.swap(false, Ordering::Relaxed) {
            self.last_pulse = Some(Instant::now());
        }
        let stalled = self.last_pulse.is_some_and(|last| last.elapsed() > PATIENCE);
        let loss = self.losses.try_iter().last();
        if let Some(why) = loss.or_else(|| stalled.then(|| "it does not respond".into())) {
            self.last_pulse = None;
            if !std::mem::replace(&mut self.warned, true) {
                cx.warn(format_args!("no sound device ({why}); going on without sound"));
            }
        }
        self.last_pulse.is_some()
    }
}

/// Otherwise ALSA prints lines of its own for every attempt to open or write.
fn hush_this_thread() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// The thread that holds the device open, and looks for another when it goes.
struct Keeper {
    mix: Mix,
    /// Set whenever the device asks for sound.
    pulse: Arc<AtomicBool>,
    lost: Sender<String>,
    closed: Receiver<()>,
}

/// A stream, and what its callbacks have to tell.
struct Opened {
    _stream: cpal::Stream,
    health: Arc<Health>,
    /// The latest error that may pass.
    passing: Receiver<cpal::Error>,
    /// The error that ends it.
    fatal: Receiver<cpal::Error>,
}

impl Keeper {
    fn run(self) {
        let mut was_rebuilt = false;
        loop {
            let (why, has_played) = match self.open() {
                Err(error) => (error.to_string(), false),
                Ok(opened) => {
                    let Some(fault) = self.play(&opened) else { return };
                    // A stream that fails as soon as it is made is not made again without a pause.
                    let may_rebuild = opened.health.has_played() || !was_rebuilt;
                    if may_rebuild && Severity::of(fault.kind()) == Severity::Invalidated {
                        was_rebuilt = true;
                        continue;
                    }
                    (fault.to_string(), opened.health.has_played())
                }
            };
            was_rebuilt = false;
            self.pulse.store(false, Ordering::Relaxed);
            // Another device may have taken the place of one that was playing.
            let pause = if has_played { CHECK_INTERVAL } else { RETRY_INTERVAL };
            if self.lost.send(why).is_err() || !self.stays_open(pause) {
                return;
            }
        }
    }

    fn stays_open(&self, time: Duration) -> bool {
        self.closed.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }

    /// Gives the error that ends the stream, or none if the game does.
    fn play(&self, opened: &Opened) -> Option<cpal::Error> {
        let mut passing = None;
        while self.stays_open(Duration::ZERO) {
            match opened.fatal.recv_timeout(CHECK_INTERVAL) {
                Ok(fault) => return Some(fault),
                // The stream's thread has ended, and dropped its callbacks.
                Err(RecvTimeoutError::Disconnected) => {
                    return Some(cpal::ErrorKind::StreamInvalidated.into());
                }
                Err(RecvTimeoutError::Timeout) => {
                    passing = opened.passing.try_recv().ok().or(passing)
                }
            }
            if opened.health.has_failed() && passing.is_some() {
                return passing;
            }
        }
        None
    }

    fn open(&self) -> Result<Opened> {
        hush_this_thread();
        let device = cpal::default_host().default_output_device().context("none was found")?;
        let config = device.default_output_config()?;
        let start = match config.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::U24 => Self::start::<cpal::U24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::I64 => Self::start::<i64>,
            SampleFormat::U64 => Self::start::<u64>,
            SampleFormat::F64 => Self::start::<f64>,
            _ => Self::start::<f32>,
        };
        start(self, &device, config.config())
    }

    fn start<T: SizedSample + FromSample<f32>>(
        &self,
        device: &cpal::Device,
        config: cpal::StreamConfig,
    ) -> Result<Opened> {
        let (mix, pulse) = (self.mix.clone(), Arc::clone(&self.pulse));
        let mut block = vec![0.0; BLOCK_FRAMES * usize::from(config.channels)];
        let health = Arc::<Health>::default();
        let (requests, errors) = (Arc::clone(&health), Arc::clone(&health));
        let hushed = Once::new();
        let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
            hushed.call_once(hush_this_thread);
            if !requests.note_request() {
                return out.fill(T::EQUILIBRIUM);
            }
            pulse.store(true, Ordering::Relaxed);
            for part in out.chunks_mut(block.len()) {
                mix.render(&mut block[..part.len()], config.channels, config.sample_rate, false);
                part.iter_mut().zip(&block).for_each(|(out, &mixed)| *out = T::from_sample(mixed));
            }
        };
        let [(erred, passing), (failed, fatal)] = [(); 2].map(|()| mpsc::sync_channel(1));
        let on_fault = move |fault: cpal::Error| {
            let _ = match Severity::of(fault.kind()) {
                Severity::Harmless => return,
                Severity::Passing => erred.try_send(fault),
                Severity::Invalidated | Severity::Lost => failed.try_send(fault),
            };
            errors.note_error();
            thread::sleep(PAUSE_AFTER_ERROR);
        };
        let stream = device.build_output_stream(config, fill, on_fault, None)?;
        stream.play()?;
        Ok(Opened { _stream: stream, health, passing, fatal })
    }
}
