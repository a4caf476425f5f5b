//! `copra bundle`.

mod binaries;
mod config;
mod contents;
mod game;
mod libraries;
mod local_paths;
mod macos;
mod markers;
mod needs;
mod pack;
mod references;
mod script_words;
mod standalone;
mod windows;

use std::path::PathBuf;

use clap::Args;
use copra::{Result, bail};
use copra_core::plugins::Library;
use copra_player::bundle::{MANIFEST, Manifest, Platform};
use copra_player::paths::shown;
use copra_player::setup::{Plan, Setup, user_layers};
use copra_player::{bundle, paths};

pub use self::binaries::blank_in_place;
pub use self::config::shipped as shipped_config;
pub use self::contents::{Content, Contents};
pub use self::game::{Game, PROGRAM};
pub use self::local_paths::LocalPaths;
pub use self::needs::Needs;
pub use self::references::problems as left_behind;
pub use self::standalone::move_all;
use crate::install;
use crate::scripts::Program;

#[derive(Args)]
pub struct BundleArguments {
    /// A game's folder, library or name
    pub game: PathBuf,
    /// The file to write, or the folder for --standalone and --web
    #[arg(short, long, value_name = "OUT.copra | DIR | OUT.zip")]
    pub output: PathBuf,
    /// Make a folder with an executable, which needs no Copra
    #[arg(long)]
    standalone: bool,
    /// Make a folder or a zip file for a web site
    #[arg(long, conflicts_with_all = ["standalone", "target"])]
    pub web: bool,
    /// Build in less time, and not for release
    #[arg(long)]
    pub debug: bool,
    /// Build and add the library for this target too
    #[arg(long, value_name = "TRIPLE", conflicts_with = "standalone")]
    target: Vec<String>,
    /// Print each step as a line of JSON, with the fraction of the work that is done
    #[arg(long)]
    progress: bool,
    #[command(flatten)]
    pub setup: Setup,
}

impl BundleArguments {
    pub fn begin_step(&self, step: &str, done: f64) -> Result {
        let line = serde_json::json!({ "step": step, "done": done }).to_string();
        if self.progress { copra_player::logging::print(&line) } else { Ok(()) }
    }

    /// Finds what can be found before minutes are spent on a build.
    pub fn checked(mut self) -> Result<Self> {
        self.game = install::sample_or(&self.game);
        if bundle::is_bundle(&self.game) {
            bail!("{} is a bundle already; name the game's folder or library", shown(&self.game));
        }
        if self.web && bundle::is_bundle(&self.output) {
            bail!("{}: --web makes a folder, or a file that ends in .zip", shown(&self.output));
        }
        if !self.standalone && !self.web && !bundle::is_bundle(&self.output) {
            bail!(
                "{}: a bundle is a file whose name ends in .copra; --standalone makes a folder",
                shown(&self.output)
            );
        }
        self.target.iter().try_for_each(|target| Platform::of_target(target).map(drop))?;
        Ok(self)
    }
}

pub fn bundle(arguments: BundleArguments) -> Result {
    let arguments = &arguments.checked()?;
    let layers = user_layers(&arguments.setup)?;
    arguments.begin_step("Building", 0.0)?;
    let library = libraries::build(arguments)?;
    arguments.begin_step("Loading the game", 0.5)?;
    let plan = Plan::new(&arguments.setup, &layers, install::plugin_folder)?;
    let game = Game::load(plan.with_built_game(&arguments.game, &library, &layers)?)?;
    let engine = game.engine;
    let program = Program::of(engine)?;
    let mut contents = Contents::of_game(&game.folder, engine.config, &arguments.output)?;
    let config = config::shipped(&game.config, &contents, arguments.standalone)?;
    arguments.begin_step("Checking scenes and assets", 0.6)?;
    game.check(&config, &contents)?;

    let mut manifest = Manifest::default();
    manifest.game = engine.info.game.clone();
    manifest.version = game.library().map(|it| it.manifest.version.to_string()).unwrap_or_default();
    manifest.scripts = program.is_some().then_some(true);
    let (needs, local) = (game.complete(&mut contents, config, program)?, game.local_paths());
    libraries::add(arguments, game.library(), &game.own(), &local, &mut manifest, &mut contents)?;
    manifest.folder = contents.game_folder();
    manifest.requires =
        game.others().map(Library::id).filter(|id| needs.requires(id)).map(str::to_owned).collect();
    manifest.requires.sort();
    contents.add(MANIFEST.to_owned(), Content::Text(manifest.into_text()?))?;

    arguments.begin_step("Writing", 0.8)?;
    copra_player::interrupt::listen();
    if arguments.standalone {
        let plugins: Vec<_> = game.others().filter(|it| needs.reason(it.id()).is_some()).collect();
        let files = standalone::Files { contents: &contents, plugins: &plugins, local: &local };
        let executable = standalone::write(&arguments.output, &engine.info.game, &files)?;
        let line = |plugin: &&Library| {
            Some(format!("\n  {}: {}", plugin.id(), needs.reason(plugin.id())?))
        };
        let mut lines: Vec<_> = plugins.iter().filter_map(line).collect();
        lines.sort();
        log::info!("wrote {}, with these plugins:{}", shown(executable), lines.concat());
    } else {
        paths::write_whole_with(&arguments.output, |file| pack::write(&contents, file))?;
        log::info!("wrote {}, with {} files", shown(&arguments.output), contents.all().count());
    }
    Ok(())
}
