//! Listing the types that there are, and taking in those that plugins define while running.

use copra::records::{self, Catalog, EventInfo};
use copra::{Result, Variant, bail};
use copra_abi::Interface;
use copra_abi::components::ComponentType;

use super::Plugins;
use crate::actions::builtin_types;
use crate::ids::PluginId;
use crate::scene::{is_reserved, node_keys};

/// The events that the host itself sends.
fn own_events() -> Vec<EventInfo> {
    vec![
        EventInfo::of::<records::PointerDown>(),
        EventInfo::of::<records::PointerMove>(),
        EventInfo::of::<records::PointerUp>(),
        EventInfo::of::<records::PointerCancel>(),
        EventInfo::of::<records::PointerEnter>(),
        EventInfo::of::<records::PointerLeave>(),
        EventInfo::of::<records::Wheel>(),
        EventInfo::of::<records::KeyDown>(),
        EventInfo::of::<records::DetailedKeyUp>(),
        EventInfo::of::<records::KeyboardLayoutChanged>(),
        EventInfo::of::<records::TextPreedit>(),
        EventInfo::of::<records::CloseRequested>(),
        EventInfo::of::<records::FileDropped>(),
        EventInfo::of::<records::FullscreenChanged>(),
        EventInfo::of::<records::TextInput>(),
        EventInfo::of::<records::FocusChanged>(),
        EventInfo::of::<records::ScreenChanged>(),
        EventInfo::of::<records::SceneEntered>(),
        EventInfo::of::<records::FileChanged>(),
        EventInfo::of::<records::PropertyChanged>(),
    ]
}

impl Plugins {
    pub fn catalog(&self) -> Result<Catalog> {
        let (types, mut catalog) = (self.types()?, Catalog::default());
        let variant = |name: &str, fields| Variant { name: name.to_owned(), fields };
        catalog.node = node_keys().to_vec();
        // What a node starts with depends on its components.
        catalog.node.iter_mut().for_each(|field| field.default = copra::Value::Nil);
        for kind in types.components.iter().filter(|kind| !kind.info.internal) {
            catalog.components.push(variant(kind.name, kind.info.fields.clone()));
            catalog.component_docs.insert(kind.name.to_owned(), kind.info.doc.clone());
        }
        // The game's come first, so that they win over a plugin's of the same name.
        let declared = types.game.iter().chain(&types.systems).flat_map(|it| &it.info.events);
        catalog.events = declared.cloned().chain(own_events()).collect();
        catalog.events.sort_by(|a, b| a.name.cmp(&b.name));
        catalog.events.dedup_by(|a, b| a.name == b.name);
        catalog.interfaces = self.providers.borrow().interfaces();
        let provided = types.actions.iter().filter(|kind| !kind.name.is_empty());
        let provided = provided.map(|kind| variant(kind.name, kind.keys()));
        catalog.actions = builtin_types().iter().cloned().chain(provided).collect();
        Ok(catalog)
    }

    /// Checks the name of a type that a running plugin is about to provide.
    pub fn expect_component_type(&self, plugin: PluginId, name: &str) -> Result {
        let taken = self.providers.borrow().names(ComponentType::ID);
        if self.providers.borrow().is_taken(&self[plugin].id, ComponentType::ID, name) {
            bail!("there is a component type \"{name}\" already; give this one another name");
        }
        // It must be able to start a property's path.
        if name.is_empty() || name.contains(['.', '/']) || is_reserved(name) {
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

    /// Checks that a running plugin may provide the game, as one that runs scripts does.
    pub fn expect_game(&self) -> Result {
        if let Some((_, game)) = self.iter().find(|(_, plugin)| plugin.is_game) {
            bail!("the library \"{}\" is the game already, and there can be only one", game.id);
        }
        self.has_new_types.set(true);
        Ok(())
    }
}
