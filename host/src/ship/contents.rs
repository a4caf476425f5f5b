//! The files that go into a bundle, and their names there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use copra::{AssetPath, Context, Result, bail};
use copra_core::config::Config;
use copra_core::paths::relative;
use copra_player::bundle::is_bundle;
use copra_player::file_system::{MAX_ENTRIES, is_entry_name};
use copra_player::paths;
use copra_player::paths::shown;

#[derive(PartialEq)]
pub enum Content {
    Asset(AssetPath),
    /// A library, or compiled scripts.
    Code(Vec<u8>),
    Text(String),
}

pub struct Contents {
    entries: BTreeMap<String, Content>,
    /// The folder on disk that is the top of the bundle.
    top: PathBuf,
    /// The game's `config.toml` on disk, whether or not it has one.
    config: AssetPath,
    /// The config's `assets.folders`.
    folders: Vec<AssetPath>,
}

/// The lowest folder that holds the game and all that its config names by a relative path. With
/// that as the top, a relative path from one file to another means in the bundle what it did.
fn top_folder(own_config: &AssetPath, config: &Config) -> Result<PathBuf> {
    let mut top = PathBuf::from(&*own_config.sibling("."));
    let named = config.doc().get("assets").map(|assets| assets.list_at("folders")).transpose()?;
    for folder in named.unwrap_or_default() {
        let text = folder.text()?;
        if folder.origin.source.path == *own_config && !Path::new(text).has_root() {
            while !Path::new(&*own_config.sibling(text)).starts_with(&top) && top.pop() {}
        }
    }
    Ok(top)
}

struct Walk<'a> {
    contents: &'a mut Contents,
    /// Where the bundle is going, if something is there already.
    output: Option<PathBuf>,
    /// The real paths of the folders being read, outermost first.
    open: Vec<PathBuf>,
    folders_seen: usize,
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path) -> Result {
        let real = paths::real(folder).context(shown(folder))?;
        if self.open.contains(&real) {
            bail!("{}: this link leads to a folder that it is in; remove it", shown(folder));
        }
        // Cargo marks its target folder so.
        let is_cache = !self.open.is_empty() && folder.join("CACHEDIR.TAG").exists();
        if is_cache || self.output.as_ref() == Some(&real) {
            return Ok(());
        }
        self.folders_seen += 1;
        if self.folders_seen > MAX_ENTRIES {
            bail!("{}: a bundle may have at most {MAX_ENTRIES} folders", shown(folder));
        }
        self.open.push(real);
        let entries = folder.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.context(shown(folder))?;
        entries.sort();
        entries.iter().try_for_each(|path| self.entry(path))?;
        self.open.pop();
        Ok(())
    }

    fn entry(&mut self, path: &Path) -> Result {
        let name = path.file_name().unwrap_or_default();
        let is_output = || self.output.is_some() && paths::real(path).ok() == self.output;
        if name.as_encoded_bytes().starts_with(b".") || is_bundle(path) || is_output() {
            return Ok(());
        }
        let why_not = match (name.to_str().filter(|name| is_entry_name(name)), path.metadata()) {
            (None, _) => "no asset path can spell its name",
            (_, Ok(facts)) if facts.is_dir() => return self.folder(path),
            (_, Ok(facts)) if facts.is_file() => return self.contents.add_asset(path),
            (_, Ok(_)) => "it is not a file",
            (_, Err(_)) if path.is_symlink() => "it is a link to nothing",
            (_, Err(error)) => return Err(error).context(shown(path)),
        };
        log::warn!("{}: left out, since {why_not}", shown(path));
        Ok(())
    }
}

impl Contents {
    /// The assets of the game in a folder, but for anything that is at `output`.
    pub fn of_game(folder: &AssetPath, config: &Config, output: &Path) -> Result<Self> {
        let own_config = AssetPath::from(format!("{folder}/config.toml"));
        let (assets, folders) = (own_config.sibling("assets"), &config.settings.assets.folders);
        let mut contents = Self {
            entries: BTreeMap::new(),
            top: top_folder(&own_config, config)?,
            config: own_config,
            folders: folders.clone(),
        };
        if !Path::new(&**folder).is_dir() {
            log::warn!(
                "the game's folder, {folder}, is gone, with any config and assets that it had"
            );
        }
        let assets = Some(&assets).filter(|assets| Path::new(&***assets).exists());
        contents.add_folders(folders.iter().chain(assets), output).context("asset folder")?;
        Ok(contents)
    }

