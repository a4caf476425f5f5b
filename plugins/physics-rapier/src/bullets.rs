//! Keeping bullets from passing through bodies that move.
//!
//! rapier sweeps a bullet against where other bodies end the step, and never against another
//! bullet. So after its step, each bullet's path is tried against the paths of bullets and of fast
//! bodies. Two that cross are put back to where they met, and the next step solves their contact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use copra::standard::physics::backend::PieceContact;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::prelude::*;

use crate::pieces::Pieces;
use crate::recent::MovedColliders;

/// A body's way through the step. Times run from 0 to 1.
struct Path {
    body: RigidBodyHandle,
    shift: Vector,
    /// When it met another, and the shift that it has for a whole step from then on.
    turn: Option<(f32, Vector)>,
    /// Its places in `parts`.
    parts: Range<usize>,
}

impl Path {
    fn velocity(&self) -> Vector {
        self.turn.map_or(self.shift, |(_, after)| after)
    }

    /// Where it is at a time after any turn, from where rapier left it.
    fn offset(&self, time: f32) -> Vector {
        let (turned, after) = self.turn.unwrap_or((time, Vector::ZERO));
        self.shift * (turned - 1.0) + after * (time - turned)
    }
}

/// The bits of a time, which sort as it does; two parts; and whether each had turned by then.
type Impact = (u32, [usize; 2], [bool; 2]);

#[derive(Default)]
pub struct Bullets {
    /// Every bullet, and perhaps bodies that are gone or are bullets no longer.
    pub bodies: Vec<RigidBodyHandle>,
    starts: Vec<(RigidBodyHandle, Pose)>,
    paths: Vec<Path>,
    /// Colliders, each with its place in `paths`.
    parts: Vec<(ColliderHandle, usize)>,
    tree: Bvh,
    impacts: BinaryHeap<Reverse<Impact>>,
    /// Pairs with a sensor that came to overlap.
    sensed: Vec<[usize; 2]>,
}

fn is_fast(colliders: &ColliderSet, body: &RigidBody, shift: Vector) -> bool {
    let outruns =
        |&it: &ColliderHandle| shift.length() > colliders[it].shape().ccd_thickness() / 2.0;
    shift != Vector::ZERO && body.colliders().iter().any(outruns)
}

/// Whether rapier is about to sweep a bullet against a fast body. It would stop the bullet where
/// that body ends the step, though the body is not there yet.
pub fn is_fast_target(context: &PairFilterContext) -> bool {
    // In a sweep the second body is the target. At other times no body has anywhere to go.
    context.rigid_body2.map(|target| &context.bodies[target]).is_some_and(|target| {
        let center = target.local_center_of_mass();
        let shift = target.next_position() * center - target.position() * center;
        is_fast(context.colliders, target, shift)
    })
}

impl Bullets {
    pub fn before_step(&mut self, world: &PhysicsWorld) {
        self.bodies.retain(|&body| world.bodies.get(body).is_some_and(RigidBody::is_ccd_enabled));
        self.starts.clear();
        if !self.bodies.is_empty() {
            let movable = world.bodies.iter().filter(|(_, body)| !body.is_fixed());
            self.starts.extend(movable.map(|(handle, body)| (handle, *body.position())));
        }
    }

    pub fn after_step(
        &mut self,
        world: &mut PhysicsWorld,
        (pieces, recent): (&Pieces, &mut MovedColliders),
        touches: &mut Vec<PieceContact>,
    ) {
        if !self.list_paths(world) {
            return;
        }
        let leaves = (0..self.parts.len()).map(|part| (part, self.bounds(world, part, 0.0)));
        self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        for part in 0..self.parts.len() {
            self.find_impacts(world, pieces, part, None);
        }
        while let Some(Reverse((time, parts, turned))) = self.impacts.pop() {
            if self.have_turned(parts) == turned {
                self.meet(world, pieces, parts, f32::from_bits(time));
            }
        }
        self.report_crossed_sensors(world, touches);
        for path in self.paths.iter().filter(|path| path.turn.is_some()) {
            let body = &mut world.bodies[path.body];
            body.set_translation(body.translation() + path.offset(1.0), true);
            recent.add_body(world, path.body);
        }
    }

