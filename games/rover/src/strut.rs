//! The picture of the suspension.

use copra::prelude::*;

/// Turns and stretches its node, which hangs from its top, to reach a wheel.
#[derive(Default, Properties)]
pub struct Strut {
    wheel: Node,
}

impl Component for Strut {
    const TYPE: &'static str = "strut";

    // Bodies are where the picture shows them only after `update`.
    fn late_update(&mut self, cx: &Cx) -> Result {
        let strut = cx.node();
        let hub = strut.parent(cx)?.from_scene(cx, self.wheel.scene_position(cx)?)?;
        let reach = hub - strut.position(cx)?;
        strut.set_rotation(cx, reach.angle_to(Vec2::NEG_Y).to_degrees())?;
        strut.set_size(cx, vec2(strut.size(cx)?.x, reach.length()))
    }
}
