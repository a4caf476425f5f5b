//! From the path that was asked for to the file that is meant.

mod user;

use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use copra::{AssetPath, Context, Error, Result, bail, did_you_mean};
use rustc_hash::FxHashMap;
pub use user::{LOG_FILE, RECORDING_FILES, UserFolder, UserPath};

use crate::paths::{is_user, relative};
use crate::platform::{FileSystem, Stream};

const DOUBLE: [&str; 2] = ["@2x", "-hd"];

pub struct Files {
    pub disk: &'static dyn FileSystem,
    /// None if the user has no data folder.
    user: Option<UserFolder>,
    /// Where relative paths are looked for.
    pub folders: Vec<AssetPath>,
    /// If there are any, no file outside these is found.
    bounds: Vec<AssetPath>,
    /// Whether links, too, must stay in the bounds.
    is_confined: bool,
    missed: Mutex<Option<Vec<AssetPath>>>,
    listings: Mutex<FxHashMap<PathBuf, Listing>>,
}

/// A folder's names by their lower case, so that each file that is missing need not list it again.
struct Listing {
    modified: Option<SystemTime>,
    names: FxHashMap<String, String>,
}

#[derive(Clone)]
pub struct Located {
    pub path: AssetPath,
    /// Pixels for each design unit.
    pub scale: u8,
}

impl Located {
    /// The path that would be asked for to get this file.
    pub fn without_suffix(&self) -> AssetPath {
        let found =
            DOUBLE.iter().filter_map(|suffix| Some((self.path.rfind(suffix)?, suffix.len()))).max();
        match found.filter(|_| self.scale > 1) {
            Some((at, length)) => {
                format!("{}{}", &self.path[..at], &self.path[at + length..]).into()
            }
            None => self.path.clone(),
        }
    }
}

/// The file's twins for screens with twice the pixels.
fn doubled(path: &AssetPath) -> [String; 2] {
    let name = path.file_name();
    let dot = name.find(".pvr.").or(name.rfind('.')).unwrap_or(name.len());
    let (stem, extension) = path.split_at(path.len() - name.len() + dot);
    DOUBLE.map(|suffix| format!("{stem}{suffix}{extension}"))
}

impl Files {
    pub fn new(disk: &'static dyn FileSystem, folders: Vec<AssetPath>) -> Self {
        Self {
            disk,
            user: None,
            folders,
            bounds: Vec::new(),
            is_confined: false,
            missed: Mutex::default(),
            listings: Mutex::default(),
        }
    }

    /// Where no file was found since this was last asked. Until it is first asked, none is noted.
    pub fn take_missed(&self) -> Vec<AssetPath> {
        self.missed.lock().ok().and_then(|mut all| all.replace(Vec::new())).unwrap_or_default()
    }

    /// Keeps a bundled game to its bundle and to the folders that the player names.
    pub fn within(self, bounds: Vec<AssetPath>) -> Self {
        Self { bounds, ..self }
    }

    /// The same for a game with scripts, which not even a link may lead out of them.
    pub fn confined_to(self, bounds: Vec<AssetPath>) -> Self {
        Self { bounds, is_confined: true, ..self }
    }

    pub fn with_user_folder(self, user: Option<UserFolder>) -> Self {
        Self { user, ..self }
    }

    pub fn user_folder(&self) -> Result<&UserFolder> {
        self.user.as_ref().context("the user has no data folder; set storage.folder in the config")
    }

    /// The file system that has a file which has been located, and its path there.
    fn holder(&self, path: &str) -> Result<(&'static dyn FileSystem, String)> {
        if !is_user(path) {
            if self.is_confined && !self.is_in_bounds(path) {
                return Err(self.out_of_bounds(path));
            }
            return Ok((self.disk, path.to_owned()));
        }
        let user = self.user_folder()?;
        Ok((user.disk, user.resolve(&UserPath::new(path)?)?.to_string_lossy().into_owned()))
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.holder(path).and_then(|(disk, path)| disk.read(&path))
    }

