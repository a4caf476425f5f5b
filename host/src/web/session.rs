//! What the development server has to give: the export as it is now, and for a page that was
//! loaded earlier, what has changed since.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use copra::{AssetPath, Result};
use serde_json::{Value, json};

use super::description::{Description, GameFile};
use super::export::Export;
use super::modules::Module;
use super::site::Site;
use crate::ship::PROGRAM;
use crate::watch::{FileVersion, file_version};

/// Where the server's own addresses begin.
pub const PREFIX: &str = "copra-run/";
/// How long a page's request for changes is held.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Module(String),
    File(String),
}

struct Change {
    version: u64,
    /// None for a file that is gone.
    bytes: Option<Arc<[u8]>>,
}

struct State {
    export: Export,
    /// None after a change, until a page is loaded.
    site: Option<Arc<Site>>,
    /// The site before that, whose files a page may still be fetching.
    old_site: Option<Arc<Site>>,
    /// It grows with each change.
    version: u64,
    /// A page of an earlier version must be loaded again.
    oldest_version: u64,
    changes: BTreeMap<Subject, Change>,
    /// The version of each file on disk that the pages have.
    known: BTreeMap<String, FileVersion>,
    problems: BTreeMap<&'static str, String>,
}

pub struct Session {
    /// Tells this run of the server from an earlier one on the same port.
    pub id: String,
    /// The flags for the page.
    run: Value,
    state: Mutex<State>,
    has_changed: Condvar,
}

fn versions_of(game: &Description) -> impl Iterator<Item = (String, FileVersion)> {
    game.files.iter().filter_map(|(name, file)| match file {
        GameFile::OnDisk(path) => Some((name.clone(), file_version(path))),
        GameFile::Made(_) => None,
    })
}

impl State {
    fn advance(&mut self) {
        self.version += 1;
        self.old_site = self.site.take().or(self.old_site.take());
    }

    fn add(&mut self, subject: Subject, bytes: Option<Arc<[u8]>>) {
        self.advance();
        self.changes.insert(subject, Change { version: self.version, bytes });
    }

    fn reload_pages(&mut self) {
        self.advance();
        self.oldest_version = self.version;
        self.changes.clear();
    }

    fn take_in_files(&mut self) {
        let now: BTreeMap<_, _> = versions_of(&self.export.game).collect();
        let known = std::mem::replace(&mut self.known, now.clone());
        let gone = known.keys().filter(|name| !now.contains_key(*name)).map(|name| (name, &None));
        for (name, version) in now.iter().chain(gone) {
            if known.get(name).unwrap_or(&None) != version {
                let bytes = match self.export.game.files.get(name) {
                    Some(GameFile::OnDisk(path)) => std::fs::read(path).ok(),
                    _ => None,
                };
                self.add(Subject::File(name.clone()), bytes.map(Arc::from));
            }
        }
    }
}

impl Session {
    pub fn new(export: Export, run: Value) -> Self {
        let known = versions_of(&export.game).collect();
        let (site, old_site, version, oldest_version, changes, problems) = Default::default();
        let state =
            State { export, site, old_site, version, oldest_version, changes, known, problems };
        let id = format!("{:x}", RandomState::new().hash_one(0));
        Self { id, run, state: Mutex::new(state), has_changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.has_changed.notify_all();
    }

    pub fn game(&self) -> Description {
        self.state().export.game.clone()
    }

    /// The export as it is now.
    pub fn site(&self) -> Result<Arc<Site>> {
        let state = &mut *self.state();
        if let Some(site) = &state.site {
            return Ok(Arc::clone(site));
        }
        let mut run = self.run.clone();
        (run["server"], run["session"]) = (PREFIX.into(), self.id.as_str().into());
        run["version"] = state.version.into();
        let is_there = |file: &GameFile| !matches!(file, GameFile::OnDisk(it) if !it.is_file());
        state.export.game.files.retain(|_, file| is_there(file));
        let site = Arc::new(state.export.write(&std::env::temp_dir(), Some(run))?);
        Ok(Arc::clone(state.site.insert(site)))
    }

    /// The latest site that has this file.
    pub fn site_with(&self, name: &str) -> Option<Arc<Site>> {
        let state = self.state();
        state.site.iter().chain(&state.old_site).find(|it| it.files.contains_key(name)).cloned()
    }

    /// Removes the temporary files.
    pub fn close(&self) {
        self.change(|state| (state.site, state.old_site) = (None, None));
    }

    /// What a page of this version lacks. If `may_wait`, it waits a while for there to be something.
    pub fn changes_after(&self, version: u64, may_wait: bool) -> Value {
        let is_same = |state: &mut State| may_wait && state.version == version;
        let waited = self.has_changed.wait_timeout_while(self.state(), LONGEST_WAIT, is_same);
        let state = waited.unwrap_or_else(PoisonError::into_inner).0;
        let (mut modules, mut files) = (Vec::new(), Vec::new());
        for (subject, change) in state.changes.iter().filter(|it| it.1.version > version) {
            let (list, name) = match subject {
                Subject::Module(id) => (&mut modules, id),
                Subject::File(name) => (&mut files, name),
            };
            let url = change.bytes.as_ref().map(|_| format!("{PREFIX}change/{}", change.version));
            let size = change.bytes.as_ref().map_or(0, |bytes| bytes.len());
            list.push(json!({ "name": name, "url": url, "size": size }));
        }
        json!({
            "version": state.version,
            "reload": version < state.oldest_version,
            "modules": modules,
            "files": files,
            "program": AssetPath::from(&*state.export.game.config_name).sibling(PROGRAM).to_string(),
            "problems": state.problems.values().collect::<Vec<_>>(),
        })
    }

    /// None if a later change has replaced it.
    pub fn bytes_of_change(&self, version: u64) -> Option<Arc<[u8]>> {
        self.state().changes.values().find(|change| change.version == version)?.bytes.clone()
    }

    /// Shows a failure on the pages, until the same subject succeeds.
    pub fn set_problem(&self, subject: &'static str, problem: Option<String>) {
        self.change(|state| {
            if state.problems.get(subject) != problem.as_ref() {
                state.problems.remove(subject);
                state.problems.extend(problem.map(|problem| (subject, problem)));
                state.advance();
            }
        });
    }

    /// Sends the pages each file that is no longer as they have it.
    pub fn take_in_files(&self) {
        self.change(State::take_in_files);
    }

    /// For a game that has the same config and needs no more modules.
    pub fn set_files(&self, files: BTreeMap<String, GameFile>) {
        self.change(|state| {
            let old = std::mem::replace(&mut state.export.game.files, files.clone());
            for (name, file) in files.into_iter().filter(|it| old.get(&it.0) != Some(&it.1)) {
                if let GameFile::Made(bytes) = file {
                    state.add(Subject::File(name), Some(bytes.into()));
                }
            }
            state.take_in_files();
        });
    }

    /// For new versions of the same modules.
    pub fn set_modules(&self, modules: Vec<Module>) {
        self.change(|state| {
            let old = std::mem::replace(&mut state.export.modules, modules.clone());
            for (old, new) in old.into_iter().zip(modules) {
                if old.script != new.script {
                    state.reload_pages();
                } else if old.wasm != new.wasm {
                    state.add(Subject::Module(new.id), Some(new.wasm.into()));
                }
            }
        });
    }

    /// For a change that a running game cannot take in.
    pub fn start_over(&self, change: impl FnOnce(&mut Export)) {
        self.change(|state| {
            change(&mut state.export);
            state.known = versions_of(&state.export.game).collect();
            state.reload_pages();
        });
    }
}
