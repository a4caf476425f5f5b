//! Making, moving and destroying nodes, with all that hangs from them.

mod acting;
mod file_values;
mod properties;

use std::cell::RefCell;

use copra::{Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
pub use file_values::file_in;

use crate::actions::Actions;
use crate::assets::Assets;
use crate::buffers::Buffers;
use crate::components::Components;
use crate::dispatch::Dispatcher;
use crate::draw::Drawing;
use crate::events::Events;
use crate::failures::Failures;
use crate::ids::NodeSlot;
use crate::plugins::Plugins;
use crate::scene::{NodeFlags, Scene};

#[derive(Default)]
pub struct Lists {
    /// The roots of destroyed subtrees, in the order of their destruction.
    destroyed: Vec<NodeSlot>,
    to_free: Vec<NodeSlot>,
    /// The root of each tree that is being built, and the parent that it is meant for.
    pub building: Vec<(NodeSlot, NodeSlot)>,
    /// A scene that is never shown, for what is made in a destroyed one. It goes with the next frees.
    spare_scene: Option<NodeSlot>,
}

pub struct Nodes {
    pub dispatcher: &'static Dispatcher,
    pub actions: &'static RefCell<Actions>,
    pub scene: &'static RefCell<Scene>,
    pub components: &'static Components,
    pub events: &'static Events,
    pub plugins: &'static Plugins,
    pub failures: &'static Failures,
    pub drawing: &'static RefCell<Drawing>,
    pub assets: &'static Assets,
    pub lists: RefCell<Lists>,
    buffers: Buffers,
}

#[inline]
fn is_inherited(field: Field) -> bool {
    matches!(field, Field::PAUSED | Field::ACTIVE)
}

impl Nodes {
    pub fn new(dispatcher: &'static Dispatcher, actions: &'static RefCell<Actions>) -> Self {
        Self {
            scene: dispatcher.scene,
            components: dispatcher.components,
            events: dispatcher.events,
            plugins: dispatcher.plugins,
            failures: dispatcher.failures,
            drawing: dispatcher.components.drawing,
            assets: dispatcher.components.assets,
            dispatcher,
            actions,
            lists: RefCell::default(),
            buffers: Buffers::default(),
        }
    }

    /// The slot of a node that is to be given a child, or `NodeSlot::NONE` for none. The last callbacks of a
    /// discarded scene may still spawn in it, as an enemy does that explodes in `on_destroy`.
    pub fn parent_slot(&self, parent: NodeId) -> Result<NodeSlot> {
        if parent.is_none() {
            return Ok(NodeSlot::NONE);
        }
        let scene = &mut *self.scene.borrow_mut();
        scene.living(parent).or_else(|gone| {
            scene.try_slot(parent).filter(|&slot| scene.has(slot, NodeFlags::SCENE)).ok_or(gone)?;
            let spare = *self.lists.borrow_mut().spare_scene.get_or_insert_with(|| scene.create());
            scene.set_flag(spare, NodeFlags::SCENE | NodeFlags::FIXTURE, true);
            Ok(spare)
        })
    }

    /// The scene that a node is in, or is being built for.
    pub fn scene_of(&self, node: NodeId) -> Option<NodeId> {
        let (scene, nodes) = (self.scene.borrow(), self.lists.borrow());
        let above = |slot: NodeSlot| match scene.parent[slot.index()] {
            NodeSlot::NONE => {
                nodes.building.iter().find(|it| it.0 == slot).map_or(NodeSlot::NONE, |it| it.1)
            }
            parent => parent,
        };
        let found = NodeSlot::chain(scene.try_slot(node)?, above)
            .find(|&slot| scene.has(slot, NodeFlags::SCENE));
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
            if scene.has(slot, NodeFlags::FIXTURE | NodeFlags::SCENE) {
                bail!("a scene, or a node of the director's, cannot be given a parent");
            }
            scene.check_parent(slot, parent).map(|()| (slot, parent))
        };
        // It leaves and comes again, so that components can see where it now is. Their hooks may
        // change anything, so the move is checked a second time.
        let (slot, _) = slots()?;
        self.place_node(slot, NodeSlot::NONE)?;
        let (slot, parent) = slots()?;
        self.place_node(slot, parent)
    }

    pub fn place_node(&self, slot: NodeSlot, parent: NodeSlot) -> Result {
        self.scene.borrow_mut().set_parent(slot, parent)?;
        self.components.refresh(slot);
        Ok(())
    }

    #[inline]
    pub fn set_field(&self, node: NodeId, field: Field, value: [f32; 3]) -> Result {
        let mut scene = self.scene.borrow_mut();
        let slot = scene.slot(node)?;
        scene.set(slot, field, value)?;
        if is_inherited(field) {
            drop(scene);
            self.components.refresh(slot);
        }
        Ok(())
    }

    pub fn set_fields(&self, nodes: &[NodeId], field: Field, values: &[f32]) -> Result {
        let written = self.scene.borrow_mut().set_many(nodes, field, values);
        for &node in nodes.iter().take_while(|_| is_inherited(field)) {
            let slot = self.scene.borrow().slot(node)?;
            self.components.refresh(slot);
        }
        written
    }

    pub fn destroy_node(&self, node: NodeId) -> Result {
        let slot = self.scene.borrow().slot(node)?;
        if self.scene.borrow().has(slot, NodeFlags::FIXTURE) {
            bail!("this node is the director's, and cannot be destroyed; destroy its children");
        }
        self.destroy_slot(slot);
        Ok(())
    }

    pub fn destroy_slot(&self, slot: NodeSlot) {
        {
            let scene = &mut *self.scene.borrow_mut();
            if scene.is_dying(slot) {
                return;
            }
            scene.unlink(slot);
            let (mut actions, silenced) = (self.actions.borrow_mut(), self.events.is_delivering());
            let mut node = slot;
            while node != NodeSlot::NONE {
                actions.end_all(scene, node);
                scene.set_flag(node, NodeFlags::SILENCED, silenced);
                node = scene.next_in(slot, node);
            }
            self.lists.borrow_mut().destroyed.push(slot);
        }
        self.components.set_inherited(slot, NodeFlags::DESTROYED, true);
    }

    /// Gives destroyed nodes' and removed components their last hooks, and frees them.
    pub fn free_destroyed(&'static self) {
        let spare_scene = self.lists.borrow_mut().spare_scene.take();
        spare_scene.into_iter().for_each(|slot| self.destroy_slot(slot));
        let mut visited = 0;
        loop {
            // Hooks may destroy more, so the lists are read one item at a time.
            let root = self.lists.borrow().destroyed.get(visited).copied();
            if let Some(root) = root {
                visited += 1;
                self.components.for_components_in(root, |id| self.components.free_component(id));
                continue;
            }
            let removed = self.components.table.borrow_mut().removed.pop();
            match removed {
                Some(id) => self.components.free_component(id),
                None if visited > 0 && self.deliver_last_events() => {}
                None => break,
            }
        }
        let (scene, nodes) = (&mut *self.scene.borrow_mut(), &mut *self.lists.borrow_mut());
        for root in nodes.destroyed.drain(..) {
            nodes.to_free.extend(scene.subtree(root));
        }
        for &slot in &nodes.to_free {
            self.drawing.borrow_mut().forget(scene, slot);
        }
        for slot in nodes.to_free.drain(..) {
            if scene.has(slot, NodeFlags::EXTRAS) {
                self.assets.release_attached(slot);
            }
            scene.release(slot);
        }
    }

    /// Delivers what the last hooks have emitted, while their nodes can still be read.
    /// True if that has destroyed anything more.
    fn deliver_last_events(&'static self) -> bool {
        let pending =
            || self.lists.borrow().destroyed.len() + self.components.table.borrow().removed.len();
        let before = pending();
        self.dispatcher.deliver_events();
        pending() > before
    }
}
