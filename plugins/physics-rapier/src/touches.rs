//! Turning rapier's collision events into touches.

use std::sync::{Mutex, PoisonError};

use copra::standard::physics::backend::PieceContact;
use rapier2d::prelude::*;

use crate::from_rapier;

#[derive(Default)]
pub struct Touches {
    events: Mutex<Vec<CollisionEvent>>,
    /// Pairs that rapier counts as colliding, which it does while there is still a gap.
    near: Vec<[ColliderHandle; 2]>,
}

impl Touches {
    pub fn list(&mut self, world: &PhysicsWorld, touches: &mut Vec<PieceContact>) {
        for event in self.events.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let pair = [event.collider1(), event.collider2()];
            if event.started() && !event.sensor() {
                self.near.push(pair);
            } else if let Some(pieces) = pieces(world, pair) {
                touches.push(PieceContact {
                    pieces,
                    began: event.started(),
                    ..PieceContact::default()
                });
            }
        }
        self.near.retain(|&[first, second]| {
            let pair = world.narrow_phase.contact_pair(first, second);
            let Some(pair) = pair.filter(|pair| pair.has_any_active_contact()) else {
                return false;
            };
            let touch = contact_of(world, pair);
            touches.extend(touch);
            touch.is_none()
        });
    }
}

fn pieces(world: &PhysicsWorld, pair: [ColliderHandle; 2]) -> Option<[u32; 2]> {
    let [first, second] = pair.map(|handle| Some(world.colliders.get(handle)?.user_data as u32));
    Some([first?, second?])
}

/// The touch of a pair, once the solver has pushed it apart or it has no gap.
fn contact_of(world: &PhysicsWorld, pair: &ContactPair) -> Option<PieceContact> {
    let data = &pair.manifolds().iter().find(|found| !found.data.solver_contacts.is_empty())?.data;
    let impulse = pair.total_impulse_magnitude();
    let gap = data.solver_contacts.iter().map(|contact| contact.dist).fold(f32::MAX, f32::min);
    let slop = world.integration_parameters.allowed_linear_error();
    if impulse <= 0.0 && gap > slop * 0.01 {
        return None;
    }
    let (mut sum, mut count) = (Vector::ZERO, 0.0);
    for contact in data.solver_contacts.iter().filter(|contact| contact.dist <= gap + slop) {
        let (first, second) = data.solver_contact_world_points(contact, &world.bodies);
        sum += first + second;
        count += 2.0;
    }
    let point = sum / count;
    let bodies = [&world.bodies[data.rigid_body1?], &world.bodies[data.rigid_body2?]];
    Some(PieceContact {
        pieces: pieces(world, [pair.collider1, pair.collider2])?,
        began: true,
        point: from_rapier(point),
        normal: from_rapier(data.normal),
        impulse: impulse + impulse_to_come(bodies, point, data.normal),
    })
}

/// A blow that lands at the very end of a step is finished in the next.
fn impulse_to_come(bodies: [&RigidBody; 2], point: Vector, normal: Vector) -> f32 {
    let [first, second] = bodies.map(|body| body.velocity_at_point(point).dot(normal));
    let yielding = |body: &&RigidBody| {
        let (mass, arm) =
            (body.mass_properties(), (point - body.center_of_mass()).perp_dot(normal));
        mass.effective_inv_mass.x + mass.effective_world_inv_inertia * arm * arm
    };
    let yielding: f32 = bodies.iter().map(yielding).sum();
    if yielding > 0.0 { (first - second).max(0.0) / yielding } else { 0.0 }
}

impl EventHandler for Touches {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.events.lock().unwrap_or_else(PoisonError::into_inner).push(event);
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
