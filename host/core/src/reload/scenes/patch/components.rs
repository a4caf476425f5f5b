//! The part of a patch that adds, removes and changes a node's components.

use copra::{Field, Property, Result, Schema, Value, Wire};
use copra_abi::scene::Field as NodeField;
use copra_abi::{ComponentId, NodeId};

use super::Patch;
use crate::document::{Doc, check, check_fields};
use crate::ids::NodeSlot;
use crate::reload::scenes::pairing::{component_match_keys, pair};
use crate::scene::Scene;
use crate::scene_files::{PatchedNode, RESUME, Written, only};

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
    pub(super) fn components(&mut self, live: &mut PatchedNode, written: Written<'_>) -> Result {
        let docs = written.list("components")?;
        if written.has_components(&live.components) {
            let has_made_nodes = self.has_made_nodes;
            for ((_, id), doc) in live.components.iter().zip(docs).filter(|_| has_made_nodes) {
                self.attempt(|patch| patch.find_lost_nodes(*id, doc));
            }
            return Ok(());
        }
        let paired = match live.components.is_empty() {
            true => vec![None; docs.len()],
            false => pair(
                &live.components.iter().map(|it| component_match_keys(&it.0)).collect::<Vec<_>>(),
                &written.components().map(|it| component_match_keys(&it)).collect::<Vec<_>>(),
            ),
        };
        // In a running game, a slip in a type's name must not cost the component that had it.
        if !self.scene_files.plugins.editing {
            docs.iter().try_for_each(|doc| self.check_type(doc))?;
        }
        let old = std::mem::take(&mut live.components);
        for (_, (_, id)) in old.iter().enumerate().filter(|(at, _)| !paired.contains(&Some(*at))) {
            self.outcome.is_inexact = true;
            self.remove(*id, live.node)?;
        }
        self.outcome.is_inexact |= !paired.iter().flatten().is_sorted();
        for (doc, place) in docs.iter().zip(paired) {
            let mut kept = place.map(|place| old[place].clone());
            self.attempt(|patch| {
                let id = match &kept {
                    Some((before, id)) => patch.properties(*id, before, doc).map(|()| *id)?,
                    None => {
                        patch.check_type(doc).and_then(|()| patch.builder.add_component(doc))?
                    }
                };
                kept = Some((doc.to_value(), id));
                Ok(())
            });
            live.components.extend(kept);
        }
        Ok(())
    }

    fn check_type(&mut self, doc: &Doc) -> Result {
        let ((name, at), types) = (doc.type_name()?, self.scene_files.plugins.types()?);
        if !self.unknown_types.contains_key(name) {
            let Err(error) = types.component(name) else { return Ok(()) };
            self.unknown_types.insert(name.to_owned(), error);
        }
        Err(at.blame(self.unknown_types[name].clone()))
    }

    fn is_there(&self, id: ComponentId) -> bool {
        self.scene_files.components.placement(id).is_ok_and(|place| !place.removed)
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
        if !self.is_there(id) {
            return Ok(());
        }
        if self.has_made_nodes {
            self.find_lost_nodes(id, doc)?;
        }
        if doc.is(before) {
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
        if !self.is_there(id) {
            return Ok(());
        }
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
}
