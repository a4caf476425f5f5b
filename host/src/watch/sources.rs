//! Telling whether a change is one to a project's scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use copra_core::engine::Engine;
use copra_player::project::{SCRIPTS, modules_under};

use super::changes::Changes;
use super::polling::{FileVersion, file_version};
use crate::scripts;

/// The scripts and all that they import, as they were when they were last compiled.
pub struct ScriptSources {
    engine: &'static Engine,
    folder: PathBuf,
    versions: BTreeMap<PathBuf, FileVersion>,
    /// Whether the compiler has been asked what they import since then.
    knows_imports: bool,
}

/// A folder is no version of a file, since its time changes with every name in it.
fn version(file: &Path) -> FileVersion {
    file_version(file).filter(|_| file.is_file())
}

impl ScriptSources {
    /// None for a game that has no scripts. To be called before they are first compiled.
    pub fn new(engine: &'static Engine, changes: &mut Changes) -> Option<Self> {
        let folder = scripts::project_folder(engine)?.join(SCRIPTS);
        let mut sources = Self { engine, folder, versions: BTreeMap::new(), knows_imports: false };
        changes.folders.watch_parent(&sources.folder);
        sources.refresh(changes);
        Some(sources)
    }

    /// Notes the files as they are now, and says whether any differs.
    fn refresh(&mut self, changes: &mut Changes) -> bool {
        changes.folders.watch_tree(&self.folder);
        let files: BTreeSet<_> =
            modules_under(&self.folder).into_iter().chain(self.versions.keys().cloned()).collect();
        let mut has_changed = false;
        for file in files {
            let now = version(&file);
            if self.versions.insert(file.clone(), now) != Some(now) {
                changes.track(&file, file_version(&file));
                has_changed = true;
            }
        }
        has_changed
    }

    /// Watches what the last compilation read, and what it looked for in vain.
    pub fn follow_imports(&mut self, changes: &mut Changes) {
        if std::mem::replace(&mut self.knows_imports, true) {
            return;
        }
        let known = std::mem::take(&mut self.versions);
        let imports = scripts::sources(self.engine).unwrap_or_default();
        for file in imports {
            let seen = known.get(&file).copied().unwrap_or_else(|| {
                changes.track(&file, file_version(&file));
                version(&file)
            });
            self.versions.insert(file, seen);
        }
        // The compiler knows a link by the file that it leads to.
        self.versions.extend(known.into_iter().filter(|(file, _)| file.is_symlink()));
    }

    /// Whether the scripts must be compiled again after these files have changed.
    pub fn are_stale(&mut self, changed: &BTreeSet<PathBuf>, changes: &mut Changes) -> bool {
        let is_ours =
            |path: &PathBuf| path.starts_with(&self.folder) || self.versions.contains_key(path);
        let is_stale = changed.iter().any(is_ours) && self.refresh(changes);
        self.knows_imports &= !is_stale;
        is_stale
    }
}
