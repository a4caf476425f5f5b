//! Sleep. Dynamic bodies that are near each other make an island, which sleeps all at once.

use super::{NEAR, World};

/// How many seconds an island rests before it sleeps.
const REST_BEFORE_SLEEP: f32 = 0.5;

impl World {
    pub(super) fn put_islands_to_sleep(&mut self, dt: f32) {
        for &id in &self.active {
            let body = &mut self.bodies[id];
            let speed = body.velocity.length().max(body.shift.length() / dt);
            let rests = body.is_dynamic() && body.spec.can_sleep && speed < self.scale.rest_speed;
            body.rested = if rests { body.rested + dt } else { 0.0 };
        }
        for i in 0..self.contacts.len() {
            let contact = &self.contacts[i];
            let [a, b] = contact.bodies;
            let near = contact.gap.distance <= NEAR * contact.graze;
            if !near || contact.sensor || contact.dormant {
                continue;
            }
            // A kinematic body that is under way never rests, and so keeps its riders awake.
            let joins = |id| {
                let body = &self.bodies[id];
                body.paired && (body.is_dynamic() || body.is_driven())
            };
            if joins(a) && joins(b) {
                let (a, b) = (self.island_of(a), self.island_of(b));
                let (restless, other) =
                    if self.bodies[a].rested < self.bodies[b].rested { (a, b) } else { (b, a) };
                self.bodies[other].island = restless;
            }
        }
        for i in 0..self.active.len() {
            let island = self.island_of(self.active[i]);
            if self.bodies[island].rested >= REST_BEFORE_SLEEP {
                self.bodies[self.active[i]].sleep();
            }
        }
    }

    /// The body that stands for a body's island: the one that has rested least.
    fn island_of(&mut self, mut id: u32) -> u32 {
        while self.bodies[id].island != id {
            let further = self.bodies[self.bodies[id].island].island;
            self.bodies[id].island = further;
            id = further;
        }
        id
    }
}
