//! Reading the file, setting it aside, and replacing it atomically.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use copra::prelude::*;

use crate::format::{self, LARGEST, Unreadable, Values};

pub enum Content {
    Missing,
    Sound(Values),
    Damaged(String),
}

pub struct SaveFile {
    folder: PathBuf,
    path: PathBuf,
}

/// Keeps other runs of the game from changing the file. The system frees it if this run dies.
pub struct Locked<'a> {
    file: &'a SaveFile,
    _lock: File,
}

impl SaveFile {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { path: folder.join("storage.json"), folder }
    }

    pub fn read(&self) -> Result<Content> {
        let (path, mut bytes) = (self.path.display(), Vec::new());
        let read = File::open(&self.path)
            .and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
        match read.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(Content::Missing),
            _ => read.context(format_args!("cannot read the saved data in {path}"))?,
        };
        if bytes.len() > LARGEST {
            return Ok(Content::Damaged("it is larger than 64 MiB".to_owned()));
        }
        match format::read(&bytes) {
            Ok(values) => Ok(Content::Sound(values)),
            Err(Unreadable::Damaged(why)) => Ok(Content::Damaged(why)),
            Err(Unreadable::Newer(version)) => bail!(
                "{path} has format {version}, and this version of the game reads format {}; it is \
                 left as it is: run the newer version, or move the file away",
                format::VERSION
            ),
        }
    }

    fn draft(&self) -> PathBuf {
        self.path.with_added_extension("new")
    }

    /// Removes what a run that was killed while writing has left. A living one holds the lock.
    pub fn remove_draft(&self) {
        if self.draft().is_file()
            && let Ok(_locked) = self.lock()
        {
            let _ = fs::remove_file(self.draft());
        }
    }

    pub fn lock(&self) -> Result<Locked<'_>> {
        let lock = || {
            self.create_folder()?;
            let lock = File::create(self.folder.join("storage.lock"))?;
            // Some network file systems have no locks, and one run at a time needs none.
            let _ = lock.lock();
            Ok(Locked { file: self, _lock: lock })
        };
        lock().map_err(|error| self.explain(&error))
    }

    fn create_folder(&self) -> io::Result<()> {
        let folder = std::path::absolute(&self.folder)?;
        let new_levels = folder.ancestors().take_while(|level| !level.exists()).count();
        fs::create_dir_all(&folder)?;
        folder.ancestors().skip(1).take(new_levels).for_each(sync_folder);
        Ok(())
    }

    fn explain(&self, error: &io::Error) -> Error {
        let advice = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space on the disk",
            _ => "make the folder writable, or set storage.folder to one that is",
        };
        Error::new(format!("cannot save to {}: {error}; {advice}", self.path.display()))
    }
}

/// Makes a folder's list of names durable, where the system offers a way to.
fn sync_folder(folder: &std::path::Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

impl Locked<'_> {
    /// Gives the file a name that no other has, and says so.
    pub fn set_aside(&self, why: &str) -> Result<String> {
        let path = &self.file.path;
        let mut names =
            (1_u64..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
        fs::rename(path, &aside).map_err(|error| self.file.explain(&error))?;
        Ok(format!("{} is damaged ({why}); it is kept as {}", path.display(), aside.display()))
    }

    /// The new content is on the disk before it takes the file's name, so a crash or a power cut
    /// at any moment leaves the old or the new.
    pub fn replace(&self, values: &Values) -> Result {
        let (SaveFile { folder, path }, text) = (self.file, format::write(values));
        if text.len() > LARGEST {
            bail!("cannot save to {}: the data is larger than 64 MiB; save less", path.display());
        }
        let draft = self.file.draft();
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            drop(file);
            fs::rename(&draft, path)
        };
        if let Err(error) = write() {
            // It may never have been made, and the next attempt would replace it anyway.
            let _ = fs::remove_file(&draft);
            return Err(self.file.explain(&error));
        }
        sync_folder(folder);
        Ok(())
    }
}
