//! How loud a sound is on each side from one frame to the next: its fades, pan and pauses.

use kira::{Frame as Stereo, Panning};

use crate::controls::Controls;
use crate::progress::Progress;

/// A sudden change is spread over this many seconds, since a step would click.
const SMOOTHING: f32 = 0.005;

/// A value that goes in a straight line to its target.
#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub struct Envelope {
    controls: Controls,
    volume: Ramp,
    sides: [Ramp; 2],
    /// 0 while paused.
    gate: Ramp,
    release: Ramp,
}

fn sides(controls: &Controls) -> [f32; 2] {
    let gain = Stereo::from_mono(controls.bus_volume).panned(Panning(controls.pan));
    [gain.left, gain.right]
}

impl Envelope {
    pub fn new(controls: Controls, is_at_start: bool) -> Self {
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
        let mut gate = Ramp::at(f32::from(!controls.paused && is_at_start));
        // One that is resumed begins in the middle of a wave.
        gate.slide_to(f32::from(!controls.paused));
        Self { controls, volume, sides: sides(&controls).map(Ramp::at), gate, release }
    }

    pub fn controls(&self) -> Controls {
        self.controls
    }

    pub fn change(&mut self, new: Controls) {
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

    /// Moves on by one frame of output. Unless it is paused it asks for a frame of the sound, and
    /// gives that as it is heard.
    #[inline]
    pub fn next(&mut self, dt: f64, sound: impl FnOnce() -> Option<Stereo>) -> Option<Stereo> {
        let (gate, release) = (self.gate.step(dt), self.release.step(dt));
        let [left, right] = [self.sides[0].step(dt), self.sides[1].step(dt)];
        if self.controls.paused && gate == 0.0 {
            return None;
        }
        let present = sound()? * (self.volume.step(dt) * gate * release);
        Some(Stereo::new(present.left * left, present.right * right))
    }

    /// Whether [`Self::next`] does the same from now on.
    #[cfg(target_family = "wasm")]
    pub fn is_steady(&self) -> bool {
        let is_still = |ramp: &Ramp| ramp.seconds_left == 0.0;
        [self.gate, self.release, self.sides[0], self.sides[1]].iter().all(is_still)
            && (self.controls.paused || is_still(&self.volume))
    }

    pub fn has_died_away(&self) -> bool {
        self.release.value == 0.0
    }

    pub fn progress(&self, seconds: f64) -> Progress {
        Progress {
            seconds,
            volume: self.volume.value * self.release.value,
            fade_left: self.volume.seconds_left,
            release_left: self.release.seconds_left,
        }
    }
}
