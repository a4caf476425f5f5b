//! What is known of two pieces that are close.

use copra::prelude::*;

use super::World;
use crate::separation::{Facing, Gap};

#[derive(Clone, Copy, Default)]
pub struct Contact {
    /// The lower id first.
    pub pieces: [u32; 2],
    pub bodies: [u32; 2],
    pub sensor: bool,
    pub graze: f32,
    /// Whether neither body takes part in this step.
    pub dormant: bool,
    /// Whether its beginning has been reported, and its end has not.
    pub touching: bool,
    /// Whether one came at the other's one-way piece from a wrong side, and they have not parted.
    pub passing: bool,

    /// Whether the solver holds it.
    pub engaged: bool,
    /// At the start of the step; once engaged, to the plane that the solver holds.
    pub gap: Gap,
    pub point: Vec2,
    pub friction: f32,
    /// The mass that an impulse between the two acts on.
    pub mass: f32,
    /// The least speed of parting that the solver allows.
    pub least_speed: f32,
    /// The speed of sliding that friction leaves alone: that of the time before they meet.
    pub slip: f32,
    /// The momentum exchanged in this step, along the normal and across it.
    pub impulse: f32,
    pub friction_impulse: f32,
}

/// The contact between two pieces, in a list that is in order.
pub fn find(contacts: &[Contact], a: u32, b: u32) -> Option<&Contact> {
    let index = contacts.binary_search_by_key(&[a.min(b), a.max(b)], |contact| contact.pieces);
    index.ok().map(|index| &contacts[index])
}

impl World {
    /// A contact's hulls as they lie at the start of the step.
    pub(super) fn facing(&self, contact: &Contact) -> Facing<'_> {
        let [a, b] = contact.bodies.map(|id| self.bodies[id].position);
        Facing { hulls: contact.pieces.map(|id| &self.pieces[id].hull), offset: b - a }
    }

    /// How far the second body goes in this step, as the first sees it.
    pub(super) fn relative_shift(&self, contact: &Contact) -> Vec2 {
        self.bodies[contact.bodies[1]].shift - self.bodies[contact.bodies[0]].shift
    }

    pub(super) fn joins_dynamic_bodies(&self, contact: &Contact) -> bool {
        contact.bodies.iter().all(|&id| self.bodies[id].is_dynamic())
    }

    /// Whether the pieces collide along a normal, rather than pass by a one-way rule.
    pub(super) fn collides(&self, contact: &Contact, normal: Vec2) -> bool {
        let [a, b] = contact.pieces.map(|id| &self.pieces[id]);
        !contact.passing && (contact.touching || a.stops(b, normal))
    }

    /// Where the pieces meet, when so much of the step has gone.
    pub(super) fn meeting_point(&self, contact: &Contact, normal: Vec2, fraction: f32) -> Vec2 {
        let first = &self.bodies[contact.bodies[0]];
        let facing = self.facing(contact).after(self.relative_shift(contact) * fraction);
        first.position + first.shift * fraction + facing.patch(normal, contact.graze).point
    }
}
