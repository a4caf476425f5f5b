//! The draw list: the order and the pieces, merged into as few batches as they allow. It is kept
//! from frame to frame. Moving, turning or tinting a node does not touch it, unless that brings the
//! node into a clip that hid it.

mod clips;
mod culling;

use std::ops::Range;

use copra_abi::draw::View;
use copra_abi::{MaterialId, ViewId};
use glam::{Affine2, Vec2};

use super::scopes::transform;
use super::{Drawing, Snapping, Style, StyleFlags};
use crate::arena::END;
use crate::bits::Mirror;
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, STAGE, Scene, Scope};

/// What a batch does with the stencil buffer, which counts the clips that a pixel is inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stencil {
    /// Draw where the count is the batch's depth.
    Test,
    /// Draw nothing, and count up or down there.
    Raise,
    Lower,
    /// Draw nothing, and bring every higher count down to the depth.
    Reset,
    /// Draw nothing, and invert the count where it is the depth, which puts it above all others.
    Mark,
}

#[derive(Clone, Debug)]
pub enum Geometry {
    /// A range of `quad_order`.
    Quads(Range<u32>),
    /// A range of the stamps, and the quad that they are of.
    Stamps(Range<u32>, u32),
    /// A range of `mesh_indices`.
    Mesh(Range<u32>),
    /// The projection's unit square.
    Square,
}

impl Geometry {
    /// Its quads or stamps.
    pub fn quads(&self) -> Range<u32> {
        match self {
            Self::Quads(quads) | Self::Stamps(quads, _) => quads.clone(),
            Self::Mesh(_) | Self::Square => 0..0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub geometry: Geometry,
    pub style: Style,
    pub material: MaterialId,
    pub projection: u32,
    pub stencil: Stencil,
    pub depth: u8,
}

/// How to work out a batch's uniforms, which is done each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    /// The whole target.
    Everything,
    /// A node's box.
    Box { node: NodeSlot },
    /// The scene, through the cameras of a scope. A material needs its `texture`'s place.
    Scene { scope: Scope, texture: u32, alpha_threshold: f32 },
}

pub struct Pass {
    /// The view whose target is drawn into, or `NONE` for the screen.
    pub view: ViewId,
    pub root: NodeSlot,
    pub batches: Range<usize>,
    pub projections: Range<usize>,
    pub clips: bool,
}

#[derive(Default)]
pub struct DrawList {
    /// Those that others show come first, and the screen is last.
    pub passes: Vec<Pass>,
    pub batches: Vec<Batch>,
    pub projections: Vec<Projection>,
    pub quad_order: Mirror<u32>,
    pub mesh_indices: Mirror<u32>,
    built_from: (u64, u64),
    culling: culling::Culling,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    quads: Vec<u32>,
    indices: Vec<u32>,
    /// Spare lists, for the nodes of a pass and of each stencil that is being drawn.
    sorted: Vec<Vec<NodeSlot>>,
    in_sight: Vec<NodeSlot>,
    /// The clips in force, and those that the next node wants, outermost first.
    open: Vec<NodeSlot>,
    wanted: Vec<NodeSlot>,
    views: Vec<(usize, ViewId)>,
}

impl DrawList {
    pub fn update(&mut self, scene: &Scene, drawing: &Drawing) {
        let from = (drawing.order.revision, drawing.revision);
        if std::mem::replace(&mut self.built_from, from) == from
            && !self.culling.is_outdated(scene, drawing)
        {
            return;
        }
        self.culling.begin_list();
        self.passes.clear();
        self.batches.clear();
        self.projections.clear();
        self.scratch.quads.clear();
        self.scratch.indices.clear();
        let mut views = std::mem::take(&mut self.scratch.views);
        let shown = |view: &View| !view.target.is_none() && scene.is_shown(NodeSlot::of(view.root));
        let with_targets = drawing.scopes.views.iter().filter(|(_, view)| shown(view));
        views.extend(
            with_targets
                .map(|(id, view)| (scene.self_and_ancestors(NodeSlot::of(view.root)).count(), id)),
        );
        views.sort_by_key(|&(depth, _)| std::cmp::Reverse(depth));
        for view in views.drain(..).map(|(_, id)| id).chain([ViewId::NONE]) {
            let root = drawing.scopes.views.get(view).map_or(STAGE, |view| NodeSlot::of(view.root));
            let (batches, projections) = (self.batches.len(), self.projections.len());
            let pass = Pass {
                view,
                root,
                batches: batches..batches,
                projections: projections..projections,
                clips: false,
            };
            Builder { list: self, scene, drawing, pass }.build();
        }
        self.scratch.views = views;
        self.order_passes(drawing);
        self.quad_order.overwrite(&self.scratch.quads);
        self.mesh_indices.overwrite(&self.scratch.indices);
    }

