//! Keeping the road ahead in view.

use copra::prelude::*;

const AIM: Vec2 = vec2(140.0, 15.0);
const SECONDS_AHEAD: Vec2 = vec2(0.4, 0.15);
const HARD_IMPULSE: f32 = 2500.0;

/// Has the camera on its node look ahead of the chassis, and shake when that is struck.
#[derive(Default, Properties)]
pub struct Chase {
    #[property(hidden)]
    chassis: Node,
}

impl Component for Chase {
    const TYPE: &'static str = "chase";

    fn start(&mut self, cx: &Cx) -> Result {
        self.chassis = cx.node().find(cx, "chassis")?;
        cx.node().component::<Camera>(cx)?.set_follow(cx, self.chassis)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let velocity = self.chassis.component::<Body>(cx)?.velocity(cx)?;
        cx.node().component::<Camera>(cx)?.set_offset(cx, AIM + velocity * SECONDS_AHEAD)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let struck = event
            .get::<ContactBegan>()
            .is_some_and(|contact| contact.other == self.chassis && contact.impulse > HARD_IMPULSE);
        if struck { cx.node().component::<Camera>(cx)?.shake(cx, 7.0, 0.3) } else { Ok(()) }
    }
}