    pub fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)> {
        self.holder(path).and_then(|(disk, path)| disk.open(&path))
    }

    fn is_in_bounds(&self, path: &str) -> bool {
        let (path, tops) = (Path::new(path), || self.bounds.iter().map(|top| Path::new(&**top)));
        if !self.is_confined {
            return self.bounds.is_empty() || tops().any(|top| path.starts_with(top));
        }
        // The name is checked first, since on Windows even to look at a path may reach a server.
        let is_plain = path.components().all(|part| part != Component::ParentDir);
        is_plain && tops().any(|top| path.starts_with(top)) && {
            let real = self.without_links(path);
            tops().any(|top| real.starts_with(self.without_links(top)))
        }
    }

    /// Where a path leads, though its last parts may not exist.
    fn without_links(&self, path: &Path) -> PathBuf {
        let real = |above| Some(self.disk.real(above)?.join(path.strip_prefix(above).ok()?));
        path.ancestors().find_map(real).unwrap_or(path.to_owned())
    }

    fn out_of_bounds(&self, path: &str) -> Error {
        let why = match self.is_confined {
            true => {
                "this leads outside the assets, and a game with scripts may read only those and \
                 user://; move the file, or name its folder in assets.folders"
            }
            false => "this is outside the bundle, and in none of assets.folders",
        };
        Error::new(format!("{}: {why}", self.disk.shown(path)))
    }

    fn name_in_any_case(&self, folder: &Path, name: &str) -> Option<String> {
        let modified = self.disk.modified(folder);
        let listings = &mut *self.listings.lock().ok()?;
        if listings.get(folder).is_none_or(|listing| listing.modified != modified) {
            let names = self
                .disk
                .names_in(folder)
                .into_iter()
                .rev()
                .map(|name| (name.to_lowercase(), name));
            listings.insert(folder.to_owned(), Listing { modified, names: names.collect() });
        }
        listings[folder].names.get(&name.to_lowercase()).cloned()
    }

    /// The file at an absolute path, whatever the letter case of its parts.
    fn in_any_case(&self, path: &str) -> Option<AssetPath> {
        self.spelling(path).filter(|found| !self.is_confined || self.is_in_bounds(found))
    }

    fn spelling(&self, path: &str) -> Option<AssetPath> {
        if self.disk.exists(Path::new(path)) {
            return Some(
                AssetPath::default().sibling(self.disk.in_stored_case(path.as_ref()).to_str()?),
            );
        }
        let mut found = PathBuf::new();
        for part in Path::new(path).components() {
            match part {
                Component::Normal(name) if !self.disk.exists(&found.join(name)) => {
                    found.push(self.name_in_any_case(&found, name.to_str()?)?);
                }
                _ => found.push(part),
            }
        }
        Some(AssetPath::default().sibling(found.to_str()?))
    }

    /// The path by which code would ask for a file, wherever the game is installed.
    pub fn asset_path(&self, file: &str) -> String {
        let ways = self.folders.iter().rev().map(|it| relative(file.as_ref(), Path::new(&**it)));
        ways.min_by_key(|way| way.starts_with("../")).unwrap_or_default()
    }

    fn candidates(&self, path: &str) -> Vec<AssetPath> {
        let mut candidates: Vec<_> = self
            .folders
            .iter()
            .map(|folder| AssetPath::from(format!("{folder}/")).sibling(path))
            .collect();
        candidates.dedup();
        candidates
    }

    /// The paths directly in a folder, in any of the asset folders. A folder's ends with `/`.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        if is_user(folder) {
            bail!("{folder}: this is no asset folder; list it with `user_files`");
        }
        let (inside, mut paths) = (AssetPath::from(format!("./{folder}/")), Vec::new());
        let candidates = self.candidates(folder).into_iter().filter(|it| self.is_in_bounds(it));
        for found in candidates.filter_map(|candidate| self.in_any_case(&candidate)) {
            let found = Path::new(&*found);
            for name in self.disk.names_in(found).iter().filter(|name| !name.starts_with('.')) {
                let end = if self.disk.is_file(&found.join(name)) { "" } else { "/" };
                paths.push(format!("{}{end}", inside.sibling(name)));
            }
        }
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    /// Finds a file, in art of the `preferred` scale if there is a choice; with none, just as named.
    pub fn locate(&self, path: &str, preferred: Option<u8>) -> Result<Located> {
        if path.is_empty() {
            bail!("the path is empty");
        }
        if is_user(path) {
            let file = UserPath::new(path)?;
            if !self.user_folder()?.is_file(&file)? {
                bail!("{path}: no such file");
            }
            return Ok(Located { path: file.0, scale: 1 });
        }
        let mut candidates = self.candidates(path);
        candidates.retain(|candidate| self.is_in_bounds(candidate));
        if candidates.is_empty() {
            return Err(self.out_of_bounds(path));
        }
        for candidate in &candidates {
            let plain = || Some(Located { path: self.in_any_case(candidate)?, scale: 1 });
            let double = || {
                let path = doubled(candidate).iter().find_map(|twin| self.in_any_case(twin))?;
                Some(Located { path, scale: 2 })
            };
            let found = match preferred {
                None => plain(),
                Some(1) => plain().or_else(double),
                Some(_) => double().or_else(plain),
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        if let Ok(Some(missed)) = self.missed.lock().as_deref_mut() {
            missed.extend(candidates.iter().cloned());
        }
        let near = candidates
            .iter()
            .filter_map(|path| Path::new(&**path).parent())
            .filter(|folder| !self.is_confined || self.is_in_bounds(&folder.to_string_lossy()))
            .flat_map(|folder| self.disk.names_in(folder));
        let help = did_you_mean(AssetPath::from(path).file_name(), near);
        match &candidates[..] {
            [only] => bail!("{}: no such file{help}", self.disk.shown(only)),
            _ => {
                let folders: Vec<_> =
                    self.folders.iter().map(|folder| self.disk.shown(folder)).collect();
                bail!("{path}: no such file in {}{help}", folders.join(" or "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::MemoryFiles;

    fn files(paths: &[&str]) -> Files {
        let disk = Box::leak(Box::<MemoryFiles>::default());
        paths.iter().for_each(|path| disk.write(Path::new(path), b"").unwrap());
        Files::new(disk, vec!["/mod".into(), "/game".into()])
    }

    #[test]
    fn the_first_folder_that_has_a_file_wins() {
        let files = files(&["/mod/a.png", "/game/a.png", "/game/b.png"]);
        let found =
            ["a.png", "b.png"].map(|name| files.locate(name, Some(1)).unwrap().path.to_string());
        assert_eq!(found, ["/mod/a.png", "/game/b.png"]);
    }

    #[test]
    fn the_preferred_scale_is_taken_if_it_is_there_and_otherwise_the_other() {
        let files = files(&["/game/both.png", "/game/both@2x.png", "/game/plain.png"]);
        let scale = |name, preferred| files.locate(name, Some(preferred)).unwrap().scale;
        assert_eq!([scale("both.png", 1), scale("both.png", 2), scale("plain.png", 2)], [1, 2, 1]);
    }

    #[test]
    fn a_folder_is_listed_once_across_the_asset_folders() {
        let files =
            files(&["/mod/maps/b", "/game/Maps/b", "/game/Maps/a/c", "/game/Maps/.d", "/other/e"]);
        assert_eq!(files.list("maps").unwrap(), ["maps/a/", "maps/b"]);
        assert_eq!(files.list("").unwrap(), ["Maps/", "maps/"]);
        assert!(files.list("none").unwrap().is_empty());
        assert!(files.within(vec!["/game".into()]).list("../other").unwrap().is_empty());
    }

    #[test]
    fn no_path_leads_out_of_the_bounds() {
        let files = files(&["/game/a.png", "/secret.png"]).within(vec!["/game".into()]);
        let found =
            ["a.png", "../secret.png", "/secret.png"].map(|it| files.locate(it, None).is_ok());
        assert_eq!(found, [true, false, false]);
    }
}
