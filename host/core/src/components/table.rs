//! The host's record of each component, and the hook that is due next. It calls no plugin.

use copra::{Error, Result};
use copra_abi::ComponentId;
use copra_abi::components::Hook;

use crate::arena::{Arena, END, chain};
use crate::ids::{ComponentTypeId, InstanceSlot, NodeSlot};
use crate::plugins::Types;
use crate::scene::{NodeFlags, Scene};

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

    pub(super) fn unlink(&mut self, scene: &mut Scene, id: ComponentId) {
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

/// The hook that is due next for a component, with the state bits that it sets and clears.
/// One that has been removed gets its last hooks only when `freeing`.
#[inline]
fn due_hook(
    state: ComponentFlags,
    node: NodeFlags,
    freeing: bool,
) -> Option<(Hook, ComponentFlags, ComponentFlags)> {
    type F = ComponentFlags;
    let (is, node_is) = (|flag| state.contains(flag), |own| node.contains(NodeFlags::within(own)));
    let (sets, clears) = (
        |hook, flags| Some((hook, flags, F::empty())),
        |hook, flags| Some((hook, F::empty(), flags)),
    );
    let gone = is(F::REMOVED) || node_is(NodeFlags::DESTROYED);
    let shown = node_is(NodeFlags::STAGE) && !gone;
    let active = shown && is(F::ENABLED) && !node_is(NodeFlags::INACTIVE);
    let runs = active && is(F::STARTED) && !node_is(NodeFlags::PAUSED);
    match () {
        () if is(F::RUNNING) && !runs => clears(Hook::SUSPEND, F::RUNNING),
        () if !is(F::LOADED) || gone && !freeing => None,
        () if is(F::ENTERED) && !is(F::LEAVING) && (!shown || node_is(NodeFlags::DEPARTING)) => {
            sets(Hook::EXIT_TRANSITION_STARTED, F::LEAVING)
        }
        () if is(F::ACTIVE) && !active => clears(Hook::DISABLE, F::ACTIVE),
        () if is(F::ENTERED) && !shown => clears(Hook::EXIT, F::ENTERED | F::SETTLED | F::LEAVING),
        () if !is(F::ENTERED) && shown => sets(Hook::ENTER, F::ENTERED),
        () if !is(F::ACTIVE) && active => sets(Hook::ENABLE, F::ACTIVE),
        () if !is(F::SETTLED) && shown && !node_is(NodeFlags::ARRIVING) => {
            sets(Hook::ENTER_TRANSITION_FINISHED, F::SETTLED)
        }
        () if !is(F::RUNNING) && runs => sets(Hook::RESUME, F::RUNNING),
        () => None,
    }
}

impl ComponentTable {
    /// Takes a component as far as the next hook that its type wants.
    #[inline]
    pub(super) fn next_hook(
        &mut self,
        scene: &Scene,
        types: &Types,
        id: ComponentId,
        freeing: bool,
    ) -> Option<Hook> {
        let component = self.all.get_mut(id)?;
        let kind = &types[component.kind];
        let node = scene.flags[component.node.index()];
        let (mut state, mut next) = (component.state, None);
        while next.is_none()
            && let Some((hook, set, clear)) = due_hook(state, node, freeing)
        {
            state = (state - clear) | set;
            next = Some(hook).filter(|&hook| kind.wants(hook));
        }
        let before = std::mem::replace(&mut component.state, state);
        let is_running = |state: ComponentFlags| u32::from(state.contains(ComponentFlags::RUNNING));
        kind.running.set(kind.running.get() + is_running(state) - is_running(before));
        if (state - before).contains(ComponentFlags::ACTIVE) {
            self.to_start.extend((!state.contains(ComponentFlags::STARTED)).then_some(id));
            self.redraw(id);
        }
        next
    }

    /// The hook that starts a component, if that is due.
    pub(super) fn claim_start(&mut self, scene: &Scene, id: ComponentId) -> Option<Hook> {
        let component = self.all.get_mut(id)?;
        let is_due = component.state
            & (ComponentFlags::ACTIVE | ComponentFlags::STARTED | ComponentFlags::REMOVED)
            == ComponentFlags::ACTIVE
            && !scene.is_dying(component.node)
            && !scene.is_inactive(component.node);
        if is_due {
            component.state |= ComponentFlags::STARTED;
        }
        is_due.then_some(if component.is(ComponentFlags::RESUMED) {
            Hook::RELOAD
        } else {
            Hook::START
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a component every hook that is due, and lists them.
    fn settle(state: &mut ComponentFlags, node: NodeFlags, freeing: bool) -> Vec<Hook> {
        let next = || {
            let (hook, set, clear) = due_hook(*state, NodeFlags::within(node), freeing)?;
            *state = (*state - clear) | set;
            Some(hook)
        };
        std::iter::from_fn(next).collect()
    }

    fn running() -> ComponentFlags {
        let mut state = ComponentFlags::ENABLED | ComponentFlags::LOADED | ComponentFlags::STARTED;
        settle(&mut state, NodeFlags::STAGE, false);
        state
    }

    #[test]
    fn a_component_enters_at_once_but_hears_of_a_transition_only_when_it_ends() {
        let mut state = ComponentFlags::ENABLED | ComponentFlags::LOADED;
        assert_eq!(settle(&mut state, NodeFlags::empty(), false), []);
        let arriving = NodeFlags::STAGE | NodeFlags::ARRIVING;
        assert_eq!(settle(&mut state, arriving, false), [Hook::ENTER, Hook::ENABLE]);
        assert_eq!(settle(&mut state, NodeFlags::STAGE, false), [Hook::ENTER_TRANSITION_FINISHED]);
    }

    #[test]
    fn pausing_suspends_a_component_without_disabling_it() {
        let mut state = running();
        assert_eq!(
            settle(&mut state, NodeFlags::STAGE | NodeFlags::PAUSED, false),
            [Hook::SUSPEND]
        );
        assert_eq!(settle(&mut state, NodeFlags::STAGE, false), [Hook::RESUME]);
    }

    #[test]
    fn a_component_of_an_inactive_node_is_disabled_but_does_not_exit() {
        let (mut state, inactive) = (running(), NodeFlags::STAGE | NodeFlags::INACTIVE);
        assert_eq!(settle(&mut state, inactive, false), [Hook::SUSPEND, Hook::DISABLE]);
        assert_eq!(settle(&mut state, NodeFlags::STAGE, false), [Hook::ENABLE, Hook::RESUME]);
    }

    #[test]
    fn a_destroyed_component_stops_at_once_and_gets_its_last_hooks_when_it_is_freed() {
        let (mut state, destroyed) = (running(), NodeFlags::STAGE | NodeFlags::DESTROYED);
        assert_eq!(settle(&mut state, destroyed, false), [Hook::SUSPEND]);
        let last = [Hook::EXIT_TRANSITION_STARTED, Hook::DISABLE, Hook::EXIT];
        assert_eq!(settle(&mut state, destroyed, true), last);
    }
}
