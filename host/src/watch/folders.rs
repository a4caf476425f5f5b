//! Receiving the system's file events.
//!
//! Folders are watched rather than files, because editors save by renaming. No watch is recursive,
//! because a target folder may hold tens of thousands of folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use copra_player::paths::shown;
use notify_debouncer_full::notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

/// One save causes several events, which come closer together than this.
const DEBOUNCE: Duration = Duration::from_millis(15);
const DEBOUNCE_TICK: Duration = Duration::from_millis(10);

pub struct Folders {
    watcher: Debouncer<RecommendedWatcher, NoCache>,
    events: Receiver<DebounceEventResult>,
    watched: BTreeSet<PathBuf>,
    /// The folders whose new subfolders are watched too.
    trees: BTreeSet<PathBuf>,
    /// Changed paths that have not been returned yet, each with the time of its event.
    pending: BTreeMap<PathBuf, Instant>,
}

impl Folders {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        let kinds = EventKindMask::CORE - EventKindMask::MODIFY_META;
        let config = Config::default()
            .with_timeout(DEBOUNCE)
            .with_tick_rate(DEBOUNCE_TICK)
            .with_notify_config(notify::Config::default().with_event_kinds(kinds));
        Ok(Self {
            watcher: new_debouncer_opt(config, sender, NoCache)?,
            events,
            watched: BTreeSet::new(),
            trees: BTreeSet::new(),
            pending: BTreeMap::new(),
        })
    }

    fn watch(&mut self, folder: &Path) {
        if self.watched.insert(folder.to_owned())
            && let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
        {
            log::warn!("cannot watch {} for changes: {error}", shown(folder));
        }
    }

    pub fn watch_parent(&mut self, file: &Path) {
        file.parent().into_iter().for_each(|folder| self.watch(folder));
    }

    /// Renews the watch after a change that caused no event: the folder may have been replaced.
    pub fn rewatch_parent(&mut self, file: &Path) {
        if let Some(folder) = file.parent().filter(|folder| self.watched.contains(*folder)) {
            // If the folder is gone, polling will find its replacement.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    /// Watches a folder and those inside it, except hidden ones and target folders.
    pub fn watch_tree(&mut self, folder: &Path) {
        if !self.trees.insert(folder.to_owned()) {
            return;
        }
        self.watch(folder);
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_worth_watching(&entry.path())
            {
                self.watch_tree(&entry.path());
            }
        }
    }

    pub fn files_in_trees(&self) -> impl Iterator<Item = PathBuf> {
        self.trees
            .iter()
            .flat_map(|folder| folder.read_dir())
            .flatten()
            .flatten()
            .map(|it| it.path())
    }

    /// The files that have changed and are completely written, and the time of the first change.
    pub fn changes(&mut self) -> Option<(Instant, BTreeSet<PathBuf>)> {
        for event in self.events.try_iter().flatten().flatten() {
            for path in event.event.paths {
                self.pending.entry(path).or_insert(event.time);
            }
        }
        let ready: Vec<_> = self
            .pending
            .extract_if(.., |path, _| !is_being_written(path, SystemTime::now()))
            .collect();
        let since = ready.iter().map(|&(_, time)| time).min()?;
        let mut paths: BTreeSet<_> = ready.into_iter().map(|(path, _)| path).collect();
        for folder in paths.clone().into_iter().filter(|path| path.is_dir()) {
            // A folder that was deleted and made again, as by `git checkout`, needs a new watch.
            let was_watched = self.watched.remove(&folder);
            let is_in_tree = folder.parent().is_some_and(|parent| self.trees.contains(parent));
            if is_in_tree && is_worth_watching(&folder) {
                self.trees.retain(|tree| !tree.starts_with(&folder));
                self.watched.retain(|inner| !inner.starts_with(&folder));
                self.watch_tree(&folder);
            } else if was_watched {
                self.watch(&folder);
            }
            if !was_watched && self.watched.contains(&folder) {
                paths.extend(folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()));
            }
        }
        Some((since, paths))
    }
}

/// The debouncer reports a new file a fixed time after its creation, even if writes continue.
fn is_being_written(path: &Path, now: SystemTime) -> bool {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
    metadata
        .and_then(|it| now.duration_since(it.modified().ok()?).ok())
        .is_some_and(|age| age < DEBOUNCE)
}

fn is_worth_watching(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && name != "target" && !folder.join("CACHEDIR.TAG").exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_held_back_only_just_after_its_last_write() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let written = file.as_file().metadata().unwrap().modified().unwrap();
        let times = [written - DEBOUNCE, written + DEBOUNCE / 2, written + DEBOUNCE];
        assert_eq!(times.map(|now| is_being_written(file.path(), now)), [false, true, false]);
        assert!(!is_being_written(&file.path().with_extension("missing"), written));
    }
}
