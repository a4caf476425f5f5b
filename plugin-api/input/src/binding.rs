//! What an action can be bound to.

use std::fmt;
use std::str::FromStr;

use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire, unknown};

/// A way in which a stick leans or the wheel turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards negative x.
    Left,
    /// Towards positive x.
    Right,
    /// Towards negative y.
    Down,
    /// Towards positive y.
    Up,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Down, Self::Up];

    /// Its vector, which is 1 long.
    pub fn vector(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }
}

/// The two kinds of device. An action has a list of bindings for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
}

/// Something that a player can press or push. In files and scripts it is a name, such as `space`,
/// `mouse_left`, `wheel_up`, `pad_south` or `left_stick_down`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binding {
    /// A key, a mouse button or a gamepad button. A trigger has the strength of its pull.
    Key(Key),
    /// The left stick, leaning one way.
    LeftStick(Direction),
    /// The right stick, leaning one way.
    RightStick(Direction),
    /// The wheel, turning one way. Each turn is a tap.
    Wheel(Direction),
}

impl Binding {
    /// Every binding that there is.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = Key::NAMED.iter().map(|&(key, _)| key).filter(|&key| key != Key::NONE);
        let directed = [Self::LeftStick, Self::RightStick, Self::Wheel];
        keys.map(Self::Key).chain(directed.into_iter().flat_map(|kind| Direction::ALL.map(kind)))
    }

    /// The kind of device that has it.
    pub fn device(self) -> Device {
        match self {
            Self::Key(key) if (Key::PAD_SOUTH.0..=Key::PAD_RIGHT.0).contains(&key.0) => Device::Pad,
            Self::LeftStick(_) | Self::RightStick(_) => Device::Pad,
            Self::Key(_) | Self::Wheel(_) => Device::Keyboard,
        }
    }

    /// The two parts of its name in files.
    fn name(self) -> [&'static str; 2] {
        let word = |way: Direction| ["left", "right", "down", "up"][way as usize];
        match self {
            Self::Key(key) => {
                ["", Key::NAMED.iter().find(|it| it.0 == key).map_or("none", |it| it.1)]
            }
            Self::LeftStick(way) => ["left_stick_", word(way)],
            Self::RightStick(way) => ["right_stick_", word(way)],
            Self::Wheel(way) => ["wheel_", word(way)],
        }
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

/// Its name in files. The name for a player is [`InputActions::binding_name`](crate::InputActions).
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().into_iter().try_for_each(|part| f.write_str(part))
    }
}

impl FromStr for Binding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let lower = name.to_ascii_lowercase();
        let is_named = |binding: &Self| {
            let [kind, rest] = binding.name();
            lower.strip_prefix(kind) == Some(rest)
        };
        let names = Self::all().map(|binding| binding.to_string());
        Self::all().find(is_named).ok_or_else(|| unknown("key or button", name, names))
    }
}

impl Property for Binding {
    fn schema() -> Schema {
        Schema::Text
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.text(&self.to_string());
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        value.text()?.parse()
    }
}
