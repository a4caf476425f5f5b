//! Reading one node of a scene or a prefab.

use copra::{AssetPath, Result, Value};
use smol_str::SmolStr;

use crate::document::{Data, Doc};
use crate::documents::INSTANCE;
use crate::scene::FIELD_NAMES;

/// What a tree of nodes was built from.
pub enum BuiltFrom {
    Scene(AssetPath),
    /// As it was before its prefabs were put in.
    Node(Doc),
}

/// A node as a file has it. A scene keeps its own keys and its children apart.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub own: Option<&'a Doc>,
    pub children: &'a [Doc],
}

impl<'a> Written<'a> {
    pub fn node(doc: &'a Doc) -> Self {
        Self { own: Some(doc), children: doc.list_at("children").unwrap_or_default() }
    }

    pub fn root(source: &BuiltFrom, doc: &'a Doc) -> Result<Self> {
        match source {
            BuiltFrom::Scene(_) => {
                Ok(Self { own: doc.get("root"), children: doc.list_at("nodes")? })
            }
            BuiltFrom::Node(_) => Ok(Self::node(doc)),
        }
    }

    pub fn list(self, key: &str) -> Result<&'a [Doc]> {
        self.own.map_or(Ok(&[]), |own| own.list_at(key))
    }

    pub fn keys(self) -> Value {
        let plain = self.entries().filter(|(key, _)| is_plain(key));
        Value::Record(plain.map(|(key, value)| (key.to_string(), value.to_value())).collect())
    }

    fn entries(self) -> impl Iterator<Item = &'a (SmolStr, Doc)> {
        self.own.and_then(|own| own.table().ok()).unwrap_or_default().iter()
    }

    /// Whether it has these keys in this order, and beside them only what nodes list.
    pub fn has_only_keys(self, keys: &Value) -> bool {
        let is_list = |key: &str| matches!(key, "components" | "children" | "actions" | INSTANCE);
        let mut known = keys.entries().iter();
        let mut own = self.entries().filter(|(key, _)| !is_list(key));
        own.all(|(key, value)| known.next().is_some_and(|it| it.0 == *key && value.is(&it.1)))
            && known.next().is_none()
    }

    pub fn has_components<T>(self, known: &[(Value, T)]) -> bool {
        self.list("components").is_ok_and(|own| {
            own.len() == known.len() && own.iter().zip(known).all(|(doc, it)| doc.is(&it.0))
        })
    }

    pub fn components(self) -> impl Iterator<Item = Value> {
        self.list("components").unwrap_or_default().iter().map(Doc::to_value)
    }

    pub fn actions(self) -> Option<Value> {
        self.own?.get("actions").map(Doc::to_value)
    }
}

fn is_plain(key: &str) -> bool {
    key == "name" || FIELD_NAMES.iter().any(|it| it.0 == key)
}

/// A table with some of its keys.
pub fn only(doc: &Doc, keep: impl Fn(&str, &Doc) -> bool) -> Doc {
    let entries = doc.table().unwrap_or_default().iter().filter(|(key, value)| keep(key, value));
    Doc { origin: doc.origin.clone(), data: Data::Table(entries.cloned().collect()) }
}
