//! Rays and areas.

use copra::glam::Vec2;
use copra::standard::physics::backend::PieceHit;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::RayCast;
use rapier2d::prelude::*;

use crate::world::World;
use crate::{from_rapier, to_rapier};

impl World {
    /// Visits each collider whose bounds pass a test, with its pose as of the last change.
    fn visit(&mut self, test: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(&Collider, Pose)) {
        // rapier moves colliders only when it steps, so those changed since are tried one by one.
        let index = |handle: &ColliderHandle| handle.into_raw_parts();
        self.misplaced.sort_unstable_by_key(index);
        self.misplaced.dedup();
        let PhysicsWorld { colliders, bodies, .. } = &self.rapier;
        for collider in self.misplaced.iter().filter_map(|&handle| colliders.get(handle)) {
            if let Some((body, offset)) = collider.parent().zip(collider.position_wrt_parent()) {
                let pose = bodies[body].position() * offset;
                if test(&collider.shape().compute_aabb(&pose)) {
                    visit(collider, pose);
                }
            }
        }
        for leaf in self.rapier.query_pipeline().bvh.leaves(|node| test(&node.aabb())) {
            if let Some((collider, handle)) = colliders.get_unknown_gen(leaf)
                && self.misplaced.binary_search_by_key(&index(&handle), index).is_err()
            {
                visit(collider, *collider.position());
            }
        }
    }

    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, hits: &mut Vec<PieceHit>) {
        let ray = Ray::new(to_rapier(from), to_rapier(to - from));
        self.visit(
            |bounds| bounds.intersects_local_ray(&ray, 1.0),
            |collider, pose| {
                let hit = collider.shape().cast_ray_and_get_normal(&pose, &ray, 1.0, true);
                // From inside, a solid shape is hit at once.
                hits.extend(hit.filter(|hit| hit.time_of_impact > 0.0).map(|hit| PieceHit {
                    piece: collider.user_data as u32,
                    fraction: hit.time_of_impact,
                    normal: from_rapier(hit.normal).normalize_or_zero(),
                }));
            },
        );
    }

    pub fn pieces_near(&mut self, min: Vec2, max: Vec2, pieces: &mut Vec<u32>) {
        let area = Aabb::new(to_rapier(min), to_rapier(max));
        self.visit(
            |bounds| bounds.intersects(&area),
            |collider, _| pieces.push(collider.user_data as u32),
        );
    }
}
