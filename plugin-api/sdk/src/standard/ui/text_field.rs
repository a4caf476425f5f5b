//! The text field.

use super::look::Look;
use crate::{AssetPath, Event, Properties};

/// One line of text, which the player edits while it has the focus. It sends [`TextEdited`], and
/// on Enter [`TextSubmitted`].
#[crate::handle(TextField = "text_field")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TextFieldDef {
    /// The text.
    pub text: String,
    /// What shows faintly while there is no text.
    pub placeholder: String,
    /// The most characters that it holds. A letter with its accents counts as one.
    #[property(default = 256)]
    pub max_length: u32,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `text_submitted`.
    pub event: String,
    /// What its box looks like.
    pub look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
}

impl TextField {
    /// An empty field that shows a hint.
    pub fn from_placeholder(placeholder: impl Into<String>) -> TextFieldDef {
        TextFieldDef::default().placeholder(placeholder)
    }
}

/// The player changed the text of the field at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TextEdited {
    /// The whole text.
    pub text: String,
}

/// The player pressed Enter in the field at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TextSubmitted {
    /// The whole text.
    pub text: String,
}
