//! Each gamepad on its own.

use copra::prelude::*;

/// Whose names a pad's buttons have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum PadStyle {
    /// A, B, X and Y from the south, as on most pads.
    #[default]
    #[property(fallback)]
    Xbox,
    /// Cross, circle, square and triangle.
    #[property(rename = "playstation")]
    PlayStation,
    /// B, A, Y and X from the south.
    Nintendo,
}

/// A connected pad.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct PadInfo {
    /// Its number, which lasts while it is connected.
    pub pad: u32,
    /// Its name, as its maker gives it.
    pub name: String,
    /// Its player, if it has one.
    pub player: Option<u32>,
    /// Whose names its buttons have.
    pub style: PadStyle,
    /// Whether it has motors that can be used.
    pub can_rumble: bool,
}

/// A pad was plugged in. Those that are there from the start send this in the first frame.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct PadConnected {
    /// Its number.
    pub pad: u32,
    /// Its name.
    pub name: String,
    /// The player that it was given, if any.
    pub player: Option<u32>,
}

/// A pad was unplugged.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct PadDisconnected {
    /// Its number.
    pub pad: u32,
    /// Its name.
    pub name: String,
    /// The player that it had, if any.
    pub player: Option<u32>,
}

/// The game gave a pad to a player, or took it away.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct PadAssigned {
    /// Its number.
    pub pad: u32,
    /// Its player now, if any.
    pub player: Option<u32>,
}

/// A button of one pad went down.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct PadPressed {
    /// The pad's number.
    pub pad: u32,
    /// Its player, if it has one.
    pub player: Option<u32>,
    /// The button.
    pub key: Key,
}

/// A button of one pad came up.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct PadReleased {
    /// The pad's number.
    pub pad: u32,
    /// Its player, if it has one.
    pub player: Option<u32>,
    /// The button.
    pub key: Key,
}

/// The connected pads and their players. A pad that is not connected reads as if at rest.
#[copra::interface(Pads = "copra.pads/1")]
pub trait PadsProvider {
    /// The connected pads, by number.
    fn connected(&mut self, cx: &Cx) -> Result<Vec<PadInfo>>;

    /// A player's pad, if they have one that is connected.
    fn pad_of(&mut self, cx: &Cx, player: u32) -> Result<Option<u32>>;

    /// Gives a connected pad to a player, or to none. That player's earlier pad is left without one.
    fn assign(&mut self, cx: &Cx, pad: u32, player: Option<u32>) -> Result;

    /// Whether a pad's button is held.
    fn down(&mut self, cx: &Cx, pad: u32, key: Key) -> Result<bool>;

    /// Whether a pad's button went down in this frame; in a fixed step, since the last fixed step.
    fn pressed(&mut self, cx: &Cx, pad: u32, key: Key) -> Result<bool>;

    /// Whether a pad's button came up in this frame; in a fixed step, since the last fixed step.
    fn released(&mut self, cx: &Cx, pad: u32, key: Key) -> Result<bool>;

    /// A pad's left stick, from -1 to 1, y up.
    fn left_stick(&mut self, cx: &Cx, pad: u32) -> Result<Vec2>;

    /// A pad's right stick.
    fn right_stick(&mut self, cx: &Cx, pad: u32) -> Result<Vec2>;

    /// A pad's left and right triggers, from 0 to 1.
    fn triggers(&mut self, cx: &Cx, pad: u32) -> Result<Vec2>;

    /// Runs a pad's heavy and light motors at strengths from 0 to 1, for up to 60 seconds of real
    /// time. It replaces the pad's earlier rumble, so strengths of 0 stop that.
    fn rumble(&mut self, cx: &Cx, pad: u32, strong: f32, weak: f32, seconds: f32) -> Result;

    /// Rumbles a player's pad if they have one. Without a player, it rumbles every pad.
    fn rumble_player(
        &mut self,
        cx: &Cx,
        player: Option<u32>,
        strong: f32,
        weak: f32,
        seconds: f32,
    ) -> Result;
}

/// The plugin that reads real pads and injects their input. Games use `copra.pads/1` instead.
#[copra::interface(Gamepad = "copra.gamepad/1")]
pub trait GamepadProvider {
    /// Runs a pad's motors at strengths from 0 to 1 for a time, in place of whatever they were doing.
    fn set_motors(&mut self, cx: &Cx, pad: u32, strong: f32, weak: f32, seconds: f32) -> Result;
}
