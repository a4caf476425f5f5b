//! Showing only part of something.

use glam::Vec2;

use crate::draw::Blend;
use crate::{AssetPath, Node, NodeTree, PartName, Properties, Property};

/// Shows the node's descendants only where a stencil is. Nested masks intersect.
#[crate::handle(Mask = "mask")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct MaskDef {
    /// A node, placed like a child, that gives the shape and is never seen. It ends with the mask.
    /// Without one, the shape is the node's box.
    pub stencil: NodeTree,
    /// Shows the descendants only outside the shape.
    pub inverted: bool,
    /// The shape is where the stencil's alpha, from 0 to 1, is above this.
    #[property(soft_min = 0, soft_max = 1)]
    pub alpha_threshold: f32,
}

impl Mask {
    /// A mask in the shape of the node's box.
    pub fn from_box() -> MaskDef {
        MaskDef::default()
    }

    /// A mask in the shape of what a node draws. That node becomes a child of the mask's.
    pub fn from_stencil(stencil: Node) -> MaskDef {
        MaskDef::default().stencil(stencil)
    }
}

/// The shape that a [`Progress`] uncovers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum ProgressMode {
    /// A sector about the midpoint, from straight up.
    #[default]
    Radial,
    /// A rectangle that grows from the midpoint.
    Bar,
}

/// Part of a picture: a dial or a bar. The node's size is that of the whole picture.
#[crate::handle(Progress = "progress")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ProgressDef {
    /// An image file. Setting it clears `frame`. With neither, the node's box is plain white.
    #[property(asset = "image")]
    pub image: AssetPath,
    /// An atlas's frame, as `name` or `atlas.plist#name`. Setting it clears `image`.
    #[property(asset = "frame")]
    pub frame: PartName,
    /// How much shows, from 0 to 100.
    #[property(soft_min = 0, soft_max = 100)]
    pub percent: f32,
    /// The shape of what shows.
    pub mode: ProgressMode,
    /// Where it grows from, taking the picture as a unit square.
    #[property(default = Vec2::splat(0.5))]
    pub midpoint: Vec2,
    /// Has a `radial` one go anticlockwise.
    pub reverse: bool,
    /// How much of each axis of a `bar` follows `percent`: `[1, 0]` grows only sideways.
    #[property(default = Vec2::ONE)]
    pub bar_rate: Vec2,
    /// How it combines with what lies beneath.
    pub blend: Blend,
}

impl Progress {
    /// A picture that is uncovered clockwise.
    pub fn radial(image: impl Into<AssetPath>) -> ProgressDef {
        ProgressDef::default().image(image)
    }

    /// A picture that is uncovered from left to right.
    pub fn bar(image: impl Into<AssetPath>) -> ProgressDef {
        Self::radial(image).mode(ProgressMode::Bar).midpoint([0.0, 0.5]).bar_rate(Vec2::X)
    }
}
