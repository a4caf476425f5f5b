//! Lays out the sheet of the selected nodes.

use copra::Value;
use copra_editor_model::{Command, Node, Tree, from_json};
use egui::{Button, Ui, vec2};

use super::section::{Section, note};
use super::sheet::{ComponentSheet, Entry, Sheet};
use super::writing::Writer;
use crate::editor::{Editor, PanelId, file_name};
use crate::icons::Icon;
use crate::ready_nodes::icon_of;
use crate::theme;
use crate::widgets::field::{self, Edit, Mark, Place, Row, title_of, values};
use crate::widgets::{self, Choice};

pub struct Form<'a> {
    pub editor: &'a mut Editor,
    pub writer: &'a mut Writer,
    pub sheet: &'a Sheet,
    pub tree: &'a Tree,
    /// The main one of the selected nodes.
    pub node: &'a Node,
}

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let sheet = self.sheet;
        self.head(ui);
        for (title, icon, entries) in
            [("Node", Icon::Node, &sheet.main), ("More", Icon::Sliders, &sheet.more)]
        {
            let changed = entries.iter().filter(|entry| entry.mark != Mark::Unchanged).count();
            let section =
                Section { title, icon, color: theme::WEAK, doc: "", starts_open: title == "Node" };
            let corner = |ui: &mut Ui, _: &mut Self, _: &egui::Response| {
                if title == "More" && changed > 0 {
                    ui.add_space(6.0);
                    ui.label(
                        egui::RichText::new(format!("{changed} set")).small().color(theme::WEAK),
                    );
                }
            };
            section.show(ui, self, corner, |ui, form| {
                entries.iter().for_each(|entry| form.row(ui, entry))
            });
        }
        sheet.components.iter().for_each(|component| self.component(ui, component));
        if !sheet.overrides.is_empty() {
            super::overrides::show(ui, self.editor, &sheet.overrides);
        }
        if sheet.has_unshared_components {
            note(
                ui,
                Icon::Info,
                theme::WEAK,
                "Components that only some of the nodes have are not shown.",
            );
        }
        ui.add_space(6.0);
        self.add_component(ui);
        ui.add_space(6.0);
    }

    fn head(&mut self, ui: &mut Ui) {
        let (node, count) = (self.node, self.sheet.nodes.len());
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            if let Some(active) = &self.sheet.active {
                self.checkbox(ui, "Active", active);
            }
            if count > 1 {
                widgets::heading(ui, &widgets::count(count, "node"));
                return;
            }
            let can_rename = !node.is_inherited();
            let typed = ui.add_enabled_ui(can_rename, |ui| {
                field::text(ui, "Name", &node.name, Some("No name"), ui.available_width()).1
            });
            if let Some(name) = typed.inner {
                self.editor.apply(Command::Rename { node: node.key, name: name.trim().to_owned() });
            }
        });
        let mut line = std::iter::successors(Some(node), |node| self.tree.parent(node));
        if let Some(prefab) = line.find_map(|node| node.prefab.as_ref()).filter(|_| count == 1) {
            ui.visuals_mut().override_text_color = Some(theme::PREFAB);
            let text = format!(
                "{} {}",
                if node.prefab.is_some() { "Instance of" } else { "Part of" },
                file_name(prefab)
            );
            let button =
                Button::new((Icon::Prefab.atom(), text)).right_text(Icon::Open.atom()).truncate();
            let button = ui.add(
                button
                    .fill(theme::PREFAB.gamma_multiply(0.1))
                    .min_size(vec2(ui.available_width(), 24.0)),
            );
            ui.visuals_mut().override_text_color = None;
            if button
                .accessible_name("Open Prefab")
                .on_hover_text(format!("Open {prefab}"))
                .clicked()
            {
                self.editor.open(prefab);
            }
        }
        // A missing type has a note of its own.
        let is_told = |message: &&String| {
            self.sheet
                .components
                .iter()
                .any(|it| !it.is_known && message.contains(&format!("\"{}\"", it.type_name)))
        };
        let problems =
            self.editor.stage.problems().iter().filter(|problem| problem.node == Some(node.index));
        if let Some(problem) = node
            .problem
            .iter()
            .chain(problems.map(|problem| &problem.message))
            .find(|it| !is_told(it))
        {
            note(ui, Icon::Warning, theme::WARNING, problem);
        }
    }

    fn checkbox(&mut self, ui: &mut Ui, name: &str, entry: &Entry) {
        let is_on = (entry.mixed == [false; 2]).then(|| entry.values[0] != Value::Bool(false));
        if let Some(is_on) = field::checkbox(ui, name, is_on) {
            // Turning it back on leaves the file as it was.
            let is_default =
                is_on && entry.mark == Mark::Changed && entry.written.len() == entry.values.len();
            let edit = Edit::done(if is_default { Value::Nil } else { Value::Bool(is_on) });
            self.writer.write(self.editor, &self.sheet.nodes, entry, edit);
        }
    }

    /// The value that a gizmo in the scene is dragging, which no file has yet.
    fn dragged_value(&self, entry: &Entry) -> Option<Value> {
        let previews = self.editor.stage.previews();
        let is_shown = self.editor.active_panel == PanelId::View && self.sheet.nodes.len() == 1;
        let preview = previews
            .iter()
            .take_while(|_| is_shown)
            .find(|it| it.node == self.node.index && it.property == entry.path);
        preview.map(|preview| from_json(&preview.value))
    }

    fn row(&mut self, ui: &mut Ui, entry: &Entry) {
        let dragged = self.dragged_value(entry);
        let value = dragged.as_ref().unwrap_or(&entry.values[0]);
        let file = self.editor.document().map_or("", |document| document.file());
        let place = Place { editor: self.editor, file, node: Some(self.node.key) };
        let shown = field::row(
            ui,
            place,
            Row { field: &entry.field, value, mixed: entry.mixed, mark: entry.mark },
        );
        let mut edit = shown.edit;
        shown.label.context_menu(|ui| {
            widgets::style_menu(ui);
            let is_overridden = entry.mark == Mark::Overridden;
            if is_overridden && ui.button("Apply to Prefab").clicked() {
                self.editor.apply(Command::ApplyOverride {
                    node: entry.written[0],
                    property: entry.path.clone(),
                });
            }
            let title = if is_overridden { "Revert to Prefab" } else { "Reset to Default" };
            if ui.add_enabled(entry.mark != Mark::Unchanged, Button::new(title)).clicked() {
                edit = Some(Edit::done(Value::Nil));
            }
            if ui.button("Copy Property Path").clicked() {
                ui.ctx().copy_text(entry.path.clone());
            }
        });
        if let Some(edit) = edit {
            self.writer.write(self.editor, &self.sheet.nodes, entry, edit);
        }
    }

    fn component(&mut self, ui: &mut Ui, component: &ComponentSheet) {
        let title = match component
            .path
            .split_once('@')
            .and_then(|(_, number)| number.parse::<usize>().ok())
        {
            Some(number) => format!("{} {}", title_of(&component.type_name), number + 1),
            None => title_of(&component.type_name),
        };
        let (icon, color) = match component {
            ComponentSheet { is_known: false, .. } => (Icon::Warning, theme::WARNING),
            ComponentSheet { is_inherited: true, .. } => {
                (icon_of(&component.type_name), theme::PREFAB)
            }
            _ => (icon_of(&component.type_name), theme::ACCENT),
        };
        let corner = |ui: &mut Ui, form: &mut Self, header: &egui::Response| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let more = widgets::icon_button(ui, Icon::More, "Options");
            egui::Popup::menu(&more).show(|ui| form.component_menu(ui, component));
            header.context_menu(|ui| form.component_menu(ui, component));
            form.checkbox(ui, "Enabled", &component.enabled);
        };
        let section =
            Section { title: &title, icon, color, doc: &component.doc, starts_open: true };
        section.show(ui, self, corner, |ui, form| {
            if !component.is_known {
                let text = format!(
                    "No plugin or script provides \"{}\". It is kept in the file as it is.",
                    component.type_name
                );
                note(ui, Icon::Warning, theme::WARNING, &text);
            }
            component.entries.iter().for_each(|entry| form.row(ui, entry));
        });
    }

    fn component_menu(&mut self, ui: &mut Ui, component: &ComponentSheet) {
        widgets::style_menu(ui);
        let (sheet, from) = (self.sheet, component.indexes[0]);
        let is_own =
            |index| sheet.components.iter().any(|it| it.indexes == [index] && !it.is_inherited);
        for (title, to) in [("Move Up", from.wrapping_sub(1)), ("Move Down", from + 1)] {
            if ui.add_enabled(is_own(from) && is_own(to), Button::new(title)).clicked() {
                self.editor.apply(Command::MoveComponent { node: self.node.key, from, to });
            }
        }
        let remove = ui.add_enabled(!component.is_inherited, Button::new("Remove Component"));
        if remove
            .on_disabled_hover_text("It is the prefab's. Turn it off, or open the prefab.")
            .clicked()
        {
            let commands = sheet
                .nodes
                .iter()
                .zip(&component.indexes)
                .map(|(&node, &index)| Command::RemoveComponent { node, index });
            self.editor.apply(Command::Group {
                label: "Remove component".into(),
                commands: commands.collect(),
            });
        }
    }

    fn add_component(&mut self, ui: &mut Ui) {
        let button = Button::new((
            egui::Atom::grow(),
            Icon::Plus.atom(),
            "Add Component",
            egui::Atom::grow(),
        ));
        let button = ui.add_enabled(
            !self.node.is_inherited(),
            button.min_size(vec2(ui.available_width(), 26.0)),
        );
        let button =
            button.on_disabled_hover_text("Open the prefab to give this node a component.");
        let catalog = self.editor.project.catalog();
        let chosen = widgets::chooser_popup(&button, "Search components", || {
            // The director adds transitions.
            let types = catalog.components.iter().filter(|it| !it.name.ends_with("_transition"));
            let choice = |name: &String| {
                let doc = catalog.component_docs.get(name).map(|doc| first_sentence(doc));
                Choice::new(title_of(name), name)
                    .icon(icon_of(name))
                    .detail(doc.unwrap_or_default())
            };
            let mut choices: Vec<_> = types.map(|known| choice(&known.name)).collect();
            choices.sort_by(|a, b| a.title.cmp(&b.title));
            choices
        });
        if let Some(known) =
            catalog.components.iter().find(|known| Some(&known.name) == chosen.as_ref())
        {
            let mut component = values::of_type(known, &Value::Nil, &catalog.actions);
            // A box of no size would be an error.
            if known.name == "collider" {
                let size = self
                    .editor
                    .live(self.node.key)
                    .map(|live| live.size)
                    .filter(|size| size.min_element() > 0.0);
                let size = size
                    .map_or([32.0; 2], |size| size.round().max(copra::glam::Vec2::ONE).to_array());
                component.insert(
                    "size",
                    Value::List(size.map(|side| values::from_number(side.into())).into()),
                );
            }
            self.editor.apply(Command::AddComponent { nodes: self.sheet.nodes.clone(), component });
        }
    }
}

/// The start of a doc comment, as one line of plain text.
fn first_sentence(doc: &str) -> String {
    let paragraph = doc.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    paragraph.split(". ").next().unwrap_or_default().trim_end_matches('.').replace('`', "")
}
