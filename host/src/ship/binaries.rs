//! Programs and libraries as they are shipped.

use std::fs;
use std::path::{Path, PathBuf};

use copra::{Context, Result};
use copra_player::paths::shown;

use super::local_paths::LocalPaths;
use super::{macos, windows};

fn read(file: &Path, blank: impl FnOnce(&mut [u8]) -> bool) -> Result<Vec<u8>> {
    let mut bytes = fs::read(file).context(shown(file))?;
    if windows::needs_visual_cpp_runtime(&bytes) {
        log::warn!(
            "{} needs the Visual C++ runtime, which a player may not have; build it with the \
             rustflags `-C target-feature=+crt-static`",
            shown(file)
        );
    }
    if blank(&mut bytes) && macos::sign_again(&mut bytes).is_none() {
        log::warn!(
            "{} keeps the paths of this machine, since removing them would break its signature; \
             ship it as the linker made it",
            shown(file)
        );
        return fs::read(file).context(shown(file));
    }
    Ok(bytes)
}

pub fn game(file: &Path, local: &LocalPaths) -> Result<Vec<u8>> {
    read(file, |bytes| local.blank_game(bytes))
}

pub fn plugin(file: &Path, local: &LocalPaths) -> Result<Vec<u8>> {
    read(file, |bytes| local.blank(bytes))
}

/// Copra's own program, as that of a standalone game.
pub fn executable(file: &Path, local: &LocalPaths) -> Result<Vec<u8>> {
    read(file, |bytes| {
        windows::hide_console(bytes);
        local.blank(bytes)
    })
}

/// For the files of Copra's own package.
pub fn blank_in_place(files: &[PathBuf]) -> Result {
    let local = LocalPaths::of_user();
    files.iter().try_for_each(|file| fs::write(file, plugin(file, &local)?).context(shown(file)))
}
