//! A world, and the stages of its step.

mod body;
mod changes;
mod contact;
mod pairs;
mod piece;
mod queries;
mod sleep;
mod solver;
#[cfg(test)]
mod tests;
mod touches;
mod walls;

use copra::prelude::*;
use copra::standard::physics::backend::{Motion, PieceContact};

use crate::quadtree::Quadtree;
use crate::slots::Slots;
use body::Body;
use contact::Contact;
use piece::Piece;
use queries::RayIndex;

/// Tolerances, in design units.
#[derive(Clone, Copy)]
struct Scale {
    /// An overlap so slight that it stops nothing. It is what lets bodies cross seams.
    graze: f32,
    /// The speed below which a body is at rest.
    rest_speed: f32,
    /// How fast an overlap is undone.
    recovery_speed: f32,
}

/// Pieces within so many grazes of each other are near: their contact lasts.
const NEAR: f32 = 5.0;

pub struct World {
    scale: Scale,
    gravity: Option<Vec2>,
    bodies: Slots<Body>,
    pieces: Slots<Piece>,
    quadtree: Quadtree,
    rays: RayIndex,
    /// The bodies that take part in this step.
    active: Vec<u32>,
    /// The pairs of pieces that may touch in this step, in order of their ids.
    contacts: Vec<Contact>,
    /// The same for the step before.
    former_contacts: Vec<Contact>,
    /// The indices of the contacts that the solver holds, in the order in which it takes them.
    engaged: Vec<usize>,
    /// Scratch for the quadtree's answers.
    found: Vec<u32>,
}

impl World {
    pub fn new(units_per_meter: f32) -> Self {
        Self {
            scale: Scale {
                graze: 0.001 * units_per_meter,
                rest_speed: 0.01 * units_per_meter,
                recovery_speed: 3.0 * units_per_meter,
            },
            gravity: None,
            bodies: Slots::default(),
            pieces: Slots::default(),
            quadtree: Quadtree::new(0.32 * units_per_meter),
            rays: RayIndex::default(),
            active: Vec::new(),
            contacts: Vec::new(),
            former_contacts: Vec::new(),
            engaged: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn step(
        &mut self,
        dt: f32,
        gravity: Vec2,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
    ) {
        if self.gravity.replace(gravity).is_some_and(|former| former != gravity) {
            self.bodies.iter_mut().for_each(|(_, body)| body.wake());
        }
        self.find_pairs(dt, gravity);
        self.keep_or_end_former_pairs(touches);
        self.solve(dt);
        self.stop_at_walls();
        self.report_touches(touches);
        self.put_islands_to_sleep(dt);
        self.advance(dt, motions);
    }

    fn advance(&mut self, dt: f32, motions: &mut Vec<Motion>) {
        for i in 0..self.active.len() {
            let id = self.active[i];
            let body = &mut self.bodies[id];
            let (moved, turned) = (body.shift != Vec2::ZERO, body.spin != 0.0);
            body.advance(dt);
            motions.push(body.motion(id));
            if moved || turned {
                self.refile(id, turned);
            }
        }
    }

    /// Brings a body's pieces up to date with its pose.
    fn refile(&mut self, id: u32, turned: bool) {
        let body = &self.bodies[id];
        for &id in &body.pieces {
            let piece = &mut self.pieces[id];
            if turned {
                piece.turn(body.rotation);
            }
            self.quadtree.set(id, piece.surroundings(body.position));
        }
        self.rays.invalidate(body);
    }
}