    /// Moves each pass behind those whose targets it shows. Of passes that show each other, one
    /// has to show the last frame's picture.
    fn order_passes(&mut self, drawing: &Drawing) {
        let shows = |pass: &Pass, other: &Pass| {
            let Some(view) = drawing.scopes.views.get(other.view) else { return false };
            let target = drawing.textures[view.target.index].sheet;
            let in_material = |batch: &Batch| {
                let textures =
                    drawing.materials.get(batch.material).map_or(&[][..], |it| &it.textures);
                textures.contains(&view.target.index)
            };
            let samples = |batch: &Batch| batch.style.sheet == target || in_material(batch);
            other.view != pass.view && self.batches[pass.batches.clone()].iter().any(samples)
        };
        let screen = self.passes.len() - 1;
        for done in 0..screen {
            let left = &mut self.passes[done..screen];
            let ready = left.iter().position(|pass| !left.iter().any(|other| shows(pass, other)));
            left[..=ready.unwrap_or(0)].rotate_right(1);
        }
    }

    /// From a projection's space to the scene as the pass's root shows it.
    pub fn projection_transform(
        projection: Projection,
        pass: &Pass,
        scene: &Scene,
        drawing: &Drawing,
        snapping: Option<&Snapping>,
    ) -> Affine2 {
        let (scope, to_scene) = match projection {
            Projection::Everything => return Affine2::IDENTITY,
            Projection::Scene { scope, .. } => (scope, Affine2::IDENTITY),
            Projection::Box { node } => {
                let mut placed = scene.world(node);
                let is_root = node == pass.root;
                if let Some(snapping) = snapping.filter(|_| !is_root) {
                    placed.translation = snapping.origins[node.index()];
                }
                // The root's own scope lies outside the pass.
                let scope = if is_root { Scope::NONE } else { drawing.order.scopes[node.index()] };
                (scope, placed * Affine2::from_scale(scene.shape[node.index()].size))
            }
        };
        let owners = || owners_within(drawing, scope, pass.root);
        let offset = snapping.map_or(Vec2::ZERO, |it| it.offset(scene, owners(), pass.root));
        drawing.scopes.through(owners()) * Affine2::from_translation(offset) * to_scene
    }

    /// From the scene to the pixels of a view's target.
    pub fn view_transform(view: &View, scene: &Scene) -> Affine2 {
        transform(view) * scene.world(NodeSlot::of(view.root)).inverse()
    }
}

/// A scope and those around it, nearest first, up to and with one that `root` makes.
fn scopes_within(drawing: &Drawing, scope: Scope, root: NodeSlot) -> impl Iterator<Item = Scope> {
    let mut inside = true;
    let scopes = drawing.order.scopes_from(scope);
    scopes.take_while(move |scope| std::mem::replace(&mut inside, scope.node() != root))
}

fn owners_within(
    drawing: &Drawing,
    scope: Scope,
    root: NodeSlot,
) -> impl Iterator<Item = NodeSlot> {
    scopes_within(drawing, scope, root).filter_map(Scope::owner)
}

struct Builder<'a> {
    list: &'a mut DrawList,
    scene: &'a Scene,
    drawing: &'a Drawing,
    pass: Pass,
}

