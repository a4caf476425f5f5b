//! Finding a node by the name or the path that a document gives it.

use copra::{Result, unknown};
use rustc_hash::FxHashMap;

use super::Builder;
use crate::document::Doc;
use crate::documents::INSTANCE;
use crate::ids::NodeSlot;
use crate::scene::Scene;

#[derive(Default)]
pub struct Names {
    /// Each name's node, or `NodeSlot::NONE` if several have it.
    named: FxHashMap<String, NodeSlot>,
    /// Nodes whose names are not among those yet. Most patches never ask for one.
    unindexed: Vec<NodeSlot>,
}

impl Names {
    fn add(&mut self, name: &str, slot: NodeSlot) {
        let known = self.named.entry(name.to_owned()).or_insert(slot);
        if *known != slot {
            *known = NodeSlot::NONE;
        }
    }

    fn indexed(&mut self, scene: &Scene) -> &FxHashMap<String, NodeSlot> {
        for slot in std::mem::take(&mut self.unindexed) {
            if !scene.name(slot).is_empty() {
                self.add(scene.name(slot), slot);
            }
        }
        &self.named
    }
}

impl Builder {
    pub(super) fn set_name(&mut self, slot: NodeSlot, name: &str) {
        self.scene_files.scene.borrow_mut().set_name(slot, name);
        self.names.get_mut().add(name, slot);
    }

    pub(super) fn note_instance(&mut self, slot: NodeSlot, doc: &Doc) {
        if let Some(name) = doc.get(INSTANCE) {
            self.instances
                .insert(slot, (self.made.len() - 1, name.text().unwrap_or_default().to_owned()));
        }
    }

    /// In place of [`Self::set_keys`], for a node whose other keys are as they were. The game may
    /// have renamed it.
    pub fn keep_keys(&mut self, slot: NodeSlot, doc: &Doc) {
        if let Some(Ok(name)) = doc.get("name").map(Doc::text) {
            self.set_name(slot, name);
        }
        self.note_instance(slot, doc);
    }

    /// The same for one that has its name too.
    pub fn keep_node(&mut self, slot: NodeSlot, doc: &Doc) {
        self.names.get_mut().unindexed.push(slot);
        self.note_instance(slot, doc);
    }

    /// A path from the current node, the nearest node with a name, or `@N` for the file's Nth node.
    pub(super) fn find(&self, path: &str) -> Result<NodeSlot> {
        let scene = self.scene_files.scene.borrow();
        let names = &mut *self.names.borrow_mut();
        let named = names.indexed(&scene);
        let instances = || {
            scene
                .self_and_ancestors(self.current)
                .filter_map(|above| Some((above, self.instances.get(&above)?)))
        };
        if let Some(number) = path.strip_prefix('@').and_then(|number| number.parse::<u32>().ok())
            && let Some(&numbered) = self.made.get(self.first_of_file() + number as usize)
        {
            return Ok(numbered);
        }
        let (first, rest) =
            path.split_once('/').filter(|_| !named.contains_key(path)).unwrap_or((path, ""));
        let near = |above: NodeSlot| {
            (scene.name(above) == first)
                .then_some(above)
                .or_else(|| scene.descendant_named(above, first))
        };
        let around = || {
            scene
                .self_and_ancestors(self.current)
                .chain(self.outside.into_iter().flat_map(|parent| scene.self_and_ancestors(parent)))
        };
        let start = match named.get(first) {
            _ if matches!(first, "." | "..") => return scene.find(self.current, path),
            _ if let Some((root, _)) =
                instances().find(|(_, it)| it.1 == first && !first.is_empty()) =>
            {
                Some(root)
            }
            Some(&only) if only != NodeSlot::NONE => Some(only),
            _ => around().filter(|_| !first.is_empty()).find_map(near),
        };
        let start = start.ok_or_else(|| unknown("node named", first, named.keys()))?;
        scene.find(start, &format!("./{rest}"))
    }
}
