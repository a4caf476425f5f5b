//! Finding the plugins in folders.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};

use copra::{Context, Result, did_you_mean};
use copra_core::config::Settings;
use copra_core::paths::extension;
use copra_core::plugins::Library;

use crate::paths;
use crate::paths::shown;
use crate::project::Scripts;

pub const EDITOR_LIBRARY: &str = "copra_plugin_editor";

/// Every plugin folder, the standard one first and the later winning.
pub fn folders(standard: &Path, settings: &Settings, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let configured = settings.plugins.folders.iter().map(|folder| PathBuf::from(&**folder));
    let mut folders = vec![standard.to_owned()];
    for folder in configured.chain(named.iter().cloned()) {
        let real = paths::real(&folder).context(format!("plugin folder {}", shown(&folder)))?;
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
        if extension(&path) == DLL_EXTENSION && path.is_file() && !stem.starts_with('.') {
            found.push((stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem).to_owned(), path));
        }
    }
    found.sort();
    Ok(found)
}

/// The id that a plugin has if its file is named as cargo names it.
pub fn presumed_id(library: &str) -> String {
    library.strip_prefix("copra_plugin_").unwrap_or(library).replace('_', "-")
}

/// Whether a plugin came with this Copra. Users may put others in the standard folder too.
fn is_standard(library: &Library, standard: &Path) -> bool {
    let name = library.path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_prefix(DLL_PREFIX).unwrap_or(&name).starts_with("copra_plugin_")
        && library.manifest.version == env!("CARGO_PKG_VERSION")
        && library.path.parent().and_then(|it| paths::real(it).ok()) == paths::real(standard).ok()
}

/// Whether a library is Copra's editor, which a workspace build leaves beside its programs. Anywhere
/// else, one of that name is somebody else's.
fn is_editor(library: &str, folder: &Path) -> bool {
    let is_there = |program| folder.join(format!("{program}{EXE_SUFFIX}")).is_file();
    library == EDITOR_LIBRARY && (is_there("copra") || is_there("copra-run"))
}

/// The plugins, and the ids of those that were left out.
pub type Found = (Vec<Library>, Vec<String>);

/// The plugins to use, and the ids of those left out. An unusable library is skipped with a warning.
pub fn discover(
    standard: &Path,
    folders: &[PathBuf],
    settings: &Settings,
    scripts: Scripts,
    open: impl FnOnce(&[PathBuf]) -> Result<Vec<Result<Library>>>,
) -> Result<Found> {
    let (mut ids, mut files, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let disabled = &settings.plugins.disable;
    let is_for_other_scripts =
        |id: &str| Scripts::Source.plugins().contains(&id) && !scripts.plugins().contains(&id);
    for folder in folders {
        for (name, file) in libraries(folder)? {
            // A workspace build leaves games and the macro library beside the plugins.
            if name.starts_with("copra_game_") || name == "copra_macros" || is_editor(&name, folder)
            {
                continue;
            }
            let id = presumed_id(&name);
            let is_unused = folder == standard && is_for_other_scripts(&id);
            if name.starts_with("copra_plugin_") && (is_unused || disabled.contains(&id)) {
                left_out.push(id);
            } else {
                ids.push(id);
                files.push(file);
            }
        }
    }
    let mut plugins: Vec<Library> = Vec::new();
    let opened = open(&files)?;
    for ((id, file), opened) in ids.into_iter().zip(&files).zip(opened) {
        match opened.map(|it| Library { is_standard: is_standard(&it, standard), ..it }) {
            Err(cause) => {
                log::warn!("{}: skipped: {cause}", shown(file));
                left_out.push(id);
            }
            Ok(library) if library.is_game() => {}
            Ok(library) if disabled.iter().any(|id| id == library.id()) => {
                left_out.push(library.id().to_owned())
            }
            Ok(library) => match plugins.iter_mut().find(|known| known.id() == library.id()) {
                Some(earlier) if library.id_gives_way() && !earlier.is_standard => {}
                Some(earlier) if earlier.id_gives_way() => *earlier = library,
                Some(earlier) => {
                    let (id, later) = (library.id(), shown(&library.path));
                    log::info!("plugin \"{id}\": {later} wins over {}", shown(&earlier.path));
                    *earlier = library;
                }
                None => plugins.push(library),
            },
        }
    }
    for id in disabled.iter().filter(|id| !left_out.contains(id)) {
        let help = did_you_mean(id, plugins.iter().map(Library::id));
        log::warn!("plugins.disable: no plugin \"{id}\" is installed{help}");
    }
    Ok((plugins, left_out))
}
