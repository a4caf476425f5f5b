//! Hearing from the system which files have changed.
//!
//! Folders are watched rather than files, since editors save by renaming, and one at a time, since
//! a build's own folder may hold tens of thousands.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use copra_player::paths::shown;
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// One save is several changes, which come closer together than this.
const QUIET: Duration = Duration::from_millis(15);
/// A log that is written all the time must not hold the rest back.
const LONGEST_WAIT: Duration = Duration::from_millis(300);

pub struct Folders {
    watcher: RecommendedWatcher,
    changes: Receiver<(Instant, PathBuf)>,
    watched: BTreeSet<PathBuf>,
    /// Those whose new subfolders are watched too.
    trees: BTreeSet<PathBuf>,
    /// The times of the first and the last change that is waiting.
    waiting: Option<(Instant, Instant, BTreeSet<PathBuf>)>,
}

impl Folders {
    pub fn new() -> notify::Result<Self> {
        let (sender, changes) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_change = |event: &notify::Event| {
                !matches!(
                    event.kind,
                    EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))
                )
            };
            for path in event.into_iter().filter(is_change).flat_map(|event| event.paths) {
                // It fails only when the run is over.
                let _ = sender.send((Instant::now(), path));
            }
        })?;
        Ok(Self {
            watcher,
            changes,
            watched: BTreeSet::new(),
            trees: BTreeSet::new(),
            waiting: None,
        })
    }

    fn watch(&mut self, folder: &Path) {
        if self.watched.insert(folder.to_owned())
            && let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
        {
            log::warn!("cannot watch {} for changes: {error}", shown(folder));
        }
    }

    pub fn watch_around(&mut self, file: &Path) {
        file.parent().into_iter().for_each(|folder| self.watch(folder));
    }

    /// For a file whose change the system has missed: its folder may be a new one of the same name.
    pub fn watch_anew_around(&mut self, file: &Path) {
        if let Some(folder) = file.parent().filter(|folder| self.watched.contains(*folder)) {
            // If it is gone, the sweep will find what comes in its place.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    /// Watches a folder and those inside it, but for hidden ones and cargo's.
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

    /// The files that have changed and the time of the first, once no more are coming.
    pub fn settled_changes(&mut self) -> Option<(Instant, BTreeSet<PathBuf>)> {
        for (time, path) in self.changes.try_iter() {
            let (_, last, paths) =
                self.waiting.get_or_insert_with(|| (time, time, BTreeSet::new()));
            *last = time;
            paths.insert(path);
        }
        let (since, _, mut paths) = self.waiting.take_if(|(first, last, _)| {
            last.elapsed() >= QUIET || first.elapsed() >= LONGEST_WAIT
        })?;
        for folder in paths.clone().into_iter().filter(|path| path.is_dir()) {
            // One that was made anew, as by a checkout, is another folder to the system.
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

fn is_worth_watching(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && name != "target" && !folder.join("CACHEDIR.TAG").exists()
}
