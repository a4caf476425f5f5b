//! The numbers by which the host knows nodes, plugins and their types.

use copra_abi::NodeId;

use crate::arena::{END, chain};

/// A node's place in the scene's arrays. Unlike a `NodeId`, it is reused once the node is freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeSlot(pub u32);

impl NodeSlot {
    /// No node: the parent of a root, or the end of a list of siblings.
    pub const NONE: Self = Self(END);

    /// The slot of a node that is known not to have been freed.
    #[inline(always)]
    pub fn of(node: NodeId) -> Self {
        Self(node.index)
    }

    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The slots from `first` until [`Self::NONE`].
    pub fn chain(first: Self, next: impl Fn(Self) -> Self) -> impl Iterator<Item = Self> {
        chain(first.0, move |slot| next(Self(slot)).0).map(Self)
    }
}

/// A plugin's or the game's place in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PluginId(pub u16);

/// The host itself, where a plugin is asked for.
pub const HOST: PluginId = PluginId(u16::MAX);

/// A component type's place among all, by name. It changes when a plugin defines or reloads types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ComponentTypeId(pub u16);

/// The place of an action type among those that plugins provide. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionTypeId(pub u16);

/// The number by which a plugin knows one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceSlot(pub u32);

impl InstanceSlot {
    /// That of a component which its plugin has not made.
    pub const NONE: Self = Self(u32::MAX);
}
