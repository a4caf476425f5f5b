//! What the plugins provide for the host to call.

use std::cell::Cell;

use copra::records::ComponentInfo;
use copra::{Context, Property, Result, Schema, Wire, bail, unknown};
use copra_abi::Interface;
use copra_abi::actions::ActionType;
use copra_abi::assets::Loader;
use copra_abi::components::ComponentType;
use copra_abi::system::{GAME, System};
use rustc_hash::FxHashMap;

use super::Engine;
use crate::actions::builtin_types;
use crate::assets::{LoaderEntry, Loaders};
use crate::plugins::{Providers, Table, chosen};

pub struct ComponentKind {
    pub name: &'static str,
    pub plugin: usize,
    pub table: Table<ComponentType>,
    pub info: ComponentInfo,
    /// How many of its instances time passes for.
    pub running: Cell<u32>,
    /// Whether it has said that it handles no events.
    pub deaf: Cell<bool>,
}

impl ComponentKind {
    pub fn field(&self, key: &str) -> Option<&copra::Field> {
        self.info.fields.iter().find(|field| field.name == key)
    }
}

pub struct ActionKind {
    pub name: &'static str,
    pub plugin: usize,
    pub table: Table<ActionType>,
    pub schema: Schema,
}

pub struct SystemEntry {
    pub plugin: usize,
    pub table: Table<System>,
    /// A bit for each phase in which it has failed.
    pub failed: Cell<u32>,
    /// Whether it handles no events, or has failed in one.
    pub deaf: Cell<bool>,
}

pub struct Types {
    /// By name, so that the order of updates does not depend on that of loading.
    pub components: Vec<ComponentKind>,
    components_by_name: FxHashMap<&'static str, usize>,
    pub actions: Vec<ActionKind>,
    pub loaders: Loaders,
    pub systems: Vec<SystemEntry>,
    pub game: Option<SystemEntry>,
}

impl Types {
    pub fn component(&self, name: &str) -> Result<usize> {
        let found = self.components_by_name.get(name).copied();
        found.ok_or_else(|| unknown("component type", name, self.components_by_name.keys()))
    }

    pub fn transition(&self, name: &str) -> Result<&ComponentKind> {
        let transitions = || self.components.iter().filter(|kind| kind.field("progress").is_some());
        let found = transitions().find(|kind| kind.name == name);
        let named_so =
            transitions().map(|kind| kind.name).filter(|name| name.contains("transition"));
        found.ok_or_else(|| unknown("transition", name, named_so))
    }

    pub fn action(&self, name: &str) -> Result<usize> {
        self.actions.iter().position(|kind| kind.name == name).ok_or_else(|| {
            let builtin = builtin_types().iter().map(|builtin| &*builtin.name);
            unknown("action type", name, builtin.chain(self.actions.iter().map(|kind| kind.name)))
        })
    }
}

impl Engine {
    fn provided<T: Interface>(
        &self,
        providers: &Providers,
        id: &str,
    ) -> Vec<(usize, &'static str, Table<T>)> {
        let number = |id: &str| self.plugins.iter().position(|plugin| plugin.manifest.id == id);
        let is_used =
            |plugin: &str, name| id == Loader::ID || chosen(&providers.choices, plugin, id, name);
        let tables = providers.tables(id).filter(|&(plugin, name, _)| is_used(plugin, name));
        tables.filter_map(|(plugin, name, table)| Some((number(plugin)?, name, table))).collect()
    }

    /// Gathers what the plugins have provided, and checks their tables of the config.
    pub fn gather_types(&self) -> Result {
        let providers = &*self.providers.borrow();
        let of =
            |plugin: usize, name: &str| format!("plugin \"{}\": {name}", self.plugin_id(plugin));

        let mut components = Vec::new();
        for (plugin, name, table) in self.provided::<ComponentType>(providers, ComponentType::ID) {
            let info = Wire::from(table.info).decode().context(of(plugin, name))?;
            components.push(ComponentKind {
                name,
                plugin,
                table,
                info,
                running: Cell::new(0),
                deaf: Cell::new(false),
            });
        }
        components.sort_by_key(|kind| kind.name);

        let mut actions = Vec::new();
        for (plugin, name, table) in self.provided::<ActionType>(providers, ActionType::ID) {
            if builtin_types().iter().any(|builtin| builtin.name == name) {
                bail!("{} is a built-in action; give it another name", of(plugin, name));
            }
            let schema = Wire::from(table.schema).decode().context(of(plugin, name))?;
            actions.push(ActionKind { name, plugin, table, schema });
        }

        let mut loaders = Vec::new();
        for (plugin, kind, table) in self.provided::<Loader>(providers, Loader::ID) {
            let extensions = Wire::from(table.extensions).decode().context(of(plugin, kind))?;
            loaders.push(LoaderEntry {
                kind,
                plugin,
                plugin_id: self.plugin_id(plugin).to_owned(),
                extensions,
                table,
            });
        }

        let systems = |id| {
            let entry = |(plugin, _, table)| SystemEntry {
                plugin,
                table,
                failed: Cell::new(0),
                deaf: Cell::new(false),
            };
            self.provided::<System>(providers, id).into_iter().map(entry).collect::<Vec<_>>()
        };
        let (systems, game) = (systems(System::ID), systems(GAME).pop());

        for system in systems.iter().chain(&game) {
            let schema = Wire::from(system.table.config_schema)
                .decode()
                .context(of(system.plugin, "config"))?;
            let table = self.config.table(self.plugin_id(system.plugin), &schema)?;
            self.plugins[system.plugin].config.get_or_init(|| table.to_buffer());
        }

        let components_by_name = components.iter().map(|kind| kind.name).zip(0..).collect();
        let loaders = Loaders::new(loaders, &providers.choices)?;
        self.types.get_or_init(|| Types {
            components,
            components_by_name,
            actions,
            loaders,
            systems,
            game,
        });
        Ok(())
    }
}
