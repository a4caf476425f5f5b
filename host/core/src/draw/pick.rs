//! Finding the nodes under a point or a rectangle of the screen.

use copra::Rect;
use copra_abi::NodeId;
use copra_abi::draw::Stamp;
use glam::{Affine2, Vec2, vec2};

use super::pieces::{GpuQuad, GpuVertex};
use super::scopes::{DEEPEST_IN_A_STENCIL, transform};
use super::{Drawing, StyleFlags};
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, STAGE, Scene, Scope};

/// A point that a picture moves by less than this has only been rounded.
const EPSILON: f32 = 0.01;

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
    // Rounding must not let a point fall between two triangles.
    let is_inside = weights.iter().all(|weight| weight.is_finite() && *weight >= -1e-5);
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
        root: NodeSlot,
        area: Rect,
        flags: NodeFlags,
        mut found: impl FnMut(NodeId),
    ) {
        scene.update_world();
        self.order.update(scene);
        let (mut spare, is_point) = (Vec::new(), area.size == Vec2::ZERO);
        let mut last_seen = (Scope::NONE, Some(area.origin));
        for &slot in self.order.drawn(scene, root, &mut spare).iter().rev() {
            let scope = self.order.scopes[slot.index()];
            if !scene.flags[slot.index()].contains(flags)
                || scene.has(slot, NodeFlags::FIXTURE)
                || self.order.is_in_stencil(slot)
            {
                continue;
            }
            if !is_point {
                if self.touches_box(scene, slot, area) {
                    found(scene.id(slot));
                }
                continue;
            }
            let seen_in =
                |scope| self.undistorted(scene, self.order.scope_owners(scope), area.origin);
            if last_seen.0 != scope {
                last_seen = (scope, seen_in(scope));
            }
            let unclipped = |owner| {
                seen_in(Scope::inside(owner))
                    .is_some_and(|it| self.lets_through(scene, owner, it, 0))
            };
            if last_seen
                .1
                .is_some_and(|origin| self.touches_box(scene, slot, Rect { origin, ..area }))
                && self.order.scope_owners(scope).all(unclipped)
            {
                found(scene.id(slot));
            }
        }
    }

    /// The nodes that draw something at a point of the screen, topmost first.
    pub fn drawn_at(&mut self, scene: &mut Scene, point: Vec2) -> Vec<NodeSlot> {
        /// The alpha up to which a pixel counts as empty.
        const FAINTEST: f32 = 0.04;
        scene.update_world();
        self.order.update(scene);
        let shows = |&slot: &NodeSlot| {
            let in_scene = self.cameras_above(slot).inverse().transform_point2(point);
            let mut clips = self.order.scope_owners(self.order.scopes[slot.index()]);
            !self.order.is_in_stencil(slot)
                && self.covers(scene, slot, in_scene, FAINTEST)
                && clips.all(|owner| self.lets_through(scene, owner, point, 0))
        };
        self.order
            .drawn(scene, STAGE, &mut Vec::new())
            .iter()
            .rev()
            .copied()
            .filter(shows)
            .collect()
    }

    /// Where what shows at a point of the screen would be without the grid effects of these
    /// ancestors, given nearest first. None if nothing below them shows there.
    pub fn undistorted(
        &self,
        scene: &Scene,
        ancestors: impl Iterator<Item = NodeSlot>,
        point: Vec2,
    ) -> Option<Vec2> {
        let capturing: Vec<_> =
            ancestors.filter(|&it| scene.has(it, NodeFlags::CAPTURES)).collect();
        capturing.iter().rev().try_fold(point, |point, &owner| self.in_picture(scene, owner, point))
    }

    /// The same for one node, if that itself draws the picture of its descendants.
    fn in_picture(&self, scene: &Scene, owner: NodeSlot, point: Vec2) -> Option<Vec2> {
        let (pieces, view) = (&self.pieces, self.scopes.exclusive(owner)?);
        let shows_picture = |&index: &u32| pieces.all[index as usize].texture == view.target.index;
        let mut showing = pieces.of(owner).filter(shows_picture).peekable();
        if showing.peek().is_none() {
            return Some(point);
        }
        let above =
            scene.self_and_ancestors(owner).skip(1).filter(|&it| scene.has(it, NodeFlags::SCOPE));
        let shown = self.scopes.through(above) * scene.world(owner);
        let (local, mut topmost) = (shown.inverse().transform_point2(point), None);
        showing.for_each(|index| self.sample(index, local, |(uv, _)| topmost = Some(uv)));
        let size = self.textures[view.target.index].size.as_vec2();
        let pixel = topmost.map(|uv| vec2(uv.x, 1.0 - uv.y) * size)?;
        let source = (shown * transform(view).inverse()).transform_point2(pixel);
        Some(if source.abs_diff_eq(point, EPSILON) { point } else { source })
    }

    fn cameras_above(&self, slot: NodeSlot) -> Affine2 {
        self.scopes.through(self.order.scope_owners(self.order.scopes[slot.index()]))
    }

    fn touches_box(&self, scene: &Scene, slot: NodeSlot, area: Rect) -> bool {
        let shown = self.cameras_above(slot) * scene.world(slot);
        Rect::from_size(scene.shape[slot.index()].size).touches(shown, area)
    }

    /// `nesting` is how many clips inside stencils the node is below.
    fn lets_through(&self, scene: &Scene, owner: NodeSlot, point: Vec2, nesting: u8) -> bool {
        let Some(clip) = self.scopes.clips.get(&owner) else { return true };
        let inside = match scene.try_slot(clip.stencil) {
            _ if clip.stencil.is_none() => {
                self.touches_box(scene, owner, Rect { origin: point, size: Vec2::ZERO })
            }
            Some(stencil) => {
                let scope = self.order.scopes[stencil.index()];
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
        (root, scope): (NodeSlot, Scope),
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
        nodes.iter().filter(|&&slot| self.order.scopes[slot.index()] == scope).any(|&slot| {
            let inside = (slot, Scope::inside(slot));
            self.covers(scene, slot, in_scene, threshold)
                || scene.has(slot, NodeFlags::SCOPE)
                    && !scene.has(slot, NodeFlags::CAPTURES)
                    && nesting < DEEPEST_IN_A_STENCIL
                    && self.lets_through(scene, slot, point, nesting + 1)
                    && self.is_in_shape(scene, inside, point, threshold, nesting + 1)
        })
    }

    /// Whether anything that a node draws has an alpha above `threshold` at a point of the scene.
    fn covers(&self, scene: &Scene, slot: NodeSlot, point: Vec2, threshold: f32) -> bool {
        let opacity = alpha(scene.world_color[slot.index()]);
        let local = scene.world(slot).inverse().transform_point2(point);
        self.pieces.of(slot).any(|index| {
            let piece = &self.pieces.all[index as usize];
            let (texture, mut shows) = (&self.textures[piece.texture], false);
            self.sample(index, if piece.scene_space { point } else { local }, |(uv, alpha)| {
                shows |= texture.alpha_at(uv) * alpha * opacity > threshold;
            });
            shows
        })
    }

    /// Gives the texture coordinates and the alpha of each part of a piece that lies over a point
    /// of its space, back to front.
    fn sample(&self, index: u32, point: Vec2, found: impl FnMut((Vec2, f32))) {
        let (pieces, piece) = (&self.pieces, &self.pieces.all[index as usize]);
        let run = piece.start as usize..(piece.start + piece.count) as usize;
        if piece.style.has(StyleFlags::MESH) {
            let corner = |index: u32| {
                let mut corner = pieces.vertices.items[run.start + index as usize];
                if piece.style.has(StyleFlags::SMOOTH) {
                    corner.uv = self.textures[piece.texture].uv.origin.into();
                }
                corner
            };
            let triangles = pieces.triangles[&index].as_chunks().0.iter();
            return triangles.filter_map(|it| on_triangle(it.map(corner), point)).for_each(found);
        }
        let quads = &pieces.quads.items[run];
        if !piece.style.has(StyleFlags::STAMPED) {
            return quads.iter().filter_map(|quad| on_quad(quad, point)).for_each(found);
        }
        let on_stamp = |stamp: &Stamp| {
            let turn = Vec2::from(stamp.turn);
            let back = vec2(turn.x, -turn.y) / turn.length_squared();
            let (uv, own) = on_quad(&quads[0], back.rotate(point - Vec2::from(stamp.position)))?;
            Some((uv, own * alpha(stamp.color)))
        };
        let run = pieces.stamps.of(index);
        let stamps = &pieces.stamps.blocks.items[run.start as usize..][..run.count as usize];
        stamps.iter().filter_map(on_stamp).for_each(found);
    }
}
