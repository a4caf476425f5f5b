//! Buttons, toggles, sliders and progress bars.

use super::look::Look;
use crate::{AssetPath, Event, Key, Properties};

/// A button with text, a picture or both. It sends [`Clicked`].
#[crate::handle(Button = "button")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ButtonDef {
    /// The text on it.
    pub text: String,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `clicked`.
    pub event: String,
    /// Keys and gamepad buttons that click it without the focus, such as `escape` for Back.
    pub keys: Vec<Key>,
    /// What it looks like at rest.
    pub look: Look,
    /// What it looks like under the mouse, or when keys have moved the focus to it.
    pub hover_look: Look,
    /// What it looks like while held down.
    pub pressed_look: Look,
    /// What it looks like while `disabled`.
    pub disabled_look: Look,
    /// How much larger it is drawn while held down, with its children and about its centre. The
    /// node's own scale does not change.
    #[property(default = 1.0)]
    pub pressed_scale: f32,
    /// The seconds that it takes to reach `pressed_scale`, and to come back.
    #[property(default = 0.1)]
    pub scale_duration: f32,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus. Turn it off for a button that shows during play.
    #[property(default = true)]
    pub focusable: bool,
}

impl Button {
    /// A button with text on it.
    pub fn from_text(text: impl Into<String>) -> ButtonDef {
        ButtonDef::default().text(text)
    }

    /// A button that shows an image file.
    pub fn from_image(image: impl Into<AssetPath>) -> ButtonDef {
        ButtonDef::default().look(Look::from_image(image))
    }
}

/// A switch that is on or off, with text beside it. It sends [`Toggled`].
#[crate::handle(Toggle = "toggle")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ToggleDef {
    /// Whether it is on.
    pub on: bool,
    /// The text beside it.
    pub text: String,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `toggled`.
    pub event: String,
    /// What the switch looks like when off.
    pub off_look: Look,
    /// What the switch looks like when on.
    pub on_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl Toggle {
    /// A toggle with text beside it.
    pub fn from_text(text: impl Into<String>) -> ToggleDef {
        ToggleDef::default().text(text)
    }
}

/// A thumb that is dragged along a track, upright if the node is taller than it is wide. It sends
/// [`SliderMoved`].
#[crate::handle(Slider = "slider")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct SliderDef {
    /// Its value, which is kept from `min` to `max` and on a `step`.
    pub value: f32,
    /// The value at the left or the bottom.
    pub min: f32,
    /// The value at the right or the top.
    #[property(default = 1.0)]
    pub max: f32,
    /// The gap between the values that it takes. With 0 it takes any, and a key moves it a tenth.
    pub step: f32,
    /// The name of an event to send as well as `slider_moved`.
    pub event: String,
    /// What the whole track looks like.
    pub track_look: Look,
    /// What the track looks like up to the thumb.
    pub fill_look: Look,
    /// What the thumb looks like.
    pub thumb_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl Slider {
    /// A slider from `min` to `max`.
    pub fn between(min: f32, max: f32) -> SliderDef {
        SliderDef::default().min(min).max(max).value(min)
    }
}

/// Shows how far a value is between two ends. It fills from the left, or from the bottom if the
/// node is taller than it is wide. It takes no input.
#[crate::handle(ProgressBar = "progress_bar")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ProgressBarDef {
    /// Its value. One beyond an end shows as that end.
    pub value: f32,
    /// The value at which it is empty.
    pub min: f32,
    /// The value at which it is full.
    #[property(default = 1.0)]
    pub max: f32,
    /// Fills it from the right, or from the top.
    pub reverse: bool,
    /// The text on it.
    pub text: String,
    /// Shows how full it is, such as `40%`, while `text` is empty.
    pub show_percentage: bool,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// What the whole bar looks like.
    pub track_look: Look,
    /// What the filled part looks like. A picture without insets is cut off, not squeezed.
    pub fill_look: Look,
    /// Greys it out.
    pub disabled: bool,
}

impl ProgressBar {
    /// An empty bar from `min` to `max`.
    pub fn between(min: f32, max: f32) -> ProgressBarDef {
        ProgressBarDef::default().min(min).max(max).value(min)
    }
}

/// The button at the event's node was clicked.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct Clicked {}

/// The player switched the toggle at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct Toggled {
    /// Whether it is now on.
    pub on: bool,
}

/// The player moved the slider at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct SliderMoved {
    /// Its new value.
    pub value: f32,
}
