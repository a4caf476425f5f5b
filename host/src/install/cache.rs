//! The folder in which an executable that cargo installed keeps what it makes for itself.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use copra::{Context, Result};
use copra_player::paths::shown;

use super::embedded;

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// Each build of Copra has its own, so that none ever loads another's plugins.
    pub fn of(executable: &Path) -> Result<Self> {
        let mut hasher = DefaultHasher::new();
        embedded::FINGERPRINT.hash(&mut hasher);
        if embedded::FILES.is_empty() {
            executable.metadata()?.modified()?.hash(&mut hasher);
        }
        let user = directories::BaseDirs::new()
            .context("the user has no home folder in which to keep the standard plugins")?;
        let name = format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish());
        Ok(Self { folder: user.cache_dir().join("copra").join(name) })
    }

    pub fn ready(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.join(name)).filter(|folder| folder.is_dir())
    }

    /// Makes a folder unless another process does so first. It gets its name only once it is whole,
    /// and the system frees the lock of a process that is killed.
    pub fn make(&self, name: &str, fill: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
        let doing = format!("cannot write in {}", shown(&self.folder));
        fs::create_dir_all(&self.folder).context(&doing)?;
        let lock = File::create(self.folder.join(format!("{name}.lock"))).context(&doing)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                log::info!("waiting for another copra, which is preparing the {name}");
                lock.lock().context(&doing)?;
            }
            locked => locked.context(&doing)?,
        }
        if let Some(folder) = self.ready(name) {
            return Ok(folder);
        }
        let (partial, whole) =
            (self.folder.join(format!("{name}.partial")), self.folder.join(name));
        if partial.exists() {
            fs::remove_dir_all(&partial).context(&doing)?;
        }
        fs::create_dir(&partial).context(&doing)?;
        fill(&partial)?;
        fs::rename(partial, &whole).context(doing)?;
        Ok(whole)
    }
}
