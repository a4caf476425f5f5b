//! All that an export is made from, as plain data. Under `--watch` a child process works it out
//! after each change, since a process can never let go of a library.

use std::collections::BTreeMap;
use std::env::consts::DLL_PREFIX;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use copra::{Context, Result};
use copra_core::paths::extension;
use copra_core::plugins::Library;
use copra_player::file_system::names_in;
use copra_player::paths::shown;
use copra_player::plugins::{self, presumed_id};
use copra_player::setup::Setup;
use serde::{Deserialize, Serialize};

use crate::install;
use crate::ship::{Content, Contents, Game, Needs};
use crate::tools::texts;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum GameFile {
    OnDisk(PathBuf),
    /// The config or the compiled scripts.
    Made(Vec<u8>),
}

impl GameFile {
    pub fn open(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::OnDisk(path) => Box::new(File::open(path).context(shown(path))?),
            Self::Made(bytes) => Box::new(&bytes[..]),
        })
    }

    pub fn length(&self) -> Result<u64> {
        match self {
            Self::OnDisk(path) => Ok(path.metadata().context(shown(path))?.len()),
            Self::Made(bytes) => Ok(bytes.len() as u64),
        }
    }
}

/// The game's code or a plugin, of which the page needs a module.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub id: String,
    /// Its native library. A plugin that is only for browsers has none.
    pub library: Option<PathBuf>,
    /// The module that the user has put in a plugin folder, or beside the library.
    pub module: Option<PathBuf>,
    pub is_game: bool,
    pub is_standard: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Description {
    /// Empty for a scene file that is run by itself.
    pub id: String,
    pub title: String,
    pub storage_id: String,
    pub has_scripts: bool,
    pub only_webgl: bool,
    /// Whether every image that it can come to load is a PNG.
    pub only_png: bool,
    /// The game's folder on disk, and the one that its library was built in.
    pub folder: Option<PathBuf>,
    pub built_in: String,
    /// The name of the config among the files.
    pub config_name: String,
    /// By their names in a bundle.
    pub files: BTreeMap<String, GameFile>,
    pub code: Vec<Code>,
}

/// The name of the crate that a native library was built from.
pub fn crate_name(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem).to_owned()
}

/// The modules in the user's plugin folders by id, and whether each has a native library beside it.
fn modules_in_folders(game: &Game, setup: &Setup) -> Result<BTreeMap<String, (PathBuf, bool)>> {
    let (standard, mut found) = (install::plugin_folder()?, BTreeMap::new());
    for folder in plugins::folders(&standard, &game.config.settings, &setup.plugins)? {
        let names = names_in(&folder);
        let is_module = |name: &&String| extension(name) == "wasm" && !name.starts_with('.');
        for file in names.iter().filter(is_module).map(|name| folder.join(name)) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let native = format!("{DLL_PREFIX}{name}{}", std::env::consts::DLL_SUFFIX);
            found.insert(presumed_id(&name), (file, names.contains(&native)));
        }
    }
    Ok(found)
}

fn code_of(game: &Game, needs: &Needs, setup: &Setup) -> Result<Vec<Code>> {
    let mut modules = modules_in_folders(game, setup)?;
    let mut code = Vec::new();
    for library @ Library { path, .. } in &game.installed {
        let (name, by_id) = (crate_name(path), modules.remove(library.id()));
        let by_name = modules.remove(&presumed_id(&name));
        let beside = Some(path.with_file_name(format!("{name}.wasm"))).filter(|it| it.is_file());
        // A game is built from its source, unless its library has come with a module.
        let module = beside.or(by_name.or(by_id).map(|it| it.0).filter(|_| !library.is_game()));
        code.extend(needs.reason(library.id()).map(|_| Code {
            id: library.id().to_owned(),
            library: Some(path.clone()),
            is_game: library.is_game(),
            is_standard: library.is_standard,
            module,
        }));
    }
    // One that has a library which was not loaded is another game, or is left out for a reason.
    let disabled = &game.config.settings.plugins.disable;
    modules.retain(|id, (_, has_library)| !*has_library && !disabled.contains(id));
    code.extend(modules.into_iter().map(|(id, (file, _))| Code {
        id,
        library: None,
        module: Some(file),
        is_game: false,
        is_standard: false,
    }));
    Ok(code)
}

fn has_only_png(game: &Game, contents: &Contents) -> Result<bool> {
    let loaders = &game.engine.plugins.types()?.loaders;
    for (_, path) in contents.assets() {
        let bytes = texts::beginning(path)?;
        if loaders.choose("image", path, &bytes).is_some() && !bytes.starts_with(b"\x89PNG") {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Description {
    pub fn of(game: &Game, contents: &Contents, needs: &Needs, setup: &Setup) -> Result<Self> {
        let (info, settings) = (&game.engine.info, &game.config.settings);
        let first_of = |texts: &[&str]| {
            texts.iter().find(|it| !it.is_empty()).copied().unwrap_or_default().to_owned()
        };
        let file = |content: &Content| match content {
            Content::Asset(path) => GameFile::OnDisk(PathBuf::from(&**path)),
            Content::Code(bytes) => GameFile::Made(bytes.clone()),
            Content::Text(text) => GameFile::Made(text.clone().into_bytes()),
        };
        let backend = game.config.doc().get("render").and_then(|render| render.get("backend"));
        Ok(Self {
            id: info.game.clone(),
            title: first_of(&[&settings.window.title, &info.game, settings.game.scene.file_name()]),
            storage_id: first_of(&[&settings.game.storage_id, &info.game]),
            has_scripts: info.has_scripts,
            only_webgl: backend.is_some_and(|it| it.text().is_ok_and(|name| name == "gl")),
            only_png: !needs.loads_other_files && has_only_png(game, contents)?,
            folder: (!info.game.is_empty()).then(|| PathBuf::from(&*game.folder)),
            built_in: game.library().map_or("", |it| &it.manifest.source_folder).to_owned(),
            config_name: contents.config_name(),
            files: contents.all().map(|(name, it)| (name.to_owned(), file(it))).collect(),
            code: code_of(game, needs, setup)?,
        })
    }

    /// The name of the folder that has the config among the files.
    pub fn config_folder(&self) -> &str {
        self.config_name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}
