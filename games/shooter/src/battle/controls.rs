//! Flying the ship by keys, gamepad, mouse or finger.

use copra::prelude::*;

use super::ship;

/// Keeps the ship in sight above a finger.
const FINGER_OFFSET: Vec2 = vec2(0.0, 70.0);

/// Flies its node by whichever input was used last.
#[derive(Default, Properties)]
pub struct Controls {
    /// Where the pointer last sent the ship.
    #[property(hidden)]
    target: Option<Vec2>,
}

impl Controls {
    fn follow(&mut self, pointer: Pointer) {
        let offset = if pointer.pointer == 0 { Vec2::ZERO } else { FINGER_OFFSET };
        self.target = Some(pointer.position + offset);
    }
}

impl Component for Controls {
    const TYPE: &'static str = "controls";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.listen::<PointerDown>()?;
        cx.listen::<PointerMove>()
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let direction = cx.input().direction();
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
