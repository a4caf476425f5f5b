//! Building nodes from a document: first the tree, then components, then actions, so that each
//! can name any node.

mod checking;
mod linking;
mod naming;
mod resuming;

use std::cell::RefCell;

pub use checking::is_prefab;
use copra::{AssetPath, Buffer, Encoder, Property, Result, Schema, Value, Wire};
use copra_abi::scene::Field;
use copra_abi::{ActionId, ComponentId, NodeId};
use rustc_hash::FxHashMap;

use super::SceneFiles;
use super::instances::BuildRecord;
use super::saved::{PERSISTENT, RESUME};
use super::written::BuiltFrom;
use crate::actions::{PLACE, Resume, builtin_types};
use crate::display::SceneSettings;
use crate::document::{Doc, Origin, Plain, Resolver, check, check_each_field, check_fields};
use crate::documents::INSTANCE;
use crate::ids::{HOST, NodeSlot};
use crate::nodes::file_in;
use crate::scene::{FIELD_NAMES, field_from_value, node_keys};

const NODE_LISTS: [&str; 7] =
    ["components", "actions", "children", "preload", "prefab", INSTANCE, RESUME];

pub struct Builder {
    scene_files: &'static SceneFiles,
    /// The nodes made so far, in file order.
    pub made: Vec<NodeSlot>,
    names: RefCell<naming::Names>,
    /// For the root of each instance: its place in `made`, and the name that its prefab gave it.
    instances: FxHashMap<NodeSlot, (usize, String)>,
    /// The nodes written inside properties that are being built, outermost first.
    open_trees: Vec<String>,
    /// Where names that the document does not have are looked for.
    outside: Option<NodeSlot>,
    /// The node whose components or actions are being read.
    pub current: NodeSlot,
    links: linking::Links,
    /// Saved actions, by where their file's nodes begin in `made`, and their `order` in that file.
    resumed: FxHashMap<(usize, u32), ActionId>,
    /// Whether this is a prefab that is shown alone, so that the nodes around it are missing.
    pub is_alone: bool,
    /// Kept only under `--watch`.
    pub build_record: Option<BuildRecord>,
    /// For the keys of one node after another, and of one component after another.
    fields: Vec<(Field, Value)>,
    buffer: Buffer,
}

impl Builder {
    pub fn new(
        scene_files: &'static SceneFiles,
        current: NodeSlot,
        outside: Option<NodeSlot>,
    ) -> Self {
        Self {
            scene_files,
            made: Vec::new(),
            names: RefCell::default(),
            instances: FxHashMap::default(),
            open_trees: Vec::new(),
            outside,
            current,
            links: linking::Links::default(),
            resumed: FxHashMap::default(),
            is_alone: false,
            fields: Vec::new(),
            buffer: Buffer::with_capacity(256),
            build_record: scene_files.instances.borrow().as_ref().map(|_| BuildRecord::default()),
        }
    }

    fn id(&self, slot: NodeSlot) -> NodeId {
        self.scene_files.scene.borrow().id(slot)
    }

    pub fn preload(&self, slot: NodeSlot, doc: &Doc) -> Result {
        for entry in doc.list_at("preload")? {
            let path: AssetPath =
                check(entry, &Schema::Path, &mut Plain { bare_names: false })?.to()?;
            let asset = self
                .scene_files
                .assets
                .load_asset("", &path, false)
                .map_err(|error| entry.blame(error))?;
            self.scene_files.assets.attach_asset(slot, asset);
        }
        Ok(())
    }

