//! The host's record of each component: adding, finding, changing and drawing them.

use copra::{Buffer, Error, Lift, Result, Value, Wire};
use copra_abi::components::{Hook, Placement};
use copra_abi::draw::Piece;
use copra_abi::{ComponentId, NodeId};

use super::Engine;
use super::types::ComponentKind;
use crate::arena::{Arena, END, chain};
use crate::plugins::name_if_panic;
use crate::scene::Scene;
use crate::wire_checks::check_finite;

pub mod state {
    pub const ENABLED: u16 = 1;
    pub const REMOVED: u16 = 1 << 1;
    /// These say which hooks it has had.
    pub const LOADED: u16 = 1 << 2;
    pub const ENTERED: u16 = 1 << 3;
    pub const ACTIVE: u16 = 1 << 4;
    pub const SETTLED: u16 = 1 << 5;
    pub const STARTED: u16 = 1 << 6;
    pub const RUNNING: u16 = 1 << 7;
    pub const LEAVING: u16 = 1 << 8;
    /// It is on its type's list of those to draw.
    pub const TO_DRAW: u16 = 1 << 9;
    /// It had started when its scene was saved.
    pub const RESUMED: u16 = 1 << 10;
}

#[derive(Clone, Copy)]
pub struct Component {
    pub node: u32,
    /// The node's next component.
    next: u32,
    pub kind: u16,
    pub state: u16,
    pub slot: u32,
    /// Greater than that of each component before it on its node.
    rank: u32,
}

impl Component {
    pub fn is(&self, state: u16) -> bool {
        self.state & state != 0
    }
}

#[derive(Default)]
pub struct Components {
    pub all: Arena<ComponentId, Component>,
    pub to_start: Vec<ComponentId>,
    pub removed: Vec<ComponentId>,
    /// For each type.
    to_draw: Vec<Vec<ComponentId>>,
    slots: Vec<u32>,
    /// Emptied lists, so that gathering components does not allocate.
    pub spare: Vec<Vec<ComponentId>>,
    /// The most that there have been at the end of a frame.
    most: usize,
    /// In how many frames to trim, or 0.
    trim_in: u8,
}

#[cold]
fn gone(id: ComponentId) -> Error {
    Error::new(match id.is_none() {
        true => "the handle refers to no component: it was never set",
        false => "the component is gone: it was removed, or its node was destroyed",
    })
}

impl Components {
    #[inline]
    pub fn get(&self, id: ComponentId) -> Result<Component> {
        self.all.get(id).copied().ok_or_else(|| gone(id))
    }

    /// A node's components in the order added.
    pub fn of(&self, scene: &Scene, node: u32) -> impl Iterator<Item = ComponentId> + use<'_> {
        let indices = chain(scene.heads[node as usize].component, |index| self.all[index].next);
        indices.map(|index| self.all.id_at(index))
    }

    fn link(&mut self, scene: &mut Scene, node: u32, kind: u16) -> ComponentId {
        let last = self.of(scene, node).last();
        let rank = last.map_or(1, |last| self.all[last.index].rank + 1);
        let id = self.all.insert(Component { node, next: END, kind, state: 0, slot: END, rank });
        match last {
            Some(last) => self.all[last.index].next = id.index,
            None => scene.heads[node as usize].component = id.index,
        }
        id
    }

    fn unlink(&mut self, scene: &mut Scene, id: ComponentId) {
        let Component { node, next, .. } = self.all[id.index];
        let previous = self.of(scene, node).find(|other| self.all[other.index].next == id.index);
        match previous {
            Some(previous) => self.all[previous.index].next = next,
            None => scene.heads[node as usize].component = next,
        }
    }

    /// Follows a change in the numbers of the types.
    pub fn renumber(&mut self, new_number: impl Fn(usize) -> Option<usize>) {
        let all: Vec<_> = self.all.iter().map(|(id, _)| id).collect();
        self.to_draw.clear();
        for id in all {
            let component = &mut self.all[id.index];
            component.kind = new_number(component.kind.into()).unwrap_or_default() as u16;
            if component.is(state::TO_DRAW) {
                component.state &= !state::TO_DRAW;
                self.redraw(id);
            }
        }
    }

    pub fn redraw(&mut self, id: ComponentId) {
        let Some(component) = self.all.get_mut(id) else { return };
        if component.is(state::ACTIVE) && !component.is(state::TO_DRAW) {
            component.state |= state::TO_DRAW;
            let kind = usize::from(component.kind);
            if self.to_draw.len() <= kind {
                self.to_draw.resize_with(kind + 1, Vec::new);
            }
            self.to_draw[kind].push(id);
        }
    }
}

