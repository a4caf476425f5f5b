//! A folder for copies of libraries, which no other user can put a library of theirs in.

use std::path::Path;
use std::time::Duration;

use copra::{Context, Result, bail};
use tempfile::TempDir;

use crate::paths::shown;

const PREFIX: &str = "copra-libraries-";

/// Whether another user could move the folder away, and put one of their own in its place.
#[cfg(unix)]
fn is_exposed(folder: &Path) -> Result<bool> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    /// Root, and what root appears as from inside a container.
    const SYSTEM_USERS: [u32; 2] = [0, 65_534];
    let own = folder.metadata()?;
    for above in folder.canonicalize()?.ancestors() {
        let above = above.metadata()?;
        let writable_by_others = if above.gid() == own.gid() { 0o002 } else { 0o022 };
        if above.mode() & writable_by_others != 0 && above.mode() & STICKY == 0
            || above.uid() != own.uid() && !SYSTEM_USERS.contains(&above.uid())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Each user has a temporary folder of their own here.
#[cfg(not(unix))]
fn is_exposed(_: &Path) -> Result<bool> {
    Ok(false)
}

/// Windows lets no process remove a library that it has loaded, so a later one does. It leaves
/// recent folders, whose libraries another process may be about to load.
fn remove_leftovers(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && age().is_some_and(|age| age > Duration::from_secs(3600))
        {
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}

fn make_in(parent: &Path) -> Result<TempDir> {
    if cfg!(windows) {
        remove_leftovers(parent);
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix(PREFIX).tempdir_in(parent)?;
    if is_exposed(folder.path())? {
        bail!("other users can write in {}, or in a folder above it", shown(parent));
    }
    Ok(folder)
}

/// A new folder among the temporary files, or failing that in the user's cache.
pub fn private_folder() -> Result<TempDir> {
    let in_cache = || {
        let cache = directories::BaseDirs::new()?.cache_dir().join("copra");
        std::fs::create_dir_all(&cache).ok()?;
        make_in(&cache).ok()
    };
    let made = make_in(&std::env::temp_dir()).or_else(|error| in_cache().ok_or(error));
    made.context("cannot make a private folder for libraries; set TMPDIR to a folder of your own")
}
