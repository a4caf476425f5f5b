//! The components of controls on a touch screen.

use copra::prelude::*;

/// Holds a key or a named action while a finger or the mouse presses its node, which needs a size.
#[copra::handle(TouchButton = "touch_button")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TouchButtonDef {
    /// The key or gamepad button to hold. The game sees it in the next frame.
    pub key: Option<Key>,
    /// The name of the action to hold.
    pub action: String,
    /// Whose action it is.
    #[property(default = 1)]
    pub player: u32,
    /// Whether a finger can slide onto it and off it, as between the arrows of a d-pad.
    pub slide: bool,
    /// The opacity that it gives its node while it is held.
    pub pressed_opacity: Option<f32>,
    /// The opacity that it gives its node the rest of the time.
    pub released_opacity: Option<f32>,
}

/// Shows its node only while the player uses a touch screen, or only while they do not.
#[copra::handle(TouchVisibility = "touch_visibility")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TouchVisibilityDef {
    /// Whether the node is visible on a touch screen. With any other device it is the opposite.
    #[property(default = true)]
    pub on_touch: bool,
}
