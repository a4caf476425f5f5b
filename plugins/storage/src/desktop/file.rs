//! Reading the file, setting it aside, and replacing it atomically.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

use copra::prelude::*;

use crate::format::LARGEST;
use crate::medium::{Content, Medium};

pub struct SaveFile {
    folder: PathBuf,
    path: PathBuf,
}

impl SaveFile {
    pub fn open(cx: &Cx) -> Result<Self> {
        // The host works it out, since `user://` files go there too.
        let folder = PathBuf::from(cx.run_info().data_folder);
        if folder.as_os_str().is_empty() {
            bail!("the user has no data folder; set storage.folder in the config");
        }
        let file = Self { path: folder.join("storage.json"), folder };
        file.remove_draft();
        Ok(file)
    }

    fn draft(&self) -> PathBuf {
        self.path.with_added_extension("new")
    }

    /// Removes what a run that was killed while writing has left. A living one holds the lock.
    fn remove_draft(&self) {
        if self.draft().is_file()
            && let Ok(_locked) = self.lock()
        {
            let _ = fs::remove_file(self.draft());
        }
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

impl Medium for SaveFile {
    /// The system frees it if this run dies.
    type Lock = File;

    fn read(&self) -> Result<Content> {
        let (path, mut bytes) = (self.path.display(), Vec::new());
        let read = File::open(&self.path)
            .and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
        match read.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(Content::Missing),
            _ => read.context(format_args!("cannot read the saved data in {path}"))?,
        };
        Content::of(&bytes, path)
    }

    fn lock(&self) -> Result<File> {
        let lock = || {
            self.create_folder()?;
            let lock = File::create(self.folder.join("storage.lock"))?;
            // Some network file systems have no locks, and one run at a time needs none.
            let _ = lock.lock();
            Ok(lock)
        };
        lock().map_err(|error| self.explain(&error))
    }

    fn set_aside(&self, _: &File, why: &str) -> Result<String> {
        let path = &self.path;
        let mut names =
            (1_u64..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
        fs::rename(path, &aside).map_err(|error| self.explain(&error))?;
        Ok(format!("{} is damaged ({why}); it is kept as {}", path.display(), aside.display()))
    }

    /// The new content is on the disk before it takes the file's name, so a crash or a power cut
    /// at any moment leaves the old or the new.
    fn replace(&self, _: &File, text: &str) -> Result {
        let Self { folder, path } = self;
        if text.len() > LARGEST {
            bail!("cannot save to {}: the data is larger than 64 MiB; save less", path.display());
        }
        let draft = self.draft();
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
            return Err(self.explain(&error));
        }
        sync_folder(folder);
        Ok(())
    }
}
