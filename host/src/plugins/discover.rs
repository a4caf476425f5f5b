//! Finding the plugins in folders.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::{Path, PathBuf};

use copra::{Context, Result, did_you_mean};

use super::{Library, Providers};
use crate::config::Settings;
use crate::paths::{self, shown};

/// Where the standard plugins are: in an installation's own folder, or else beside the executable,
/// as cargo leaves them.
fn standard_folder() -> Result<PathBuf> {
    let executable = std::env::current_exe().and_then(|path| path.canonicalize());
    let executable = executable.context("cannot tell where the copra executable is")?;
    let beside = executable.parent().unwrap_or(Path::new("."));
    let installed = [beside.join("plugins"), beside.with_file_name("lib").join("copra/plugins")];
    Ok(installed.into_iter().find(|folder| folder.is_dir()).unwrap_or(beside.to_owned()))
}

/// Every plugin folder, the later winning.
pub fn folders(settings: &Settings, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let configured = settings.plugins.folders.iter().map(|folder| PathBuf::from(&**folder));
    let mut folders = vec![standard_folder()?];
    for folder in configured.chain(named.iter().cloned()) {
        let real = folder.canonicalize().context(format!("plugin folder {}", shown(&folder)))?;
        folders.retain(|earlier| *earlier != real);
        folders.push(real);
    }
    Ok(folders)
}

/// The libraries in a folder, each with its crate's name.
pub(super) fn libraries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().context(format!("plugin folder {}", shown(folder)))? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if paths::extension(&path) == DLL_EXTENSION && path.is_file() && !stem.starts_with('.') {
            found.push((stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem).to_owned(), path));
        }
    }
    found.sort();
    Ok(found)
}

/// The plugins to use. One that cannot be used is a warning.
pub fn discover(
    folders: &[PathBuf],
    settings: &Settings,
    providers: &mut Providers,
) -> Result<Vec<Library>> {
    let mut files = Vec::new();
    for folder in folders {
        // A workspace build leaves games and the macro library beside the plugins.
        let is_plugin = |name: &str| !name.starts_with("copra_game_") && name != "copra_macros";
        let found = libraries(folder)?.into_iter();
        files.extend(found.filter(|(name, _)| is_plugin(name)).map(|(_, path)| path));
    }
    let mut plugins: Vec<Library> = Vec::new();
    for (file, opened) in files.iter().zip(Library::open_all(&files, &mut providers.layouts)?) {
        match opened {
            Err(cause) => log::warn!("{}: skipped: {cause}", shown(file)),
            Ok(library) if library.is_game() => {}
            Ok(library) => match plugins.iter_mut().find(|known| known.id() == library.id()) {
                Some(earlier) => {
                    let (id, later) = (library.id(), shown(&library.path));
                    log::info!("plugin \"{id}\": {later} wins over {}", shown(&earlier.path));
                    *earlier = library;
                }
                None => plugins.push(library),
            },
        }
    }
    for id in &settings.plugins.disable {
        if plugins.iter().all(|plugin| plugin.id() != id) {
            let help = did_you_mean(id, plugins.iter().map(Library::id));
            log::warn!("plugins.disable: no plugin \"{id}\" is installed{help}");
        }
    }
    plugins.retain(|plugin| settings.plugins.disable.iter().all(|id| id != plugin.id()));
    Ok(plugins)
}
