//! Seams: where a surface goes on from one piece to another.
//!
//! A body sinks a little into what it slides on, so it would strike the hidden side of the next
//! piece. Each piece lists the pieces that carry on from its corners, and a contact that one of
//! those covers is dropped.

mod approach;

use std::cell::Cell;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::*;

pub use approach::Approach;

use crate::pieces::Seam;
use crate::queries::visit;
use crate::recent::pose_of;
use crate::world::World;

/// The most that a piece keeps, however many pieces are heaped on its corners.
const MOST_SEAMS: usize = 32;
/// Past so many unexposed pieces, or colliders in front of a seam, a hook costs less than looking.
const MOST_WATCHED: usize = 16;
/// Faces whose normals have a greater cosine are one surface. A wall on a floor is not.
const SAME_SURFACE: f32 = 0.1;

#[derive(Clone, Copy)]
struct Face {
    ends: [Vector; 2],
    normal: Vector,
}

/// Visits a shape's flat faces. The ends of a segment count as faces without length.
fn for_each_face(shape: &dyn Shape, pose: &Pose, mut visit: impl FnMut(Face)) {
    let mut face = |ends: [Vector; 2], normal: Vector| {
        visit(Face { ends: ends.map(|end| pose * end), normal: pose.rotation * normal });
    };
    let mut outline = |points: &[Vector], radius: f32| {
        for (i, &from) in points.iter().enumerate() {
            let to = points[(i + 1) % points.len()];
            let along = (to - from).normalize_or_zero();
            face([from, to].map(|end| end - along.perp() * radius), -along.perp());
            if points.len() == 2 && radius == 0.0 {
                face([to, to], along);
            }
        }
    };
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            let half = cuboid.half_extents;
            let flipped = Vector::new(half.x, -half.y);
            outline(&[-half, flipped, half, -flipped], 0.0);
        }
        TypedShape::ConvexPolygon(polygon) => outline(polygon.points(), 0.0),
        TypedShape::Segment(segment) => outline(&[segment.a, segment.b], 0.0),
        TypedShape::Capsule(capsule) => {
            outline(&[capsule.segment.a, capsule.segment.b], capsule.radius);
        }
        _ => {}
    }
}

/// Whether two colliders can make one surface. Separate dynamic bodies never lie exactly flush.
fn can_join(bodies: &RigidBodySet, pair: [&Collider; 2]) -> bool {
    let is_dynamic = |it: &Collider| it.parent().is_some_and(|body| bodies[body].is_dynamic());
    !pair.iter().any(|it| it.is_sensor())
        && (pair[0].parent() == pair[1].parent() || !pair.into_iter().any(is_dynamic))
}

impl World {
    /// Brings the seams up to date with the pieces that are new or have moved.
    pub fn find_seams(&mut self) {
        let mut changed = std::mem::take(&mut self.changed);
        changed.extend(self.recent.iter());
        let bodies = &self.rapier.bodies;
        self.driven.sort_unstable_by_key(|body| body.into_raw_parts());
        self.driven.dedup();
        self.driven.retain(|&handle| {
            let body = bodies.get(handle).filter(|body| body.is_kinematic());
            changed.extend(body.into_iter().flat_map(RigidBody::colliders));
            body.is_some_and(RigidBody::is_moving)
        });
        changed.drain(..).for_each(|handle| self.find_seams_of(handle));
        self.changed = changed;
        self.expose_seams();
    }

    /// Gives hooks to the pieces whose seams a body could reach. A bin has seams on its outside,
    /// and the pile in it should not pay for them.
    fn expose_seams(&mut self) {
        let mut unexposed = std::mem::take(&mut self.unexposed);
        unexposed.sort_unstable_by_key(|handle| handle.into_raw_parts());
        unexposed.dedup();
        let are_many = unexposed.len() > MOST_WATCHED;
        unexposed.retain(|&handle| {
            let collider = self.rapier.colliders.get(handle);
            if !collider.is_some_and(|it| self.pieces.has_unexposed_seams(it)) {
                return false;
            }
            let is_exposed = are_many || self.may_face_a_body(handle);
            if is_exposed {
                self.pieces.expose(&mut self.rapier, handle);
            }
            !is_exposed
        });
        self.unexposed = unexposed;
    }

    fn may_face_a_body(&mut self, handle: ColliderHandle) -> bool {
        let (bodies, collider) = (&self.rapier.bodies, &self.rapier.colliders[handle]);
        let pose = pose_of(bodies, collider);
        self.pieces.seams(collider).iter().any(|seam| {
            let (corner, normal) = (pose * seam.corner, pose.rotation * seam.normal);
            let found = Cell::new(0);
            let is_in_front = |bounds: &Aabb| {
                let reach = bounds.half_extents().dot(normal.abs());
                found.get() < MOST_WATCHED && (bounds.center() - corner).dot(normal) + reach > 0.0
            };
            visit(&self.rapier, &mut self.recent, is_in_front, |_, other| {
                let is_fixed = other.parent().is_none_or(|body| bodies[body].is_fixed());
                found.set(if is_fixed { found.get() + 1 } else { MOST_WATCHED });
            });
            found.get() >= MOST_WATCHED
        })
    }