impl Engine {
    #[inline]
    pub fn component(&self, id: ComponentId) -> Result<(Component, &ComponentKind)> {
        let component = self.components.borrow().get(id)?;
        Ok((component, &self.types()?.components[usize::from(component.kind)]))
    }

    /// Lends a list that holds what `fill` puts in it.
    pub fn with_components<R>(
        &self,
        fill: impl FnOnce(&Components, &mut Vec<ComponentId>),
        body: impl FnOnce(&[ComponentId]) -> R,
    ) -> R {
        let mut list = self.components.borrow_mut().spare.pop().unwrap_or_default();
        fill(&self.components.borrow(), &mut list);
        let result = body(&list);
        list.clear();
        self.components.borrow_mut().spare.push(list);
        result
    }

    pub fn add_component(
        &self,
        node: NodeId,
        type_name: &str,
        properties: Wire<'_>,
        enabled: bool,
    ) -> Result<ComponentId> {
        let number = self.types()?.component(type_name)?;
        let kind = &self.types()?.components[number];
        let id = {
            let scene = &mut *self.scene.borrow_mut();
            let slot = scene.living(node)?;
            check_finite(properties)
                .map_err(|it| it.context(type_name).context(scene.describe(slot)))?;
            if let Some(anchor) = kind.info.anchor {
                scene.suggest_anchor(slot, anchor);
            }
            self.components.borrow_mut().link(scene, slot, number as u16)
        };
        let created = (kind.table.create)(kind.table.state, id, node, properties.encoded()).lift();
        let loaded = created.and_then(|slot| {
            let mut components = self.components.borrow_mut();
            components.all[id.index].slot = slot;
            components.all[id.index].state = if enabled { state::ENABLED } else { 0 };
            drop(components);
            self.on_behalf_of(node.index, || kind.tell(slot, Hook::LOAD))
        });
        if let Err(error) = loaded {
            self.remove_component(id)?;
            return Err(name_if_panic(error, self.plugin_id(kind.plugin)).context(type_name));
        }
        self.components.borrow_mut().all[id.index].state |= state::LOADED;
        self.reconcile(id, false);
        Ok(id)
    }

    /// Takes a component and what it draws off its node.
    pub(super) fn take_off(&self, id: ComponentId) -> Result {
        // A destroyed node's pieces all go when it is freed.
        let node = self.components.borrow().get(id)?.node;
        if !self.scene.borrow().is_dying(node) {
            self.set_pieces(id, &[])?;
        }
        let mut components = self.components.borrow_mut();
        components.unlink(&mut self.scene.borrow_mut(), id);
        components.all[id.index].state |= state::REMOVED;
        Ok(())
    }

    pub fn remove_component(&self, id: ComponentId) -> Result {
        if !self.component(id)?.0.is(state::REMOVED) {
            self.take_off(id)?;
            self.components.borrow_mut().removed.push(id);
        }
        self.reconcile(id, false);
        Ok(())
    }

    pub fn set_enabled(&self, id: ComponentId, enabled: bool) -> Result {
        self.component(id)?;
        if !enabled {
            self.set_pieces(id, &[])?;
        }
        let mut components = self.components.borrow_mut();
        let state = &mut components.all[id.index].state;
        *state = if enabled { *state | state::ENABLED } else { *state & !state::ENABLED };
        drop(components);
        self.reconcile(id, false);
        Ok(())
    }

    pub fn placement(&self, id: ComponentId) -> Result<Placement> {
        let ((component, kind), scene) = (self.component(id)?, self.scene.borrow());
        Ok(Placement {
            type_name: kind.name.into(),
            node: scene.id(component.node),
            slot: component.slot,
            enabled: component.is(state::ENABLED),
            removed: component.is(state::REMOVED) || scene.is_dying(component.node),
        })
    }

    /// A node's first component that passes a test.
    pub fn find_component(
        &self,
        node: u32,
        test: impl Fn(&ComponentKind) -> bool,
    ) -> Option<ComponentId> {
        let (components, kinds) = (self.components.borrow(), &self.types.get()?.components);
        components
            .of(&self.scene.borrow(), node)
            .find(|id| test(&kinds[usize::from(components.all[id.index].kind)]))
    }

