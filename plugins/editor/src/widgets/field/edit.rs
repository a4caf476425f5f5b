//! What a field reports, and what it needs to know.

use copra::Value;
use copra_editor_model::NodeKey;
use egui::{Id, Ui};

use crate::editor::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The value is only to be previewed. `Done` or `Cancelled` follows.
    Dragging,
    /// The value is to be written, and joined with those before it into one step of undo.
    Typing,
    /// The value is to be written. It may be the same as before.
    Done,
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// The whole new value. Nil asks for the default.
    pub value: Value,
    /// Which of a pair of numbers was changed, if only one was.
    pub axis: Option<usize>,
    pub phase: Phase,
}

impl Edit {
    pub fn new(value: impl Into<Value>, phase: Phase) -> Self {
        Self { value: value.into(), axis: None, phase }
    }

    pub fn done(value: impl Into<Value>) -> Self {
        Self::new(value, Phase::Done)
    }
}

/// Where a value is written, for the pickers.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub editor: &'a Editor,
    /// Paths are relative to this file.
    pub file: &'a str,
    /// References to nodes are made from this node of the active document.
    pub node: Option<NodeKey>,
}

/// What a field kept in the last frame. It is forgotten once the field is not shown.
pub fn recall<T: Clone + Send + Sync + 'static>(ui: &Ui, id: Id) -> Option<T> {
    let (pass, state) = ui.data(|data| data.get_temp::<(u64, T)>(id))?;
    ui.data_mut(|data| data.remove::<(u64, T)>(id));
    (pass + 1 >= ui.ctx().cumulative_pass_nr()).then_some(state)
}

pub fn keep<T: Clone + Send + Sync + 'static>(ui: &Ui, id: Id, state: T) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(id, (pass, state)));
}

pub fn is_escape_pressed(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Escape))
}
