//! Which contacts count: the rules for one-way pieces, chains and seams.

use std::f32::consts::FRAC_PI_4;

use copra::glam::Vec2;
use copra::standard::physics::backend::{Geometry, Piece};
use rapier2d::parry::query::contact;
use rapier2d::prelude::*;

use crate::bullets::is_fast_target;
use crate::pieces::Pieces;
use crate::seams::Approach;
use crate::{from_rapier, to_rapier};

// What a manifold's user data says of a pair with a one-way piece.
const UNDECIDED: u32 = 0;
const COLLIDING: u32 = 1;
const PASSING: u32 = 2;

impl Pieces {
    /// Whether two pieces are neighbours in a chain.
    pub fn are_chained(&self, one: &Collider, other: &Collider) -> bool {
        let geometry = |collider| Some(&self.selective(collider)?.geometry);
        let follows = |first, second| {
            matches!(
                (geometry(first), geometry(second)),
                (Some(&Geometry::Segment { to: join, after, .. }), Some(&Geometry::Segment { from, to, .. }))
                    if join == from && after == Some(to)
            )
        };
        one.parent() == other.parent() && (follows(one, other) || follows(other, one))
    }

    /// Whether a piece stops what meets it along a normal, which is out of it and in its space.
    pub fn stops(&self, collider: &Collider, normal: Vector) -> bool {
        let out = from_rapier(normal);
        self.selective(collider)
            .is_none_or(|piece| !is_wrong_way(piece, out) && piece.geometry.admits(out))
    }

    /// Whether a piece can stop a collider that lies in a direction from it.
    pub fn can_stop(&self, collider: &Collider, visitor: &Collider, towards: Vector) -> bool {
        let up = self.selective(collider).and_then(|piece| piece.one_way);
        collider.collision_groups().test(visitor.collision_groups())
            && up.is_none_or(|up| towards.dot(collider.rotation() * to_rapier(up)) > 0.0)
    }

    /// Whether a contact is with a side of either piece that is hidden at a seam.
    fn is_at_seam(&self, context: &ContactModificationContext) -> Option<bool> {
        let (colliders, contact) = (context.colliders, context.rigid()?);
        let ends = [contact.solver_contacts.first()?, contact.solver_contacts.last()?];
        let [first, second] = [context.collider1, context.collider2].map(|id| &colliders[id]);
        let is_hidden = |piece, visitor, points, normal| {
            Approach { pieces: self, piece, visitor }.is_hidden(colliders, points, normal)
        };
        Some(
            is_hidden(first, second, ends.map(|end| end.anchor1), *contact.normal)
                || is_hidden(second, first, ends.map(|end| end.anchor2), -*contact.normal),
        )
    }

    /// Whether a fast collider's path takes it over a seam of a piece.
    fn skims(&self, bodies: &RigidBodySet, target: &Collider, fast: &Collider) -> Option<bool> {
        let (body, offset) = (&bodies[fast.parent()?], fast.position_wrt_parent()?);
        let is_swept = body.is_dynamic() && body.position() != body.next_position();
        let path = || [body.position() * offset, body.next_position() * offset];
        Some(is_swept && Approach { pieces: self, piece: target, visitor: fast }.skims(path()))
    }

    /// Whether a collider is rising clear of a one-way piece. If it went straight through, rapier
    /// still has the contact with the underside, and would keep that for its way down.
    fn has_cleared(
        &self,
        bodies: &RigidBodySet,
        ledge: &Collider,
        other: &Collider,
    ) -> Option<bool> {
        let up = ledge.rotation() * to_rapier(self.selective(ledge)?.one_way?);
        let rising = bodies[other.parent()?].linvel() - bodies[ledge.parent()?].linvel();
        if rising.dot(up) <= self.slop {
            return None;
        }
        let gap =
            contact(ledge.position(), ledge.shape(), other.position(), other.shape(), f32::MAX);
        gap.ok()?.map(|gap| gap.dist > self.slop / 2.0 && gap.normal1.dot(up) > FRAC_PI_4.cos())
    }

    /// Whether a fast collider's path takes it along a chain, or the open way through a piece.
    fn lets_pass(&self, bodies: &RigidBodySet, target: &Collider, fast: &Collider) -> Option<bool> {
        let (piece, body) = (self.selective(target)?, &bodies[fast.parent()?]);
        let frame = bodies[target.parent()?].position();
        let center = fast.position_wrt_parent()? * fast.shape().compute_local_aabb().center();
        let [start, end] = [body.position(), body.next_position()]
            .map(|pose| from_rapier(frame.inverse_transform_point(pose * center)));
        Some(match (piece.one_way, &piece.geometry) {
            // Only a sweep, which comes after the solver, has somewhere to go.
            _ if body.position() == body.next_position() || !body.is_dynamic() => false,
            (Some(up), _) if up.dot(end - start) >= 0.0 => true,
            (_, &Geometry::Segment { from, to, .. }) => {
                let normal = (to - from).perp().normalize_or_zero();
                let normal = normal * normal.dot(start - from).signum();
                let core = fast.shape().ccd_thickness() / 4.0;
                normal.dot(start - end) < core && normal.dot(end - from) > core
            }
            _ => false,
        })
    }
}

fn is_wrong_way(piece: &Piece, out: Vec2) -> bool {
    piece.one_way.is_some_and(|up| up.dot(out) < FRAC_PI_4.cos())
}

impl PhysicsHooks for Pieces {
    /// rapier's sweep would cut a fast body's step short at each join and each one-way piece.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] =
            [context.collider1, context.collider2].map(|id| &context.colliders[id]);
        let passes = |target, fast| {
            self.lets_pass(context.bodies, target, fast) == Some(true)
                || self.has_cleared(context.bodies, target, fast) == Some(true)
                || self.skims(context.bodies, target, fast) == Some(true)
        };
        let is_skipped = passes(first, second) || passes(second, first) || is_fast_target(context);
        (!is_skipped).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pieces = [context.collider1, context.collider2]
            .map(|handle| self.selective(&context.colliders[handle]));
        let is_at_seam = self.is_at_seam(context) == Some(true);
        let Some(contact) = context.rigid_mut() else { return };
        // This decides nothing about a one-way piece, which the body may be sliding onto.
        if is_at_seam {
            return contact.solver_contacts.clear();
        }
        // No collider is turned on its body, so these are in the bodies' spaces.
        let normals = [contact.manifold.local_n1, contact.manifold.local_n2].map(from_rapier);
        let sides = || pieces.iter().zip(normals).filter_map(|(piece, out)| Some(((*piece)?, out)));
        let wrong_way = sides().any(|(piece, out)| is_wrong_way(piece, out));
        let apart = contact.solver_contacts.iter().all(|point| point.dist > 0.0);
        *contact.user_data = match *contact.user_data {
            _ if contact.solver_contacts.is_empty() => UNDECIDED,
            UNDECIDED if wrong_way => PASSING,
            PASSING if wrong_way || !apart => PASSING,
            _ => COLLIDING,
        };
        if *contact.user_data == PASSING || sides().any(|(piece, out)| !piece.geometry.admits(out))
        {
            contact.solver_contacts.clear();
        }
    }
}
