//! The barrels that guns have, and that a ship's upgrades add.

use copra::prelude::*;

/// One barrel of a gun.
#[derive(Default, Properties)]
pub struct Barrel {
    /// Where its bullets appear, from the node's position.
    pub at: Vec2,
    /// Degrees clockwise from the gun's aim.
    pub angle: f32,
}
