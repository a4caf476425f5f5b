//! The scene graph, as dense arrays by slot. It calls no plugin and knows no GPU.

mod fields;
mod keys;
mod names;
mod order;
mod sort;
mod sparse;
mod transforms;
mod tree;

use copra::{Error, Result};
use copra_abi::NodeId;
pub use fields::FIELD_NAMES;
use glam::Vec2;
pub use keys::{decode_field, encode_field, node_keys};
use names::Names;
pub use order::{Order, Scope};
use sparse::Sparse;

use crate::arena::END;
use crate::bits::{Bits, Mirror};

/// The root of all that is on the screen. Its transform is the identity.
pub const STAGE: u32 = 0;

pub mod flag {
    // Set on a node, these five hold for its whole subtree: see `within`.
    pub const STAGE: u32 = 1;
    pub const PAUSED: u32 = 1 << 1;
    pub const ARRIVING: u32 = 1 << 2;
    pub const DEPARTING: u32 = 1 << 3;
    pub const DESTROYED: u32 = 1 << 4;
    pub const INHERITED: u32 = 0b11111;

    /// The flag that says that a node or one of its ancestors has `own`.
    pub const fn within(own: u32) -> u32 {
        own << 5
    }

    pub const VISIBLE: u32 = 1 << 10;
    pub const CASCADE_COLOR: u32 = 1 << 11;
    pub const CASCADE_OPACITY: u32 = 1 << 12;
    pub const INTERACTIVE: u32 = 1 << 13;
    pub const SWALLOW: u32 = 1 << 14;
    pub const SIZE_GIVEN: u32 = 1 << 15;
    pub const ANCHOR_GIVEN: u32 = 1 << 16;
    /// The host's own: the stage and the layers on it, which plugins may not move or destroy.
    pub const FIXTURE: u32 = 1 << 17;
    /// A scene: it has settings, and its parent is the director's business.
    pub const SCENE: u32 = 1 << 18;
    /// Its descendants are clipped or viewed.
    pub const SCOPE: u32 = 1 << 19;
    /// Its subtree is the shape of its parent's clip.
    pub const STENCIL: u32 = 1 << 20;
    /// Something in its subtree has changed place in the draw order.
    pub const REORDERED: u32 = 1 << 21;
    /// Its subtree's part of the last draw order cannot be reused.
    pub const UNLISTED: u32 = 1 << 22;
    /// One of its children has had a `z`.
    pub const SORTS: u32 = 1 << 23;
    /// A handler destroyed it, so the input and contacts that are still queued for it are dropped.
    pub const SILENCED: u32 = 1 << 24;
    /// It is drawn with a material.
    pub const MATERIAL: u32 = 1 << 25;
    /// It has an entry in one of the tables of things that few nodes have.
    pub const EXTRAS: u32 = 1 << 26;

    /// Its descendants show only in a texture, which takes its colour in their stead.
    pub const CAPTURES: u32 = 1 << 27;
    /// A component has made it for itself.
    pub const INTERNAL: u32 = 1 << 28;

    pub const NEW: u32 = VISIBLE | CASCADE_OPACITY | SWALLOW | UNLISTED;
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub rotation: f32,
    pub scale: Vec2,
    pub anchor: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
struct Links {
    first_child: u32,
    last_child: u32,
    previous: u32,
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
            free: Vec<u32>,
            names: Names,
            /// Nodes whose place in the scene is out of date, and of those, whose `linear` is too.
            moved: Bits,
            reshaped: Bits,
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
            stack: Vec<u32>,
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
    pub flags: u32 = flag::NEW,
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
    pub parent: u32 = END,
    next_sibling: u32 = END,
    links: Links = Links { first_child: END, last_child: END, previous: END, rank: 0 },
    pub heads: Heads = Heads { component: END, action: END },
}

impl Scene {
    pub fn new() -> Self {
        let mut scene = Self { tint: Sparse::new([255.0; 4]), ..Self::default() };
        let stage = scene.create();
        scene.flags[stage as usize] |= flag::STAGE | flag::within(flag::STAGE) | flag::FIXTURE;
        scene
    }

