//! Clips and views: the things that a node does to how its descendants are drawn.

use copra::{Result, bail};
use copra_abi::draw::{Clip, Projection, TextureFlags, View, ViewFlags};
use copra_abi::{Affine, NodeId, ViewId};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::{Drawing, Fit};
use crate::arena::Arena;
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, Scene};

/// How deeply clips and cameras may nest inside a stencil. What lies deeper adds nothing to it.
pub const DEEPEST_IN_A_STENCIL: u8 = 32;

#[derive(Default)]
pub struct Scopes {
    pub clips: FxHashMap<NodeSlot, Clip>,
    pub views: Arena<ViewId, View>,
    /// In edit mode, what stands in for each node's cameras. Those of any other node do nothing.
    pub camera_overrides: Option<FxHashMap<NodeSlot, Affine2>>,
}

pub fn transform(view: &View) -> Affine2 {
    Affine2::from_cols_array(&view.transform.0)
}

impl Scopes {
    fn views_of(&self, slot: NodeSlot) -> impl Iterator<Item = &View> {
        self.views.iter().map(|(_, view)| view).filter(move |view| NodeSlot::of(view.root) == slot)
    }

    /// What a node's cameras do to its descendants, if it has any.
    pub fn camera(&self, slot: NodeSlot) -> Option<Affine2> {
        match &self.camera_overrides {
            Some(overrides) => overrides.get(&slot).copied(),
            None => self.own_camera(slot),
        }
    }

    /// The same without the overrides.
    pub fn own_camera(&self, slot: NodeSlot) -> Option<Affine2> {
        let cameras = self.views_of(slot).filter(|view| view.target.is_none());
        cameras.map(transform).reduce(|outer, inner| outer * inner)
    }

    /// The view that takes a node's descendants out of the scene, if there is one.
    pub fn exclusive(&self, slot: NodeSlot) -> Option<&View> {
        self.views_of(slot)
            .find(|view| !view.target.is_none() && view.flags.contains(ViewFlags::EXCLUSIVE))
    }

    /// The effect of the cameras on these nodes, given nearest first.
    pub fn through(&self, owners: impl Iterator<Item = NodeSlot>) -> Affine2 {
        owners
            .filter_map(|owner| self.camera(owner))
            .fold(Affine2::IDENTITY, |inner, outer| outer * inner)
    }
}

impl Drawing {
    fn rescope(&mut self, scene: &mut Scene, slot: NodeSlot) {
        let has_any =
            self.scopes.clips.contains_key(&slot) || self.scopes.views_of(slot).next().is_some();
        scene.set_flag(slot, NodeFlags::SCOPE, has_any);
        scene.set_flag(slot, NodeFlags::CAPTURES, self.scopes.exclusive(slot).is_some());
        scene.retint(slot);
        scene.relist(slot);
    }

    fn mark_stencil(scene: &mut Scene, stencil: NodeId, on: bool) {
        if let Some(stencil) = scene.try_slot(stencil) {
            scene.set_flag(stencil, NodeFlags::STENCIL, on);
            scene.retint(stencil);
            scene.relist(stencil);
        }
    }

    pub fn set_clip(&mut self, scene: &mut Scene, slot: NodeSlot, clip: Clip) -> Result {
        if !clip.stencil.is_none() && scene.parent[scene.slot(clip.stencil)?.index()] != slot {
            bail!("the stencil must be a child of {}", scene.describe(slot));
        }
        if !clip.alpha_threshold.is_finite() {
            bail!("a clip's alpha threshold must be a number from 0 to 1");
        }
        if self.scopes.clips.get(&slot) != Some(&clip) {
            self.remove_clip(scene, slot);
            self.scopes.clips.insert(slot, clip);
            Self::mark_stencil(scene, clip.stencil, true);
            self.rescope(scene, slot);
        }
        Ok(())
    }

    pub fn remove_clip(&mut self, scene: &mut Scene, slot: NodeSlot) {
        if let Some(clip) = self.scopes.clips.remove(&slot) {
            Self::mark_stencil(scene, clip.stencil, false);
            self.rescope(scene, slot);
        }
    }

