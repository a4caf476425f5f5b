//! A temporary folder that a later run removes if this one cannot. It holds a locked file, and the
//! system frees the lock of a process that is killed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

const CLAIM: &str = "in-use";
const RANDOM_LETTERS: usize = 6;

/// One use of such folders.
pub struct FolderKind {
    pub prefix: &'static str,
    /// Whether that use gives a file or folder in it this name. Copra 1.0 claimed no folders, so
    /// one of its leftovers is known by its age and by what it holds.
    pub is_own_entry: fn(&str) -> bool,
}

/// For files that are written in full before they take the place of others.
pub const DRAFTS: FolderKind =
    FolderKind { prefix: ".copra-draft-", is_own_entry: |name| matches!(name, "new" | "old") };

pub struct ClaimedFolder {
    // Dropped first, since Windows may not remove a folder that has an open file.
    _claim: File,
    folder: TempDir,
}

impl ClaimedFolder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Has it stay when this is dropped, for a later run to remove.
    pub fn leave_behind(&mut self) {
        self.folder.disable_cleanup(true);
    }
}

impl FolderKind {
    pub fn is_name(&self, name: &str) -> bool {
        name.strip_prefix(self.prefix).is_some_and(|rest| {
            rest.len() == RANDOM_LETTERS && rest.bytes().all(|it| it.is_ascii_alphanumeric())
        })
    }

    fn remove_if_left(&self, folder: &Path) -> io::Result<()> {
        /// Longer than Copra 1.0 takes to open its libraries.
        const PATIENCE: Duration = Duration::from_secs(60);
        if folder.join(CLAIM).is_file() {
            let claim = File::options().write(true).open(folder.join(CLAIM))?;
            claim.try_lock()?;
            return fs::remove_dir_all(folder);
        }
        let is_old = folder.metadata()?.modified()?.elapsed().is_ok_and(|age| age > PATIENCE);
        let is_own =
            |entry: fs::DirEntry| entry.file_name().to_str().is_some_and(self.is_own_entry);
        match is_old && folder.read_dir()?.flatten().all(is_own) {
            true => fs::remove_dir_all(folder),
            // This removes only an empty one, whose maker tries again if it is alive.
            false => fs::remove_dir(folder),
        }
    }

    /// Removes the folders of this kind in `parent` that no living process uses.
    pub fn remove_leftovers(&self, parent: &Path) {
        for entry in parent.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(|name| self.is_name(name))
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
            {
                let _ = self.remove_if_left(&entry.path());
            }
        }
    }

    /// A new folder that only this user can open.
    pub fn make_in(&self, parent: &Path) -> io::Result<ClaimedFolder> {
        self.remove_leftovers(parent);
        let mut builder = tempfile::Builder::new();
        builder.prefix(self.prefix).rand_bytes(RANDOM_LETTERS);
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // Until it is claimed, another process may take it for a leftover.
        loop {
            let folder = builder.tempdir_in(parent)?;
            let path = folder.path().join(CLAIM);
            let claim = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                made => made?,
            };
            // Where there are no locks, no other process gets one either.
            if claim.lock().is_err() || path.exists() {
                return Ok(ClaimedFolder { _claim: claim, folder });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: FolderKind = FolderKind { prefix: "a-", is_own_entry: |name| name == "new" };

    #[test]
    fn a_folder_that_outlives_its_run_is_removed_by_the_next_but_not_while_in_use() {
        let parent = tempfile::tempdir().unwrap();
        let make = || KIND.make_in(parent.path()).unwrap();
        let (in_use, mut left) = (make(), make());
        let place = left.path().to_owned();
        left.leave_behind();
        drop(left);
        assert!(place.is_dir());
        make();
        assert!(in_use.path().is_dir() && !place.exists());
    }

    #[test]
    #[cfg(unix)]
    fn an_unclaimed_folder_is_removed_only_if_it_is_empty_or_is_old_and_looks_like_ours() {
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
