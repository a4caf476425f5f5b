//! Bringing live nodes in line with the scene or prefab that they were built from.
//!
//! Only what differs between the two versions of the file is applied, so the game's handles, and
//! whatever else it has done to the nodes, stay as they are.

use std::collections::VecDeque;

use copra::{AssetPath, Error, Field, Properties, Property, Result, Schema, Value, Wire};
use copra_abi::actions::Control;
use copra_abi::scene::Field as NodeField;
use copra_abi::{ActionId, ComponentId, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::{Data, Doc, check, check_fields};
use crate::engine::scene_file::Builder;
use crate::engine::{Engine, SceneSettings};
use crate::scene::{FIELD_NAMES, Scene, flag};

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

/// A node as a file has it. A scene keeps its own keys and its children apart.
#[derive(Clone, Copy)]
struct Written<'a> {
    own: Option<&'a Doc>,
    children: &'a [Doc],
}

impl<'a> Written<'a> {
    fn node(doc: &'a Doc) -> Self {
        Self { own: Some(doc), children: doc.list_at("children").unwrap_or_default() }
    }

    fn root(source: &Source, doc: &'a Doc) -> Result<Self> {
        match source {
            Source::Scene(_) => Ok(Self { own: doc.get("root"), children: doc.list_at("nodes")? }),
            Source::Node(_) => Ok(Self::node(doc)),
        }
    }

    fn list(self, key: &str) -> Result<&'a [Doc]> {
        self.own.map_or(Ok(&[]), |own| own.list_at(key))
    }

    fn keys(self) -> Value {
        let is_plain = |key: &str| key == "name" || FIELD_NAMES.iter().any(|it| it.0 == key);
        self.own.map_or(Value::record(), |own| only(own, |key, _| is_plain(key)).to_value())
    }

    fn components(self) -> impl Iterator<Item = Value> {
        self.list("components").unwrap_or_default().iter().map(Doc::to_value)
    }

    fn actions(self) -> Option<Value> {
        self.own?.get("actions").map(Doc::to_value)
    }
}

/// A table with some of its keys.
fn only(doc: &Doc, keep: impl Fn(&str, &Doc) -> bool) -> Doc {
    let entries = doc.table().unwrap_or_default().iter().filter(|(key, value)| keep(key, value));
    Doc { origin: doc.origin.clone(), data: Data::Table(entries.cloned().collect()) }
}

/// For each new item, the old one that it is a version of. Items are told apart by each of their
/// likenesses in turn, and those that are alike are paired in order.
fn pair<const N: usize>(
    old: &[[Option<String>; N]],
    new: &[[Option<String>; N]],
) -> Vec<Option<usize>> {
    let (mut paired, mut taken) = (vec![None; new.len()], vec![false; old.len()]);
    for pass in 0..N {
        let mut free: FxHashMap<&String, VecDeque<usize>> = FxHashMap::default();
        for (place, item) in old.iter().enumerate().filter(|(place, _)| !taken[*place]) {
            item[pass]
                .iter()
                .for_each(|likeness| free.entry(likeness).or_default().push_back(place));
        }
        for (item, found) in new.iter().zip(&mut paired).filter(|(_, found)| found.is_none()) {
            *found = item[pass].as_ref().and_then(|likeness| free.get_mut(likeness)?.pop_front());
            found.iter().for_each(|&place| taken[place] = true);
        }
    }
    paired
}

fn node_likeness(keys: &Value, components: Vec<Value>) -> [Option<String>; 3] {
    let types: Vec<_> = components.iter().map(|component| component.get("type")).collect();
    let name = keys.get("name").map(|name| format!("{name:?}"));
    let by_types = name.is_none().then(|| format!("{types:?}"));
    [Some(format!("{keys:?}{components:?}")), name, by_types]
}

fn component_likeness(written: &Value) -> [Option<String>; 2] {
    [Some(format!("{written:?}")), Some(format!("{:?}", written.get("type")))]
}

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

