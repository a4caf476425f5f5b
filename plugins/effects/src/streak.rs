//! The motion streak.

use copra::draw::Vertex;
use copra::prelude::*;
use copra::standard::effects::MotionStreakDef;
use copra::standard::image::Image;

use crate::{Tracking, check};

const MOST_JOINTS: usize = 4096;
/// How many half widths the ribbon's edge may stand off at a sharp turn.
const LONGEST_MITRE: f32 = 2.0;

/// A place in the scene where the node has been.
#[derive(Clone, Copy, Default, Properties)]
struct Joint {
    position: Vec2,
    /// Seconds since it was there.
    age: f32,
}

/// Leaves a fading ribbon behind its node.
#[derive(Default, Properties)]
pub struct Streak {
    #[property(flatten)]
    def: MotionStreakDef,
    /// The joints, oldest first. The last follows the node until it is far enough on to stay.
    #[property(hidden)]
    trail: Vec<Joint>,
    #[property(skip)]
    image: Option<Asset<Image>>,
}

impl Streak {
    fn check(&self) -> Result {
        check::positive("fade", self.def.fade)?;
        check::length("width", self.def.width)?;
        check::length("min_segment", self.def.min_segment)
    }

    fn advance(&mut self, position: Vec2, dt: f32) {
        let MotionStreakDef { fade, min_segment, .. } = self.def;
        self.trail.iter_mut().for_each(|joint| joint.age += dt);
        let head = Joint { position, age: 0.0 };
        match &mut self.trail[..] {
            [.., last] if last.position == position => {}
            [.., fixed, last] if fixed.position.distance(last.position) < min_segment => {
                *last = head;
            }
            [.., last] => {
                // It may have stood there for long, but left only now.
                last.age = last.age.min(dt);
                self.trail.push(head);
            }
            [] => self.trail.push(head),
        }
        // One faded joint stays, to be drawn in towards the next so that the tail ends smoothly.
        let faded = self.trail.iter().skip(1).take_while(|joint| joint.age >= fade).count();
        self.trail.drain(..faded.max(self.trail.len().saturating_sub(MOST_JOINTS)));
        if let [tail, next, ..] = &mut self.trail[..]
            && tail.age > fade
        {
            let overdue = (tail.age - fade) / (tail.age - next.age);
            *tail = Joint { position: tail.position.lerp(next.position, overdue), age: fade };
        }
    }

    /// The two corners on the ribbon's edges at a joint.
    fn rung(&self, index: usize) -> [Vertex; 2] {
        let Joint { position, age } = self.trail[index];
        let neighbour = |index| self.trail.get(index).map_or(position, |at: &Joint| at.position);
        let before = (position - neighbour(index.wrapping_sub(1))).normalize_or_zero();
        let after = (neighbour(index + 1) - position).normalize_or(before);
        let heading = (before + after).normalize_or(after);
        let mitre = 1.0 / heading.dot(after).max(1.0 / LONGEST_MITRE);

        let life = (1.0 - age / self.def.fade).clamp(0.0, 1.0);
        let width = self.def.width * if self.def.taper { life } else { 1.0 };
        let color = self.def.color.with_alpha((f32::from(self.def.color.a) * life).round() as u8);
        [0.0, 1.0].map(|side| Vertex {
            position: position + heading.perp() * mitre * width * (0.5 - side),
            uv: vec2(side, 1.0 - life),
            color,
        })
    }
}

impl Tracking for Streak {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, dt: f32) -> Result {
        let showed = self.trail.len() > 1;
        self.advance(this.scene_position(cx)?, dt);
        if showed || self.trail.len() > 1 { this.redraw(cx) } else { Ok(()) }
    }
}

impl Component for Streak {
    const TYPE: &'static str = "motion_streak";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.on_change(cx, "image")
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key == "image" {
            let image = (!self.def.image.is_empty()).then(|| cx.load(&self.def.image));
            self.image = image.transpose().map_err(|error| error.at_key("image"))?;
        }
        self.check()
    }

    fn on_disable(&mut self, _: &Cx) -> Result {
        self.trail.clear();
        Ok(())
    }

    fn draw(&mut self, _: &Cx, canvas: &mut Canvas) -> Result {
        if self.trail.len() < 2 {
            return Ok(());
        }
        if let Some(image) = &self.image {
            canvas.texture(&image.texture);
        }
        let rungs = (0..self.trail.len()).flat_map(|index| self.rung(index));
        let spans = (0..self.trail.len() as u32 - 1)
            .flat_map(|span| [0, 1, 2, 1, 3, 2].map(|corner| 2 * span + corner));
        canvas.scene_space(true).blend(self.def.blend).mesh(rungs, spans);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_length_is_speed_times_fade_at_any_frame_rate() {
        for rate in [7, 60, 1000] {
            let mut streak = Streak::default();
            for frame in 0..=2 * rate {
                streak.advance(vec2(100.0 * frame as f32 / rate as f32, 0.0), 1.0 / rate as f32);
            }
            let [tail, .., head] = streak.trail[..] else { panic!("there is no ribbon") };
            assert_eq!(head.position.x, 200.0);
            assert!((tail.position.x - 150.0).abs() < 0.01, "{rate} Hz: {}", tail.position);
            assert!(streak.trail.len() <= 27, "{rate} Hz: {} joints", streak.trail.len());
        }
    }

    #[test]
    fn a_long_fade_has_a_bounded_number_of_joints() {
        let mut streak = Streak::default();
        for step in 0..MOST_JOINTS + 10 {
            streak.advance(vec2(10.0 * step as f32, 0.0), 0.0);
        }
        assert_eq!(streak.trail.len(), MOST_JOINTS);
    }
}
