//! The host's arrays of the fields that change most often, to read and write without a call.

use abi_stable::StableAbi;

use crate::{Host, Interface};

/// One field of every node.
#[repr(C)]
#[derive(Clone, Copy, Default, StableAbi)]
pub struct Column {
    /// The first float of the node with index 0.
    pub first: *mut f32,
    /// How many floats lie between one node's first and the next node's.
    pub stride: usize,
}

/// Where the arrays are, by [`NodeId::index`](crate::NodeId::index). Any call of the host may move
/// them, so this must be read again after one.
///
/// They hold a node if its index is below `count`, and its generation is odd and the one in
/// `generations`. Any other goes through `copra.scene/1`, and so does a number that is not finite.
#[repr(C)]
#[derive(Clone, Copy, Default, StableAbi)]
pub struct Arrays {
    /// How many nodes each array has room for.
    pub count: usize,
    /// Read-only.
    pub generations: *const u32,
    /// Two floats. Whoever writes them sets the node's bit in `moved`.
    pub position: Column,
    /// One float. Whoever writes it sets the node's bit in `moved` and in `reshaped`.
    pub rotation: Column,
    /// Two floats, written as `rotation` is.
    pub scale: Column,
    /// Two floats, read-only.
    pub size: Column,
    /// Node `i` has bit `i % 64` of word `i / 64`. Only the host clears a bit.
    pub moved: *mut u64,
    /// Laid out as `moved` is.
    pub reshaped: *mut u64,
}

/// `copra.node-arrays/1`, from the host. Since 1.1.
#[repr(C)]
#[derive(StableAbi)]
pub struct NodeArrays {
    /// The record that the host keeps up to date until the process ends. It may be used wherever
    /// `copra.scene/1` may.
    pub arrays: extern "C" fn(host: Host) -> *const Arrays,
}

impl Interface for NodeArrays {
    const ID: &'static str = "copra.node-arrays/1";
}