impl Builder<'_> {
    fn build(mut self) {
        let (scene, drawing, root) = (self.scene, self.drawing, self.pass.root);
        let mut sorted = self.list.scratch.sorted.pop().unwrap_or_default();
        let mut in_sight = std::mem::take(&mut self.list.scratch.in_sight);
        self.list.scratch.open.clear();
        // The screen's background is drawn through the first projection.
        self.projection(Projection::Everything);
        let scope_of = |slot: &NodeSlot| drawing.order.scopes[slot.index()];
        let inside_view = !self.pass.view.is_none();
        let apart = |slot: &NodeSlot| inside_view && *slot == root;
        let has_scopes = !drawing.scopes.clips.is_empty() || drawing.scopes.views.count() > 0;
        let mut rest = drawing.order.drawn(scene, root, &mut sorted);
        while let Some(scope) = rest.first().map(scope_of) {
            let end = has_scopes.then(|| rest.iter().position(|slot| scope_of(slot) != scope));
            let run;
            (run, rest) = rest.split_at(end.flatten().unwrap_or(rest.len()));
            let draws = |slot: &NodeSlot| drawing.pieces.of(*slot).next().is_some();
            let captured = |owner| owner != root && scene.has(owner, NodeFlags::CAPTURES);
            let elsewhere =
                scopes_within(drawing, scope, root).any(|it| it.owner().is_none_or(captured));
            // A view's root is alone in its run, since it is outside the scope that it makes.
            if elsewhere || apart(&run[0]) {
                continue;
            }
            let run = self.list.culling.filter(run, (scope, root), (scene, drawing), &mut in_sight);
            if run.iter().any(draws) {
                let depth = self.enter(scope);
                self.draw(run, scope, 0.0, Stencil::Test, depth);
            }
        }
        self.list.scratch.sorted.push(sorted);
        self.list.scratch.in_sight = in_sight;
        self.pass.batches.end = self.list.batches.len();
        self.pass.projections.end = self.list.projections.len();
        self.list.passes.push(self.pass);
    }

    fn projection(&mut self, projection: Projection) -> u32 {
        if self.list.projections[self.pass.projections.start..].last() != Some(&projection) {
            self.list.projections.push(projection);
        }
        self.list.projections.len() as u32 - 1
    }

    fn square(&mut self, projection: Projection, stencil: Stencil, depth: u8) {
        let (projection, style, material) =
            (self.projection(projection), Style::default(), MaterialId::NONE);
        self.list.batches.push(Batch {
            geometry: Geometry::Square,
            style,
            material,
            projection,
            stencil,
            depth,
        });
    }

    /// Appends the pieces of nodes that share a scope, starting a batch only where one must.
    fn draw(
        &mut self,
        mut nodes: &[NodeSlot],
        scope: Scope,
        alpha_threshold: f32,
        stencil: Stencil,
        depth: u8,
    ) {
        let Drawing { pieces, node_materials, .. } = self.drawing;
        let with_materials = !node_materials.is_empty() && stencil == Stencil::Test;
        let mut current = None;
        // How many nodes there are from the next one with a material to the end, once that is known.
        let mut from_material = None;
        let scene = self.scene;
        let has_material = |slot| with_materials && scene.has(slot, NodeFlags::MATERIAL);
        while let Some(&slot) = nodes.split_off_first() {
            let mut index = pieces.heads.get(slot.index()).copied().unwrap_or(END);
            let material = match has_material(slot) {
                true => node_materials[&slot],
                false => MaterialId::NONE,
            };
            while let Some(piece) = pieces.all.get(index as usize) {
                let texture = if material.is_none() { END } else { piece.texture };
                let key = Some((piece.style, material, texture));
                let is_stamped = piece.style.has(StyleFlags::STAMPED);
                if current != key || is_stamped {
                    self.close_batch(std::mem::replace(&mut current, key).is_some());
                    let projection =
                        self.projection(Projection::Scene { scope, texture, alpha_threshold });
                    let [quads, indices] = self.ends();
                    let geometry = match piece.style.has(StyleFlags::MESH) {
                        _ if is_stamped => {
                            let run = pieces.stamps.of(index);
                            Geometry::Stamps(run.start..run.start + run.count, piece.start)
                        }
                        true => Geometry::Mesh(indices..indices),
                        false => Geometry::Quads(quads..quads),
                    };
                    self.list.batches.push(Batch {
                        geometry,
                        style: piece.style,
                        material,
                        projection,
                        stencil,
                        depth,
                    });
                }
                let scratch = &mut self.list.scratch;
                match piece.count {
                    _ if piece.style.has(StyleFlags::MESH) => {
                        scratch
                            .indices
                            .extend(pieces.triangles[&index].iter().map(|at| piece.start + at));
                    }
                    _ if is_stamped => {}
                    1 => scratch.quads.push(piece.start),
                    count => scratch.quads.extend(piece.start..piece.start + count),
                }
                index = piece.next;
            }
            if let Some((style, ..)) = current.filter(|(_, material, _)| material.is_none()) {
                let quads = &mut self.list.scratch.quads;
                let before = quads.len();
                let rest = from_material.filter(|&left| left <= nodes.len()).unwrap_or_else(|| {
                    let material =
                        with_materials.then(|| nodes.iter().position(|&it| has_material(it)));
                    material.flatten().map_or(0, |place| nodes.len() - place)
                });
                from_material = Some(rest);
                pieces.list_single_quads(&nodes[..nodes.len() - rest], style, quads);
                nodes = &nodes[quads.len() - before..];
            }
        }
        self.close_batch(current.is_some());
    }

    fn ends(&self) -> [u32; 2] {
        [self.list.scratch.quads.len() as u32, self.list.scratch.indices.len() as u32]
    }

    fn close_batch(&mut self, is_open: bool) {
        let [quads, indices] = self.ends();
        match self.list.batches.last_mut().filter(|_| is_open).map(|batch| &mut batch.geometry) {
            Some(Geometry::Quads(range)) => range.end = quads,
            Some(Geometry::Mesh(range)) => range.end = indices,
            _ => {}
        }
    }
}
