//! Making the changes that the physics plugin asks for.

use copra::prelude::*;
use copra::standard::physics::backend::Change;

use super::{Body, Piece, World};

impl World {
    pub fn apply(&mut self, change: &Change) -> Result {
        match *change {
            Change::AddBody { id, position, angle, body: spec } => {
                let mut body = Body::default();
                body.configure(spec);
                body.place(position, angle);
                self.bodies.insert(id, body);
            }
            Change::SetBody { id, body: spec } => {
                let body = self.bodies.find(id)?;
                let former_kind = body.spec.kind;
                body.configure(spec);
                if former_kind != spec.kind {
                    self.rays.invalidate(body);
                    self.wake_around_body(id);
                }
            }
            Change::RemoveBody { id } => {
                if !self.bodies.find(id)?.pieces.is_empty() {
                    bail!("a body is removed before its pieces");
                }
                self.bodies.remove(id)?;
            }
            Change::Place { id, position, angle } => self.place(id, position, angle)?,
            Change::SetVelocity { id, velocity, spin } => {
                self.bodies.find(id)?.set_velocity(velocity, spin);
            }
            Change::Push { id, force, .. } => {
                let body = self.bodies.find(id)?;
                body.force = force;
                body.wake();
            }
            Change::Sleep { id } => self.bodies.find(id)?.sleep(),
            Change::AddPiece { id, ref piece } => {
                let body = self.bodies.find(piece.body)?;
                let piece = Piece::new(piece, body.rotation, self.scale.graze);
                body.pieces.push(id);
                body.wake();
                self.rays.invalidate(body);
                self.quadtree.set(id, piece.surroundings(body.position));
                self.pieces.insert(id, piece);
                self.wake_around(id);
            }
            Change::RemovePiece { id } => self.remove_piece(id)?,
            Change::SetJoint { .. } | Change::RemoveJoint { .. } => {
                bail!("the arcade backend has no joints")
            }
        }
        Ok(())
    }

    fn place(&mut self, id: u32, position: Vec2, angle: f32) -> Result {
        let body = self.bodies.find(id)?;
        body.wake();
        let turned = angle != body.angle;
        // A character is placed after every step, even if it stands still.
        if turned || position != body.position {
            self.wake_around_body(id);
            self.bodies[id].place(position, angle);
            self.refile(id, turned);
            self.wake_around_body(id);
        }
        Ok(())
    }

    fn remove_piece(&mut self, id: u32) -> Result {
        let body = self.pieces.find(id)?.spec.body;
        self.wake_around(id);
        let body = &mut self.bodies[body];
        if let Some(index) = body.pieces.iter().position(|&piece| piece == id) {
            body.pieces.swap_remove(index);
        }
        body.wake();
        self.rays.invalidate(body);
        self.quadtree.remove(id);
        self.pieces.remove(id).map(drop)
    }

    fn wake_around_body(&mut self, id: u32) {
        for i in 0..self.bodies[id].pieces.len() {
            self.wake_around(self.bodies[id].pieces[i]);
        }
    }

    /// Wakes the bodies that are near a piece. They wake the rest of their islands in the next step.
    fn wake_around(&mut self, id: u32) {
        let piece = &self.pieces[id];
        self.quadtree.query(piece.surroundings(self.bodies[piece.spec.body].position), |other| {
            let other = &self.pieces[other];
            if piece.notices(other) {
                self.bodies[other.spec.body].wake();
            }
        });
    }
}
