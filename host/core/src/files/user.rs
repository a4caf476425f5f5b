//! The game's own data folder, whose paths begin with `user://`.

use std::path::{Path, PathBuf};

use copra::{AssetPath, Context, Result, bail};

use crate::paths::is_user;
use crate::platform::{FileSystem, MemoryFiles};

/// The file in the data folder to which a shipped game logs.
pub const LOG_FILE: &str = "copra.log";
/// What begins the names of the files there that hold a player's recordings and their choice.
pub const RECORDING_FILES: &str = "copra.recording.";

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
        } else if ["storage.json", RECORDING_FILES].iter().any(|start| lower.starts_with(start))
            || ["storage.lock", LOG_FILE].contains(&&*lower)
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
}

/// Where the `user://` files are.
#[derive(Clone)]
pub struct UserFolder {
    pub disk: &'static dyn FileSystem,
    pub folder: PathBuf,
}

impl UserFolder {
    /// One for a replay, which leaves the player's alone.
    pub fn in_memory() -> Self {
        Self { disk: Box::leak(Box::<MemoryFiles>::default()), folder: "/user".into() }
    }

    /// Where a file is on the disk. A link inside the folder must not lead out of it either.
    pub fn resolve(&self, file: &UserPath) -> Result<PathBuf> {
        let Self { disk, folder } = self;
        let path = folder.join(file.inside());
        let mut levels = path.ancestors().take_while(|level| level.starts_with(folder));
        if let Some(real) = levels.find_map(|level| disk.real(level))
            && !disk.real(folder).is_some_and(|folder| real.starts_with(folder))
        {
            bail!("{}: a link leads out of the game's data folder", file.0);
        }
        Ok(path)
    }

    pub fn is_file(&self, file: &UserPath) -> Result<bool> {
        Ok(self.disk.is_file(&self.resolve(file)?))
    }

    pub fn write(&self, file: &UserPath, bytes: &[u8]) -> Result {
        if file.inside().is_empty() {
            bail!("{}: this is the folder; name a file in it", file.0);
        }
        self.disk.write_durably(&self.resolve(file)?, bytes)
    }

    pub fn remove(&self, file: &UserPath) -> Result {
        self.disk
            .remove(&self.resolve(file)?, &self.folder)
            .context(format!("cannot remove {}", file.0))
    }

    /// The whole paths directly in a folder, sorted. A folder's ends with `/`.
    pub fn list(&self, folder: &UserPath) -> Result<Vec<String>> {
        let (start, on_disk) = (folder.as_folder(), self.resolve(folder)?);
        let is_folder = |path: &Path| self.disk.exists(path) && !self.disk.is_file(path);
        let path = |name: String| match is_folder(&on_disk.join(&name)) {
            true => format!("{start}{name}/"),
            false => format!("{start}{name}"),
        };
        let mut paths: Vec<_> = self.disk.names_in(&on_disk).into_iter().map(path).collect();
        paths.retain(|path| UserPath::new(path).is_ok());
        paths.sort();
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
