//! One world: its changes and its step.

use copra::Result;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{BodySpec, Change, Motion, PieceContact, Step};
use rapier2d::prelude::*;

use crate::bullets::Bullets;
use crate::joints::Joints;
use crate::pieces::Pieces;
use crate::recent::MovedColliders;
use crate::touches::Touches;
use crate::{ById, from_rapier, to_rapier};

/// The greatest speed that a body's `velocity` may be given. rapier's own limit is far lower.
const TOP_SPEED: f32 = 1e7;

#[derive(Default)]
pub struct World {
    pub rapier: PhysicsWorld,
    pub recent: MovedColliders,
    pub pieces: Pieces,
    /// Kinematic bodies that have been given a velocity, until they stop.
    pub driven: Vec<RigidBodyHandle>,
    /// Pieces whose seams no body has come round to, so that they need no hook yet.
    pub unexposed: Vec<ColliderHandle>,
    /// Scratch for finding seams.
    pub changed: Vec<ColliderHandle>,
    pub near: Vec<ColliderHandle>,
    bodies: ById<RigidBodyHandle>,
    bullets: Bullets,
    joints: Joints,
    touches: Touches,
    pushed: Vec<RigidBodyHandle>,
    /// Since the last step.
    pub put_to_sleep: Vec<RigidBodyHandle>,
    awake: Vec<RigidBodyHandle>,
    were_awake: Vec<RigidBodyHandle>,
    /// By the index of each handle.
    is_awake: Vec<bool>,
    /// The cosine and sine for each motion.
    turns: Vec<[f32; 2]>,
}

impl World {
    pub fn new(units_per_meter: f32) -> Self {
        let mut world = Self::default();
        let parameters = &mut world.rapier.integration_parameters;
        parameters.length_unit = units_per_meter;
        parameters.normalized_max_linear_velocity = TOP_SPEED / units_per_meter;
        world.pieces.slop = parameters.allowed_linear_error();
        world.rapier.gravity = Vector::NAN;
        world
    }

    fn body(&mut self, id: u32) -> Result<&mut RigidBody> {
        Ok(&mut self.rapier.bodies[*self.bodies.get(id)?])
    }

    pub fn apply(&mut self, change: &Change) -> Result {
        match *change {
            Change::AddBody { id, position, angle, ref body } => {
                let pose = Pose::new(to_rapier(position), angle);
                let mut added = RigidBodyBuilder::dynamic().pose(pose).user_data(id.into()).build();
                configure(&mut added, body);
                let handle = self.rapier.insert_body(added);
                self.bullets.bodies.extend(body.bullet.then_some(handle));
                self.bodies.insert(id, handle);
            }
            Change::SetBody { id, body: ref spec } => {
                let handle = *self.bodies.get(id)?;
                let body = &mut self.rapier.bodies[handle];
                let former = (body.body_type(), body.is_ccd_enabled());
                self.bullets.bodies.extend((spec.bullet && !former.1).then_some(handle));
                configure(body, spec);
                // Its seams and its hooks depend on these.
                if (body.body_type(), spec.bullet) != former {
                    self.recent.add_body(&self.rapier, handle);
                }
            }
            Change::RemoveBody { id } => drop(self.rapier.remove_body(self.bodies.remove(id)?)),
            Change::Place { id, position, angle } => {
                let handle = *self.bodies.get(id)?;
                let body = &mut self.rapier.bodies[handle];
                body.set_position(Pose::new(to_rapier(position), angle), true);
                // rapier reuses the contacts of a pair that moves as one, though it keeps those of
                // a fixed body in the world's space. A new shape has them found again.
                for &handle in body.colliders().iter().filter(|_| body.is_fixed()) {
                    let collider = &mut self.rapier.colliders[handle];
                    collider.set_shape(collider.shared_shape().clone());
                }
                self.recent.add_body(&self.rapier, handle);
            }
            Change::SetVelocity { id, velocity, spin } => {
                let body = self.body(id)?;
                body.set_linvel(to_rapier(velocity), true);
                body.set_angvel(spin, true);
                if body.is_kinematic() {
                    self.driven.push(*self.bodies.get(id)?);
                }
            }
            Change::Push { id, force, torque } => {
                let body = self.body(id)?;
                body.add_force(to_rapier(force), true);
                body.add_torque(torque, true);
                self.pushed.push(*self.bodies.get(id)?);
            }
            Change::Sleep { id } => {
                self.body(id)?.sleep();
                self.put_to_sleep.push(*self.bodies.get(id)?);
            }
            Change::AddPiece { id, ref piece } => {
                let body = *self.bodies.get(piece.body)?;
                let handle = self.pieces.add(&mut self.rapier, id, piece, body);
                self.recent.add(&self.rapier, handle);
            }
            Change::RemovePiece { id } => self.pieces.remove(&mut self.rapier, id)?,
            Change::SetJoint { id, ref joint } => {
                let [first, second] = joint.bodies.map(|body| self.bodies.get(body).copied());
                self.joints.set(&mut self.rapier, id, joint, [first?, second?]);
            }
            Change::RemoveJoint { id } => self.joints.remove(&mut self.rapier, id)?,
        }
        Ok(())
    }

