//! Pieces as rapier's colliders, and the rules for one-way pieces and the joins of chains.

use std::f32::consts::FRAC_PI_4;

use copra::Result;
use copra::standard::physics::backend::{Geometry, Piece};
use rapier2d::prelude::*;

use crate::{ById, from_rapier, to_rapier};

struct Entry {
    handle: ColliderHandle,
    /// Kept only if some of its contacts do not count.
    selective: Option<Box<Piece>>,
}

#[derive(Default)]
pub struct Pieces(ById<Entry>);

impl Pieces {
    pub fn add(
        &mut self,
        world: &mut PhysicsWorld,
        id: u32,
        piece: &Piece,
        body: RigidBodyHandle,
    ) -> ColliderHandle {
        let chained = matches!(
            piece.geometry,
            Geometry::Segment { before, after, .. } if before.or(after).is_some()
        );
        let selective = (chained || piece.one_way.is_some()).then(|| Box::new(piece.clone()));
        let mut hooks = ActiveHooks::empty();
        hooks.set(
            ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS,
            selective.is_some(),
        );
        let mut meets = ActiveCollisionTypes::default();
        if piece.sensor {
            meets |= ActiveCollisionTypes::KINEMATIC_KINEMATIC;
            meets |= ActiveCollisionTypes::KINEMATIC_FIXED;
        }
        let [layers, mask] = [piece.layers, piece.mask].map(Group::from_bits_retain);
        let collider = shape(&piece.geometry)
            .density(0.0)
            .friction(piece.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(piece.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(piece.sensor)
            .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
            .active_collision_types(meets)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(hooks)
            .user_data(id.into());
        let handle = world.insert_collider(collider, Some(body));
        self.0.insert(id, Entry { handle, selective });
        handle
    }

    pub fn remove(&mut self, world: &mut PhysicsWorld, id: u32) -> Result {
        world.remove_collider(self.0.remove(id)?.handle);
        Ok(())
    }
}

fn shape(geometry: &Geometry) -> ColliderBuilder {
    match *geometry {
        Geometry::Box { center, half_size } => {
            ColliderBuilder::cuboid(half_size.x, half_size.y).translation(to_rapier(center))
        }
        Geometry::Circle { center, radius } => {
            ColliderBuilder::ball(radius).translation(to_rapier(center))
        }
        Geometry::Capsule { from, to, radius } => {
            ColliderBuilder::capsule_from_endpoints(to_rapier(from), to_rapier(to), radius)
        }
        Geometry::Polygon { ref points } => {
            let corners = || points.iter().copied().map(to_rapier).collect();
            // rapier refuses a sliver, which is as good as its outline.
            ColliderBuilder::convex_polyline(corners())
                .unwrap_or_else(|| ColliderBuilder::polyline(corners(), None))
        }
        Geometry::Segment { from, to, .. } => {
            ColliderBuilder::segment(to_rapier(from), to_rapier(to))
        }
    }
}

// What a manifold's user data says of a pair with a one-way piece.
const UNDECIDED: u32 = 0;
const COLLIDING: u32 = 1;
const PASSING: u32 = 2;

impl Pieces {
    fn selective(&self, collider: &Collider) -> Option<&Piece> {
        self.0.get(collider.user_data as u32).ok()?.selective.as_deref()
    }

    /// Whether a fast collider's path takes it along a chain, or the open way through a piece.
    fn lets_by(&self, bodies: &RigidBodySet, target: &Collider, fast: &Collider) -> Option<bool> {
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

impl PhysicsHooks for Pieces {
    /// rapier's sweep would cut a fast body's step short at each join and each one-way piece.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] =
            [context.collider1, context.collider2].map(|id| &context.colliders[id]);
        let passes = |target, fast| self.lets_by(context.bodies, target, fast) == Some(true);
        (!passes(first, second) && !passes(second, first)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pieces = [context.collider1, context.collider2]
            .map(|handle| self.selective(&context.colliders[handle]));
        let Some(contact) = context.rigid_mut() else { return };
        // No collider is turned on its body, so these are in the bodies' spaces.
        let normals = [contact.manifold.local_n1, contact.manifold.local_n2].map(from_rapier);
        let sides = || pieces.iter().zip(normals).filter_map(|(piece, out)| Some(((*piece)?, out)));
        let wrong_way = sides()
            .any(|(piece, out)| piece.one_way.is_some_and(|up| up.dot(out) < FRAC_PI_4.cos()));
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
