//! Bringing live nodes in line with the scene or prefab that they were built from.
//!
//! Only what differs between the two versions of the file is applied, so the game's handles, and
//! whatever else it has done to the nodes, stay as they are.

mod pairing;
mod patch;
mod written;

use copra::{AssetPath, Properties, Property, Result, Value, Wire};
use copra_abi::{ActionId, ComponentId, NodeId};
use patch::Patch;
use rustc_hash::FxHashMap;
use written::Written;

use crate::document::Doc;
use crate::engine::scene_file::Builder;
use crate::engine::{Engine, SceneSettings};
use crate::file_system::user::is_user;

/// What a build has added to each node, in the order of the file.
#[derive(Default)]
pub struct Trail {
    pub components: FxHashMap<u32, Vec<ComponentId>>,
    pub actions: FxHashMap<u32, Vec<ActionId>>,
}

pub enum Source {
    Scene(AssetPath),
    /// As it was before its prefabs were put in.
    Node(Doc),
}

/// A node, with what the file said of it when that was last applied.
#[derive(Default)]
struct Live {
    node: NodeId,
    keys: Value,
    components: Vec<(Value, ComponentId)>,
    actions: (Option<Value>, Vec<ActionId>),
    children: Vec<Live>,
}

struct Instance {
    source: Source,
    settings: Value,
    root: Live,
}

#[derive(Default)]
pub struct Instances(Vec<Instance>);

fn survey(
    written: Written<'_>,
    nodes: &mut impl Iterator<Item = NodeId>,
    trail: &mut Trail,
) -> Live {
    let node = nodes.next().unwrap_or_default();
    let added = trail.components.remove(&node.index).unwrap_or_default();
    let children = written.children.iter().map(|child| survey(Written::node(child), nodes, trail));
    Live {
        node,
        keys: written.keys(),
        components: written.components().zip(added).collect(),
        children: children.collect(),
        actions: (written.actions(), trail.actions.remove(&node.index).unwrap_or_default()),
    }
}

impl Engine {
    /// Keeps what it takes to follow the file that a builder has just built.
    pub(in crate::engine) fn remember_build(
        &self,
        builder: &mut Builder,
        source: Source,
        doc: &Doc,
    ) -> Result {
        // A save is written over as the game goes on, which is no edit to follow.
        let trail = builder.trail.take().filter(|_| !is_user(&doc.origin.source.path));
        let Some(mut trail) = trail else { return Ok(()) };
        let scene = self.scene.borrow();
        let mut nodes = builder.made.iter().map(|&slot| scene.id(slot));
        let root = survey(Written::root(&source, doc)?, &mut nodes, &mut trail);
        let settings = matches!(source, Source::Scene(_)).then(|| SceneSettings::read(doc));
        let instance =
            Instance { source, settings: settings.transpose()?.unwrap_or_default(), root };
        self.with_reloading(|reloading| {
            let all = &mut reloading.instances.0;
            // Those that are gone are swept out when the list would have to grow.
            if all.len() == all.capacity() {
                all.retain(|instance| scene.living(instance.root.node).is_ok());
                all.reserve(all.len());
            }
            all.push(instance);
        });
        Ok(())
    }

    /// Tries every scene and instance, and gives the first failure.
    pub(super) fn patch_instances(&'static self) -> Result {
        let mut all =
            self.with_reloading(|it| std::mem::take(&mut it.instances.0)).unwrap_or_default();
        all.retain(|instance| self.scene.borrow().living(instance.root.node).is_ok());
        let results: Vec<_> = all.iter_mut().map(|instance| self.patch(instance)).collect();
        self.with_reloading(|it| it.instances.0.append(&mut all));
        results.into_iter().collect()
    }

    fn patch(&'static self, Instance { source, settings, root }: &mut Instance) -> Result {
        let Ok(slot) = self.scene.borrow().living(root.node) else { return Ok(()) };
        let patch = Patch::new(self, slot);
        let doc = match &*source {
            Source::Scene(path) => {
                let doc = self.read_document(path)?;
                let new = SceneSettings::read(&doc)?;
                let changed = SceneSettings::fields().into_iter().map(|field| field.name);
                let changed = changed.filter(|key| new.get(key) != settings.get(key));
                let changes =
                    changed.map(|key| (key.clone(), new.get(&key).cloned().unwrap_or_default()));
                self.configure_scene(
                    root.node,
                    Wire::new(&Value::Record(changes.collect()).to_buffer()),
                )?;
                *settings = new;
                patch.builder.preload(slot, &doc)?;
                doc
            }
            Source::Node(written) => {
                let mut doc = written.clone();
                self.expand_prefabs(&mut doc)?;
                doc.into()
            }
        };
        patch.apply(root, Written::root(source, &doc)?)
    }
}
