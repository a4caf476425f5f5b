//! Reporting the pairs that begin or cease to touch.

use copra::standard::physics::backend::PieceContact;

use super::{Contact, NEAR, World};
use crate::separation::Gap;

impl World {
    pub(super) fn report_touches(&mut self, touches: &mut Vec<PieceContact>) {
        for i in 0..self.contacts.len() {
            let contact = &self.contacts[i];
            if contact.dormant {
                continue;
            }
            let pushed = contact.engaged && contact.impulse > 0.0;
            let gap = self.facing(contact).after(self.relative_shift(contact)).gap();
            let touching = match contact.sensor {
                true => gap.distance <= 0.0 || self.flew_through(contact),
                false => pushed || self.lies_against(contact, gap),
            };
            if touching != contact.touching {
                let (point, normal, impulse) = match pushed {
                    true => (contact.point, contact.gap.normal, contact.impulse),
                    false => (self.meeting_point(contact, gap.normal, 1.0), gap.normal, 0.0),
                };
                let impulse = impulse.min(f32::MAX);
                touches.push(PieceContact {
                    pieces: contact.pieces,
                    began: touching,
                    point,
                    normal,
                    impulse,
                });
            }
            let contact = &mut self.contacts[i];
            contact.touching = touching;
            contact.passing &= gap.distance <= 0.0;
        }
    }

    /// Whether one piece crossed the other within the step.
    fn flew_through(&self, contact: &Contact) -> bool {
        !contact.touching && self.facing(contact).sweep(self.relative_shift(contact), 0.0).is_some()
    }

    /// Whether two solid pieces that do not push each other are touching all the same.
    fn lies_against(&self, contact: &Contact, gap: Gap) -> bool {
        if contact.touching {
            return gap.distance <= NEAR * contact.graze;
        }
        // A blow that is about to land is reported when it does, with its impulse.
        let [a, b] = contact.bodies.map(|id| self.bodies[id].velocity);
        let closing = (a - b).dot(gap.normal) > self.scale.rest_speed;
        gap.distance <= 0.1 * contact.graze && !closing && self.collides(contact, gap.normal)
    }
}
