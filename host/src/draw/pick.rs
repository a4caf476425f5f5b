//! Finding the nodes under a point or a rectangle of the screen.

use copra::Rect;
use copra_abi::NodeId;
use glam::{Affine2, Vec2};

use super::{Drawing, Style};
use crate::scene::{Scene, flag};

fn in_triangle([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
    let area = (b - a).perp_dot(c - a);
    area != 0.0 && sides.iter().all(|side| side * area >= 0.0)
}

impl Drawing {
    /// Lists the shown nodes of a subtree that have all these flags and touch `area`, topmost first.
    pub fn pick(
        &mut self,
        scene: &mut Scene,
        root: u32,
        area: Rect,
        flags: u32,
        mut found: impl FnMut(NodeId),
    ) {
        scene.update_world();
        self.order.update(scene);
        let mut spare = Vec::new();
        for &slot in self.order.drawn(scene, root, &mut spare).iter().rev() {
            let scope = self.order.scopes[slot as usize];
            if scene.flags[slot as usize] & flags != flags
                || scene.has(slot, flag::FIXTURE)
                || scope.is_stencil()
            {
                continue;
            }
            let is_point = area.size == Vec2::ZERO;
            let unclipped = |owner| !is_point || self.lets_through(scene, owner, area.origin);
            if self.touches_box(scene, slot, area) && self.order.scope_owners(scope).all(unclipped)
            {
                found(scene.id(slot));
            }
        }
    }

    fn cameras_above(&self, slot: u32) -> Affine2 {
        self.scopes.through(self.order.scope_owners(self.order.scopes[slot as usize]))
    }

    fn touches_box(&self, scene: &Scene, slot: u32, area: Rect) -> bool {
        let shown = self.cameras_above(slot) * scene.world(slot);
        Rect::from_size(scene.shape[slot as usize].size).touches(shown, area)
    }

    fn lets_through(&self, scene: &Scene, owner: u32, point: Vec2) -> bool {
        let Some(clip) = self.scopes.clips.get(&owner) else { return true };
        let inside = match scene.try_slot(clip.stencil) {
            _ if clip.stencil.is_none() => {
                self.touches_box(scene, owner, Rect { origin: point, size: Vec2::ZERO })
            }
            Some(stencil) => {
                let point = self.cameras_above(owner).inverse().transform_point2(point);
                let mut spare = Vec::new();
                self.order
                    .drawn(scene, stencil, &mut spare)
                    .iter()
                    .any(|&slot| self.covers(scene, slot, point))
            }
            None => false,
        };
        inside != clip.inverted
    }

    /// Whether a node's quads or triangles, transparent or not and stamps aside, cover a point of the scene.
    fn covers(&self, scene: &Scene, slot: u32, point: Vec2) -> bool {
        self.pieces.of(slot).any(|index| {
            let piece = &self.pieces.all[index as usize];
            let point = if piece.scene_space {
                point
            } else {
                scene.world(slot).inverse().transform_point2(point)
            };
            let run = piece.start as usize..(piece.start + piece.count) as usize;
            if piece.style.has(Style::MESH) {
                let corner = |index: u32| {
                    self.pieces.vertices.items[run.start + index as usize].position.into()
                };
                let triangles = self.pieces.triangles[&index].as_chunks().0;
                return triangles.iter().any(|triangle| in_triangle(triangle.map(corner), point));
            }
            !piece.style.has(Style::STAMPED)
                && self.pieces.quads.items[run].iter().any(|quad| {
                    let shape = Affine2::from_cols(
                        quad.across.into(),
                        quad.down.into(),
                        quad.origin.into(),
                    );
                    Rect::from_size(Vec2::ONE).contains(shape.inverse().transform_point2(point))
                })
        })
    }
}
