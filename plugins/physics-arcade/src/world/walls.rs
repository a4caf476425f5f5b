//! The last check of a step: whatever the solver has decided, nothing goes through a static piece.
//!
//! The solver sees only what lies on a body's first course, and may give up before it is exact.

use copra::prelude::*;

use super::{World, contact};
use crate::separation::{Facing, Impact};

/// A body that meets more walls than this in a step stays at the last.
const MOST_SLIDES: usize = 4;

impl World {
    pub(super) fn stop_at_walls(&mut self) {
        for &id in &self.active {
            let body = &self.bodies[id];
            if !body.is_dynamic() || body.shift == Vec2::ZERO {
                continue;
            }
            let (mut gone, mut left) = (Vec2::ZERO, body.shift);
            for _ in 0..MOST_SLIDES {
                let Some(Impact { fraction, gap }) = self.first_wall(id, gone, left) else {
                    gone += left;
                    break;
                };
                gone += left * fraction;
                left = (left * (1.0 - fraction)).reject_from_normalized(gap.normal);
            }
            self.bodies[id].shift = gone;
        }
    }

    /// What a body that has `gone` some way runs into next. The normal is out of the wall.
    fn first_wall(&self, id: u32, gone: Vec2, motion: Vec2) -> Option<Impact> {
        let (body, mut first) = (&self.bodies[id], None::<Impact>);
        let position = body.position + gone;
        for &own in body.pieces.iter().filter(|&&own| !self.pieces[own].spec.sensor) {
            let piece = &self.pieces[own];
            self.quadtree.query(piece.surroundings(position).swept(motion), |other| {
                let wall = &self.pieces[other];
                let ground = &self.bodies[wall.spec.body];
                if !ground.is_static() || wall.spec.sensor || !wall.notices(piece) {
                    return;
                }
                let facing =
                    Facing { hulls: [&wall.hull, &piece.hull], offset: position - ground.position };
                // Deeper than the solver lets it go; and if it is in the wall already, no further in.
                let graze = wall.graze.min(piece.graze);
                let depth = (2.0 * graze).max(0.1 * graze - facing.gap().distance);
                if let Some(impact) = facing.sweep(motion, depth)
                    && first.is_none_or(|first| impact.fraction < first.fraction)
                    && wall.stops(piece, impact.gap.normal)
                    && contact::find(&self.contacts, own, other).is_none_or(|pair| !pair.passing)
                {
                    first = Some(impact);
                }
            });
        }
        first
    }
}
