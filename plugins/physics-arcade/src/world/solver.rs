//! Sequential impulses. Nothing turns, so a contact is one plane and needs no points.
//!
//! The solver starts with the pairs that lie flat against each other. It then sweeps the others
//! along the motion that it has found, takes on those that really collide, and solves again. The
//! hidden side of the next tile is never struck by a body that the floor already holds up.

use copra::prelude::*;

use super::{Contact, NEAR, World};
use crate::separation::{Gap, Impact};

const MOST_ROUNDS: usize = 4;
const MOST_VELOCITY_PASSES: usize = 24;
const MOST_POSITION_PASSES: usize = 12;

/// The overlap that is left alone, in grazes, so that what rests does not tremble.
const RESTING_OVERLAP: f32 = 0.25;

impl World {
    /// Decides each body's shift in this step, and its velocity afterwards.
    pub(super) fn solve(&mut self, dt: f32) {
        self.engaged.clear();
        for i in 0..self.contacts.len() {
            let contact = &self.contacts[i];
            if self.can_engage(contact) && (self.still_bears(contact) || self.lies_flat(contact)) {
                self.engage(i, Impact { fraction: 0.0, gap: contact.gap }, dt);
            }
        }
        self.find_shifts(dt);
        for _ in 0..MOST_ROUNDS {
            if !self.engage_blows(dt) {
                break;
            }
            self.find_shifts(dt);
        }
        for contact in self.contacts.iter_mut().filter(|it| !it.engaged && !it.dormant) {
            (contact.impulse, contact.friction_impulse) = (0.0, 0.0);
        }
        self.undo_overlaps(dt);
        // The bodies have closed their gaps. What speed is left towards each other goes now.
        for &i in &self.engaged {
            let contact = &self.contacts[i];
            let met = contact.impulse > 0.0;
            self.contacts[i].least_speed = if met { self.rebound(contact, dt) } else { f32::MIN };
            self.contacts[i].slip = 0.0;
        }
        self.solve_velocities();
    }

    fn can_engage(&self, contact: &Contact) -> bool {
        !(contact.engaged || contact.sensor || contact.passing || contact.dormant)
            && contact.bodies.iter().all(|&id| !self.bodies[id].asleep)
    }

    /// Whether the pieces pushed each other in the last step, and have not slid off.
    fn still_bears(&self, contact: &Contact) -> bool {
        let closed = contact.gap.distance <= 0.1 * contact.graze;
        contact.impulse > 0.0 && (closed || self.joins_dynamic_bodies(contact))
    }

    /// Whether the pieces are together, and not merely corner to corner as at a seam.
    fn lies_flat(&self, contact: &Contact) -> bool {
        let (Contact { gap, graze, .. }, facing) = (*contact, self.facing(contact));
        let grazes = if self.joins_dynamic_bodies(contact) { NEAR } else { 0.5 };
        gap.distance <= grazes * graze
            && (facing.is_round() || facing.patch(gap.normal, graze).overlap > NEAR * graze)
    }

    /// Engages the pairs that the present shifts drive together, and says whether there were any.
    fn engage_blows(&mut self, dt: f32) -> bool {
        let mut any = false;
        for i in 0..self.contacts.len() {
            let contact = &self.contacts[i];
            let Some(impact) = self.blow(contact) else { continue };
            if self.joins_dynamic_bodies(contact) || !self.collides(contact, impact.gap.normal) {
                any |= self.engage(i, impact, dt);
                continue;
            }
            // Only the first counts, since it turns the body from the rest. Of overlaps, the deepest.
            let when = if impact.fraction > 0.0 { impact.fraction } else { impact.gap.distance };
            let mover = contact.bodies[usize::from(self.bodies[contact.bodies[1]].is_dynamic())];
            let first = &mut self.bodies[mover].first_blow;
            if first.is_none_or(|(earliest, _)| when < earliest) {
                *first = Some((when, i));
            }
        }
        for body in 0..self.active.len() {
            if let Some((_, i)) = self.bodies[self.active[body]].first_blow.take()
                && let Some(impact) = self.blow(&self.contacts[i])
            {
                any |= self.engage(i, impact, dt);
            }
        }
        any
    }

    fn blow(&self, contact: &Contact) -> Option<Impact> {
        if !self.can_engage(contact) {
            return None;
        }
        self.facing(contact).sweep(self.relative_shift(contact), contact.graze)
    }

    /// Has the solver hold a contact, unless it passes by a one-way rule. Says whether it does.
    fn engage(&mut self, index: usize, impact: Impact, dt: f32) -> bool {
        let mut contact = self.contacts[index];
        let Gap { distance, normal } = self.level(&contact, impact);
        if !self.collides(&contact, normal) {
            self.contacts[index].passing = true;
            return false;
        }
        if !contact.touching {
            contact.point = self.meeting_point(&contact, normal, impact.fraction);
        }
        let closed = -self.relative_shift(&contact).dot(normal) * impact.fraction;
        contact.gap = Gap { distance: distance + closed, normal };
        contact.least_speed = -contact.gap.distance.max(0.0) / dt;
        contact.slip = self.relative_shift(&contact).dot(normal.perp()) * impact.fraction / dt;
        contact.mass =
            contact.bodies.iter().map(|&id| self.bodies[id].inverse_mass).sum::<f32>().recip();
        contact.engaged = true;
        // Starting from the last step's impulses is what lets a stack come to rest.
        let kept = normal * contact.impulse + normal.perp() * contact.friction_impulse;
        self.exchange(contact.bodies, kept);
        self.contacts[index] = contact;
        self.engaged.push(index);
        true
    }

