//! One sound inside the mixer: its fades and pan.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kira::command::CommandReader;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame as Stereo, Panning};

use crate::controls::Controls;
use crate::progress::{Progress, Report};
use crate::resampler::Resampler;
use crate::source::Source;

/// A sudden change is spread over this many seconds, since a step would click.
const SMOOTHING: f32 = 0.005;

/// A value that goes in a straight line to its target.
struct Ramp {
    value: f64,
    target: f64,
    seconds_left: f64,
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self { value: value.into(), target: value.into(), seconds_left: 0.0 }
    }

    fn set_target(&mut self, target: f32, seconds: f32) {
        (self.target, self.seconds_left) = (target.into(), seconds.max(SMOOTHING).into());
    }

    fn slide_to(&mut self, target: f32) {
        if self.target != f64::from(target) {
            self.set_target(target, 0.0);
        }
    }

    /// Gives the value, and moves on.
    fn step(&mut self, dt: f64) -> f32 {
        let value = self.value;
        if self.seconds_left > dt {
            self.value += (self.target - value) * dt / self.seconds_left;
            self.seconds_left -= dt;
        } else {
            (self.value, self.seconds_left) = (self.target, 0.0);
        }
        value as f32
    }
}

pub struct Playback {
    /// None once it is over. kira keeps a finished sound until another starts, but the samples or
    /// the stream's thread should go at once.
    resampler: Option<Resampler>,
    controls: Controls,
    changes: CommandReader<Controls>,
    volume: Ramp,
    sides: [Ramp; 2],
    /// 0 while paused.
    gate: Ramp,
    release: Ramp,
    report: Arc<Report>,
    /// Whether the frames drive the mixer. A device cannot wait for a stream.
    may_wait: Arc<AtomicBool>,
}

fn sides(controls: &Controls) -> [f32; 2] {
    let gain = Stereo::from_mono(controls.bus_volume).panned(Panning(controls.pan));
    [gain.left, gain.right]
}

impl Playback {
    pub fn new(
        source: Source,
        controls: Controls,
        changes: CommandReader<Controls>,
        report: Arc<Report>,
        may_wait: Arc<AtomicBool>,
    ) -> Self {
        let fade = controls.fade;
        let mut volume = Ramp::at(fade.to);
        if fade.seconds > 0.0 {
            volume = Ramp::at(fade.from.unwrap_or(0.0));
            volume.set_target(fade.to, fade.seconds);
        }
        let mut release = Ramp::at(1.0);
        if let Some(seconds) = controls.release {
            release.set_target(0.0, seconds);
        }
        let mut gate = Ramp::at(f32::from(!controls.paused && source.position() == 0));
        // One that is resumed begins in the middle of a wave.
        gate.slide_to(f32::from(!controls.paused));
        Self {
            resampler: Some(Resampler::new(source)),
            controls,
            changes,
            volume,
            sides: sides(&controls).map(Ramp::at),
            gate,
            release,
            report,
            may_wait,
        }
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        let Some(new) = self.changes.read() else { return };
        if new.fade != self.controls.fade {
            if let Some(from) = new.fade.from {
                self.volume = Ramp::at(from);
            }
            self.volume.set_target(new.fade.to, new.fade.seconds);
        }
        if let Some(seconds) = new.release.filter(|_| new.release != self.controls.release) {
            self.release.set_target(0.0, seconds);
        }
        self.sides.iter_mut().zip(sides(&new)).for_each(|(side, gain)| side.slide_to(gain));
        self.gate.slide_to(f32::from(!new.paused));
        self.controls = new;
    }

    fn process(&mut self, out: &mut [Stereo], dt: f64, _: &Info) {
        out.fill(Stereo::ZERO);
        let Some(resampler) = &mut self.resampler else { return };
        let Controls { pitch, looping, paused, .. } = self.controls;
        let may_wait = self.may_wait.load(Ordering::Relaxed);
        // Rounded, so that equal rates give exactly 1 and samples pass through unchanged.
        resampler.set_speed(pitch, dt.recip().round());
        for frame in out {
            let (gate, release) = (self.gate.step(dt), self.release.step(dt));
            let [left, right] = [self.sides[0].step(dt), self.sides[1].step(dt)];
            if paused && gate == 0.0 || !resampler.catch_up(looping, may_wait) {
                continue;
            }
            if resampler.has_ended() {
                break;
            }
            let present = resampler.next() * (self.volume.step(dt) * gate * release);
            *frame = Stereo::new(present.left * left, present.right * right);
        }
        resampler.catch_up(looping, may_wait);
        self.report.set(Progress {
            seconds: resampler.seconds(),
            volume: self.volume.value * self.release.value,
            fade_left: self.volume.seconds_left,
            release_left: self.release.seconds_left,
        });
        if resampler.has_ended() || self.release.value == 0.0 {
            self.resampler = None;
            self.report.finished.store(true, Ordering::Release);
        }
    }

    fn finished(&self) -> bool {
        self.resampler.is_none()
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