    pub fn set_view(&mut self, scene: &mut Scene, id: ViewId, view: View) -> Result<ViewId> {
        let root = scene.slot(view.root)?;
        if !transform(&view).is_finite() {
            bail!("a view's transform must be finite");
        }
        if !view.target.is_none()
            && !self.textures.get(view.target)?.flags.contains(TextureFlags::TARGET)
        {
            bail!("a view can draw only into a texture that was made as a `target`");
        }
        let shape =
            |view: &View| (view.root, view.target, view.flags.contains(ViewFlags::EXCLUSIVE));
        if let Some(old) = self.scopes.views.get_mut(id).filter(|old| shape(old) == shape(&view)) {
            *old = view;
            return Ok(id);
        }
        if !view.target.is_none() {
            self.textures.retain(view.target)?;
        }
        self.remove_view(scene, id);
        let id = self.scopes.views.insert(view);
        self.rescope(scene, root);
        Ok(id)
    }

    pub fn remove_view(&mut self, scene: &mut Scene, id: ViewId) {
        if let Some(view) = self.scopes.views.remove(id) {
            self.textures.release(view.target);
            self.rescope(scene, NodeSlot::of(view.root));
        }
    }

    pub(super) fn remove_views_of(&mut self, scene: &mut Scene, slot: NodeSlot) {
        let own = self.scopes.views.iter().filter(|(_, view)| NodeSlot::of(view.root) == slot);
        for id in own.map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove_view(scene, id);
        }
    }

    /// Where a node ends up in one of the targets that [`Self::projection`] does not describe.
    pub fn other_projection(
        &self,
        scene: &Scene,
        slot: NodeSlot,
        mut index: usize,
    ) -> Result<Option<Projection>> {
        let owners = || {
            scene
                .self_and_ancestors(slot)
                .skip(1)
                .filter(|&above| scene.has(above, NodeFlags::SCOPE))
        };
        let mut shown = scene.to_scene(slot);
        for owner in owners() {
            shown = self.scopes.camera(owner).map_or(shown, |camera| camera * shown);
            let exclusive = self.scopes.exclusive(owner);
            let is_other = |view: &&View| !view.target.is_none() && Some(*view) != exclusive;
            for view in self.scopes.views_of(owner).filter(is_other) {
                if index == 0 {
                    let to_pixels = transform(view) * scene.to_scene(owner).inverse() * shown;
                    let to_pointer = self.scopes.through(owners()) * scene.to_scene(slot);
                    let [to_pixels, to_pointer] =
                        [to_pixels, to_pointer].map(|it| Affine(it.to_cols_array()));
                    let pixels = self.textures.get(view.target)?.size.as_vec2().into();
                    return Ok(Some(Projection { to_pixels, pixels, to_pointer }));
                }
                index -= 1;
            }
            // No view further out sees what this one has taken out of the scene.
            if exclusive.is_some() {
                break;
            }
        }
        Ok(None)
    }

    pub fn projection(&self, scene: &Scene, slot: NodeSlot, fit: Fit) -> Result<Projection> {
        let above = scene.self_and_ancestors(slot).skip(1);
        let (to_pixels, pixels, to_pointer) = self.project(scene, scene.to_scene(slot), above, fit);
        let [to_pixels, to_pointer] = [to_pixels, to_pointer].map(|it| Affine(it.to_cols_array()));
        Ok(Projection { to_pixels, pixels: pixels.into(), to_pointer })
    }

    /// The parts of a [`Projection`], for a space below these nodes, given nearest first.
    pub(super) fn project(
        &self,
        scene: &Scene,
        to_scene: Affine2,
        ancestors: impl Iterator<Item = NodeSlot>,
        fit: Fit,
    ) -> (Affine2, Vec2, Affine2) {
        let (mut to_pointer, mut captured) = (to_scene, None);
        for owner in ancestors.filter(|&above| scene.has(above, NodeFlags::SCOPE)) {
            to_pointer = self.scopes.camera(owner).map_or(to_pointer, |camera| camera * to_pointer);
            if let Some(view) = self.scopes.exclusive(owner).filter(|_| captured.is_none()) {
                let to_pixels = transform(view) * scene.to_scene(owner).inverse() * to_pointer;
                captured = Some((to_pixels, self.textures[view.target.index].size.as_vec2()));
            }
        }
        let (to_pixels, pixels) = captured.unwrap_or_else(|| {
            let to_screen =
                Affine2::from_scale(fit.scale) * Affine2::from_translation(-fit.visible.origin);
            (to_screen * to_pointer, fit.visible.size * fit.scale)
        });
        (to_pixels, pixels, to_pointer)
    }
}
