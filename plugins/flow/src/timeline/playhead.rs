//! Moving through a clip's time: its ends, its loops, and the stretches passed on the way.

use copra::prelude::*;
use copra::standard::flow::Looping;

/// The most times that one step may pass through a clip that has events.
const MOST_LAPS: f64 = 100_000.0;

/// A step through a looping clip, less the laps that would make no difference.
pub fn fewest_laps(seconds: f64, duration: f64, has_events: bool) -> Result<f64> {
    if has_events && seconds.abs() > MOST_LAPS * duration {
        bail!(
            "it would repeat more than {MOST_LAPS} times in one frame; give it a longer duration"
        );
    }
    Ok(if has_events { seconds } else { seconds % (2.0 * duration) })
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    pub time: f64,
    /// Whether it is on the way back of a ping-pong.
    pub returning: bool,
    /// Whether the events at `time` itself have been sent.
    pub begun: bool,
}

/// Time that was passed through, in either direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    includes_from: bool,
}

impl Stretch {
    pub fn holds(self, time: f64) -> bool {
        let between = (self.from.min(self.to)..=self.from.max(self.to)).contains(&time);
        between && (time != self.from || self.includes_from)
    }
}

impl Playhead {
    /// Moves by `seconds`, which may be negative. True if a clip that plays once has ended.
    /// One that loops and lasts no time is passed through once, and then holds.
    pub fn advance(
        &mut self,
        seconds: f64,
        duration: f64,
        looping: Looping,
        mut pass: impl FnMut(Stretch),
    ) -> bool {
        let mut left = seconds.abs();
        loop {
            let forwards = seconds.is_sign_positive() != self.returning;
            let (from, end) = (self.time, if forwards { duration } else { 0.0 });
            let room = (end - from).abs();
            self.time = if left < room { from + left.copysign(end - from) } else { end };
            pass(Stretch { from, to: self.time, includes_from: !self.begun });
            self.begun = true;
            if left < room {
                return false;
            }
            left -= room;
            match looping {
                Looping::Loop | Looping::PingPong if duration == 0.0 => return false,
                Looping::Loop => (self.time, self.begun) = (duration - end, false),
                Looping::PingPong => self.returning = !self.returning,
                _ => return true,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cues at 0, 0.5 and 1 that these steps pass in a clip of a second, and the end time.
    fn play(start: f64, looping: Looping, steps: &[f64]) -> (Vec<f64>, f64) {
        let (mut head, mut passed) = (Playhead { time: start, ..Playhead::default() }, Vec::new());
        for &step in steps {
            head.advance(step, 1.0, looping, |stretch| {
                let cues =
                    if stretch.to < stretch.from { [1.0, 0.5, 0.0] } else { [0.0, 0.5, 1.0] };
                passed.extend(cues.into_iter().filter(|&cue| stretch.holds(cue)));
            });
        }
        (passed, head.time)
    }

    #[test]
    fn a_cue_on_the_border_of_two_steps_is_passed_once() {
        assert_eq!(play(0.0, Looping::Once, &[0.0, 0.5, 0.0, 3.0]), (vec![0.0, 0.5, 1.0], 1.0));
    }

    #[test]
    fn a_loop_passes_both_ends_and_carries_over_what_is_left() {
        assert_eq!(play(0.0, Looping::Loop, &[1.0, 0.75]), (vec![0.0, 0.5, 1.0, 0.0, 0.5], 0.75));
        assert_eq!(play(1.0, Looping::Loop, &[-1.25]), (vec![1.0, 0.5, 0.0, 1.0], 0.75));
    }

    #[test]
    fn a_ping_pong_passes_each_turning_point_once() {
        assert_eq!(play(0.0, Looping::PingPong, &[2.25]), (vec![0.0, 0.5, 1.0, 0.5, 0.0], 0.25));
    }

    #[test]
    fn a_huge_step_keeps_its_phase_and_loses_no_event() {
        let step = fewest_laps(1e12 + 1.25, 1.0, false).unwrap();
        assert_eq!(play(0.0, Looping::PingPong, &[step]), (vec![0.0, 0.5, 1.0], 0.75));
        let step = fewest_laps(1000.25, 1.0, true).unwrap();
        assert_eq!(play(0.0, Looping::Loop, &[step]).0.len(), 3001);
        assert!(fewest_laps(1e12, 1.0, true).is_err());
    }
}