    pub fn set_keys(&mut self, slot: NodeSlot, doc: &Doc) -> Result {
        // All are checked before any is set.
        let (mut fields, mut name) = (std::mem::take(&mut self.fields), None);
        let (keys, plain) = ((node_keys(), &NODE_LISTS[..]), &mut Plain { bare_names: true });
        check_each_field(doc, "node", keys, plain, |key, value| {
            match FIELD_NAMES.iter().find(|named| named.0 == key) {
                Some(&(_, field)) => fields.push((field, value)),
                None => name = Some(value),
            }
        })?;
        if let Some(Value::Text(name)) = name {
            self.set_name(slot, &name);
        }
        for (field, value) in fields.drain(..) {
            let floats = field_from_value(field, &value)?;
            if field == Field::OPACITY && !(0.0..=255.0).contains(&floats[0]) {
                let error = Wire::new(&value.to_buffer()).mismatch("a number from 0 to 255");
                return Err(doc.blame(error.in_key("opacity")));
            }
            self.scene_files
                .nodes
                .set_field(self.id(slot), field, floats)
                .map_err(|error| doc.blame(error))?;
        }
        self.fields = fields;
        self.note_instance(slot, doc);
        self.preload(slot, doc)
    }

    /// Fills in `root` from `own`, if given, and builds `children` under it.
    fn build<'a>(&mut self, root: NodeSlot, own: Option<&'a Doc>, children: &'a [Doc]) -> Result {
        let mut nodes = Vec::new();
        self.made.push(root);
        if let Some(own) = own {
            self.attempt_keys(root, own)?;
            nodes.push((root, own));
        }
        let mut waiting = vec![(root, children.iter())];
        while let Some((parent, siblings)) = waiting.last_mut() {
            let Some(doc) = siblings.next() else {
                waiting.pop();
                continue;
            };
            let slot = NodeSlot::of(self.scene_files.nodes.create_node(self.id(*parent))?);
            self.made.push(slot);
            self.attempt_keys(slot, doc)?;
            nodes.push((slot, doc));
            waiting.push((slot, doc.list_at("children")?.iter()));
        }
        let (added, mut actions) = (self.add_components(&nodes)?, Vec::new());
        for &(slot, doc) in &nodes {
            actions.extend(doc.list_at("actions")?.iter().map(|action| (slot, action)));
        }
        // Saved actions go on in the order in which they were running.
        actions.sort_by_key(|(_, action)| resuming::order_of(action));
        for (slot, action) in actions {
            self.current = slot;
            self.attempt(|builder| builder.run_action(action).map(drop))?;
        }
        if self.open_trees.is_empty() {
            self.link()?;
        }
        for (slot, saved) in nodes.iter().filter_map(|&(slot, doc)| Some((slot, doc.get(RESUME)?)))
        {
            self.current = slot;
            self.attempt(|builder| builder.resume_node(saved))?;
        }
        self.check_components(added)
    }

    pub fn add_component(&mut self, doc: &Doc) -> Result<ComponentId> {
        let (node, types, (name, at)) =
            (self.id(self.current), self.scene_files.plugins.types()?, doc.type_name()?);
        let kind = &types[types.component(name).map_err(|error| at.blame(error))?];
        // A type with an `enabled` of its own keeps it.
        let switch = doc.get("enabled").filter(|_| kind.field("enabled").is_none());
        let others =
            if switch.is_some() { &["type", RESUME, "enabled"][..] } else { &["type", RESUME] };
        let enabled = switch.map_or(Ok(true), |switch| check(switch, &Schema::Bool, self)?.to())?;
        let id = self.add_linking_later(doc, |this| {
            let mut properties = std::mem::take(&mut this.buffer);
            let (keys, mut checked) = ((&kind.info.fields[..], others), Ok(()));
            properties.clear();
            Encoder::new(&mut properties).record(|out| {
                checked =
                    check_each_field(doc, name, keys, this, |key, value| out.entry(key, &value));
            });
            checked?;
            let added = this.scene_files.components.add_component(
                node,
                name,
                Wire::new(&properties),
                enabled,
            );
            this.buffer = properties;
            added.map_err(|error| doc.blame(error))
        })?;
        self.build_record
            .iter_mut()
            .for_each(|it| it.components.entry(NodeSlot::of(node)).or_default().push(id));
        doc.get(RESUME).map_or(Ok(()), |saved| self.resume_component(id, saved))?;
        Ok(id)
    }

    pub fn run_action(&mut self, doc: &Doc) -> Result<ActionId> {
        let action = self.action(doc)?.with(PLACE, doc.origin.to_string()).to_buffer();
        let id = self
            .scene_files
            .nodes
            .run_action(self.id(self.current), Wire::new(&action), false, HOST)
            .map_err(|error| doc.blame(error))?;
        self.build_record
            .iter_mut()
            .for_each(|it| it.actions.entry(self.current).or_default().push(id));
        let Some(saved) = doc.get("resume") else { return Ok(id) };
        let resume = check(saved, &Resume::schema(), self)?;
        self.scene_files
            .actions
            .borrow_mut()
            .resume(&resume)
            .map_err(|error| saved.blame(error))?;
        self.resumed
            .extend(resuming::order_of(doc).map(|order| ((self.first_of_file(), order), id)));
        Ok(id)
    }

    fn action(&mut self, doc: &Doc) -> Result<Value> {
        let (name, at) = doc.type_name()?;
        let others = ["type", "tag", "resume"];
        let mut action = match builtin_types().iter().find(|builtin| builtin.name == name) {
            Some(builtin) => check_fields(doc, name, &builtin.fields, &others, self)?,
            None => {
                let types = self.scene_files.plugins.types()?;
                let kind = &types[types.action(name).map_err(|error| at.blame(error))?];
                check_fields(doc, name, &kind.keys(), &others, self)?
            }
        };
        action.insert("type", name.into());
        if let Some(tag) = doc.get("tag") {
            action.insert("tag", tag.text()?.into());
        }
        Ok(action)
    }

    /// Where the nodes of the current node's file begin in `made`.
    fn first_of_file(&self) -> usize {
        let scene = self.scene_files.scene.borrow();
        scene
            .self_and_ancestors(self.current)
            .find_map(|above| self.instances.get(&above))
            .map_or(0, |it| it.0)
    }

    /// The node that a reference means. An empty one means none, and so does one to a persistent
    /// node that is not there in this run.
    fn node_at(&self, doc: &Doc) -> Result<Option<NodeSlot>> {
        match doc.text()? {
            "" => Ok(None),
            path if let Some(rest) = path.strip_prefix(PERSISTENT) => {
                let persistent = NodeSlot::of(self.scene_files.director.stage().persistent);
                Ok(self.scene_files.scene.borrow().find(persistent, &format!("./{rest}")).ok())
            }
            _ => match self.find_named_by(doc) {
                Err(_) if self.is_alone && self.scene_files.names_outside.get() => Ok(None),
                found => found.map(Some),
            },
        }
    }
}

