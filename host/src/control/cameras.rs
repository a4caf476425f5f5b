//! Cameras and parallax in edit mode. Cameras always run there, so that their frames are known, but
//! the picture goes through them only on request.

use copra_abi::NodeId;
use copra_core::engine::Engine;
use copra_core::ids::NodeSlot;
use copra_core::scene::NodeFlags;
use glam::Affine2;
use serde::Deserialize;

use super::tree::{CameraEntry, Entry, matrix};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cameras {
    #[default]
    Off,
    On,
    /// They stay as they now are, so that a node that is dragged does not take its camera along.
    Held,
}

impl Cameras {
    pub fn apply(self, engine: &Engine) {
        let scopes = &mut engine.drawing.borrow_mut().scopes;
        let roots = scopes.views.iter().map(|(_, view)| NodeSlot::of(view.root));
        let present = roots.filter_map(|root| Some((root, scopes.camera(root)?)));
        scopes.camera_overrides = match self {
            Self::Off => Some(Default::default()),
            Self::On => None,
            Self::Held => Some(present.collect()),
        };
    }
}

/// Where nodes show in the picture. They are given parents first, each with its depth.
pub fn entries(engine: &Engine, nodes: &[(NodeId, usize)]) -> Vec<Entry> {
    let (scene, drawing) = (engine.scene.borrow(), engine.drawing.borrow());
    // For each depth, what the cameras above it do in the picture, and what they do in the game.
    let mut above = vec![(Affine2::IDENTITY, Affine2::IDENTITY)];
    let entry = |&(node, depth): &(NodeId, usize)| {
        above.truncate(depth + 1);
        let (mut shown, mut actual) = above[depth];
        let mut entry = Entry::of(&scene, node, depth, shown);
        if let Ok(slot) = scene.living(node)
            && scene.has(slot, NodeFlags::SCOPE)
            && let Some(own) = drawing.scopes.own_camera(slot)
        {
            shown *= drawing.scopes.camera(slot).unwrap_or_default();
            actual *= own;
            entry.camera = Some(Box::new(CameraEntry {
                view: matrix(shown),
                inside: matrix(shown * scene.world(slot)),
                frame: matrix(shown * actual.inverse()),
            }));
        }
        above.push((shown, actual));
        entry
    };
    nodes.iter().map(entry).collect()
}

/// Puts each parallax layer back where its file has it, until the next frame. Otherwise it would
/// take a position that is set now for a scrolled one.
pub fn unscroll_layers(engine: &Engine) {
    let components = engine.components;
    let is_layer = |&id: &_| {
        components.component(id).is_ok_and(|(_, kind)| kind.given_name == "parallax")
            && components.placement(id).is_ok_and(|it| it.enabled)
    };
    let layers: Vec<_> =
        components.table.borrow().all.iter().map(|(id, _)| id).filter(is_layer).collect();
    for id in layers {
        // This fails only for a component that is gone.
        let _ = [false, true].into_iter().try_for_each(|is_on| components.set_enabled(id, is_on));
    }
}
