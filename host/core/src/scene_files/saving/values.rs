//! Values as a saved file has them: with references for handles, and paths that lead from the file.

use std::path::Path;

use copra::{Field, HandleKind, Properties, Result, Schema, Value};
use copra_abi::{AssetId, ComponentId, NodeId};

use super::Saver;
use crate::actions::{PLACE, builtin_types};
use crate::ids::NodeSlot;
use crate::paths::{is_user, relative};
use crate::scene_files::saved::{PERSISTENT, SavedHandle};
use crate::scene_files::textures::save_texture;

pub fn node_of(value: &Value) -> Option<NodeId> {
    if let Value::Handle(HandleKind::NODE, bits) = *value { Some(bits.into()) } else { None }
}

pub fn when_given(schema: &Schema) -> &Schema {
    if let Schema::Optional { of } = schema { of } else { schema }
}

pub fn without_defaults<T: Properties>(record: &T) -> Value {
    let (whole, fields) = (record.to_value(), T::fields());
    let is_default =
        |key, value: &Value| fields.iter().any(|it| it.name == key && it.default == *value);
    let given = whole.entries().iter().filter(|(key, value)| !is_default(key.clone(), value));
    Value::Record(given.cloned().collect())
}

impl Saver {
    pub fn record(&mut self, record: &Value, fields: &[Field], depth: usize) -> Result<Value> {
        let own = record.get("property").and_then(|path| path.to().ok());
        let outer = own.map(|own| std::mem::replace(&mut self.property, own));
        let saved = self.entries(record, fields, depth);
        outer.into_iter().for_each(|outer| self.property = outer);
        saved
    }

