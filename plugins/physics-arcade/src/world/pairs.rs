//! Finding the pairs of pieces that may touch in a step, and waking what is about to be touched.

use copra::prelude::*;
use copra::standard::physics::backend::PieceContact;

use super::contact::{self, Contact};
use super::{NEAR, World};

/// A contact keeps its impulses while the cosine of its normal's turn in a step is above this.
const SAME_NORMAL: f32 = 0.95;

impl World {
    pub(super) fn find_pairs(&mut self, dt: f32, gravity: Vec2) {
        std::mem::swap(&mut self.contacts, &mut self.former_contacts);
        self.contacts.clear();
        self.active.clear();
        let awake = self.bodies.iter().filter(|(_, body)| !body.is_static() && !body.asleep);
        self.active.extend(awake.map(|(id, _)| id));
        for i in 0..self.active.len() {
            self.launch(self.active[i], dt, gravity);
        }
        // The list grows as bodies wake, so a whole island wakes in one step.
        let mut done = 0;
        while let Some(&id) = self.active.get(done) {
            let known = self.active.len();
            for i in 0..self.bodies[id].pieces.len() {
                self.pair_piece(self.bodies[id].pieces[i]);
            }
            for i in known..self.active.len() {
                self.launch(self.active[i], dt, gravity);
            }
            self.bodies[id].paired = true;
            done += 1;
        }
        self.contacts.sort_unstable_by_key(|contact| contact.pieces);
    }

    /// Carries over the pairs that lie still, and ends the touches of those that are far apart.
    pub(super) fn keep_or_end_former_pairs(&mut self, touches: &mut Vec<PieceContact>) {
        let fresh = self.contacts.len();
        for former in &self.former_contacts {
            let [a, b] = former.pieces;
            let [Some(one), Some(other)] = [a, b].map(|id| self.pieces.get(id)) else { continue };
            if contact::find(&self.contacts[..fresh], a, b).is_some() {
                continue;
            }
            let [first, second] = former.bodies.map(|id| &self.bodies[id]);
            if !first.paired
                && !second.paired
                && one.surroundings(first.position).overlaps(other.surroundings(second.position))
            {
                self.contacts.push(Contact { dormant: true, engaged: false, ..*former });
            } else if former.touching {
                touches.push(PieceContact {
                    pieces: former.pieces,
                    began: false,
                    ..PieceContact::default()
                });
            }
        }
        self.contacts.sort_unstable_by_key(|contact| contact.pieces);
    }

    /// Gives a body its velocity for the step, and files its pieces under all that they may cover.
    fn launch(&mut self, id: u32, dt: f32, gravity: Vec2) {
        let body = &mut self.bodies[id];
        body.accelerate(dt, gravity);
        body.island = id;
        for &piece in &body.pieces {
            let path = self.pieces[piece].surroundings(body.position).swept(body.shift);
            self.quadtree.set(piece, path);
        }
    }

    fn pair_piece(&mut self, id: u32) {
        let piece = &self.pieces[id];
        let (owner, body) = (piece.spec.body, &self.bodies[piece.spec.body]);
        let disturbs = body.is_dynamic() || body.is_driven();
        self.found.clear();
        self.quadtree.query(piece.surroundings(body.position).swept(body.shift), |other_id| {
            let other = &self.pieces[other_id];
            let theirs = &self.bodies[other.spec.body];
            let sensor = piece.spec.sensor || other.spec.sensor;
            let meets = sensor || body.is_dynamic() || theirs.is_dynamic();
            if meets && !theirs.paired && piece.notices(other) {
                self.found.push(other_id);
            }
        });
        for i in 0..self.found.len() {
            let contact = self.renew(id.min(self.found[i]), id.max(self.found[i]));
            let other = contact.bodies[usize::from(contact.bodies[0] == owner)];
            if disturbs && self.bodies[other].asleep && self.is_imminent(&contact) {
                self.bodies[other].wake();
                self.active.push(other);
            }
            self.contacts.push(contact);
        }
    }

    fn is_imminent(&self, contact: &Contact) -> bool {
        let strikes = || self.facing(contact).sweep(self.relative_shift(contact), 0.0).is_some();
        !contact.sensor && (contact.gap.distance <= NEAR * contact.graze || strikes())
    }

    /// A pair's contact for this step, with what it keeps from the last.
    fn renew(&self, a: u32, b: u32) -> Contact {
        let former = contact::find(&self.former_contacts, a, b).copied().unwrap_or_default();
        let (one, other) = (&self.pieces[a], &self.pieces[b]);
        let mut contact = Contact {
            pieces: [a, b],
            bodies: [one.spec.body, other.spec.body],
            sensor: one.spec.sensor || other.spec.sensor,
            graze: one.graze.min(other.graze),
            touching: former.touching,
            passing: former.passing,
            friction: (one.spec.friction * other.spec.friction).sqrt(),
            ..Contact::default()
        };
        contact.gap = self.facing(&contact).gap();
        let bounced = former.least_speed > 0.0;
        if !bounced
            && former.impulse.is_finite()
            && contact.gap.distance <= NEAR * contact.graze
            && contact.gap.normal.dot(former.gap.normal) > SAME_NORMAL
        {
            (contact.impulse, contact.friction_impulse) = (former.impulse, former.friction_impulse);
        }
        contact
    }
}
