//! Asks where to save nodes as a prefab.

use copra_editor_model::{Command, NodeKey};

use super::edits;
use crate::editor::Editor;
use crate::{theme, widgets};

pub struct PrefabDialog {
    nodes: Vec<NodeKey>,
    file: String,
    problem: String,
    has_shown: bool,
}

impl PrefabDialog {
    pub fn new(editor: &Editor, nodes: Vec<NodeKey>) -> Self {
        let name = editor
            .tree()
            .filter(|_| nodes.len() == 1)
            .and_then(|tree| Some(tree.get(nodes[0])?.name.clone()));
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| "prefab".to_owned());
        let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let folders = editor.project.asset_folders();
        let folder = folders.first().filter(|folder| !matches!(folder.as_str(), "" | "."));
        let file = format!(
            "{}prefabs/{name}.toml",
            folder.map(|folder| format!("{folder}/")).unwrap_or_default()
        );
        Self { nodes, file, problem: String::new(), has_shown: false }
    }

    /// False once it is to close.
    pub fn show(&mut self, ctx: &egui::Context, editor: &mut Editor) -> bool {
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, "Make a prefab", |ui| {
            ui.label(match self.nodes.len() {
                1 => "The node moves to a file of its own, and an instance takes its place.",
                _ => "The nodes are grouped and move to a file of their own, and an instance takes their place.",
            });
            let field = ui.add(widgets::text_box(&mut self.file)).accessible_name("Prefab file");
            if !self.has_shown && !ui.is_sizing_pass() {
                widgets::focus_text(ctx, field.id, &self.file);
                self.has_shown = true;
            }
            if !self.problem.is_empty() {
                ui.colored_label(theme::ERROR, &self.problem);
            }
            answer = widgets::buttons(ui, &["Make Prefab", "Cancel"]);
        });
        if answer != Some(0) {
            return answer.is_none() && !is_dismissed;
        }
        let mut file = self.file.trim().to_owned();
        if !file.ends_with(".toml") && !file.ends_with(".json") {
            file += ".toml";
        }
        let gesture = editor.new_gesture();
        if self.nodes.len() > 1 {
            let Some(group) = edits::group(editor, &self.nodes, gesture) else { return false };
            self.nodes = vec![group];
        }
        let made =
            editor.try_apply(Command::MakePrefab { node: self.nodes[0], file }, Some(gesture));
        made.map_err(|error| (self.problem, self.has_shown) = (error.to_string(), false)).is_err()
    }
}
