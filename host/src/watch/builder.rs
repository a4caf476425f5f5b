//! Building the game on another thread, one build at a time.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Instant, SystemTime};

use copra::{Context, Result};
use copra_core::paths::extension;

use super::polling::file_version;
use crate::cargo::{Build, Built};

/// A game that is run from its source.
pub struct Project {
    folder: PathBuf,
    release: bool,
    first_build: SystemTime,
    /// Its own folder, and those of its path dependencies.
    pub sources: Vec<PathBuf>,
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

    pub fn depends_on(&self, path: &Path) -> bool {
        self.project.is_code(path)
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
