//! What a file said of each node when that was built, so that `--watch` can follow its changes.

use copra::{Result, Value};
use copra_abi::{ActionId, ComponentId, NodeId};
use rustc_hash::FxHashMap;

use super::SceneFiles;
use super::written::{BuiltFrom, Written};
use crate::display::SceneSettings;
use crate::document::Doc;
use crate::ids::NodeSlot;
use crate::paths::is_user;

/// What a build has added to each node, in the order of the file.
#[derive(Default)]
pub struct BuildRecord {
    pub components: FxHashMap<NodeSlot, Vec<ComponentId>>,
    pub actions: FxHashMap<NodeSlot, Vec<ActionId>>,
}

/// A node, with what the file said of it when that was last applied.
#[derive(Default)]
pub struct PatchedNode {
    pub node: NodeId,
    pub keys: Value,
    pub components: Vec<(Value, ComponentId)>,
    pub actions: (Option<Value>, Vec<ActionId>),
    pub children: Vec<PatchedNode>,
    /// Where in memory the table is that was last applied to it in full.
    pub address: Option<usize>,
}

pub struct Instance {
    pub source: BuiltFrom,
    pub settings: Value,
    pub root: PatchedNode,
}

fn record_nodes(
    written: Written<'_>,
    nodes: &mut impl Iterator<Item = NodeId>,
    build_record: &mut BuildRecord,
) -> PatchedNode {
    let node = nodes.next().unwrap_or_default();
    let added = build_record.components.remove(&NodeSlot::of(node)).unwrap_or_default();
    let children = written
        .children
        .iter()
        .map(|child| record_nodes(Written::node(child), nodes, build_record));
    PatchedNode {
        node,
        keys: written.keys(),
        components: written.components().zip(added).collect(),
        children: children.collect(),
        address: None,
        actions: (
            written.actions(),
            build_record.actions.remove(&NodeSlot::of(node)).unwrap_or_default(),
        ),
    }
}

impl SceneFiles {
    /// Keeps what it takes to follow the file that a builder has just built.
    pub fn remember_build(
        &self,
        made: &[NodeSlot],
        build_record: Option<BuildRecord>,
        source: BuiltFrom,
        doc: &Doc,
    ) -> Result {
        // A save is written over as the game goes on, which is no edit to follow.
        let build_record = build_record.filter(|_| !is_user(&doc.origin.source.path));
        let Some(mut build_record) = build_record else { return Ok(()) };
        let scene = self.scene.borrow();
        let mut nodes = made.iter().map(|&slot| scene.id(slot));
        let root = record_nodes(Written::root(&source, doc)?, &mut nodes, &mut build_record);
        let settings = matches!(source, BuiltFrom::Scene(_)).then(|| SceneSettings::read(doc));
        let instance =
            Instance { source, settings: settings.transpose()?.unwrap_or_default(), root };
        if let Some(all) = &mut *self.instances.borrow_mut() {
            // Those that are gone are swept out when the list would have to grow.
            if all.len() == all.capacity() {
                all.retain(|instance| scene.living(instance.root.node).is_ok());
                all.reserve(all.len());
            }
            all.push(instance);
        }
        Ok(())
    }
}
