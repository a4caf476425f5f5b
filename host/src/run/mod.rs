//! `copra run`.

mod arguments;
mod control;
mod dump;
mod headless;
mod keys;
mod outputs;
mod surface;
mod trace;
mod window;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::rc::Rc;

pub use arguments::RunArguments;
use copra::records::RunInfo;
use copra::{Result, Value, bail};

use crate::config::{file_layer, value_layer};
use crate::document::{Doc, Origin};
use crate::engine::{Engine, SceneSettings};
use crate::paths;
use crate::setup::{Plan, user_layers};

/// Chooses the game and the first scene, and gathers the config.
fn plan(arguments: &RunArguments) -> Result<Plan> {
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
    let scene = arguments
        .target
        .as_deref()
        .filter(|target| matches!(&*paths::extension(target), "toml" | "json"));
    if let Some(scene) = scene {
        set_path("the scene", "game.scene", scene)?;
    }
    let mut plan = Plan::new(&arguments.setup, &layers)?;
    let game = plan.config.settings.game.clone();
    match &arguments.target {
        Some(target) if scene.is_none() => plan.with_game(target, &layers),
        None if !game.name.is_empty() => plan.with_game(game.name.as_ref(), &layers),
        _ if game.scene.is_empty() => {
            bail!("nothing to run; name a game or a scene file, or set game.name in config.toml")
        }
        _ => {
            plan.asset_folder = (*game.scene.sibling(".")).into();
            Ok(plan)
        }
    }
}

/// Loads the plugins and reads the first scene, whose design size the window needs.
fn load(plan: Plan, arguments: &RunArguments) -> Result<(&'static Engine, Option<Rc<Doc>>)> {
    let mut info = RunInfo::default();
    info.headless = arguments.headless;
    info.seed = arguments
        .seed
        .unwrap_or_else(|| if info.headless { 0 } else { RandomState::new().hash_one(0) });
    let engine = plan.load(info)?;
    let first = &engine.config.settings.game.scene;
    let opening = (!first.is_empty()).then(|| engine.read_document(first)).transpose()?;
    if let Some(opening) = &opening {
        engine.prepare_for(SceneSettings::read(opening)?.to()?);
    }
    Ok((engine, opening))
}

/// False if the run ended with a failure that has been reported.
pub fn run(arguments: &RunArguments) -> Result<bool> {
    let plan = plan(arguments)?;
    let engine = if arguments.headless {
        headless::run(plan, arguments)?
    } else {
        window::run(plan, arguments)?
    };
    Ok(engine.failures.borrow().0 == 0)
}
