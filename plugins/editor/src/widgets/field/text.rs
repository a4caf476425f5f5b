//! Boxes of text.

use egui::{Response, Ui, vec2};

use super::edit::{Edit, Phase, is_escape_pressed, keep, recall};
use crate::{theme, widgets};

/// Gives the text once it has been changed and left, unless that was with Escape.
pub fn text(
    ui: &mut Ui,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    width: f32,
) -> (Response, Option<String>) {
    let id = ui.scope_id().with(name);
    let mut text = recall(ui, id).unwrap_or_else(|| value.to_owned());
    let widget =
        widgets::text_box(&mut text).id(id).hint_text(placeholder.unwrap_or_default().to_owned());
    let response = ui.add_sized(vec2(width, theme::ROW), widget).accessible_name(name);
    if ui.memory(|memory| memory.has_focus(id)) {
        // Until it is typed in, it follows the value.
        if text != value {
            keep(ui, id, text);
        }
        return (response, None);
    }
    (response, (text != value && !is_escape_pressed(ui)).then_some(text))
}

/// Reports each change as it is typed.
pub fn live_text(
    ui: &mut Ui,
    name: &str,
    value: &str,
    placeholder: Option<&str>,
    is_multiline: bool,
) -> Option<Edit> {
    let mut text = value.to_owned();
    let widget = match is_multiline || value.contains('\n') {
        true => egui::TextEdit::multiline(&mut text)
            .desired_rows(2)
            .margin(egui::Margin::symmetric(6, 3)),
        false => widgets::text_box(&mut text),
    };
    let widget = widget.id(ui.scope_id().with(name)).desired_width(f32::INFINITY);
    let response =
        ui.add(widget.hint_text(placeholder.unwrap_or_default().to_owned())).accessible_name(name);
    match (response.changed(), response.lost_focus()) {
        (true, _) => Some(Edit::new(text.as_str(), Phase::Typing)),
        // Nothing more is to be written, but the step of undo ends.
        (false, true) => Some(Edit::new(text.as_str(), Phase::Cancelled)),
        _ => None,
    }
}
