//! Which hook a component is due next, from its own state and its node's.

use copra_abi::components::Hook;

use super::ComponentFlags;
use crate::plugins::has_hook;
use crate::scene::NodeFlags;

/// The hook that is due next for a component, with the state bits that it sets and clears.
/// One that has been removed gets its last hooks only when `freeing`.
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

/// A component's new state, and the hook that it is to be told of.
type Transition = (ComponentFlags, Option<Hook>);

/// Goes as far as the next hook that has no bit in `unwanted`.
#[inline(never)]
fn work_out(
    mut state: ComponentFlags,
    node: NodeFlags,
    freeing: bool,
    unwanted: u32,
) -> Transition {
    while let Some((hook, set, clear)) = due_hook(state, node, freeing) {
        state = (state - clear) | set;
        if !has_hook(unwanted, hook) {
            return (state, Some(hook));
        }
    }
    (state, None)
}

const PLACE_BITS: u32 = 8;

/// A cache, since all the components of a type make the same few transitions.
pub struct Transitions(Box<[(u64, Transition); 1 << PLACE_BITS]>);

impl Default for Transitions {
    fn default() -> Self {
        Self(Box::new([(u64::MAX, (ComponentFlags::empty(), None)); 1 << PLACE_BITS]))
    }
}

impl Transitions {
    #[inline(always)]
    pub fn next(
        &mut self,
        state: ComponentFlags,
        node: NodeFlags,
        freeing: bool,
        unwanted: u32,
    ) -> Transition {
        let within = (node & NodeFlags::WITHIN).bits() | u32::from(freeing);
        let key = u64::from(unwanted) << 32 | u64::from(within) << 16 | u64::from(state.bits());
        let entry =
            &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PLACE_BITS)) as usize];
        if entry.0 != key {
            *entry = (key, work_out(state, node, freeing, unwanted));
        }
        entry.1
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
    fn remembered_transitions_are_those_that_would_be_worked_out() {
        let (mut transitions, mut random) = (Transitions::default(), copra::Random::new(1));
        for _ in 0..20_000 {
            let state = ComponentFlags::from_bits_retain(random.index(1 << 9) as u16);
            let node = NodeFlags::within(NodeFlags::from_bits_retain(random.index(1 << 6) as u32));
            let (freeing, unwanted) = (random.index(2) == 0, [0, 0xaaaa, 0xfff0][random.index(3)]);
            for _ in 0..2 {
                let given = transitions.next(state, node, freeing, unwanted);
                assert!(given == work_out(state, node, freeing, unwanted));
            }
        }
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
