//! `--watch`: detects changed files, and reloads them between frames.

mod builder;
mod changes;
mod folders;
mod polling;
mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use builder::Builder;
pub use builder::Project;
pub use changes::Changes;
use copra::{AssetPath, Context, Error, Result, bail};
use copra_core::api;
use copra_core::engine::Engine;
use copra_core::ids::PluginId;
use copra_player::paths;
use copra_player::paths::shown;
use copra_player::plugins::open_libraries;
use copra_player::run::Watcher;
pub use polling::{FileVersion, file_version};
use sources::ScriptSources;

use crate::cargo::Built;
use crate::scripts;

/// An old library is never closed, and each keeps one of the process's 1,024 thread-local keys.
const MAX_SWAPS: u32 = 900;
const BUILD: &str = "build";
const SCRIPTS: &str = "scripts";

pub struct Watch {
    engine: &'static Engine,
    changes: Changes,
    builder: Option<Builder>,
    scripts: Option<ScriptSources>,
    /// For each plugin, its library's real path and the version that was last tried.
    libraries: BTreeMap<PluginId, (PathBuf, FileVersion)>,
    /// The asset paths of each file, keyed by its canonical path and by each of those paths.
    files: BTreeMap<PathBuf, BTreeSet<AssetPath>>,
    /// Files that failed to reload. Every change retries them, since it may supply what they lacked.
    failed: BTreeSet<AssetPath>,
    swaps: u32,
    /// How many reloads have succeeded, and how many have failed.
    counts: (u32, u32),
    needs_restart: bool,
}

impl Watch {
    /// To be called before the first scene is built.
    pub fn start(engine: &'static Engine, project: Option<Project>) -> Result<Self> {
        let mut changes = Changes::new()?;
        engine.reloader.enable();
        engine.files.raw.take_missed();
        let mut libraries = BTreeMap::new();
        for (id, plugin) in engine.plugins.iter() {
            let path = plugin.library.borrow().path.clone();
            let path = paths::real(&path).unwrap_or(path);
            // A game that is built from source is reloaded when cargo finishes.
            if !(plugin.is_game && project.is_some()) {
                changes.track(&path, file_version(&path));
            }
            libraries.insert(id, (path.clone(), file_version(&path)));
        }
        let folders = &mut changes.folders;
        project.iter().flat_map(|it| &it.sources).for_each(|folder| folders.watch_tree(folder));
        let builder = project.map(|project| Builder::new(project, folders.files_in_trees()));
        Ok(Self {
            engine,
            scripts: ScriptSources::new(engine, &mut changes),
            changes,
            builder,
            libraries,
            files: BTreeMap::new(),
            failed: BTreeSet::new(),
            swaps: 0,
            counts: (0, 0),
            needs_restart: false,
        })
    }

    /// Watches a file, which need not exist, for a change from the version `known`.
    fn track(&mut self, path: &AssetPath, known: FileVersion) {
        let file = Path::new(&**path);
        let real = self.changes.track(file, known);
        for name in real.into_iter().chain([file.to_owned()]) {
            self.files.entry(name).or_default().insert(path.clone());
        }
    }

    /// Shows a failure in the window until the same subject succeeds. True for a success.
    fn report(&self, subject: &str, outcome: Result) -> bool {
        let problem = outcome.err().map(|error| error.to_string());
        let is_ok = problem.is_none();
        problem.iter().for_each(|problem| log::error!("{problem}"));
        self.engine.overlay.set_notice(subject, problem);
        is_ok
    }

    fn count(&mut self, name: &str, since: Instant, is_ok: bool) -> bool {
        *if is_ok { &mut self.counts.0 } else { &mut self.counts.1 } += 1;
        if is_ok {
            log::info!("reloaded {name} in {:.2} s", since.elapsed().as_secs_f64());
        }
        is_ok
    }

