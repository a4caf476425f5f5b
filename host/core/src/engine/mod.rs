//! The parts of the host joined together, and the order in which a frame uses them.
//!
//! Each part keeps its state in cells of its own, and holds no borrow while it calls a plugin, so
//! a plugin may call back into any of them.

mod frame;
mod recording;
mod start;
mod window;

use std::cell::{Cell, RefCell};

use copra::records::RunInfo;
use copra_abi::NodeId;

use crate::actions::Actions;
use crate::assets::Assets;
use crate::clock::Clock;
use crate::components::Components;
use crate::config::Config;
use crate::director::Director;
use crate::dispatch::Dispatcher;
use crate::display::Display;
use crate::documents::Documents;
use crate::draw::{Drawing, TextureReader};
use crate::events::Events;
use crate::failures::Failures;
use crate::files::Files;
use crate::game_files::GameFiles;
use crate::input::{Input, Screen};
use crate::nodes::Nodes;
use crate::overlay::Overlay;
use crate::platform::Platform;
use crate::plugins::{Library, Plugins, Providers};
use crate::profile::Profile;
use crate::reload::Reloader;
use crate::replay::Tape;
use crate::scene::Scene;
use crate::scene_files::SceneFiles;
use crate::watches::Watches;
use crate::window::Window;

/// The parts are listed so that each uses only those above it.
pub struct Engine {
    pub info: RunInfo,
    pub platform: &'static dyn Platform,
    pub config: &'static Config,
    pub scene: &'static RefCell<Scene>,
    pub drawing: &'static RefCell<Drawing>,
    pub actions: &'static RefCell<Actions>,
    pub clock: &'static RefCell<Clock>,
    pub texture_reader: &'static TextureReader,
    pub plugins: &'static Plugins,
    pub failures: &'static Failures,
    pub profile: &'static Profile,
    pub events: &'static Events,
    pub tape: &'static Tape,
    pub display: &'static Display,
    pub files: &'static GameFiles,
    pub documents: &'static Documents,
    pub assets: &'static Assets,
    pub components: &'static Components,
    pub dispatcher: &'static Dispatcher,
    pub nodes: &'static Nodes,
    pub watches: &'static Watches,
    pub director: &'static Director,
    pub scene_files: &'static SceneFiles,
    pub reloader: Reloader,
    pub overlay: Overlay,
    pub window: Window,
    pub input: RefCell<Input>,
    /// The node whose component is calling a plugin's interface.
    pub caller: Cell<NodeId>,
}

/// Plugins can call the engine until the process ends, so no part of it is ever dropped.
fn leak<T>(part: T) -> &'static T {
    Box::leak(Box::new(part))
}

impl Engine {
    /// An engine whose plugins are yet to be loaded, with `api::load_plugins`.
    pub fn new(
        platform: &'static dyn Platform,
        config: Config,
        info: RunInfo,
        libraries: &[Library],
        providers: Providers,
        files: Files,
    ) -> &'static Self {
        let (config, scene) = (leak(config), leak(RefCell::new(Scene::new())));
        let (actions, clock) = (leak(RefCell::default()), leak(RefCell::default()));
        let (drawing, texture_reader) =
            (leak(RefCell::new(Drawing::default())), leak(TextureReader::default()));
        drawing.borrow_mut().textures.nearest_by_default = config.settings.render.pixel_art;
        let plugins = leak(Plugins::new(config, platform.files(), libraries, providers, &info));
        let failures = leak(Failures::new(plugins));
        let profile = leak(Profile::new(platform));
        let events = leak(Events::new(scene));
        let tape = leak(Tape::new(failures, clock));
        let display = leak(Display::new(config, events, tape));
        let files = leak(GameFiles::new(files, tape));
        let documents = leak(Documents::new(files, plugins));
        let assets = leak(Assets::new(platform, plugins, documents, display));
        let components = leak(Components::new(assets, drawing, failures, profile));
        let dispatcher = leak(Dispatcher::new(components, events, clock));
        let nodes = leak(Nodes::new(dispatcher, actions));
        let watches = leak(Watches::new(nodes));
        let director = leak(Director::new(nodes, display));
        let scene_files = leak(SceneFiles::new(director, watches, texture_reader));
        leak(Self {
            info,
            platform,
            config,
            scene,
            drawing,
            actions,
            clock,
            texture_reader,
            plugins,
            failures,
            profile,
            events,
            tape,
            display,
            files,
            documents,
            assets,
            components,
            dispatcher,
            nodes,
            watches,
            director,
            scene_files,
            reloader: Reloader::new(scene_files),
            overlay: Overlay::new(components, display),
            window: Window::new(assets, drawing),
            input: RefCell::default(),
            caller: Cell::default(),
        })
    }

    /// What input is aimed at.
    pub fn screen(&self) -> Screen<'static> {
        Screen { events: self.events, drawing: self.drawing, fit: self.display.fit() }
    }
}
