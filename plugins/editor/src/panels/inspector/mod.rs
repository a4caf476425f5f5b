//! The inspector: the properties of the selected nodes, as their schemas describe them.

mod form;
mod overrides;
mod section;
mod sheet;
mod writing;

use std::rc::Rc;

use copra::reflect::Schema;
use copra::{Cx, Policy, Property, Value};
use copra_editor_model::{Kind, NodeKey, Tree};
use egui::Ui;
use form::Form;
use section::Section;
use sheet::{Sheet, list_of, new_field};
use writing::Writer;

use crate::editor::Editor;
use crate::editor::animation::Pose;
use crate::icons::Icon;
use crate::panel::Panel;
use crate::widgets::field::{self, Mark, Place, Row};
use crate::{theme, widgets};

#[derive(Default)]
pub struct InspectorPanel {
    sheet: Sheet,
    /// The tree, the selection and the catalog's revision that the sheet was made for.
    made_for: Option<(Rc<Tree>, Vec<NodeKey>, u64)>,
    /// Whether the stage may have other sizes and anchors than the sheet.
    is_behind_stage: bool,
    /// The moment of a clip whose values the sheet has.
    recording: Option<Pose>,
    writer: Writer,
}

impl Panel for InspectorPanel {
    fn update(&mut self, _: &Cx, _: &egui::Context, editor: &mut Editor) {
        self.writer.begin_frame(editor);
        self.is_behind_stage |= editor.stage.is_busy();
        let recording = editor.pose.clone().filter(|pose| pose.is_recording);
        if self.recording != recording {
            (self.recording, self.made_for) = (recording, None);
        }
    }

    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let is_scene = editor.document().is_some_and(|document| document.kind() == Kind::Scene);
        let Some(tree) = editor.tree().filter(|_| is_scene || !editor.selection.is_empty()) else {
            return widgets::empty_state(
                ui,
                Icon::Sliders,
                "Select a node\nto see its properties.",
            );
        };
        if editor.stage.catalog().is_none() {
            return widgets::empty_state(ui, Icon::Sliders, "Waiting for the game's types…");
        }
        if !editor.can_edit_nodes() {
            ui.disable();
        }
        let revision = editor.stage.catalog_revision();
        let is_current = |(made, selection, catalog): &(Rc<Tree>, Vec<NodeKey>, u64)| {
            Rc::ptr_eq(made, &tree) && *selection == editor.selection && *catalog == revision
        };
        if !self.made_for.as_ref().is_some_and(is_current) {
            self.sheet = Sheet::new(&tree, &editor.selection, editor.project.catalog());
            self.made_for = Some((tree.clone(), editor.selection.clone(), revision));
            self.sheet.fill_in(editor);
            self.is_behind_stage = true;
        } else if self.is_behind_stage && !editor.stage.is_busy() && !self.writer.is_previewing() {
            self.is_behind_stage = false;
            self.sheet.fill_in(editor);
        }
        let (node, before) =
            (self.sheet.nodes.first().and_then(|key| tree.get(*key)), editor.project.revision());
        // What is being typed belongs to one selection, and never passes to the next.
        let id = (editor.document_id(), node.map(|node| node.key), self.sheet.nodes.len());
        egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
            ui.push_id(id, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if is_scene
                    && node.is_none_or(|node| node.depth == 0)
                    && self.sheet.nodes.len() <= 1
                {
                    self.scene(ui, editor);
                    ui.add_space(6.0);
                }
                if let Some(node) = node {
                    Form {
                        editor,
                        writer: &mut self.writer,
                        sheet: &self.sheet,
                        tree: &tree,
                        node,
                    }
                    .show(ui);
                }
            });
        });
        if editor.project.revision() != before {
            ui.ctx().request_repaint();
        }
    }
}

impl InspectorPanel {
    /// The keys of the scene itself.
    fn scene(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let size =
            editor.stage.screen().map(|screen| screen.design_size.to_value()).unwrap_or_default();
        let fields = [
            new_field(
                "design_size",
                "The size that the scene is made for. The default is the project's.",
                Schema::Point,
                size,
            ),
            new_field(
                "policy",
                "How it fits a screen of another shape. The default is the project's.",
                Policy::schema(),
                Value::Nil,
            ),
            new_field(
                "background",
                "The colour behind everything.",
                Schema::Color,
                "#000000".into(),
            ),
            new_field(
                "preload",
                "Files that are loaded first and kept with the scene, such as atlases.",
                list_of(Schema::Path),
                Value::Nil,
            ),
        ];
        let section = Section {
            title: "Scene Settings",
            icon: Icon::Scene,
            color: theme::ACCENT,
            doc: "",
            starts_open: true,
        };
        section.show(
            ui,
            editor,
            |_, _, _| {},
            |ui, editor| {
                for field in &fields {
                    let Some(document) = editor.document() else { return };
                    let written = document.value(&[&field.name]);
                    let mark = if written.is_some() { Mark::Changed } else { Mark::Unchanged };
                    let row = Row {
                        field,
                        value: written.as_ref().unwrap_or(&field.default),
                        mixed: [false; 2],
                        mark,
                    };
                    if let Some(edit) =
                        field::row(ui, Place { editor, file: document.file(), node: None }, row)
                            .edit
                    {
                        self.writer.write_key(editor, &field.name, edit);
                    }
                }
            },
        );
    }
}
