//! The folder in which the sources are unpacked and the plugins built after `cargo install`.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use copra::{Context, Result};
use copra_player::paths::shown;

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Each build of Copra has its own cache, so that it never loads another build's plugins.
    /// Builds are told apart by their embedded sources, or without any, by the executable's time.
    pub fn of(executable: &Path, embedded: &[(&str, &[u8])], target: &str) -> Result<Self> {
        let mut hasher = DefaultHasher::new();
        (embedded, cfg!(debug_assertions), target).hash(&mut hasher);
        if embedded.is_empty() {
            let metadata = executable.metadata()?;
            // Archives keep only whole seconds.
            let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            (metadata.len(), modified.as_secs()).hash(&mut hasher);
        }
        let user = directories::BaseDirs::new()
            .context("the user has no home folder in which to keep the standard plugins")?;
        let name = format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish());
        Ok(Self { folder: user.cache_dir().join("copra").join(name) })
    }

    /// Returns the subfolder `name`, and first has `fill` make it if no process has yet. It is
    /// renamed into place when complete, and the system releases the lock of a killed process.
    pub fn get_or_make(&self, name: &str, fill: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
        let complete = self.folder.join(name);
        if complete.is_dir() {
            return Ok(complete);
        }
        let context = format!("cannot write in {}", shown(&self.folder));
        fs::create_dir_all(&self.folder).context(&context)?;
        let lock = File::create(self.folder.join(format!("{name}.lock"))).context(&context)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                log::info!("waiting for another copra, which is preparing the {name}");
                lock.lock().context(&context)?;
            }
            locked => locked.context(&context)?,
        }
        if complete.is_dir() {
            return Ok(complete);
        }
        let partial = self.folder.join(format!("{name}.partial"));
        if partial.exists() {
            fs::remove_dir_all(&partial).context(&context)?;
        }
        fs::create_dir(&partial).context(&context)?;
        fill(&partial)?;
        fs::rename(partial, &complete).context(context)?;
        Ok(complete)
    }
}
