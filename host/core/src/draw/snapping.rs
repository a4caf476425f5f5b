//! Where nodes are drawn under `render.pixel_art`. Their positions in the scene stay true.
//!
//! Rounding each node by itself would make things that stand still in the world step at different
//! moments as it scrolls, and would open gaps between neighbours of fractional sizes. Instead:
//!
//! - A camera, and a node that has children, moves all that is below it by whole pixels.
//! - A node that moves while it is being carried, as a followed hero or a parallax layer does, is
//!   drawn as near as it can be to its true place, or it would shake by a pixel.
//! - An upright node that is a whole number of pixels in size is then put on whole pixels.

use copra_abi::NodeId;
use glam::{Affine2, Mat2, Vec2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Drawing, Fit};
use crate::bits::{Bits, Mirror};
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, STAGE, Scene};

/// Halves round as the rasteriser has them, left and up, with room for rounding errors.
const HALF: Vec2 = vec2(0.5 - 1.0 / 64.0, 0.5 + 1.0 / 64.0);
/// A size within this many pixels of a whole number is whole.
const EPSILON: f32 = 0.01;

/// The pixels that the descendants of the stage or of a view's root are drawn into.
#[derive(Clone, Copy)]
struct Grid {
    to_pixels: Affine2,
    from_pixels: Mat2,
    /// The pixel of the root's origin, and what its projections add in the scene to make that whole.
    anchor: Vec2,
    offset: Vec2,
    has_moved: bool,
}

impl Grid {
    /// The way through the scene that rounds a place or a distance in pixels.
    fn rounding(&self, pixels: Vec2) -> Vec2 {
        let way = self.from_pixels * ((pixels + HALF).floor() - pixels);
        if way.is_finite() { way } else { Vec2::ZERO }
    }
}

/// What is remembered of a node.
#[derive(Clone, Copy, Default)]
struct SnappedNode {
    id: NodeId,
    parent: NodeSlot,
    /// The root of its grid.
    grid: NodeSlot,
    /// Its first position and its last.
    home: Vec2,
    position: Vec2,
    /// Its true origin, and the update in which that last changed.
    origin: Vec2,
    moved_in: u32,
    /// What it and its children add to their true origins.
    shift: Vec2,
    is_unsnapped: bool,
}

#[derive(Default)]
pub struct Snapping {
    /// Stands in for the scene's `world_origin`.
    pub origins: Mirror<Vec2>,
    nodes: Vec<SnappedNode>,
    grids: FxHashMap<NodeSlot, Grid>,
    old_grids: FxHashMap<NodeSlot, Grid>,
    /// The nodes that keep their true place, which must be placed again when their grid moves.
    unsnapped: FxHashSet<NodeSlot>,
    is_due: Bits,
    due: Vec<NodeSlot>,
    ancestors: Vec<NodeSlot>,
    updates: u32,
}

impl Snapping {
    /// Takes the changes of the scene's `world_origin`, which must be up to date.
    pub fn update(&mut self, scene: &mut Scene, drawing: &Drawing, fit: Fit) {
        let count = scene.world_origin.len();
        self.origins.grow(count, Vec2::ZERO);
        self.nodes.resize(count, SnappedNode::default());
        self.is_due.grow(count);
        self.updates = self.updates.wrapping_add(1);
        let is_rescaled = self.update_grids(scene, drawing, fit);

        let Self { is_due, due, nodes, grids, .. } = self;
        let mut mark = |slot: NodeSlot| {
            let is_new = !is_due.has(slot.index());
            is_due.set(slot.index());
            due.extend(is_new.then_some(slot));
            is_new
        };
        scene.world_origin.flush_items(|index, _| _ = mark(NodeSlot::at(index)));
        if is_rescaled {
            (0..count).map(NodeSlot::at).for_each(|slot| _ = mark(slot));
        }
        self.unsnapped.retain(|&slot| scene.try_slot(nodes[slot.index()].id).is_some());
        for &slot in &self.unsnapped {
            let grid = grids.get(&nodes[slot.index()].grid);
            if grid.is_some_and(|grid| grid.has_moved) && mark(slot) {
                scene.subtree(slot).for_each(|slot| _ = mark(slot));
            }
        }
        grids.keys().for_each(|&root| _ = mark(root));

        while let Some(mut slot) = self.due.pop() {
            while slot != NodeSlot::NONE && self.is_due.has(slot.index()) {
                self.is_due.clear(slot.index());
                self.ancestors.push(slot);
                slot = scene.parent[slot.index()];
            }
            while let Some(slot) = self.ancestors.pop() {
                self.place(scene, slot);
            }
        }
    }

