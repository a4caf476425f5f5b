//! The plugins and the game, and what each provides.

mod catalog;
mod layout;
mod library;
mod loaders;
mod precedence;
mod providers;
mod resolve;
mod roles;
mod types;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Index;

use copra::records::RunInfo;
use copra::{Error, Random, Result};
pub use layout::Checked;
pub use library::Library;
pub use loaders::{Decoded, LoaderEntry, Loaders};
pub use precedence::DISPLACED_PREFIX;
pub use providers::{Providers, Table, chosen, clash, label};
pub use resolve::{leave_out_displaced, load_order};
pub use types::{ActionKind, ComponentKind, SystemEntry, Types, has_hook};

use crate::config::Config;
use crate::hash::Hash;
use crate::ids::PluginId;
use crate::platform::FileSystem;

pub struct Plugin {
    pub id: String,
    pub is_game: bool,
    /// The latest that has been swapped in.
    pub library: RefCell<Library>,
    pub random: RefCell<Random>,
    /// Whether it has provided a type since it loaded.
    pub defines_types: Cell<bool>,
    pub runs_scripts: Cell<bool>,
    pub counters: RefCell<BTreeMap<String, f64>>,
}

impl Plugin {
    fn new(library: &Library, seed: u64) -> Self {
        Self {
            id: library.id().to_owned(),
            is_game: library.is_game(),
            library: RefCell::new(library.clone()),
            // It follows from the seed and the id alone, so adding a plugin changes no other's.
            random: Random::new(Hash(seed).bytes(library.id().as_bytes()).0).into(),
            defines_types: Cell::new(false),
            runs_scripts: Cell::new(false),
            counters: RefCell::default(),
        }
    }
}

pub struct Plugins {
    config: &'static Config,
    disk: &'static dyn FileSystem,
    /// In load order.
    list: Vec<Plugin>,
    pub providers: RefCell<Providers>,
    /// Set once every plugin has loaded, and anew when one is swapped.
    pub types: Cell<Option<&'static Types>>,
    /// Whether a plugin has provided a type that is not among them yet.
    pub has_new_types: Cell<bool>,
    /// Whether the run is in edit mode, in which only what asks for it is called.
    pub editing: bool,
}

impl Plugins {
    pub fn new(
        config: &'static Config,
        disk: &'static dyn FileSystem,
        libraries: &[Library],
        providers: Providers,
        info: &RunInfo,
    ) -> Self {
        Self {
            config,
            disk,
            list: libraries.iter().map(|library| Plugin::new(library, info.seed)).collect(),
            providers: providers.into(),
            types: Cell::default(),
            has_new_types: Cell::default(),
            editing: info.editing,
        }
    }

    /// In load order.
    pub fn iter(&self) -> impl Iterator<Item = (PluginId, &Plugin)> {
        (0..).map(PluginId).zip(&self.list)
    }

    /// None for the host.
    pub fn get(&self, plugin: PluginId) -> Option<&Plugin> {
        self.list.get(usize::from(plugin.0))
    }

    #[inline]
    pub fn types(&self) -> Result<&'static Types> {
        self.types
            .get()
            .ok_or_else(|| Error::new("the engine cannot be used until every plugin has loaded"))
    }

    pub fn plugin_id(&self, plugin: PluginId) -> &str {
        self.get(plugin).map_or("", |plugin| &plugin.id)
    }

    /// Whether it is the game, or runs the game's scripts.
    pub fn is_game(&self, plugin: PluginId) -> bool {
        self.get(plugin).is_some_and(|plugin| plugin.is_game || plugin.runs_scripts.get())
    }

    /// An error with the name of the plugin that it arose in, and for a game its place in the code.
    pub fn attribute(&self, plugin: PluginId, error: Error) -> Error {
        let Some(found) = self.get(plugin) else { return error };
        let (id, place) = (&found.id, error.place().into_owned());
        match found.is_game {
            true if error.message().contains(&place) => error.context(format!("game \"{id}\"")),
            true => error.context(format!("game \"{id}\": {place}")),
            // A script's error names its own file and line.
            false if found.runs_scripts.get() => error,
            false => error.context(format!("plugin \"{id}\"")),
        }
    }
}

impl Index<PluginId> for Plugins {
    type Output = Plugin;

    fn index(&self, plugin: PluginId) -> &Plugin {
        &self.list[usize::from(plugin.0)]
    }
}

/// Puts a plugin's name in front of its panic, which is its own fault and not its caller's.
pub fn name_if_panic(error: copra::Error, plugin: &str) -> copra::Error {
    match error.message().starts_with("panicked at ") {
        true => error.context(format!("plugin \"{plugin}\"")),
        false => error,
    }
}
