//! Files that are kept in memory: those that a replay writes, and those of tests.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use copra::{AssetPath, Context, Result};

use super::{FileSystem, Stream};

#[derive(Default)]
pub struct MemoryFiles(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, Vec<u8>>,
    changes: u64,
}

impl MemoryFiles {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for MemoryFiles {
    fn is_file(&self, path: &Path) -> bool {
        self.lock().files.contains_key(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.lock().files.range(path.to_owned()..).next().is_some_and(|it| it.0.starts_with(path))
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let contents = self.lock();
        let inside = contents.files.keys().filter_map(|path| path.strip_prefix(folder).ok());
        let names = inside.filter_map(|rest| Some(rest.iter().next()?.to_str()?.to_owned()));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn modified(&self, _: &Path) -> Option<SystemTime> {
        Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.lock().changes))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.lock().files.get(Path::new(path)).cloned();
        bytes.context(format_args!("{}: no such file", self.shown(path)))
    }

    fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)> {
        let bytes = self.read(path)?;
        let length = bytes.len() as u64;
        Ok((Box::new(Cursor::new(bytes)), length))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result {
        let mut contents = self.lock();
        contents.files.insert(path.to_owned(), bytes.to_vec());
        contents.changes += 1;
        Ok(())
    }

    fn write_durably(&self, path: &Path, bytes: &[u8]) -> Result {
        self.write(path, bytes)
    }

    fn remove(&self, path: &Path, _: &Path) -> Result {
        let mut contents = self.lock();
        contents.files.remove(path);
        contents.changes += 1;
        Ok(())
    }

    fn real(&self, path: &Path) -> Option<PathBuf> {
        self.exists(path).then(|| path.to_owned())
    }

    fn in_stored_case(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn absolute(&self, path: &Path) -> Result<AssetPath> {
        Ok(AssetPath::from("/").sibling(path.to_str().context("the path is not Unicode")?))
    }

    fn shown(&self, path: &str) -> String {
        path.trim_start_matches('/').to_owned()
    }
}
