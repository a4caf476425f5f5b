//! Running and jumping.

use copra::prelude::*;
use copra::standard::physics::Character;

const JUMP_KEYS: [Key; 4] = [Key::SPACE, Key::UP, Key::W, Key::PAD_SOUTH];
/// Seconds after leaving the ground in which a jump still works.
const COYOTE_TIME: f32 = 0.1;
/// Seconds for which a press in the air waits for a landing.
const JUMP_BUFFER: f32 = 0.12;
const GROUND_ACCELERATION: f32 = 1100.0;
const AIR_ACCELERATION: f32 = 700.0;
/// How fast it may go on rising once the key is let go, so that a tap is a hop.
const HOP_SPEED: f32 = 110.0;
const TOP_FALL_SPEED: f32 = 330.0;

/// Drives the `character` on its node by keys or gamepad.
#[derive(Default, Properties)]
pub struct Player {
    /// Units a second.
    run_speed: f32,
    /// How high a jump goes while its key is held.
    jump_height: f32,
    /// The speed of its legs. The character's own drops to 0 at a wall.
    #[property(hidden)]
    pace: f32,
    /// What is left of the coyote time.
    #[property(hidden)]
    footing: f32,
    /// What is left of the jump buffer.
    #[property(hidden)]
    urge: f32,
}

impl Player {
    /// Puts a player somewhere, at rest.
    pub fn place(cx: &Cx, node: Node, position: Vec2) -> Result {
        node.component::<Self>(cx)?.get(cx)?.pace = 0.0;
        node.component::<Character>(cx)?.set_velocity(cx, Vec2::ZERO)?;
        node.set_position(cx, position)
    }

    fn run(&mut self, cx: &Cx, on_ground: bool) -> f32 {
        let wanted = cx.input().direction().x * self.run_speed;
        let most = cx.dt() * if on_ground { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        self.pace += (wanted - self.pace).clamp(-most, most);
        self.pace
    }

    fn jump(&mut self, cx: &Cx, speed: f32, on_ground: bool) -> Result<f32> {
        self.footing = if on_ground { COYOTE_TIME } else { self.footing - cx.dt() };
        if self.footing > 0.0 && self.urge > 0.0 {
            (self.footing, self.urge) = (0.0, 0.0);
            cx.audio().play("sounds/jump.wav")?;
            let gravity = cx.physics()?.gravity(cx)?.length();
            return Ok((2.0 * gravity * self.jump_height).sqrt());
        }
        self.urge -= cx.dt();
        let held = JUMP_KEYS.iter().any(|&key| cx.input().down(key));
        Ok(speed.clamp(-TOP_FALL_SPEED, if held { f32::MAX } else { HOP_SPEED }))
    }
}

impl Component for Player {
    const TYPE: &'static str = "player";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.listen::<KeyDown>()
    }

    // A frame may have no fixed step, so asking for `pressed` there would miss presses.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(KeyDown { key, repeat: false, .. }) = event.get()
            && JUMP_KEYS.contains(&key)
            && cx.node().is_running(cx)
        {
            self.urge = JUMP_BUFFER;
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let character = cx.node().component::<Character>(cx)?;
        let (velocity, on_ground) = (character.velocity(cx)?, character.on_ground(cx)?);
        let x = self.run(cx, on_ground);
        let y = self.jump(cx, velocity.y, on_ground)?;
        character.set_velocity(cx, vec2(x, y))
    }
}
