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
use kira::backend::cpal::cpal::{self, ErrorKind, FromSample, SampleFormat, SizedSample};

use crate::output::Mix;

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A device that asks for no sound for this long is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(3);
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

impl Keeper {
    fn run(self) {
        while let Err(error) = self.play_until_closed() {
            self.pulse.store(false, Ordering::Relaxed);
            if self.lost.send(error.to_string()).is_err() || !self.stays_open(RETRY_INTERVAL) {
                return;
            }
        }
    }

    fn stays_open(&self, time: Duration) -> bool {
        self.closed.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }

    fn play_until_closed(&self) -> Result {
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
        let (_stream, faults) = start(self, &device, config.config())?;
        while self.stays_open(CHECK_INTERVAL) {
            if let Ok(fault) = faults.try_recv() {
                return Err(fault.into());
            }
        }
        Ok(())
    }

    fn start<T: SizedSample + FromSample<f32>>(
        &self,
        device: &cpal::Device,
        config: cpal::StreamConfig,
    ) -> Result<(cpal::Stream, Receiver<cpal::Error>)> {
        let (mix, pulse) = (self.mix.clone(), Arc::clone(&self.pulse));
        let mut block = vec![0.0; BLOCK_FRAMES * usize::from(config.channels)];
        let broken = Arc::<AtomicBool>::default();
        let is_broken = Arc::clone(&broken);
        let hushed = Once::new();
        let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
            hushed.call_once(hush_this_thread);
            // A device that refuses every write asks again at once, and would use the sounds up.
            if is_broken.load(Ordering::Relaxed) {
                return;
            }
            pulse.store(true, Ordering::Relaxed);
            for part in out.chunks_mut(block.len()) {
                mix.render(&mut block[..part.len()], config.channels, config.sample_rate, false);
                part.iter_mut().zip(&block).for_each(|(out, &mixed)| *out = T::from_sample(mixed));
            }
        };
        let (faulted, faults) = mpsc::sync_channel(1);
        let on_fault = move |fault: cpal::Error| {
            let harmless = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
            if !harmless.contains(&fault.kind()) && !broken.swap(true, Ordering::Relaxed) {
                let _ = faulted.try_send(fault);
            }
        };
        let stream = device.build_output_stream(config, fill, on_fault, None)?;
        stream.play()?;
        Ok((stream, faults))
    }
}