    /// A node's components of one type, in the order added.
    pub(super) fn components_of_type(&self, node: u32, name: &str) -> Vec<ComponentId> {
        let is_named =
            |id: &ComponentId| self.component(*id).is_ok_and(|(_, kind)| kind.name == name);
        self.components.borrow().of(&self.scene.borrow(), node).filter(is_named).collect()
    }

    pub fn get_component_property(&self, id: ComponentId, key: &str, out: &mut Buffer) -> Result {
        let (component, kind) = self.component(id)?;
        let read = (kind.table.get)(kind.table.state, component.slot, key.into(), out).lift();
        read.map_err(|error| name_if_panic(error, self.plugin_id(kind.plugin)))
    }

    pub fn component_properties(&self, id: ComponentId) -> Result<Value> {
        self.with_buffer(|all| {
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
            || (kind.table.set)(kind.table.state, component.slot, key.into(), value.encoded());
        let written = self.on_behalf_of(component.node, write).lift();
        self.components.borrow_mut().redraw(id);
        written
            .map_err(|error| name_if_panic(error, self.plugin_id(kind.plugin)).context(kind.name))
    }

    /// Reports a component's failure and disables it, so that it does not fail in every frame.
    /// One whose error is tolerated stays enabled.
    pub fn component_failed(&self, id: ComponentId, error: Error) {
        let Ok((component, kind)) = self.component(id) else { return };
        let whose = self.scene.borrow().describe(component.node);
        let is_tolerated = self.tolerates(kind.plugin, &error);
        self.report(kind.plugin, error.context(format!("{} of {whose}", kind.name)));
        if is_tolerated {
            return;
        }
        if component.is(state::ENABLED) {
            self.note_failed(id);
        }
        let _ = self.set_enabled(id, false);
    }

    pub fn set_pieces(&self, id: ComponentId, pieces: &[Piece<'_>]) -> Result {
        let component = self.components.borrow().get(id)?;
        if component.is(state::ENABLED) && !component.is(state::REMOVED) {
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
    pub(super) fn draw_components(&self) {
        // Drawing may resize a node, as when a label finds its text's size.
        const MOST_ROUNDS: usize = 4;
        let Some(types) = self.types.get() else { return };
        for round in 0..MOST_ROUNDS {
            if !self.redraw_resized() && round > 0 {
                return;
            }
            for (number, kind) in types.components.iter().enumerate() {
                let slots = self.take_slots_to_draw(number);
                if !slots.is_empty() {
                    self.timed_for(kind.plugin, kind.name, || {
                        (kind.table.draw)(kind.table.state, slots[..].into())
                    });
                }
                self.components.borrow_mut().slots = slots;
            }
        }
    }

    /// Gives back the memory that was needed only to make a great many components at once.
    pub(super) fn trim_after_burst(&self) {
        const BURST: usize = 4096;
        /// By then the GPU has let go of what their upload took.
        const FRAMES_LATER: u8 = 4;
        let components = &mut *self.components.borrow_mut();
        if components.trim_in == 1 {
            let lists = components.to_draw.iter_mut().chain(&mut components.spare);
            lists.chain([&mut components.to_start]).for_each(Vec::shrink_to_fit);
            components.slots = Vec::new();
            self.scene.borrow_mut().resized.shrink_to_fit();
            crate::environment::give_back_memory();
        }
        let is_burst = components.all.len() > components.most + BURST;
        components.trim_in =
            if is_burst { FRAMES_LATER } else { components.trim_in.saturating_sub(1) };
        components.most = components.most.max(components.all.len());
    }

    fn redraw_resized(&self) -> bool {
        let (scene, components) =
            (&mut *self.scene.borrow_mut(), &mut *self.components.borrow_mut());
        for node in scene.resized.iter().filter_map(|&node| scene.try_slot(node)) {
            let mut index = scene.heads[node as usize].component;
            while index != END {
                components.redraw(components.all.id_at(index));
                index = components.all[index].next;
            }
        }
        scene.resized.drain(..).count() > 0
    }

    fn take_slots_to_draw(&self, kind: usize) -> Vec<u32> {
        let Components { all, to_draw, slots, .. } = &mut *self.components.borrow_mut();
        slots.clear();
        for id in to_draw.get_mut(kind).into_iter().flat_map(|list| list.drain(..)) {
            if let Some(component) = all.get_mut(id) {
                component.state &= !state::TO_DRAW;
                slots.extend(component.is(state::ACTIVE).then_some(component.slot));
            }
        }
        std::mem::take(slots)
    }
}
