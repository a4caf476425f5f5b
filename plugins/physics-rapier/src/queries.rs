//! Rays and areas.

use copra::glam::Vec2;
use copra::standard::physics::backend::PieceHit;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::RayCast;
use rapier2d::parry::shape::FeatureId;
use rapier2d::prelude::*;

use crate::recent::{MovedColliders, pose_of};
use crate::world::World;
use crate::{from_rapier, to_rapier};

/// Visits each collider whose bounds pass a test, as of the last change.
pub fn visit(
    world: &PhysicsWorld,
    recent: &mut MovedColliders,
    test: impl Fn(&Aabb) -> bool,
    mut visit: impl FnMut(ColliderHandle, &Collider),
) {
    recent.build_trees();
    recent.visit(&test, |handle| {
        if let Some(collider) = world.colliders.get(handle) {
            visit(handle, collider);
        }
    });
    for leaf in world.query_pipeline().bvh.leaves(|node| test(&node.aabb())) {
        if let Some((collider, handle)) = world.colliders.get_unknown_gen(leaf)
            && !recent.contains(handle)
        {
            visit(handle, collider);
        }
    }
}

/// rapier's own test can let a ray through the join of two segments. Here both put their shared end
/// on the same side of the ray, so one of them is hit.
fn cross_segment(ray: &Ray, ends: [Vector; 2]) -> Option<RayIntersection> {
    let [first, second] = ends.map(|end| ray.dir.perp_dot(end - ray.origin));
    if first.min(second) > 0.0 || first.max(second) < 0.0 {
        return None;
    }
    let time_of = |point: Vector| (point - ray.origin).dot(ray.dir) / ray.dir.length_squared();
    let (time, normal) = if first == second {
        // It comes end on.
        (time_of(ends[0]).min(time_of(ends[1])), -ray.dir)
    } else {
        let across = (ends[1] - ends[0]).perp();
        let time = across.dot(ends[0] - ray.origin) / across.dot(ray.dir);
        (time, across * -across.dot(ray.dir).signum())
    };
    (time <= 1.0).then(|| RayIntersection::new(time, normal, FeatureId::Unknown))
}

impl World {
    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, hits: &mut Vec<PieceHit>) {
        let ray = Ray::new(to_rapier(from), to_rapier(to - from));
        let test = |bounds: &Aabb| bounds.intersects_local_ray(&ray, 1.0);
        visit(&self.rapier, &mut self.recent, test, |_, collider| {
            let pose = pose_of(&self.rapier.bodies, collider);
            let hit = match collider.shape().as_segment() {
                Some(segment) => cross_segment(&ray, [segment.a, segment.b].map(|end| pose * end)),
                None => collider.shape().cast_ray_and_get_normal(&pose, &ray, 1.0, true),
            };
            // From inside, a solid shape is hit at once.
            hits.extend(hit.filter(|hit| hit.time_of_impact > 0.0).map(|hit| PieceHit {
                piece: collider.user_data as u32,
                fraction: hit.time_of_impact,
                normal: from_rapier(hit.normal).normalize_or_zero(),
            }));
        });
    }

    pub fn pieces_near(&mut self, min: Vec2, max: Vec2, pieces: &mut Vec<u32>) {
        let area = Aabb::new(to_rapier(min), to_rapier(max));
        let test = |bounds: &Aabb| bounds.intersects(&area);
        visit(&self.rapier, &mut self.recent, test, |_, it| pieces.push(it.user_data as u32));
    }
}
