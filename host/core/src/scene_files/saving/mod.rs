//! Writing a running scene or node as a file that builds it again.

mod values;

use std::path::{Path, PathBuf};

use copra::{Buffer, Encoder, Field, Property, Result, Schema, Value, Wire, bail};
use copra_abi::scene::Field as NodeField;
use copra_abi::{ActionId, ComponentId, NodeId};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use values::{node_of, when_given, without_defaults};

use super::SceneFiles;
use super::saved::{ComponentState, NodeState, RESUME, WaitingEvent};
use crate::components::ComponentFlags;
use crate::document::to_text;
use crate::documents::FORMAT;
use crate::ids::NodeSlot;
use crate::paths::{extension, is_document, is_user};
use crate::scene::{FIELD_NAMES, NodeFlags, STAGE, Scene, encode_field};
use crate::wire_checks::check_finite;

/// As deep as the formats' readers go.
const DEEPEST_TOML: usize = 30;
const DEEPEST_JSON: usize = 240;
/// The key of a component's optional property that a scene keeps and a prefab does not. It is read
/// by name, so that a large one can be left out of the component's whole record.
const STATE: &str = "#state";

struct Saver {
    scene_files: &'static SceneFiles,
    /// What paths are relative to. In the data folder there is none: they are asset paths.
    folder: Option<PathBuf>,
    deepest: usize,
    actions: FxHashMap<NodeSlot, Vec<Value>>,
    action_orders: FxHashMap<ActionId, u32>,
    /// None for a prefab, whose instances start afresh.
    running: Option<Running>,
    /// The `property` of the nearest table around the value being saved that has one.
    property: String,
    /// The place in the file of each node that is saved as a child.
    numbers: FxHashMap<NodeSlot, usize>,
    /// Nodes that are saved inside the property that holds them.
    in_properties: FxHashSet<NodeSlot>,
    /// The files of the atlases and the like whose parts are used by name.
    preload: IndexSet<String>,
    /// A new node, which has the defaults.
    blank: Scene,
}

/// What the engine keeps for a scene's nodes and components beside their properties.
struct Running {
    nodes: FxHashMap<NodeId, NodeState>,
    listened_for: FxHashMap<ComponentId, Vec<String>>,
}

impl Running {
    fn of(scene_files: &SceneFiles) -> Result<Self> {
        let mut nodes: FxHashMap<_, NodeState> = FxHashMap::default();
        for (node, path, has_changed) in scene_files.watches.watched() {
            let state = nodes.entry(node).or_default();
            state.changed.extend(has_changed.then(|| path.clone()));
            state.watch.push(path);
        }
        let (events, mut waiting) = (scene_files.events, scene_files.events.waiting());
        waiting.retain(|(.., data)| check_finite(Wire::new(data)).is_ok());
        for (node, name, data) in waiting {
            let event = WaitingEvent { name, data: Wire::new(&data).decode()? };
            nodes.entry(node).or_default().events.push(event);
        }
        Ok(Self { nodes, listened_for: events.listened_for() })
    }
}

impl Saver {
    fn children(&self, slot: NodeSlot) -> Vec<NodeSlot> {
        let scene = self.scene_files.scene.borrow();
        let is_saved = |child: &NodeSlot| {
            !scene.has(*child, NodeFlags::INTERNAL) && !self.in_properties.contains(child)
        };
        scene.children(slot).filter(is_saved).collect()
    }

    fn components(&self, slot: NodeSlot) -> Vec<ComponentId> {
        self.scene_files
            .components
            .table
            .borrow()
            .of(&self.scene_files.scene.borrow(), slot)
            .collect()
    }

    fn properties(&self, id: ComponentId) -> Result<Value> {
        self.scene_files
            .components
            .component_properties(id)
            .map_err(|error| error.context("cannot save"))
    }

    /// Numbers the nodes as the reader will.
    fn number_nodes(&mut self, root: NodeSlot) -> Result {
        let mut waiting = vec![root];
        while let Some(slot) = waiting.pop() {
            self.numbers.insert(slot, self.numbers.len());
            for id in self.components(slot) {
                let is_tree =
                    |field: &&Field| matches!(when_given(&field.schema), Schema::NodeTree);
                for field in
                    self.scene_files.components.component(id)?.1.info.fields.iter().filter(is_tree)
                {
                    let tree = self.properties(id)?.get(&field.name).and_then(node_of);
                    self.in_properties.extend(
                        tree.and_then(|tree| self.scene_files.scene.borrow().living(tree).ok()),
                    );
                }
            }
            waiting.extend(self.children(slot).into_iter().rev());
        }
        Ok(())
    }

    fn node(&mut self, slot: NodeSlot, depth: usize, children_key: &str) -> Result<Value> {
        if depth > self.deepest {
            bail!(
                "the tree is over {} deep, which the file cannot hold (JSON holds {DEEPEST_JSON})",
                self.deepest
            );
        }
        let mut node = self.plain_keys(slot)?;
        let id = self.scene_files.scene.borrow().id(slot);
        if let Some(state) = self.running.as_mut().and_then(|it| it.nodes.remove(&id)) {
            node.insert(RESUME, self.value(&without_defaults(&state), &Schema::Any, depth)?);
        }
        self.scene_files
            .assets
            .attached_assets(slot)
            .into_iter()
            .for_each(|asset| self.note_file_of(asset));
        let components = self
            .components(slot)
            .into_iter()
            .map(|id| self.component(id, depth))
            .collect::<Result<Vec<_>>>()?;
        let actions = self.actions.remove(&slot).unwrap_or_default();
        let actions = actions
            .iter()
            .map(|action| self.value(action, &Schema::Action, depth))
            .collect::<Result<Vec<_>>>()?;
        let children = self
            .children(slot)
            .into_iter()
            .map(|child| self.node(child, depth + 1, "children"))
            .collect::<Result<_>>()?;
        for (key, mut list) in
            [("components", components), ("actions", actions), (children_key, children)]
        {
            list.retain(|item| *item != Value::Nil);
            if !list.is_empty() {
                node.insert(key, Value::List(list));
            }
        }
        Ok(node)
    }

