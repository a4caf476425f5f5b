//! A component: behaviour that a scene file can put on any node.

use copra::prelude::*;

/// Follows the arrow keys, a gamepad or the mouse, from side to side.
#[derive(Properties)]
pub struct Paddle {
    /// How far the keys move it in a second.
    #[property(default = 500.0)]
    speed: f32,
    #[property(hidden)]
    last_pointer: Vec2,
}

impl Component for Paddle {
    const TYPE: &'static str = "paddle";

    fn update(&mut self, cx: &Cx) -> Result {
        let (node, input) = (cx.node(), cx.input());
        let mut position = node.position(cx)?;
        if input.pointer() != self.last_pointer {
            self.last_pointer = input.pointer();
            position.x = self.last_pointer.x;
        }
        position.x += input.direction().x * self.speed * cx.dt();
        let margin = node.size(cx)?.x / 2.0;
        position.x = position.x.min(cx.screen().design_size.x - margin).max(margin);
        node.set_position(cx, position)
    }
}
