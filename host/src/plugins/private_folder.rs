//! A folder for copies of libraries, which no other user can put a library of theirs in.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use copra::{Context, Result, bail};
use tempfile::TempDir;

use crate::paths::shown;

const PREFIX: &str = "copra-libraries-";
const CLAIM: &str = "in-use";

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

/// It is removed when this is dropped, or on Windows by a later run, since no process there can
/// remove a library that it has loaded.
pub struct PrivateFolder {
    /// Locked while libraries may yet be loaded from the folder.
    _claim: Option<File>,
    folder: TempDir,
}

impl PrivateFolder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_leftovers(parent: &Path) {
    /// Far longer than it takes to claim a new folder.
    const PATIENCE: Duration = Duration::from_secs(60);
    let entries = parent.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_left = match File::open(entry.path().join(CLAIM)) {
            Ok(claim) => claim.try_lock().is_ok(),
            Err(_) => age().is_some_and(|age| age > PATIENCE),
        };
        if is_left {
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}

/// The file gets its name only once it is locked.
fn claim(folder: &Path) -> std::io::Result<File> {
    let file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file().lock()?;
    Ok(file.persist(folder.join(CLAIM))?)
}

fn make_in(parent: &Path, outlives_us: bool) -> Result<PrivateFolder> {
    if outlives_us {
        remove_leftovers(parent);
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix(PREFIX).disable_cleanup(outlives_us).tempdir_in(parent)?;
    if is_exposed(folder.path())? {
        bail!("other users can write in {}, or in a folder above it", shown(parent));
    }
    Ok(PrivateFolder { _claim: outlives_us.then(|| claim(folder.path()).ok()).flatten(), folder })
}

/// A new folder among the temporary files, or failing that in the user's cache.
pub fn private_folder() -> Result<PrivateFolder> {
    let in_cache = || {
        let cache = directories::BaseDirs::new()?.cache_dir().join("copra");
        std::fs::create_dir_all(&cache).ok()?;
        make_in(&cache, cfg!(windows)).ok()
    };
    let made =
        make_in(&std::env::temp_dir(), cfg!(windows)).or_else(|error| in_cache().ok_or(error));
    made.context("cannot make a private folder for libraries; set TMPDIR to a folder of your own")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_outlives_its_run_is_removed_by_the_next_but_not_while_in_use() {
        let parent = tempfile::tempdir().unwrap();
        let make = || make_in(parent.path(), true).unwrap();
        let (in_use, left) = (make(), make().path().to_owned());
        assert!(left.is_dir());
        make();
        assert!(in_use.path().is_dir() && !left.exists());
    }
}