    fn plain_keys(&self, slot: NodeSlot) -> Result<Value> {
        let anchor_giver =
            self.scene_files.components.find_component(slot, |kind| kind.info.anchor.is_some());
        let (scene, mut node) = (self.scene_files.scene.borrow(), Value::record());
        if !scene.name(slot).is_empty() {
            node.insert("name", scene.name(slot).into());
        }
        for (key, field) in FIELD_NAMES {
            let floats = scene.get(slot, field)?;
            let is_given = match field {
                NodeField::SIZE => scene.has(slot, NodeFlags::SIZE_GIVEN),
                NodeField::ANCHOR if scene.has(slot, NodeFlags::ANCHOR_GIVEN) => true,
                // The component will give it again, and may give another with its next frame.
                NodeField::ANCHOR if anchor_giver.is_some() => false,
                _ => floats != self.blank.get(STAGE, field)?,
            };
            if is_given {
                let mut value = Buffer::new();
                encode_field(field, floats, &mut Encoder::new(&mut value));
                node.insert(key, Wire::new(&value).decode()?);
            }
        }
        Ok(node)
    }

    fn component(&mut self, id: ComponentId, depth: usize) -> Result<Value> {
        let (component, kind) = self.scene_files.components.component(id)?;
        if kind.info.internal {
            return Ok(Value::Nil);
        }
        let mut changed = Value::record().with("type", Value::from(kind.name));
        let mut properties = self.properties(id)?;
        if kind.field(STATE).is_some() {
            let mut state = Buffer::new();
            match self.running {
                Some(_) => {
                    self.scene_files.components.get_component_property(id, STATE, &mut state)?
                }
                None => Encoder::new(&mut state).nil(),
            }
            properties.insert(STATE, Wire::new(&state).decode()?);
        }
        for (key, value) in properties.entries() {
            if kind.field(key).is_none_or(|field| field.required || field.default != *value) {
                changed.insert(key, value.clone());
            }
        }
        if !self.scene_files.components.placement(id)?.enabled && kind.field("enabled").is_none() {
            changed.insert("enabled", Value::Bool(false));
        }
        if let Some(running) = &mut self.running {
            let started = component.is(ComponentFlags::STARTED | ComponentFlags::RESUMED);
            let listen = running.listened_for.remove(&id).unwrap_or_default();
            let state = ComponentState { started, listen };
            if state != ComponentState::default() {
                changed.insert(RESUME, without_defaults(&state));
            }
        }
        // A component may give itself a number that no file can hold.
        check_finite(Wire::new(&changed.to_buffer())).map_err(|error| {
            let whose = self.scene_files.scene.borrow().describe(component.node);
            error.context(kind.name).context(format!("cannot save {whose}"))
        })?;
        self.record(&changed, &kind.info.fields, depth)
    }
}

impl SceneFiles {
    /// Writes to a `user://` path, or to one of the system's.
    pub fn save(&'static self, node: NodeId, file: &str) -> Result {
        let root = self.scene.borrow().living(node)?;
        if !is_document(file) {
            bail!("{file}: a scene is saved as a .toml or a .json file");
        }
        let path =
            (!is_user(file)).then(|| self.files.raw.disk.absolute(file.as_ref())).transpose()?;
        let json = extension(file) == "json";
        let is_scene = self.scene.borrow().has(root, NodeFlags::SCENE);
        let mut saver = Saver {
            scene_files: self,
            folder: path.and_then(|path| Some(Path::new(&*path).parent()?.to_owned())),
            deepest: if json { DEEPEST_JSON } else { DEEPEST_TOML },
            actions: self.actions.borrow().saved()?,
            action_orders: self.actions.borrow().orders(),
            running: is_scene.then(|| Running::of(self)).transpose()?,
            property: String::new(),
            numbers: FxHashMap::default(),
            in_properties: FxHashSet::default(),
            preload: IndexSet::new(),
            blank: Scene::new(),
        };
        saver.number_nodes(root)?;
        let own = saver.node(root, 0, if is_scene { "nodes" } else { "children" })?;
        let mut entries = vec![("format".to_owned(), Value::Int(FORMAT))];
        entries.extend(
            (!saver.preload.is_empty())
                .then(|| ("preload".to_owned(), Vec::from_iter(saver.preload).to_value())),
        );
        if is_scene {
            entries.extend(
                self.director
                    .settings_of(root)
                    .to_value()
                    .entries()
                    .iter()
                    .filter(|(_, value)| *value != Value::Nil)
                    .cloned(),
            );
            let (nodes, own): (Vec<_>, Vec<_>) =
                own.entries().iter().cloned().partition(|(key, _)| key == "nodes");
            entries.extend((!own.is_empty()).then(|| ("root".to_owned(), Value::Record(own))));
            entries.extend(nodes);
        } else {
            entries.extend_from_slice(own.entries());
        }
        let text = to_text(&Value::Record(entries), json)?;
        if is_user(file) {
            return self.documents.change_user_file(file, Some(text.as_bytes()));
        }
        self.documents.forget_documents();
        self.files.raw.disk.write(file.as_ref(), text.as_bytes())
    }
}
