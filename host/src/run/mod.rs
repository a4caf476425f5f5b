//! `copra run`.

mod arguments;
mod control;
mod dump;
mod headless;
mod keys;
mod outputs;
mod start;
mod surface;
mod trace;
mod watch;
mod window;

use std::path::Path;

pub use arguments::RunArguments;
use copra::{Result, Value, bail};
use watch::Project;

use crate::config::{file_layer, value_layer};
use crate::document::Origin;
use crate::engine::is_document;
use crate::paths;
use crate::setup::{Plan, user_layers};

/// Chooses the game and the first scene, and gathers the config.
fn plan(arguments: &RunArguments) -> Result<(Plan, Option<Project>)> {
    let mut layers = user_layers(&arguments.setup)?;
    // Only a bare run trusts the working directory, whose config can name code to load.
    let here = Path::new("config.toml");
    if arguments.target.is_none() && arguments.setup.config.is_none() && here.is_file() {
        layers.insert(0, file_layer(here)?);
    }
    let mut set_path = |flag: &str, key: &str, path: &Path| -> Result {
        layers.push(value_layer(
            key,
            Value::Text(paths::absolute(path)?.to_string()),
            &Origin::typed(flag.to_owned())?,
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
    let mut plan = Plan::new(&arguments.setup, &layers)?;
    let game = plan.config.settings.game.clone();
    let with_game = |plan: Plan, name: &Path| {
        if !name.join("Cargo.toml").is_file() {
            return Ok((plan.with_game(name, &layers)?, None));
        }
        let (project, library) = Project::open(name, arguments.release)?;
        Ok((plan.with_built_game(name, &library, &layers)?, Some(project)))
    };
    match &arguments.target {
        Some(target) if scene.is_none() => with_game(plan, target),
        None if !game.name.is_empty() => with_game(plan, game.name.as_ref()),
        _ if game.scene.is_empty() => {
            bail!("nothing to run; name a game or a scene file, or set game.name in config.toml")
        }
        _ => {
            plan.asset_folder = (*game.scene.sibling(".")).into();
            Ok((plan, None))
        }
    }
}

/// False if the run ended with a failure that has been reported.
pub fn run(arguments: &RunArguments) -> Result<bool> {
    if arguments.control {
        crate::logging::reserve_standard_output()?;
    }
    let (plan, project) = plan(arguments)?;
    if arguments.watch && plan.is_of_bundle() {
        bail!(
            "a bundle never changes, so there is nothing to watch; run the game's folder instead"
        );
    }
    // One that waits for requests could not notice, and ends with its input.
    if !arguments.control {
        crate::interrupt::listen();
    }
    let render = plan.config.settings.render.clone();
    let load = || start::load(plan, project, arguments);
    let engine = if arguments.headless {
        headless::run(render, load, arguments)?
    } else {
        window::run(render.backend, load, arguments)?
    };
    Ok(!engine.has_failed.get())
}
