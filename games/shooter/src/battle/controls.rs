//! Flying the ship by keys, gamepad, mouse or finger.

use copra::prelude::*;
use copra_input::{InputExt, Player};

use super::ship;

/// Keeps the ship in sight above a finger.
const FINGER_OFFSET: Vec2 = vec2(0.0, 70.0);
/// The throttle while the action `slow` is held.
const SLOW: f32 = 0.45;

/// A player's keys and pad. Someone who plays alone has everyone's.
pub fn input_of(cx: &Cx, player: Option<u32>) -> Player<'_> {
    player.map_or(cx.anyone(), |player| cx.player(player))
}

/// Flies its node by whichever input was used last.
#[derive(Default, Properties)]
pub struct Controls {
    /// Whose they are, if there are several players. The pointer is player 1's.
    player: Option<u32>,
    /// Where the pointer last sent the ship.
    #[property(hidden)]
    target: Option<Vec2>,
}

impl Controls {
    pub fn new(player: Option<u32>) -> Self {
        Self { player, target: None }
    }

    fn follow(&mut self, pointer: Pointer) {
        let offset = if pointer.pointer == 0 { Vec2::ZERO } else { FINGER_OFFSET };
        self.target = Some(pointer.position + offset);
    }
}

impl Component for Controls {
    const TYPE: &'static str = "controls";

    fn start(&mut self, cx: &Cx) -> Result {
        if self.player.is_some_and(|player| player != 1) {
            return Ok(());
        }
        cx.listen::<PointerDown>()?;
        cx.listen::<PointerMove>()
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let input = input_of(cx, self.player);
        let direction = input.vector("steer")? * if input.down("slow")? { SLOW } else { 1.0 };
        if direction != Vec2::ZERO {
            self.target = None;
        }
        match self.target {
            Some(target) => ship::fly(cx, ship::throttle_towards(cx, target)?),
            None => ship::fly(cx, direction),
        }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        // A pointer on a button, or in the pause menu, is not steering.
        if !event.node().is_none() || !cx.node().is_running(cx) {
            return Ok(());
        }
        if let Some(PointerDown(pointer)) = event.get() {
            self.follow(pointer);
        } else if let Some(PointerMove(pointer)) = event.get() {
            self.follow(pointer);
        }
        Ok(())
    }
}
