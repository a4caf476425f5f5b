//! Bodies that are added asleep, as those of a saved scene are.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::contact;
use rapier2d::prelude::*;

use crate::queries::visit;
use crate::recent::pose_of;
use crate::world::World;

impl World {
    /// rapier wakes a body when it finds a new contact, but leaves that contact out of the solver,
    /// so the body sinks into its floor. One that is awake beforehand is held up.
    pub fn wake_new_sleepers_that_touch(&mut self) {
        for i in 0..self.put_to_sleep.len() {
            let handle = self.put_to_sleep[i];
            if self.has_new_contact(handle) {
                self.rapier.bodies[handle].wake_up(true);
            }
        }
    }

    fn has_new_contact(&mut self, handle: RigidBodyHandle) -> bool {
        let PhysicsWorld { bodies, colliders, integration_parameters, .. } = &self.rapier;
        let (reach, mut found) = (integration_parameters.prediction_distance(), false);
        for &own in bodies.get(handle).map_or(&[][..], RigidBody::colliders) {
            if colliders[own].is_sensor() || !self.recent.contains(own) {
                continue;
            }
            let (own, pose) = (&colliders[own], pose_of(bodies, &colliders[own]));
            let area = own.shape().compute_aabb(&pose).loosened(reach);
            let test = |bounds: &Aabb| bounds.intersects(&area);
            visit(&self.rapier, &mut self.recent, test, |_, other| {
                let gap =
                    || contact(&pose, own.shape(), &pose_of(bodies, other), other.shape(), reach);
                found = found
                    || (other.parent() != Some(handle)
                        && !other.is_sensor()
                        && other.collision_groups().test(own.collision_groups())
                        && matches!(gap(), Ok(Some(_))));
            });
        }
        found
    }

    /// Those that were woken in this step sleep again as soon as the next finds them still.
    pub fn let_sleepers_sleep_again(&mut self) {
        for handle in self.put_to_sleep.drain(..) {
            if let Some(body) = self.rapier.bodies.get_mut(handle).filter(|it| !it.is_sleeping()) {
                let activation = body.activation_mut();
                activation.time_since_can_sleep = activation.time_until_sleep;
            }
        }
    }
}
