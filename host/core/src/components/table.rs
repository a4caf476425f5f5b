//! The host's record of each component, and the hook that each is owed next. It calls no plugin.

use copra::{Error, Result};
use copra_abi::ComponentId;
use copra_abi::components::Hook;
use state::*;

use crate::arena::{Arena, END, chain};
use crate::ids::{ComponentTypeId, InstanceSlot};
use crate::plugins::Types;
use crate::scene::flag::within;
use crate::scene::{Scene, flag};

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
    /// It was disabled because it failed.
    pub const FAILED: u16 = 1 << 11;
}

#[derive(Clone, Copy)]
pub struct Component {
    pub node: u32,
    /// The node's next component.
    pub(super) next: u32,
    pub kind: ComponentTypeId,
    pub state: u16,
    pub slot: InstanceSlot,
    /// Greater than that of each component before it on its node.
    pub(super) rank: u32,
}

impl Component {
    pub fn is(&self, state: u16) -> bool {
        self.state & state != 0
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
    pub fn of(&self, scene: &Scene, node: u32) -> impl Iterator<Item = ComponentId> + use<'_> {
        let indices = chain(scene.heads[node as usize].component, |index| self.all[index].next);
        indices.map(|index| self.all.id_at(index))
    }

    pub(super) fn link(
        &mut self,
        scene: &mut Scene,
        node: u32,
        kind: ComponentTypeId,
    ) -> ComponentId {
        let last = self.of(scene, node).last();
        let rank = last.map_or(1, |last| self.all[last.index].rank + 1);
        let id = self.all.insert(Component {
            node,
            next: END,
            kind,
            state: 0,
            slot: InstanceSlot::NONE,
            rank,
        });
        match last {
            Some(last) => self.all[last.index].next = id.index,
            None => scene.heads[node as usize].component = id.index,
        }
        id
    }

    pub(super) fn unlink(&mut self, scene: &mut Scene, id: ComponentId) {
        let Component { node, next, .. } = self.all[id.index];
        let previous = self.of(scene, node).find(|other| self.all[other.index].next == id.index);
        match previous {
            Some(previous) => self.all[previous.index].next = next,
            None => scene.heads[node as usize].component = next,
        }
    }

    /// Follows a change in the numbers of the types.
    pub fn renumber(&mut self, new_number: impl Fn(ComponentTypeId) -> Option<ComponentTypeId>) {
        let all: Vec<_> = self.all.iter().map(|(id, _)| id).collect();
        self.to_draw.clear();
        for id in all {
            let component = &mut self.all[id.index];
            component.kind = new_number(component.kind).unwrap_or_default();
            if component.is(TO_DRAW) {
                component.state &= !TO_DRAW;
                self.redraw(id);
            }
        }
    }

    pub fn redraw(&mut self, id: ComponentId) {
        let Some(component) = self.all.get_mut(id) else { return };
        if component.is(ACTIVE) && !component.is(TO_DRAW) {
            component.state |= TO_DRAW;
            let kind = usize::from(component.kind.0);
            if self.to_draw.len() <= kind {
                self.to_draw.resize_with(kind + 1, Vec::new);
            }
            self.to_draw[kind].push(id);
        }
    }
}

/// The next hook that a component is owed, with the state bits that it sets and clears.
/// One that has been removed gets its last hooks only when `freeing`.
#[inline]
fn owed(state: u16, node: u32, freeing: bool) -> Option<(Hook, u16, u16)> {
    let (is, node_is) = (|bit| state & bit != 0, |own| node & within(own) != 0);
    let gone = is(REMOVED) || node_is(flag::DESTROYED);
    let shown = node_is(flag::STAGE) && !gone;
    let active = shown && is(ENABLED);
    let runs = active && is(STARTED) && !node_is(flag::PAUSED);
    Some(match () {
        () if is(RUNNING) && !runs => (Hook::SUSPEND, 0, RUNNING),
        () if !is(LOADED) || gone && !freeing => return None,
        () if is(ENTERED) && !is(LEAVING) && (!shown || node_is(flag::DEPARTING)) => {
            (Hook::EXIT_TRANSITION_STARTED, LEAVING, 0)
        }
        () if is(ACTIVE) && !active => (Hook::DISABLE, 0, ACTIVE),
        () if is(ENTERED) && !shown => (Hook::EXIT, 0, ENTERED | SETTLED | LEAVING),
        () if !is(ENTERED) && shown => (Hook::ENTER, ENTERED, 0),
        () if !is(ACTIVE) && active => (Hook::ENABLE, ACTIVE, 0),
        () if !is(SETTLED) && shown && !node_is(flag::ARRIVING) => {
            (Hook::ENTER_TRANSITION_FINISHED, SETTLED, 0)
        }
        () if !is(RUNNING) && runs => (Hook::RESUME, RUNNING, 0),
        () => return None,
    })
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
        let node = scene.flags[component.node as usize];
        let (mut state, mut next) = (component.state, None);
        while next.is_none()
            && let Some((hook, set, clear)) = owed(state, node, freeing)
        {
            state = state & !clear | set;
            next = Some(hook).filter(|&hook| kind.wants(hook));
        }
        let before = std::mem::replace(&mut component.state, state);
        let is_running = |state| u32::from(state & RUNNING != 0);
        kind.running.set(kind.running.get() + is_running(state) - is_running(before));
        if state & !before & ACTIVE != 0 {
            self.to_start.extend((state & STARTED == 0).then_some(id));
            self.redraw(id);
        }
        next
    }

    /// The hook that starts a component, if that is due.
    pub(super) fn claim_start(&mut self, scene: &Scene, id: ComponentId) -> Option<Hook> {
        let component = self.all.get_mut(id)?;
        let is_due = component.state & (ACTIVE | STARTED | REMOVED) == ACTIVE
            && !scene.is_dying(component.node);
        component.state |= if is_due { STARTED } else { 0 };
        is_due.then_some(if component.is(RESUMED) { Hook::RELOAD } else { Hook::START })
    }
}
