//! A node's values, and which file gives each.

use std::rc::Rc;

use copra_reflect::{Result, Value, bail, unknown};

use super::{Layer, NODE_LISTS, Node, Tree};
use crate::file_references::rebase;
use crate::schema::{named, node_fields};
use crate::value::{lay_over, part_of, text_of};

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The document has it, and no prefab does.
    Own,
    /// The document has it in place of what a prefab gives or leaves at its default.
    Override,
    /// This prefab has it.
    Prefab(Rc<str>),
}

/// A value that some file gives.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its key.
    pub name: String,
    /// Paths in it are relative to the document.
    pub value: Value,
    /// Where it comes from.
    pub source: Source,
    /// What the prefab gives, if the document has a value in its place.
    pub inherited: Option<Value>,
}

/// A component of a node.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its `type`.
    pub type_name: String,
    /// What the paths of its properties begin with: `collider`, and for the second `collider@1`.
    pub path: String,
    /// Whether it comes from a prefab.
    pub is_inherited: bool,
    /// Those that are written.
    pub properties: Vec<Property>,
}

/// All that the files say about one node.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// Its own keys. Of `actions` and `preload`, which an instance adds to, these are the last
    /// file's.
    pub keys: Vec<Property>,
    /// First those from prefabs, and then the document's.
    pub components: Vec<Component>,
}

/// A property's path, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address<'a> {
    /// The component's index, or none for a key of the node.
    pub component: Option<usize>,
    pub name: &'a str,
    /// The path of a part of the value.
    pub part: &'a str,
}

/// How the component after those of some types is named in a path.
pub fn component_path<'a>(earlier: impl Iterator<Item = &'a str>, type_name: &str) -> String {
    match earlier.filter(|&other| other == type_name).count() {
        0 => type_name.to_owned(),
        count => format!("{type_name}@{count}"),
    }
}

impl Values {
    /// The name may be empty, where the path is only a component's.
    pub(crate) fn address<'a>(&self, path: &'a str) -> Result<Address<'a>> {
        let split = |path: &'a str| path.split_once('.').unwrap_or((path, ""));
        let (first, rest) = split(path);
        let own = first.strip_suffix("@0").unwrap_or(first);
        match self.components.iter().position(|component| component.path == own) {
            component @ Some(_) => {
                Ok(Address { component, name: split(rest).0, part: split(rest).1 })
            }
            None if named(node_fields(), first).is_some() => {
                Ok(Address { component: None, name: first, part: rest })
            }
            None if matches!(first, "children" | "components" | "prefab" | "overrides") => {
                bail!("\"{first}\" is not a property, and has commands of its own")
            }
            None => {
                let keys = node_fields().iter().map(|field| &field.name);
                let known = keys.chain(self.components.iter().map(|component| &component.path));
                Err(unknown("property or component", first, known))
            }
        }
    }

    pub(crate) fn at(&self, address: Address<'_>) -> Option<&Property> {
        let properties = address.component.map_or(&self.keys, |it| &self.components[it].properties);
        properties.iter().find(|property| property.name == address.name)
    }

    pub(crate) fn type_at(&self, address: Address<'_>) -> Option<&str> {
        address.component.map(|index| &*self.components[index].type_name)
    }

    /// The path of the whole property.
    pub(crate) fn path_of(&self, component: Option<usize>, name: &str) -> String {
        component.map_or(name.to_owned(), |it| format!("{}.{name}", self.components[it].path))
    }

    /// Each property, with its component's index.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Option<usize>, &Property)> {
        let components = self.components.iter().enumerate();
        let inner =
            components.flat_map(|(at, it)| it.properties.iter().map(move |it| (Some(at), it)));
        self.keys.iter().map(|key| (None, key)).chain(inner)
    }

    /// The property that a path is in, such as `sprite.image`, or `position` for `position.x`.
    pub fn property(&self, path: &str) -> Option<&Property> {
        self.at(self.address(path).ok()?)
    }

    /// The value at a path, if a file gives it.
    pub fn get(&self, path: &str) -> Option<Value> {
        let address = self.address(path).ok()?;
        part_of(&self.at(address)?.value, address.part)
    }
}

