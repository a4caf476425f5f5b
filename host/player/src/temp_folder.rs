//! A temporary folder that a later run removes if this one is killed. It holds a locked file, and
//! the system releases the lock when the process dies.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

const LOCK_FILE: &str = "in-use";
const SUFFIX_LENGTH: usize = 6;

/// What a set of temporary folders is for, and how to recognise them.
pub struct TempFolderKind {
    pub prefix: &'static str,
    /// Whether such a folder may hold an entry of this name. Copra 1.0 made no lock files, so its
    /// leftovers are recognised by their age and contents.
    pub is_own_entry: fn(&str) -> bool,
}

/// For files that are written in full before they replace others.
pub const DRAFTS: TempFolderKind =
    TempFolderKind { prefix: ".copra-draft-", is_own_entry: |name| matches!(name, "new" | "old") };

pub struct TempFolder {
    // Dropped first, since Windows may not remove a folder that has an open file.
    _lock_file: File,
    folder: TempDir,
}

impl TempFolder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Keeps the folder when this is dropped. A later run removes it.
    pub fn keep_on_drop(&mut self) {
        self.folder.disable_cleanup(true);
    }
}

impl TempFolderKind {
    pub fn is_name(&self, name: &str) -> bool {
        name.strip_prefix(self.prefix).is_some_and(|rest| {
            rest.len() == SUFFIX_LENGTH && rest.bytes().all(|it| it.is_ascii_alphanumeric())
        })
    }

    fn remove_if_unused(&self, folder: &Path) -> io::Result<()> {
        /// Longer than Copra 1.0 takes to open its libraries.
        const MIN_AGE: Duration = Duration::from_secs(60);
        if folder.join(LOCK_FILE).is_file() {
            let lock_file = File::options().write(true).open(folder.join(LOCK_FILE))?;
            lock_file.try_lock()?;
            return fs::remove_dir_all(folder);
        }
        let is_old = folder.metadata()?.modified()?.elapsed().is_ok_and(|age| age > MIN_AGE);
        let is_own =
            |entry: fs::DirEntry| entry.file_name().to_str().is_some_and(self.is_own_entry);
        match is_old && folder.read_dir()?.flatten().all(is_own) {
            true => fs::remove_dir_all(folder),
            // This removes only an empty folder. If its creator is still running, that retries.
            false => fs::remove_dir(folder),
        }
    }

    /// Removes the folders of this kind in `parent` that no running process uses.
    pub fn remove_leftovers(&self, parent: &Path) {
        for entry in parent.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(|name| self.is_name(name))
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
            {
                let _ = self.remove_if_unused(&entry.path());
            }
        }
    }

    /// A new folder that only this user can open.
    pub fn make_in(&self, parent: &Path) -> io::Result<TempFolder> {
        self.remove_leftovers(parent);
        let mut builder = tempfile::Builder::new();
        builder.prefix(self.prefix).rand_bytes(SUFFIX_LENGTH);
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // Until it is locked, another process may remove it as a leftover.
        loop {
            let folder = builder.tempdir_in(parent)?;
            let path = folder.path().join(LOCK_FILE);
            let lock_file = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                made => made?,
            };
            // On a file system without locks, no other process can lock and remove it either.
            if lock_file.lock().is_err() || path.exists() {
                return Ok(TempFolder { _lock_file: lock_file, folder });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: TempFolderKind =
        TempFolderKind { prefix: "a-", is_own_entry: |name| name == "new" };

    #[test]
    fn a_folder_that_outlives_its_run_is_removed_by_the_next_but_not_while_in_use() {
        let parent = tempfile::tempdir().unwrap();
        let make = || KIND.make_in(parent.path()).unwrap();
        let (in_use, mut left) = (make(), make());
        let place = left.path().to_owned();
        left.keep_on_drop();
        drop(left);
        assert!(place.is_dir());
        make();
        assert!(in_use.path().is_dir() && !place.exists());
    }

    #[test]
    #[cfg(unix)]
    fn a_folder_without_a_lock_file_is_removed_only_if_it_is_empty_or_is_old_and_looks_like_ours() {
        let parent = tempfile::tempdir().unwrap();
        let cases = [
            ("a-empty0", "", false, false),
            ("a-old000", "new", true, false),
            ("a-young0", "new", false, true),
            ("a-backup", "notes.txt", true, true),
            ("a-mine", "new", true, true),
        ];
        for (name, entry, is_old, _) in cases {
            let folder = parent.path().join(name);
            fs::create_dir_all(folder.join(entry)).unwrap();
            if is_old {
                File::open(folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            }
        }
        KIND.remove_leftovers(parent.path());
        for (name, _, _, stays) in cases {
            assert_eq!(parent.path().join(name).exists(), stays, "{name}");
        }
    }
}
