//! The commands that help to make a game.

mod check;
mod doctor;
mod listing;
mod new;
mod schema;
mod sdk;
mod test;
pub mod texts;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clap_complete::Shell;
use copra::Result;
use copra::records::RunInfo;
use copra_core::engine::Engine;
use copra_player::logging::print;
use copra_player::project::Scripts;
use copra_player::setup::{Plan, Setup, user_layers};

pub use self::check::{Inventory, Kind, Problem, config_for_check, find_problems, plain_path};
use self::schema::{Strictness, scene_schema};
pub use self::test::UNDER_TEST;
use crate::cargo::Build;
use crate::{install, scripts};

#[derive(Subcommand)]
pub enum Tool {
    /// Make a small working game or plugin to start from
    #[command(after_help = "Examples:
  copra new pong
  copra new pong --language ts
  copra new 'My Game' --name my-game
  copra new stars --plugin component")]
    New(new::NewArguments),
    /// Load all of a game's scenes and assets, and tell of every problem
    #[command(after_help = "Examples:
  copra check pong
  copra check pong.copra
  copra check . --set physics.backend=arcade")]
    Check {
        /// A game's name, folder, library or bundle
        game: PathBuf,
        #[command(flatten)]
        setup: Setup,
    },
    /// Run a project's tests/*.test.ts, which play its game without a window
    #[command(after_help = "Examples:
  copra test pong
  copra test pong paddle
  copra test . --accept")]
    Test(test::TestArguments),
    /// Try the GPU, display, sound, plugins, folders and cargo, and say what is wrong
    #[command(after_help = "Examples:
  copra doctor
  copra doctor --plugins my-plugins --set log.level=debug")]
    Doctor {
        #[command(flatten)]
        setup: Setup,
    },
    /// List the installed plugins and what they provide
    #[command(after_help = "Examples:
  copra plugins
  copra plugins --plugins target/debug --json")]
    Plugins {
        #[command(flatten)]
        setup: Setup,
        /// Print an array of objects
        #[arg(long)]
        json: bool,
    },
    /// Print the installed component types and their properties, as Markdown
    #[command(after_help = "Examples:
  copra components > components.md
  copra components --plugins target/debug")]
    Components {
        #[command(flatten)]
        setup: Setup,
    },
    /// Print the events that the engine and the installed plugins send, as Markdown
    #[command(after_help = "Examples:
  copra events > events.md
  copra events --plugins target/debug")]
    Events {
        #[command(flatten)]
        setup: Setup,
    },
    /// Load a file with all that it refers to, and print its facts
    #[command(after_help = "Examples:
  copra inspect assets/level.tmx
  copra inspect assets/ships.plist --json")]
    Inspect {
        /// An asset, a scene or a prefab
        file: PathBuf,
        #[command(flatten)]
        setup: Setup,
        /// Print one object
        #[arg(long)]
        json: bool,
    },
    /// Print a JSON Schema of scene and prefab files, for editors
    #[command(after_help = "Examples:
  copra schema > scene.schema.json
  copra schema . > .copra/scene.schema.json")]
    Schema {
        /// A game whose own types and plugins count too
        game: Option<PathBuf>,
        #[command(flatten)]
        setup: Setup,
    },
    /// Replace a project's copy of the SDK, in its .copra folder, with this Copra's
    #[command(after_help = "Examples:
  copra sdk
  copra sdk pong")]
    Sdk {
        /// The folder of a game or a plugin
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
    },
    /// Print a script with which a shell completes copra's commands and flags
    #[command(after_help = "Examples:
  copra completions bash > ~/.local/share/bash-completion/completions/copra
  copra completions zsh > ~/.zfunc/_copra
  copra completions fish > ~/.config/fish/completions/copra.fish")]
    Completions { shell: Shell },
}

/// An engine that is loaded and never runs.
fn engine(setup: &Setup, game: Option<&Path>) -> Result<&'static Engine> {
    let layers = user_layers(setup)?;
    let mut plan = Plan::new(setup, &layers, install::plugin_folder)?;
    if let Some(game) = game {
        plan = match game.join("Cargo.toml").is_file() {
            true => plan.with_built_game(game, &Build::of(game).library()?, &layers)?,
            false => plan.with_game(&install::sample_or(game), &layers)?,
        };
    }
    load(plan)
}

fn load(mut plan: Plan) -> Result<&'static Engine> {
    plan.config = config_for_check(&plan.config)?;
    let mut info = RunInfo::default();
    info.headless = true;
    plan.load(info)
}

fn standard_plan() -> Result<Plan> {
    Plan::new(&Setup::default(), &[], install::plugin_folder)
}

fn standard_engine() -> Result<&'static Engine> {
    load(standard_plan()?)
}

/// The same with the plugins for scripts.
fn standard_script_engine() -> Result<&'static Engine> {
    let mut plan = standard_plan()?;
    plan.scripts = Scripts::Source;
    load(plan)
}

impl Tool {
    /// False if it found problems, which it has reported. `cli` describes every command.
    pub fn run(self, cli: fn() -> clap::Command) -> Result<bool> {
        match self {
            Self::Check { game, setup } => {
                let engine = engine(&setup, Some(&game))?;
                scripts::update_declarations(engine);
                return check::check(engine);
            }
            Self::Test(arguments) => return test::test(arguments),
            Self::Doctor { setup } => return doctor::doctor(&setup),
            Self::New(arguments) => new::new(&arguments)?,
            Self::Plugins { setup, json } => listing::plugins(&setup, json)?,
            Self::Components { setup } => listing::components(&setup)?,
            Self::Events { setup } => listing::events(&setup)?,
            Self::Inspect { setup, file, json } => listing::inspect(&setup, &file, json)?,
            Self::Schema { game, setup } => {
                let engine = engine(&setup, game.as_deref())?;
                // Scripts define their types when they are started.
                if engine.info.has_scripts {
                    engine.start_plugins()?;
                }
                print(&format!("{:#}", scene_schema(engine, Strictness::InstalledTypes)?))?;
            }
            Self::Sdk { folder } => sdk::update(&folder)?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut cli(), "copra", &mut script);
                print(&String::from_utf8_lossy(&script))?;
            }
        }
        Ok(true)
    }
}
