//! Actions and timers: the host's side, and the table that a plugin provides for a new type.

use abi_stable::StableAbi;

use crate::{ActionId, Encoded, Host, Interface, NodeId, Outcome, RStr, RVec, open_set};

open_set! {
    /// What to do with a running action.
    Control {
        /// End it where it stands.
        STOP = 0,
        /// Hold it.
        PAUSE = 1,
        /// Let it go on.
        RESUME = 2,
    }
}

/// `copra.actions/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct Actions {
    /// Starts an action, given as in a scene file. It first steps in the next action phase.
    /// A `timer` is the same, except that `control_all` passes it over unless its tag is named.
    pub run: extern "C" fn(
        host: Host,
        node: NodeId,
        action: Encoded<'_>,
        timer: bool,
    ) -> Outcome<ActionId>,
    /// Controls one action. One that has ended is left alone.
    pub control: extern "C" fn(host: Host, action: ActionId, control: Control),
    /// Controls a node's actions with this tag, or with an empty tag all of them.
    pub control_all:
        extern "C" fn(host: Host, node: NodeId, tag: RStr<'_>, control: Control) -> Outcome,
    /// Whether the action has neither ended nor been stopped.
    pub is_running: extern "C" fn(host: Host, action: ActionId) -> bool,
    /// How many actions `control_all` would reach.
    pub count: extern "C" fn(host: Host, node: NodeId, tag: RStr<'_>) -> Outcome<u32>,
}

impl Interface for Actions {
    const ID: &'static str = "copra.actions/1";
}

/// Provided under the name of a timed action. The host keeps each action's properties between
/// steps, so the plugin holds nothing.
#[repr(C)]
#[derive(StableAbi)]
pub struct ActionType {
    /// The provider's own, passed back to `step`.
    pub state: usize,
    /// The schema of its record, without `type` and `duration`.
    pub schema: Encoded<'static>,
    /// Applies `progress`, which ends at 1, and writes the record for the next step.
    /// `first` is set when the action's turn starts.
    pub step: extern "C" fn(
        state: usize,
        node: NodeId,
        properties: Encoded<'_>,
        progress: f32,
        first: bool,
        out: &mut RVec<u8>,
    ) -> Outcome,
}

impl Interface for ActionType {
    const ID: &'static str = "copra.action/1";
}