    fn find_seams_of(&mut self, handle: ColliderHandle) {
        let PhysicsWorld { bodies, colliders, .. } = &self.rapier;
        let Some(collider) = colliders.get(handle) else { return };
        let id = collider.user_data as u32;
        let body = collider.parent().map(|body| &bodies[body]);
        let mut near = std::mem::take(&mut self.near);
        if !collider.is_sensor()
            && body.is_some_and(|body| !body.is_dynamic() || body.colliders().len() > 1)
        {
            let area = collider.shape().compute_aabb(&pose_of(bodies, collider));
            let area = area.loosened(self.pieces.slop);
            let test = |bounds: &Aabb| bounds.intersects(&area);
            visit(&self.rapier, &mut self.recent, test, |found, other| {
                let joins = found != handle
                    && can_join(bodies, [collider, other])
                    && !self.pieces.are_chained(collider, other);
                near.extend(joins.then_some(found));
            });
        }
        self.pieces.seams_mut(id).clear();
        for other in near.drain(..) {
            self.add_seams(handle, other);
            // One that is recent has a turn of its own.
            if !self.recent.contains(other) {
                self.add_seams(other, handle);
                self.pieces.update_hooks(&mut self.rapier, other);
            }
        }
        self.pieces.update_hooks(&mut self.rapier, handle);
        self.near = near;
    }

    /// Adds the seams at the corners of one piece that lie on another.
    fn add_seams(&mut self, handle: ColliderHandle, other: ColliderHandle) {
        let PhysicsWorld { bodies, colliders, .. } = &self.rapier;
        let (own, theirs, slop) = (&colliders[handle], &colliders[other], self.pieces.slop);
        let seams = self.pieces.seams_mut(own.user_data as u32);
        seams.retain(|seam| seam.other != other && colliders.contains(seam.other));
        let relative = pose_of(bodies, own).inv_mul(&pose_of(bodies, theirs));
        let area = theirs.shape().compute_aabb(&relative).loosened(slop);
        for_each_face(own.shape(), &Pose::IDENTITY, |Face { ends, normal }| {
            for corner in ends.into_iter().filter(|&end| area.contains_local_point(end)) {
                for_each_face(theirs.shape(), &relative, |face| {
                    let (seam, [from, to]) = (Seam { other, corner, normal }, face.ends);
                    if seams.len() < MOST_SEAMS
                        && face.normal.dot(normal) > SAME_SURFACE
                        && Segment::new(from, to).distance_to_local_point(corner, true) <= slop
                        && !seams.contains(&seam)
                    {
                        seams.push(seam);
                    }
                });
            }
        });
        self.unexposed.extend(self.pieces.has_unexposed_seams(own).then_some(handle));
    }
}

#[cfg(test)]
mod tests {
    use copra::glam::{Vec2, vec2};
    use copra::standard::physics::BodyKind;
    use copra::standard::physics::backend::{BodySpec, Change, Geometry, Piece, Step};

    use super::*;

    /// How many pieces have a hook, in a bin with flush sides and with a crate at a place.
    fn hooks_with_crate_at(place: Vec2) -> usize {
        let mut world = World::new(100.0);
        let boxes = [
            (BodyKind::Static, vec2(0.0, -50.0), vec2(500.0, 50.0)),
            (BodyKind::Static, vec2(450.0, 200.0), vec2(50.0, 200.0)),
            (BodyKind::Dynamic, place, Vec2::splat(10.0)),
        ];
        for (id, (kind, position, half_size)) in (0..).zip(boxes) {
            let body = BodySpec { kind, mass: 1.0, inertia: 1.0, ..BodySpec::default() };
            let geometry = Geometry::Box { center: Vec2::ZERO, half_size };
            let piece = Piece { body: id, geometry, layers: 1, mask: 1, ..Piece::default() };
            world.apply(&Change::AddBody { id, position, angle: 0.0, body }).unwrap();
            world.apply(&Change::AddPiece { id, piece }).unwrap();
        }
        for _ in 0..2 {
            let step = Step { dt: 0.01, ..Step::default() };
            world.step(step, &mut Vec::new(), &mut Vec::new(), &mut Vec::new());
        }
        world.rapier.colliders.iter().filter(|(_, it)| !it.active_hooks().is_empty()).count()
    }

    #[test]
    fn what_lies_in_a_bin_pays_nothing_for_the_seams_on_its_outside() {
        assert_eq!(hooks_with_crate_at(vec2(390.0, 10.0)), 0);
        assert_eq!(hooks_with_crate_at(vec2(510.0, 100.0)), 2);
    }
}
