//! From a plan to a running game, with or without a window.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::rc::Rc;

use copra::Result;
use copra::records::{RawInput, RunInfo};
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_core::files::LOG_FILE;
use copra_core::replay::Player;
use glam::UVec2;

use super::controller::Controller;
use super::watcher::{StartWatcher, Watcher};
use super::{RunArguments, recording};
use crate::file_system::read_file;
use crate::paths;
use crate::paths::shown;
use crate::setup::Plan;

/// An engine with its plugins loaded, which waits for a renderer and a size.
pub struct Loaded {
    pub engine: &'static Engine,
    /// The framebuffer that the flags or the recording ask for.
    pub size: Option<UVec2>,
    pub controller: Option<Box<dyn Controller>>,
    first_scene: Option<Rc<Doc>>,
    watch: Option<Box<dyn Watcher>>,
}

fn open_recording(arguments: &RunArguments) -> Result<Option<Player>> {
    let Some(file) = &arguments.replay else { return Ok(None) };
    let player = Player::new(shown(file), &read_file(&paths::absolute(file)?)?)?;
    arguments.check_replay_is_not_written()?;
    Ok(Some(player))
}

/// Loads the plugins and reads the first scene, whose design size the window needs.
pub fn load(
    plan: Plan,
    start_watcher: Option<StartWatcher>,
    mut controller: Option<Box<dyn Controller>>,
    arguments: &RunArguments,
) -> Result<Loaded> {
    let player = open_recording(arguments)?;
    let mut info = RunInfo::default();
    info.headless = arguments.headless;
    // 53 bits, which any JSON reader keeps exactly.
    let any = || if arguments.headless { 0 } else { RandomState::new().hash_one(0) >> 11 };
    info.seed = arguments.seed.unwrap_or_else(any);
    player.iter().for_each(|player| player.describe_run(&mut info));
    let is_shipped = plan.is_bundle() && !arguments.headless;
    let engine = plan.load(info)?;
    if is_shipped {
        engine.failures.tolerate_errors();
    }
    if is_shipped && player.is_none() && !engine.info.data_folder.is_empty() {
        crate::logging::copy_to_file(Path::new(&engine.info.data_folder).join(LOG_FILE));
    }
    player.into_iter().try_for_each(|player| engine.replay(player))?;
    controller.iter_mut().try_for_each(|controller| controller.prepare(engine))?;
    let watch = start_watcher.map(|start| start(engine)).transpose()?;
    let first_scene = engine.read_first_scene()?;
    let size = engine.recorded_size().or(arguments.size);
    Ok(Loaded { engine, size, controller, first_scene, watch })
}

impl Loaded {
    /// Starts the game, once the framebuffer has its size. `window` tells the rest of what is known
    /// of the window.
    pub fn begin(
        mut self,
        window: Vec<RawInput>,
        arguments: &RunArguments,
    ) -> Result<Option<Box<dyn Watcher>>> {
        recording::start(self.engine, arguments)?;
        self.engine.describe_window(window)?;
        self.engine.begin(self.first_scene.as_deref())?;
        self.watch.iter_mut().for_each(|watch| watch.poll());
        Ok(self.watch)
    }
}