    /// Makes a node without a parent.
    pub fn create(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.push_columns();
            self.generation.push(0);
            let count = self.generation.len();
            for bits in
                [&mut self.moved, &mut self.reshaped, &mut self.tinted, &mut self.has_children]
            {
                bits.grow(count);
            }
            self.world_linear.grow(count, [0.0; 4]);
            self.world_origin.grow(count, Vec2::ZERO);
            self.world_color.grow(count, [0; 4]);
            count as u32 - 1
        });
        self.generation[slot as usize] = self.generation[slot as usize].wrapping_add(1);
        self.reshape(slot as usize);
        self.tinted.set(slot as usize);
        slot
    }

    /// Gives back the slot of a node that is in no living node's tree.
    pub fn release(&mut self, slot: u32) {
        let index = slot as usize;
        self.with_global_z -= usize::from(self.global_z[index] != 0.0);
        self.interactive -= usize::from(self.has(slot, flag::INTERACTIVE));
        if self.has(slot, flag::EXTRAS) {
            self.names.remove(slot);
        }
        for bits in [&mut self.moved, &mut self.reshaped, &mut self.tinted, &mut self.has_children]
        {
            bits.clear(index);
        }
        self.reset_columns(index);
        self.generation[index] = self.generation[index].wrapping_add(1);
        self.free.push(slot);
    }

    pub fn count(&self) -> usize {
        self.generation.len() - self.free.len()
    }

    #[inline]
    pub fn id(&self, slot: u32) -> NodeId {
        NodeId { index: slot, generation: self.generation[slot as usize] }
    }

    /// The slot of a node that has not been freed.
    #[inline]
    pub fn try_slot(&self, node: NodeId) -> Option<u32> {
        let known = self.generation.get(node.index as usize) == Some(&node.generation);
        (known && node.generation % 2 == 1).then_some(node.index)
    }

    #[inline]
    pub fn slot(&self, node: NodeId) -> Result<u32> {
        self.try_slot(node).ok_or_else(|| gone(node))
    }

    /// The slot of a node that has not been destroyed.
    #[inline]
    pub fn living(&self, node: NodeId) -> Result<u32> {
        self.try_slot(node).filter(|&slot| !self.is_dying(slot)).ok_or_else(|| gone(node))
    }

    #[inline]
    pub fn has(&self, slot: u32, flags: u32) -> bool {
        self.flags[slot as usize] & flags != 0
    }

    #[inline]
    pub fn set_flag(&mut self, slot: u32, flag: u32, on: bool) {
        let flags = &mut self.flags[slot as usize];
        *flags = if on { *flags | flag } else { *flags & !flag };
    }

    #[inline]
    pub fn is_dying(&self, slot: u32) -> bool {
        self.has(slot, flag::within(flag::DESTROYED))
    }

    /// Whether time passes for a node.
    #[inline]
    pub fn is_running(&self, slot: u32) -> bool {
        let deciding = flag::within(flag::STAGE | flag::PAUSED | flag::DESTROYED);
        self.flags[slot as usize] & deciding == flag::within(flag::STAGE)
    }

    pub fn is_shown(&self, slot: u32) -> bool {
        self.has(slot, flag::within(flag::STAGE))
            && !self.is_dying(slot)
            && self.lineage(slot).all(|node| self.has(node, flag::VISIBLE))
    }

    /// How a message refers to a node.
    pub fn describe(&self, slot: u32) -> String {
        match self.lineage(slot).find(|&node| !self.name(node).is_empty()) {
            Some(named) if named == slot => format!("node \"{}\"", self.name(slot)),
            Some(named) => format!("a node in \"{}\"", self.name(named)),
            None if self.has(slot, flag::SCENE) => "the scene".to_owned(),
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
