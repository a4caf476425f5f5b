//! Pieces as rapier's colliders.

use copra::Result;
use copra::standard::physics::backend::{Geometry, Piece};
use rapier2d::prelude::*;

use crate::{ById, to_rapier};

/// The end of a face that lies on a face of another piece. It is in its own collider's space.
#[derive(Clone, Copy, PartialEq)]
pub struct Seam {
    pub other: ColliderHandle,
    pub corner: Vector,
    pub normal: Vector,
}

struct Entry {
    handle: ColliderHandle,
    /// Kept only if some of its contacts do not count.
    selective: Option<Box<Piece>>,
    seams: Vec<Seam>,
    /// Whether a body has been on the open side of one of its seams.
    is_exposed: bool,
}

impl Entry {
    /// A pair with a hook is worked out afresh in every step, so only pieces that need one have it.
    fn hooks(&self, is_bullet: bool) -> ActiveHooks {
        match self.selective.is_some() || (self.is_exposed && !self.seams.is_empty()) {
            true => ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS,
            false if is_bullet => ActiveHooks::FILTER_CONTACT_PAIRS,
            false => ActiveHooks::empty(),
        }
    }
}

#[derive(Default)]
pub struct Pieces {
    entries: ById<Entry>,
    /// The overlap that the solver leaves alone.
    pub slop: f32,
}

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
        let entry = Entry {
            handle: ColliderHandle::invalid(),
            selective,
            seams: Vec::new(),
            is_exposed: false,
        };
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
            .active_hooks(entry.hooks(world.bodies[body].is_ccd_enabled()))
            .user_data(id.into());
        let handle = world.insert_collider(collider, Some(body));
        self.entries.insert(id, Entry { handle, ..entry });
        handle
    }

    pub fn remove(&mut self, world: &mut PhysicsWorld, id: u32) -> Result {
        world.remove_collider(self.entries.remove(id)?.handle);
        Ok(())
    }

    fn entry(&self, collider: &Collider) -> Option<&Entry> {
        self.entries.get(collider.user_data as u32).ok()
    }

    pub fn selective(&self, collider: &Collider) -> Option<&Piece> {
        self.entry(collider)?.selective.as_deref()
    }

    pub fn seams(&self, collider: &Collider) -> &[Seam] {
        self.entry(collider).map_or(&[], |entry| &entry.seams)
    }

    pub fn seams_mut(&mut self, id: u32) -> &mut Vec<Seam> {
        &mut self.entries.get_mut(id).expect("each collider is a piece").seams
    }

    pub fn has_unexposed_seams(&self, collider: &Collider) -> bool {
        self.entry(collider).is_some_and(|entry| !entry.is_exposed && !entry.seams.is_empty())
    }

    pub fn expose(&mut self, world: &mut PhysicsWorld, handle: ColliderHandle) {
        if let Ok(entry) = self.entries.get_mut(world.colliders[handle].user_data as u32) {
            entry.is_exposed = true;
        }
        self.update_hooks(world, handle);
    }

    pub fn update_hooks(&self, world: &mut PhysicsWorld, handle: ColliderHandle) {
        let collider = &world.colliders[handle];
        let is_bullet = collider.parent().is_some_and(|body| world.bodies[body].is_ccd_enabled());
        let wanted = self.entry(collider).map(|entry| entry.hooks(is_bullet));
        if let Some(hooks) = wanted.filter(|&hooks| hooks != collider.active_hooks()) {
            world.colliders[handle].set_active_hooks(hooks);
        }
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
