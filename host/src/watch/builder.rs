//! Building the game on another thread, one build at a time.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use copra::{Context, Result};
use copra_core::paths::extension;
use copra_player::paths;

use super::polling::file_version;
use crate::cargo::{self, Build, Built};
use crate::install;

/// A game that is run from its source.
pub struct Project {
    folder: PathBuf,
    release: bool,
    first_build: SystemTime,
    /// Its own folder, and those of its path dependencies.
    pub sources: Vec<PathBuf>,
}

/// Where cargo's dev profile has left a package's library. A sample's is among the plugins.
fn last_library(folder: &Path) -> Option<PathBuf> {
    let manifest: toml::Table =
        std::fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
    let name =
        ["lib", "package"].iter().find_map(|table| manifest.get(*table)?.get("name")?.as_str())?;
    let file = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
    let built = cargo::target_folder(folder).map(|target| target.join("debug"));
    let folders = built.into_iter().chain(install::plugin_folder());
    folders.map(|folder| folder.join(&file)).find(|file| file.is_file())
}

impl Project {
    /// Builds it for the first time, and also returns its library.
    pub fn open(folder: &Path, release: bool) -> Result<(Self, PathBuf)> {
        let (folder, first_build) = (folder.to_owned(), SystemTime::now());
        let mut project = Self { folder, release, first_build, sources: Vec::new() };
        let built = project.build().run()?;
        project.sources = built.sources;
        Ok((project, built.library?))
    }

    /// Takes it as it is, with the library of its last build if there is one. Once it is watched,
    /// it is built if its code is newer.
    pub fn as_last_built(folder: &Path) -> (Self, Option<PathBuf>) {
        let library = last_library(folder);
        let first_build = library.as_deref().and_then(file_version).map_or(UNIX_EPOCH, |it| it.0);
        let sources = paths::real(folder).into_iter().collect();
        (Self { folder: folder.to_owned(), release: false, first_build, sources }, library)
    }

    fn is_code(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_code = extension(path) == "rs" && !name.starts_with('.') || name == "Cargo.toml";
        is_code && self.sources.iter().any(|folder| path.starts_with(folder))
    }

    fn build(&self) -> Build {
        Build::of(&self.folder).args(self.release.then_some("--release"))
    }
}

pub struct Builder {
    project: Project,
    /// The running and the requested build, each with the time of the change that caused it.
    running: Option<(Instant, JoinHandle<Result<Built>>)>,
    requested: Option<Instant>,
}

impl Builder {
    /// It builds at once if one of `files` was saved during the first build, when nothing watched.
    pub fn new(project: Project, mut files: impl Iterator<Item = PathBuf>) -> Self {
        let is_newer =
            |file: &Path| file_version(file).is_some_and(|(saved, _)| saved >= project.first_build);
        let is_stale = files.any(|file| project.is_code(&file) && is_newer(&file));
        Self { project, running: None, requested: is_stale.then(Instant::now) }
    }

    /// Whether [`Project::as_last_built`] would now give a later library than it did.
    pub fn has_new_library(&self) -> bool {
        Project::as_last_built(&self.project.folder).0.first_build > self.project.first_build
    }

    pub fn depends_on(&self, path: &Path) -> bool {
        self.project.is_code(path)
    }

    pub fn is_building(&self) -> bool {
        self.running.is_some() || self.requested.is_some()
    }

    pub fn request(&mut self, since: Instant) {
        self.requested.get_or_insert(since);
    }

    /// Starts a requested build, and returns one that has finished.
    pub fn finished(&mut self) -> Option<(Instant, Result<Built>)> {
        let ended =
            self.running.take_if(|(_, thread)| thread.is_finished()).map(|(since, thread)| {
                (since, thread.join().ok().context("the build failed").and_then(|built| built))
            });
        if let Some((_, Ok(built))) = &ended {
            let sources = &mut self.project.sources;
            sources.extend(built.sources.iter().cloned());
            sources.sort();
            sources.dedup();
        }
        // Wait until the last build's library has been loaded, since the next build replaces it.
        if let Some(since) = self.requested.take_if(|_| self.running.is_none() && ended.is_none()) {
            let build = self.project.build();
            self.running = Some((since, std::thread::spawn(move || build.run())));
        }
        ended
    }
}
