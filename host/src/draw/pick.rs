//! Finding the nodes under a point or a rectangle of the screen.

use copra::Rect;
use copra_abi::NodeId;
use glam::{Affine2, Vec2, vec2};

use super::pieces::{GpuQuad, GpuVertex};
use super::scopes::DEEPEST_IN_A_STENCIL;
use super::{Drawing, Style};
use crate::scene::{Scene, Scope, flag};

fn alpha(color: [u8; 4]) -> f32 {
    f32::from(color[3]) / 255.0
}

/// The texture coordinates and the alpha of a triangle at a point, if that is in it.
fn on_triangle(corners: [GpuVertex; 3], point: Vec2) -> Option<(Vec2, f32)> {
    let [a, b, c] = corners.map(|corner| Vec2::from(corner.position));
    let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(point - from));
    let weights = areas.map(|area| area / (b - a).perp_dot(c - a));
    let mixed = |(uv, sum): (Vec2, f32), (corner, weight): (&GpuVertex, f32)| {
        (uv + Vec2::from(corner.uv) * weight, sum + alpha(corner.color) * weight)
    };
    let is_inside = weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0);
    is_inside.then(|| corners.iter().zip(weights).fold((Vec2::ZERO, 0.0), mixed))
}

/// The same for a quad.
fn on_quad(quad: &GpuQuad, point: Vec2) -> Option<(Vec2, f32)> {
    let shape = Affine2::from_cols(quad.across.into(), quad.down.into(), quad.origin.into());
    let within = shape.inverse().transform_point2(point);
    let [left, top, right, bottom] = quad.uv;
    let uv = vec2(left, top) + within * vec2(right - left, bottom - top);
    Rect::from_size(Vec2::ONE).contains(within).then(|| (uv, alpha(quad.color)))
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
                || self.order.is_in_stencil(slot)
            {
                continue;
            }
            let is_point = area.size == Vec2::ZERO;
            let unclipped = |owner| !is_point || self.lets_through(scene, owner, area.origin, 0);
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

    /// `nesting` is how many clips inside stencils the node is below.
    fn lets_through(&self, scene: &Scene, owner: u32, point: Vec2, nesting: u8) -> bool {
        let Some(clip) = self.scopes.clips.get(&owner) else { return true };
        let inside = match scene.try_slot(clip.stencil) {
            _ if clip.stencil.is_none() => {
                self.touches_box(scene, owner, Rect { origin: point, size: Vec2::ZERO })
            }
            Some(stencil) => {
                let scope = self.order.scopes[stencil as usize];
                self.is_in_shape(scene, (stencil, scope), point, clip.alpha_threshold, nesting)
            }
            None => false,
        };
        inside != clip.inverted
    }

    /// Whether the nodes of a stencil's subtree that are in a scope, or what they let through,
    /// have an alpha above `threshold` at a point of the screen.
    fn is_in_shape(
        &self,
        scene: &Scene,
        (root, scope): (u32, Scope),
        point: Vec2,
        threshold: f32,
        nesting: u8,
    ) -> bool {
        let mut spare = Vec::new();
        let nodes = self.order.drawn(scene, root, &mut spare);
        if nodes.is_empty() {
            return false;
        }
        let cameras = self.scopes.through(self.order.scope_owners(scope));
        let in_scene = cameras.inverse().transform_point2(point);
        nodes.iter().filter(|&&slot| self.order.scopes[slot as usize] == scope).any(|&slot| {
            let inside = (slot, Scope::inside(slot));
            self.covers(scene, slot, in_scene, threshold)
                || scene.has(slot, flag::SCOPE)
                    && !scene.has(slot, flag::CAPTURES)
                    && nesting < DEEPEST_IN_A_STENCIL
                    && self.lets_through(scene, slot, point, nesting + 1)
                    && self.is_in_shape(scene, inside, point, threshold, nesting + 1)
        })
    }

    /// Whether anything that a node draws has an alpha above `threshold` at a point of the scene.
    fn covers(&self, scene: &Scene, slot: u32, point: Vec2, threshold: f32) -> bool {
        let (pieces, opacity) = (&self.pieces, alpha(scene.world_color[slot as usize]));
        let local = scene.world(slot).inverse().transform_point2(point);
        pieces.of(slot).any(|index| {
            let piece = &pieces.all[index as usize];
            let point = if piece.scene_space { point } else { local };
            let texture = &self.textures[piece.texture];
            let shows = |(uv, alpha)| texture.alpha_at(uv) * alpha * opacity > threshold;
            let run = piece.start as usize..(piece.start + piece.count) as usize;
            if piece.style.has(Style::MESH) {
                let corner = |index: u32| pieces.vertices.items[run.start + index as usize];
                let triangles = pieces.triangles[&index].as_chunks().0.iter();
                return triangles.filter_map(|it| on_triangle(it.map(corner), point)).any(shows);
            }
            let quads = &pieces.quads.items[run];
            if !piece.style.has(Style::STAMPED) {
                return quads.iter().filter_map(|quad| on_quad(quad, point)).any(shows);
            }
            let run = pieces.stamps.of(index);
            let stamps = &pieces.stamps.blocks.items[run.start as usize..][..run.count as usize];
            stamps.iter().any(|stamp| {
                let turn = Vec2::from(stamp.turn);
                let back = vec2(turn.x, -turn.y) / turn.length_squared();
                let found = on_quad(&quads[0], back.rotate(point - Vec2::from(stamp.position)));
                found.is_some_and(|(uv, own)| shows((uv, own * alpha(stamp.color))))
            })
        })
    }
}
