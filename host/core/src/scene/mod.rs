//! The scene graph, as dense arrays by slot. It calls no plugin and knows no GPU.

mod fields;
mod flags;
mod keys;
mod lending;
mod matrices;
mod names;
mod order;
mod sort;
mod sparse;
mod tints;
mod transforms;
mod tree;

use std::cell::Cell;
use std::rc::Rc;

use copra::{Error, Result};
use copra_abi::NodeId;
use copra_abi::node_arrays::Arrays;
pub use fields::FIELD_NAMES;
pub use flags::NodeFlags;
use glam::Vec2;
pub use keys::{decode_field, encode_field, field_from_value, is_reserved, node_keys};
use names::Names;
pub use order::{Order, Scope};
use sparse::Sparse;

use crate::arena::END;
use crate::bits::{Bits, Mirror};
use crate::ids::NodeSlot;

/// The root of all that is on the screen. Its transform is the identity.
pub const STAGE: NodeSlot = NodeSlot(0);

#[derive(Clone, Copy)]
pub struct Shape {
    pub rotation: f32,
    pub scale: Vec2,
    pub anchor: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
struct Links {
    first_child: NodeSlot,
    last_child: NodeSlot,
    previous: NodeSlot,
    /// Greater than that of each sibling before it.
    rank: u32,
}

/// The first of each chain that hangs from a node.
#[derive(Clone, Copy)]
pub struct Heads {
    pub component: u32,
    pub action: u32,
}

/// Declares the scene with one array for each column, and what a new node has in each.
macro_rules! columns {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $type:ty = $new:expr,)*) => {
        #[derive(Default)]
        pub struct Scene {
            $($(#[$doc])* $visibility $name: Vec<$type>,)*
            skew: Sparse<Vec2>,
            /// Of a node that has been given a size. Any other has its natural one.
            natural_size: Sparse<Vec2>,
            /// Colour and opacity.
            tint: Sparse<[f32; 4]>,
            z: Sparse<i32>,
            global_z: Sparse<f32>,
            /// Odd while the slot is in use.
            generation: Vec<u32>,
            free: Vec<NodeSlot>,
            names: Names,
            /// Nodes whose place in the scene is out of date, and of those, whose `linear` is too.
            moved: Bits,
            reshaped: Bits,
            /// Nodes whose `linear` is not the identity.
            has_matrix: Bits,
            tinted: Bits,
            has_children: Bits,
            pub world_linear: Mirror<[f32; 4]>,
            pub world_origin: Mirror<Vec2>,
            pub world_color: Mirror<[u8; 4]>,
            /// Nodes whose size has changed since their components last drew.
            pub resized: Vec<NodeId>,
            /// How many nodes have a `global_z`, and how many are interactive.
            pub with_global_z: usize,
            pub interactive: usize,
            stack: Vec<NodeSlot>,
            lent: Rc<Cell<Arrays>>,
        }

        impl Scene {
            fn push_columns(&mut self) {
                $(self.$name.push($new);)*
            }

            fn reset_columns(&mut self, slot: usize) {
                $(self.$name[slot] = $new;)*
                self.skew.reset(slot);
                self.tint.reset(slot);
                self.z.reset(slot);
                self.global_z.reset(slot);
            }
        }
    };
}

columns! {
    pub flags: NodeFlags = NodeFlags::NEW,
    pub position: Vec2 = Vec2::ZERO,
    pub shape: Shape = Shape {
        rotation: 0.0,
        scale: Vec2::ONE,
        anchor: Vec2::ZERO,
        size: Vec2::ZERO,
    },
    /// Skew, scale and rotation as a matrix.
    linear: [f32; 4] = [1.0, 0.0, 0.0, 1.0],
    /// From the anchor to the node's origin, in the parent's space.
    pivot: Vec2 = Vec2::ZERO,
    pub parent: NodeSlot = NodeSlot::NONE,
    next_sibling: NodeSlot = NodeSlot::NONE,
    links: Links = Links {
        first_child: NodeSlot::NONE,
        last_child: NodeSlot::NONE,
        previous: NodeSlot::NONE,
        rank: 0,
    },
    pub heads: Heads = Heads { component: END, action: END },
}

impl Scene {
    pub fn new() -> Self {
        let mut scene = Self { tint: Sparse::new([255.0; 4]), ..Self::default() };
        let stage = scene.create();
        scene.flags[stage.index()] |=
            NodeFlags::STAGE | NodeFlags::within(NodeFlags::STAGE) | NodeFlags::FIXTURE;
        scene
    }

    /// Makes a node without a parent.
    pub fn create(&mut self) -> NodeSlot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.push_columns();
            self.generation.push(0);
            let count = self.generation.len();
            self.bit_sets().into_iter().for_each(|bits| bits.grow(count));
            self.world_linear.grow(count, [0.0; 4]);
            self.world_origin.grow(count, Vec2::ZERO);
            self.world_color.grow(count, [0; 4]);
            self.update_lent_arrays();
            NodeSlot::at(count - 1)
        });
        self.generation[slot.index()] = self.generation[slot.index()].wrapping_add(1);
        self.reshape(slot.index());
        self.tinted.set(slot.index());
        slot
    }

    /// Gives back the slot of a node that is in no living node's tree.
    pub fn release(&mut self, slot: NodeSlot) {
        let index = slot.index();
        self.with_global_z -= usize::from(self.global_z[index] != 0.0);
        self.interactive -= usize::from(self.has(slot, NodeFlags::INTERACTIVE));
        if self.has(slot, NodeFlags::EXTRAS) {
            self.names.remove(slot);
        }
        self.bit_sets().into_iter().for_each(|bits| bits.clear(index));
        self.reset_columns(index);
        self.generation[index] = self.generation[index].wrapping_add(1);
        self.free.push(slot);
    }

    #[inline(always)]
    fn bit_sets(&mut self) -> [&mut Bits; 5] {
        let Self { moved, reshaped, has_matrix, tinted, has_children, .. } = self;
        [moved, reshaped, has_matrix, tinted, has_children]
    }

    pub fn count(&self) -> usize {
        self.generation.len() - self.free.len()
    }

    #[inline]
    pub fn id(&self, slot: NodeSlot) -> NodeId {
        NodeId { index: slot.0, generation: self.generation[slot.index()] }
    }

    /// The slot of a node that has not been freed.
    #[inline]
    pub fn try_slot(&self, node: NodeId) -> Option<NodeSlot> {
        let known = self.generation.get(node.index as usize) == Some(&node.generation);
        (known && node.generation % 2 == 1).then_some(NodeSlot::of(node))
    }

    #[inline]
    pub fn slot(&self, node: NodeId) -> Result<NodeSlot> {
        self.try_slot(node).ok_or_else(|| gone(node))
    }

    /// The slot of a node that has not been destroyed.
    #[inline]
    pub fn living(&self, node: NodeId) -> Result<NodeSlot> {
        self.try_slot(node).filter(|&slot| !self.is_dying(slot)).ok_or_else(|| gone(node))
    }

    #[inline]
    pub fn has(&self, slot: NodeSlot, flags: NodeFlags) -> bool {
        self.flags[slot.index()].intersects(flags)
    }

    #[inline]
    pub fn set_flag(&mut self, slot: NodeSlot, flag: NodeFlags, on: bool) {
        self.flags[slot.index()].set(flag, on);
    }

    #[inline]
    pub fn is_dying(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::within(NodeFlags::DESTROYED))
    }

    /// Whether a node or one of its ancestors is inactive.
    #[inline]
    pub fn is_inactive(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::within(NodeFlags::INACTIVE))
    }

    /// Whether time passes for a node.
    #[inline]
    pub fn is_running(&self, slot: NodeSlot) -> bool {
        let stopping = NodeFlags::PAUSED | NodeFlags::INACTIVE | NodeFlags::DESTROYED;
        let deciding = NodeFlags::within(NodeFlags::STAGE | stopping);
        self.flags[slot.index()] & deciding == NodeFlags::within(NodeFlags::STAGE)
    }

    pub fn is_shown(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::within(NodeFlags::STAGE))
            && !self.is_dying(slot)
            && !self.is_inactive(slot)
            && self.self_and_ancestors(slot).all(|node| self.has(node, NodeFlags::VISIBLE))
    }

    /// How a message refers to a node.
    pub fn describe(&self, slot: NodeSlot) -> String {
        match self.self_and_ancestors(slot).find(|&node| !self.name(node).is_empty()) {
            Some(named) if named == slot => format!("node \"{}\"", self.name(slot)),
            Some(named) => format!("a node in \"{}\"", self.name(named)),
            None if self.has(slot, NodeFlags::SCENE) => "the scene".to_owned(),
            None => "a node".to_owned(),
        }
    }
}

#[cold]
fn gone(node: NodeId) -> Error {
    Error::new(match node.is_none() {
        true => "the handle refers to no node: it was never set",
        false => "the node has been destroyed; check with `exists` before using an old handle",
    })
}
