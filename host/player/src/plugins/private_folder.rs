//! A folder for copies of libraries, which no other user can put a library of theirs in.

use std::path::{Path, PathBuf};

use copra::{Context, Error, Result, bail};

use crate::claimed_folder::{ClaimedFolder, FolderKind};
use crate::paths;
use crate::paths::shown;

const LIBRARIES: FolderKind = FolderKind {
    prefix: "copra-libraries-",
    is_own_entry: |name| name.split_once('-').is_some_and(|it| it.0.parse::<u32>().is_ok()),
};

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

/// False if the folder is on a file system that is mounted `noexec`, or would be once it is made.
#[cfg(target_os = "linux")]
fn allows_code(folder: &Path) -> bool {
    let facts = folder.ancestors().find_map(|above| rustix::fs::statvfs(above).ok());
    facts.is_none_or(|facts| !facts.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

#[cfg(not(target_os = "linux"))]
fn allows_code(_: &Path) -> bool {
    true
}

fn make_in(parent: &Path) -> Result<ClaimedFolder> {
    let mut folder = LIBRARIES.make_in(parent)?;
    if is_exposed(folder.path())? {
        bail!("other users can write in {}, or in a folder above it", shown(parent));
    }
    // No process there can remove a library that it has loaded.
    if cfg!(windows) {
        folder.leave_behind();
    }
    Ok(folder)
}

/// The places to try after the temporary folder. The last two stand in for those that allow no code.
fn other_places(temporary: &Path) -> impl Iterator<Item = PathBuf> {
    let user = directories::BaseDirs::new();
    let cache = user.as_ref().map(|user| user.cache_dir().join("copra"));
    let is_hardened = !allows_code(temporary) || cache.as_ref().is_some_and(|it| !allows_code(it));
    let runtime = user.and_then(|user| Some(user.runtime_dir()?.to_owned()));
    let beside = paths::executable().ok().and_then(|file| Some(file.parent()?.to_owned()));
    let stand_ins = [runtime, beside].into_iter().flatten().filter(move |_| is_hardened);
    cache.into_iter().chain(stand_ins).filter(|place| allows_code(place))
}

/// A new folder among the temporary files, or failing that in the user's cache.
pub fn private_folder() -> Result<ClaimedFolder> {
    let temporary = std::env::temp_dir();
    let made = match allows_code(&temporary) {
        true => make_in(&temporary),
        false => Err(Error::new(format!("{} is mounted noexec", shown(&temporary)))),
    };
    let make = |place: PathBuf| std::fs::create_dir_all(&place).ok().and(make_in(&place).ok());
    made.or_else(|error| other_places(&temporary).find_map(make).ok_or(error))
        .context("cannot make a private folder for libraries; set TMPDIR to a folder of your own")
}
