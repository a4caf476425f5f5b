//! Turns the mix down while it would pass full scale, since cutting its peaks off would distort it.

use kira::Frame as Stereo;

/// The seconds for which the gain stays down after a peak: longer than a wave of the deepest note.
const HOLD: f64 = 0.05;
/// The seconds in which it then doubles.
const RECOVERY: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Limiter {
    gain: f32,
    held_for: f64,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { gain: 1.0, held_for: 0.0 }
    }
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [Stereo], dt: f64) {
        let rise = (dt / RECOVERY).exp2() as f32;
        for frame in frames {
            self.held_for += dt;
            if self.held_for > HOLD {
                self.gain = (self.gain * rise).min(1.0);
            }
            let peak = frame.left.abs().max(frame.right.abs());
            if peak * self.gain > 0.99 {
                (self.gain, self.held_for) = (self.gain.min(peak.recip()), 0.0);
            }
            *frame *= self.gain;
        }
    }
}
