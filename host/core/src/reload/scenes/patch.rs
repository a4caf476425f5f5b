//! Applying to live nodes what differs between two versions of their file.

use copra::{Error, Field, Property, Result, Schema, Value, Wire};
use copra_abi::actions::Control;
use copra_abi::scene::Field as NodeField;
use copra_abi::{ComponentId, NodeId};
use rustc_hash::FxHashSet;

use super::pairing::{component_match_keys, node_match_keys, pair};
use crate::document::{Doc, check, check_fields};
use crate::ids::NodeSlot;
use crate::scene::{FIELD_NAMES, NodeFlags, STAGE, Scene};
use crate::scene_files::{Builder, PatchedNode, RESUME, SceneFiles, Written, only};

/// A part that cannot be applied is left as it was, and is tried again with the next change.
pub(super) struct Patch {
    scene_files: &'static SceneFiles,
    pub builder: Builder,
    has_made_nodes: bool,
    first_error: Option<Error>,
}

/// Whether a value is written as the names of nodes.
fn names_nodes(schema: &Schema) -> bool {
    match schema {
        Schema::Optional { of } | Schema::List { of, .. } | Schema::Map { of } => names_nodes(of),
        _ => *schema == Schema::Node,
    }
}

fn holds_lost_node(scene: &Scene, value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(|item| holds_lost_node(scene, item)),
        Value::Record(entries) => entries.iter().any(|(_, item)| holds_lost_node(scene, item)),
        _ => value.to::<NodeId>().is_ok_and(|node| !node.is_none() && scene.living(node).is_err()),
    }
}

impl Patch {
    pub fn new(scene_files: &'static SceneFiles, root: NodeSlot) -> Self {
        let builder = Builder::new(scene_files, root, None);
        Self { scene_files, builder, has_made_nodes: false, first_error: None }
    }

    /// Applies all that it can, and gives the first failure.
    pub fn apply(mut self, root: &mut PatchedNode, written: Written<'_>) -> Result {
        for step in [Self::node, Self::components, Self::actions] {
            self.walk(root, written, step);
            self.attempt(|patch| patch.builder.link());
        }
        self.first_error.map_or(Ok(()), Err)
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if let Err(error) = step(self) {
            self.first_error.get_or_insert(error);
        }
    }

