//! The questions that keep work from being lost: a conflict with the disk, and edits from a run that
//! did not end well.

use copra_editor_model::{Difference, Document, DocumentId, Resolution};
use egui::{Context, RichText, Ui};

use crate::editor::{Editor, PanelId, file_name};
use crate::{theme, widgets};

const MOST_DIFFERENCES: usize = 20;
const MOST_LINES: usize = 12;

fn version(ui: &mut Ui, title: &str, text: &str, color: egui::Color32) {
    let mut lines: Vec<_> =
        text.lines().take(MOST_LINES).map(|line| format!("{line:.200}")).collect();
    lines.extend(text.lines().nth(MOST_LINES).map(|_| "…".to_owned()));
    let frame = egui::Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(theme::RADIUS);
    frame.inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(title).font(theme::bold(11.0)).color(color));
        match text.is_empty() {
            true => ui.weak("These lines are deleted."),
            false => ui.label(RichText::new(lines.join("\n")).monospace()),
        };
    });
}

/// True if the user has put the choice off.
pub fn conflict(ctx: &Context, editor: &mut Editor, id: DocumentId) -> bool {
    let document = &editor.project[id];
    let Some(conflict) = document.conflict() else { return false };
    let (file, mut answer) = (document.file().to_owned(), None);
    let is_dismissed = widgets::dialog(
        ctx,
        &format!("{} changed on the disk", file_name(&file)),
        |ui| {
            ui.label("You and another program changed the same lines. Choose which to keep. All other changes are kept from both.");
            egui::ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    for Difference { line, mine, theirs } in
                        conflict.differences.iter().take(MOST_DIFFERENCES)
                    {
                        version(ui, &format!("Yours, at line {line}"), mine, theme::ACCENT);
                        version(ui, "On the disk", theirs, theme::WARNING);
                        ui.add_space(4.0);
                    }
                    if conflict.differences.len() > MOST_DIFFERENCES {
                        ui.weak(format!("There are {} places in all.", conflict.differences.len()));
                    }
                },
            );
            answer = widgets::buttons(ui, &["Keep Mine", "Keep the Disk's", "Edit Both", "Later"]);
        },
    );
    let line = conflict.differences.first().map_or(1, |first| first.line);
    let choices = [Resolution::Mine, Resolution::Theirs, Resolution::Both];
    let Some(&resolution) = answer.and_then(|answer| choices.get(answer)) else {
        return is_dismissed || answer.is_some();
    };
    editor.project.resolve_conflict(id, resolution);
    if resolution == Resolution::Both {
        editor.open_at(&file, line);
        editor.show(PanelId::Source);
    }
    false
}

/// True while it shows.
pub fn recovery(ctx: &Context, editor: &mut Editor) -> bool {
    let recovered = editor.project.documents().filter(|document| document.is_recovered());
    let (recovered, mut answer): (Vec<_>, _) = (recovered.map(Document::id).collect(), None);
    if recovered.is_empty() {
        return false;
    }
    let is_dismissed = widgets::dialog(ctx, "Unsaved changes were recovered", |ui| {
        ui.label("The editor ended before these files were saved. They are open with your changes, which are not on the disk yet.");
        egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
            recovered.iter().for_each(|&id| drop(widgets::heading(ui, editor.project[id].file())));
        });
        answer = widgets::buttons(ui, &["Keep Changes", "Discard Changes"]);
    });
    for id in recovered.into_iter().filter(|_| answer.is_some() || is_dismissed) {
        editor.project.keep_recovered(id);
        if answer == Some(1) {
            let reverted = editor.project.revert(id);
            editor.report(reverted);
        }
    }
    true
}
