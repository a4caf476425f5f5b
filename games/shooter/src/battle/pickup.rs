//! Things to collect.

use copra::prelude::*;

use super::events::{Bonus, Scored};
use super::field;
use super::ship::Ship;

const REACH: f32 = 44.0;
const POINTS: u32 = 250;

/// Gives a bonus to the ship that touches it.
#[derive(Default, Properties)]
pub struct Pickup {
    bonus: Bonus,
}

impl Component for Pickup {
    const TYPE: &'static str = "pickup";

    fn update(&mut self, cx: &Cx) -> Result {
        let position = cx.node().position(cx)?;
        let collector = field::all::<Ship>(cx)?.find(|(_, at)| at.distance(position) < REACH);
        if let Some((ship, _)) = collector {
            ship.emit(cx, self.bonus)?;
            ship.emit(cx, Scored { points: POINTS })?;
            field::spawn(cx, "prefabs/shockwave.toml", Vec2::ZERO)?;
            field::noise(cx, "sounds/pickup.wav")?;
            cx.node().destroy(cx)?;
        }
        Ok(())
    }
}
