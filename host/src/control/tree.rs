//! Nodes as replies list them: parents first, each with its depth.

use copra::{Buffer, Result, Wire};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use copra_core::document::to_json;
use copra_core::engine::Engine;
use copra_core::ids::NodeSlot;
use copra_core::scene::{FIELD_NAMES, NodeFlags, Scene};
use glam::Affine2;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

#[derive(Default, PartialEq, Serialize)]
pub struct Entry {
    depth: usize,
    world: [f32; 6],
    parent: [f32; 6],
    position: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
    skew: [f32; 2],
    anchor: [f32; 2],
    size: [f32; 2],
    shown: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Box<CameraEntry>>,
    #[serde(flatten)]
    pub details: Option<Box<Details>>,
}

/// Of a node that has a camera, in edit mode. Each matrix leads to the scene as it is shown.
#[derive(PartialEq, Serialize)]
pub struct CameraEntry {
    /// From the scene, for its descendants.
    pub view: [f32; 6],
    /// From the space of its children's positions.
    pub inside: [f32; 6],
    /// From the game's screen.
    pub frame: [f32; 6],
}

#[derive(Default, PartialEq, Serialize)]
pub struct Details {
    id: String,
    name: String,
    components: Vec<&'static str>,
    /// Where it is written, in edit mode.
    pub file: Option<String>,
    pub line: Option<u32>,
}

/// How requests may name a node that has no name of its own.
pub fn handle(node: NodeId) -> String {
    format!("#{:x}", u64::from(node))
}

/// JSON has no number for a transform that has overflowed.
pub fn matrix(transform: Affine2) -> [f32; 6] {
    transform.to_cols_array().map(|it| if it.is_finite() { it } else { 0.0 })
}

impl Entry {
    /// As of the last update of transforms, through `cameras`. A node that is gone has only its depth.
    pub fn of(scene: &Scene, node: NodeId, depth: usize, cameras: Affine2) -> Self {
        let Ok(slot) = scene.living(node) else { return Self { depth, ..Self::default() } };
        let world = |slot| matrix(cameras * scene.world(slot));
        let (shape, parent) = (scene.shape[slot.index()], scene.parent[slot.index()]);
        let [skew_x, skew_y, _] = scene.get(slot, Field::SKEW).unwrap_or_default();
        Self {
            depth,
            world: world(slot),
            parent: if parent == NodeSlot::NONE { [0.0; 6] } else { world(parent) },
            position: scene.position[slot.index()].into(),
            rotation: shape.rotation,
            scale: shape.scale.into(),
            skew: [skew_x, skew_y],
            anchor: shape.anchor.into(),
            size: shape.size.into(),
            shown: scene.is_shown(slot),
            camera: None,
            details: None,
        }
    }
}

impl Details {
    pub fn of(engine: &Engine, node: NodeId) -> Self {
        let (scene, table) = (engine.scene.borrow(), engine.components.table.borrow());
        let ids = scene.living(node).into_iter().flat_map(|slot| table.of(&scene, slot));
        let kinds = ids.filter_map(|id| Some(engine.components.component(id).ok()?.1));
        let components = kinds.filter(|kind| !kind.info.internal).map(|kind| kind.name).collect();
        let name = scene.living(node).map_or("", |slot| scene.name(slot)).to_owned();
        Self { id: handle(node), name, components, file: None, line: None }
    }
}

/// What turns one list into the next: a splice of empty entries, and then those to replace.
#[derive(Serialize)]
pub struct Difference<'a> {
    /// Where, how many go, and how many come.
    splice: [usize; 3],
    changed: Vec<(usize, &'a Entry)>,
}

pub fn difference<'a>(old: &[Entry], new: &'a [Entry]) -> Difference<'a> {
    let numbered = new.iter().enumerate();
    if old.len() == new.len() {
        let changed = numbered.filter(|(index, entry)| old[*index] != **entry).collect();
        return Difference { splice: [0; 3], changed };
    }
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let [removed, added] = [old, new].map(|list| list.len() - head - tail);
    Difference {
        splice: [head, removed, added],
        changed: numbered.skip(head).take(added).collect(),
    }
}

/// The first `limit` nodes of the running scene and of the persistent ones, without those that
/// components have made for themselves.
pub fn live(engine: &Engine, limit: usize) -> Vec<Entry> {
    engine.scene.borrow_mut().update_world();
    let (stage, scene) = (engine.director.stage(), engine.scene.borrow());
    let persistent: Vec<_> = scene.children(NodeSlot::of(stage.persistent)).collect();
    let roots = persistent.into_iter().rev().chain(scene.living(stage.scene));
    let (mut waiting, mut entries): (Vec<_>, _) = (roots.map(|it| (it, 0)).collect(), Vec::new());
    while let Some((slot, depth)) = waiting.pop().filter(|_| entries.len() < limit) {
        let details = Some(Details::of(engine, scene.id(slot)).into());
        entries
            .push(Entry { details, ..Entry::of(&scene, scene.id(slot), depth, Affine2::IDENTITY) });
        let first = waiting.len();
        let children = scene.children(slot).filter(|&it| !scene.has(it, NodeFlags::INTERNAL));
        waiting.extend(children.take(limit).map(|child| (child, depth + 1)));
        waiting[first..].reverse();
    }
    entries
}

/// A node's own keys and its components', as they are now.
pub fn properties(engine: &Engine, node: NodeId) -> Result<Json> {
    let mut keys = Map::new();
    for name in FIELD_NAMES.iter().map(|it| it.0).chain(["name"]) {
        let mut value = Buffer::new();
        engine.nodes.get_property(node, name, &mut value)?;
        keys.insert(name.to_owned(), to_json(&Wire::new(&value).decode()?));
    }
    let table = &engine.components.table;
    let ids: Vec<_> = table.borrow().of(&engine.scene.borrow(), NodeSlot::of(node)).collect();
    let mut components = Vec::new();
    for id in ids {
        let (kind, place) = (engine.components.component(id)?.1, engine.components.placement(id)?);
        if !kind.info.internal {
            let listed = kind.info.fields.iter().filter(|field| !field.hidden);
            let values = listed.filter_map(|field| {
                let mut value = Buffer::new();
                engine.components.get_component_property(id, &field.name, &mut value).ok()?;
                Some((field.name.clone(), to_json(&Wire::new(&value).decode().ok()?)))
            });
            let values: Map<_, _> = values.collect();
            components
                .push(json!({ "type": kind.name, "enabled": place.enabled, "values": values }));
        }
    }
    Ok(json!({ "keys": keys, "components": components }))
}
