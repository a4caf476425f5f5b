//! Choosing one of several: radio buttons and drop-downs.

use super::look::Look;
use crate::{AssetPath, Event, Properties};

/// A round switch with text beside it. Turning it on turns off the others of its [`RadioGroup`],
/// or without one its siblings. It sends [`Toggled`](super::Toggled).
#[crate::handle(Radio = "radio")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct RadioDef {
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

impl Radio {
    /// A radio button with text beside it.
    pub fn from_text(text: impl Into<String>) -> RadioDef {
        RadioDef::default().text(text)
    }
}

/// Makes one choice of the radio buttons among its node's descendants. It sends
/// [`SelectionChanged`].
#[crate::handle(RadioGroup = "radio_group")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct RadioGroupDef {
    /// The radio button that is on, counted from 0 in the order of the tree.
    pub selected: Option<u32>,
    /// Whether a click on the one that is on turns it off.
    pub allow_none: bool,
    /// The name of an event to send as well as `selection_changed`.
    pub event: String,
}

impl RadioGroup {
    /// A group in which the radio button at `index` is on.
    pub fn selecting(index: u32) -> RadioGroupDef {
        RadioGroupDef::default().selected(index)
    }
}

/// A button that shows one of its options, and opens a list of them all. It sends
/// [`SelectionChanged`].
#[crate::handle(DropDown = "drop_down")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct DropDownDef {
    /// The text of each option.
    pub options: Vec<String>,
    /// The chosen option, counted from 0.
    pub selected: Option<u32>,
    /// What shows faintly while no option is chosen.
    pub text: String,
    /// The most options that show at once. A longer list scrolls.
    #[property(default = 8)]
    pub max_rows: u32,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `selection_changed`.
    pub event: String,
    /// What the button looks like.
    pub look: Look,
    /// What the arrow on the button looks like.
    pub arrow_look: Look,
    /// What the open list looks like.
    pub popup_look: Look,
    /// What lies behind the selected option in the list.
    pub selected_look: Look,
    /// What lies behind the option under the mouse.
    pub hover_look: Look,
    /// What the thumb of the list's scroll bar looks like.
    pub bar_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl DropDown {
    /// A drop-down with these options, none of which is chosen.
    pub fn from_options(options: impl IntoIterator<Item = impl Into<String>>) -> DropDownDef {
        DropDownDef::default().options(options.into_iter().map(Into::into).collect::<Vec<_>>())
    }
}

/// The player changed what is selected in the radio group, drop-down or list at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct SelectionChanged {
    /// What is now selected, counted from 0. Only a radio group with `allow_none` can have none.
    pub selected: Option<u32>,
}
