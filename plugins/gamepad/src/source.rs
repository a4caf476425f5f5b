//! What the plugin needs of the system's gamepads.

use std::time::Duration;

use copra::prelude::*;

/// A pad's buttons, in the order of a browser's standard mapping.
pub const KEYS: [Key; 16] = [
    Key::PAD_SOUTH,
    Key::PAD_EAST,
    Key::PAD_WEST,
    Key::PAD_NORTH,
    Key::PAD_LEFT_BUMPER,
    Key::PAD_RIGHT_BUMPER,
    Key::PAD_LEFT_TRIGGER,
    Key::PAD_RIGHT_TRIGGER,
    Key::PAD_SELECT,
    Key::PAD_START,
    Key::PAD_LEFT_STICK,
    Key::PAD_RIGHT_STICK,
    Key::PAD_UP,
    Key::PAD_DOWN,
    Key::PAD_LEFT,
    Key::PAD_RIGHT,
];
pub const TRIGGERS: [Key; 2] = [Key::PAD_LEFT_TRIGGER, Key::PAD_RIGHT_TRIGGER];

/// Right and up are positive.
#[derive(Clone, Copy)]
pub enum Axis {
    LeftStickX,
    LeftStickY,
    RightStickX,
    RightStickY,
}

#[derive(Clone)]
pub enum Change {
    Connected {
        name: String,
        vendor: u16,
        can_rumble: bool,
    },
    Button(Key, bool),
    Pressure(Key, f32),
    Axis(Axis, f32),
    /// The pull, from 0 to 1, of a left (0) or right (1) trigger that gilrs takes for an axis.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    TriggerAxis(usize, f32),
    Disconnected,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub strong: u16,
    pub weak: u16,
    pub length: Duration,
}

impl Rumble {
    /// None if there would be nothing to feel.
    pub fn new(strong: f32, weak: f32, seconds: f32) -> Option<Self> {
        const LONGEST: f32 = 3600.0;
        let [strong, weak] = [strong, weak].map(|level| (level * f32::from(u16::MAX)) as u16);
        let length = Duration::try_from_secs_f32(seconds.clamp(0.0, LONGEST)).ok()?;
        ((strong, weak) != (0, 0) && !length.is_zero()).then_some(Self { strong, weak, length })
    }
}

/// Pads are known by ids from 0.
pub trait Source {
    fn next_change(&mut self) -> Option<(usize, Change)>;

    /// Replaces what a pad's motors are doing.
    fn set_motors(&mut self, id: usize, rumble: Option<Rumble>);

    /// Returns once the pads have been told all that was asked.
    fn flush(&mut self);
}
