//! Writing a running scene or node as a file that builds it again.

use std::path::{Path, PathBuf};

use copra::{Buffer, Encoder, Field, HandleKind, Property, Result, Schema, Value, Wire, bail};
use copra_abi::scene::Field as NodeField;
use copra_abi::{AssetId, ComponentId, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::prefab::{FORMAT, is_document};
use super::properties::encode_field;
use crate::actions::{PLACE, builtin_types};
use crate::document::to_text;
use crate::paths;
use crate::scene::{FIELD_NAMES, Scene, flag};
use crate::wire_checks::check_finite;

/// As deep as the formats' readers go.
const DEEPEST_TOML: usize = 30;
const DEEPEST_JSON: usize = 240;

struct Saver {
    engine: &'static Engine,
    folder: PathBuf,
    deepest: usize,
    actions: FxHashMap<u32, Vec<Value>>,
    /// The place in the file of each node that is saved as a child.
    numbers: FxHashMap<u32, usize>,
    /// Nodes that are saved inside the property that holds them.
    in_properties: FxHashSet<u32>,
    /// The files of the atlases and the like whose parts are used by name.
    preload: Vec<String>,
    /// A new node, which has the defaults.
    blank: Scene,
}

fn node_of(value: &Value) -> Option<NodeId> {
    if let Value::Handle(HandleKind::NODE, bits) = *value { Some(bits.into()) } else { None }
}

fn when_given(schema: &Schema) -> &Schema {
    if let Schema::Optional { of } = schema { of } else { schema }
}

impl Saver {
    fn children(&self, slot: u32) -> Vec<u32> {
        let scene = self.engine.scene.borrow();
        // A name that starts with `#` marks what a component makes for itself.
        let is_saved = |child: &u32| {
            !scene.name(*child).starts_with('#') && !self.in_properties.contains(child)
        };
        scene.children(slot).filter(is_saved).collect()
    }

    fn components(&self, slot: u32) -> Vec<ComponentId> {
        self.engine.components.borrow().of(&self.engine.scene.borrow(), slot).collect()
    }

    fn properties(&self, id: ComponentId) -> Result<Value> {
        self.engine.component_properties(id).map_err(|error| error.context("cannot save"))
    }

    /// Numbers the nodes as the reader will.
    fn survey(&mut self, root: u32) -> Result {
        let mut waiting = vec![root];
        while let Some(slot) = waiting.pop() {
            self.numbers.insert(slot, self.numbers.len());
            for id in self.components(slot) {
                let is_tree =
                    |field: &&Field| matches!(when_given(&field.schema), Schema::NodeTree);
                for field in self.engine.component(id)?.1.info.fields.iter().filter(is_tree) {
                    let tree = self.properties(id)?.get(&field.name).and_then(node_of);
                    self.in_properties
                        .extend(tree.and_then(|tree| self.engine.scene.borrow().living(tree).ok()));
                }
            }
            waiting.extend(self.children(slot).into_iter().rev());
        }
        Ok(())
    }

    fn node(&mut self, slot: u32, depth: usize, children_key: &str) -> Result<Value> {
        if depth > self.deepest {
            bail!(
                "the tree is over {} deep, which the file cannot hold (JSON holds {DEEPEST_JSON})",
                self.deepest
            );
        }
        let mut node = self.plain_keys(slot)?;
        self.engine.attached_assets(slot).into_iter().for_each(|asset| self.note_file_of(asset));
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

    fn plain_keys(&self, slot: u32) -> Result<Value> {
        let (scene, mut node) = (self.engine.scene.borrow(), Value::record());
        if !scene.name(slot).is_empty() {
            node.insert("name", scene.name(slot).into());
        }
        for (key, field) in FIELD_NAMES {
            let floats = scene.get(slot, field)?;
            let is_given = match field {
                NodeField::SIZE => scene.has(slot, flag::SIZE_GIVEN),
                NodeField::ANCHOR if scene.has(slot, flag::ANCHOR_GIVEN) => true,
                _ => floats != self.blank.get(0, field)?,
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
        let (component, kind) = self.engine.component(id)?;
        let mut changed = Value::record().with("type", Value::from(kind.name));
        for (key, value) in self.properties(id)?.entries() {
            if kind.field(key).is_none_or(|field| field.required || field.default != *value) {
                changed.insert(key, value.clone());
            }
        }
        if !self.engine.placement(id)?.enabled && kind.field("enabled").is_none() {
            changed.insert("enabled", Value::Bool(false));
        }
        // A component may give itself a number that no file can hold.
        check_finite(Wire::new(&changed.to_buffer())).map_err(|error| {
            let whose = self.engine.scene.borrow().describe(component.node);
            error.context(kind.name).context(format!("cannot save {whose}"))
        })?;
        self.record(&changed, &kind.info.fields, depth)
    }

    fn record(&mut self, record: &Value, fields: &[Field], depth: usize) -> Result<Value> {
        let mut entries = Vec::new();
        for (key, value) in record.entries().iter().filter(|(key, _)| key != PLACE) {
            let field = fields.iter().find(|field| field.name == *key);
            match self.value(value, field.map_or(&Schema::Any, |field| &field.schema), depth)? {
                // What it cannot do without is not in the file, so neither is it.
                Value::Nil if *value != Value::Nil && field.is_some_and(|field| field.required) => {
                    return Ok(Value::Nil);
                }
                Value::Nil
                    if !field.is_some_and(|field| {
                        matches!(field.schema, Schema::Optional { .. })
                            && field.default != Value::Nil
                    }) => {}
                saved => entries.push((key.clone(), saved)),
            }
        }
        Ok(Value::Record(entries))
    }

    /// A value as a file has it, or nil if it has no form there.
    fn value(&mut self, value: &Value, schema: &Schema, depth: usize) -> Result<Value> {
        let type_name =
            value.get("type").and_then(|name| name.to::<String>().ok()).unwrap_or_default();
        Ok(match (when_given(schema), value) {
            (Schema::Path, Value::Text(path)) => Value::Text(self.path(path)),
            (Schema::Part, Value::Text(name)) => Value::Text(self.part(name)),
            (Schema::NodeTree, _) => {
                match node_of(value).filter(|tree| self.in_properties.contains(&tree.index)) {
                    Some(tree) => self.node(tree.index, depth + 2, "children")?,
                    None => Value::Nil,
                }
            }
            // An empty name is no node, which keeps an action whose target has gone.
            (Schema::Node, _) => Value::Text(
                node_of(value).and_then(|node| self.reference(node)).unwrap_or_default(),
            ),
            (Schema::Component { of }, _) => {
                Value::Text(self.holder(value, of).unwrap_or_default())
            }
            (_, Value::Handle(..)) => Value::Nil,
            (Schema::Action, Value::Record(_)) => {
                let types = self.engine.types()?;
                let fields = match builtin_types().iter().find(|builtin| builtin.name == type_name)
                {
                    Some(builtin) => &builtin.fields,
                    None => types.actions[types.action(&type_name)?].schema.fields(),
                };
                self.record(value, fields, depth)?
            }
            (Schema::Variants { variants }, _) => {
                let variant = variants.iter().find(|variant| variant.name == type_name);
                self.record(value, variant.map_or(&[], |variant| &variant.fields), depth)?
            }
            (Schema::Map { of }, Value::Record(entries)) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| Ok((key.clone(), self.value(value, of, depth)?)));
                Value::Record(entries.collect::<Result<_>>()?)
            }
            (schema, Value::Record(_)) => self.record(value, schema.fields(), depth)?,
            (schema, Value::List(items)) => {
                let of = if let Schema::List { of, .. } = schema { of } else { &Schema::Any };
                let saved = items
                    .iter()
                    .map(|item| self.value(item, of, depth))
                    .collect::<Result<Vec<_>>>()?;
                let is_lost = items
                    .iter()
                    .zip(&saved)
                    .any(|(item, saved)| *saved == Value::Nil && *item != Value::Nil);
                if is_lost { Value::Nil } else { Value::List(saved) }
            }
            _ => value.clone(),
        })
    }

    /// A reference to a component's node, if that leads to the component.
    fn holder(&self, component: &Value, of: &str) -> Option<String> {
        let Value::Handle(HandleKind::COMPONENT, bits) = *component else { return None };
        let node = self.engine.placement(bits.into()).ok()?.node;
        let first = self.engine.find_component(node.index, |kind| kind.name == of)?;
        self.reference(node).filter(|_| u64::from(first) == bits)
    }

    fn reference(&self, node: NodeId) -> Option<String> {
        let scene = self.engine.scene.borrow();
        let slot = scene.living(node).ok()?;
        let numbered = self.numbers.get(&slot).map(|number| format!("@{number}"));
        numbered.or_else(|| {
            Some(scene.name(slot).to_owned()).filter(|name| {
                !name.is_empty() && scene.lineage(slot).any(|it| self.in_properties.contains(&it))
            })
        })
    }

    fn path(&self, path: &str) -> String {
        let Ok(file) = self
            .engine
            .files
            .locate(path, None)
            .or_else(|_| self.engine.files.locate(path, Some(1)))
        else {
            return path.to_owned();
        };
        let way = paths::relative(Path::new(&*file.without_suffix()), &self.folder);
        if way.contains(['.', '/']) { way } else { format!("./{way}") }
    }

    fn part(&mut self, name: &str) -> String {
        if let Some((file, part)) = name.rsplit_once('#').filter(|(file, _)| file.contains('.')) {
            return format!("{}#{part}", self.path(file));
        }
        let wholes = self.engine.assets.borrow().cache.wholes_with(name);
        wholes.into_iter().for_each(|whole| self.note_file_of(whole));
        name.to_owned()
    }

    fn note_file_of(&mut self, asset: AssetId) {
        for file in self.engine.assets.borrow().cache.files_behind(asset) {
            let path = self.path(&file.without_suffix());
            if !self.preload.contains(&path) {
                self.preload.push(path);
            }
        }
    }
}

impl Engine {
    pub fn save(&'static self, node: NodeId, file: &Path) -> Result {
        let (root, path) = (self.scene.borrow().living(node)?, paths::absolute(file)?);
        if !is_document(&path) {
            bail!("{}: a scene is saved as a .toml or a .json file", file.display());
        }
        let json = paths::extension(file) == "json";
        let mut saver = Saver {
            engine: self,
            folder: Path::new(&*path).parent().unwrap_or(Path::new("")).to_owned(),
            deepest: if json { DEEPEST_JSON } else { DEEPEST_TOML },
            actions: self.actions.borrow().saved()?,
            numbers: FxHashMap::default(),
            in_properties: FxHashSet::default(),
            preload: Vec::new(),
            blank: Scene::new(),
        };
        saver.survey(root)?;
        let is_scene = self.scene.borrow().has(root, flag::SCENE);
        let own = saver.node(root, 0, if is_scene { "nodes" } else { "children" })?;
        let mut entries = vec![("format".to_owned(), Value::Int(FORMAT))];
        entries.extend(
            (!saver.preload.is_empty()).then(|| ("preload".to_owned(), saver.preload.to_value())),
        );
        if is_scene {
            entries.extend(
                self.settings_of(root)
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
        self.forget_documents();
        paths::write_whole(file, to_text(&Value::Record(entries), json)?.as_bytes())
    }
}
