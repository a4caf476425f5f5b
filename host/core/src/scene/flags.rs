//! The state of a node that fits in one bit each.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct NodeFlags: u32 {
        // Set on a node, these six hold for its whole subtree: see `within`.
        const STAGE = 1;
        const PAUSED = 1 << 1;
        const ARRIVING = 1 << 2;
        const DEPARTING = 1 << 3;
        const DESTROYED = 1 << 4;
        const INACTIVE = 1 << 5;
        const INHERITED = 0b111111;
        /// Those six again, as a node or one of its ancestors has them.
        const WITHIN = 0b111111 << 6;

        const VISIBLE = 1 << 12;
        const CASCADE_COLOR = 1 << 13;
        const CASCADE_OPACITY = 1 << 14;
        const INTERACTIVE = 1 << 15;
        const SWALLOW = 1 << 16;
        const SIZE_GIVEN = 1 << 17;
        const ANCHOR_GIVEN = 1 << 18;
        /// The host's own: the stage and the layers on it, which plugins may not move or destroy.
        const FIXTURE = 1 << 19;
        /// A scene: it has settings, and its parent is the director's business.
        const SCENE = 1 << 20;
        /// Its descendants are clipped or viewed.
        const SCOPE = 1 << 21;
        /// Its subtree is the shape of its parent's clip.
        const STENCIL = 1 << 22;
        /// Something in its subtree has changed place in the draw order.
        const REORDERED = 1 << 23;
        /// Its subtree's part of the last draw order cannot be reused.
        const UNLISTED = 1 << 24;
        /// One of its children has had a `z`.
        const SORTS = 1 << 25;
        /// A handler destroyed it, so the input and contacts that are still queued for it are dropped.
        const SILENCED = 1 << 26;
        /// It is drawn with a material.
        const MATERIAL = 1 << 27;
        /// It has an entry in one of the tables of things that few nodes have.
        const EXTRAS = 1 << 28;

        /// Its descendants show only in a texture, which takes its colour instead of them.
        const CAPTURES = 1 << 29;
        /// A component has made it for itself.
        const INTERNAL = 1 << 30;
        /// It has children, as the scene's `has_children` says of 64 nodes at once.
        const PARENT = 1 << 31;

        const NEW = Self::VISIBLE.bits()
            | Self::CASCADE_OPACITY.bits()
            | Self::SWALLOW.bits()
            | Self::UNLISTED.bits();
    }
}

impl NodeFlags {
    /// The flags that say that a node or one of its ancestors has these.
    #[inline]
    pub const fn within(own: Self) -> Self {
        Self::from_bits_retain(own.bits() << 6)
    }
}
