//! What the shell asks of each panel.

use copra::{Cx, Result};
use egui::{Color32, Ui};
use serde_json::Value as Json;

use crate::commands::Commands;
use crate::editor::Editor;

#[allow(unused_variables)]
pub trait Panel {
    /// Lays it out, in each frame in which it shows.
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor);

    /// First in each frame, whether it shows or not: the place for polling and for dialogs.
    fn update(&mut self, cx: &Cx, ctx: &egui::Context, editor: &mut Editor) {}

    /// Lists its commands in each frame, and carries out those that have been chosen.
    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {}

    /// Its part of the middle of the top bar.
    fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor) {}

    /// Its part of the status bar.
    fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {}

    /// A short text for its tab, such as the number of errors.
    fn badge(&self, editor: &Editor) -> Option<(String, Color32)> {
        None
    }

    /// Whether it has a tab at present.
    fn is_available(&self, editor: &Editor) -> bool {
        true
    }

    /// Answers a request of the control protocol, if it is one of its own.
    fn request(&mut self, editor: &mut Editor, name: &str, request: &Json) -> Option<Result<Json>> {
        None
    }
}
