//! Time.

use copra::{Result, bail};
use copra_abi::app::Time;

/// Time that would need more fixed steps than this in one frame is dropped.
const MOST_FIXED_STEPS: f64 = 240.0;

pub struct Clock {
    pub time: Time,
    /// Time that has passed and that fixed steps have not yet covered.
    accumulator: f64,
    begun: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            time: Time { fixed_delta: 1.0 / 60.0, ..Time::default() },
            accumulator: 0.0,
            begun: false,
        }
    }
}

impl Clock {
    pub fn next_frame(&self) -> u64 {
        self.time.frame + u64::from(self.begun)
    }

    /// Begins a frame, and gives its number of fixed steps.
    pub fn tick(&mut self, seconds: f64, scale: f64) -> u32 {
        let time = &mut self.time;
        time.frame += u64::from(std::mem::replace(&mut self.begun, true));
        (time.unscaled_delta, time.delta) = (seconds, seconds * scale);
        time.elapsed += time.delta;
        self.accumulator += time.delta;
        // A step that is due but for rounding is taken now.
        let due = (self.accumulator / time.fixed_delta + 1e-6).floor();
        self.accumulator = (self.accumulator - due * time.fixed_delta).max(0.0);
        time.fixed_fraction = self.accumulator / time.fixed_delta;
        due.min(MOST_FIXED_STEPS) as u32
    }

    pub fn set_fixed_rate(&mut self, rate: f64) -> Result {
        if !(1.0..=10_000.0).contains(&rate) {
            bail!("the rate of fixed steps must be from 1 to 10000 a second, not {rate}");
        }
        self.time.fixed_delta = rate.recip();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_steps_keep_pace_with_any_frame_rate() {
        for fps in [24, 30, 60, 75, 144] {
            let mut clock = Clock::default();
            let steps: u32 = (0..10 * fps).map(|_| clock.tick(1.0 / f64::from(fps), 1.0)).sum();
            assert_eq!(steps, 600, "at {fps} frames a second");
        }
    }

    #[test]
    fn the_time_scale_changes_the_step_but_not_the_unscaled_one() {
        let mut clock = Clock::default();
        assert_eq!(clock.tick(0.1, 0.5), 3);
        assert_eq!((clock.time.delta, clock.time.unscaled_delta), (0.05, 0.1));
    }

    #[test]
    fn a_long_stall_is_not_made_up_for_later() {
        let mut clock = Clock::default();
        assert_eq!([3600.0, 1.0 / 60.0].map(|seconds| clock.tick(seconds, 1.0)), [240, 1]);
    }
}