    /// An impact's gap, but across a face of the immovable piece if that is nearly as wide. So a tip
    /// or a curve that comes down just on a seam meets the floor, and not a tile's corner.
    fn level(&self, contact: &Contact, Impact { fraction, gap }: Impact) -> Gap {
        let Some(ground) = contact.bodies.iter().position(|&id| !self.bodies[id].is_dynamic())
        else {
            return gap;
        };
        let facing = self.facing(contact).after(self.relative_shift(contact) * fraction);
        let leeway = contact.graze * if facing.is_round() { 1.0 } else { 3.0 };
        let face = facing.gap_at_faces_of(ground);
        if face.distance >= gap.distance - leeway { face } else { gap }
    }

    fn exchange(&mut self, bodies: [u32; 2], impulse: Vec2) {
        for (id, impulse) in [(bodies[0], -impulse), (bodies[1], impulse)] {
            let body = &mut self.bodies[id];
            if body.is_dynamic() {
                body.velocity += impulse * body.inverse_mass;
            }
        }
    }

    fn find_shifts(&mut self, dt: f32) {
        // What cannot give way has the last word, and a static body the very last.
        self.engaged.sort_unstable_by_key(|&i| {
            let [a, b] = self.contacts[i].bodies.map(|id| &self.bodies[id]);
            (a.is_static() || b.is_static(), !a.is_dynamic() || !b.is_dynamic(), i)
        });
        self.solve_velocities();
        for &id in &self.active {
            self.bodies[id].aim(dt);
        }
    }

    fn solve_velocities(&mut self) {
        for _ in 0..MOST_VELOCITY_PASSES {
            let changes = (0..self.engaged.len()).map(|i| self.solve_contact(self.engaged[i]));
            if changes.fold(0.0, f32::max) < self.scale.rest_speed * 1e-3 {
                break;
            }
        }
    }

    /// Corrects one contact's impulses, and gives the change of speed that this makes.
    fn solve_contact(&mut self, index: usize) -> f32 {
        let contact = &mut self.contacts[index];
        let Contact { bodies, mass, gap: Gap { normal, .. }, .. } = *contact;
        let velocity = self.bodies[bodies[1]].velocity - self.bodies[bodies[0]].velocity;
        let along =
            (contact.impulse + (contact.least_speed - velocity.dot(normal)) * mass).max(0.0);
        let grip = contact.friction * along;
        let sliding = velocity.dot(normal.perp()) - contact.slip;
        let across = (contact.friction_impulse - sliding * mass).min(grip).max(-grip);
        let change = vec2(along - contact.impulse, across - contact.friction_impulse);
        (contact.impulse, contact.friction_impulse) = (along, across);
        self.exchange(bodies, normal.rotate(change));
        change.abs().max_element() / mass
    }

    /// Moves overlapping bodies apart. Their velocities stay as they are, so it adds no energy.
    fn undo_overlaps(&mut self, dt: f32) {
        for _ in 0..MOST_POSITION_PASSES {
            let mut settled = true;
            for &i in &self.engaged {
                let contact = &self.contacts[i];
                let Gap { distance, normal } = contact.gap;
                let wanted = (-RESTING_OVERLAP * contact.graze - distance)
                    .min(self.scale.recovery_speed * dt);
                let lacking = wanted - self.relative_shift(contact).dot(normal);
                if lacking > contact.graze * 0.01 {
                    settled = false;
                    for (id, way) in contact.bodies.into_iter().zip([-normal, normal]) {
                        let body = &mut self.bodies[id];
                        body.shift += way * lacking * (contact.mass * body.inverse_mass);
                    }
                }
            }
            if settled {
                break;
            }
        }
    }

    /// The speed at which two pieces part after meeting.
    fn rebound(&self, contact: &Contact, dt: f32) -> f32 {
        let [one, other] = contact.pieces.map(|id| self.pieces[id].spec.restitution);
        let (restitution, Gap { distance, normal }) = (one.max(other), contact.gap);
        let [a, b] = contact.bodies.map(|id| &self.bodies[id]);
        let closing = (a.free_velocity - b.free_velocity).dot(normal);
        let [a_gain, b_gain] = [a, b].map(|body| body.gain.dot(normal));
        // A few steps' worth of falling is resting, not a blow.
        let least = self.scale.rest_speed + 3.0 * a_gain.abs().max(b_gain.abs());
        if restitution == 0.0 || closing < least {
            return 0.0;
        }
        // A step's velocity is that of its middle. Reckon the speed at the surface itself, or the
        // height of a bounce would depend on the moment in the step at which it came.
        let gain = a_gain - b_gain;
        let at_surface = (closing - gain / 2.0).powi(2) + 2.0 * gain / dt * distance;
        (restitution * at_surface.max(0.0).sqrt() + gain / 2.0).max(0.0)
    }
}