    /// Lists the bullets and the fast bodies, and says whether any two could cross.
    fn list_paths(&mut self, world: &PhysicsWorld) -> bool {
        self.paths.clear();
        self.parts.clear();
        let (mut any_fast, mut layers, mut bullets_meet) = (false, Group::NONE, Group::NONE);
        for &(handle, start) in &self.starts {
            let body = &world.bodies[handle];
            let shift = body.center_of_mass() - start * body.local_center_of_mass();
            let colliders = || body.colliders().iter().map(|&it| &world.colliders[it]);
            let is_fast = is_fast(&world.colliders, body, shift);
            if !(is_fast || body.is_ccd_enabled()) || !shift.is_finite() {
                continue;
            }
            any_fast |= is_fast;
            for groups in colliders().map(Collider::collision_groups) {
                layers |= groups.memberships;
                bullets_meet |= if body.is_ccd_enabled() { groups.filter } else { Group::NONE };
            }
            let first = self.parts.len();
            self.parts.extend(body.colliders().iter().map(|&it| (it, self.paths.len())));
            let parts = first..self.parts.len();
            self.paths.push(Path { body: handle, shift, turn: None, parts });
        }
        any_fast && self.paths.len() > 1 && layers.intersects(bullets_meet)
    }

    fn path(&self, part: usize) -> &Path {
        &self.paths[self.parts[part].1]
    }

    fn have_turned(&self, parts: [usize; 2]) -> [bool; 2] {
        parts.map(|part| self.path(part).turn.is_some())
    }

