//! Adding, finding, changing and drawing components, through the plugins that own them.

mod lifecycle;
mod table;
mod transitions;

use std::cell::RefCell;

use copra::{Buffer, Error, Lift, Result, Value, Wire};
use copra_abi::components::{Hook, Placement};
use copra_abi::draw::Piece;
use copra_abi::{ComponentId, NodeId};
pub use table::{Component, ComponentFlags, ComponentTable};

use crate::arena::END;
use crate::assets::Assets;
use crate::buffers::Buffers;
use crate::draw::Drawing;
use crate::failures::Failures;
use crate::ids::{InstanceSlot, NodeSlot};
use crate::plugins::{ComponentKind, Plugins, Types, name_if_panic};
use crate::profile::Profile;
use crate::scene::Scene;
use crate::wire_checks::check_finite;

/// The components on all nodes, and the calls of their hooks.
pub struct Components {
    pub assets: &'static Assets,
    pub drawing: &'static RefCell<Drawing>,
    pub failures: &'static Failures,
    pub profile: &'static Profile,
    pub scene: &'static RefCell<Scene>,
    pub plugins: &'static Plugins,
    pub table: RefCell<ComponentTable>,
    buffers: Buffers,
}

impl Components {
    pub fn new(
        assets: &'static Assets,
        drawing: &'static RefCell<Drawing>,
        failures: &'static Failures,
        profile: &'static Profile,
    ) -> Self {
        Self {
            scene: assets.scene,
            plugins: assets.plugins,
            assets,
            drawing,
            failures,
            profile,
            table: RefCell::default(),
            buffers: Buffers::default(),
        }
    }

    pub fn gather_types(&self) -> Result {
        self.plugins.collect_types().map(|types| self.use_types(Box::leak(Box::new(types))))
    }

    /// They take over the running state of the types that they replace.
    pub fn use_types(&self, new: &'static Types) {
        let Some(old) = self.plugins.types.replace(Some(new)) else { return };
        self.table.borrow_mut().renumber(|kind| new.successor(&old[kind]));
        for kind in &old.components {
            if let Some(successor) = new.successor(kind) {
                new[successor].running.update(|count| count + kind.running.get());
            }
        }
        for system in &new.systems {
            system.failed.set(old.system(system.plugin).map_or(0, |old| old.failed.get()));
        }
        if let Some((new, old)) = new.game.as_ref().zip(old.game.as_ref()) {
            new.failed.set(old.failed.get());
        }
    }