impl Resolver for Builder {
    /// A file that is not beside the one that names it is looked for in the asset folders.
    fn resolve_files(&mut self, doc: &Doc, property: &str, value: &mut Value) {
        let Ok(types) = self.scene_files.plugins.types() else { return };
        types.for_files_in(property, value, |text, schema| {
            let is_there = |text: &str| {
                file_in(text, schema)
                    .is_some_and(|it| self.scene_files.files.raw.locate(it, Some(1)).is_ok())
            };
            let leaf = Doc::from_value(text.as_str().into(), &doc.origin);
            if let Ok(Value::Text(beside)) = check(&leaf, schema, &mut Plain { bare_names: true })
                && beside != *text
                && (is_there(&beside) || !is_there(text))
            {
                *text = beside;
            }
        });
    }

    fn resolve(&mut self, doc: &Doc, schema: &Schema) -> Result<Value> {
        match schema {
            Schema::Node => Ok(self.node_at(doc)?.map(|slot| self.id(slot)).to_value()),
            Schema::Handle => self.resolve_handle(doc),
            Schema::Component { of } => self.resolve_component(doc, of),
            Schema::NodeTree => {
                const DEEPEST: usize = 16;
                if self.open_trees.len() == DEEPEST {
                    self.open_trees.sort();
                    self.open_trees.dedup();
                    let places = self.open_trees.join(", ");
                    return Err(doc.error(format!("nodes inside properties nest over {DEEPEST} deep; is there a cycle through {places}?")));
                }
                self.open_trees.push(doc.origin.to_string());
                let (owner, mut doc) = (self.current, doc.clone());
                self.scene_files.documents.expand_prefabs(&mut doc)?;
                let (root, made) =
                    (self.scene_files.nodes.create_node(self.id(owner))?, self.made.len());
                self.build(NodeSlot::of(root), Some(&doc), doc.list_at("children")?)?;
                self.made.truncate(made);
                self.open_trees.pop();
                self.current = owner;
                Ok(root.to_value())
            }
            _ => {
                // Each inner action is checked on its own, so that an error has its own line.
                let action = self.action(doc)?;
                let checked = self
                    .scene_files
                    .nodes
                    .check_action(self.id(self.current), Wire::new(&action.to_buffer()));
                checked.map(|()| action).map_err(|error| doc.blame(error))
            }
        }
    }
}

