//! Events. One goes to the enabled components of its node, then of each ancestor, then to the
//! components that listen for its name, then to the plugins and the game, until one stops it.

use abi_stable::StableAbi;

use crate::{ComponentId, Encoded, Host, Interface, NodeId, Outcome, RStr, open_set};

/// An event being delivered.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Event<'a> {
    /// What happened.
    pub name: RStr<'a>,
    /// The node that it happened to, or `NONE`.
    pub node: NodeId,
    /// The details.
    pub data: Encoded<'a>,
}

open_set! {
    /// What becomes of an event after a handler.
    Flow {
        /// It goes on to the next handler.
        CONTINUE = 0,
        /// No one else gets it.
        STOP = 1,
        /// It goes on, and this plugin or component type need never be told of another.
        DEAF = 2,
    }
}

/// `copra.events/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct Events {
    /// Queues an event for the next delivery: after input, each fixed step, or actions.
    pub emit: extern "C" fn(host: Host, event: &Event<'_>) -> Outcome,
    /// Starts or stops a component hearing every event of this name, wherever it happens.
    pub listen:
        extern "C" fn(host: Host, component: ComponentId, name: RStr<'_>, wanted: bool) -> Outcome,
}

impl Interface for Events {
    const ID: &'static str = "copra.events/1";
}