    /// All that is in a folder, by the names that it has there.
    pub fn of_folder(folder: &Path, output: &Path) -> Result<Self> {
        let folder = paths::absolute(&folder.join("-"))?.sibling(".");
        let (entries, folders) = Default::default();
        let mut contents = Self { entries, top: (*folder).into(), config: folder.clone(), folders };
        contents.add_folders([&folder], output).map(|()| contents)
    }

    /// These files and all that is in the `whole` folders, for a config that is at `config` and that
    /// names `folders`.
    pub fn of_files(
        config: AssetPath,
        folders: &[AssetPath],
        whole: &[AssetPath],
        files: &BTreeSet<AssetPath>,
    ) -> Result<Self> {
        let mut top = PathBuf::from(&*config.sibling("."));
        for path in folders.iter().chain(files) {
            while !Path::new(&**path).starts_with(&top) && top.pop() {}
        }
        let mut contents = Self { entries: BTreeMap::new(), top, config, folders: folders.into() };
        files.iter().try_for_each(|file| contents.add_asset(Path::new(&**file)))?;
        contents.add_folders(whole, "".as_ref()).context("asset folder").map(|()| contents)
    }

    fn add_folders<'a>(
        &mut self,
        folders: impl IntoIterator<Item = &'a AssetPath>,
        output: &Path,
    ) -> Result {
        let output = paths::real(output).ok();
        let mut walk = Walk { contents: self, output, open: Vec::new(), folders_seen: 0 };
        folders.into_iter().try_for_each(|folder| walk.folder(Path::new(&**folder)))?;
        self.warn_of_twins();
        Ok(())
    }

    fn warn_of_twins(&self) {
        let mut seen = BTreeMap::new();
        for (name, path) in self.assets() {
            if let Some(twin) = seen.insert(name.to_lowercase(), path) {
                log::warn!(
                    "{} and {} differ only in case; the bundle keeps both, but a folder on \
                     Windows or macOS cannot",
                    shown(&**twin),
                    shown(&**path)
                );
            }
        }
    }

    /// The name in the bundle of a file or folder on disk, if it has a place there.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        if path.starts_with(&self.top) {
            return Some(relative(path, &self.top));
        }
        let place = self.folders.iter().position(|folder| path.starts_with(&**folder))?;
        let inside = relative(path, Path::new(&*self.folders[place]));
        Some(format!("folders/{}/{inside}", place + 1).trim_end_matches('/').to_owned())
    }

    /// The name of the folder that has the game's `config.toml` and `assets`.
    pub fn game_folder(&self) -> String {
        relative(Path::new(&*self.config.sibling(".")), &self.top)
    }

    pub fn config_on_disk(&self) -> &AssetPath {
        &self.config
    }

    pub fn config_name(&self) -> String {
        relative(Path::new(&*self.config), &self.top)
    }

    fn add_asset(&mut self, path: &Path) -> Result {
        let name = self.name_of(path).context("it is in no asset folder").context(shown(path))?;
        if name == self.config_name() {
            return Ok(());
        }
        self.add(name, Content::Asset(AssetPath::default().sibling(path.to_string_lossy())))
    }

    pub fn add(&mut self, name: String, content: Content) -> Result {
        if !is_entry_name(&name) {
            bail!("{name:?} is too long, or otherwise no name for a file in a bundle");
        }
        if self.entries.get(&name).is_some_and(|earlier| *earlier != content) {
            bail!("{name}: a bundle has a file of its own by this name; rename the asset");
        }
        if self.entries.len() == MAX_ENTRIES {
            bail!("a bundle may have at most {MAX_ENTRIES} files");
        }
        self.entries.insert(name, content);
        Ok(())
    }

    /// Every entry, in order of name.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Content)> {
        self.entries.iter().map(|(name, content)| (&**name, content))
    }

    /// Each asset's name in the bundle, and its path on disk.
    pub fn assets(&self) -> impl Iterator<Item = (&str, &AssetPath)> {
        self.all().filter_map(|(name, content)| match content {
            Content::Asset(path) => Some((name, path)),
            _ => None,
        })
    }
}
