//! A player's ship.

use copra::prelude::*;

use super::barrel::Barrel;
use super::enemy::Enemy;
use super::events::{Bonus, Hit, ShipGained, ShipLost};
use super::field::{self, AREA};

/// How near something must come to hit the ship. It is kinder than the picture.
pub const RADIUS: f32 = 12.0;
const TOP_SPEED: f32 = 430.0;
const RAM_DAMAGE: u32 = 5;

/// Collides, blows up and collects bonuses. `controls` or `autopilot` flies it.
#[derive(Properties)]
pub struct Ship {
    /// Whose it is, from 1.
    #[property(default = 1)]
    player: u32,
    /// Whether nothing can hurt it. The prefab's action turns this off.
    #[property(default = true)]
    shielded: bool,
    /// The barrels that each power bonus still to come adds to its gun.
    upgrades: Vec<Vec<Barrel>>,
}

/// Moves the current node for one frame, at a throttle up to 1 long, and banks it into the turn.
pub fn fly(cx: &Cx, throttle: Vec2) -> Result {
    let (ship, limits) = (cx.node(), AREA.grow(-30.0));
    let position = ship.position(cx)? + throttle * TOP_SPEED * cx.dt();
    ship.set_position(cx, position.clamp(limits.origin, limits.max()))?;
    let tilt = ship.rotation(cx)?;
    ship.set_rotation(cx, tilt + (throttle.x * 12.0 - tilt) * (cx.dt() * 12.0).min(1.0))
}

/// The throttle that takes the current node to a point without overshooting it.
pub fn throttle_towards(cx: &Cx, target: Vec2) -> Result<Vec2> {
    let braking_distance = TOP_SPEED * cx.dt().max(0.05);
    Ok(((target - cx.node().position(cx)?) / braking_distance).clamp_length_max(1.0))
}

impl Component for Ship {
    const TYPE: &'static str = "ship";

    fn update(&mut self, cx: &Cx) -> Result {
        if self.shielded {
            return Ok(());
        }
        let position = cx.node().position(cx)?;
        for (enemy, at) in field::all::<Enemy>(cx)? {
            if at.distance(position) < enemy.get(cx)?.radius + RADIUS {
                enemy.emit(cx, Hit { damage: RAM_DAMAGE })?;
                return cx.emit(Hit { damage: 1 });
            }
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<Hit>().is_some() && !self.shielded {
            field::spawn(cx, "prefabs/big_explosion.toml", Vec2::ZERO)?;
            field::noise(cx, "sounds/big_explosion.wav")?;
            cx.node().parent(cx)?.emit(cx, ShipLost { player: self.player })?;
            cx.node().destroy(cx)?;
        } else if event.get() == Some(Bonus::Life) {
            cx.node().parent(cx)?.emit(cx, ShipGained { player: self.player })?;
        } else if event.get() == Some(Bonus::Power) && !self.upgrades.is_empty() {
            let mut barrels: Vec<Barrel> = cx.node().property(cx, "gun.barrels")?;
            barrels.extend(self.upgrades.remove(0));
            cx.node().set_property(cx, "gun.barrels", barrels)?;
        }
        Ok(())
    }
}
