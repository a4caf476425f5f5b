//! The motion of a scroll view: following a drag, and gliding on after it.

use copra::prelude::*;

/// The seconds over which a drag's speed is averaged.
const SMOOTHING: f32 = 0.05;
/// The speed, in units a second, at which a glide ends.
const SLOWEST: f32 = 10.0;
/// The speed above which a press only stops a glide.
const CAUGHT: f32 = 100.0;

/// A pointer that is down in the view.
pub struct Press {
    pub pointer: u32,
    /// Where it went down or, once it drags, where it last was.
    pub point: Vec2,
    pub dragging: bool,
}

#[derive(Default, Properties)]
pub struct Motion {
    #[property(skip)]
    pub press: Option<Press>,
    #[property(hidden)]
    velocity: Vec2,
    /// How far it was dragged in this frame.
    #[property(skip)]
    dragged: Vec2,
}

impl Motion {
    pub fn is_fast(&self) -> bool {
        self.velocity.length() > CAUGHT
    }

    pub fn stop(&mut self) {
        (self.velocity, self.dragged) = (Vec2::ZERO, Vec2::ZERO);
    }

    pub fn stop_axis(&mut self, axis: usize) {
        self.velocity[axis] = 0.0;
    }

    pub fn note_drag(&mut self, by: Vec2) {
        self.dragged += by;
    }

    /// Ends a frame, and gives how far it glides in it. The speed halves each `half_life`.
    pub fn advance(&mut self, seconds: f32, half_life: f32) -> Vec2 {
        if seconds <= 0.0 {
            return Vec2::ZERO;
        }
        let dragged = std::mem::take(&mut self.dragged);
        if self.press.is_some() || dragged != Vec2::ZERO {
            let weight = 1.0 - (-seconds / SMOOTHING).exp();
            self.velocity = self.velocity.lerp(dragged / seconds, weight);
            return Vec2::ZERO;
        }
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
            (0..5 * rate).map(|_| motion.advance(1.0 / rate as f32, 0.2).y).sum::<f32>()
        };
        assert!((glide(30) - glide(240)).abs() < 1.0);
        assert!((glide(60) - 286.0).abs() < 1.0, "{}", glide(60));
    }
}
