//! A folder that plays a game by itself: a copy of `copra-player`, a bundle, and plugins.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_core::plugins::Library;
use copra_player::paths::shown;
use copra_player::standalone::{BUNDLE, PLUGINS};
use copra_player::temp_folder::DRAFTS;

use super::contents::Contents;
use super::local_paths::LocalPaths;
use super::{binaries, pack};
use crate::install;

/// What goes into the folder, besides the executable.
pub struct Files<'a> {
    pub contents: &'a Contents,
    pub plugins: &'a [&'a Library],
    pub local: &'a LocalPaths,
}

/// A game's id as a file's name on any system.
fn executable_name(game: &str) -> String {
    let name = game.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    let lower = name.to_lowercase();
    let is_port = |device: &&str| {
        lower
            .strip_prefix(*device)
            .is_some_and(|rest| rest.len() == 1 && rest.parse::<u8>().is_ok())
    };
    let is_taken = ["", "copra", PLUGINS, "con", "prn", "aux", "nul"].contains(&&*lower)
        || ["com", "lpt"].iter().any(is_port);
    format!("{name}{}{EXE_SUFFIX}", if is_taken { "-game" } else { "" })
}

/// Fails unless all that a folder holds is what an earlier run for this game put there.
fn check_is_ours(folder: &Path, executable: &str) -> Result {
    let (standard, has_bundle) = (install::plugin_folder()?, folder.join(BUNDLE).is_file());
    let listed = |folder: &Path| -> Result<Vec<PathBuf>> {
        let paths = folder.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
        paths.context(shown(folder))
    };
    let is_ours = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_made_here = match path.parent() == Some(folder) {
            true => (name == executable || name == BUNDLE) && folder.join(executable).is_file(),
            false => standard.join(&*name).is_file(),
        };
        name == ".DS_Store" || DRAFTS.is_name(&name) || has_bundle && is_made_here && path.is_file()
    };
    let (mut held, plugins) = (listed(folder)?, folder.join(PLUGINS));
    if has_bundle && plugins.is_dir() && !plugins.is_symlink() {
        held.retain(|path| *path != plugins);
        held.extend(listed(&plugins)?);
    }
    match held.iter().filter(|path| !is_ours(path)).min() {
        Some(other) => bail!(
            "{} holds something else, such as {}; name a new or an empty folder",
            shown(folder),
            shown(other)
        ),
        None => Ok(()),
    }
}

fn fill(folder: &Path, executable: &str, files: &Files<'_>) -> Result {
    let write_like = |original: &Path, copy: PathBuf, bytes: Vec<u8>| {
        fs::write(&copy, bytes)?;
        fs::set_permissions(copy, original.metadata()?.permissions())
    };
    fs::create_dir_all(folder.join(PLUGINS))?;
    for Library { path, .. } in files.plugins {
        let copy = folder.join(PLUGINS).join(path.file_name().unwrap_or_default());
        write_like(path, copy, binaries::plugin(path, files.local)?)?;
    }
    let own = install::player()?;
    write_like(&own, folder.join(executable), binaries::executable(&own, files.local)?)?;
    pack::write(files.contents, &mut File::create(folder.join(BUNDLE))?)
}

/// Makes every move, or none.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> std::io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            moves[..done].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)));
            return Err(error);
        }
    }
    Ok(())
}

fn replace(folder: &Path, executable: &str, files: &Files<'_>) -> Result {
    let draft = DRAFTS.make_in(folder)?;
    let (new, old) = (draft.path().join("new"), draft.path().join("old"));
    fill(&new, executable, files)?;
    fs::create_dir(&old)?;
    // Windows lets a running executable be moved, though not overwritten.
    let names = [PLUGINS, BUNDLE, executable];
    let out = names.map(|name| (folder.join(name), old.join(name)));
    let out = out.into_iter().filter(|(from, _)| from.exists());
    let moves: Vec<_> = out.chain(names.map(|name| (new.join(name), folder.join(name)))).collect();
    move_all(&moves).context("cannot replace its files; if the game is running, close it")
}

/// Gives the path of the executable.
pub fn write(folder: &Path, game: &str, files: &Files<'_>) -> Result<PathBuf> {
    let (executable, is_new) = (executable_name(game), !folder.exists());
    let doing = format!("cannot write {}", shown(folder));
    fs::create_dir_all(folder).context(&doing)?;
    check_is_ours(folder, &executable)?;
    let written = replace(folder, &executable, files).context(doing);
    if written.is_err() && is_new {
        let _ = fs::remove_dir(folder);
    }
    written.map(|()| folder.join(executable))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_executables_name_is_one_that_every_system_allows() {
        let name = |game| executable_name(game).strip_suffix(EXE_SUFFIX).unwrap().to_owned();
        let games = ["moon-war", "../a:b", "con", "COM1", "comet", "plugins", "copra"];
        let names =
            ["moon-war", "---a-b", "con-game", "COM1-game", "comet", "plugins-game", "copra-game"];
        assert_eq!(games.map(name), names);
    }
}
