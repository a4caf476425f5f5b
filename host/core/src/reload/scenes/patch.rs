//! Applying to live nodes what differs between two versions of their file.

mod components;

use copra::{Error, Property, Result, Value, Wire};
use copra_abi::NodeId;
use copra_abi::actions::Control;
use copra_abi::scene::Field as NodeField;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::{node_match_keys, pair_lists};
use crate::document::Doc;
use crate::ids::NodeSlot;
use crate::scene::{FIELD_NAMES, NodeFlags, STAGE, Scene};
use crate::scene_files::{Builder, PatchedNode, SceneFiles, Written, only};

/// A part that cannot be applied is left as it was, and is tried again with the next change.
pub struct Patch {
    scene_files: &'static SceneFiles,
    pub builder: Builder,
    /// Whether a table that is at its address from the last patch is that very one, unchanged. Its
    /// node is then passed over, which saves reading most of a large scene.
    pub trusts_addresses: bool,
    has_made_nodes: bool,
    /// The errors for types that are not there, which take long to word.
    unknown_types: FxHashMap<String, Error>,
    outcome: Patched,
}

#[derive(Default)]
pub struct Patched {
    /// Each part that could not be applied, with its node.
    pub errors: Vec<(NodeSlot, Error)>,
    /// Whether components were removed or changed places, which can leave nodes unlike new ones.
    pub is_inexact: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Node,
    Components,
    Actions,
}

/// That of a table's entries, which stay where they are when the table is moved.
fn address(doc: &Doc) -> Option<usize> {
    doc.table().ok().map(|entries| entries.as_ptr().addr())
}

fn note_addresses(parent: &mut PatchedNode, docs: &[Doc], faulty: &FxHashSet<NodeSlot>) {
    for (live, doc) in parent.children.iter_mut().zip(docs) {
        live.address = address(doc).filter(|_| !faulty.contains(&NodeSlot::of(live.node)));
        if !live.children.is_empty() {
            note_addresses(live, Written::node(doc).children, faulty);
        }
    }
}

impl Patch {
    pub fn new(scene_files: &'static SceneFiles, root: NodeSlot) -> Self {
        let builder = Builder::new(scene_files, root, None);
        Self {
            scene_files,
            builder,
            trusts_addresses: false,
            has_made_nodes: false,
            unknown_types: FxHashMap::default(),
            outcome: Patched::default(),
        }
    }

    /// Applies all that it can.
    pub fn apply(mut self, root: &mut PatchedNode, written: Written<'_>) -> Patched {
        for step in [Step::Node, Step::Components, Step::Actions] {
            self.walk(root, written, step, false);
            self.attempt(|patch| patch.builder.link());
        }
        let faulty = self.outcome.errors.iter().map(|(slot, _)| *slot).collect();
        note_addresses(root, written.children, &faulty);
        self.outcome
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if let Err(error) = step(self) {
            self.outcome.errors.push((self.builder.current, error));
        }
    }

    fn is_unchanged(&self, live: &PatchedNode, doc: &Doc) -> bool {
        self.trusts_addresses && live.address.is_some() && live.address == address(doc)
    }

    /// Takes a step for each node that is still there, parents first.
    fn walk(
        &mut self,
        live: &mut PatchedNode,
        written: Written<'_>,
        step: Step,
        is_unchanged: bool,
    ) {
        let Ok(slot) = self.scene_files.scene.borrow().living(live.node) else { return };
        self.builder.current = slot;
        self.attempt(|patch| match step {
            Step::Node => patch.node(live, written, is_unchanged),
            Step::Components if !is_unchanged || patch.has_made_nodes => {
                patch.components(live, written)
            }
            Step::Actions if !is_unchanged => patch.actions(live, written),
            _ => Ok(()),
        });
        for (child, doc) in live.children.iter_mut().zip(written.children) {
            let is_unchanged = self.is_unchanged(child, doc);
            let written = match is_unchanged && child.children.is_empty() {
                true => Written { own: Some(doc), children: &[] },
                false => Written::node(doc),
            };
            self.walk(child, written, step, is_unchanged);
        }
    }

    fn node(&mut self, live: &mut PatchedNode, written: Written<'_>, is_unchanged: bool) -> Result {
        self.builder.made.push(NodeSlot::of(live.node));
        if let Some(own) = written.own.filter(|_| is_unchanged) {
            self.builder.keep_node(NodeSlot::of(live.node), own);
            return Ok(());
        }
        self.children(live, written)?;
        if let Some(own) = written.own {
            own.table()?;
            own.list_at("children")?;
        }
        if written.has_only_keys(&live.keys) {
            written.own.iter().for_each(|own| self.builder.keep_keys(NodeSlot::of(live.node), own));
            return Ok(());
        }
        let mut keys = written.keys();
        if let Some(own) = written.own {
            // The name goes too, for the builder to know the node by.
            let is_news = |key: &str, value: &Doc| {
                let is_list = matches!(key, "children" | "components" | "actions");
                key == "name" || !is_list && live.keys.get(key) != Some(&value.to_value())
            };
            let (slot, news) = (NodeSlot::of(live.node), only(own, is_news));
            match self.builder.set_keys(slot, &news) {
                Err(_) if self.scene_files.plugins.editing => self.each_key(slot, &news, &mut keys),
                set => set?,
            }
        }
        for (key, _) in live.keys.entries().iter().filter(|(key, _)| keys.get(key).is_none()) {
            self.reset(live.node, key)?;
        }
        live.keys = keys;
        Ok(())
    }

