//! The hooks of a component's life. Each is chosen afresh from how things stand, since the one
//! before may have changed anything.

use copra::Error;
use copra_abi::ComponentId;
use copra_abi::components::Hook;

use super::table::DueHook;
use super::{ComponentFlags, Components};
use crate::ids::{InstanceSlot, NodeSlot};
use crate::plugins::ComponentKind;
use crate::scene::NodeFlags;

impl Components {
    /// Gives a component every hook that it is owed.
    #[inline(always)]
    pub fn reconcile(&self, id: ComponentId, freeing: bool) {
        let Some(types) = self.plugins.types.get() else { return };
        let next = self.table.borrow_mut().next_hook(&self.scene.borrow(), types, id, freeing);
        if let Some(first) = next {
            self.call_due_hooks(id, freeing, first);
        }
    }

    #[inline(never)]
    fn call_due_hooks(&self, id: ComponentId, freeing: bool, first: DueHook<'_>) {
        let mut next = Some(first);
        while let (Some((hook, kind, slot)), Some(types)) = (next, self.plugins.types.get()) {
            self.call_instance(id, kind, slot, hook);
            next = self.table.borrow_mut().next_hook(&self.scene.borrow(), types, id, freeing);
        }
    }

    #[inline]
    pub fn call_hook(&self, id: ComponentId, hook: Hook) {
        if let Ok((component, kind)) = self.component(id) {
            self.call_instance(id, kind, component.slot, hook);
        }
    }

    #[inline(always)]
    fn call_instance(&self, id: ComponentId, kind: &ComponentKind, slot: InstanceSlot, hook: Hook) {
        if slot != InstanceSlot::NONE
            && let Err(error) = kind.call(slot, hook)
        {
            self.hook_failed(id, kind, hook, error);
        }
    }

    #[cold]
    fn hook_failed(&self, id: ComponentId, kind: &ComponentKind, hook: Hook, error: Error) {
        if hook == Hook::DESTROY {
            // The plugin has let go of its slot, so there is nothing left to disable.
            return self
                .failures
                .report(kind.plugin, error.context(format!("destroying a {}", kind.name)));
        }
        self.component_failed(id, error);
        // If it is ever enabled again, it has still to start.
        if hook == Hook::START
            && let Some(it) = self.table.borrow_mut().all.get_mut(id)
            && !it.is(ComponentFlags::ENABLED)
        {
            it.state &= !ComponentFlags::STARTED;
        }
    }

    /// Passes a change of a node's inherited flags down to its subtree and their components.
    pub fn refresh(&self, root: NodeSlot) {
        if let Some(id) = self.only_component_in(root) {
            let mut has_changed = false;
            self.scene.borrow_mut().inherit(root, |_, _| has_changed = true);
            return if has_changed {
                self.reconcile(id, false)
            };
        }
        self.with_components(
            |components, list| {
                self.scene.borrow_mut().inherit(root, |scene, node| {
                    components.of(scene, node).for_each(|id| list.push(id))
                });
            },
            |list| list.iter().for_each(|&id| self.reconcile(id, false)),
        );
    }

    /// The component of a leaf that has just one, as most have. It needs no list.
    #[inline(always)]
    fn only_component_in(&self, root: NodeSlot) -> Option<ComponentId> {
        let (table, scene) = (self.table.borrow(), self.scene.borrow());
        let mut all = table.of(&scene, root);
        all.next().filter(|_| all.next().is_none() && !scene.has(root, NodeFlags::PARENT))
    }

    /// Sets or clears a flag that a subtree inherits.
    pub fn set_inherited(&self, root: NodeSlot, flag: NodeFlags, on: bool) {
        self.scene.borrow_mut().set_flag(root, flag, on);
        self.refresh(root);
    }

    /// Calls `each` for the components of a subtree, parents first.
    pub fn for_components_in(&self, root: NodeSlot, each: impl Fn(ComponentId)) {
        if let Some(id) = self.only_component_in(root) {
            return each(id);
        }
        self.with_components(
            |components, list| {
                let scene = self.scene.borrow();
                scene
                    .subtree(root)
                    .flat_map(|node| components.of(&scene, node))
                    .for_each(|id| list.push(id));
            },
            |list| list.iter().copied().for_each(each),
        );
    }

    /// Starts the components that have not started, and those that these add.
    pub fn start_components(&self) {
        // Components that add more without end are given a frame between their rounds.
        const MOST_ROUNDS: usize = 64;
        for _ in 0..MOST_ROUNDS {
            if self.table.borrow().to_start.is_empty() {
                return;
            }
            let mut waiting = {
                let components = &mut *self.table.borrow_mut();
                std::mem::replace(
                    &mut components.to_start,
                    components.spare.pop().unwrap_or_default(),
                )
            };
            for id in waiting.drain(..) {
                let due = self.table.borrow_mut().claim_start(&self.scene.borrow(), id);
                if let (Some((hook, kind, slot)), Ok(types)) = (due, self.plugins.types()) {
                    self.call_instance(id, &types[kind], slot, hook);
                    self.reconcile(id, false);
                }
            }
            self.table.borrow_mut().spare.push(waiting);
        }
    }

    /// Gives a component its last hooks and forgets it.
    pub fn free_component(&self, id: ComponentId) {
        self.reconcile(id, true);
        // Removing it first keeps its node's chain whole for the components that are freed after.
        let (is_detached, kind, slot) = {
            let (table, scene) = (&mut *self.table.borrow_mut(), &mut *self.scene.borrow_mut());
            let Some(&component) = table.all.get(id) else { return };
            let is_removed = component.is(ComponentFlags::REMOVED);
            // A dying node's pieces go with it, and its components have had all their hooks.
            if !is_removed && scene.is_dying(component.node) {
                table.detach(scene, id);
            }
            (is_removed || scene.is_dying(component.node), component.kind, component.slot)
        };
        if !is_detached && self.detach_component(id).is_ok() {
            self.reconcile(id, false);
        }
        if let Some(types) = self.plugins.types.get() {
            self.call_instance(id, &types[kind], slot, Hook::DESTROY);
        }
        self.table.borrow_mut().all.remove(id);
    }
}