fn put(properties: &mut Vec<Property>, name: &str, value: Value, source: &Source) {
    let Some(known) = properties.iter_mut().find(|property| property.name == name) else {
        let source = source.clone();
        return properties.push(Property { name: name.to_owned(), value, source, inherited: None });
    };
    if matches!(known.source, Source::Prefab(_)) && !matches!(source, Source::Prefab(_)) {
        known.inherited = Some(known.value.clone());
    }
    let replaces = known.inherited.is_some() && !matches!(name, "actions" | "preload");
    known.source = if replaces { Source::Override } else { source.clone() };
    lay_over(&mut known.value, value);
}

impl Tree {
    /// The types of a node's components, in order.
    pub fn component_types(&self, node: &Node) -> Vec<String> {
        let mut types = Vec::new();
        for Layer { file, item, .. } in node.layers.iter().filter(|layer| layer.key.is_some()) {
            let tables = file.keys_table(*item).into_iter();
            let components = tables.flat_map(|table| file.syntax.tables_at(table, "components"));
            types.extend(
                components.map(|it| file.syntax.string_at(it, "type").unwrap_or_default().into()),
            );
        }
        types
    }

    /// All that the files say about a node.
    pub fn values(&self, node: &Node) -> Values {
        let mut values = Values::default();
        for Layer { file, item, key } in &node.layers {
            let (syntax, is_own) = (&file.syntax, Rc::ptr_eq(file, &self.file));
            let source = match key {
                _ if !is_own => Source::Prefab(Rc::clone(&file.path)),
                Some(_) => Source::Own,
                None => Source::Override,
            };
            let read = |id| {
                let mut value = syntax.value(id);
                if !is_own {
                    rebase(&self.folder, &mut value, &syntax.key(id), &file.path, &self.file.path);
                }
                value
            };
            if key.is_none() {
                let key = syntax.key(*item);
                values.apply_override(key.rsplit('/').next().unwrap_or(&key), read(*item), &source);
                continue;
            }
            for child in file.keys_table(*item).into_iter().flat_map(|it| syntax.children(it)) {
                match &*syntax.key(child) {
                    "format" | "prefab" | "overrides" => {}
                    key if NODE_LISTS.contains(&key) => {}
                    "components" => {
                        for table in syntax.tables_at(syntax.parent(child), "components") {
                            let type_name = syntax.string_at(table, "type").unwrap_or_default();
                            let earlier = values.components.iter().map(|it| &*it.type_name);
                            let (path, mut properties) =
                                (component_path(earlier, &type_name), Vec::new());
                            for id in syntax.children(table).filter(|&it| syntax.key(it) != "type")
                            {
                                put(&mut properties, &syntax.key(id), read(id), &source);
                            }
                            let (type_name, is_inherited) = (type_name.into(), !is_own);
                            values.components.push(Component {
                                type_name,
                                path,
                                is_inherited,
                                properties,
                            });
                        }
                    }
                    key => put(&mut values.keys, key, read(child), &source),
                }
            }
        }
        values
    }

    /// A node and those under it as a file would have them without any prefab.
    pub fn flatten(&self, node: &Node) -> Value {
        let record = |properties: Vec<Property>| {
            Value::Record(properties.into_iter().map(|it| (it.name, it.value)).collect())
        };
        let Values { keys, components } = self.values(node);
        let component = |it: Component| record(it.properties).with("type", it.type_name);
        let components: Vec<_> = components.into_iter().map(component).collect();
        let children: Vec<_> = self.children(node).map(|child| self.flatten(child)).collect();
        let mut flat = record(keys);
        for (key, items) in [("components", components), ("children", children)] {
            if !items.is_empty() {
                flat.insert(key, Value::List(items));
            }
        }
        flat
    }
}

impl Values {
    fn apply_override(&mut self, path: &str, value: Value, source: &Source) {
        let Ok(address) = self.address(path) else { return };
        let keys = [address.name].into_iter().chain(address.part.split('.'));
        let wrap = |inner, key: &str| Value::Record(vec![(key.to_owned(), inner)]);
        let Value::Record(entries) = keys.filter(|key| !key.is_empty()).rev().fold(value, wrap)
        else {
            return;
        };
        for (name, value) in entries {
            let Some(index) = address.component else {
                put(&mut self.keys, &name, value, source);
                continue;
            };
            // A picture is an image or a frame, so naming either replaces both.
            let properties = &mut self.components[index].properties;
            let is_picture = |name: &str, value: &Value| {
                matches!(name, "image" | "frame") && text_of(value).is_some()
            };
            if is_picture(&name, &value) {
                properties.retain(|it| it.name == name || !is_picture(&it.name, &it.value));
            }
            put(properties, &name, value, source);
        }
    }
}
