//! Turning a held d-pad or stick into steps, as a keyboard repeats a held key.

use copra::prelude::*;

use crate::direction::Direction;

const FIRST_WAIT: f64 = 0.4;
const LATER_WAIT: f64 = 0.12;
/// A stick takes a direction past the first tilt, and keeps it until it is back within the second.
pub const ENGAGE: f32 = 0.6;
const RELEASE: f32 = 0.4;

#[derive(Default)]
pub struct Repeater {
    held: Option<Direction>,
    wait: f64,
}

impl Repeater {
    /// Gives the direction each time that it repeats, but not when it is first held.
    pub fn repeat(&mut self, held: Option<Direction>, seconds: f64) -> Option<Direction> {
        if std::mem::replace(&mut self.held, held) != held {
            self.wait = FIRST_WAIT;
            return None;
        }
        self.wait -= seconds;
        if self.wait > 0.0 {
            return None;
        }
        self.wait = LATER_WAIT;
        held
    }

    /// Gives the stick's direction when it is first pushed there, and each time that it repeats.
    pub fn stick(&mut self, tilt: Vec2, seconds: f64) -> Option<Direction> {
        let reach = |direction: &Direction| direction.vector().dot(tilt);
        let strongest = Direction::ALL.into_iter().max_by(|a, b| reach(a).total_cmp(&reach(b)));
        let kept = self.held.filter(|held| reach(held) > RELEASE);
        let held = kept.or(strongest.filter(|strongest| reach(strongest) > ENGAGE));
        let first = held.filter(|_| held != self.held);
        self.repeat(held, seconds).or(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_wavers_about_the_threshold_steps_once() {
        let mut repeater = Repeater::default();
        let steps = [0.5, 0.65, 0.55, 0.65, 0.3, 0.7]
            .map(|tilt| repeater.stick(vec2(0.1, tilt), 0.01).is_some());
        assert_eq!(steps, [false, true, false, false, false, true]);
    }
}