    fn collider<'a>(&self, world: &'a PhysicsWorld, part: usize) -> &'a Collider {
        &world.colliders[self.parts[part].0]
    }

    /// A part's pose at a time. Its angle is taken to be the last one throughout.
    fn pose(&self, world: &PhysicsWorld, part: usize, time: f32) -> Pose {
        let end = self.collider(world, part).position();
        Pose::from_parts(end.translation + self.path(part).offset(time), end.rotation)
    }

    /// The bounds of all that a part covers from a time on.
    fn bounds(&self, world: &PhysicsWorld, part: usize, from: f32) -> Aabb {
        let shape = self.collider(world, part).shape();
        let [start, end] =
            [from, 1.0].map(|time| shape.compute_aabb(&self.pose(world, part, time)));
        start.merged(&end)
    }

    /// Queues what a part runs into, from the start or from the time at which it turned.
    fn find_impacts(
        &mut self,
        world: &PhysicsWorld,
        pieces: &Pieces,
        part: usize,
        turned: Option<f32>,
    ) {
        let from = turned.unwrap_or_default();
        let area = self.bounds(world, part, from);
        for other in self.tree.leaves(|node| node.aabb().intersects(&area)) {
            let parts = [part, other as usize];
            if (turned.is_some() || parts[0] < parts[1])
                && self.can_meet(world, parts)
                && let Some(time) = self.time_of_impact(world, pieces, parts, from)
            {
                let impact = (time.to_bits(), parts, self.have_turned(parts));
                self.impacts.push(Reverse(impact));
            }
        }
    }

    fn is_sensing(&self, world: &PhysicsWorld, parts: [usize; 2]) -> bool {
        parts.iter().any(|&part| self.collider(world, part).is_sensor())
    }

    fn can_meet(&self, world: &PhysicsWorld, parts: [usize; 2]) -> bool {
        let [first, second] = parts.map(|part| self.path(part).body);
        let [one, other] = parts.map(|part| self.collider(world, part).collision_groups());
        let either = |test: fn(&RigidBody) -> bool| {
            test(&world.bodies[first]) || test(&world.bodies[second])
        };
        let mut joints = world.impulse_joints.joints_between(first, second);
        first != second
            && one.test(other)
            && either(RigidBody::is_ccd_enabled)
            && (either(RigidBody::is_dynamic) || self.is_sensing(world, parts))
            && joints.all(|(_, joint)| joint.data.contacts_enabled)
    }

    fn time_of_impact(
        &self,
        world: &PhysicsWorld,
        pieces: &Pieces,
        parts: [usize; 2],
        from: f32,
    ) -> Option<f32> {
        let [one, other] = parts.map(|part| self.collider(world, part));
        let [start, other_start] = parts.map(|part| self.pose(world, part, from));
        let closing = self.path(parts[0]).velocity() - self.path(parts[1]).velocity();
        // An overlap that stays shallow is the solver's to undo.
        let thickness = one.shape().ccd_thickness().min(other.shape().ccd_thickness());
        let shallow = pieces.slop.max(thickness / 4.0);
        if closing.length() <= shallow {
            return None;
        }
        let sensing = self.is_sensing(world, parts);
        let options = ShapeCastOptions {
            target_distance: if sensing { 0.0 } else { pieces.slop / 5.0 },
            ..ShapeCastOptions::with_max_time_of_impact(1.0 - from)
        };
        let (shape, other_shape) = (one.shape(), other.shape());
        let hit =
            cast_shapes(&start, closing, shape, &other_start, Vector::ZERO, other_shape, options);
        let hit = hit.ok().flatten()?;
        let time = from + hit.time_of_impact;
        let collides = || {
            closing.dot(start.rotation * hit.normal1) * (1.0 - time) > shallow
                && pieces.stops(one, hit.normal1)
                && pieces.stops(other, hit.normal2)
        };
        // rapier has dealt with what touched as the step began.
        (time > 0.0 && (sensing || collides())).then_some(time)
    }

    fn meet(&mut self, world: &PhysicsWorld, pieces: &Pieces, parts: [usize; 2], time: f32) {
        if self.is_sensing(world, parts) {
            return self.sensed.push(parts);
        }
        let paths = parts.map(|part| self.parts[part].1);
        let bodies = paths.map(|path| &world.bodies[self.paths[path].body]);
        // A bullet must not hold up a platform or a heavy body, so it goes along with those.
        let goes_on = [0, 1].map(|side| {
            let (own, other) = (bodies[side], bodies[1 - side]);
            let outweighs =
                !own.is_ccd_enabled() && other.is_dynamic() && own.mass() > other.mass();
            self.paths[paths[side]].turn.is_some() || !own.is_dynamic() || outweighs
        });
        let leader = goes_on.iter().position(|&goes_on| goes_on);
        let after = leader.map_or(Vector::ZERO, |side| self.paths[paths[side]].velocity());
        let turning = || (0..2).filter(|&side| !goes_on[side]).map(|side| paths[side]);
        turning().for_each(|path| self.paths[path].turn = Some((time, after)));
        for path in turning() {
            for part in self.paths[path].parts.clone() {
                self.find_impacts(world, pieces, part, Some(time));
            }
        }
    }

    /// Reports the overlaps that began and ended within the step. rapier sees those that last.
    fn report_crossed_sensors(&mut self, world: &PhysicsWorld, touches: &mut Vec<PieceContact>) {
        for &parts in &self.sensed {
            let [one, other] = parts.map(|part| self.collider(world, part));
            let relative =
                self.pose(world, parts[0], 1.0).inv_mul(&self.pose(world, parts[1], 1.0));
            let dispatcher = world.narrow_phase.query_dispatcher();
            let overlap = dispatcher.intersection_test(&relative, one.shape(), other.shape());
            if overlap.is_ok_and(|overlap| !overlap.intersecting) {
                let pieces = [one, other].map(|collider| collider.user_data as u32);
                let touch = |began| PieceContact { pieces, began, ..PieceContact::default() };
                touches.extend([touch(true), touch(false)]);
            }
        }
        self.sensed.clear();
    }
}