    /// Sets the keys that are right. Those that are not become nil in `keys`, to be tried again.
    fn each_key(&mut self, slot: NodeSlot, doc: &Doc, keys: &mut Value) {
        for (key, _) in doc.table().unwrap_or_default() {
            let set = self.builder.set_keys(slot, &only(doc, |other, _| other == key));
            if set.is_err() && keys.get(key).is_some() {
                keys.insert(key, Value::Nil);
            }
            self.attempt(|_| set);
        }
    }

    fn reset(&self, node: NodeId, key: &str) -> Result {
        let (scene_files, slot) = (self.scene_files, NodeSlot::of(node));
        match FIELD_NAMES.iter().find(|(name, _)| *name == key).map(|named| named.1) {
            None => scene_files.scene.borrow_mut().set_name(slot, ""),
            Some(NodeField::SIZE) => scene_files.scene.borrow_mut().use_natural_size(slot),
            Some(NodeField::ANCHOR) => {
                let giver =
                    scene_files.components.find_component(slot, |kind| kind.info.anchor.is_some());
                let anchor =
                    giver.and_then(|id| scene_files.components.component(id).ok()?.1.info.anchor);
                scene_files.scene.borrow_mut().set_flag(slot, NodeFlags::ANCHOR_GIVEN, false);
                scene_files.scene.borrow_mut().suggest_anchor(slot, anchor.unwrap_or_default());
                // A frame may have an anchor of its own, which setting it again brings back.
                if let Some(id) = giver
                    && let Some(key) = &scene_files.components.component(id)?.1.roles.frame
                    && let Some(frame) = scene_files.components.component_properties(id)?.get(key)
                {
                    scene_files.components.set_component_property(
                        id,
                        key,
                        Wire::new(&frame.to_buffer()),
                    )?;
                }
            }
            Some(field) => {
                scene_files.nodes.set_field(node, field, Scene::new().get(STAGE, field)?)?
            }
        }
        Ok(())
    }

    /// Leaves `live.children` in step with the file's, the new ones still empty.
    fn children(&mut self, live: &mut PatchedNode, written: Written<'_>) -> Result {
        if live.children.is_empty() && written.children.is_empty() {
            return Ok(());
        }
        let is_same = |child: &PatchedNode, doc: &Doc| {
            let written = || Written::node(doc);
            self.is_unchanged(child, doc)
                || written().has_only_keys(&child.keys)
                    && written().has_components(&child.components)
        };
        let of_old = |child: &PatchedNode| {
            node_match_keys(&child.keys, child.components.iter().map(|it| it.0.clone()).collect())
        };
        let of_new = |doc: &Doc| {
            node_match_keys(&Written::node(doc).keys(), Written::node(doc).components().collect())
        };
        let paired = pair_lists((&live.children, written.children), is_same, (of_old, of_new));
        if paired.iter().copied().eq((0..live.children.len()).map(Some)) {
            return Ok(());
        }
        self.has_made_nodes |= paired.contains(&None);
        let mut old: Vec<_> = live.children.drain(..).map(Some).collect();
        for place in &paired {
            live.children.push(match place.and_then(|place| old[place].take()) {
                Some(child) => child,
                None => PatchedNode {
                    node: self.scene_files.nodes.create_node(live.node)?,
                    ..PatchedNode::default()
                },
            });
        }
        old.into_iter()
            .flatten()
            .for_each(|child| drop(self.scene_files.nodes.destroy_node(child.node)));
        if paired.is_sorted() && !paired.contains(&None) {
            return Ok(());
        }
        // As after a fresh build, those that the game has added come last.
        let scene = &mut *self.scene_files.scene.borrow_mut();
        let present: Vec<_> = scene.children(NodeSlot::of(live.node)).collect();
        let listed: Vec<_> =
            live.children.iter().filter_map(|it| scene.living(it.node).ok()).collect();
        let (here, in_file): (FxHashSet<_>, FxHashSet<_>) =
            (present.iter().collect(), listed.iter().collect());
        let first = listed.iter().filter(|slot| here.contains(slot));
        for &slot in first.chain(present.iter().filter(|slot| !in_file.contains(slot))) {
            let is_stencil = scene.has(slot, NodeFlags::STENCIL);
            if !is_stencil {
                scene.set_parent(slot, NodeSlot::of(live.node))?;
            }
        }
        Ok(())
    }

    fn actions(&mut self, live: &mut PatchedNode, written: Written<'_>) -> Result {
        if live.actions.0 == written.actions() {
            return Ok(());
        }
        let mut started = Vec::new();
        let ran = written
            .list("actions")?
            .iter()
            .try_for_each(|action| self.builder.run_action(action).map(|id| started.push(id)));
        let unwanted = match ran {
            Ok(()) => std::mem::replace(&mut live.actions, (written.actions(), started)).1,
            Err(_) => started,
        };
        let scene = &mut *self.scene_files.scene.borrow_mut();
        for id in unwanted {
            self.scene_files.actions.borrow_mut().control(scene, id, Control::STOP);
        }
        ran
    }
}
