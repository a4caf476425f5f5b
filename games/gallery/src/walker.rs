//! A character on the island.

use copra::prelude::*;
use copra::standard::tilemap::{ObjectShape, Tilemap};

/// Walks round a map's `patrol` object until the player steers it, and stays on land. Its node's
/// parent must have the same space as the map's node.
#[derive(Properties)]
pub struct Walker {
    /// The node with the tile map.
    #[property(required)]
    map: Node,
    /// Units each second.
    #[property(default = 70.0)]
    speed: f32,
    /// The corners of the patrol, the next one first; empty once the player has steered.
    #[property(hidden)]
    route: Vec<Vec2>,
}

impl Walker {
    fn steer(&self, cx: &Cx, from: Vec2, step: Vec2) -> Result<Vec2> {
        let map = self.map.component::<Tilemap>(cx)?;
        // Each axis on its own is tried too, so that it slides along the shore.
        for step in [step, step * Vec2::X, step * Vec2::Y] {
            if !map.tile(cx, "sand", map.cell_at(cx, "sand", from + step)?)?.is_empty() {
                return Ok(from + step);
            }
        }
        Ok(from)
    }

    fn patrol(&mut self, from: Vec2, distance: f32) -> Vec2 {
        let Some(&corner) = self.route.first() else { return from };
        if from.distance(corner) <= 2.0 * distance {
            self.route.rotate_left(1);
        }
        from.move_towards(self.route[0], distance)
    }
}

impl Component for Walker {
    const TYPE: &'static str = "walker";

    fn start(&mut self, cx: &Cx) -> Result {
        match self.map.component::<Tilemap>(cx)?.object(cx, "patrol")?.shape {
            ObjectShape::Polygon { points } if !points.is_empty() => self.route = points,
            _ => bail!("the map's \"patrol\" must be a polygon"),
        }
        cx.node().set_position(cx, self.route[0])
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let (from, direction) = (cx.node().position(cx)?, cx.input().direction());
        let to = if direction == Vec2::ZERO {
            self.patrol(from, self.speed * cx.dt())
        } else {
            self.route.clear();
            self.steer(cx, from, direction * self.speed * cx.dt())?
        };
        cx.node().set_position(cx, to)
    }
}