    fn entries(&mut self, record: &Value, fields: &[Field], depth: usize) -> Result<Value> {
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
    pub fn value(&mut self, value: &Value, schema: &Schema, depth: usize) -> Result<Value> {
        let type_name =
            value.get("type").and_then(|name| name.to::<String>().ok()).unwrap_or_default();
        Ok(match (when_given(schema), value) {
            (Schema::Path, Value::Text(path)) => Value::Text(self.path(path)),
            (Schema::Part, Value::Text(name)) => Value::Text(self.part(name)),
            (Schema::NodeTree, _) => {
                match node_of(value)
                    .filter(|tree| self.in_properties.contains(&NodeSlot::of(*tree)))
                {
                    Some(tree) => self.node(NodeSlot::of(tree), depth + 2, "children")?,
                    None => Value::Nil,
                }
            }
            // An empty name is no node, which keeps an action whose target has gone.
            (Schema::Node, _) => Value::Text(
                node_of(value).and_then(|node| self.reference(node)).unwrap_or_default(),
            ),
            (Schema::Component { .. }, &Value::Handle(kind, bits)) => {
                match self.place_of(bits.into()) {
                    Some((_, node, 0)) => self.reference(node).map(Value::Text),
                    _ => self.handle(kind, bits),
                }
                .unwrap_or("".into())
            }
            (Schema::Component { .. }, _) => "".into(),
            (_, &Value::Handle(kind, bits)) => self.handle(kind, bits).unwrap_or_default(),
            (Schema::PropertyValue, _) => {
                let (mut value, property) = (value.clone(), self.property.clone());
                self.scene_files.plugins.types()?.for_files_in(
                    &property,
                    &mut value,
                    |text, schema| {
                        *text =
                            if *schema == Schema::Part { self.part(text) } else { self.path(text) };
                    },
                );
                self.value(&value, &Schema::Any, depth)?
            }
            (Schema::Action, Value::Record(_)) => {
                let types = self.scene_files.plugins.types()?;
                let fields = match builtin_types().iter().find(|builtin| builtin.name == type_name)
                {
                    Some(builtin) => &builtin.fields,
                    None => types[types.action(&type_name)?].schema.fields(),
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

    /// A component's type, its node, and its place among those of that type there.
    fn place_of(&self, id: ComponentId) -> Option<(&'static str, NodeId, usize)> {
        let placement = self.scene_files.components.placement(id).ok()?;
        let (kind, node) = (placement.type_name.as_str(), placement.node);
        let index = self
            .scene_files
            .components
            .components_of_type(NodeSlot::of(node), kind)
            .iter()
            .position(|&it| it == id)?;
        Some((kind, node, index))
    }

    /// A handle as a table, if what it refers to can be found again.
    fn handle(&self, kind: HandleKind, bits: u64) -> Option<Value> {
        let mut saved = SavedHandle::default();
        let to = match kind {
            HandleKind::NODE => {
                saved.node = self.reference(bits.into())?;
                "node"
            }
            HandleKind::COMPONENT => {
                let (kind, node, index) = self.place_of(bits.into())?;
                (saved.kind, saved.node, saved.index) =
                    (kind.into(), self.reference(node)?, index as u32);
                "component"
            }
            HandleKind::ACTION => {
                saved.index = *self.action_orders.get(&bits.into())?;
                "action"
            }
            HandleKind::ASSET => {
                let (kind, file, part) =
                    self.scene_files.assets.cache.borrow().source_of(bits.into())?;
                (saved.kind, saved.file, saved.part) =
                    (kind, self.path(&file.without_suffix()).into(), part);
                "asset"
            }
            HandleKind::TEXTURE => {
                saved.texture = Some(save_texture(
                    &mut self.scene_files.drawing.borrow_mut(),
                    self.scene_files.texture_reader,
                    bits.into(),
                )?);
                "texture"
            }
            _ => return None,
        };
        Some(without_defaults(&SavedHandle { to: to.to_owned(), ..saved }))
    }

    fn reference(&self, node: NodeId) -> Option<String> {
        let (scene, persistent) = (
            self.scene_files.scene.borrow(),
            NodeSlot::of(self.scene_files.director.stage().persistent),
        );
        let slot = scene.living(node).ok()?;
        if let Some(number) = self.numbers.get(&slot) {
            return Some(format!("@{number}"));
        }
        if scene.self_and_ancestors(slot).any(|above| self.in_properties.contains(&above)) {
            return Some(scene.name(slot).to_owned()).filter(|name| !name.is_empty());
        }
        let way = scene.self_and_ancestors(slot).take_while(|&above| above != persistent);
        let mut names: Vec<_> = way.map(|above| scene.name(above)).collect();
        names.reverse();
        let path = names.join("/");
        let leads_back = scene.find(persistent, &format!("./{path}")).is_ok_and(|it| it == slot);
        leads_back.then(|| format!("{PERSISTENT}{path}"))
    }

    fn path(&self, path: &str) -> String {
        let files = &self.scene_files.files.raw;
        let found = files.locate(path, None).or_else(|_| files.locate(path, Some(1)));
        let file = match (found, path.rsplit_once('#')) {
            _ if is_user(path) => return path.to_owned(),
            (Ok(found), _) => found.without_suffix(),
            // One face of a collection of fonts, say.
            (_, Some((file, part))) if file.contains('.') => {
                return format!("{}#{part}", self.path(file));
            }
            _ if Path::new(path).has_root() => path.into(),
            _ => return path.to_owned(),
        };
        let way = match &self.folder {
            Some(folder) => relative(Path::new(&*file), folder),
            None => files.asset_path(&file),
        };
        if way.contains(['.', '/']) { way } else { format!("./{way}") }
    }

    fn part(&mut self, name: &str) -> String {
        if let Some((file, part)) = name.rsplit_once('#').filter(|(file, _)| file.contains('.')) {
            return format!("{}#{part}", self.path(file));
        }
        let wholes = self.scene_files.assets.cache.borrow().assets_with_part(name);
        wholes.into_iter().for_each(|whole| self.note_file_of(whole));
        name.to_owned()
    }

    pub fn note_file_of(&mut self, asset: AssetId) {
        for file in self.scene_files.assets.cache.borrow().files_behind(asset) {
            self.preload.insert(self.path(&file.without_suffix()));
        }
    }
}
