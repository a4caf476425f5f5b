//! What the parts of a battle tell each other.

use copra::prelude::*;

/// Something struck the event's node.
#[derive(Default, Properties, Event)]
pub struct Hit {
    pub damage: u32,
}

/// A player earned points.
#[derive(Default, Properties, Event)]
pub struct Scored {
    pub points: u32,
}

/// The ship picked something up.
#[derive(Clone, Copy, Default, PartialEq, Property, Event)]
pub enum Bonus {
    /// More guns.
    #[default]
    Power,
    /// One more life.
    Life,
}

/// A player's ship blew up.
#[derive(Default, Properties, Event)]
pub struct ShipLost {
    pub player: u32,
}

/// A player earned one more ship.
#[derive(Default, Properties, Event)]
pub struct ShipGained {
    pub player: u32,
}

/// The score or the lives changed.
#[derive(Default, Properties, Event)]
pub struct Status {
    pub score: u32,
    /// Each player's.
    pub lives: Vec<u32>,
}

/// News to show across the screen.
#[derive(Default, Properties, Event)]
pub struct Announcement {
    /// The id of its message.
    pub message: String,
    pub round: usize,
}

/// A sound for the screen to play. The title screen does not, so its demo is silent.
#[derive(Default, Properties, Event)]
pub struct Noise {
    pub clip: AssetPath,
    pub pan: f32,
}

/// The last ship is gone.
#[derive(Default, Properties, Event)]
pub struct GameOver {
    pub score: u32,
}