/// A part that cannot be applied is left as it was, and is tried again with the next change.
struct Patch {
    engine: &'static Engine,
    builder: Builder,
    first_error: Option<Error>,
}

impl Patch {
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if let Err(error) = step(self) {
            self.first_error.get_or_insert(error);
        }
    }

    /// Takes a step for each node that is still there, parents first.
    fn walk(
        &mut self,
        live: &mut Live,
        written: Written<'_>,
        step: fn(&mut Self, &mut Live, Written<'_>) -> Result,
    ) {
        if self.engine.scene.borrow().living(live.node).is_ok() {
            self.builder.current = live.node.index;
            self.attempt(|patch| step(patch, live, written));
            for (child, doc) in live.children.iter_mut().zip(written.children) {
                self.walk(child, Written::node(doc), step);
            }
        }
    }

    fn node(&mut self, live: &mut Live, written: Written<'_>) -> Result {
        self.builder.made.push(live.node.index);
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
            self.builder.set_keys(live.node.index, &only(own, is_news))?;
        }
        for (key, _) in live.keys.entries().iter().filter(|(key, _)| keys.get(key).is_none()) {
            self.reset(live.node, key)?;
        }
        live.keys = keys;
        Ok(())
    }

    fn reset(&self, node: NodeId, key: &str) -> Result {
        let (engine, slot) = (self.engine, node.index);
        match FIELD_NAMES.iter().find(|(name, _)| *name == key).map(|named| named.1) {
            None => engine.scene.borrow_mut().set_name(slot, ""),
            Some(NodeField::SIZE) => engine.scene.borrow_mut().use_natural_size(slot),
            Some(NodeField::ANCHOR) => {
                let giver = engine.find_component(slot, |kind| kind.info.anchor.is_some());
                let anchor = giver.and_then(|id| engine.component(id).ok()?.1.info.anchor);
                let scene = &mut *engine.scene.borrow_mut();
                scene.set_flag(slot, flag::ANCHOR_GIVEN, false);
                scene.suggest_anchor(slot, anchor.unwrap_or_default());
            }
            Some(field) => engine.set_field(node, field, Scene::new().get(0, field)?)?,
        }
        Ok(())
    }

    /// Leaves `live.children` in step with the file's, the new ones still empty.
    fn children(&mut self, live: &mut Live, written: Written<'_>) -> Result {
        let of_old = |child: &Live| {
            node_likeness(&child.keys, child.components.iter().map(|it| it.0.clone()).collect())
        };
        let of_new = |doc| {
            node_likeness(&Written::node(doc).keys(), Written::node(doc).components().collect())
        };
        let paired = pair(
            &live.children.iter().map(of_old).collect::<Vec<_>>(),
            &written.children.iter().map(of_new).collect::<Vec<_>>(),
        );
        let mut old: Vec<_> = live.children.drain(..).map(Some).collect();
        for place in &paired {
            live.children.push(match place.and_then(|place| old[place].take()) {
                Some(child) => child,
                None => Live { node: self.engine.create_node(live.node)?, ..Live::default() },
            });
        }
        old.into_iter().flatten().for_each(|child| drop(self.engine.destroy_node(child.node)));
        if paired.is_sorted() && !paired.contains(&None) {
            return Ok(());
        }
        // As after a fresh build, those that the game has added come last.
        let scene = &mut *self.engine.scene.borrow_mut();
        let present: Vec<_> = scene.children(live.node.index).collect();
        let listed: Vec<_> =
            live.children.iter().filter_map(|it| scene.living(it.node).ok()).collect();
        let (here, in_file): (FxHashSet<_>, FxHashSet<_>) =
            (present.iter().collect(), listed.iter().collect());
        let first = listed.iter().filter(|slot| here.contains(slot));
        for &slot in first.chain(present.iter().filter(|slot| !in_file.contains(slot))) {
            let is_stencil = scene.has(slot, flag::STENCIL);
            if !is_stencil {
                scene.set_parent(slot, live.node.index)?;
            }
        }
        Ok(())
    }

    fn components(&mut self, live: &mut Live, written: Written<'_>) -> Result {
        let docs = written.list("components")?;
        let paired = pair(
            &live.components.iter().map(|it| component_likeness(&it.0)).collect::<Vec<_>>(),
            &written.components().map(|it| component_likeness(&it)).collect::<Vec<_>>(),
        );
        // A slip in a type's name must not cost the component that had it.
        for doc in docs {
            let (name, at) = doc.type_name()?;
            self.engine.types()?.component(name).map_err(|error| at.blame(error))?;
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
        let engine = self.engine;
        let Ok((_, kind)) = engine.component(id) else { return Ok(()) };
        engine.remove_component(id)?;
        let other_picture = engine.find_component(node.index, |kind| kind.info.anchor.is_some());
        if kind.info.anchor.is_some() && other_picture.is_none() {
            engine.scene.borrow_mut().suggest_anchor(node.index, glam::Vec2::ZERO);
            engine.set_field(node, NodeField::NATURAL_SIZE, [0.0; 3])?;
        }
        Ok(())
    }

    fn properties(&mut self, id: ComponentId, before: &Value, doc: &Doc) -> Result {
        let engine = self.engine;
        if !engine.placement(id).is_ok_and(|place| !place.removed) || *before == doc.to_value() {
            return Ok(());
        }
        let kind = engine.component(id)?.1;
        let mut changed = only(doc, |key, value| before.get(key) != Some(&value.to_value()));
        let removed =
            before.entries().iter().map(|(key, _)| key).filter(|key| doc.get(key).is_none());
        if kind.field("enabled").is_none() {
            let switch = changed.take("enabled");
            let switch = switch.map(|it| check(&it, &Schema::Bool, &mut self.builder)?.to());
            let unsaid = removed.clone().any(|key| key == "enabled").then_some(true);
            switch.transpose()?.or(unsaid).map_or(Ok(()), |on| engine.set_enabled(id, on))?;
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

    fn property(&self, id: ComponentId, key: &str, value: &Value) -> Result {
        let engine = self.engine;
        let holds_tree =
            engine.component(id)?.1.field(key).is_some_and(|field| match &field.schema {
                Schema::Optional { of } => **of == Schema::NodeTree,
                schema => *schema == Schema::NodeTree,
            });
        let tree = holds_tree.then(|| engine.component_properties(id)).transpose()?;
        engine.set_component_property(id, key, Wire::new(&value.to_buffer()))?;
        if let Some(tree) = tree.and_then(|all| all.get(key)?.to::<NodeId>().ok()) {
            let _ = engine.destroy_node(tree);
        }
        Ok(())
    }

    fn actions(&mut self, live: &mut Live, written: Written<'_>) -> Result {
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
        let scene = &mut *self.engine.scene.borrow_mut();
        for id in unwanted {
            self.engine.actions.borrow_mut().control(scene, id, Control::STOP);
        }
        ran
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
        let Some(mut trail) = builder.trail.take() else { return Ok(()) };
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
        self.forget_documents();
        let mut all =
            self.with_reloading(|it| std::mem::take(&mut it.instances.0)).unwrap_or_default();
        all.retain(|instance| self.scene.borrow().living(instance.root.node).is_ok());
        let results: Vec<_> = all.iter_mut().map(|instance| self.patch(instance)).collect();
        self.with_reloading(|it| it.instances.0.append(&mut all));
        results.into_iter().collect()
    }

    fn patch(&'static self, Instance { source, settings, root }: &mut Instance) -> Result {
        let Ok(slot) = self.scene.borrow().living(root.node) else { return Ok(()) };
        let mut patch =
            Patch { engine: self, builder: Builder::new(self, slot, None), first_error: None };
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
        let written = Written::root(source, &doc)?;
        for step in [Patch::node, Patch::components, Patch::actions] {
            patch.walk(root, written, step);
        }
        patch.first_error.map_or(Ok(()), Err)
    }
}
