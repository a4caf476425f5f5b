//! How long nothing has happened, and when a frame has been asked for. Times are real seconds.

use std::cell::Cell;

use copra::{Result, bail};

/// Whatever is polled, such as a gamepad being plugged in, is noticed within this time.
pub const LONGEST_SLEEP: f64 = 1.0;
/// A longer gap, as after a breakpoint, is clamped to this so that the game does not jump.
pub const LONGEST_STEP: f64 = 0.1;

#[derive(Default)]
pub struct Sleep {
    quiet_for: Cell<f64>,
    requested_in: Cell<Option<f64>>,
}

impl Sleep {
    /// Begins a frame that lasts so long.
    pub fn advance(&self, seconds: f64) {
        self.quiet_for.update(|quiet| quiet + seconds);
        self.requested_in.update(|due| due.map(|due| due - seconds).filter(|&due| due > 0.0));
    }

    /// Notes input, or a change in the picture.
    pub fn note_activity(&self) {
        self.quiet_for.set(0.0);
    }

    pub fn request_frame(&self, seconds: f64) -> Result {
        if seconds.is_nan() || seconds < 0.0 {
            bail!("a frame can be requested in 0 seconds or more, not {seconds}");
        }
        self.requested_in.update(|due| Some(due.map_or(seconds, |due| due.min(seconds))));
        Ok(())
    }

    /// How long the window may sleep, if it must have been quiet for `settling` first.
    pub fn allowed(&self, settling: f64) -> f64 {
        if self.quiet_for.get() < settling {
            return 0.0;
        }
        self.requested_in.get().map_or(LONGEST_SLEEP, |due| due.min(LONGEST_SLEEP))
    }
}
