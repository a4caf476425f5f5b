//! Bullets.

use copra::prelude::*;

use super::enemy::Enemy;
use super::events::Hit;
use super::field::{self, AREA};
use super::ship::{self, Ship};

const RADIUS: f32 = 4.0;

/// Flies the way its node points, until it hits something or leaves the screen.
#[derive(Properties)]
pub struct Bullet {
    /// Units a second.
    #[property(default = 300.0)]
    speed: f32,
    /// Whether it hits ships rather than enemies.
    pub hostile: bool,
}

/// How near a point lies to the path between two others.
fn distance_to_path(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let direction = (to - from).normalize_or_zero();
    point.distance(from + direction * direction.dot(point - from).clamp(0.0, from.distance(to)))
}

impl Bullet {
    /// Tests the whole of a frame's path, so that a slow frame does not jump over a target.
    fn first_hit(&self, cx: &Cx, from: Vec2, to: Vec2) -> Result<Option<Node>> {
        let touches = |at, radius| distance_to_path(at, from, to) < radius + RADIUS;
        if self.hostile {
            let ship = field::all::<Ship>(cx)?.find(|&(_, at)| touches(at, ship::RADIUS));
            return Ok(ship.map(|(ship, _)| ship.node()));
        }
        for (enemy, at) in field::all::<Enemy>(cx)? {
            if AREA.contains(at) && touches(at, enemy.get(cx)?.radius) {
                return Ok(Some(enemy.node()));
            }
        }
        Ok(None)
    }
}

impl Component for Bullet {
    const TYPE: &'static str = "bullet";

    fn update(&mut self, cx: &Cx) -> Result {
        let node = cx.node();
        let from = node.position(cx)?;
        let heading = Vec2::from(node.rotation(cx)?.to_radians().sin_cos());
        let to = from + heading * self.speed * cx.dt();
        node.set_position(cx, to)?;

        if let Some(first_hit) = self.first_hit(cx, from, to)? {
            first_hit.emit(cx, Hit { damage: 1 })?;
            field::spawn(cx, "prefabs/flash.toml", Vec2::ZERO)?;
            node.destroy(cx)?;
        } else if !AREA.grow(30.0).contains(to) {
            node.destroy(cx)?;
        }
        Ok(())
    }
}
