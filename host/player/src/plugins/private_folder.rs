//! A folder for copies of libraries, in which no other user can replace them.

use std::path::{Path, PathBuf};

use copra::{Context, Error, Result, bail};

use crate::paths;
use crate::paths::shown;
use crate::temp_folder::{TempFolder, TempFolderKind};

const LIBRARIES: TempFolderKind = TempFolderKind {
    prefix: "copra-libraries-",
    is_own_entry: |name| name.split_once('-').is_some_and(|it| it.0.parse::<u32>().is_ok()),
};

/// Whether another user could move the folder away, and put one of their own in its place.
#[cfg(unix)]
fn others_can_replace(folder: &Path) -> Result<bool> {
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

/// On Windows each user has their own temporary folder.
#[cfg(not(unix))]
fn others_can_replace(_: &Path) -> Result<bool> {
    Ok(false)
}

/// False if the folder is on a file system that is mounted `noexec`, or would be once it is made.
#[cfg(target_os = "linux")]
fn allows_exec(folder: &Path) -> bool {
    let stats = folder.ancestors().find_map(|above| rustix::fs::statvfs(above).ok());
    stats.is_none_or(|stats| !stats.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

#[cfg(not(target_os = "linux"))]
fn allows_exec(_: &Path) -> bool {
    true
}

fn make_in(parent: &Path) -> Result<TempFolder> {
    let mut folder = LIBRARIES.make_in(parent)?;
    if others_can_replace(folder.path())? {
        bail!("other users can write in {}, or in a folder above it", shown(parent));
    }
    // On Windows a process cannot delete a library that it has loaded.
    if cfg!(windows) {
        folder.keep_on_drop();
    }
    Ok(folder)
}

/// The places to try after the temporary folder: the user's cache, and if either is mounted
/// `noexec`, the runtime folder and the executable's folder.
fn fallback_folders(temporary: &Path) -> impl Iterator<Item = PathBuf> {
    let user = directories::BaseDirs::new();
    let cache = user.as_ref().map(|user| user.cache_dir().join("copra"));
    let has_noexec = !allows_exec(temporary) || cache.as_ref().is_some_and(|it| !allows_exec(it));
    let runtime = user.and_then(|user| Some(user.runtime_dir()?.to_owned()));
    let beside = paths::executable().ok().and_then(|file| Some(file.parent()?.to_owned()));
    let fallbacks = [runtime, beside].into_iter().flatten().filter(move |_| has_noexec);
    cache.into_iter().chain(fallbacks).filter(|place| allows_exec(place))
}

/// A new folder among the temporary files, or failing that in the user's cache.
pub fn private_folder() -> Result<TempFolder> {
    let temporary = std::env::temp_dir();
    let made = match allows_exec(&temporary) {
        true => make_in(&temporary),
        false => Err(Error::new(format!("{} is mounted noexec", shown(&temporary)))),
    };
    let make = |place: PathBuf| std::fs::create_dir_all(&place).ok().and(make_in(&place).ok());
    made.or_else(|error| fallback_folders(&temporary).find_map(make).ok_or(error))
        .context("cannot make a private folder for libraries; set TMPDIR to a folder of your own")
}