    fn reload_changed(&mut self, changed: &BTreeSet<PathBuf>, since: Instant) -> bool {
        if let Some(builder) = &mut self.builder
            && changed.iter().any(|path| builder.depends_on(path))
        {
            builder.request(since);
        }
        if changed.iter().any(|path| path.ends_with("config.toml")) {
            log::info!("the config is read only at the start; restart to use the new one");
        }
        let mut has_changed = false;
        for (plugin, _) in self.engine.plugins.iter() {
            if changed.contains(&self.libraries[&plugin].0) {
                has_changed |= self.reload_library(plugin, since);
            }
        }
        // Before the scenes, which may use the scripts' new types.
        if self.scripts.as_mut().is_some_and(|it| it.are_stale(changed, &mut self.changes)) {
            let reloaded = scripts::reload(self.engine)
                .map_err(|error| Error::new(format!("{error}\nthe old scripts go on running")));
            has_changed |= self.count(SCRIPTS, since, self.report(SCRIPTS, reloaded));
            self.needs_restart |=
                self.engine.info.editing && scripts::has_removed_classes(self.engine);
        }
        let known = changed.iter().filter_map(|path| self.files.get(path)).flatten();
        let known: BTreeSet<_> = known.cloned().collect();
        let retried = self.failed.clone();
        for path in known.iter().chain(retried.difference(&known)) {
            if known.contains(path) {
                self.track(path, file_version(Path::new(&**path)));
            } else {
                // The change may have ended its last use, as when a file is given another name.
                self.engine.settle();
                self.engine.scene_files.free_unused();
            }
            if self.engine.documents.unsaved.borrow().contains_key(path) {
                continue;
            }
            let reloaded = self.engine.reloader.reload_file(path);
            if reloaded.is_err() && !known.contains(path) {
                continue;
            }
            let is_ok = self.count(&shown(&**path), since, self.report(path, reloaded));
            if is_ok {
                self.failed.remove(path)
            } else {
                self.failed.insert(path.clone())
            };
            has_changed |= is_ok;
        }
        self.engine.settle();
        has_changed
    }

    fn reload_build(&mut self, built: Result<Built>, since: Instant) -> bool {
        let game = self.engine.plugins.iter().find(|it| it.1.is_game).map(|it| it.0);
        let built = built.unwrap_or_else(Built::failure);
        built.sources.iter().for_each(|folder| self.changes.folders.watch_tree(folder));
        match built.library {
            Ok(library) => {
                self.engine.overlay.set_notice(BUILD, None);
                let Some(game) = game.filter(|_| !self.engine.info.editing) else {
                    self.needs_restart |=
                        self.builder.as_ref().is_some_and(Builder::has_new_library);
                    return false;
                };
                self.libraries.entry(game).and_modify(|known| known.0 = library);
                self.reload_library(game, since)
            }
            Err(error) => {
                let shown = Some(built.errors).filter(|errors| !errors.is_empty());
                log::error!("{error}");
                self.engine.overlay.set_notice(BUILD, Some(shown.unwrap_or(error.to_string())));
                self.count("", since, false)
            }
        }
    }

    fn reload_library(&mut self, plugin: PluginId, since: Instant) -> bool {
        let Some((path, tried)) = self.libraries.get_mut(&plugin) else { return false };
        let (path, now) = (path.clone(), file_version(path));
        // Cargo deletes a library while it links the new one.
        if now.is_none() || std::mem::replace(tried, now) == now {
            return false;
        }
        if self.engine.info.editing {
            self.needs_restart = true;
            return false;
        }
        let swapped = self.swap(plugin, &path).map_err(|error| {
            Error::new(format!("{}: {error}\nthe old version goes on running", shown(&path)))
        });
        let id = self.engine.plugins.plugin_id(plugin);
        self.count(id, since, self.report(id, swapped))
    }

    fn swap(&mut self, plugin: PluginId, path: &Path) -> Result {
        if self.swaps == MAX_SWAPS {
            bail!("one run can take {MAX_SWAPS} libraries; restart to use this one");
        }
        self.swaps += 1;
        let engine = self.engine;
        let opened =
            open_libraries(&[path.to_owned()], &mut engine.plugins.providers.borrow_mut().layouts);
        let library = opened?.pop().context("nothing was opened")??;
        let root = library.root;
        engine.reloader.swap_library(plugin, library, || api::load_plugin(engine, plugin, root))?;
        engine.settle();
        Ok(())
    }
}

impl Watcher for Watch {
    fn poll(&mut self) {
        for path in self.engine.files.reads.take_new() {
            self.track(&path, file_version(Path::new(&*path)));
        }
        for path in self.engine.files.raw.take_missed() {
            if !self.files.contains_key(Path::new(&*path)) {
                self.track(&path, None);
            }
        }
        let failures = self.engine.failures.count.get();
        let mut has_changed = false;
        if let Some((since, changed)) = self.changes.take() {
            has_changed = self.reload_changed(&changed, since);
        }
        if let Some((since, built)) = self.builder.as_mut().and_then(Builder::finished) {
            has_changed |= self.reload_build(built, since);
        }
        self.scripts.iter_mut().for_each(|sources| sources.follow_imports(&mut self.changes));
        // Resume a halted game, unless the new version has just failed too.
        if has_changed && self.engine.failures.count.get() == failures {
            self.report("start", self.engine.resume());
        }
    }

    fn start_over(&self) {
        self.report("start", self.engine.start_over());
    }

    fn counts(&self) -> (u32, u32) {
        self.counts
    }

    fn needs_restart(&self) -> bool {
        self.needs_restart
    }

    fn is_building(&self) -> bool {
        self.builder.as_ref().is_some_and(Builder::is_building)
    }
}
