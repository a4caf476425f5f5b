//! The one source of file changes: the system's events, and polling for what they miss.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use copra::{Context, Result};
use copra_player::paths;

use super::folders::Folders;
use super::polling::{FileVersion, Poller};

pub struct Changes {
    pub folders: Folders,
    poller: Poller,
}

impl Changes {
    pub fn new() -> Result<Self> {
        let folders = Folders::new().context("cannot watch for changes")?;
        Ok(Self { folders, poller: Poller::default() })
    }

    /// Reports `file` when it changes from the version `known`. Returns its canonical path if it
    /// exists, since events name it by that.
    pub fn track(&mut self, file: &Path, known: FileVersion) -> Option<PathBuf> {
        self.poller.track(file, known);
        paths::real(file).ok().inspect(|real| self.folders.watch_parent(real))
    }

    /// The files that have changed since the last call, and the time of the first change.
    pub fn take(&mut self) -> Option<(Instant, BTreeSet<PathBuf>)> {
        self.folders.changes().or_else(|| {
            let polled = self.poller.changes();
            polled.iter().flat_map(paths::real).for_each(|file| self.folders.rewatch_parent(&file));
            (!polled.is_empty()).then(|| (Instant::now(), polled))
        })
    }
}
