//! The properties of a text field, and how its text is shown.

use std::borrow::Cow;

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};
use copra::standard::ui::TextFieldDef;
use copra::window::{KeyboardKind, TextPreedit};
use unicode_segmentation::UnicodeSegmentation;

use super::editing::{Limits, Selection, boundary};

#[derive(Properties)]
pub struct State {
    #[property(flatten)]
    pub def: TextFieldDef,
    /// A byte index in the text. The default lies past any, and so comes to be the end.
    #[property(hidden, default = 1 << 30)]
    pub caret: usize,
    /// How far the text is shifted left, or with several lines up.
    #[property(hidden)]
    pub scroll: f32,
    /// Where a line wraps within a word, one index is both its end and the next line's start.
    #[property(hidden)]
    pub caret_ends_line: bool,
    /// What an input method is composing. It shows in place of the selection.
    #[property(skip)]
    pub preedit: TextPreedit,
}

impl State {
    pub fn limits(&self) -> Limits {
        Limits { characters: self.def.max_length as usize, multiline: self.def.multiline }
    }

    pub fn selection(&self) -> Selection {
        let selected = self.def.selection.map(|[anchor, caret]| Selection { anchor, caret });
        selected.unwrap_or(Selection::at(self.caret))
    }

    /// Moves each end on to the boundary of a character.
    pub fn select(&mut self, selection: Selection) {
        let ends = [selection.anchor, selection.caret].map(|end| boundary(&self.def.text, end));
        self.def.selection = Some(ends).filter(|[anchor, caret]| anchor != caret);
        self.caret = ends[1];
    }

    pub fn is_editable(&self) -> bool {
        !(self.def.read_only || self.def.disabled)
    }

    pub fn takes_input_method(&self) -> bool {
        self.is_editable() && !self.def.password
    }

    pub fn keyboard(&self) -> KeyboardKind {
        match &self.def {
            def if def.password => KeyboardKind::Password,
            def if def.multiline => KeyboardKind::Multiline,
            def => def.keyboard,
        }
    }

    pub fn is_composing(&self) -> bool {
        !self.preedit.text.is_empty()
    }

    pub fn shows_placeholder(&self) -> bool {
        self.def.text.is_empty() && !self.is_composing()
    }

    /// What the label shows.
    pub fn shown(&self) -> Cow<'_, str> {
        let TextFieldDef { text, placeholder, password, password_character, .. } = &self.def;
        if self.shows_placeholder() {
            return placeholder.into();
        }
        if *password {
            return password_character.repeat(text.graphemes(true).count()).into();
        }
        let mut shown = text.replace('\t', " ");
        if self.is_composing() {
            shown.replace_range(self.selection().range(), &self.preedit.text);
        }
        shown.into()
    }

    /// From an index in the text to one in the label, while nothing is being composed.
    pub fn to_shown(&self, index: usize) -> usize {
        match self.def.password {
            true => {
                self.def.text[..index].graphemes(true).count() * self.def.password_character.len()
            }
            false => index,
        }
    }

    pub fn to_text(&self, shown: usize) -> usize {
        let text = &self.def.text;
        if !self.def.password {
            return boundary(text, shown);
        }
        let nth = shown / self.def.password_character.len();
        text.grapheme_indices(true).nth(nth).map_or(text.len(), |(start, _)| start)
    }
}

/// A [`State`] that leaves a password out when it is written whole, as it is for a saved scene.
/// Asking for `text` by name still gives it.
#[derive(Default)]
pub struct Stored(pub State);

impl Property for Stored {
    fn schema() -> Schema {
        State::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.record(|out| self.encode_entries(out));
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}

impl Properties for Stored {
    fn fields() -> Vec<Field> {
        State::fields()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        if !self.0.def.password {
            return self.0.encode_entries(out);
        }
        let def = self.0.def.clone().text("").selection(None);
        State { def, ..State::default() }.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        self.0.get(key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        self.0.set(key, value)
    }
}
