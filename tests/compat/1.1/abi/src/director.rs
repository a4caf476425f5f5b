//! The stack of scenes. A scene is a node without a parent.

use abi_stable::StableAbi;

use crate::{Encoded, Host, Interface, NodeId, Outcome, RStr, open_set};

open_set! {
    /// A change to the stack of scenes.
    Change {
        /// Discard the top scene and show another.
        REPLACE = 0,
        /// Keep the top scene, stopped, beneath another.
        PUSH = 1,
        /// Discard the top scene and go back to the one beneath. With none, the run ends.
        POP = 2,
        /// Discard every scene and show another.
        RUN = 3,
    }
}

/// The director's state.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Stage {
    /// The top scene; during a transition, the one coming in.
    pub scene: NodeId,
    /// A node above every scene, whose children stay through every change.
    pub persistent: NodeId,
    /// How many scenes are on the stack.
    pub depth: u32,
    /// How fast time runs.
    pub time_scale: f32,
    /// Whether time stands still.
    pub paused: bool,
    /// Whether a transition is running.
    pub in_transition: bool,
}

/// `copra.director/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct Director {
    /// Reads the director's state.
    pub stage: extern "C" fn(host: Host) -> Stage,
    /// Builds a scene from a file, or with an empty path an empty one. It is not yet shown.
    pub load_scene: extern "C" fn(host: Host, path: RStr<'_>) -> Outcome<NodeId>,
    /// Changes a scene's `design_size`, `policy` or `background`, given as a record.
    pub configure: extern "C" fn(host: Host, scene: NodeId, settings: Encoded<'_>) -> Outcome,
    /// Queues a change. Changes are made in order, at the frame's frees or when the running
    /// transition has ended. The director now owns `scene`, which is `NONE` for a pop.
    ///
    /// `transition` is nil, or a record of `duration`, the `type` of a component and its other
    /// properties. The component is put on a node whose children `from` and `to` hold the two
    /// scenes, and its `progress` property is taken from 0 to 1.
    pub change: extern "C" fn(
        host: Host,
        change: Change,
        scene: NodeId,
        transition: Encoded<'_>,
    ) -> Outcome,
    /// Stops or restarts time for components, actions, timers and fixed steps.
    pub set_paused: extern "C" fn(host: Host, paused: bool),
    /// Sets how fast time runs.
    pub set_time_scale: extern "C" fn(host: Host, scale: f32) -> Outcome,
}

impl Interface for Director {
    const ID: &'static str = "copra.director/1";
}
