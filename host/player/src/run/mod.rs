//! `copra run`.

mod arguments;
pub mod control;
mod controller;
pub mod dump;
mod headless;
mod keys;
mod outputs;
mod recording;
mod start;
mod surface;
mod trace;
mod watcher;
mod window;

use std::path::Path;

pub use arguments::{RunArguments, parse_size};
pub use controller::{Controller, Polled, Running};
use copra::{Result, Value, bail};
use copra_core::config::{file_layer, value_layer};
use copra_core::document::{Doc, Origin};
use copra_core::paths::is_document;
pub use copra_render::Graphics;
pub use watcher::{StartWatcher, Watcher};

use crate::desktop::Disk;
use crate::setup::{FindFolder, Plan, user_layers};
use crate::{paths, project};

/// Chooses the game and the first scene, and gathers the config.
/// `with_game` is given the game as the user named it, and the user's layers of the config.
pub fn plan(
    arguments: &RunArguments,
    standard_plugins: FindFolder,
    with_game: impl FnOnce(Plan, &Path, &[Doc]) -> Result<Plan>,
) -> Result<Plan> {
    if arguments.control {
        crate::logging::reserve_standard_output()?;
    }
    let mut layers = user_layers(&arguments.setup)?;
    // A config can name code to load, so ./config.toml is read only when nothing else is named.
    let here = Path::new("config.toml");
    if arguments.target.is_none() && arguments.setup.config.is_none() && here.is_file() {
        layers.insert(0, file_layer(&Disk, here)?);
    }
    let mut set_path = |flag: &str, key: &str, path: &Path| -> Result {
        layers.push(value_layer(
            key,
            Value::Text(paths::absolute(path)?.to_string()),
            &Origin::typed(&Disk, flag.to_owned())?,
        )?);
        Ok(())
    };
    if let Some(file) = &arguments.audio_out {
        set_path("--audio-out", "audio.out", file)?;
    }
    let scene = arguments.target.as_deref().filter(|target| is_document(&target.to_string_lossy()));
    if let Some(scene) = scene {
        set_path("the scene", "game.scene", scene)?;
    }
    let mut plan = Plan::new(&arguments.setup, &layers, standard_plugins)?;
    let game = plan.config.settings.game.clone();
    match &arguments.target {
        Some(target) if scene.is_none() => with_game(plan, target, &layers),
        None if !game.name.is_empty() => with_game(plan, game.name.as_ref(), &layers),
        None if arguments.setup.config.is_none()
            && here.is_file()
            && !Path::new("Cargo.toml").exists()
            && project::has_scripts(".".as_ref()) =>
        {
            with_game(plan, ".".as_ref(), &layers)
        }
        _ if game.scene.is_empty() => {
            bail!("nothing to run; name a game or a scene file, or set game.name in config.toml")
        }
        _ => {
            plan.asset_folder = (*game.scene.sibling(".")).into();
            Ok(plan)
        }
    }
}

/// False if the run ended with a failure that has been reported.
pub fn run(
    plan: Plan,
    start_watcher: Option<StartWatcher>,
    controller: Option<Box<dyn Controller>>,
    arguments: &RunArguments,
) -> Result<bool> {
    if arguments.control && !arguments.headless && controller.is_none() {
        bail!("--control needs --headless here; only `copra run` takes requests beside a window");
    }
    // Leftovers in other folders are removed when a file is next written there.
    copra::Draft::remove_leftovers(".".as_ref());
    if arguments.watch && plan.is_bundle() {
        bail!(
            "a bundle never changes, so there is nothing to watch; run the game's folder instead"
        );
    }
    // Under --control the run blocks on its input, so it would never see the request to stop.
    if !arguments.control {
        crate::interrupt::listen();
    }
    let render = plan.config.settings.render.clone();
    let load = || start::load(plan, start_watcher, controller, arguments);
    let engine = if arguments.headless {
        headless::run(render, load, arguments)?
    } else {
        window::run(render.backend, load, arguments)?
    };
    Ok(!engine.failures.has_failed.get())
}
