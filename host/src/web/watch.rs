//! `copra run --web --watch`. A saved asset goes to the pages at once. All else that a change may
//! mean, such as new scripts, a new module or one more plugin, is worked out on another thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use copra::Result;
use copra_core::paths::extension;

use super::describe::{Watched, describe_again};
use super::description::{Description, GameFile};
use super::engine_files::EngineFiles;
use super::modules::{self, Inputs, Runtime, announce};
use super::page::{self, OwnPage};
use super::rerun::Rerun;
use super::session::Session;
use crate::watch::{Changes, file_version};

/// What has changed, besides assets, scripts and the config.
#[derive(Clone, Copy, Default)]
struct Changed {
    code: bool,
    page: bool,
}

/// What a refresh has found to watch.
#[derive(Default)]
struct Found {
    inputs: Inputs,
    watched: Option<Watched>,
}

#[derive(Clone)]
pub struct Refresher {
    pub session: Arc<Session>,
    pub engine: EngineFiles,
    pub rerun: Rerun,
}

/// Whether a page that runs `old` can become `new` by taking in files.
fn can_follow(old: &Description, new: &Description) -> bool {
    let config = |game: &Description| game.files.get(&game.config_name).cloned();
    (&old.id, &old.config_name, config(old)) == (&new.id, &new.config_name, config(new))
        && (new.only_png || !old.only_png)
        && new.code.iter().all(|code| old.code.contains(code))
}

impl Refresher {
    /// Shows a failure in the terminal and on the pages. True for a success.
    fn report(&self, subject: &'static str, outcome: Result, compiler_errors: &str) -> bool {
        let problem = outcome.err().inspect(|error| log::error!("{error}")).map(|error| {
            if compiler_errors.is_empty() { error.to_string() } else { compiler_errors.to_owned() }
        });
        let is_ok = problem.is_none();
        self.session.set_problem(subject, problem);
        is_ok
    }

    fn follow(&self, may_build: bool, found: &mut Found) -> Result {
        let game = describe_again(&self.rerun, may_build, &mut found.watched)?;
        if can_follow(&self.session.game(), &game) {
            self.session.set_files(game.files);
            return Ok(());
        }
        let modules = modules::gather(&game, &self.engine, &mut found.inputs, &mut announce)?;
        let runtime = Runtime::read(&self.engine, game.only_webgl, &mut announce)?;
        log::info!("the game's config or its plugins have changed, so the page is loaded again");
        self.session.start_over(|export| {
            (export.game, export.modules, export.runtime) = (game, modules, runtime);
        });
        Ok(())
    }

    fn refresh(&self, changed: Changed) -> Found {
        let (mut found, game) = (Found::default(), self.session.game());
        let has_built = changed.code && {
            let modules = modules::gather(&game, &self.engine, &mut found.inputs, &mut |_| Ok(()));
            let outcome = modules.map(|modules| self.session.set_modules(modules));
            self.report("build", outcome, &std::mem::take(&mut found.inputs.errors))
        };
        let outcome = self.follow(has_built, &mut found);
        self.report("game", outcome, &found.inputs.errors);
        if let Some(folder) = game.folder.filter(|_| changed.page) {
            let set = |page| self.session.start_over(|export| export.own_page = page);
            self.report("page", OwnPage::of(&folder, "".as_ref()).map(set), "");
        }
        found
    }
}

pub struct Watch {
    refresher: Refresher,
    changes: Changes,
    /// The folders and files of the game, and those of its code. A file is there by each of its paths.
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    code_folders: BTreeSet<PathBuf>,
    code_files: BTreeSet<PathBuf>,
    page_folder: Option<PathBuf>,
    running: Option<JoinHandle<Found>>,
    requested: Option<Changed>,
}

fn track(changes: &mut Changes, known: &mut BTreeSet<PathBuf>, file: &Path) {
    if known.insert(file.to_owned()) {
        known.extend(changes.track(file, file_version(file)));
    }
}

impl Watch {
    pub fn start(refresher: Refresher, inputs: Inputs, watched: Watched) -> Result<Self> {
        let (folders, files, code_folders, code_files) = Default::default();
        let mut watch = Self {
            page_folder: refresher.session.game().folder.map(|folder| folder.join(page::FOLDER)),
            refresher,
            changes: Changes::new()?,
            folders,
            files,
            code_folders,
            code_files,
            running: None,
            // Something may have been saved during the first build.
            requested: Some(Changed { code: true, page: false }),
        };
        watch.add(Found { inputs, watched: Some(watched) });
        Ok(watch)
    }

    fn add(&mut self, Found { inputs, watched }: Found) {
        let (Watched { folders, files }, game) =
            (watched.unwrap_or_default(), self.refresher.session.game());
        self.folders.extend(folders);
        self.code_folders.extend(inputs.sources);
        for folder in self.folders.iter().chain(&self.code_folders).chain(&self.page_folder) {
            match folder.is_dir() {
                true => self.changes.folders.watch_tree(folder),
                false => self.changes.folders.watch_parent(folder),
            }
        }
        let assets = game.files.values().filter_map(|file| match file {
            GameFile::OnDisk(path) => Some(path),
            GameFile::Made(_) => None,
        });
        assets.chain(&files).for_each(|file| track(&mut self.changes, &mut self.files, file));
        inputs.files.iter().for_each(|file| track(&mut self.changes, &mut self.code_files, file));
    }

    /// None if the path is nothing to the game.
    fn meaning_of(&self, path: &Path) -> Option<Changed> {
        let name = path.file_name()?.to_string_lossy();
        let is_in = |folder: &PathBuf| path.starts_with(folder) && !name.starts_with('.');
        let is_source = extension(path) == "rs" || name == "Cargo.toml";
        let code =
            self.code_files.contains(path) || is_source && self.code_folders.iter().any(is_in);
        let page = self.page_folder.iter().any(is_in);
        let is_games = self.files.contains(path) || self.folders.iter().any(is_in);
        (code || page || is_games).then_some(Changed { code, page })
    }

    /// It never waits for a build.
    pub fn poll(&mut self) {
        let paths = self.changes.take().map(|(_, paths)| paths).unwrap_or_default();
        let changed: Vec<_> = paths.iter().filter_map(|path| self.meaning_of(path)).collect();
        if !changed.is_empty() {
            self.refresher.session.take_in_files();
            let requested = self.requested.get_or_insert_default();
            requested.code |= changed.iter().any(|it| it.code);
            requested.page |= changed.iter().any(|it| it.page);
        }
        if let Some(thread) = self.running.take_if(|thread| thread.is_finished()) {
            self.add(thread.join().unwrap_or_default());
        }
        if let Some(changed) = self.requested.take_if(|_| self.running.is_none()) {
            let refresher = self.refresher.clone();
            self.running = Some(std::thread::spawn(move || refresher.refresh(changed)));
        }
    }
}
