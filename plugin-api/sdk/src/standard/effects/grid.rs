//! Bending and breaking up the picture of a subtree.

use glam::{UVec2, Vec2};

use crate::{Properties, Property};

/// What a [`Grid`] does. Lengths are in the node's units; a `center` is a fraction of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Property)]
#[non_exhaustive]
pub enum GridEffect {
    /// Sways like a reflection in water.
    Waves {
        /// How far points move sideways, and up and down.
        #[property(default = Vec2::splat(6.0), pair)]
        height: Vec2,
        /// From one crest to the next.
        #[property(default = 120.0)]
        length: f32,
        /// Crests that pass each second.
        #[property(default = 1.0)]
        speed: f32,
    },
    /// Rings that spread from a point.
    Ripple {
        /// Where they start.
        #[property(default = Vec2::splat(0.5))]
        center: Vec2,
        /// Where they have died down.
        #[property(default = 200.0)]
        radius: f32,
        /// How far points move.
        #[property(default = 8.0)]
        height: f32,
        /// From one ring to the next.
        #[property(default = 60.0)]
        length: f32,
        /// Rings that pass each second.
        #[property(default = 1.0)]
        speed: f32,
    },
    /// A round magnifying glass.
    Lens {
        /// Its middle.
        #[property(default = Vec2::splat(0.5))]
        center: Vec2,
        /// Its radius.
        #[property(default = 100.0)]
        radius: f32,
        /// How many times larger its middle looks; below 1, it shrinks.
        #[property(default = 2.0)]
        zoom: f32,
    },
    /// A whirlpool.
    Twirl {
        /// Its middle.
        #[property(default = Vec2::splat(0.5))]
        center: Vec2,
        /// Where it has died down.
        #[property(default = 150.0)]
        radius: f32,
        /// Degrees that its middle is turned clockwise.
        #[property(default = 180.0)]
        angle: f32,
    },
    /// Trembles at random.
    Shaky {
        /// How far points move on each axis.
        #[property(default = 4.0)]
        range: f32,
        /// How many times a second they move.
        #[property(default = 30.0)]
        speed: f32,
        /// Moves each cell whole, so that gaps open between them.
        #[property(default = false)]
        tiles: bool,
    },
    /// Peels away like a page, as `progress` goes from 0 to 1.
    PageTurn {
        /// Which way the lifted corner or edge travels.
        #[property(default = Vec2::new(-1.0, 0.4))]
        direction: Vec2,
        /// The radius of the curl.
        #[property(default = 30.0)]
        radius: f32,
    },
    /// The cells shrink away in a wave, as `progress` goes from 0 to 1.
    FadeTiles {
        /// Which way the wave travels.
        #[property(default = Vec2::ONE)]
        direction: Vec2,
    },
    /// The cells go out in a random order, as `progress` goes from 0 to 1.
    TurnOffTiles,
}

/// Draws the node's descendants as one picture, bent or broken up. The picture is the node's box,
/// or if that is empty all that shows.
#[crate::handle(Grid = "grid")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct GridDef {
    /// What it does.
    #[property(required, default = GridEffect::TurnOffTiles)]
    pub effect: GridEffect,
    /// Multiplies the strength of `waves`, `ripple`, `lens`, `twirl` and `shaky`.
    #[property(default = 1.0)]
    pub amplitude: f32,
    /// How far `page_turn`, `fade_tiles` and `turn_off_tiles` have come, from 0 to 1.
    #[property(soft_min = 0, soft_max = 1)]
    pub progress: f32,
    /// Columns and rows; by default, 16 by 12 for tiles and `shaky`, and otherwise 64 by 48.
    pub cells: Option<UVec2>,
}

impl Grid {
    /// A grid with this effect.
    pub fn from_effect(effect: GridEffect) -> GridDef {
        GridDef::default().effect(effect)
    }
}
