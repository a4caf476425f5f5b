//! Handles: an index and a generation, so that a stale one is recognised.

use abi_stable::StableAbi;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, StableAbi)]
        pub struct $name {
            /// The place in the host's table.
            pub index: u32,
            /// Which of that place's occupants this is. Never 0 for a real one.
            pub generation: u32,
        }

        impl $name {
            /// The handle of nothing.
            pub const NONE: Self = Self { index: 0, generation: 0 };

            /// Whether this is [`Self::NONE`].
            pub const fn is_none(self) -> bool {
                self.generation == 0
            }
        }

        impl From<$name> for u64 {
            fn from(handle: $name) -> Self {
                u64::from(handle.generation) << 32 | u64::from(handle.index)
            }
        }

        impl From<u64> for $name {
            fn from(bits: u64) -> Self {
                Self { index: bits as u32, generation: (bits >> 32) as u32 }
            }
        }
    )*};
}

handles! {
    /// A node of the scene graph.
    NodeId,
    /// A component on a node.
    ComponentId,
    /// A running action or timer.
    ActionId,
    /// A loaded asset. Counted: see `assets::Assets::retain`.
    AssetId,
    /// A picture on the GPU. Counted: see `draw::Draw::retain_texture`.
    TextureId,
    /// A compiled shader with its values.
    MaterialId,
    /// A way of looking at a subtree.
    ViewId,
}
