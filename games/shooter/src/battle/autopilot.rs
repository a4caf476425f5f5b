//! Flying the ship in the title screen's demo.

use copra::prelude::*;

use super::bullet::Bullet;
use super::enemy::Enemy;
use super::field::{self, AREA};
use super::pickup::Pickup;
use super::ship;

/// Where it waits: above the title's menu.
const HOME: Vec2 = vec2(270.0, 200.0);
/// How near a danger comes before it dodges.
const CAUTION: f32 = 105.0;

/// Flies its node under the nearest enemy or to a pickup, and away from danger.
#[derive(Default, Properties)]
pub struct Autopilot {
    #[property(hidden)]
    throttle: Vec2,
}

fn goal(cx: &Cx, position: Vec2) -> Result<Vec2> {
    let in_reach = |at: &Vec2| (HOME.y - 40.0..HOME.y + 160.0).contains(&at.y);
    let pickup = field::all::<Pickup>(cx)?.map(|(_, at)| at).find(in_reach);
    let prey = field::all::<Enemy>(cx)?
        .map(|(_, at)| at)
        .filter(|&at| AREA.contains(at) && at.y > position.y + CAUTION)
        .min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
    Ok(pickup.or(prey.map(|at| vec2(at.x, HOME.y))).unwrap_or(HOME))
}

fn dodge(cx: &Cx, position: Vec2) -> Result<Vec2> {
    let hostile = |bullet: &Handle<Bullet>| bullet.get(cx).is_ok_and(|bullet| bullet.hostile);
    let shots = field::all::<Bullet>(cx)?.filter(|(bullet, _)| hostile(bullet)).map(|(_, at)| at);
    let dangers = shots.chain(field::all::<Enemy>(cx)?.map(|(_, at)| at));
    let push = |danger: Vec2| {
        let urgency = (1.0 - danger.distance(position) / CAUTION).max(0.0);
        // Most dangers come from above, so a step aside is worth more than a step back.
        ((position - danger) * vec2(4.0, 1.0)).normalize_or(Vec2::X) * urgency
    };
    Ok(dangers.map(push).sum())
}

impl Component for Autopilot {
    const TYPE: &'static str = "autopilot";

    fn update(&mut self, cx: &Cx) -> Result {
        let position = cx.node().position(cx)?;
        let chase = ship::throttle_towards(cx, goal(cx, position)?)?;
        let wanted = (0.7 * chase + 3.0 * dodge(cx, position)?).clamp_length_max(1.0);
        self.throttle = self.throttle.lerp(wanted, (cx.dt() * 12.0).min(1.0));
        ship::fly(cx, self.throttle)
    }
}
