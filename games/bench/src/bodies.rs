//! Workloads of bodies in a bin, at one unit to the metre.

use copra::prelude::*;
use copra::standard::physics::ColliderDef;

use crate::{Dice, Work};

const PYRAMID_ROWS: usize = 40;

pub struct Bin {
    bodies: Vec<Node>,
    /// Where a pyramid's top square began.
    top: Option<Vec2>,
}

impl Bin {
    fn new(cx: &Cx) -> Result<Self> {
        cx.spawn().at(0.0, -1.0).add(Collider::rect(54.0, 2.0))?;
        for x in [-26.0, 26.0] {
            cx.spawn().at(x, 40.0).add(Collider::rect(2.0, 80.0))?;
        }
        Ok(Self { bodies: Vec::new(), top: None })
    }

    fn drop_in(&mut self, cx: &Cx, position: Vec2, shape: ColliderDef) -> Result {
        let body = cx.spawn().position(position).with(Body::dynamic().can_sleep(false));
        self.bodies.push(body.with(shape).done()?);
        Ok(())
    }

    pub fn with_pile(cx: &Cx, count: usize, dice: &mut Dice) -> Result<Self> {
        let mut bin = Self::new(cx)?;
        for i in 0..count {
            let x = 1.2 * ((i % 40) as f32 - 19.5) + dice.range(-0.1, 0.1);
            let half = dice.range(0.3, 0.5);
            let is_square = dice.range(0.0, 1.0) < 0.5;
            let shape = if is_square {
                Collider::rect(2.0 * half, 2.0 * half)
            } else {
                Collider::circle(half)
            };
            bin.drop_in(cx, vec2(x, 1.0 + 1.2 * (i / 40) as f32), shape)?;
        }
        Ok(bin)
    }

    pub fn with_pyramid(cx: &Cx) -> Result<Self> {
        let mut bin = Self::new(cx)?;
        for row in 0..PYRAMID_ROWS {
            for column in 0..PYRAMID_ROWS - row {
                let x = column as f32 - (PYRAMID_ROWS - 1 - row) as f32 / 2.0;
                let position = vec2(x, row as f32 + 0.5);
                bin.drop_in(cx, position, Collider::rect(1.0, 1.0))?;
                bin.top = Some(position);
            }
        }
        Ok(bin)
    }
}

impl Work for Bin {
    fn figures(&self, cx: &Cx) -> Result<String> {
        let mut ends = vec![Vec2::ZERO; self.bodies.len()];
        cx.positions(&self.bodies, &mut ends)?;
        if let (Some(began), Some(ended)) = (self.top, ends.last()) {
            return Ok(format!(",\"drift\":{:.4}", ended.distance(began)));
        }
        let escaped = ends.iter().filter(|end| end.y < 0.0 || end.x.abs() > 25.0).count();
        let height = ends.iter().map(|end| end.y).sum::<f32>() / ends.len() as f32;
        Ok(format!(",\"escaped\":{escaped},\"mean_height\":{height:.3}"))
    }
}
