//! Changing code and files under a running game.

mod assets;
mod carry;
mod documents;
mod library;
mod scenes;

use std::cell::RefCell;

use copra::records::FileChanged;
use copra::{AssetPath, Result};
use copra_abi::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};
pub use scenes::{Patch, Patched};

use crate::assets::Assets;
use crate::components::Components;
use crate::director::Director;
use crate::dispatch::Dispatcher;
use crate::documents::Documents;
use crate::events::Events;
use crate::failures::Failures;
use crate::game_files::GameFiles;
use crate::nodes::Nodes;
use crate::paths::is_document;
use crate::plugins::Plugins;
use crate::scene::Scene;
use crate::scene_files::SceneFiles;
use crate::watches::Watches;

pub struct Reloader {
    pub scene_files: &'static SceneFiles,
    pub scene: &'static RefCell<Scene>,
    pub nodes: &'static Nodes,
    pub components: &'static Components,
    pub assets: &'static Assets,
    pub documents: &'static Documents,
    pub files: &'static GameFiles,
    pub events: &'static Events,
    pub plugins: &'static Plugins,
    pub watches: &'static Watches,
    pub director: &'static Director,
    pub dispatcher: &'static Dispatcher,
    pub failures: &'static Failures,
    /// For each file, the names whose users could not all be given its latest version.
    unmet: RefCell<FxHashMap<AssetPath, FxHashSet<String>>>,
    versions: RefCell<documents::Versions>,
}

impl Reloader {
    pub fn new(scene_files: &'static SceneFiles) -> Self {
        Self {
            scene: scene_files.scene,
            nodes: scene_files.nodes,
            components: scene_files.components,
            assets: scene_files.assets,
            documents: scene_files.documents,
            files: scene_files.files,
            events: scene_files.events,
            plugins: scene_files.plugins,
            watches: scene_files.watches,
            director: scene_files.director,
            dispatcher: scene_files.dispatcher,
            failures: scene_files.nodes.failures,
            scene_files,
            unmet: RefCell::default(),
            versions: RefCell::default(),
        }
    }

    /// Has the engine keep what it takes to follow changes. It must come before the first scene is built.
    pub fn enable(&self) {
        self.scene_files.instances.borrow_mut().get_or_insert_default();
        self.files.reads.keep_dependencies();
    }

    /// Loads again all that was made from a file. What cannot be loaded stays as it was.
    pub fn reload_file(&'static self, path: &AssetPath) -> Result {
        // A worker may have read the old version, or half of the new.
        self.assets.forget_jobs();
        self.reload_assets_from(path)?;
        if is_document(path) {
            self.reload_document(path)?;
        }
        self.events.announce(NodeId::NONE, &FileChanged { path: path.clone() });
        Ok(())
    }
}
