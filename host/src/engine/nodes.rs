//! Making, moving and destroying nodes, with all that hangs from them.

use copra::{Result, bail};
use copra_abi::scene::Field;
use copra_abi::{AssetId, NodeId};
use rustc_hash::FxHashMap;

use super::Engine;
use crate::arena::{END, chain};
use crate::scene::flag;

#[derive(Default)]
pub struct Nodes {
    /// The roots of destroyed subtrees, in the order of their destruction.
    destroyed: Vec<u32>,
    doomed: Vec<u32>,
    /// The assets that each node counts a use of.
    assets: FxHashMap<u32, Vec<AssetId>>,
    /// The root of each tree that is being built, and the parent that it is meant for.
    pub building: Vec<(u32, u32)>,
    /// A scene that is never shown, for what is made in a destroyed one. It goes with the next frees.
    spare_scene: Option<u32>,
}

impl Engine {
    /// The slot of a node that is to be given a child, or `END` for none. The last callbacks of a
    /// discarded scene may still spawn in it, as an enemy does that explodes in `on_destroy`.
    pub(super) fn parent_slot(&self, parent: NodeId) -> Result<u32> {
        if parent.is_none() {
            return Ok(END);
        }
        let scene = &mut *self.scene.borrow_mut();
        scene.living(parent).or_else(|gone| {
            scene.try_slot(parent).filter(|&slot| scene.has(slot, flag::SCENE)).ok_or(gone)?;
            let spare = *self.nodes.borrow_mut().spare_scene.get_or_insert_with(|| scene.create());
            scene.set_flag(spare, flag::SCENE | flag::FIXTURE, true);
            Ok(spare)
        })
    }

    /// The scene that a node is in, or is being built for.
    pub fn scene_of(&self, node: NodeId) -> Option<NodeId> {
        let (scene, nodes) = (self.scene.borrow(), self.nodes.borrow());
        let above = |slot: u32| match scene.parent[slot as usize] {
            END => nodes.building.iter().find(|it| it.0 == slot).map_or(END, |it| it.1),
            parent => parent,
        };
        let found = chain(scene.try_slot(node)?, above).find(|&slot| scene.has(slot, flag::SCENE));
        found.map(|slot| scene.id(slot))
    }

    pub fn create_node(&self, parent: NodeId) -> Result<NodeId> {
        let parent = self.parent_slot(parent)?;
        let scene = &mut *self.scene.borrow_mut();
        let slot = scene.create();
        scene.set_parent(slot, parent)?;
        scene.inherit(slot, |_, _| {});
        Ok(scene.id(slot))
    }

    pub fn set_parent(&self, node: NodeId, parent: NodeId) -> Result {
        let slots = || -> Result<_> {
            let (parent, scene) = (self.parent_slot(parent)?, self.scene.borrow());
            let slot = scene.living(node)?;
            if scene.has(slot, flag::FIXTURE | flag::SCENE) {
                bail!("a scene, or a node of the director's, cannot be given a parent");
            }
            scene.check_parent(slot, parent).map(|()| (slot, parent))
        };
        // It leaves and comes again, so that components can see where it now is. Their hooks may
        // change anything, so the move is checked a second time.
        let (slot, _) = slots()?;
        self.place_node(slot, END)?;
        let (slot, parent) = slots()?;
        self.place_node(slot, parent)
    }

    pub(super) fn place_node(&self, slot: u32, parent: u32) -> Result {
        self.scene.borrow_mut().set_parent(slot, parent)?;
        self.refresh(slot);
        Ok(())
    }

    #[inline]
    pub fn set_field(&self, node: NodeId, field: Field, value: [f32; 3]) -> Result {
        let mut scene = self.scene.borrow_mut();
        let slot = scene.slot(node)?;
        scene.set(slot, field, value)?;
        if field == Field::PAUSED {
            drop(scene);
            self.refresh(slot);
        }
        Ok(())
    }