    pub fn step(
        &mut self,
        step: Step,
        motions: &mut Vec<Motion>,
        touches: &mut Vec<PieceContact>,
        overloaded: &mut Vec<u32>,
    ) {
        let gravity = to_rapier(step.gravity);
        let before = std::mem::replace(&mut self.rapier.gravity, gravity);
        if before != gravity && !before.is_nan() {
            self.rapier.wake_up_all(true);
        }
        self.rapier.integration_parameters.dt = step.dt;
        self.joints.before_step(&mut self.rapier);
        self.find_seams();
        self.wake_new_sleepers_that_touch();
        self.bullets.before_step(&self.rapier);
        self.rapier.step_with_events(&self.pieces, &self.touches);
        self.recent.clear();
        self.let_sleepers_sleep_again();
        for handle in self.pushed.drain(..) {
            if let Some(body) = self.rapier.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        // rapier stops and disables a body whose numbers overflow, and panics if it is then joined.
        for &handle in self.rapier.physics_pipeline.quarantine().bodies() {
            self.rapier.bodies[handle].set_enabled(true);
        }
        self.touches.list(&self.rapier, touches);
        self.bullets.after_step(&mut self.rapier, (&self.pieces, &mut self.recent), touches);
        self.list_motions(motions);
        self.stop_overflowed(motions);
        self.joints.list_overloaded(&self.rapier, overloaded);
    }

    /// rapier looks only at poses, so it meets a velocity that has overflowed a step late.
    fn stop_overflowed(&mut self, motions: &mut [Motion]) {
        for motion in
            motions.iter_mut().filter(|it| !(it.velocity.is_finite() && it.spin.is_finite()))
        {
            (motion.velocity, motion.spin) = Default::default();
            if let Ok(body) = self.body(motion.body) {
                body.set_vels(RigidBodyVelocity::zero(), false);
            }
        }
    }

    fn list_motions(&mut self, motions: &mut Vec<Motion>) {
        std::mem::swap(&mut self.awake, &mut self.were_awake);
        self.awake.clear();
        self.awake.extend(self.rapier.islands.active_bodies());
        let bodies = &self.rapier.bodies;
        let (first, turns) = (motions.len(), &mut self.turns);
        turns.clear();
        let mut motion = |body: &RigidBody| {
            turns.push([body.rotation().re, body.rotation().im]);
            motion_without_angle(body)
        };
        motions.extend(self.awake.iter().map(|&handle| motion(&bodies[handle])));
        // Only a body that has left the list can have fallen asleep, and bodies are slow to read.
        let place = |handle: &RigidBodyHandle| handle.into_raw_parts().0 as usize;
        self.is_awake.clear();
        self.is_awake.resize(self.awake.iter().map(place).max().map_or(0, |last| last + 1), false);
        self.awake.iter().for_each(|handle| self.is_awake[place(handle)] = true);
        let left =
            self.were_awake.iter().filter(|handle| self.is_awake.get(place(handle)) != Some(&true));
        let left = left.filter_map(|&handle| bodies.get(handle));
        motions.extend(left.filter(|body| body.is_sleeping()).map(motion));
        // In a loop of their own, the angles are worked out four at a time.
        for turn in turns.iter_mut() {
            *turn = [angle_of(turn[0], turn[1]); 2];
        }
        for (motion, &[angle, _]) in motions[first..].iter_mut().zip(&*turns) {
            motion.angle = angle;
        }
    }
}

fn motion_without_angle(body: &RigidBody) -> Motion {
    Motion {
        body: body.user_data as u32,
        position: from_rapier(body.translation()),
        angle: 0.0,
        velocity: from_rapier(body.linvel()),
        spin: body.angvel(),
        asleep: body.is_sleeping(),
    }
}

/// The angle of a unit complex number. It is a quarter of the cost of `atan2`, which otherwise
/// shows in every step, and as exact as an `f32` of an angle near a half turn can be.
#[inline]
fn angle_of(cos: f32, sin: f32) -> f32 {
    use std::f32::consts::{FRAC_PI_2, PI};
    let (x, y) = (cos.abs(), sin.abs());
    // The tangent of half the angle to the nearest axis is below 0.42, where this series is quick.
    let tangent = x.min(y) / (1.0 + x.max(y));
    let terms = [1.0, -3.0, 5.0, -7.0, 9.0, -11.0, 13.0, -15.0f32];
    let near =
        2.0 * tangent * terms.iter().rfold(0.0, |sum, term| sum * tangent * tangent + term.recip());
    let quadrant = if y > x { FRAC_PI_2 - near } else { near };
    if cos < 0.0 { PI - quadrant } else { quadrant }.copysign(sin)
}

fn configure(body: &mut RigidBody, spec: &BodySpec) {
    let kind = match spec.kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        _ => RigidBodyType::Fixed,
    };
    body.set_body_type(kind, true);
    let mass = MassProperties::new(to_rapier(spec.center), spec.mass, spec.inertia);
    body.set_additional_mass_properties(mass, true);
    body.set_gravity_scale(spec.gravity_scale, true);
    body.set_linear_damping(spec.linear_damping);
    body.set_angular_damping(spec.angular_damping);
    body.lock_rotations(spec.fixed_rotation, true);
    body.enable_ccd(spec.bullet);
    // Otherwise a wheel is held to an eighth of a turn in a step.
    body.set_allow_fast_rotation(!spec.bullet);
    let wanted = if spec.can_sleep {
        RigidBodyActivation::active()
    } else {
        RigidBodyActivation::cannot_sleep()
    };
    let activation = body.activation_mut();
    activation.normalized_linear_threshold = wanted.normalized_linear_threshold;
    activation.angular_threshold = wanted.angular_threshold;
    body.wake_up(true);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_velocity_that_has_overflowed_is_neither_reported_nor_kept() {
        let (mut world, mut motions) = (World::new(100.0), Vec::new());
        let body =
            BodySpec { kind: BodyKind::Dynamic, mass: 1.0, inertia: 1.0, ..BodySpec::default() };
        world
            .apply(&Change::AddBody { id: 0, position: Default::default(), angle: 0.0, body })
            .unwrap();
        let step = Step { dt: 0.01, ..Step::default() };
        world.step(step, &mut Vec::new(), &mut Vec::new(), &mut Vec::new());
        // As the solver's last pass may leave it, after the pose has been worked out.
        world.body(0).unwrap().set_angvel(f32::NAN, true);
        world.list_motions(&mut motions);
        world.stop_overflowed(&mut motions);
        assert_eq!((motions[0].spin, world.body(0).unwrap().angvel()), (0.0, 0.0));
    }

    #[test]
    fn angles_agree_with_atan2() {
        for step in -3141..=3141 {
            let (sin, cos) = (step as f32 / 1000.0).sin_cos();
            assert!((angle_of(cos, sin) - sin.atan2(cos)).abs() < 5e-7, "{step}");
        }
    }
}
