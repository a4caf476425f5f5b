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

use super::mixer::Mixer;
use super::stream_health::{Health, Severity};

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A device that asks for no sound for this long is taken to be gone.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);
/// cpal tries again at once after an error, which would take a whole core.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(1);
const BLOCK_FRAMES: usize = 512;

/// The main thread's end. Opening a device can block, so another thread does it.
pub struct Device {
    heartbeat: Arc<AtomicBool>,
    last_heartbeat: Option<Instant>,
    losses: Receiver<String>,
    warned: bool,
    _closes_when_dropped: Sender<()>,
}

impl Device {
    pub fn open(mixer: Mixer) -> Self {
        let (lost, losses) = mpsc::channel();
        let (closer, closed) = mpsc::channel();
        let heartbeat = Arc::<AtomicBool>::default();
        let device_thread =
            DeviceThread { mixer, heartbeat: Arc::clone(&heartbeat), lost: lost.clone(), closed };
        if let Err(error) =
            thread::Builder::new().name("audio".into()).spawn(|| device_thread.run())
        {
            let _ = lost.send(error.to_string());
        }
        let last_heartbeat = Some(Instant::now());
        Self { heartbeat, last_heartbeat, losses, warned: false, _closes_when_dropped: closer }
    }

    /// Whether the device is playing, or about to. It warns the first time that it is not.
    pub fn is_playing(&mut self, cx: &Cx) -> bool {
        if self.heartbeat.swap(false, Ordering::Relaxed) {
            self.last_heartbeat = Some(Instant::now());
        }
        let stalled = self.last_heartbeat.is_some_and(|last| last.elapsed() > STALL_TIMEOUT);
        let loss = self.losses.try_iter().last();
        if let Some(why) = loss.or_else(|| stalled.then(|| "it does not respond".into())) {
            self.last_heartbeat = None;
            if !std::mem::replace(&mut self.warned, true) {
                cx.warn(format_args!("no sound device ({why}); going on without sound"));
            }
        }
        self.last_heartbeat.is_some()
    }
}

/// Otherwise ALSA prints lines of its own for every attempt to open or write.
fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// The thread that holds the device open, and looks for another when it goes.
struct DeviceThread {
    mixer: Mixer,
    /// Set whenever the device asks for sound.
    heartbeat: Arc<AtomicBool>,
    lost: Sender<String>,
    closed: Receiver<()>,
}

/// A stream, and what its callbacks have to tell.
struct OpenStream {
    _stream: cpal::Stream,
    health: Arc<Health>,
    /// The latest error that may pass.
    transient: Receiver<cpal::Error>,
    /// The error that ends it.
    fatal: Receiver<cpal::Error>,
}

impl DeviceThread {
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
            self.heartbeat.store(false, Ordering::Relaxed);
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
    fn play(&self, opened: &OpenStream) -> Option<cpal::Error> {
        let mut transient = None;
        while self.stays_open(Duration::ZERO) {
            match opened.fatal.recv_timeout(CHECK_INTERVAL) {
                Ok(fault) => return Some(fault),
                // The stream's thread has ended, and dropped its callbacks.
                Err(RecvTimeoutError::Disconnected) => {
                    return Some(cpal::ErrorKind::StreamInvalidated.into());
                }
                Err(RecvTimeoutError::Timeout) => {
                    transient = opened.transient.try_recv().ok().or(transient)
                }
            }
            if opened.health.has_failed() && transient.is_some() {
                return transient;
            }
        }
        None
    }

    fn open(&self) -> Result<OpenStream> {
        silence_alsa_errors();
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
    ) -> Result<OpenStream> {
        let (mixer, heartbeat) = (self.mixer.clone(), Arc::clone(&self.heartbeat));
        let mut block = vec![0.0; BLOCK_FRAMES * usize::from(config.channels)];
        let health = Arc::<Health>::default();
        let (requests, errors) = (Arc::clone(&health), Arc::clone(&health));
        let silenced = Once::new();
        let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
            silenced.call_once(silence_alsa_errors);
            if !requests.note_request() {
                return out.fill(T::EQUILIBRIUM);
            }
            heartbeat.store(true, Ordering::Relaxed);
            for part in out.chunks_mut(block.len()) {
                mixer.render(&mut block[..part.len()], config.channels, config.sample_rate, false);
                part.iter_mut().zip(&block).for_each(|(out, &mixed)| *out = T::from_sample(mixed));
            }
        };
        let [(erred, transient), (failed, fatal)] = [(); 2].map(|()| mpsc::sync_channel(1));
        let on_fault = move |fault: cpal::Error| {
            let _ = match Severity::of(fault.kind()) {
                Severity::Harmless => return,
                Severity::Transient => erred.try_send(fault),
                Severity::Invalidated | Severity::Lost => failed.try_send(fault),
            };
            errors.note_error();
            thread::sleep(PAUSE_AFTER_ERROR);
        };
        let stream = device.build_output_stream(config, fill, on_fault, None)?;
        stream.play()?;
        Ok(OpenStream { _stream: stream, health, transient, fatal })
    }
}
