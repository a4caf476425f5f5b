//! Sprites, and layers of colour.

use glam::Vec2;

use crate::draw::{Blend, Filter};
use crate::{AssetPath, Color, PartName, Properties, Rect};

/// A picture. The node's size is that of the picture, unless it is given one to stretch it to.
#[crate::handle(Sprite = "sprite")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct SpriteDef {
    /// An image file. Setting it clears `frame`.
    #[property(asset = "image")]
    pub image: AssetPath,
    /// An atlas's frame, as `name` or `atlas.plist#name`. Setting it clears `image`.
    #[property(asset = "frame")]
    pub frame: PartName,
    /// The part of the image to show: `[x, y, w, h]` from its top left.
    pub rect: Option<Rect>,
    /// Mirrors the picture left to right, inside the node's box.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, inside the node's box.
    pub flip_y: bool,
    /// How it combines with what lies beneath.
    pub blend: Blend,
    /// `[left, top, right, bottom]`: corners that keep their size while the rest stretches.
    #[property(soft_min = 0, gizmo(insets))]
    pub insets: Option<[f32; 4]>,
    /// Repeats the picture to fill the node's size, from the lower left, instead of stretching it.
    pub tile: bool,
    /// How far the tiles are shifted; tween it to scroll them.
    pub tile_offset: Vec2,
    /// How it is sampled.
    pub filter: Filter,
}

impl Sprite {
    /// A sprite that shows an image file.
    #[inline]
    pub fn from_image(image: impl Into<AssetPath>) -> SpriteDef {
        SpriteDef { image: image.into(), ..SpriteDef::default() }
    }

    /// A sprite that shows an atlas's frame.
    #[inline]
    pub fn from_frame(frame: impl Into<PartName>) -> SpriteDef {
        SpriteDef { frame: frame.into(), ..SpriteDef::default() }
    }
}

/// Fills the node's box with the node's colour and opacity.
#[crate::handle(ColorLayer = "color_layer")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct ColorLayerDef {
    /// How it combines with what lies beneath.
    pub blend: Blend,
}

impl ColorLayer {
    /// A layer that fills the node's box.
    pub fn filled() -> ColorLayerDef {
        ColorLayerDef::default()
    }
}

/// Fills the node's box with a gradient, multiplied by the node's colour and opacity.
#[crate::handle(GradientLayer = "gradient_layer")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct GradientLayerDef {
    /// The colour at the edge or corner that `direction` points away from.
    pub from: Color,
    /// The colour at the opposite one.
    pub to: Color,
    /// Which way it runs, taking the box as a square.
    #[property(default = Vec2::NEG_Y)]
    pub direction: Vec2,
    /// How it combines with what lies beneath.
    pub blend: Blend,
}

impl GradientLayer {
    /// A gradient from the top down.
    pub fn between(from: impl Into<Color>, to: impl Into<Color>) -> GradientLayerDef {
        GradientLayerDef::default().from(from).to(to)
    }
}
