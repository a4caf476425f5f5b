//! Polling for the changes that the system does not report: a replaced folder or link, a file whose
//! folder did not exist, a network drive, or an event queue that overflowed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(250);
const FILES_PER_FRAME: usize = 32;

/// A file's modification time and length, or `None` if it is missing.
pub type FileVersion = Option<(SystemTime, u64)>;

pub fn file_version(file: &Path) -> FileVersion {
    file.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

struct Versions {
    known: FileVersion,
    last_seen: FileVersion,
}

#[derive(Default)]
pub struct Poller {
    files: BTreeMap<PathBuf, Versions>,
    /// The files still to be checked in this round.
    queue: Vec<PathBuf>,
    /// When the last round ended.
    idle_since: Option<Instant>,
}

impl Poller {
    /// Polls `file` from now on, and reports it when it differs from `known`.
    pub fn track(&mut self, file: &Path, known: FileVersion) {
        self.files.insert(file.to_owned(), Versions { known, last_seen: known });
    }

    /// Checks a few files. A new version is reported once two rounds have seen it. By then the file
    /// is completely written, and any event for it has already been handled.
    pub fn changes(&mut self) -> BTreeSet<PathBuf> {
        if self.queue.is_empty() {
            if self.idle_since.get_or_insert_with(Instant::now).elapsed() < INTERVAL {
                return BTreeSet::new();
            }
            (self.queue, self.idle_since) = (self.files.keys().cloned().collect(), None);
        }
        let has_changed = |file: &PathBuf| {
            self.files.get_mut(file).is_some_and(|Versions { known, last_seen }| {
                let now = file_version(file);
                std::mem::replace(last_seen, now) == now && std::mem::replace(known, now) != now
            })
        };
        let rest = self.queue.len().saturating_sub(FILES_PER_FRAME);
        self.queue.drain(rest..).filter(has_changed).collect()
    }
}