impl SceneFiles {
    /// Builds in a loose node, which is destroyed if that fails.
    fn build_loose(
        &'static self,
        outside: Option<NodeSlot>,
        build: impl FnOnce(&mut Builder, NodeId) -> Result,
    ) -> Result<NodeId> {
        let root = self.nodes.create_node(NodeId::NONE)?;
        self.nodes
            .lists
            .borrow_mut()
            .building
            .push((NodeSlot::of(root), outside.unwrap_or(NodeSlot::NONE)));
        let built = build(&mut Builder::new(self, NodeSlot::of(root), outside), root);
        self.nodes.lists.borrow_mut().building.pop();
        built.inspect_err(|_| self.nodes.destroy_slot(NodeSlot::of(root)))?;
        Ok(root)
    }

    pub fn build_scene(&'static self, doc: Option<&Doc>) -> Result<NodeId> {
        let Some(doc) = doc else { return self.director.build_empty_scene() };
        self.build_loose(None, |builder, scene| {
            self.director
                .configure_scene(scene, Wire::new(&SceneSettings::read(doc)?.to_buffer()))?;
            builder.attempt(|builder| builder.preload(NodeSlot::of(scene), doc))?;
            if let Some(children) = doc.get("root").and_then(|root| root.get("children")) {
                return Err(children.error("a scene's children go under \"nodes\""));
            }
            builder.build(NodeSlot::of(scene), doc.get("root"), doc.list_at("nodes")?)?;
            self.remember_build(
                &builder.made,
                builder.build_record.take(),
                BuiltFrom::Scene(doc.origin.source.path.clone()),
                doc,
            )
        })
    }

    /// Builds a node, which may be an instance of a prefab, and only then gives it its parent.
    pub fn build_node(&'static self, parent: NodeId, mut doc: Doc) -> Result<NodeId> {
        let outside = Some(self.nodes.parent_slot(parent)?).filter(|&slot| slot != NodeSlot::NONE);
        let source = self.instances.borrow().as_ref().map(|_| BuiltFrom::Node(doc.clone()));
        self.documents.expand_prefabs(&mut doc)?;
        self.build_loose(outside, |builder, root| {
            builder.build(NodeSlot::of(root), Some(&doc), doc.list_at("children")?)?;
            source.map_or(Ok(()), |source| {
                self.remember_build(&builder.made, builder.build_record.take(), source, &doc)
            })?;
            self.nodes.set_parent(root, parent)
        })
    }

    pub fn instantiate(
        &'static self,
        parent: NodeId,
        prefab: &str,
        changes: Value,
    ) -> Result<NodeId> {
        let origin = Origin::labelled(format!("the changes to {prefab}"));
        let doc = Doc::from_value(changes.with("prefab", Value::from(prefab)), &origin);
        self.build_node(parent, doc)
    }

    /// Checks a value that is written as in a scene file, for a node that is already there.
    pub fn check_for(&'static self, node: NodeId, doc: &Doc, schema: &Schema) -> Result<Value> {
        let slot = self.scene.borrow().living(node)?;
        check(doc, schema, &mut Builder::new(self, slot, None))
    }
}
