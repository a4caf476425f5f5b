//! The game's own data folder, whose paths begin with `user://`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use copra::{AssetPath, Context, Draft, Result, bail};

use crate::paths;

/// The file in the data folder to which a shipped game logs.
pub const LOG_FILE: &str = "copra.log";

type Contents = BTreeMap<UserPath, Vec<u8>>;

enum Store {
    Disk(PathBuf),
    /// A replay's files, which come from its recording.
    Memory(Mutex<Contents>),
}

/// A process runs one game, and loaders read its files from any thread.
static STORE: OnceLock<Store> = OnceLock::new();

pub fn keep_on_disk(folder: PathBuf) {
    Draft::remove_leftovers(&folder);
    STORE.get_or_init(|| Store::Disk(folder));
}

pub fn keep_in_memory() {
    STORE.get_or_init(|| Store::Memory(Mutex::default()));
}

fn store() -> Result<&'static Store> {
    STORE.get().context("the user has no data folder; set storage.folder in the config")
}

fn lock(contents: &Mutex<Contents>) -> MutexGuard<'_, Contents> {
    contents.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder for a game's id or `game.storage_id`, among the user's data.
pub fn default_folder(id: &str) -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().join("copra").join(folder_name(id)))
}

/// An id as one part of a path. No two ids give the same, and none leads out of the folder.
fn folder_name(id: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    if id.is_empty() { "no.game".to_owned() } else { id.bytes().map(escape).collect() }
}

pub fn is_user(path: &str) -> bool {
    path.starts_with(AssetPath::USER)
}

/// A `user://` path that stays inside the folder, and that every system can hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UserPath(pub AssetPath);

impl UserPath {
    pub fn new(given: &str) -> Result<Self> {
        if !is_user(given) {
            bail!("{given}: expected a path that begins with {}", AssetPath::USER);
        }
        let path = Self(AssetPath::default().sibling(given));
        let inside = path.inside();
        let lower = inside.to_lowercase();
        let is_refused = |letter: char| letter.is_control() || "<>:\"|?*".contains(letter);
        if inside.split('/').any(|part| part == "..") {
            bail!("{given}: this leads out of the game's data folder");
        } else if let Some(letter) = inside.chars().find(|&letter| is_refused(letter)) {
            bail!("{given}: not every system allows {letter:?} in a file's name");
        } else if inside.split('/').any(|part| part.starts_with('.') || part.ends_with(['.', ' ']))
        {
            bail!("{given}: a name cannot begin with a dot, or end with a dot or a space");
        } else if lower.starts_with("storage.json") || lower == "storage.lock" || lower == LOG_FILE
        {
            bail!("{given}: the engine keeps that file for itself; choose another name");
        }
        Ok(path)
    }

    fn inside(&self) -> &str {
        &self.0[AssetPath::USER.len()..]
    }

    /// What the paths inside it begin with.
    pub fn as_folder(&self) -> String {
        if self.inside().is_empty() { self.0.to_string() } else { format!("{}/", self.0) }
    }

    /// Where it is on the disk. A link inside the folder must not lead out of it either.
    fn in_folder(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(self.inside());
        let mut levels = path.ancestors().take_while(|level| level.starts_with(folder));
        if let Some(real) = levels.find_map(|level| paths::real(level).ok())
            && !real.starts_with(paths::real(folder)?)
        {
            bail!("{}: a link leads out of the game's data folder", self.0);
        }
        Ok(path)
    }

    pub fn is_file(&self) -> Result<bool> {
        Ok(match store()? {
            Store::Disk(folder) => self.in_folder(folder)?.is_file(),
            Store::Memory(contents) => lock(contents).contains_key(self),
        })
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match store()? {
            Store::Disk(folder) => super::read_file(&self.in_folder(folder)?.to_string_lossy()),
            Store::Memory(contents) => {
                lock(contents).get(self).cloned().context(format!("{}: no such file", self.0))
            }
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result {
        if self.inside().is_empty() {
            bail!("{}: this is the folder; name a file in it", self.0);
        }
        match store()? {
            Store::Disk(folder) => {
                let path = self.in_folder(folder)?;
                let made = std::fs::create_dir_all(path.parent().unwrap_or(folder));
                made.context(format!("cannot make the folder of {}", paths::shown(&path)))?;
                // It is on the disk before it takes the old one's name, or a power cut could lose both.
                paths::write_whole_with(&path, |file| {
                    Ok(file.write_all(bytes).and_then(|()| file.sync_all())?)
                })
            }
            Store::Memory(contents) => {
                lock(contents).insert(self.clone(), bytes.to_vec());
                Ok(())
            }
        }
    }

    /// Folders that it leaves empty go too.
    pub fn remove(&self) -> Result {
        match store()? {
            Store::Disk(folder) => {
                let path = self.in_folder(folder)?;
                match std::fs::remove_file(&path) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    removed => removed.context(format!("cannot remove {}", self.0))?,
                }
                let mut above = path.ancestors().skip(1).take_while(|level| level != folder);
                let _ = above.try_for_each(std::fs::remove_dir);
            }
            Store::Memory(contents) => drop(lock(contents).remove(self)),
        }
        Ok(())
    }

    /// The whole paths directly in it, sorted. A folder's ends with `/`.
    pub fn list(&self) -> Result<Vec<String>> {
        let start = self.as_folder();
        let names: BTreeSet<String> = match store()? {
            Store::Disk(folder) => {
                let folder = self.in_folder(folder)?;
                let mark =
                    |name: String| if folder.join(&name).is_dir() { name + "/" } else { name };
                super::names_in(&folder).into_iter().map(mark).collect()
            }
            Store::Memory(contents) => (lock(contents).keys())
                .filter_map(|path| path.0.strip_prefix(&start)?.split_inclusive('/').next())
                .map(str::to_owned)
                .collect(),
        };
        let paths = names.into_iter().map(|name| format!("{start}{name}"));
        Ok(paths.filter(|path| Self::new(path).is_ok()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_id_cannot_lead_out_of_the_data_folder() {
        assert_eq!(folder_name("moon-war_2"), "moon-war_2");
        assert_eq!(folder_name("../A"), "%2e%2e%2f%41");
        assert_ne!(folder_name(""), folder_name("no.game"));
    }

    #[test]
    fn a_path_is_tidied_and_stays_inside() {
        for given in ["user://a/b.toml", "user:///a//b.toml", "user://a\\x\\..\\.\\b.toml"] {
            assert_eq!(UserPath::new(given).unwrap().inside(), "a/b.toml");
        }
        let refused = [
            ("user://../other/storage.json", "leads out"),
            ("user://a/../../b", "leads out"),
            ("user://..\\b", "leads out"),
            ("user://C:/b", "':'"),
            ("user://a\0b", "allows"),
            ("user://.. /b", "begin with a dot"),
            ("user://Storage.JSON", "for itself"),
            ("/etc/passwd", "begins with user://"),
        ];
        for (given, why) in refused {
            let error = UserPath::new(given).unwrap_err();
            assert!(error.message().contains(why), "{error}");
        }
    }
}
