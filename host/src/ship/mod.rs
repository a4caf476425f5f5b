//! `copra bundle`.

mod binaries;
mod config;
mod contents;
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

use std::path::{Path, PathBuf};

pub use binaries::blank_in_place;
use clap::Args;
use copra::records::RunInfo;
use copra::{AssetPath, Result, bail};
use copra_core::document::{Doc, to_text};
use copra_core::engine::Engine;
use copra_core::plugins::Library;
use copra_player::bundle::{MANIFEST, Manifest, Platform};
use copra_player::paths::shown;
use copra_player::project::SCRIPT_COMPILER;
use copra_player::setup::{Plan, Setup, user_layers};
use copra_player::{bundle, paths};

use self::contents::{Content, Contents};
use self::local_paths::LocalPaths;
use self::needs::Needs;
use crate::install;
use crate::scripts::Program;
use crate::tools::{config_for_check, find_problems};

/// The file of compiled scripts, beside a bundle's config.
const PROGRAM: &str = "scripts.program";

#[derive(Args)]
pub struct BundleArguments {
    /// A game's folder, library or name
    game: PathBuf,
    /// The file to write, or with --standalone the folder
    #[arg(short, long, value_name = "OUT.copra | DIR")]
    output: PathBuf,
    /// Make a folder with an executable, which needs no Copra
    #[arg(long)]
    standalone: bool,
    /// Build a game's folder in cargo's dev profile, and not for release
    #[arg(long)]
    debug: bool,
    /// Build and add the library for this target too
    #[arg(long, value_name = "TRIPLE", conflicts_with = "standalone")]
    target: Vec<String>,
    /// Print each step as a line of JSON, with the fraction of the work that is done
    #[arg(long)]
    progress: bool,
    #[command(flatten)]
    setup: Setup,
}

impl BundleArguments {
    fn begin_step(&self, step: &str, done: f64) -> Result {
        let line = serde_json::json!({ "step": step, "done": done }).to_string();
        if self.progress { copra_player::logging::print(&line) } else { Ok(()) }
    }

    /// Finds what can be found before minutes are spent on a build.
    fn check(&self) -> Result {
        if bundle::is_bundle(&self.game) {
            bail!("{} is a bundle already; name the game's folder or library", shown(&self.game));
        }
        if !self.standalone && !bundle::is_bundle(&self.output) {
            bail!(
                "{}: a bundle is a file whose name ends in .copra; --standalone makes a folder",
                shown(&self.output)
            );
        }
        self.target.iter().try_for_each(|target| Platform::of_target(target).map(drop))
    }
}

/// The checks of `copra check`, and that no file is left behind.
fn check_game(engine: &'static Engine, config: &Doc, contents: &Contents) -> Result {
    let files = contents.assets().map(|(_, path)| path.clone()).collect();
    let (inventory, mut problems) = find_problems(engine, files)?;
    problems.extend(references::problems(config, contents, &inventory)?);
    for problem in &problems {
        let level = if problem.is_fatal { log::Level::Error } else { log::Level::Warn };
        log::log!(level, "{}", problem.message);
    }
    if problems.iter().any(|problem| problem.is_fatal) {
        bail!("nothing was written, since a player would meet the errors above");
    }
    Ok(())
}

pub fn bundle(arguments: BundleArguments) -> Result {
    let arguments = &BundleArguments { game: install::sample_or(&arguments.game), ..arguments };
    arguments.check()?;
    let layers = user_layers(&arguments.setup)?;
    arguments.begin_step("Building", 0.0)?;
    let library = libraries::build(arguments)?;
    arguments.begin_step("Loading the game", 0.5)?;
    let plan = Plan::new(&arguments.setup, &layers, crate::install::plugin_folder)?;
    let mut plan = plan.with_built_game(&arguments.game, &library, &layers)?;
    let game_folder = plan.asset_folder.parent().unwrap_or(Path::new("."));
    let game_folder = paths::absolute(&game_folder.join("-"))?.sibling(".");
    let mut installed = plan.libraries()?;
    let authors_config = plan.config.clone();
    plan.config = config_for_check(&authors_config)?;
    let mut info = RunInfo::default();
    info.headless = true;
    let engine = plan.load_libraries(&installed, info)?;

    let program = Program::of(engine)?;
    installed.retain(|library| program.is_none() || library.id() != SCRIPT_COMPILER);

    let standard = install::plugin_folder()?;
    let is_standard = |library: &&Library| !library.is_game() && library.is_in(&standard);
    let own: Vec<_> = installed.iter().filter(|library| !is_standard(library)).collect();
    let mut contents = Contents::of_game(&game_folder, engine.config, &arguments.output)?;
    let mut config = config::shipped(&authors_config, &contents, arguments.standalone)?;
    let game = own.iter().find(|library| library.is_game()).copied();
    arguments.begin_step("Checking scenes and assets", 0.6)?;
    check_game(engine, &config, &contents)?;
    let code = program.as_ref().map(Program::code).transpose()?;
    let needs = Needs::of(engine, &installed, &own, &config, &contents, code.as_deref())?;

    let mut manifest = Manifest::default();
    manifest.game = engine.info.game.clone();
    manifest.version = game.map(|game| game.manifest.version.to_string()).unwrap_or_default();
    if let Some(Program(bytes)) = program {
        manifest.scripts = Some(true);
        config::name_program(&mut config, PROGRAM);
        let name = AssetPath::from(contents.config_name()).sibling(PROGRAM);
        contents.add(name.to_string(), Content::Code(bytes))?;
    }
    let built_in = game.map_or("", |game| &game.manifest.source_folder);
    let local = LocalPaths::of_game(Path::new(&*game_folder), built_in);
    libraries::add(arguments, game, &own, &local, &mut manifest, &mut contents)?;
    let others = || installed.iter().filter(is_standard);
    manifest.folder = contents.game_folder();
    manifest.requires =
        others().map(Library::id).filter(|id| needs.requires(id)).map(str::to_owned).collect();
    manifest.requires.sort();
    contents.add(contents.config_name(), Content::Text(to_text(&config.to_value(), false)?))?;
    contents.add(MANIFEST.to_owned(), Content::Text(manifest.into_text()?))?;

    arguments.begin_step("Writing", 0.8)?;
    copra_player::interrupt::listen();
    if arguments.standalone {
        let plugins: Vec<_> = others().filter(|it| needs.reason(it.id()).is_some()).collect();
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
