//! Asking about actions, and changing what they are bound to.

use copra::prelude::*;

use crate::binding::{Binding, Device};

/// What happens when a new binding is already in use. A key is in use if any player has it; a
/// pad's button or stick, if the same player has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum Conflict {
    /// The other action gets the binding that was replaced, if there was one.
    #[default]
    Swap,
    /// The other action loses it.
    Take,
    /// Both actions have it.
    Share,
    /// Nothing changes.
    Refuse,
}

/// Which binding to change, and how.
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct Rebinding {
    /// The action's name.
    #[property(required)]
    pub action: String,
    /// Whose binding it is.
    #[property(default = 1)]
    pub player: u32,
    /// The only kind of device to accept. Without it, either is accepted.
    pub device: Option<Device>,
    /// Which of the action's bindings for that kind of device, from 0. Past the last, one is added.
    pub index: u32,
    /// What happens if the new binding is in use.
    pub conflict: Conflict,
    /// The keys and buttons that cancel a capture.
    #[property(default = vec![Key::ESCAPE, Key::PAD_SELECT])]
    pub cancel_keys: Vec<Key>,
}

impl Rebinding {
    /// A player's first binding for an action.
    pub fn new(action: impl Into<String>, player: u32) -> Self {
        Self { action: action.into(), player, ..Self::default() }
    }
}

/// One player's action.
#[derive(Clone, Debug, Default, PartialEq, Eq, Properties)]
pub struct PlayerAction {
    /// The action's name.
    pub action: String,
    /// The player.
    pub player: u32,
}

/// A player's action went down.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct ActionPressed {
    /// The action's name.
    pub action: String,
    /// The player; none for a pad that has no player.
    pub player: Option<u32>,
    /// The pad that pressed it, if one did.
    pub pad: Option<u32>,
}

/// A player's action came up.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct ActionReleased {
    /// The action's name.
    pub action: String,
    /// The player; none for a pad that has no player.
    pub player: Option<u32>,
}

/// Bindings were changed or reset.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct BindingsChanged {}

/// The capture of a new binding has ended.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct CaptureEnded {
    /// The action's name.
    pub action: String,
    /// The player.
    pub player: u32,
    /// What was pressed; none if the capture was cancelled.
    pub binding: Option<Binding>,
    /// Whether the action now has that binding.
    pub bound: bool,
    /// The other actions that had it.
    pub conflicts: Vec<PlayerAction>,
}

/// A player has changed from the keyboard to a pad, or back.
#[derive(Clone, Debug, Default, PartialEq, Properties, Event)]
#[non_exhaustive]
pub struct DeviceChanged {
    /// The player.
    pub player: u32,
    /// What they use now.
    pub device: Device,
}

/// The named actions of the config's `input` table. Where the player is optional, none means anyone.
/// An unknown action, axis or player is an error.
#[copra::interface(InputActions = "copra.input-actions/1")]
pub trait InputActionsProvider {
    /// Whether an action is held.
    fn down(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool>;

    /// Whether an action went down in this frame; in a fixed step, since the last fixed step.
    fn pressed(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool>;

    /// Whether an action came up in this frame; in a fixed step, since the last fixed step.
    fn released(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool>;

    /// How hard an action is pressed, from 0 to 1. A tap that is over already counts once.
    fn strength(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<f32>;

    /// The value of an axis of two actions, from -1 to 1.
    fn axis(&mut self, cx: &Cx, axis: &str, player: Option<u32>) -> Result<f32>;

    /// The value of an axis of four actions: at most 1 long, with y up.
    fn vector(&mut self, cx: &Cx, axis: &str, player: Option<u32>) -> Result<Vec2>;

    /// Holds an action with a strength from 0 to 1, as an on-screen control does. 0 lets it go.
    fn hold(&mut self, cx: &Cx, action: &str, player: u32, strength: f32) -> Result;

    /// The names of the actions, sorted.
    fn actions(&mut self, cx: &Cx) -> Result<Vec<String>>;

    /// How many players there are.
    fn player_count(&mut self, cx: &Cx) -> Result<u32>;

    /// The kind of device with which a player last pressed an action or a pad's button.
    fn device(&mut self, cx: &Cx, player: u32) -> Result<Device>;

    /// A player's bindings for an action, with the keyboard's first.
    fn bindings(&mut self, cx: &Cx, action: &str, player: u32) -> Result<Vec<Binding>>;

    /// Replaces all of a player's bindings for an action, whatever else uses them, and saves them.
    fn set_bindings(&mut self, cx: &Cx, action: &str, player: u32, bindings: &[Binding]) -> Result;

    /// The other actions that would conflict if a player's action had this binding.
    fn conflicts(
        &mut self,
        cx: &Cx,
        action: &str,
        player: u32,
        binding: Binding,
    ) -> Result<Vec<PlayerAction>>;

    /// Changes one binding and saves it. False if that was refused because of a conflict.
    fn rebind(&mut self, cx: &Cx, rebinding: &Rebinding, binding: Binding) -> Result<bool>;

    /// Rebinds to whatever is pressed next, and then sends `capture_ended`. Until then the game and
    /// its controls get no presses.
    fn capture(&mut self, cx: &Cx, rebinding: &Rebinding) -> Result;

    /// Ends the capture, if there is one.
    fn cancel_capture(&mut self, cx: &Cx) -> Result;

    /// Whether a capture is waiting for a press.
    fn is_capturing(&mut self, cx: &Cx) -> Result<bool>;

    /// Goes back to the config's bindings, for one action or all, and for one player or all.
    fn reset(&mut self, cx: &Cx, action: Option<String>, player: Option<u32>) -> Result;

    /// A binding's name for a player to read, as their keyboard layout or their pad has it.
    fn binding_name(&mut self, cx: &Cx, binding: Binding, player: u32) -> Result<String>;

    /// The name of a player's first binding for an action, on the device that they last used if it
    /// has one there. It is empty if the action has no binding.
    fn describe(&mut self, cx: &Cx, action: &str, player: u32) -> Result<String>;
}
