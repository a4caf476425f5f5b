//! Slow motion.

use copra::glam::FloatExt;
use copra::prelude::*;

const KEYS: [Key; 2] = [Key::SPACE, Key::PAD_SOUTH];
const SLOWEST: f32 = 0.25;
const SECONDS_TO_CHANGE: f32 = 0.2;

/// Slows time while a key is held, and fades its node in to show it.
#[derive(Default, Properties)]
pub struct SlowMotion {
    /// From 0 at full speed to 1.
    #[property(hidden)]
    depth: f32,
}

impl Component for SlowMotion {
    const TYPE: &'static str = "slow_motion";

    fn update(&mut self, cx: &Cx) -> Result {
        let held = KEYS.into_iter().any(|key| cx.input().down(key));
        let change = cx.time().unscaled_delta as f32 / SECONDS_TO_CHANGE;
        self.depth = (self.depth + if held { change } else { -change }).clamp(0.0, 1.0);
        cx.node().set_visible(cx, self.depth > 0.0)?;
        cx.node().set_opacity(cx, 255.0 * self.depth)?;
        cx.director().set_time_scale(1.0.lerp(SLOWEST, self.depth))
    }
}
