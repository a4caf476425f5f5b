//! Rays and areas.

use copra::prelude::*;
use copra::standard::physics::backend::PieceHit;

use super::{Body, World};
use crate::bounds::Bounds;
use crate::hierarchy::Hierarchy;

/// A hierarchy for the pieces that move and one for the static ones. Each is built when a ray
/// needs it, so a game that casts none pays nothing, and a level's is built once.
#[derive(Default)]
pub struct RayIndex {
    hierarchies: [Hierarchy; 2],
    current: [bool; 2],
}

impl RayIndex {
    pub fn invalidate(&mut self, changed: &Body) {
        self.current[usize::from(changed.indexed_as_static)] = false;
    }
}

impl World {
    pub fn pieces_near(&self, area: Bounds, pieces: &mut Vec<u32>) {
        self.quadtree.query(area, |id| pieces.push(id));
    }

    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, hits: &mut Vec<PieceHit>) {
        if self.rays.current != [true; 2] {
            self.index_for_rays();
        }
        for hierarchy in &self.rays.hierarchies {
            hierarchy.query(from, to, |id| hits.extend(self.hit(id, from, to)));
        }
    }

    fn index_for_rays(&mut self) {
        for (_, body) in self.bodies.iter_mut() {
            if body.indexed_as_static != body.is_static() {
                (body.indexed_as_static, self.rays.current) = (body.is_static(), [false; 2]);
            }
        }
        for is_static in [false, true] {
            let index = usize::from(is_static);
            if !std::mem::replace(&mut self.rays.current[index], true) {
                let bodies = self.bodies.iter().filter(|(_, body)| body.is_static() == is_static);
                self.rays.hierarchies[index].rebuild(bodies.flat_map(|(_, body)| {
                    body.pieces.iter().map(|&id| (id, self.pieces[id].surroundings(body.position)))
                }));
            }
        }
    }

    pub(super) fn hit(&self, id: u32, from: Vec2, to: Vec2) -> Option<PieceHit> {
        let piece = &self.pieces[id];
        let Body { position, rotation, .. } = self.bodies[piece.spec.body];
        let [from, to] = [from, to].map(|end| vec2(rotation.x, -rotation.y).rotate(end - position));
        if piece.targets.iter().any(|target| target.contains(from)) {
            return None;
        }
        let hits = piece.targets.iter().filter_map(|target| target.cast_ray(from, to));
        let hit = hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
        Some(PieceHit { piece: id, fraction: hit.fraction, normal: rotation.rotate(hit.normal) })
    }
}
