//! The hooks of a component's life. Each is chosen afresh from how things stand, since the one
//! before may have changed anything.

use copra::Error;
use copra_abi::ComponentId;
use copra_abi::components::Hook;

use super::Engine;
use super::components::state::*;
use super::types::ComponentKind;
use crate::arena::END;
use crate::scene::flag::{self, within};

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

impl Engine {
    /// Gives a component every hook that it is owed.
    pub(super) fn reconcile(&self, id: ComponentId, freeing: bool) {
        while let Some(hook) = self.next_hook(id, freeing) {
            self.call_hook(id, hook);
        }
    }

    /// Takes a component as far as the next hook that its type wants.
    #[inline]
    fn next_hook(&self, id: ComponentId, freeing: bool) -> Option<Hook> {
        let components = &mut *self.components.borrow_mut();
        let component = components.all.get_mut(id)?;
        let kind = &self.types.get()?.components[usize::from(component.kind)];
        let node = self.scene.borrow().flags[component.node as usize];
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
            components.to_start.extend((state & STARTED == 0).then_some(id));
            components.redraw(id);
        }
        next
    }

    pub(super) fn call_hook(&self, id: ComponentId, hook: Hook) {
        if let Ok((component, kind)) = self.component(id)
            && component.slot != END
            && let Err(error) = kind.tell(component.slot, hook)
        {
            self.hook_failed(id, kind, hook, error);
        }
    }

    #[cold]
    fn hook_failed(&self, id: ComponentId, kind: &ComponentKind, hook: Hook, error: Error) {
        if hook == Hook::DESTROY {
            // The plugin has let go of its slot, so there is nothing left to disable.
            return self.report(kind.plugin, error.context(format!("destroying a {}", kind.name)));
        }
        self.component_failed(id, error);
        // If it is ever enabled again, it has still to start.
        if hook == Hook::START
            && let Some(it) = self.components.borrow_mut().all.get_mut(id)
            && !it.is(ENABLED)
        {
            it.state &= !STARTED;
        }
    }

    /// Passes a change of a node's inherited flags down to its subtree and their components.
    pub(super) fn refresh(&self, root: u32) {
        self.with_components(
            |components, list| {
                self.scene
                    .borrow_mut()
                    .inherit(root, |scene, node| list.extend(components.of(scene, node)));
            },
            |list| list.iter().for_each(|&id| self.reconcile(id, false)),
        );
    }

    /// Sets or clears a flag that a subtree inherits.
    pub(super) fn set_inherited(&self, root: u32, flag: u32, on: bool) {
        self.scene.borrow_mut().set_flag(root, flag, on);
        self.refresh(root);
    }

    /// Calls `each` for the components of a subtree, parents first.
    pub(super) fn for_components_in(&self, root: u32, each: impl Fn(ComponentId)) {
        self.with_components(
            |components, list| {
                let scene = self.scene.borrow();
                scene.subtree(root).for_each(|node| list.extend(components.of(&scene, node)));
            },
            |list| list.iter().copied().for_each(each),
        );
    }

    /// Starts the components that have not started, and those that these add.
    pub(super) fn start_components(&self) {
        // Components that add more without end are given a frame between their rounds.
        const MOST_ROUNDS: usize = 64;
        for _ in 0..MOST_ROUNDS {
            if self.components.borrow().to_start.is_empty() {
                return;
            }
            let mut waiting = {
                let components = &mut *self.components.borrow_mut();
                std::mem::replace(
                    &mut components.to_start,
                    components.spare.pop().unwrap_or_default(),
                )
            };
            for id in waiting.drain(..) {
                if let Some(hook) = self.claim_start(id) {
                    self.call_hook(id, hook);
                    self.reconcile(id, false);
                }
            }
            self.components.borrow_mut().spare.push(waiting);
        }
    }

    /// The hook that starts a component, if that is due.
    fn claim_start(&self, id: ComponentId) -> Option<Hook> {
        let mut components = self.components.borrow_mut();
        let component = components.all.get_mut(id)?;
        let is_due = component.state & (ACTIVE | STARTED | REMOVED) == ACTIVE
            && !self.scene.borrow().is_dying(component.node);
        component.state |= if is_due { STARTED } else { 0 };
        is_due.then_some(if component.is(RESUMED) { Hook::RELOAD } else { Hook::START })
    }

    /// Gives a component its last hooks and forgets it.
    pub(super) fn free_component(&self, id: ComponentId) {
        self.reconcile(id, true);
        // Removing it first keeps its node's chain whole for the components that are freed after.
        let is_on = self.components.borrow().all.get(id).is_some_and(|it| !it.is(REMOVED));
        if is_on && self.take_off(id).is_ok() {
            self.reconcile(id, false);
        }
        self.call_hook(id, Hook::DESTROY);
        self.components.borrow_mut().all.remove(id);
    }
}
