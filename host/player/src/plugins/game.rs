//! Finding the game that the user named.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail, unknown};
use copra_core::paths::extension;
use copra_core::plugins::{Library, Providers};

use super::discover::libraries;
use crate::paths::shown;
use crate::plugins::open_libraries;
use crate::{paths, project};

pub struct Game {
    /// None if it has only scripts and scenes.
    pub library: Option<Library>,
    /// Where its `config.toml` and `assets` are, if it has any.
    pub folder: PathBuf,
}

/// Opens a game, given its library file, its name in a plugin folder, or a folder that needs no build.
pub fn locate_game(name: &Path, folders: &[PathBuf], providers: &mut Providers) -> Result<Game> {
    let is_bare = name.components().count() == 1 && name.extension().is_none();
    let file = match installed(&name.to_string_lossy(), folders) {
        _ if extension(name) == DLL_EXTENSION => name.to_owned(),
        // An installed game's own folder has its name too, and has no scripts to tell it by.
        Ok(file) if is_bare && !project::has_scripts(name) => file,
        _ if project::is_project(name) => {
            let folder = (*paths::absolute(&name.join("-"))?.sibling(".")).into();
            return Ok(Game { library: None, folder });
        }
        _ if name.is_dir() => bail!(
            "{}: this is not a game's folder, since it has no config.toml, scripts or Cargo.toml",
            shown(name)
        ),
        found if is_bare => found?,
        _ => bail!(
            "{}: expected a scene file (.toml or .json), or a game's name, folder, library or bundle",
            shown(name)
        ),
    };
    let library = open_game(&file, providers)?;
    let beside = library.path.with_file_name(library.id());
    let folder =
        if beside.is_dir() { beside } else { library.manifest.source_folder.as_str().into() };
    Ok(Game { library: Some(library), folder })
}

fn open_game(file: &Path, providers: &mut Providers) -> Result<Library> {
    let opened = open_libraries(&[file.to_owned()], &mut providers.layouts)?.pop();
    as_game(opened.context("nothing was opened")?, file)
}

/// What came of opening a file that must be a game.
pub fn as_game(opened: Result<Library>, file: &Path) -> Result<Library> {
    let library = opened.context(shown(file))?;
    if !library.is_game() {
        bail!("{} is a plugin, not a game; put it in a plugin folder", shown(file));
    }
    Ok(library)
}

fn installed(name: &str, folders: &[PathBuf]) -> Result<PathBuf> {
    let (wanted, mut games) = (name.replace('-', "_"), Vec::new());
    for folder in folders.iter().rev() {
        for (library, path) in libraries(folder)? {
            let game = library.strip_prefix("copra_game_");
            if game.unwrap_or(&library) == wanted {
                return Ok(path);
            }
            games.extend(game.map(|game| game.replace('_', "-")));
        }
    }
    Err(unknown("game", name, games))
}
