//! The engine: the parts of the host joined to the plugins.
//!
//! Each part is in a cell of its own, and no borrow is held while a plugin is called, so a plugin
//! may call back into any of them.

mod acting;
mod catalog;
mod clock;
mod components;
mod director;
mod display;
mod events;
mod failures;
mod file_values;
mod fingerprint;
mod frame;
mod input;
mod lifecycle;
mod loading;
mod nodes;
mod overlay;
mod pixel_font;
mod pointer;
mod prefab;
mod profile;
mod properties;
mod reload;
mod saving;
mod scene_file;
mod tape;
mod types;
mod user_files;
mod watches;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use copra::records::RunInfo;
use copra::{Error, Random, Result};
use copra_abi::NodeId;
pub use director::SceneChange;
pub use display::SceneSettings;
pub use prefab::{FORMAT as SCENE_FORMAT, is_document};
use rustc_hash::FxHashSet;
pub use scene_file::{RESUME, is_prefab, node_keys};
pub use types::Types;

use crate::actions::Actions;
use crate::assets::Files;
use crate::config::Config;
use crate::draw::Drawing;
use crate::plugins::{Library, Providers};
use crate::render::Renderer;
use crate::scene::Scene;

/// The number of the host itself, where a plugin's is asked for.
pub const HOST: usize = u16::MAX as usize;

pub struct Plugin {
    pub id: String,
    pub is_game: bool,
    /// The latest that has been swapped in.
    pub library: RefCell<Library>,
    pub random: RefCell<Random>,
    /// Whether it has provided a type since it loaded.
    defines_types: Cell<bool>,
    pub counters: RefCell<BTreeMap<String, f64>>,
}

impl Plugin {
    pub fn new(library: &Library, seed: u64) -> Self {
        Self {
            id: library.id().to_owned(),
            is_game: library.is_game(),
            library: RefCell::new(library.clone()),
            // It follows from the seed and the id alone, so adding a plugin changes no other's.
            random: Random::new(fingerprint::Hash(seed).bytes(library.id().as_bytes()).0).into(),
            defines_types: Cell::new(false),
            counters: RefCell::default(),
        }
    }
}

pub struct Engine {
    pub config: Config,
    pub info: RunInfo,
    /// In load order.
    pub plugins: Vec<Plugin>,
    pub providers: RefCell<Providers>,
    /// Set once every plugin has loaded, and anew when one is swapped.
    types: Cell<Option<&'static Types>>,
    has_new_types: Cell<bool>,
    pub files: Files,

    pub scene: RefCell<Scene>,
    pub drawing: RefCell<Drawing>,
    pub actions: RefCell<Actions>,
    pub renderer: RefCell<Option<Renderer>>,
    pub components: RefCell<components::Components>,
    pub assets: RefCell<loading::Assets>,
    pub events: RefCell<events::Events>,
    pub input: RefCell<input::Input>,
    pub director: RefCell<director::Director>,
    pub display: RefCell<display::Display>,
    pub clock: RefCell<clock::Clock>,
    pub profile: profile::Profile,
    pub tape: RefCell<tape::Tape>,
    /// Only under `--watch`.
    pub reloading: RefCell<Option<reload::Reloading>>,
    /// The node whose component is calling a plugin's interface.
    pub caller: Cell<NodeId>,
    nodes: RefCell<nodes::Nodes>,
    watches: RefCell<watches::Watches>,
    overlay: RefCell<overlay::Overlay>,
    documents: RefCell<prefab::Documents>,
    pub checking: scene_file::Checking,

    /// How many failures have been reported, and the last.
    pub failures: RefCell<(usize, String)>,
    /// Whether there has been an error since the last reload, which may have mended it.
    pub has_failed: Cell<bool>,
    /// For a game that goes on after its errors: those that have been logged.
    tolerated: RefCell<Option<FxHashSet<String>>>,
    /// Set when the game has failed: nothing moves any more.
    pub halted: Cell<bool>,
    pub quitting: Cell<bool>,
}

impl Engine {
    pub fn new(
        config: Config,
        info: RunInfo,
        plugins: Vec<Plugin>,
        providers: Providers,
        files: Files,
    ) -> Result<Self> {
        let mut scene = Scene::new();
        let mut drawing = Drawing::default();
        drawing.textures.nearest_by_default = config.settings.render.pixel_art;
        Ok(Self {
            director: RefCell::new(director::Director::new(&mut scene)?),
            overlay: RefCell::new(overlay::Overlay::new(&mut scene)?),
            display: RefCell::new(display::Display::new(&config.settings)),
            scene: RefCell::new(scene),
            drawing: RefCell::new(drawing),
            providers: RefCell::new(providers),
            types: Cell::new(None),
            has_new_types: Cell::new(false),
            actions: RefCell::default(),
            renderer: RefCell::default(),
            components: RefCell::default(),
            assets: RefCell::default(),
            events: RefCell::default(),
            input: RefCell::default(),
            clock: RefCell::default(),
            profile: profile::Profile::default(),
            nodes: RefCell::default(),
            documents: RefCell::default(),
            checking: scene_file::Checking::default(),
            failures: RefCell::default(),
            has_failed: Cell::new(false),
            tolerated: RefCell::default(),
            watches: RefCell::default(),
            caller: Cell::default(),
            tape: RefCell::default(),
            reloading: RefCell::default(),
            halted: Cell::new(false),
            quitting: Cell::new(false),
            config,
            info,
            plugins,
            files,
        })
    }

    #[inline]
    pub fn types(&self) -> Result<&'static Types> {
        self.types
            .get()
            .ok_or_else(|| Error::new("the engine cannot be used until every plugin has loaded"))
    }

    pub fn plugin_id(&self, plugin: usize) -> &str {
        self.plugins.get(plugin).map_or("", |plugin| &plugin.id)
    }
}
