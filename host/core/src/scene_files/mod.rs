//! Building nodes from scene and prefab files, and writing them back.

mod builder;
mod instances;
mod saved;
mod saving;
mod textures;
mod written;

use std::cell::{Cell, RefCell};

pub use builder::{Builder, is_prefab};
pub use instances::{Instance, PatchedNode};
pub use saved::RESUME;
pub use written::{BuiltFrom, Written, only};

use crate::actions::Actions;
use crate::assets::Assets;
use crate::components::Components;
use crate::director::Director;
use crate::dispatch::Dispatcher;
use crate::documents::Documents;
use crate::draw::{Drawing, TextureReader};
use crate::events::Events;
use crate::game_files::GameFiles;
use crate::nodes::Nodes;
use crate::plugins::Plugins;
use crate::scene::Scene;
use crate::watches::Watches;

/// Builds nodes from documents, and saves them.
pub struct SceneFiles {
    pub director: &'static Director,
    pub watches: &'static Watches,
    pub texture_reader: &'static TextureReader,
    pub scene: &'static RefCell<Scene>,
    pub drawing: &'static RefCell<Drawing>,
    pub nodes: &'static Nodes,
    pub components: &'static Components,
    pub events: &'static Events,
    pub plugins: &'static Plugins,
    pub actions: &'static RefCell<Actions>,
    pub assets: &'static Assets,
    pub dispatcher: &'static Dispatcher,
    pub documents: &'static Documents,
    pub files: &'static GameFiles,
    /// What has been built from which file. It is kept only under `--watch`.
    pub instances: RefCell<Option<Vec<Instance>>>,
    /// During a check: whether the step under way has named a node that is not in the file, and
    /// whether that is allowed, as it is in a prefab.
    names_outside: Cell<bool>,
    may_name_outside: Cell<bool>,
}

impl SceneFiles {
    pub fn new(
        director: &'static Director,
        watches: &'static Watches,
        texture_reader: &'static TextureReader,
    ) -> Self {
        Self {
            scene: director.scene,
            drawing: director.drawing,
            nodes: director.nodes,
            components: director.components,
            events: director.events,
            plugins: director.plugins,
            actions: director.nodes.actions,
            assets: director.nodes.assets,
            dispatcher: director.nodes.dispatcher,
            documents: director.nodes.assets.documents,
            files: director.nodes.assets.files,
            director,
            watches,
            texture_reader,
            instances: RefCell::default(),
            names_outside: Cell::default(),
            may_name_outside: Cell::default(),
        }
    }
}