    pub fn set_fields(&self, nodes: &[NodeId], field: Field, values: &[f32]) -> Result {
        let written = self.scene.borrow_mut().set_many(nodes, field, values);
        for &node in nodes.iter().take_while(|_| field == Field::PAUSED) {
            let slot = self.scene.borrow().slot(node)?;
            self.refresh(slot);
        }
        written
    }

    pub fn destroy_node(&self, node: NodeId) -> Result {
        let slot = self.scene.borrow().slot(node)?;
        if self.scene.borrow().has(slot, flag::FIXTURE) {
            bail!("this node is the director's, and cannot be destroyed; destroy its children");
        }
        self.destroy_slot(slot);
        Ok(())
    }

    pub(super) fn destroy_slot(&self, slot: u32) {
        {
            let scene = &mut *self.scene.borrow_mut();
            if scene.is_dying(slot) {
                return;
            }
            scene.unlink(slot);
            let (mut actions, silenced) =
                (self.actions.borrow_mut(), self.events.borrow().delivering);
            let mut node = slot;
            while node != END {
                actions.end_all(scene, node);
                scene.set_flag(node, flag::SILENCED, silenced);
                node = scene.next_in(slot, node);
            }
            self.nodes.borrow_mut().destroyed.push(slot);
        }
        self.set_inherited(slot, flag::DESTROYED, true);
    }

    /// Hands one use of an asset to a node.
    pub fn attach_asset(&self, slot: u32, asset: AssetId) {
        self.scene.borrow_mut().set_flag(slot, flag::EXTRAS, true);
        let mut nodes = self.nodes.borrow_mut();
        let held = nodes.assets.entry(slot).or_default();
        if held.contains(&asset) {
            self.assets.borrow_mut().cache.release(asset)
        } else {
            held.push(asset)
        }
    }

    /// The assets that a node holds.
    pub(super) fn attached_assets(&self, slot: u32) -> Vec<AssetId> {
        self.nodes.borrow().assets.get(&slot).cloned().unwrap_or_default()
    }

    /// Gives destroyed nodes' and removed components their last hooks, and frees them.
    pub(super) fn free_destroyed(&'static self) {
        let spare_scene = self.nodes.borrow_mut().spare_scene.take();
        spare_scene.into_iter().for_each(|slot| self.destroy_slot(slot));
        let mut visited = 0;
        loop {
            // Hooks may destroy more, so the lists are read one item at a time.
            let root = self.nodes.borrow().destroyed.get(visited).copied();
            if let Some(root) = root {
                visited += 1;
                self.for_components_in(root, |id| self.free_component(id));
                continue;
            }
            let removed = self.components.borrow_mut().removed.pop();
            match removed {
                Some(id) => self.free_component(id),
                None if visited > 0 && self.deliver_parting_events() => {}
                None => break,
            }
        }
        let (scene, nodes) = (&mut *self.scene.borrow_mut(), &mut *self.nodes.borrow_mut());
        for root in nodes.destroyed.drain(..) {
            nodes.doomed.extend(scene.subtree(root));
        }
        for &slot in &nodes.doomed {
            self.drawing.borrow_mut().forget(scene, slot);
        }
        for slot in nodes.doomed.drain(..) {
            if scene.has(slot, flag::EXTRAS) {
                let held = nodes.assets.remove(&slot).into_iter().flatten();
                held.for_each(|asset| self.assets.borrow_mut().cache.release(asset));
                self.director.borrow_mut().settings.remove(&slot);
            }
            scene.release(slot);
        }
    }

    /// Delivers what the last hooks have emitted, while their nodes can still be read.
    /// True if that has destroyed anything more.
    fn deliver_parting_events(&'static self) -> bool {
        let pending =
            || self.nodes.borrow().destroyed.len() + self.components.borrow().removed.len();
        let before = pending();
        self.deliver_events();
        pending() > before
    }
}
