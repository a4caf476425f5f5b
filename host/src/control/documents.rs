//! Texts that stand in for scene and prefab files, and the nodes that were built from those.

use std::collections::BTreeMap;
use std::path::Path;

use copra::{AssetPath, Context, Property, Result, Wire, bail};
use copra_abi::NodeId;
use copra_core::document::{Doc, Origin};
use copra_core::engine::Engine;
use copra_core::paths::is_document;
use copra_core::scene::node_keys;
use copra_core::scene_files::{BuiltFrom, Instance, PatchedNode};
use copra_player::desktop::Disk;
use copra_player::paths::{self, shown};
use serde_json::Value as Json;

use super::request::to_value;

pub fn document_path(file: &str) -> Result<AssetPath> {
    if !is_document(file) {
        bail!("{file}: a scene or a prefab is a .toml or a .json file");
    }
    paths::absolute(file.as_ref())
}

/// Takes the texts of `--unsaved`, before any scene is built.
pub fn read_unsaved(engine: &Engine, file: &Path) -> Result {
    let bytes = std::fs::read(file).context(shown(file))?;
    let text = copra::decode_text(&bytes).context(shown(file))?;
    let texts: BTreeMap<String, String> = serde_json::from_str(&text).context(shown(file))?;
    engine.reloader.enable();
    for (file, text) in texts {
        engine.documents.unsaved.borrow_mut().insert(document_path(&file)?, text);
    }
    Ok(())
}

/// Has a text, or without one the file again, be what a path gives, and patches what was built from it.
pub fn replace(engine: &'static Engine, path: &AssetPath, text: Option<String>) -> Result {
    if engine.scene_files.instances.borrow().is_none() {
        bail!("add --watch, --unsaved or --edit-mode for that");
    }
    match text {
        Some(text) => engine.documents.unsaved.borrow_mut().insert(path.clone(), text),
        None => engine.documents.unsaved.borrow_mut().remove(path),
    };
    engine.reloader.reload_file(path)?;
    engine.resume()
}

/// A tree's nodes with their depths, in the order of their file.
pub fn in_order(root: &PatchedNode) -> Vec<(NodeId, usize)> {
    let (mut waiting, mut all) = (vec![(root, 0)], Vec::new());
    while let Some((node, depth)) = waiting.pop() {
        all.push((node.node, depth));
        waiting.extend(node.children.iter().rev().map(|child| (child, depth + 1)));
    }
    all
}

/// In a running game: a file's Nth node, in the latest scene or instance that was made from it.
pub fn built_from(engine: &Engine, path: &AssetPath, index: usize) -> Option<NodeId> {
    let is_of_file = |instance: &&Instance| match &instance.source {
        BuiltFrom::Scene(file) => file == path,
        BuiltFrom::Node(doc) => {
            doc.get("prefab").and_then(|it| it.text().ok()).is_some_and(|name| {
                name.ends_with(path.file_name())
                    && engine.files.raw.locate(name, None).is_ok_and(|found| found.path == *path)
            })
        }
    };
    let (instances, scene) = (engine.scene_files.instances.borrow(), engine.scene.borrow());
    let living = instances.iter().flatten().filter(|it| scene.living(it.root.node).is_ok());
    let node = in_order(&living.rev().find(is_of_file)?.root).get(index)?.0;
    scene.living(node).ok().map(|_| node)
}

/// Sets a live property to a value that is written as it would be in `file`.
pub fn set_as_in(
    engine: &'static Engine,
    file: &AssetPath,
    (node, property): (NodeId, &str),
    value: &Json,
) -> Result {
    let schema = match node_keys().iter().find(|key| key.name == property) {
        Some(key) => key.schema.clone(),
        None => engine.nodes.property_schema(node, property)?,
    };
    let origin = Origin::in_file(&Disk, file.clone(), property.to_owned());
    let value =
        engine.scene_files.check_for(node, &Doc::from_value(to_value(value)?, &origin), &schema)?;
    engine.nodes.set_property(node, property, Wire::new(&value.to_buffer()))
}