    /// Only where no callback is running, since the types' numbers change.
    pub fn adopt_new_types(&self) -> Result {
        if self.plugins.has_new_types.take() { self.gather_types() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn component(&self, id: ComponentId) -> Result<(Component, &ComponentKind)> {
        let component = self.table.borrow().get(id)?;
        Ok((component, &self.plugins.types()?[component.kind]))
    }

    /// Lends a list that holds what `fill` puts in it.
    pub fn with_components<R>(
        &self,
        fill: impl FnOnce(&ComponentTable, &mut Vec<ComponentId>),
        body: impl FnOnce(&[ComponentId]) -> R,
    ) -> R {
        let mut list = self.table.borrow_mut().spare.pop().unwrap_or_default();
        fill(&self.table.borrow(), &mut list);
        let result = body(&list);
        list.clear();
        self.table.borrow_mut().spare.push(list);
        result
    }

    pub fn add_component(
        &self,
        node: NodeId,
        type_name: &str,
        properties: Wire<'_>,
        enabled: bool,
    ) -> Result<ComponentId> {
        let number = self.plugins.types()?.component(type_name)?;
        let kind = &self.plugins.types()?[number];
        let id = {
            let scene = &mut *self.scene.borrow_mut();
            let slot = scene.living(node)?;
            check_finite(properties)
                .map_err(|it| it.context(type_name).context(scene.describe(slot)))?;
            if let Some(anchor) = kind.info.anchor {
                scene.suggest_anchor(slot, anchor);
            }
            self.table.borrow_mut().link(scene, slot, number)
        };
        let created = (kind.table.create)(kind.table.state, id, node, properties.encoded()).lift();
        let loaded = created.map(InstanceSlot).and_then(|slot| {
            let mut components = self.table.borrow_mut();
            components.all[id.index].slot = slot;
            components.all[id.index].state =
                if enabled { ComponentFlags::ENABLED } else { ComponentFlags::empty() };
            drop(components);
            self.assets.on_behalf_of(NodeSlot::of(node), || kind.call(slot, Hook::LOAD))
        });
        if let Err(error) = loaded {
            self.remove_component(id)?;
            return Err(
                name_if_panic(error, self.plugins.plugin_id(kind.plugin)).context(type_name)
            );
        }
        self.table.borrow_mut().all[id.index].state |= ComponentFlags::LOADED;
        self.reconcile(id, false);
        Ok(id)
    }

    /// Takes a component and what it draws off its node.
    pub fn detach_component(&self, id: ComponentId) -> Result {
        // A destroyed node's pieces all go when it is freed.
        let node = self.table.borrow().get(id)?.node;
        if !self.scene.borrow().is_dying(node) {
            self.set_pieces(id, &[])?;
        }
        self.table.borrow_mut().detach(&mut self.scene.borrow_mut(), id);
        Ok(())
    }

    pub fn remove_component(&self, id: ComponentId) -> Result {
        if !self.component(id)?.0.is(ComponentFlags::REMOVED) {
            self.detach_component(id)?;
            self.table.borrow_mut().removed.push(id);
        }
        self.reconcile(id, false);
        Ok(())
    }

    pub fn set_enabled(&self, id: ComponentId, enabled: bool) -> Result {
        self.component(id)?;
        if !enabled {
            self.set_pieces(id, &[])?;
        }
        let mut components = self.table.borrow_mut();
        let state = &mut components.all[id.index].state;
        state.set(ComponentFlags::ENABLED, enabled);
        drop(components);
        self.reconcile(id, false);
        Ok(())
    }

    pub fn placement(&self, id: ComponentId) -> Result<Placement> {
        let ((component, kind), scene) = (self.component(id)?, self.scene.borrow());
        Ok(Placement {
            type_name: kind.name.into(),
            node: scene.id(component.node),
            slot: component.slot.0,
            enabled: component.is(ComponentFlags::ENABLED),
            removed: component.is(ComponentFlags::REMOVED) || scene.is_dying(component.node),
        })
    }

    /// A node's first component that passes a test.
    pub fn find_component(
        &self,
        node: NodeSlot,
        test: impl Fn(&ComponentKind) -> bool,
    ) -> Option<ComponentId> {
        let (components, kinds) = (self.table.borrow(), self.plugins.types.get()?);
        components
            .of(&self.scene.borrow(), node)
            .find(|id| test(&kinds[components.all[id.index].kind]))
    }

    /// A node's first component of a type, or else of the standard type that gave way to that one.
    pub fn component_named(&self, node: NodeSlot, name: &str) -> Option<ComponentId> {
        self.find_component(node, |kind| kind.name == name)
            .or_else(|| self.find_component(node, |kind| kind.given_name == name))
    }

    /// A node's components of one type, in the order added.
    pub fn components_of_type(&self, node: NodeSlot, name: &str) -> Vec<ComponentId> {
        let is_named =
            |id: &ComponentId| self.component(*id).is_ok_and(|(_, kind)| kind.name == name);
        self.table.borrow().of(&self.scene.borrow(), node).filter(is_named).collect()
    }

    pub fn get_component_property(&self, id: ComponentId, key: &str, out: &mut Buffer) -> Result {
        let (component, kind) = self.component(id)?;
        let read = (kind.table.get)(kind.table.state, component.slot.0, key.into(), out).lift();
        read.map_err(|error| name_if_panic(error, self.plugins.plugin_id(kind.plugin)))
    }

    pub fn component_properties(&self, id: ComponentId) -> Result<Value> {
        self.buffers.with(|all| {
            self.get_component_property(id, "", all).and_then(|()| Wire::new(all).decode())
        })
    }

    pub fn set_component_property(&self, id: ComponentId, key: &str, value: Wire<'_>) -> Result {
        let (component, kind) = self.component(id)?;
        check_finite(value).map_err(|error| {
            error
                .in_key(key)
                .context(kind.name)
                .context(self.scene.borrow().describe(component.node))
        })?;
        let write =
            || (kind.table.set)(kind.table.state, component.slot.0, key.into(), value.encoded());
        let written = self.assets.on_behalf_of(component.node, write).lift();
        self.table.borrow_mut().redraw(id);
        written.map_err(|error| {
            name_if_panic(error, self.plugins.plugin_id(kind.plugin)).context(kind.name)
        })
    }

    /// Reports a component's failure and disables it, so that it does not fail in every frame.
    /// One whose error is tolerated stays enabled.
    pub fn component_failed(&self, id: ComponentId, error: Error) {
        let Ok((component, kind)) = self.component(id) else { return };
        let whose = self.scene.borrow().describe(component.node);
        let is_tolerated = self.failures.tolerates(kind.plugin, &error);
        self.failures.report(kind.plugin, error.context(format!("{} of {whose}", kind.name)));
        if is_tolerated {
            return;
        }
        if component.is(ComponentFlags::ENABLED) {
            self.table.borrow_mut().all[id.index].state |= ComponentFlags::FAILED;
        }
        let _ = self.set_enabled(id, false);
    }

    /// Gives each component that was disabled because it failed another try.
    pub fn enable_failed(&self) {
        let table = self.table.borrow();
        let failed: Vec<_> = table
            .all
            .iter()
            .filter(|(_, it)| it.is(ComponentFlags::FAILED))
            .map(|it| it.0)
            .collect();
        drop(table);
        failed
            .iter()
            .for_each(|id| self.table.borrow_mut().all[id.index].state &= !ComponentFlags::FAILED);
        failed.into_iter().for_each(|id| drop(self.set_enabled(id, true)));
    }

    pub fn set_pieces(&self, id: ComponentId, pieces: &[Piece<'_>]) -> Result {
        let component = self.table.borrow().get(id)?;
        if component.is(ComponentFlags::ENABLED) && !component.is(ComponentFlags::REMOVED) {
            let drawing = &mut *self.drawing.borrow_mut();
            let changed = drawing.pieces.set(
                component.node,
                component.rank,
                pieces,
                &mut drawing.textures,
            )?;
            drawing.revision += u64::from(changed);
        }
        Ok(())
    }

    /// Has every component that is new, changed or resized hand over its pieces.
    pub fn draw_components(&self) {
        // Drawing may resize a node, as when a label finds its text's size.
        const MOST_ROUNDS: usize = 4;
        let Some(types) = self.plugins.types.get() else { return };
        for round in 0..MOST_ROUNDS {
            if !self.redraw_resized() && round > 0 {
                return;
            }
            for (number, kind) in types.components.iter().enumerate() {
                let slots = self.take_slots_to_draw(number);
                if !slots.is_empty() {
                    self.profile.timed_for(kind.plugin, kind.name, || {
                        (kind.table.draw)(kind.table.state, slots[..].into())
                    });
                }
                self.table.borrow_mut().slots = slots;
            }
        }
    }

    /// Gives back the memory that was needed only to make a great many components at once.
    pub fn trim_after_burst(&self) {
        const BURST: usize = 4096;
        /// By then the GPU has let go of what their upload took.
        const FRAMES_LATER: u8 = 4;
        let components = &mut *self.table.borrow_mut();
        if components.trim_in == 1 {
            let lists = components.to_draw.iter_mut().chain(&mut components.spare);
            lists.chain([&mut components.to_start]).for_each(Vec::shrink_to_fit);
            components.slots = Vec::new();
            self.scene.borrow_mut().resized.shrink_to_fit();
            self.assets.platform.give_back_memory();
        }
        let is_burst = components.all.count() > components.most + BURST;
        components.trim_in =
            if is_burst { FRAMES_LATER } else { components.trim_in.saturating_sub(1) };
        components.most = components.most.max(components.all.count());
    }

    fn redraw_resized(&self) -> bool {
        let (scene, components) = (&mut *self.scene.borrow_mut(), &mut *self.table.borrow_mut());
        for node in scene.resized.iter().filter_map(|&node| scene.try_slot(node)) {
            let mut index = scene.heads[node.index()].component;
            while index != END {
                components.redraw(components.all.id_at(index));
                index = components.all[index].next;
            }
        }
        scene.resized.drain(..).count() > 0
    }

    fn take_slots_to_draw(&self, kind: usize) -> Vec<u32> {
        let ComponentTable { all, to_draw, slots, .. } = &mut *self.table.borrow_mut();
        slots.clear();
        for id in to_draw.get_mut(kind).into_iter().flat_map(|list| list.drain(..)) {
            if let Some(component) = all.get_mut(id) {
                component.state &= !ComponentFlags::TO_DRAW;
                slots.extend(component.is(ComponentFlags::ACTIVE).then_some(component.slot.0));
            }
        }
        std::mem::take(slots)
    }
}
