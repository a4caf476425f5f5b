//! `copra bundle --web`.

use std::fs;
use std::path::Path;

use copra::{Context, Result};
use copra_core::paths::extension;
use copra_player::paths::shown;
use copra_player::setup::{Plan, user_layers};

use super::description::Description;
use super::downloads::Loading;
use super::engine_files::EngineFiles;
use super::export::Export;
use super::first_reads::first_reads;
use super::modules::{self, Inputs, Runtime};
use super::output;
use super::page::OwnPage;
use super::rerun::Rerun;
use crate::cargo::Build;
use crate::install;
use crate::scripts::Program;
use crate::ship::{BundleArguments, Contents, Game, shipped_config};

/// Gives how many files there are.
fn write(export: &Export, output: &Path, is_zip: bool) -> Result<usize> {
    copra_player::interrupt::listen();
    if is_zip {
        let site = export.write(&std::env::temp_dir(), None)?;
        return output::write_zip(&site, output).map(|()| site.files.len());
    }
    let is_new = !output.exists();
    fs::create_dir_all(output).context(format!("cannot write {}", shown(output)))?;
    let written = export
        .write(output, None)
        .and_then(|site| output::replace_folder(&site, output).map(|()| site.files.len()));
    if written.is_err() && is_new {
        let _ = fs::remove_dir(output);
    }
    written
}

pub fn bundle(arguments: BundleArguments) -> Result {
    let arguments = &arguments.checked()?;
    let BundleArguments { game: name, output, setup, .. } = arguments;
    let is_zip = extension(output) == "zip" && !output.is_dir();
    if !is_zip {
        output::check_folder(output)?;
    }
    let layers = user_layers(setup)?;
    arguments.begin_step("Building", 0.0)?;
    // The native library only serves the checks, so the profile that is built already will do.
    let library = name.join("Cargo.toml").is_file().then(|| Build::of(name).library());
    let library = library.transpose()?.unwrap_or(name.clone());
    arguments.begin_step("Loading the game", 0.1)?;
    let plan = Plan::new(setup, &layers, install::plugin_folder)?;
    let game = Game::load(plan.with_built_game(name, &library, &layers)?)?;
    let program = Program::for_browser(game.engine)?;
    let mut contents = Contents::of_game(&game.folder, game.engine.config, output)?;
    let config = shipped_config(&game.config, &contents, true)?;
    let own_page = OwnPage::of(Path::new(&*game.folder), output)?;

    arguments.begin_step("Checking scenes and assets", 0.15)?;
    let inventory = game.check(&config, &contents)?;
    let needs = game.complete(&mut contents, config, program)?;
    let (read, failure) = first_reads(&Rerun::new(Some(name), setup))?;
    failure.iter().for_each(|cause| log::warn!("the game does not start on this machine: {cause}"));
    let loading = Loading::of(&contents, &inventory, &read);
    let game = Description::of(&game, &contents, &needs, setup)?;

    let (mut begun, most) = (0.0, game.code.len() as f64 + 3.0);
    let announce = &mut |what: &str| {
        modules::announce(what)?;
        begun += 1.0;
        arguments.begin_step(&format!("Building {what}"), 0.2 + 0.7 * (begun - 1.0) / most)
    };
    let engine = EngineFiles::find(arguments.debug)?;
    let modules = modules::gather(&game, &engine, &mut Inputs::default(), announce)?;
    let runtime = Runtime::read(&engine, game.only_webgl, announce)?;

    arguments.begin_step("Writing", 0.9)?;
    let plugins = game.code.iter().filter(|code| !code.is_game).map(|code| {
        format!("\n  {}: {}", code.id, needs.reason(&code.id).unwrap_or("it is the game's own"))
    });
    let mut plugins: Vec<_> = plugins.collect();
    plugins.sort();
    let export = Export { game, loading, runtime, modules, own_page, replay: None };
    let count = write(&export, output, is_zip)?;
    log::info!(
        "wrote {}, with {count} files and these plugins:{}",
        shown(output),
        plugins.concat()
    );
    Ok(())
}
