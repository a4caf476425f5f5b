//! The commands that build for a browser and export no game.

use std::path::PathBuf;

use clap::Args;
use copra::{Context, Result};
use copra_player::file_system::names_in;
use copra_player::paths::shown;
use copra_player::project::SCRIPT_COMPILER;

use super::compile::Source;
use super::engine_files::{BACKENDS, EngineFiles, PAGE_FILES, PNG_ONLY};
use super::modules::{self, Module, read_text};
use crate::install;
use crate::ship::LocalPaths;

#[derive(Args)]
pub struct ModuleArguments {
    /// The folder of a plugin or a game in Rust
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The folder to write NAME.wasm in, and NAME.js if there is a web.js
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(Args)]
pub struct BuildArguments {
    output: PathBuf,
    /// Build the hosts quickly, though they are then large and slow
    #[arg(long)]
    debug: bool,
    /// Only these hosts (webgl, webgpu), plugins and sample games
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    only: Vec<String>,
}

/// `copra module`.
pub fn module(ModuleArguments { folder, output }: &ModuleArguments) -> Result {
    let source = Source::in_folder(folder)?;
    let built = source.build(None)?.library?;
    let name = built.file_stem().unwrap_or_default().to_string_lossy();
    let local = LocalPaths::of_game(&source.folder, &source.folder.to_string_lossy());
    Module::of_library(&name, &built, &source.script(), &local)?.write(output, &name)?;
    log::info!("wrote {}", shown(output.join(format!("{name}.wasm"))));
    Ok(())
}

/// `copra build-web`: makes the `web` folder of a package.
pub fn build(BuildArguments { output, debug, only }: &BuildArguments) -> Result {
    let (sources, local) = (install::source_folder()?, LocalPaths::of_user());
    let engine = EngineFiles::in_folder(install::installed_web_folder()?, *debug);
    let announce = &mut modules::announce;
    let mut all = names_in(&sources.join("plugins"));
    all.retain(|id| id != "editor" && id != SCRIPT_COMPILER);
    all.extend(BACKENDS.into_iter().chain([PNG_ONLY]).map(String::from));
    for id in if only.is_empty() { &all } else { only } {
        if BACKENDS.contains(&&**id) {
            let wasm = engine.host(id, announce)?.context("the host was not built")?;
            Module::of_host(id, &wasm)?.write(output, &format!("host-{id}"))?;
            continue;
        }
        let (wasm, script) = match all.contains(id) {
            true => engine.plugin(id, announce)?,
            false => {
                let sample = Source::in_folder(&sources.join("games").join(id))?;
                (sample.build(None)?.library?, sample.script())
            }
        };
        Module::of_library(id, &wasm, &script, &local)?.write(&output.join("plugins"), id)?;
    }
    let page = engine.page(announce)?;
    PAGE_FILES.iter().try_for_each(|name| {
        install::write_file(&output.join(name), read_text(&page.join(name))?.as_bytes())
    })
}