    /// True if a grid has come, gone, turned or changed its scale.
    fn update_grids(&mut self, scene: &Scene, drawing: &Drawing, fit: Fit) -> bool {
        std::mem::swap(&mut self.grids, &mut self.old_grids);
        self.grids.clear();
        let mut is_rescaled = false;
        for root in
            drawing.scopes.views.iter().map(|(_, view)| NodeSlot::of(view.root)).chain([STAGE])
        {
            let (to_pixels, ..) =
                drawing.project(scene, Affine2::IDENTITY, scene.self_and_ancestors(root), fit);
            let anchor = to_pixels.transform_point2(scene.world_origin[root.index()]);
            let old = self.old_grids.get(&root);
            is_rescaled |= old.is_none_or(|old| old.to_pixels.matrix2 != to_pixels.matrix2);
            let has_moved = old.is_some_and(|old| old.anchor != anchor);
            let from_pixels = to_pixels.matrix2.inverse();
            let grid = Grid { to_pixels, from_pixels, anchor, offset: Vec2::ZERO, has_moved };
            self.grids.insert(root, Grid { offset: grid.rounding(anchor), ..grid });
        }
        is_rescaled || self.grids.len() != self.old_grids.len()
    }

    /// Its parent has been placed.
    fn place(&mut self, scene: &Scene, slot: NodeSlot) {
        let (index, id) = (slot.index(), scene.id(slot));
        let (parent, position) = (scene.parent[index], scene.position[index]);
        let is_root = |slot| scene.has(slot, NodeFlags::SCOPE) && self.grids.contains_key(&slot);
        let (root, inherited, parent_moved) = match self.nodes.get(parent.index()) {
            None => (STAGE, Vec2::ZERO, false),
            Some(_) if is_root(parent) => (parent, Vec2::ZERO, false),
            Some(above) => (above.grid, above.shift, above.moved_in == self.updates),
        };
        let (grid, node) = (&self.grids[&root], &mut self.nodes[index]);
        let (origin, kept_true_place) = (scene.world_origin[index], node.is_unsnapped);
        if (node.id, node.parent) != (id, parent) {
            *node = SnappedNode {
                id,
                parent,
                home: position,
                position,
                origin,
                ..SnappedNode::default()
            };
        }
        let (moved, carried) = (node.position != position, parent_moved || grid.has_moved);
        if moved || carried {
            node.is_unsnapped = moved && carried;
        }
        if node.origin != origin {
            node.moved_in = self.updates;
        }
        (node.grid, node.position, node.origin) = (root, position, origin);
        if node.is_unsnapped {
            self.unsnapped.insert(slot);
        } else if kept_true_place {
            self.unsnapped.remove(&slot);
        }

        let to_pixels = grid.to_pixels.matrix2;
        node.shift = if parent != NodeSlot::NONE && scene.children(slot).next().is_some() {
            let travel = scene.world(parent).matrix2 * (position - node.home);
            let stepped = inherited + grid.rounding(to_pixels * travel);
            let error = -(stepped + grid.offset);
            match node.is_unsnapped {
                true => stepped + error + grid.rounding(to_pixels * error),
                false => stepped,
            }
        } else if node.is_unsnapped {
            -grid.offset
        } else {
            inherited
        };

        let mut drawn = origin + node.shift;
        if scene.has(slot, NodeFlags::CAPTURES) {
            // Its picture has been cut to the pixels at its true place, and would be blurred.
            drawn = origin - grid.offset;
        } else if is_whole(to_pixels * scene.world(slot).matrix2, scene.shape[index].size) {
            drawn += grid.rounding(grid.to_pixels.transform_point2(drawn + grid.offset));
        }
        if self.origins[index] != drawn {
            self.origins.set(index, drawn);
        }
    }

    /// What a projection of the pass of `root` adds in the scene, below these nodes, given nearest first.
    pub fn offset(
        &self,
        scene: &Scene,
        mut owners: impl Iterator<Item = NodeSlot>,
        root: NodeSlot,
    ) -> Vec2 {
        let nearest = owners.find(|owner| self.grids.contains_key(owner));
        // The grid of a root whose descendants also show in the scene is not its target's.
        let own = nearest.filter(|&owner| owner != root || scene.has(owner, NodeFlags::CAPTURES));
        own.map_or(Vec2::ZERO, |owner| self.grids[&owner].offset)
    }
}

/// Whether a box is upright or on its side, and a whole number of pixels wide and high.
fn is_whole(to_pixels: Mat2, size: Vec2) -> bool {
    [to_pixels.x_axis * size.x, to_pixels.y_axis * size.y].map(Vec2::abs).iter().all(|side| {
        side.min_element() < EPSILON
            && side.max_element() > 0.5
            && side.abs_diff_eq(side.round(), EPSILON)
    })
}
