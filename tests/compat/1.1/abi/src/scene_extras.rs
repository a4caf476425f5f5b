//! Additions to the scene graph.

use abi_stable::StableAbi;

use crate::{Encoded, Host, Interface, NodeId, Outcome, RStr};

/// `copra.scene-extras/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct SceneExtras {
    /// The scene that a node is in, or is being built for. `NONE` for a persistent, loose or
    /// freed node.
    pub scene_of: extern "C" fn(host: Host, node: NodeId) -> NodeId,
    /// Says which node's component is about to call another plugin's interface, or with `NONE`
    /// that none is. It gives the node that was set before, to put back after the call.
    pub set_caller: extern "C" fn(host: Host, node: NodeId) -> NodeId,
    /// The node that was last given to `set_caller`.
    pub caller: extern "C" fn(host: Host) -> NodeId,
    /// Loads the files that `value` would name as the property at `path`, and keeps them for as
    /// long as the node lives. One that fails is passed over: setting the property says why.
    pub keep_files:
        extern "C" fn(host: Host, node: NodeId, path: RStr<'_>, value: Encoded<'_>) -> Outcome,
}

impl Interface for SceneExtras {
    const ID: &'static str = "copra.scene-extras/1";
}
