//! Driving by keys or gamepad.

use copra::prelude::*;

use crate::autopilot;
use crate::rover::{Controls, Rover};

/// How much of the autopilot's balance helps a player who is not leaning.
const BALANCE_HELP: f32 = 0.5;

/// Works the controls of the rover on its node.
#[derive(Properties)]
pub struct Driver {
    /// Whether the rover drives itself. It stops when the player touches a control.
    #[property(default = true)]
    pub autopilot: bool,
}

fn player_controls(cx: &Cx) -> Controls {
    let triggers = cx.input().triggers();
    // Two keys at once make a diagonal, in which each should still count in full.
    let direction = cx.input().direction() * std::f32::consts::SQRT_2;
    Controls {
        throttle: (direction.x + triggers.y - triggers.x).clamp(-1.0, 1.0),
        lean: -direction.y.clamp(-1.0, 1.0),
    }
}

impl Component for Driver {
    const TYPE: &'static str = "driver";

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let mut rover = cx.node().component::<Rover>(cx)?.get(cx)?;
        let mut controls = player_controls(cx);
        self.autopilot &= controls == Controls::default();
        let advice = autopilot::controls(cx, &rover)?;
        if self.autopilot {
            controls = advice;
        } else if controls.lean == 0.0 {
            controls.lean = BALANCE_HELP * advice.lean;
        }
        rover.controls = controls;
        Ok(())
    }
}
