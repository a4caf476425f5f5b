//! The state of a node that fits in one bit each.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct NodeFlags: u32 {
        // Set on a node, these five hold for its whole subtree: see `within`.
        const STAGE = 1;
        const PAUSED = 1 << 1;
        const ARRIVING = 1 << 2;
        const DEPARTING = 1 << 3;
        const DESTROYED = 1 << 4;
        const INHERITED = 0b11111;
        /// Those five again, as a node or one of its ancestors has them.
        const WITHIN = 0b11111 << 5;

        const VISIBLE = 1 << 10;
        const CASCADE_COLOR = 1 << 11;
        const CASCADE_OPACITY = 1 << 12;
        const INTERACTIVE = 1 << 13;
        const SWALLOW = 1 << 14;
        const SIZE_GIVEN = 1 << 15;
        const ANCHOR_GIVEN = 1 << 16;
        /// The host's own: the stage and the layers on it, which plugins may not move or destroy.
        const FIXTURE = 1 << 17;
        /// A scene: it has settings, and its parent is the director's business.
        const SCENE = 1 << 18;
        /// Its descendants are clipped or viewed.
        const SCOPE = 1 << 19;
        /// Its subtree is the shape of its parent's clip.
        const STENCIL = 1 << 20;
        /// Something in its subtree has changed place in the draw order.
        const REORDERED = 1 << 21;
        /// Its subtree's part of the last draw order cannot be reused.
        const UNLISTED = 1 << 22;
        /// One of its children has had a `z`.
        const SORTS = 1 << 23;
        /// A handler destroyed it, so the input and contacts that are still queued for it are dropped.
        const SILENCED = 1 << 24;
        /// It is drawn with a material.
        const MATERIAL = 1 << 25;
        /// It has an entry in one of the tables of things that few nodes have.
        const EXTRAS = 1 << 26;

        /// Its descendants show only in a texture, which takes its colour instead of them.
        const CAPTURES = 1 << 27;
        /// A component has made it for itself.
        const INTERNAL = 1 << 28;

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
        Self::from_bits_retain(own.bits() << 5)
    }
}
