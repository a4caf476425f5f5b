//! Finding the changes that the system does not tell of, by looking: a folder or a link that was
//! replaced, a file whose folder did not exist, a network drive, a queue of events that overflowed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(250);
const FILES_IN_A_FRAME: usize = 32;

/// What tells one version of a file from the next.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().and_then(|facts| Some((facts.modified().ok()?, facts.len())))
}

struct Versions {
    known: Stamp,
    last_seen: Stamp,
}

#[derive(Default)]
pub struct Sweep {
    files: BTreeMap<PathBuf, Versions>,
    /// What is left of this round.
    waiting: Vec<PathBuf>,
    /// When the last round ended.
    rested_since: Option<Instant>,
}

impl Sweep {
    /// Takes a file's present version as known.
    pub fn remember(&mut self, file: &Path) {
        self.remember_as(file, stamp(file));
    }

    pub fn remember_as(&mut self, file: &Path, known: Stamp) {
        self.files.insert(file.to_owned(), Versions { known, last_seen: known });
    }

    /// Looks at a few files. One counts as changed once it has been the same for a whole round, by
    /// when it is whole, and the system has told of it if it ever will.
    pub fn changes(&mut self) -> BTreeSet<PathBuf> {
        if self.waiting.is_empty() {
            if self.rested_since.get_or_insert_with(Instant::now).elapsed() < BETWEEN_ROUNDS {
                return BTreeSet::new();
            }
            (self.waiting, self.rested_since) = (self.files.keys().cloned().collect(), None);
        }
        let has_changed = |file: &PathBuf| {
            self.files.get_mut(file).is_some_and(|Versions { known, last_seen }| {
                let now = stamp(file);
                std::mem::replace(last_seen, now) == now && std::mem::replace(known, now) != now
            })
        };
        let rest = self.waiting.len().saturating_sub(FILES_IN_A_FRAME);
        self.waiting.drain(rest..).filter(has_changed).collect()
    }
}
