//! The properties of a node of the running game. A change lasts for this play, and reaches no file.

use copra::Value;
use copra::reflect::{Field, Schema};
use copra_editor_model::{from_json, to_json};
use egui::Ui;
use serde_json::{Value as Json, json};

use crate::editor::Editor;
use crate::icons::Icon;
use crate::widgets;
use crate::widgets::field::{self, Mark, Phase, Place, Row};

/// A running game holds these as handles, which no field can show.
fn holds_handles(schema: &Schema) -> bool {
    match schema {
        Schema::Optional { of } | Schema::List { of, .. } | Schema::Map { of } => holds_handles(of),
        Schema::Node | Schema::NodeTree | Schema::Component { .. } | Schema::Handle => true,
        _ => false,
    }
}

/// A running game has whole paths, and takes those that start from the project.
fn shorten_paths(value: &mut Value, root: &str) {
    match value {
        Value::Text(text) if let Some(rest) = text.strip_prefix(root) => *text = rest.to_owned(),
        Value::List(items) => items.iter_mut().for_each(|item| shorten_paths(item, root)),
        Value::Record(entries) => {
            entries.iter_mut().for_each(|(_, item)| shorten_paths(item, root))
        }
        _ => {}
    }
}

/// Gives the key and the value of a change.
fn rows(ui: &mut Ui, editor: &Editor, fields: &[Field], values: &Json) -> Option<(String, Value)> {
    let root = format!("{}/", editor.project.root().display()).replace('\\', "/");
    let (place, mut changed) = (Place { editor, file: "config.toml", node: None }, None);
    for field in fields.iter().filter(|field| !holds_handles(&field.schema)) {
        let Some(mut value) = values.get(&field.name).map(from_json) else { continue };
        shorten_paths(&mut value, &root);
        let row = Row { field, value: &value, mixed: [false; 2], mark: Mark::Unchanged };
        let edit = field::row(ui, place, row)
            .edit
            .filter(|edit| matches!(edit.phase, Phase::Done | Phase::Typing));
        let value = edit
            .map(|edit| if edit.value == Value::Nil { field.default.clone() } else { edit.value });
        changed = value.map(|value| (field.name.clone(), value)).or(changed);
    }
    changed
}

pub fn show(ui: &mut Ui, editor: &mut Editor, id: &str) {
    let Some(properties) = editor.play.properties(id) else {
        // If it is there, its properties are on their way.
        let is_there = editor.play.nodes().iter().any(|node| node.id == id);
        let text = if is_there { "" } else { "The selected node is not in this frame." };
        return widgets::empty_state(ui, Icon::Sliders, text);
    };
    let (catalog, mut changed) = (editor.project.catalog(), None);
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        ui.weak("Changes here last only for this play.");
        for (index, component) in properties.components.iter().enumerate() {
            let name = &component.r#type;
            let Some(kind) = catalog.components.iter().find(|kind| kind.name == *name) else {
                continue;
            };
            let number =
                properties.components[..index].iter().filter(|it| it.r#type == *name).count();
            widgets::heading(ui, &field::title_of(name));
            let edit =
                ui.push_id(index, |ui| rows(ui, editor, &kind.fields, &component.values)).inner;
            changed = edit
                .map(|(key, value)| (format!("{name}@{number}.{key}"), value))
                .or(changed.take());
            ui.separator();
        }
        widgets::heading(ui, "Node");
        changed = rows(ui, editor, &catalog.node, &properties.keys).or(changed.take());
    });
    if let Some((property, value)) = changed {
        let sent = editor.play.edit(
            json!({ "type": "set", "node": id, "property": property, "value": to_json(&value) }),
        );
        editor.report(sent);
    }
}
