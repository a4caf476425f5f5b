//! What the inspector shows for a selection. It is made again only when something changes.

use copra::reflect::{Catalog, Field, Schema};
use copra::{Property as _, Value};
use copra_editor_model::{NodeKey, Property, Source, Tree, Values, node_fields};

use super::overrides::{self, Override};
use crate::editor::Editor;
use crate::widgets::field::Mark;
use crate::widgets::field::values::{default_of, is_same, numbers};

/// One property of all the selected nodes.
pub struct Entry {
    pub field: Field,
    /// Such as `sprite.image`.
    pub path: String,
    /// Each node's value.
    pub values: Vec<Value>,
    /// The places in `values` of those that no file gives.
    unwritten: Vec<usize>,
    pub mixed: [bool; 2],
    pub mark: Mark,
    /// The nodes whose own file gives it.
    pub written: Vec<NodeKey>,
}

pub struct ComponentSheet {
    pub type_name: String,
    pub path: String,
    pub doc: String,
    /// Whether a plugin or a script provides its type.
    pub is_known: bool,
    pub is_inherited: bool,
    /// Its place among each node's components.
    pub indexes: Vec<usize>,
    pub enabled: Entry,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub struct Sheet {
    pub nodes: Vec<NodeKey>,
    pub active: Option<Entry>,
    pub main: Vec<Entry>,
    pub more: Vec<Entry>,
    /// Those that all the nodes have.
    pub components: Vec<ComponentSheet>,
    /// Whether some nodes have others.
    pub has_unshared_components: bool,
    /// Those of the selected instance of a prefab.
    pub overrides: Vec<Override>,
}

/// The node's keys that are most used, in the order in which they show.
const MAIN: [&str; 9] =
    ["position", "rotation", "scale", "size", "anchor", "color", "opacity", "visible", "z"];

pub fn new_field(name: &str, doc: &str, schema: Schema, default: Value) -> Field {
    let mut field = Field::of::<Value>(name, doc);
    (field.schema, field.default) = (schema, default);
    field
}

pub fn list_of(of: Schema) -> Schema {
    Schema::List { of: Box::new(of), length: None }
}

/// A node's own keys come with neither docs nor hints.
fn with_hints(mut field: Field) -> Field {
    let doc = match &*field.name {
        "position" => "Where its anchor lies, from the lower left corner of its parent's box.",
        "rotation" => "Degrees clockwise, around its anchor.",
        "scale" => "Enlarges it and its children, around its anchor.",
        "size" => "Its box. Left out, it is the size of what its component shows.",
        "anchor" => "The point that it is placed and turned by, as a fraction of its size.",
        "color" => "Tints what it shows.",
        "opacity" => "From 0, which is invisible, to 255.",
        "visible" => "Whether it and its children are drawn.",
        "z" => "Its place in the draw order among its siblings. Below 0 it is behind its parent.",
        "skew" => "Slants it, in degrees.",
        "global_z" => "Sorts it among all the scene's nodes. Children do not inherit it.",
        "cascade_color" => "Whether its colour tints its children too.",
        "cascade_opacity" => "Whether its opacity fades its children too.",
        "paused" => "Stops updates, actions and timers in it and its children.",
        "interactive" => "Whether it gets the pointer's events.",
        "swallow" => "Whether it keeps those events from the nodes beneath.",
        "actions" => "What it does from the moment that it appears.",
        "preload" => "Files that are loaded first, and kept with it.",
        _ => "",
    };
    field.doc = doc.to_owned();
    match &*field.name {
        "opacity" => (field.min, field.max, field.step) = (Some(0.0), Some(255.0), Some(1.0)),
        "color" => field.default = "#ffffff".into(),
        "anchor" => field.step = Some(0.01),
        "rotation" | "skew" => field.step = Some(1.0),
        _ => {}
    }
    field
}

fn mixed(schema: &Schema, values: &[Value]) -> [bool; 2] {
    let Some(first) =
        values.first().filter(|first| values.iter().any(|value| !is_same(value, first)))
    else {
        return [false; 2];
    };
    match schema {
        Schema::Point | Schema::Pair => {
            let first = numbers(first, 2);
            [0, 1].map(|axis| {
                values.iter().any(|value| numbers(value, 2)[axis] as f32 != first[axis] as f32)
            })
        }
        _ => [true; 2],
    }
}

impl Sheet {
    fn entry<'a>(
        &self,
        field: Field,
        prefix: &str,
        lists: impl Iterator<Item = &'a [Property]>,
    ) -> Entry {
        let (default, mut mark, mut values, mut written) =
            (default_of(&field), Mark::Unchanged, Vec::new(), Vec::new());
        let mut unwritten = Vec::new();
        for (list, node) in lists.zip(&self.nodes) {
            let property = list.iter().find(|property| property.name == field.name);
            unwritten.extend(property.is_none().then_some(values.len()));
            values.push(property.map_or(&default, |property| &property.value).clone());
            match property.map(|property| &property.source) {
                Some(Source::Override) => mark = Mark::Overridden,
                Some(Source::Own) if mark == Mark::Unchanged => mark = Mark::Changed,
                Some(Source::Own) => {}
                _ => continue,
            }
            written.push(*node);
        }
        Entry {
            path: format!("{prefix}{}", field.name),
            mixed: mixed(&field.schema, &values),
            field,
            values,
            unwritten,
            mark,
            written,
        }
    }

