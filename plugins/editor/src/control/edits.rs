//! The requests that read and change documents.

use copra::{Context, Result, Value, bail};
use copra_editor_model::{Command, Document, NodeKey, Tree, to_json, with_part};
use serde_json::{Value as Json, json};

use super::request::Request;
use crate::editor::Editor;
use crate::stage::{Reply, Status};

pub const REQUESTS: [&str; 24] = [
    "open",
    "close",
    "documents",
    "text",
    "nodes",
    "select",
    "get",
    "set",
    "reset",
    "apply_override",
    "spawn",
    "destroy",
    "duplicate",
    "move",
    "add_component",
    "remove_component",
    "move_component",
    "make_prefab",
    "rename_file",
    "undo",
    "redo",
    "save",
    "selection",
    "problems",
];

#[derive(Default)]
pub struct Edits {
    /// The stage's value of a property that no file gives.
    asked: Option<Reply<Json>>,
}

/// What the protocol calls a node.
fn name_of(tree: &Tree, key: NodeKey) -> Option<String> {
    Some(format!("@{}", tree.get(key)?.index))
}

fn tree(editor: &Editor) -> Result<std::rc::Rc<Tree>> {
    let document = editor.document().context("no document is open")?;
    if let Some(problem) = document.problem() {
        bail!("{}:{}: {}", document.file(), problem.line, problem.message);
    }
    editor.tree().context(format_args!("{} is neither a scene nor a prefab", document.file()))
}

fn node(editor: &Editor, request: &Request, key: &str) -> Result<NodeKey> {
    Ok(tree(editor)?.find(request.text(key)?)?.key)
}

fn describe(editor: &Editor, document: &Document) -> Json {
    json!({
        "file": document.file(),
        "active": editor.document_id() == Some(document.id()),
        "modified": document.is_modified(),
        "problem": document.problem().map(|problem| json!({ "line": problem.line, "message": problem.message })),
    })
}

impl Edits {
    pub fn answer(&mut self, request: &Request, editor: &mut Editor) -> Result<Option<Json>> {
        // Defaults, and which properties name files and nodes, come with the stage's catalog.
        if editor.stage.catalog().is_none() && !matches!(editor.stage.status(), Status::Failed(_)) {
            return Ok(None);
        }
        editor.project.poll();
        let active = |editor: &Editor| editor.document_id().context("no document is open");
        Ok(Some(match request.name() {
            "open" => {
                let id = editor.try_open(request.text("file")?)?;
                describe(editor, &editor.project[id])
            }
            "close" => {
                editor.close(active(editor)?);
                Json::Null
            }
            "documents" => {
                editor.project.documents().map(|document| describe(editor, document)).collect()
            }
            "text" => editor.project[active(editor)?].text().into(),
            "nodes" => {
                let tree = tree(editor)?;
                let describe = |node| {
                    let components = tree.component_types(node);
                    json!({ "name": node.name, "depth": node.depth, "prefab": node.prefab.as_deref(), "components": components })
                };
                tree.nodes().iter().map(describe).collect()
            }
            "select" => {
                let tree = tree(editor)?;
                let paths: Vec<String> = request.value("nodes")?.to().context("\"nodes\"")?;
                editor.selection =
                    paths.iter().map(|path| Ok(tree.find(path)?.key)).collect::<Result<_>>()?;
                Json::Null
            }
            "selection" => {
                let tree = tree(editor)?;
                editor.selection.iter().filter_map(|key| name_of(&tree, *key)).collect()
            }
            "problems" if editor.stage.is_busy() => return Ok(None),
            "problems" => editor.stage.problems().iter().map(|problem| &*problem.message).collect(),
            "get" => {
                return self.get(editor, node(editor, request, "node")?, request.text("property")?);
            }
            "rename_file" => {
                editor.project.rename_file(request.text("from")?, request.text("to")?)?;
                Json::Null
            }
            name @ ("undo" | "redo") => editor.step_history(name == "redo")?.into(),
            "save" => editor.project.save_all()?.into(),
            _ => {
                let Some(command) = self.command(request, editor)? else { return Ok(None) };
                let made = editor.try_apply(command, None)?.nodes;
                made.first().zip(editor.tree()).and_then(|(key, tree)| name_of(&tree, *key)).into()
            }
        }))
    }

    fn get(&mut self, editor: &mut Editor, node: NodeKey, property: &str) -> Result<Option<Json>> {
        let id = editor.document_id().context("no document is open")?;
        let written = editor.project.get(id, node, property)?;
        if written != Value::Nil || !matches!(property.split('.').next(), Some("size" | "anchor")) {
            return Ok(Some(to_json(&written)));
        }
        let index = tree(editor)?.get(node).map(|node| node.index);
        let question = json!({ "type": "get", "node": index, "property": property });
        self.asked.get_or_insert_with(|| editor.stage.ask(question)).take().transpose()
    }

    /// None while it waits for the stage.
    fn command(&mut self, request: &Request, editor: &mut Editor) -> Result<Option<Command>> {
        let node = node(editor, request, "node")?;
        let property = || request.text("property").map(str::to_owned);
        let index = |key| request.index(key)?.context(format_args!("\"{key}\" is missing"));
        Ok(Some(match request.name() {
            "set" => match request.text("property")?.split_once('.') {
                Some((name @ ("size" | "anchor"), part)) => {
                    let Some(whole) = self.get(editor, node, name)? else { return Ok(None) };
                    let whole = with_part(
                        &copra_editor_model::from_json(&whole),
                        part,
                        request.value("value")?,
                    )?;
                    Command::set(node, name, whole)
                }
                _ => Command::set(node, request.text("property")?, request.value("value")?),
            },
            "reset" => Command::Reset { nodes: vec![node], property: property()? },
            "apply_override" => Command::ApplyOverride { node, property: property()? },
            "spawn" => Command::Spawn {
                parent: node,
                index: request.index("index")?,
                node: request.value("child")?,
            },
            "destroy" => Command::Destroy(vec![node]),
            "duplicate" => Command::Duplicate(vec![node]),
            "move" => {
                let parent = self::node(editor, request, "parent")?;
                Command::Move { nodes: vec![node], parent, index: request.index("index")? }
            }
            "add_component" => {
                Command::AddComponent { nodes: vec![node], component: request.value("component")? }
            }
            "remove_component" => Command::RemoveComponent { node, index: index("index")? },
            "move_component" => {
                Command::MoveComponent { node, from: index("from")?, to: index("to")? }
            }
            _ => Command::MakePrefab { node, file: request.text("file")?.to_owned() },
        }))
    }
}
