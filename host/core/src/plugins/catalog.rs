//! Listing the types that there are, and taking in those that plugins define while running.

use copra::records::Catalog;
use copra::{Result, Variant, bail};
use copra_abi::Interface;
use copra_abi::components::ComponentType;

use super::Plugins;
use crate::actions::builtin_types;
use crate::ids::PluginId;
use crate::scene::{FIELD_NAMES, node_keys};

impl Plugins {
    pub fn catalog(&self) -> Result<Catalog> {
        let (types, mut catalog) = (self.types()?, Catalog::default());
        let variant = |name: &str, fields| Variant { name: name.to_owned(), fields };
        catalog.node = node_keys().to_vec();
        // What a node starts with depends on its components.
        catalog.node.iter_mut().for_each(|field| field.default = copra::Value::Nil);
        catalog.components = types
            .components
            .iter()
            .map(|kind| variant(kind.name, kind.info.fields.clone()))
            .collect();
        let provided = types.actions.iter().filter(|kind| !kind.name.is_empty());
        let provided = provided.map(|kind| variant(kind.name, kind.keys()));
        catalog.actions = builtin_types().iter().cloned().chain(provided).collect();
        Ok(catalog)
    }

    /// Checks the name of a type that a running plugin is about to provide.
    pub fn expect_component_type(&self, plugin: PluginId, name: &str) -> Result {
        let taken = self.providers.borrow().names(ComponentType::ID);
        if taken.contains(&name) {
            bail!("there is a component type \"{name}\" already; give this one another name");
        }
        // It must be able to start a property's path.
        let is_node_key = name == "name" || FIELD_NAMES.iter().any(|(key, _)| *key == name);
        if name.is_empty() || name.contains(['.', '/']) || is_node_key {
            bail!(
                "\"{name}\" cannot name a component type: it is a key of every node, is empty, or has a \".\" or a \"/\""
            );
        }
        if taken.len() >= usize::from(u16::MAX) {
            bail!("there can be at most {} component types", u16::MAX);
        }
        self[plugin].defines_types.set(true);
        self.has_new_types.set(true);
        Ok(())
    }
}
