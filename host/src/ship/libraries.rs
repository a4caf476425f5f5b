//! The code in a bundle: the game and its own plugins, for each platform.

use std::env::consts::DLL_PREFIX;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_core::plugins::Library;
use copra_player::bundle::{Libraries, Manifest, Platform, check_libraries};
use copra_player::paths::shown;
use copra_player::plugins::check_library_file;
use copra_player::project;

use super::contents::{Content, Contents};
use super::local_paths::LocalPaths;
use super::{BundleArguments, binaries};
use crate::cargo::Build;
use crate::install;

/// Builds the game's library for a target.
fn cargo(arguments: &BundleArguments, target: Option<&str>) -> Result<PathBuf> {
    let is_msvc = target.unwrap_or(install::TARGET).ends_with("-windows-msvc");
    let build = match is_msvc {
        true => Build::with_static_runtime(&arguments.game),
        false => Build::of(&arguments.game),
    };
    let for_target = target.into_iter().flat_map(|target| ["--target", target]);
    build.args((!arguments.debug).then_some("--release")).args(for_target).library()
}

/// The game as `copra run` would take it, built if it was given as a folder.
pub fn build(arguments: &BundleArguments) -> Result<PathBuf> {
    if arguments.game.join("Cargo.toml").is_file() {
        return cargo(arguments, None);
    }
    if !arguments.target.is_empty() && !project::is_project(&arguments.game) {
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
    game: Option<&Path>,
    plugins: Vec<(&str, PathBuf)>,
    local: &LocalPaths,
    contents: &mut Contents,
) -> Result<Libraries> {
    let mut lengths = Vec::new();
    for file in game.into_iter().chain(plugins.iter().map(|(_, file)| &**file)) {
        check_library_file(file, &platform.architecture).context(shown(file))?;
        lengths.push(file.metadata()?.len());
    }
    check_libraries(&lengths)?;
    let mut add = |name: String, bytes: Vec<u8>| {
        let name = format!("libraries/{platform}/{name}");
        contents.add(name.clone(), Content::Code(bytes)).map(|()| name)
    };
    let game = game.map(|game| add(platform.library_file("game"), binaries::game(game, local)?));
    let game = game.transpose()?;
    let add_plugin = |(id, file): &(&str, PathBuf)| {
        let name = format!("plugins/{}", platform.library_file(&id.replace('-', "_")));
        add(name, binaries::plugin(file, local)?)
    };
    let mut plugins = plugins.iter().map(add_plugin).collect::<Result<Vec<_>>>()?;
    plugins.sort();
    Ok(Libraries { game, plugins })
}

/// Adds the game and its own plugins, for this machine and for each target.
pub fn add(
    arguments: &BundleArguments,
    game: Option<&Library>,
    own: &[&Library],
    local: &LocalPaths,
    manifest: &mut Manifest,
    contents: &mut Contents,
) -> Result {
    if own.is_empty() {
        if !arguments.target.is_empty() {
            log::info!(
                "--target is not needed: with no native code, the bundle plays on every system"
            );
        }
        return Ok(());
    }
    let plugins = || own.iter().filter(|library| !library.is_game());
    let (ours, files) = (Platform::ours(), plugins().map(|it| (it.id(), it.path.clone())));
    let libraries =
        add_platform(&ours, game.map(|game| &*game.path), files.collect(), local, contents)?;
    manifest.libraries.insert(ours.to_string(), libraries);
    for target in &arguments.target {
        let platform = Platform::of_target(target)?;
        if manifest.libraries.contains_key(&platform.to_string()) {
            log::info!("--target {target}: the bundle has a library for {platform} already");
            continue;
        }
        let twins = plugins().map(|plugin| Ok((plugin.id(), twin(plugin, target, &platform)?)));
        let twins = twins.collect::<Result<_>>()?;
        let game = game.map(|_| cargo(arguments, Some(target))).transpose()?;
        let libraries = add_platform(&platform, game.as_deref(), twins, local, contents)?;
        manifest.libraries.insert(platform.to_string(), libraries);
    }
    Ok(())
}
