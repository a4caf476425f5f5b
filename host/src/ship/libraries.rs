//! The code in a bundle: the game and its own plugins, for each platform.

use std::env::consts::DLL_PREFIX;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};

use super::BundleArguments;
use super::contents::{Content, Contents};
use crate::bundle::{Libraries, Manifest, Platform, check_libraries};
use crate::cargo::Build;
use crate::paths::shown;
use crate::plugins::{Library, check_library_file};

fn cargo(arguments: &BundleArguments) -> Build {
    Build::of(&arguments.game).args((!arguments.debug).then_some("--release"))
}

/// The game as `copra run` would take it, built if it was given as a folder.
pub fn build(arguments: &BundleArguments) -> Result<PathBuf> {
    if arguments.game.join("Cargo.toml").is_file() {
        return cargo(arguments).library();
    }
    if !arguments.target.is_empty() {
        bail!("{}: --target builds the game, so name its source folder", shown(&arguments.game));
    }
    Ok(arguments.game.clone())
}

/// A plugin's library for another target, which its author has put in a folder beside it.
fn twin(plugin: &Library, target: &str, platform: &Platform) -> Result<PathBuf> {
    let stem = plugin.path.file_stem().unwrap_or_default().to_string_lossy();
    let name = platform.library_file(stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem));
    let twin = plugin.path.with_file_name(target).join(name);
    if !twin.is_file() {
        bail!("build the plugin \"{}\" for {target}, and put it at {}", plugin.id(), shown(&twin));
    }
    Ok(twin)
}

fn add_platform(
    platform: &Platform,
    game: &Path,
    plugins: Vec<(&str, PathBuf)>,
    contents: &mut Contents,
) -> Result<Libraries> {
    let mut lengths = Vec::new();
    let mut add = |name: String, file: &Path| {
        check_library_file(file, &platform.architecture).context(shown(file))?;
        lengths.push(file.metadata()?.len());
        let name = format!("libraries/{platform}/{name}");
        contents.add(name.clone(), Content::Library(file.to_owned())).map(|()| name)
    };
    let game = add(platform.library_file("game"), game)?;
    let add_plugin = |(id, file): &(&str, PathBuf)| {
        add(format!("plugins/{}", platform.library_file(&id.replace('-', "_"))), file)
    };
    let mut plugins = plugins.iter().map(add_plugin).collect::<Result<Vec<_>>>()?;
    plugins.sort();
    check_libraries(&lengths).map(|()| Libraries { game, plugins })
}

/// Adds the game and its own plugins, for this machine and for each target.
pub fn add(
    arguments: &BundleArguments,
    game: &Library,
    own: &[&Library],
    manifest: &mut Manifest,
    contents: &mut Contents,
) -> Result {
    let plugins = || own.iter().filter(|library| !library.is_game());
    let (ours, files) = (Platform::ours(), plugins().map(|it| (it.id(), it.path.clone())));
    let libraries = add_platform(&ours, &game.path, files.collect(), contents)?;
    manifest.libraries.insert(ours.to_string(), libraries);
    for target in &arguments.target {
        let platform = Platform::of_target(target)?;
        if manifest.libraries.contains_key(&platform.to_string()) {
            log::info!("--target {target}: the bundle has a library for {platform} already");
            continue;
        }
        let twins = plugins().map(|plugin| Ok((plugin.id(), twin(plugin, target, &platform)?)));
        let twins = twins.collect::<Result<_>>()?;
        let game = cargo(arguments).args(["--target", target]).library()?;
        let libraries = add_platform(&platform, &game, twins, contents)?;
        manifest.libraries.insert(platform.to_string(), libraries);
    }
    Ok(())
}
