//! The request `trace`: where a node goes in the next frames, with some values changed.

use copra::Result;
use copra_abi::NodeId;
use copra_core::ids::NodeSlot;
use copra_player::run::Running;
use copra_player::run::control::find_node;
use serde::Deserialize;
use serde_json::Value as Json;

use super::documents::{built_from, document_path, set_as_in};
use super::request::read;

/// A node of a file, which need not have been built yet.
#[derive(Deserialize)]
struct Target {
    index: usize,
    /// It is looked for by this name if nothing has been built from the file itself, as when a
    /// prefab is part of a scene.
    #[serde(default)]
    name: String,
    #[serde(skip)]
    found: NodeId,
}

#[derive(Deserialize)]
struct Change {
    node: Target,
    property: String,
    value: Json,
}

/// Gives the node's place in the scene after each frame, or none while there is no such node.
pub fn trace(run: &mut dyn Running, request: &Json) -> Result<Vec<Option<[f32; 2]>>> {
    let (engine, file) = (run.engine(), document_path(&read::<String>(request, "file")?)?);
    let (mut traced, mut places): (Target, _) = (read(request, "node")?, Vec::new());
    let mut changes = read::<Option<Vec<Change>>>(request, "changes")?.unwrap_or_default();
    let find_anew = |target: &mut Target| {
        engine.scene.borrow().living(target.found).err()?;
        let named = || find_node(engine, Some(&target.name).filter(|it| !it.is_empty())?).ok();
        // The running file may be older than the one whose nodes were counted.
        let is_it = |node: &NodeId| engine.scene.borrow().name(NodeSlot::of(*node)) == target.name;
        let built = built_from(engine, &file, target.index);
        target.found = built.filter(is_it).or_else(named).or(built)?;
        Some(target.found)
    };
    for _ in 0..read::<u32>(request, "frames")? {
        if engine.director.quitting.get() || engine.failures.halted.get() {
            break;
        }
        for Change { node, property, value } in &mut changes {
            find_anew(node)
                .map_or(Ok(()), |node| set_as_in(engine, &file, (node, property), value))?;
        }
        run.step(None)?;
        find_anew(&mut traced);
        let scene = engine.scene.borrow();
        let place = scene.living(traced.found).ok().map(|slot| {
            let shape = scene.shape[slot.index()];
            scene.to_scene(slot).transform_point2(shape.anchor * shape.size)
        });
        places.push(place.filter(|place| place.is_finite()).map(Into::into));
    }
    Ok(places)
}