    /// Takes a step for each node that is still there, parents first.
    fn walk(
        &mut self,
        live: &mut PatchedNode,
        written: Written<'_>,
        step: fn(&mut Self, &mut PatchedNode, Written<'_>) -> Result,
    ) {
        if self.scene_files.scene.borrow().living(live.node).is_ok() {
            self.builder.current = NodeSlot::of(live.node);
            self.attempt(|patch| step(patch, live, written));
            for (child, doc) in live.children.iter_mut().zip(written.children) {
                self.walk(child, Written::node(doc), step);
            }
        }
    }

    fn node(&mut self, live: &mut PatchedNode, written: Written<'_>) -> Result {
        self.builder.made.push(NodeSlot::of(live.node));
        self.children(live, written)?;
        let keys = written.keys();
        if let Some(own) = written.own {
            own.table()?;
            own.list_at("children")?;
            // The name goes too, for the builder to know the node by.
            let is_news = |key: &str, value: &Doc| {
                let is_list = matches!(key, "children" | "components" | "actions");
                key == "name" || !is_list && live.keys.get(key) != Some(&value.to_value())
            };
            self.builder.set_keys(NodeSlot::of(live.node), &only(own, is_news))?;
        }
        for (key, _) in live.keys.entries().iter().filter(|(key, _)| keys.get(key).is_none()) {
            self.reset(live.node, key)?;
        }
        live.keys = keys;
        Ok(())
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
        let of_old = |child: &PatchedNode| {
            node_match_keys(&child.keys, child.components.iter().map(|it| it.0.clone()).collect())
        };
        let of_new = |doc| {
            node_match_keys(&Written::node(doc).keys(), Written::node(doc).components().collect())
        };
        let paired = pair(
            &live.children.iter().map(of_old).collect::<Vec<_>>(),
            &written.children.iter().map(of_new).collect::<Vec<_>>(),
        );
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

    fn components(&mut self, live: &mut PatchedNode, written: Written<'_>) -> Result {
        let docs = written.list("components")?;
        let paired = pair(
            &live.components.iter().map(|it| component_match_keys(&it.0)).collect::<Vec<_>>(),
            &written.components().map(|it| component_match_keys(&it)).collect::<Vec<_>>(),
        );
        // A slip in a type's name must not cost the component that had it.
        for doc in docs {
            let (name, at) = doc.type_name()?;
            self.scene_files.plugins.types()?.component(name).map_err(|error| at.blame(error))?;
        }
        let old = std::mem::take(&mut live.components);
        for (_, (_, id)) in old.iter().enumerate().filter(|(at, _)| !paired.contains(&Some(*at))) {
            self.remove(*id, live.node)?;
        }
        for (doc, place) in docs.iter().zip(paired) {
            let mut kept = place.map(|place| old[place].clone());
            self.attempt(|patch| {
                let id = match &kept {
                    Some((before, id)) => patch.properties(*id, before, doc).map(|()| *id)?,
                    None => patch.builder.add_component(doc)?,
                };
                kept = Some((doc.to_value(), id));
                Ok(())
            });
            live.components.extend(kept);
        }
        Ok(())
    }

    /// Takes back the anchor and the size that the last picture gave its node, too.
    fn remove(&self, id: ComponentId, node: NodeId) -> Result {
        let scene_files = self.scene_files;
        let Ok((_, kind)) = scene_files.components.component(id) else { return Ok(()) };
        scene_files.components.remove_component(id)?;
        let other_picture = scene_files
            .components
            .find_component(NodeSlot::of(node), |kind| kind.info.anchor.is_some());
        if kind.info.anchor.is_some() && other_picture.is_none() {
            scene_files.scene.borrow_mut().suggest_anchor(NodeSlot::of(node), glam::Vec2::ZERO);
            scene_files.nodes.set_field(node, NodeField::NATURAL_SIZE, [0.0; 3])?;
        }
        Ok(())
    }

    fn properties(&mut self, id: ComponentId, before: &Value, doc: &Doc) -> Result {
        let scene_files = self.scene_files;
        if !scene_files.components.placement(id).is_ok_and(|place| !place.removed) {
            return Ok(());
        }
        if self.has_made_nodes {
            self.find_lost_nodes(id, doc)?;
        }
        if *before == doc.to_value() {
            return Ok(());
        }
        let kind = scene_files.components.component(id)?.1;
        let mut changed = only(doc, |key, value| before.get(key) != Some(&value.to_value()));
        changed.take(RESUME);
        let removed =
            before.entries().iter().map(|(key, _)| key).filter(|key| doc.get(key).is_none());
        if kind.field("enabled").is_none() {
            let switch = changed.take("enabled");
            let switch = switch.map(|it| check(&it, &Schema::Bool, &mut self.builder)?.to());
            let unsaid = removed.clone().any(|key| key == "enabled").then_some(true);
            switch
                .transpose()?
                .or(unsaid)
                .map_or(Ok(()), |on| scene_files.components.set_enabled(id, on))?;
        }
        let as_needed = |field: &Field| {
            let mut field = field.clone();
            field.required &= doc.get(&field.name).is_none();
            field
        };
        let fields: Vec<_> = kind.info.fields.iter().map(as_needed).collect();
        let given = check_fields(&changed, kind.name, &fields, &[], &mut self.builder)?;
        let defaults =
            removed.filter_map(|key| Some((key.clone(), kind.field(key)?.default.clone())));
        let mut changes: Vec<_> = defaults.chain(given.entries().iter().cloned()).collect();
        // One key may be refused only until another has changed too.
        changes.retain(|(key, value)| self.property(id, key, value).is_err());
        changes
            .iter()
            .try_for_each(|(key, value)| self.property(id, key, value))
            .map_err(|it| doc.blame(it))
    }

    /// A node that was moved in the file, or taken out and put back, is a new one with the old name.
    fn find_lost_nodes(&mut self, id: ComponentId, doc: &Doc) -> Result {
        let scene_files = self.scene_files;
        let fields = &scene_files.components.component(id)?.1.info.fields;
        for field in fields.iter().filter(|field| names_nodes(&field.schema)) {
            let Some(names) = doc.get(&field.name) else { continue };
            let now = scene_files.components.component_properties(id)?;
            let is_lost = now
                .get(&field.name)
                .is_some_and(|it| holds_lost_node(&scene_files.scene.borrow(), it));
            // One that the game has destroyed is not found, and stays lost.
            if is_lost && let Ok(found) = check(names, &field.schema, &mut self.builder) {
                self.property(id, &field.name, &found).map_err(|error| names.blame(error))?;
            }
        }
        Ok(())
    }

    fn property(&self, id: ComponentId, key: &str, value: &Value) -> Result {
        let scene_files = self.scene_files;
        let holds_tree = scene_files.components.component(id)?.1.field(key).is_some_and(|field| {
            match &field.schema {
                Schema::Optional { of } => **of == Schema::NodeTree,
                schema => *schema == Schema::NodeTree,
            }
        });
        let tree =
            holds_tree.then(|| scene_files.components.component_properties(id)).transpose()?;
        scene_files.components.set_component_property(id, key, Wire::new(&value.to_buffer()))?;
        if let Some(tree) = tree.and_then(|all| all.get(key)?.to::<NodeId>().ok()) {
            let _ = scene_files.nodes.destroy_node(tree);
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
