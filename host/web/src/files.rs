//! The files of a game in a browser: its own under `/game`, which the page downloads, and the
//! player's under `/user`, which the page stores.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use copra::{AssetPath, Context, Result, bail};
use copra_core::platform::{FileSystem, MemoryFiles, Stream};

use crate::page::{from_exception, services};

pub const GAME: &str = "/game/";
pub const USER: &str = "/user/";

/// It has the player's files whole. The game's are empty there, since the page keeps their bytes.
pub struct PageFiles(MemoryFiles);

impl PageFiles {
    pub fn new() -> Result<Self> {
        let (all, user) = (Self(MemoryFiles::default()), services().user_files());
        services().files().names().iter().try_for_each(|name| all.add(name))?;
        for name in user.names() {
            all.0.write(&Path::new(USER).join(&name), &user.read(&name))?;
        }
        Ok(all)
    }

    /// Takes note of one of the game's files.
    pub fn add(&self, name: &str) -> Result {
        self.0.write(&Path::new(GAME).join(name), &[])
    }

    /// Takes note of a file that the page has added, replaced or removed under `--watch`.
    pub fn renew(&self, name: &str) -> Result {
        match services().files().size(name) {
            Some(_) => self.add(name),
            None => self.0.remove(&Path::new(GAME).join(name), GAME.as_ref()),
        }
    }

    fn download(&self, name: &str) -> Result<Download> {
        let length = services().files().size(name).context(format_args!("{name}: no such file"))?;
        Ok(Download { name: name.to_owned(), length, position: 0 })
    }
}

fn user_name(path: &Path) -> Result<&str> {
    match path.to_str().and_then(|path| path.strip_prefix(USER)) {
        Some(name) => Ok(name),
        None => bail!("in a browser, a game may write only under {}", AssetPath::USER),
    }
}

impl FileSystem for PageFiles {
    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.exists(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        self.0.names_in(folder)
    }

    fn modified(&self, folder: &Path) -> Option<SystemTime> {
        self.0.modified(folder)
    }

    fn can_load_at_once(&self, path: &str) -> bool {
        path.strip_prefix(GAME).is_none_or(|name| services().files().can_load(name))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let Some(name) = path.strip_prefix(GAME) else { return self.0.read(path) };
        let mut bytes = vec![0; self.download(name)?.length];
        services().files().read(name, 0, &mut bytes).map_err(from_exception).context(name)?;
        Ok(bytes)
    }

    fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)> {
        let Some(name) = path.strip_prefix(GAME) else { return self.0.open(path) };
        let download = self.download(name)?;
        let length = download.length;
        // Asking has it fetched next.
        services().files().has_arrived(name, length);
        Ok((Box::new(download), length as u64))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result {
        let name = user_name(path)?;
        // A disk would refuse these, and the same game must do the same here.
        let is_in_file = path.ancestors().skip(1).any(|folder| self.is_file(folder));
        if is_in_file || self.exists(path) && !self.is_file(path) {
            bail!("{}{name}: a file and a folder cannot have the same name", AssetPath::USER);
        }
        services().user_files().write(name, bytes);
        self.0.write(path, bytes)
    }

    fn write_durably(&self, path: &Path, bytes: &[u8]) -> Result {
        self.write(path, bytes)
    }

    fn remove(&self, path: &Path, top: &Path) -> Result {
        services().user_files().remove(user_name(path)?);
        self.0.remove(path, top)
    }

    fn real(&self, path: &Path) -> Option<PathBuf> {
        // No path is a link, whether or not it exists.
        Some(path.to_owned())
    }

    fn in_stored_case(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn absolute(&self, path: &Path) -> Result<AssetPath> {
        Ok(AssetPath::from(GAME).sibling(path.to_string_lossy()))
    }

    fn shown(&self, path: &str) -> String {
        path.strip_prefix(GAME).unwrap_or(path).to_owned()
    }
}

/// One of the game's files, which may still be arriving.
struct Download {
    name: String,
    length: usize,
    position: u64,
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (files, start) = (services().files(), self.position.min(self.length as u64) as usize);
        // An empty read asks whether the bytes before it are here.
        if buffer.is_empty() && !files.has_arrived(&self.name, start) {
            return Err(io::Error::new(io::ErrorKind::WouldBlock, "it has not arrived yet"));
        }
        let count = buffer.len().min(self.length - start);
        let read = files.read(&self.name, start, &mut buffer[..count]);
        read.map_err(|thrown| io::Error::other(from_exception(thrown).to_string()))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Download {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(by) => (self.length as u64).checked_add_signed(by),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
