//! Replacing a file whole or not at all, without leaving drafts behind for good.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

const PREFIX: &str = ".copra-";
const SUFFIX: &str = ".tmp";

/// A new file that is to take the place of another. It is locked for as long as it is being written,
/// and the system frees the lock of a process that is killed, so an unlocked one is a leftover.
pub struct Draft {
    /// What to write to.
    pub file: File,
    path: PathBuf,
    destination: PathBuf,
}

fn is_draft_name(name: &str) -> bool {
    let middle = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    let numbers = middle.and_then(|middle| middle.split_once('-'));
    numbers
        .is_some_and(|(process, count)| [process, count].iter().all(|it| it.parse::<u64>().is_ok()))
}

impl Draft {
    /// An empty draft beside `destination`. It is removed if it is dropped.
    pub fn of(destination: &Path) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        // Only once, or writing many files to one folder would read it for each of them.
        if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
            Self::remove_leftovers(folder);
        }
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!("{PREFIX}{}-{count}{SUFFIX}", std::process::id()));
            let file = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                made => made?,
            };
            // Another process may have taken it for a leftover before it was locked. Where there
            // are no locks, none does.
            if file.lock().is_err() || path.exists() {
                return Ok(Self { file, path, destination: destination.to_owned() });
            }
        }
    }

    /// Puts it in its destination's place.
    pub fn finish(self) -> io::Result<()> {
        fs::rename(&self.path, &self.destination)
    }

    /// Removes the drafts that killed processes have left in a folder.
    pub fn remove_leftovers(folder: &Path) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_draft_name)
                && entry.file_type().is_ok_and(|kind| kind.is_file())
                && let Ok(file) = File::options().write(true).open(entry.path())
                && file.try_lock().is_ok()
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
