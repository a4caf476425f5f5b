//! The text field.

use super::look::Look;
use crate::window::KeyboardKind;
use crate::{AssetPath, Cx, Event, Properties, Result};

/// Text that the player edits while it has the focus. It sends [`TextEdited`], and on Enter
/// [`TextSubmitted`].
#[crate::handle(TextField = "text_field")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TextFieldDef {
    /// The text. Setting it puts the caret at the end, and clears what could be undone.
    pub text: String,
    /// What shows faintly while there is no text.
    pub placeholder: String,
    /// The most characters that it holds. A letter with its accents counts as one.
    #[property(default = 256)]
    pub max_length: u32,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    #[property(asset = "font")]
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
    /// Whether it holds several lines, which wrap and scroll. Enter then starts a line, and
    /// Ctrl+Enter submits.
    pub multiline: bool,
    /// Whether the player can only select and copy the text.
    pub read_only: bool,
    /// Shows a dot for each character. The text cannot be copied, is left out of saved scenes, and
    /// is typed without an input method.
    pub password: bool,
    /// The dot of a password.
    #[property(default = "•".to_owned())]
    pub password_character: String,
    /// The byte indices from which and to which the text is selected, if any of it is. The caret is
    /// at the second. Setting two equal ones only moves the caret.
    pub selection: Option<[usize; 2]>,
    /// The on-screen keyboard that a phone shows for it, unless it is `multiline` or a `password`.
    /// This does not limit what can be typed.
    pub keyboard: KeyboardKind,
}

impl TextField {
    /// An empty field that shows a hint.
    pub fn from_placeholder(placeholder: impl Into<String>) -> TextFieldDef {
        TextFieldDef::default().placeholder(placeholder)
    }

    /// Selects the whole text.
    #[track_caller]
    pub fn select_all(self, cx: &Cx) -> Result {
        self.set_selection(cx, [0, self.text(cx)?.len()])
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
