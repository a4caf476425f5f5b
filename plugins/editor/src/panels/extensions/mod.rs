//! The commands and panels that the game and the plugins add to the editor.

mod listing;
mod running;
mod shortcut;

use std::collections::HashMap;

use copra::reflect::Field;
use copra::{Cx, Value};
use copra_editor::ExtensionInfo;
use egui::Ui;
use listing::{Listed, Listing};
use running::Running;

use crate::commands::{Commands, Menu};
use crate::editor::Editor;
use crate::panel::Panel;
use crate::widgets::field::{self, Mark, Phase, Place, Row};
use crate::{theme, widgets};

#[derive(Default)]
pub struct ExtensionsPanel {
    listing: Listing,
    /// What the user has set, by the open file and an extension's title. Paths are relative to the file.
    values: HashMap<(String, String), Value>,
    running: Option<Running>,
}

fn shown_fields(info: &ExtensionInfo) -> impl Iterator<Item = &Field> {
    info.fields.iter().filter(|field| !field.hidden)
}

fn values_key(editor: &Editor, info: &ExtensionInfo) -> (String, String) {
    (editor.document().map_or("", |document| document.file()).to_owned(), info.title.clone())
}

/// Edits a record of the values that differ from the defaults.
fn show_fields(ui: &mut Ui, editor: &Editor, info: &ExtensionInfo, values: &mut Value) {
    let place = Place {
        editor,
        file: editor.document().map_or("", |document| document.file()),
        node: None,
    };
    for field in shown_fields(info) {
        let set = values.get(&field.name).filter(|value| **value != Value::Nil);
        let mark = if set.is_some() { Mark::Changed } else { Mark::Unchanged };
        let row = Row { field, value: set.unwrap_or(&field.default), mixed: [false; 2], mark };
        let edit = field::row(ui, place, row).edit;
        if let Some(edit) = edit.filter(|edit| matches!(edit.phase, Phase::Typing | Phase::Done)) {
            values.insert(&field.name, edit.value);
        }
    }
}

impl ExtensionsPanel {
    fn start(&self, editor: &mut Editor, extension: &Listed, command: &str) -> Option<Running> {
        let set =
            self.values.get(&values_key(editor, &extension.info)).map_or(&[][..], Value::entries);
        // A reload may have taken a field away.
        let is_known = |(key, value): &&(String, Value)| {
            *value != Value::Nil && shown_fields(&extension.info).any(|it| it.name == *key)
        };
        Running::start(
            editor,
            extension,
            command,
            &Value::Record(set.iter().filter(is_known).cloned().collect()),
        )
    }

    fn can_run(&self, editor: &Editor) -> bool {
        editor.can_edit_nodes() && self.running.is_none()
    }
}

impl Panel for ExtensionsPanel {
    fn update(&mut self, _: &Cx, _: &egui::Context, editor: &mut Editor) {
        self.listing.update(editor);
        self.running = self.running.take().and_then(|running| running.poll(editor));
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        for extension in &self.listing.all {
            for command in &extension.info.commands {
                // Titles must differ, as they name the commands.
                let is_taken = commands.items.iter().any(|item| item.title == command.title);
                let title = if is_taken {
                    format!("{}: {}", extension.info.title, command.title)
                } else {
                    command.title.clone()
                };
                let keys = shortcut::parse(&command.shortcut);
                let owner = keys.and_then(|(modifiers, key)| commands.owner_of(modifiers, key));
                let clash = owner.map(|it| format!("({} is taken by {it})", command.shortcut));
                let mut item = commands
                    .item(Menu::Tools, title)
                    .group("extensions")
                    .submenu(&extension.info.title);
                if let Some(clash) = clash {
                    item = item.detail(clash);
                } else if let Some((modifiers, key)) = keys {
                    item = item.key(modifiers, key);
                } else if !command.shortcut.is_empty() {
                    item = item.detail(format!("(no such shortcut: {})", command.shortcut));
                }
                if item.enabled(self.can_run(editor)).chosen() {
                    self.running = self.start(editor, extension, &command.title);
                }
            }
        }
    }

    fn is_available(&self, _: &Editor) -> bool {
        self.listing.all.iter().any(|extension| shown_fields(&extension.info).next().is_some())
    }

    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (can_run, mut chosen) = (self.can_run(editor), None);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let panels =
                self.listing.all.iter().filter(|it| shown_fields(&it.info).next().is_some());
            for (place, extension @ Listed { info, .. }) in panels.enumerate() {
                ui.push_id((place, editor.document_id()), |ui| {
                    if place > 0 {
                        ui.separator();
                    }
                    widgets::heading(ui, &info.title);
                    if !info.doc.is_empty() {
                        ui.label(egui::RichText::new(&info.doc).color(theme::WEAK));
                    }
                    show_fields(
                        ui,
                        editor,
                        info,
                        self.values.entry(values_key(editor, info)).or_default(),
                    );
                    ui.add_space(2.0);
                    ui.horizontal_wrapped(|ui| {
                        for command in &info.commands {
                            if ui.add_enabled(can_run, egui::Button::new(&command.title)).clicked()
                            {
                                chosen = Some((extension, &command.title));
                            }
                        }
                    });
                });
            }
        });
        if let Some((extension, command)) = chosen {
            self.running = self.start(editor, extension, command);
        }
    }
}
