//! Named actions, and each pad on its own.

use copra::prelude::*;
use copra_input::{InputExt, PadConnected, PadDisconnected, Pads};

const SPEED: f32 = 220.0;
const LIT: Color = Color::rgb(255, 200, 87);
const UNLIT: Color = Color::rgb(90, 99, 150);
/// How far a stick's picture moves.
const STICK_TRAVEL: f32 = 12.0;

/// Moves its node by a player's axis `move`, and has its child `body` hop at the action `jump`.
#[derive(Default, Properties)]
pub struct PlayerSprite {
    #[property(required)]
    player: u32,
    /// Where it may go.
    #[property(required)]
    area: Rect,
}

impl Component for PlayerSprite {
    const TYPE: &'static str = "player_sprite";

    fn update(&mut self, cx: &Cx) -> Result {
        let (node, input) = (cx.node(), cx.player(self.player));
        let position = node.position(cx)? + input.vector("move")? * SPEED * cx.dt();
        node.set_position(cx, position.clamp(self.area.origin, self.area.max()))?;
        if input.pressed("jump")? {
            let body = node.find(cx, "body")?;
            body.stop_actions(cx)?;
            body.run(cx, jump_to(0.4, Vec2::ZERO, 40.0, 1))?;
            input.rumble(0.0, 0.6, 0.1)?;
        }
        Ok(())
    }
}

/// Shows a pad's name, buttons and sticks on `parts/pad.toml`, and rumbles it by its triggers.
#[derive(Properties)]
pub struct PadView {
    /// The pad's number.
    #[property(default = 1)]
    pad: u32,
    #[property(skip)]
    lights: Vec<(Key, Node)>,
    #[property(skip)]
    sticks: [Node; 2],
}

impl PadView {
    fn describe(&self, cx: &Cx) -> Result {
        let pads = cx.interface::<Pads>()?.connected(cx)?;
        let found = pads.iter().find(|found| found.pad == self.pad);
        let text = match found.map(|found| (&found.name, found.player)) {
            Some((name, Some(player))) => format!("Pad {}: {name}, for player {player}", self.pad),
            Some((name, None)) => format!("Pad {}: {name}, with no player", self.pad),
            None => format!("Pad {} is not connected", self.pad),
        };
        cx.node().find(cx, "body")?.set_opacity(cx, if found.is_some() { 255.0 } else { 110.0 })?;
        cx.node().find_component::<Label>(cx, "caption")?.set_text(cx, text)
    }
}

impl Component for PadView {
    const TYPE: &'static str = "pad_view";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.listen::<PadConnected>()?;
        cx.listen::<PadDisconnected>()?;
        self.on_reload(cx)
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        let body = cx.node().find(cx, "body")?;
        let light = |&(key, name): &(Key, &str)| Some((key, body.find(cx, name).ok()?));
        self.lights = Key::NAMED.iter().filter_map(light).collect();
        self.sticks = [body.find(cx, "left_stick")?, body.find(cx, "right_stick")?];
        self.describe(cx)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let pad = cx.pad(self.pad);
        for &(key, light) in &self.lights {
            light.set_color(cx, if pad.down(key)? { LIT } else { UNLIT })?;
        }
        self.sticks[0].set_position(cx, pad.left_stick()? * STICK_TRAVEL)?;
        self.sticks[1].set_position(cx, pad.right_stick()? * STICK_TRAVEL)?;
        match pad.triggers()? {
            Vec2::ZERO => Ok(()),
            pulled => pad.rumble(pulled.x, pulled.y, 0.1),
        }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is_a::<PadConnected>() || event.is_a::<PadDisconnected>() {
            self.describe(cx)?;
        }
        Ok(())
    }
}
