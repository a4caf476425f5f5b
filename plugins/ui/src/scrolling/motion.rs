//! The motion of a view: following a drag, gliding on after it, and springing back from an end.

use copra::prelude::*;

/// The seconds over which a drag's speed is averaged.
const SMOOTHING: f32 = 0.05;
/// The speed, in units a second, at which a glide ends.
const SLOWEST: f32 = 10.0;
/// The speed above which a press only stops a glide.
const CAUGHT: f32 = 100.0;
/// The spring's natural frequency, in radians a second.
const SPRING: f32 = 16.0;

#[derive(Default, Properties)]
pub struct Motion {
    #[property(hidden)]
    pub velocity: Vec2,
    /// How far the content shows past an end.
    #[property(hidden)]
    pub overshoot: Vec2,
    /// How far it was dragged in this frame.
    #[property(skip)]
    dragged: Vec2,
}

/// How far a pull past an end moves the content: half as far at first, and never `limit`.
pub fn resisted(pull: f32, limit: f32) -> f32 {
    limit * pull / (pull.abs() + 2.0 * limit)
}

/// The inverse of [`resisted`].
pub fn pull_for(overshoot: f32, limit: f32) -> f32 {
    2.0 * limit * overshoot / (limit - overshoot.abs()).max(limit / 1000.0)
}

/// The place and the speed of a critically damped spring after some time. It stops at 0, and then
/// keeps only a speed that would have taken it past there.
fn spring(place: f32, speed: f32, seconds: f32) -> (f32, f32) {
    let (slope, decay) = (speed + SPRING * place, (-SPRING * seconds).exp());
    let (now, speed) =
        ((place + slope * seconds) * decay, (speed - SPRING * slope * seconds) * decay);
    if now * place <= 0.0 {
        (0.0, speed)
    } else if now.abs() < 0.1 && speed.abs() < SLOWEST {
        (0.0, 0.0)
    } else {
        (now, speed)
    }
}

impl Motion {
    pub fn is_fast(&self) -> bool {
        self.velocity.length() > CAUGHT
    }

    pub fn stop(&mut self) {
        (self.velocity, self.dragged) = (Vec2::ZERO, Vec2::ZERO);
    }

    pub fn note_drag(&mut self, by: Vec2) {
        self.dragged += by;
    }

    /// Ends a frame, and gives how far it glides in it. The speed halves each `half_life`.
    pub fn advance(&mut self, seconds: f32, half_life: f32, is_held: bool) -> Vec2 {
        if seconds <= 0.0 {
            return Vec2::ZERO;
        }
        let dragged = std::mem::take(&mut self.dragged);
        if is_held || dragged != Vec2::ZERO {
            let weight = 1.0 - (-seconds / SMOOTHING).exp();
            self.velocity = self.velocity.lerp(dragged / seconds, weight);
            return Vec2::ZERO;
        }
        let springs = self.overshoot.cmpne(Vec2::ZERO);
        let sprung = Vec2::select(springs, self.velocity, Vec2::ZERO);
        self.velocity -= sprung;
        let glide = self.glide(seconds, half_life);
        for axis in (0..2).filter(|&axis| springs.test(axis)) {
            (self.overshoot[axis], self.velocity[axis]) =
                spring(self.overshoot[axis], sprung[axis], seconds);
        }
        glide
    }

    fn glide(&mut self, seconds: f32, half_life: f32) -> Vec2 {
        if half_life == 0.0 || self.velocity.length() < SLOWEST {
            self.stop();
            return Vec2::ZERO;
        }
        // The integral of the decay, so that the distance is the same at any frame rate.
        let lost = self.velocity * (1.0 - (-seconds / half_life).exp2());
        self.velocity -= lost;
        lost * half_life / std::f32::consts::LN_2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glide_goes_as_far_at_any_frame_rate() {
        let glide = |rate: u32| {
            let mut motion = Motion { velocity: vec2(0.0, 1000.0), ..Motion::default() };
            (0..5 * rate).map(|_| motion.advance(1.0 / rate as f32, 0.2, false).y).sum::<f32>()
        };
        assert!((glide(30) - glide(240)).abs() < 1.0);
        assert!((glide(60) - 286.0).abs() < 1.0, "{}", glide(60));
    }

    #[test]
    fn a_spring_comes_to_rest_without_swinging_at_any_frame_rate() {
        for rate in [1, 10, 60, 1000] {
            let (velocity, overshoot) = (vec2(0.0, 900.0), vec2(0.0, 40.0));
            let mut motion = Motion { velocity, overshoot, ..Motion::default() };
            for _ in 0..rate {
                assert_eq!(motion.advance(1.0 / rate as f32, 0.2, false), Vec2::ZERO);
                assert!((0.0..60.0).contains(&motion.overshoot.y));
            }
            assert_eq!((motion.overshoot, motion.velocity), (Vec2::ZERO, Vec2::ZERO), "{rate}");
        }
    }

    #[test]
    fn a_pull_can_be_found_from_the_overshoot() {
        for pull in [-500.0, 0.0, 30.0] {
            assert!((pull_for(resisted(pull, 50.0), 50.0) - pull).abs() < 0.01);
        }
    }
}