    pub fn new(tree: &Tree, selection: &[NodeKey], catalog: &Catalog) -> Self {
        // The main node comes first, since its values are the ones that show.
        let nodes: Vec<_> = selection.iter().rev().filter_map(|key| tree.get(*key)).collect();
        let all: Vec<Values> = nodes.iter().map(|node| overrides::values(tree, node)).collect();
        let mut sheet =
            Self { nodes: nodes.iter().map(|node| node.key).collect(), ..Self::default() };
        for field in node_fields().iter().filter(|field| field.name != "name") {
            let entry = sheet.entry(
                with_hints(field.clone()),
                "",
                all.iter().map(|values| &values.keys[..]),
            );
            match &*entry.path {
                "active" => sheet.active = Some(entry),
                path if MAIN.contains(&path) => sheet.main.push(entry),
                _ => sheet.more.push(entry),
            }
        }
        sheet.main.sort_by_key(|entry| MAIN.iter().position(|name| *name == entry.path));
        for component in all.first().iter().flat_map(|values| &values.components) {
            let place = |values: &Values| {
                values.components.iter().position(|other| other.path == component.path)
            };
            if let Some(indexes) = all.iter().map(place).collect() {
                sheet.components.push(sheet.component(&all, indexes, catalog));
            }
        }
        sheet.has_unshared_components =
            all.iter().any(|values| values.components.len() > sheet.components.len());
        if let [instance @ copra_editor_model::Node { prefab: Some(_), .. }] = nodes[..] {
            sheet.overrides = overrides::list(tree, instance);
        }
        sheet
    }

    /// Takes from the stage the sizes and anchors that the files leave to the components, and while
    /// recording, the values that the clip gives.
    pub fn fill_in(&mut self, editor: &Editor) {
        for entry in self.main.iter_mut().filter(|entry| matches!(&*entry.path, "size" | "anchor"))
        {
            for &place in &entry.unwritten {
                let live = editor.live(self.nodes[place]);
                let value =
                    live.map(|live| if entry.path == "size" { live.size } else { live.anchor });
                entry.values[place] = value.to_value();
            }
            entry.mixed = mixed(&entry.field.schema, &entry.values);
        }
        if editor.pose.as_ref().is_some_and(|pose| pose.is_recording) {
            let inner = self.components.iter_mut().flat_map(|component| &mut component.entries);
            for entry in self.main.iter_mut().chain(&mut self.more).chain(inner) {
                for (value, &node) in entry.values.iter_mut().zip(&self.nodes) {
                    *value = editor.as_recorded(node, &entry.path, std::mem::take(value));
                }
            }
        }
    }

    fn component(&self, all: &[Values], indexes: Vec<usize>, catalog: &Catalog) -> ComponentSheet {
        let each = || all.iter().zip(&indexes).map(|(values, index)| &values.components[*index]);
        let first = &all[0].components[indexes[0]];
        let known = catalog.components.iter().find(|known| known.name == first.type_name);
        let mut fields: Vec<_> = known
            .iter()
            .flat_map(|known| &known.fields)
            .filter(|field| !field.hidden)
            .cloned()
            .collect();
        // What no schema tells of is still shown, so that it can be seen to be kept, or be removed.
        for property in &first.properties {
            let is_listed = known
                .is_some_and(|known| known.fields.iter().any(|field| field.name == property.name));
            if !is_listed && !matches!(&*property.name, "enabled" | "type" | "#resume") {
                fields.push(new_field(
                    &property.name,
                    "No installed plugin or script has this key.",
                    Schema::Any,
                    Value::Nil,
                ));
            }
        }
        let entry = |field| {
            self.entry(
                field,
                &format!("{}.", first.path),
                each().map(|component| &component.properties[..]),
            )
        };
        ComponentSheet {
            type_name: first.type_name.clone(),
            path: first.path.clone(),
            doc: catalog.component_docs.get(&first.type_name).cloned().unwrap_or_default(),
            is_known: known.is_some(),
            is_inherited: each().any(|component| component.is_inherited),
            enabled: entry(new_field("enabled", "", Schema::Bool, Value::Bool(true))),
            entries: fields.into_iter().map(entry).collect(),
            indexes,
        }
    }
}
