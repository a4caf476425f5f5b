//! `--watch`: noticing changes, and having the engine take them in between frames.

mod builder;
mod folders;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use builder::Builder;
pub use builder::Project;
use copra::{AssetPath, Context, Error, Result, bail};
use copra_core::api;
use copra_core::engine::Engine;
use copra_core::ids::PluginId;
use copra_player::paths;
use copra_player::paths::shown;
use copra_player::plugins::open_libraries;
use copra_player::run::Watcher;
use folders::Folders;
use sweep::{Stamp, Sweep, stamp};

use crate::cargo::Built;

/// An old library is never closed, and each keeps one of the process's 1,024 thread-local keys.
const MOST_SWAPS: u32 = 900;
const BUILD: &str = "build";

pub struct Watch {
    engine: &'static Engine,
    folders: Folders,
    sweep: Sweep,
    builder: Option<Builder>,
    /// For each plugin, its library's real path and the version that was last tried.
    libraries: BTreeMap<PluginId, (PathBuf, Stamp)>,
    /// The paths by which the engine knows each file, under its real path and under those.
    files: BTreeMap<PathBuf, BTreeSet<AssetPath>>,
    /// Files that could not be loaded. What they lacked may come with any other change.
    refused: BTreeSet<AssetPath>,
    swaps: u32,
    /// How many changes have been taken in, and how many refused.
    counts: (u32, u32),
}

impl Watch {
    /// To be called before the first scene is built.
    pub fn start(engine: &'static Engine, project: Option<Project>) -> Result<Self> {
        let mut folders = Folders::new().context("cannot watch for changes")?;
        engine.reloader.enable();
        engine.files.raw.take_missed();
        let (mut libraries, mut sweep) = (BTreeMap::new(), Sweep::default());
        for (id, plugin) in engine.plugins.iter() {
            let path = plugin.library.borrow().path.clone();
            let path = paths::real(&path).unwrap_or(path);
            // A game that is built here is taken from cargo, which knows when it is whole.
            if !(plugin.is_game && project.is_some()) {
                folders.watch_around(&path);
                sweep.remember(&path);
            }
            libraries.insert(id, (path.clone(), stamp(&path)));
        }
        project.iter().flat_map(|it| &it.sources).for_each(|folder| folders.watch_tree(folder));
        let builder = project.map(|project| Builder::new(project, folders.files_in_trees()));
        Ok(Self {
            engine,
            folders,
            sweep,
            builder,
            libraries,
            files: BTreeMap::new(),
            refused: BTreeSet::new(),
            swaps: 0,
            counts: (0, 0),
        })
    }

    /// Listens for the next change to a file, which need not exist.
    fn follow(&mut self, path: &AssetPath) {
        let file = Path::new(&**path);
        self.sweep.remember(file);
        let real = paths::real(file).ok();
        real.iter().for_each(|real| self.folders.watch_around(real));
        for name in real.into_iter().chain([file.to_owned()]) {
            self.files.entry(name).or_default().insert(path.clone());
        }
    }

    /// Shows a failure in the window until the same subject succeeds. True for a success.
    fn note(&self, subject: &str, outcome: Result) -> bool {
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

    fn take_in(&mut self, changed: &BTreeSet<PathBuf>, since: Instant) -> bool {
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
                has_changed |= self.take_library(plugin, since);
            }
        }
        let known = changed.iter().filter_map(|path| self.files.get(path)).flatten();
        let known: BTreeSet<_> = known.cloned().collect();
        let retried = self.refused.clone();
        for path in known.iter().chain(retried.difference(&known)) {
            if known.contains(path) {
                self.follow(path);
            } else {
                // The change may have ended its last use, as when a file is given another name.
                self.engine.settle();
                self.engine.scene_files.free_unused();
            }
            let reloaded = self.engine.reloader.reload_file(path);
            if reloaded.is_err() && !known.contains(path) {
                continue;
            }
            let is_ok = self.count(&shown(&**path), since, self.note(path, reloaded));
            if is_ok {
                self.refused.remove(path)
            } else {
                self.refused.insert(path.clone())
            };
            has_changed |= is_ok;
        }
        self.engine.settle();
        has_changed
    }

    fn take_build(&mut self, built: Result<Built>, since: Instant) -> bool {
        let Some((game, _)) = self.engine.plugins.iter().find(|it| it.1.is_game) else {
            return false;
        };
        let built = built.unwrap_or_else(Built::failure);
        built.sources.iter().for_each(|folder| self.folders.watch_tree(folder));
        match built.library {
            Ok(library) => {
                self.engine.overlay.set_notice(BUILD, None);
                self.libraries.entry(game).and_modify(|known| known.0 = library);
                self.take_library(game, since)
            }
            Err(error) => {
                let shown = Some(built.errors).filter(|errors| !errors.is_empty());
                log::error!("{error}");
                self.engine.overlay.set_notice(BUILD, Some(shown.unwrap_or(error.to_string())));
                self.count("", since, false)
            }
        }
    }

    fn take_library(&mut self, plugin: PluginId, since: Instant) -> bool {
        let Some((path, tried)) = self.libraries.get_mut(&plugin) else { return false };
        let (path, now) = (path.clone(), stamp(path));
        // Cargo takes a library away for as long as it links the next.
        if now.is_none() || std::mem::replace(tried, now) == now {
            return false;
        }
        let swapped = self.swap(plugin, &path).map_err(|error| {
            Error::new(format!("{}: {error}\nthe old version goes on running", shown(&path)))
        });
        let id = self.engine.plugins.plugin_id(plugin);
        self.count(id, since, self.note(id, swapped))
    }

    fn swap(&mut self, plugin: PluginId, path: &Path) -> Result {
        if self.swaps == MOST_SWAPS {
            bail!("one run can take {MOST_SWAPS} libraries; restart to use this one");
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
        self.engine.files.reads.take_new().iter().for_each(|path| self.follow(path));
        for path in self.engine.files.raw.take_missed() {
            if !self.files.contains_key(Path::new(&*path)) {
                self.follow(&path);
                self.sweep.remember_as(Path::new(&*path), None);
            }
        }
        let failures = self.engine.failures.count.get();
        let mut has_changed = false;
        if let Some((since, changed)) = self.folders.settled_changes() {
            has_changed = self.take_in(&changed, since);
        }
        let untold = self.sweep.changes();
        if !untold.is_empty() {
            let real = untold.iter().filter_map(|path| paths::real(path).ok());
            real.for_each(|file| self.folders.watch_anew_around(&file));
            has_changed |= self.take_in(&untold, Instant::now());
        }
        if let Some((since, built)) = self.builder.as_mut().and_then(Builder::finished) {
            has_changed |= self.take_build(built, since);
        }
        // A failure of the new version is not to be tried again at once.
        if has_changed && self.engine.failures.count.get() == failures {
            self.note("start", self.engine.resume());
        }
    }

    fn start_over(&self) {
        self.note("start", self.engine.start_over());
    }

    fn counts(&self) -> (u32, u32) {
        self.counts
    }
}
