//! The host's record of each component. It calls no plugin.

use copra::{Error, Result};
use copra_abi::ComponentId;
use copra_abi::components::Hook;

use super::transitions::Transitions;
use crate::arena::{Arena, END, chain};
use crate::ids::{ComponentTypeId, InstanceSlot, NodeSlot};
use crate::plugins::{ComponentKind, Types};
use crate::scene::Scene;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct ComponentFlags: u16 {
        const ENABLED = 1;
        const REMOVED = 1 << 1;
        /// These say which hooks it has had.
        const LOADED = 1 << 2;
        const ENTERED = 1 << 3;
        const ACTIVE = 1 << 4;
        const SETTLED = 1 << 5;
        const STARTED = 1 << 6;
        const RUNNING = 1 << 7;
        const LEAVING = 1 << 8;
        /// It is on its type's list of those to draw.
        const TO_DRAW = 1 << 9;
        /// It had started when its scene was saved.
        const RESUMED = 1 << 10;
        /// It was disabled because it failed.
        const FAILED = 1 << 11;
    }
}

#[derive(Clone, Copy)]
pub struct Component {
    pub node: NodeSlot,
    /// The node's next component.
    pub(super) next: u32,
    pub kind: ComponentTypeId,
    pub state: ComponentFlags,
    pub slot: InstanceSlot,
    /// Greater than that of each component before it on its node.
    pub(super) rank: u32,
}

impl Component {
    pub fn is(&self, any: ComponentFlags) -> bool {
        self.state.intersects(any)
    }
}

/// A hook, and the instance that is to be told of it.
pub(super) type DueHook<'a> = (Hook, &'a ComponentKind, InstanceSlot);

#[derive(Default)]
pub struct ComponentTable {
    pub all: Arena<ComponentId, Component>,
    pub to_start: Vec<ComponentId>,
    pub removed: Vec<ComponentId>,
    /// For each type.
    pub(super) to_draw: Vec<Vec<ComponentId>>,
    pub(super) slots: Vec<u32>,
    /// Emptied lists, so that gathering components does not allocate.
    pub spare: Vec<Vec<ComponentId>>,
    /// The most that there have been at the end of a frame.
    pub(super) most: usize,
    /// In how many frames to trim, or 0.
    pub(super) trim_in: u8,
    transitions: Transitions,
}

#[cold]
fn gone(id: ComponentId) -> Error {
    Error::new(match id.is_none() {
        true => "the handle refers to no component: it was never set",
        false => "the component is gone: it was removed, or its node was destroyed",
    })
}

impl ComponentTable {
    #[inline]
    pub fn get(&self, id: ComponentId) -> Result<Component> {
        self.all.get(id).copied().ok_or_else(|| gone(id))
    }

    /// A node's components in the order added.
    pub fn of(&self, scene: &Scene, node: NodeSlot) -> impl Iterator<Item = ComponentId> + use<'_> {
        let indices = chain(scene.heads[node.index()].component, |index| self.all[index].next);
        indices.map(|index| self.all.id_at(index))
    }

    pub(super) fn link(
        &mut self,
        scene: &mut Scene,
        node: NodeSlot,
        kind: ComponentTypeId,
    ) -> ComponentId {
        let last = self.of(scene, node).last();
        let rank = last.map_or(1, |last| self.all[last.index].rank + 1);
        let id = self.all.insert(Component {
            node,
            next: END,
            kind,
            state: ComponentFlags::empty(),
            slot: InstanceSlot::NONE,
            rank,
        });
        match last {
            Some(last) => self.all[last.index].next = id.index,
            None => scene.heads[node.index()].component = id.index,
        }
        id
    }

    #[inline]
    pub(super) fn detach(&mut self, scene: &mut Scene, id: ComponentId) {
        self.all[id.index].state |= ComponentFlags::REMOVED;
        let Component { node, next, .. } = self.all[id.index];
        let previous = self.of(scene, node).find(|other| self.all[other.index].next == id.index);
        match previous {
            Some(previous) => self.all[previous.index].next = next,
            None => scene.heads[node.index()].component = next,
        }
    }

    /// Follows a change in the numbers of the types.
    pub fn renumber(&mut self, new_number: impl Fn(ComponentTypeId) -> Option<ComponentTypeId>) {
        let all: Vec<_> = self.all.iter().map(|(id, _)| id).collect();
        self.to_draw.clear();
        for id in all {
            let component = &mut self.all[id.index];
            component.kind = new_number(component.kind).unwrap_or_default();
            if component.is(ComponentFlags::TO_DRAW) {
                component.state &= !ComponentFlags::TO_DRAW;
                self.redraw(id);
            }
        }
    }

    #[inline]
    pub fn redraw(&mut self, id: ComponentId) {
        let Some(component) = self.all.get_mut(id) else { return };
        if component.is(ComponentFlags::ACTIVE) && !component.is(ComponentFlags::TO_DRAW) {
            component.state |= ComponentFlags::TO_DRAW;
            let kind = usize::from(component.kind.0);
            if self.to_draw.len() <= kind {
                self.to_draw.resize_with(kind + 1, Vec::new);
            }
            self.to_draw[kind].push(id);
        }
    }
}

impl ComponentTable {
    /// Takes a component as far as the next hook that its type wants.
    #[inline(always)]
    pub(super) fn next_hook<'a>(
        &mut self,
        scene: &Scene,
        types: &'a Types,
        id: ComponentId,
        freeing: bool,
    ) -> Option<DueHook<'a>> {
        let component = self.all.get_mut(id)?;
        let kind = &types[component.kind];
        let node = scene.flags[component.node.index()];
        let (state, next) =
            self.transitions.next(component.state, node, freeing, kind.unwanted.get());
        if state == component.state {
            return None;
        }
        let (before, slot) = (std::mem::replace(&mut component.state, state), component.slot);
        let is_running = |state: ComponentFlags| u32::from(state.contains(ComponentFlags::RUNNING));
        kind.running.set(kind.running.get() + is_running(state) - is_running(before));
        if (state - before).contains(ComponentFlags::ACTIVE) {
            self.to_start.extend((!state.contains(ComponentFlags::STARTED)).then_some(id));
            self.redraw(id);
        }
        Some((next?, kind, slot))
    }

    /// The hook that starts a component, if that is due.
    pub(super) fn claim_start(
        &mut self,
        scene: &Scene,
        id: ComponentId,
    ) -> Option<(Hook, ComponentTypeId, InstanceSlot)> {
        let component = self.all.get_mut(id)?;
        let is_due = component.state
            & (ComponentFlags::ACTIVE | ComponentFlags::STARTED | ComponentFlags::REMOVED)
            == ComponentFlags::ACTIVE
            && !scene.is_dying(component.node)
            && !scene.is_inactive(component.node);
        if is_due {
            component.state |= ComponentFlags::STARTED;
        }
        let hook = if component.is(ComponentFlags::RESUMED) { Hook::RELOAD } else { Hook::START };
        is_due.then_some((hook, component.kind, component.slot))
    }
}
