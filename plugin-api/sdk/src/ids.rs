//! The handles of nodes and components, as plain data. `node` and `component` have the methods that
//! call the engine.

use std::ops::Deref;

use copra_abi::{ComponentId, NodeId};
use copra_reflect::Property;

/// A node of the scene graph. Y points up, angles are degrees clockwise, and a node's own space
/// has its origin at the lower left corner of its box.
///
/// This is a small handle. Once the node is gone, using it is an error, never a panic.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Property)]
pub struct Node(pub(crate) NodeId);

impl Node {
    /// The handle of no node.
    pub const NONE: Self = Self(NodeId::NONE);

    /// Whether this is [`Self::NONE`].
    pub fn is_none(self) -> bool {
        self.0.is_none()
    }
}

/// A component of any type. It also serves as the handle of its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnyComponent {
    pub(crate) id: ComponentId,
    pub(crate) node: Node,
}

impl AnyComponent {
    /// The node that it is on.
    pub fn node(self) -> Node {
        self.node
    }
}

impl Deref for AnyComponent {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}
