//! The scene or prefab that a run in edit mode shows. It is built by patching an empty one, so a
//! part that is at fault is left out, and all the rest shows.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use copra::{AssetPath, Context, Error, Properties, Property, Result, Value, Wire};
use copra_abi::NodeId;
use copra_core::display::SceneSettings;
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_core::ids::NodeSlot;
use copra_core::paths::split_number;
use copra_core::reload::{Patch, Patched};
use copra_core::scene::node_keys;
use copra_core::scene_files::{BuiltFrom, PatchedNode, Written, is_prefab};
use serde::Serialize;
use serde_json::Value as Json;

use super::cameras::unscroll_layers;
use super::documents::{in_order, set_as_in};
use super::rereading::reread;

/// No more problems than this are listed.
const MOST_PROBLEMS: usize = 1000;
/// The frames, each of a twentieth of a second, that bring a new scene's particles into view.
const WARM_UP: usize = 20;

#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    node: Option<usize>,
    message: String,
}

pub struct Shown {
    engine: &'static Engine,
    path: AssetPath,
    /// With its prefabs put in. While the file cannot be read, the nodes stay as they were.
    doc: Option<Rc<Doc>>,
    /// Its unsaved text, if nothing else that it was made from has changed since.
    text: Option<String>,
    reading_errors: Vec<Error>,
    scene: NodeId,
    root: PatchedNode,
    is_prefab: bool,
    /// Each node with its depth, in the order of the file.
    pub nodes: Vec<(NodeId, usize)>,
    pub problems: Vec<Problem>,
    /// The properties that have other values than the file gives, by their nodes' indices.
    previews: BTreeMap<usize, BTreeSet<String>>,
    /// Whether the file, or anything that it uses, may have changed.
    needs_reading: bool,
    needs_patching: bool,
    /// Whether each table of `doc` is either new since the last patch, or was part of that one.
    has_patched_tables: bool,
}

/// Has the next patch take a property for changed, whatever the file says of it.
fn forget(node: &mut PatchedNode, property: &str) {
    node.address = None;
    let mut parts = property.split('.');
    let first = parts.next().unwrap_or_default();
    if node_keys().iter().any(|key| key.name == first) {
        return node.keys.insert(first, Value::Nil);
    }
    let (name, number) = split_number(first).unwrap_or((first, 0));
    let name = Value::from(name);
    let mut of_type = node.components.iter_mut().filter(|it| it.0.get("type") == Some(&name));
    if let Some(((written, _), key)) = of_type.nth(number).zip(parts.next()) {
        written.insert(key, Value::Nil);
    }
}

impl Shown {
    pub fn new(engine: &'static Engine, path: AssetPath) -> Self {
        Self {
            engine,
            path,
            doc: None,
            text: None,
            reading_errors: Vec::new(),
            scene: NodeId::NONE,
            root: PatchedNode::default(),
            is_prefab: false,
            nodes: Vec::new(),
            problems: Vec::new(),
            previews: BTreeMap::new(),
            needs_reading: true,
            needs_patching: false,
            has_patched_tables: false,
        }
    }

    pub fn node(&self, index: usize) -> Result<NodeId> {
        let count = self.nodes.len();
        let found = self.nodes.get(index).map(|it| it.0);
        found.context(format_args!("there is no node {index}; the {count} here are counted from 0"))
    }

    pub fn indices(&self) -> HashMap<NodeSlot, usize> {
        self.nodes.iter().enumerate().map(|(index, it)| (NodeSlot::of(it.0), index)).collect()
    }

