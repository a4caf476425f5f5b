//! The four directions of the arrow keys and the d-pad.

use copra::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn vector(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::Y, Vec2::NEG_Y][self as usize]
    }

    pub fn pad_key(self) -> Key {
        [Key::PAD_LEFT, Key::PAD_RIGHT, Key::PAD_UP, Key::PAD_DOWN][self as usize]
    }

    pub fn of_key(key: Key) -> Option<Self> {
        let arrow = |way: Self| [Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN][way as usize];
        Self::ALL.into_iter().find(|&way| key == arrow(way) || key == way.pad_key())
    }
}
