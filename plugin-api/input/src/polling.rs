//! Short ways to the methods that a game calls in every frame.

use copra::prelude::*;

use crate::actions::InputActions;
use crate::pads::Pads;

/// Adds players and pads to [`Cx`].
pub trait InputExt {
    /// All players and pads as one: `cx.anyone().pressed("jump")?`.
    fn anyone(&self) -> Player<'_>;

    /// One player, from 1.
    fn player(&self, number: u32) -> Player<'_>;

    /// One pad, from 1.
    fn pad(&self, number: u32) -> Pad<'_>;
}

impl InputExt for Cx {
    fn anyone(&self) -> Player<'_> {
        Player { cx: self, number: None }
    }

    fn player(&self, number: u32) -> Player<'_> {
        Player { cx: self, number: Some(number) }
    }

    fn pad(&self, number: u32) -> Pad<'_> {
        Pad { cx: self, number }
    }
}

/// The actions of one player, or of anyone.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    cx: &'a Cx,
    number: Option<u32>,
}

impl Player<'_> {
    /// Whether an action is held.
    #[track_caller]
    pub fn down(self, action: impl AsRef<str>) -> Result<bool> {
        self.cx.interface::<InputActions>()?.down(self.cx, action.as_ref(), self.number)
    }

    /// Whether an action went down in this frame; in a fixed step, since the last fixed step.
    #[track_caller]
    pub fn pressed(self, action: impl AsRef<str>) -> Result<bool> {
        self.cx.interface::<InputActions>()?.pressed(self.cx, action.as_ref(), self.number)
    }

    /// Whether an action came up in this frame; in a fixed step, since the last fixed step.
    #[track_caller]
    pub fn released(self, action: impl AsRef<str>) -> Result<bool> {
        self.cx.interface::<InputActions>()?.released(self.cx, action.as_ref(), self.number)
    }

    /// How hard an action is pressed, from 0 to 1.
    #[track_caller]
    pub fn strength(self, action: impl AsRef<str>) -> Result<f32> {
        self.cx.interface::<InputActions>()?.strength(self.cx, action.as_ref(), self.number)
    }

    /// The value of an axis of two actions, from -1 to 1.
    #[track_caller]
    pub fn axis(self, axis: impl AsRef<str>) -> Result<f32> {
        self.cx.interface::<InputActions>()?.axis(self.cx, axis.as_ref(), self.number)
    }

    /// The value of an axis of four actions: at most 1 long, with y up.
    #[track_caller]
    pub fn vector(self, axis: impl AsRef<str>) -> Result<Vec2> {
        self.cx.interface::<InputActions>()?.vector(self.cx, axis.as_ref(), self.number)
    }

    /// The name of an action's binding, for a prompt. For anyone, it is player 1's.
    #[track_caller]
    pub fn describe(self, action: impl AsRef<str>) -> Result<String> {
        self.cx.interface::<InputActions>()?.describe(
            self.cx,
            action.as_ref(),
            self.number.unwrap_or(1),
        )
    }

    /// The number of the player's pad, if one is connected. For anyone, it is player 1's.
    #[track_caller]
    pub fn pad(self) -> Result<Option<u32>> {
        self.cx.interface::<Pads>()?.pad_of(self.cx, self.number.unwrap_or(1))
    }

    /// Rumbles the player's pad, or for anyone every pad, as [`Pad::rumble`] does.
    #[track_caller]
    pub fn rumble(self, strong: f32, weak: f32, seconds: f32) -> Result {
        self.cx.interface::<Pads>()?.rumble_player(self.cx, self.number, strong, weak, seconds)
    }
}

/// One pad. If it is not connected, it reads as if at rest.
#[derive(Clone, Copy)]
pub struct Pad<'a> {
    cx: &'a Cx,
    number: u32,
}

impl Pad<'_> {
    /// Whether a button is held.
    #[track_caller]
    pub fn down(self, key: Key) -> Result<bool> {
        self.cx.interface::<Pads>()?.down(self.cx, self.number, key)
    }

    /// Whether a button went down in this frame; in a fixed step, since the last fixed step.
    #[track_caller]
    pub fn pressed(self, key: Key) -> Result<bool> {
        self.cx.interface::<Pads>()?.pressed(self.cx, self.number, key)
    }

    /// Whether a button came up in this frame; in a fixed step, since the last fixed step.
    #[track_caller]
    pub fn released(self, key: Key) -> Result<bool> {
        self.cx.interface::<Pads>()?.released(self.cx, self.number, key)
    }

    /// The left stick, from -1 to 1, y up.
    #[track_caller]
    pub fn left_stick(self) -> Result<Vec2> {
        self.cx.interface::<Pads>()?.left_stick(self.cx, self.number)
    }

    /// The right stick.
    #[track_caller]
    pub fn right_stick(self) -> Result<Vec2> {
        self.cx.interface::<Pads>()?.right_stick(self.cx, self.number)
    }

    /// The left and right triggers, from 0 to 1.
    #[track_caller]
    pub fn triggers(self) -> Result<Vec2> {
        self.cx.interface::<Pads>()?.triggers(self.cx, self.number)
    }

    /// Runs the heavy and light motors at strengths from 0 to 1, in place of any earlier rumble.
    #[track_caller]
    pub fn rumble(self, strong: f32, weak: f32, seconds: f32) -> Result {
        self.cx.interface::<Pads>()?.rumble(self.cx, self.number, strong, weak, seconds)
    }

    /// Gives it to a player, or to none.
    #[track_caller]
    pub fn assign(self, player: impl Into<Option<u32>>) -> Result {
        self.cx.interface::<Pads>()?.assign(self.cx, self.number, player.into())
    }
}
