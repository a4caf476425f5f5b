//! Runs an extension's command on the stage, and makes the changes that it asks for.

use std::rc::Rc;

use copra::{Context, Result, Value, bail};
use copra_editor_model::{Assignment, Command, NodeKey, Tree, from_json, to_json};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::listing::{Listed, call};
use crate::editor::Editor;
use crate::stage::Reply;

/// A [`copra_editor::Change`] as the stage gives it. A node is an index, or none if no file has it.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Change {
    Set { node: Option<usize>, property: String, value: Json },
    Spawn { parent: Option<usize>, child: Json },
    AddComponent { node: Option<usize>, component: Json },
    Destroy { node: Option<usize> },
}

#[derive(Deserialize)]
struct Response {
    changes: Vec<Change>,
    message: String,
}

pub struct Running {
    title: String,
    /// The nodes that the command sees.
    tree: Rc<Tree>,
    reply: Reply<Json>,
}

/// A record from the stage has its keys in alphabetical order. People write these ones first.
fn in_usual_order(value: &mut Value) {
    const FIRST: [&str; 4] = ["type", "name", "prefab", "position"];
    match value {
        Value::List(items) => items.iter_mut().for_each(in_usual_order),
        Value::Record(entries) => {
            entries.retain(|(_, value)| *value != Value::Nil);
            entries.sort_by_key(|(key, _)| match key.as_str() {
                "components" => FIRST.len() + 1,
                "children" => FIRST.len() + 2,
                key => FIRST.iter().position(|first| *first == key).unwrap_or(FIRST.len()),
            });
            entries.iter_mut().for_each(|(_, value)| in_usual_order(value));
        }
        _ => {}
    }
}

fn commands(tree: &Tree, changes: Vec<Change>) -> Result<Vec<Command>> {
    let key = |index: Option<usize>| -> Result<NodeKey> {
        let node = index.and_then(|index| tree.nodes().get(index));
        Ok(node.context("it names a node that is not in the open file")?.key)
    };
    let value = |json: Json| {
        let mut value = from_json(&json);
        in_usual_order(&mut value);
        value
    };
    let mut all = Vec::new();
    for change in changes {
        // Each command reads the file again, so those of a kind in a row are joined.
        match (change, all.last_mut()) {
            (Change::Set { node, property, value: new }, last) => {
                let assignment = Assignment { node: key(node)?, property, value: value(new) };
                match last {
                    Some(Command::Set(assignments)) => assignments.push(assignment),
                    _ => all.push(Command::Set(vec![assignment])),
                }
            }
            (Change::Destroy { node }, Some(Command::Destroy(nodes))) => nodes.push(key(node)?),
            (Change::Destroy { node }, _) => all.push(Command::Destroy(vec![key(node)?])),
            (Change::Spawn { parent, child }, _) => {
                all.push(Command::Spawn { parent: key(parent)?, index: None, node: value(child) })
            }
            (Change::AddComponent { node, component }, _) => {
                all.push(Command::AddComponent {
                    nodes: vec![key(node)?],
                    component: value(component),
                });
            }
        }
    }
    Ok(all)
}

impl Running {
    /// `values` is a record of the panel's fields.
    pub fn start(
        editor: &mut Editor,
        extension: &Listed,
        command: &str,
        values: &Value,
    ) -> Option<Self> {
        let tree = editor.tree()?;
        let selection: Vec<_> =
            editor.selection.iter().filter_map(|key| Some(tree.get(*key)?.index)).collect();
        let request = json!({
            "extension": extension.info.title,
            "command": command,
            "values": to_json(values),
            "file": editor.document()?.file(),
            "root": 0,
            "selection": selection,
        });
        // The stage must have the text of an edit that was made in this frame.
        editor.synchronise();
        let reply = call(&mut editor.stage, &extension.provider, "run", json!([request]));
        Some(Self { title: command.to_owned(), tree, reply })
    }

    /// None once it has ended.
    pub fn poll(mut self, editor: &mut Editor) -> Option<Self> {
        let Some(answer) = self.reply.take() else {
            editor.busy = true;
            return Some(self);
        };
        if let Err(error) = answer.and_then(|answer| self.finish(editor, answer)) {
            editor.error(format_args!("{} failed: {error}", self.title));
        }
        None
    }

    fn finish(&self, editor: &mut Editor, answer: Json) -> Result {
        let Response { changes, message } =
            serde_json::from_value(answer).context("its answer cannot be read")?;
        if !changes.is_empty() {
            if !editor.tree().is_some_and(|tree| Rc::ptr_eq(&tree, &self.tree)) {
                bail!("the scene changed while it ran; run it again");
            }
            let commands = commands(&self.tree, changes)?;
            editor.try_apply(Command::Group { label: self.title.clone(), commands }, None)?;
        }
        if !message.is_empty() {
            editor.notify(message);
        }
        Ok(())
    }
}