    fn written<'a>(&self, doc: &'a Doc) -> Result<Written<'a>> {
        match self.is_prefab {
            true => Ok(Written::node(doc)),
            false => Written::root(&BuiltFrom::Scene(self.path.clone()), doc),
        }
    }

    /// The file and line of each node.
    pub fn origins(&self) -> Vec<(String, u32)> {
        let Some(doc) = &self.doc else { return Vec::new() };
        let (mut waiting, mut all) = (Vec::from_iter(self.written(doc)), Vec::new());
        while let Some(written) = waiting.pop() {
            let origin = &written.own.unwrap_or(doc).origin;
            all.push((origin.source.label.clone(), origin.line));
            waiting.extend(written.children.iter().rev().map(Written::node));
        }
        all
    }

    pub fn preview(&mut self, index: usize, property: &str, value: &Json) -> Result {
        set_as_in(self.engine, &self.path, (self.node(index)?, property), value)?;
        self.previews.entry(index).or_default().insert(property.to_owned());
        Ok(())
    }

    pub fn end_previews(&mut self) {
        self.needs_patching |= !self.previews.is_empty();
    }

    fn forget_previews(&mut self) {
        let (mut waiting, mut index) = (vec![&mut self.root], 0);
        while let Some(node) = waiting.pop().filter(|_| !self.previews.is_empty()) {
            self.previews.remove(&index).iter().flatten().for_each(|it| forget(node, it));
            waiting.extend(node.children.iter_mut().rev());
            index += 1;
        }
        self.previews.clear();
    }

    pub fn outdate(&mut self, file: Option<&AssetPath>) {
        self.text.take_if(|_| file != Some(&self.path));
        self.needs_reading = true;
    }

    /// Parses only what differs from the last text.
    fn reread(&mut self, new: &str) -> Option<Doc> {
        let (documents, old) = (self.engine.documents, self.text.take()?);
        // A prefab that is in use has been read in full already.
        if documents.kept.borrow().by_file.contains_key(&self.path) {
            return None;
        }
        let set_text = |text| documents.unsaved.borrow_mut().insert(self.path.clone(), text);
        reread(Rc::into_inner(self.doc.take()?)?, (&old, new), |shortened| {
            let whole = set_text(shortened);
            let (doc, errors) = documents.read_for_check(&self.path);
            whole.and_then(set_text);
            Rc::into_inner(doc.filter(|_| errors.is_empty())?)
        })
    }

    fn read(&mut self) {
        let text = self.engine.documents.unsaved.borrow().get(&self.path).cloned();
        let reread = text.as_deref().and_then(|text| self.reread(text));
        self.has_patched_tables &= reread.is_some();
        let (doc, errors) = match reread {
            Some(doc) => (Some(Rc::new(doc)), Vec::new()),
            None => self.engine.documents.read_for_check(&self.path),
        };
        self.text = text.filter(|_| errors.is_empty());
        (self.doc, self.reading_errors) = (doc, errors);
    }

    /// Brings the nodes in line with the file. True if there was anything to do.
    pub fn update(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.needs_reading) {
            self.read();
        } else if !self.needs_patching {
            return Ok(false);
        }
        self.needs_patching = false;
        self.forget_previews();
        unscroll_layers(self.engine);
        let mut errors: Vec<_> =
            self.reading_errors.iter().map(|it| (NodeSlot::NONE, it.clone())).collect();
        match self.doc.clone().map(|doc| self.apply(&doc)) {
            Some(Ok(patched)) => errors.extend(patched.errors),
            Some(Err(error)) => errors.push((NodeSlot::NONE, error)),
            None if self.scene.is_none() => {
                self.engine.director.open_with(self.engine.director.build_empty_scene()?);
            }
            None => {}
        }
        self.nodes = if self.scene.is_none() { Vec::new() } else { in_order(&self.root) };
        let indices = if errors.is_empty() { HashMap::new() } else { self.indices() };
        let problem = |(slot, error): &(_, Error)| Problem {
            node: indices.get(slot).copied(),
            message: error.to_string(),
        };
        self.problems = errors.iter().take(MOST_PROBLEMS).map(problem).collect();
        Ok(true)
    }

    fn apply(&mut self, doc: &Doc) -> Result<Patched> {
        let engine = self.engine;
        let is_there = engine.scene.borrow().living(self.root.node).is_ok();
        if is_there && self.is_prefab == is_prefab(doc) {
            let patched = self.patch(doc)?;
            if !patched.is_inexact {
                return Ok(patched);
            }
        }
        engine.director.clear_stage();
        (self.scene, self.is_prefab) = (engine.director.build_empty_scene()?, is_prefab(doc));
        let node = if self.is_prefab { engine.nodes.create_node(self.scene)? } else { self.scene };
        self.root = PatchedNode { node, ..PatchedNode::default() };
        let mut patched = self.patch(doc);
        // A component may name an asset that a later one makes.
        if patched.as_ref().is_ok_and(|it| !it.errors.is_empty()) {
            super::atlases::assume_loaded(engine);
            patched = self.patch(doc);
        }
        engine.director.open_with(self.scene);
        (0..WARM_UP).for_each(|_| engine.step(0.05));
        patched
    }

    fn patch(&mut self, doc: &Doc) -> Result<Patched> {
        let (engine, slot) = (self.engine, NodeSlot::of(self.root.node));
        let mut patch = Patch::new(engine.scene_files, slot);
        patch.builder.is_alone = self.is_prefab;
        patch.trusts_addresses = std::mem::take(&mut self.has_patched_tables);
        let configure = || {
            let given = SceneSettings::read(doc)?;
            let keys = SceneSettings::fields().into_iter().map(|field| field.name);
            let all = keys.map(|key| (key.clone(), given.get(&key).cloned().unwrap_or_default()));
            let all = Value::Record(all.collect()).to_buffer();
            engine.director.configure_scene(self.scene, Wire::new(&all))?;
            patch.builder.preload(slot, doc)
        };
        let configured = if self.is_prefab { Ok(()) } else { configure() };
        let written = self.written(doc)?;
        let mut patched = patch.apply(&mut self.root, written);
        self.has_patched_tables = true;
        patched.errors.extend(configured.err().map(|error| (slot, error)));
        Ok(patched)
    }
}
