//! A game in one file, as it is opened to be played.

mod manifest;
mod platform;
mod plugins;

use std::path::{Path, PathBuf};

use copra::{AssetPath, Context, Result, bail};
use copra_core::config::{Config, file_layer};
use copra_core::document::Doc;
use copra_core::paths::extension;
pub use manifest::{Libraries, MANIFEST, Manifest};
pub use platform::Platform;

use crate::desktop::Disk;
use crate::file_system;
use crate::file_system::{Archive, LARGEST_FILE};
use crate::paths::shown;
use crate::project::Scripts;

const EXTENSION: &str = "copra";

/// The keys that name places on the player's machine, which only the player may choose.
pub const USER_ONLY_KEYS: [(&str, &str); 3] =
    [("plugins", "folders"), ("audio", "out"), ("storage", "folder")];

const MAX_MANIFEST_BYTES: u64 = 1 << 20;
const MAX_LIBRARIES: usize = 256;

pub struct Bundle {
    /// The file, which is also the folder that its entries are found in.
    pub root: AssetPath,
    /// Where its `config.toml` and `assets` are.
    pub folder: PathBuf,
    /// The game's id.
    pub game: String,
    pub library: Option<PathBuf>,
    pub scripts: Scripts,
    /// The game's own plugins.
    plugins: Vec<PathBuf>,
    /// The ids of the plugins that it requires.
    requires: Vec<String>,
}

pub fn is_bundle(path: &Path) -> bool {
    extension(path) == EXTENSION && !path.is_dir()
}

fn read_manifest(archive: &Archive) -> Result<Manifest> {
    let (root, path) = (shown(&*archive.root), format!("{}/{MANIFEST}", archive.root));
    match archive.length(MANIFEST) {
        Err(_) => bail!("{root}: it has no {MANIFEST}, so it is damaged or is not a bundle"),
        Ok(length) if length > MAX_MANIFEST_BYTES => bail!("{}: larger than 1 MiB", shown(&path)),
        Ok(_) => {}
    }
    let bytes = archive.read(MANIFEST).context(shown(&path))?;
    Manifest::read(&Doc::parse(&Disk, path.into(), &bytes)?)
}

/// Fails unless libraries of these lengths may be unpacked together.
pub fn check_libraries(lengths: &[u64]) -> Result {
    let total = lengths.iter().fold(0, |total: u64, &length| total.saturating_add(length));
    if lengths.len() > MAX_LIBRARIES || total > LARGEST_FILE {
        bail!("a bundle may have {MAX_LIBRARIES} libraries for a platform, of 1 GiB together");
    }
    Ok(())
}

impl Bundle {
    pub fn open(path: &Path) -> Result<Self> {
        let (archive, name) = (file_system::mount(path)?, shown(path));
        let (mut manifest, ours) = (read_manifest(archive)?, Platform::ours().to_string());
        let for_any = manifest.libraries.is_empty().then(Libraries::default);
        let Some(libraries) = manifest.libraries.remove(&ours).or(for_any) else {
            let theirs: Vec<_> = manifest.libraries.into_keys().collect();
            bail!(
                "{name} was made for another target, {}; this machine is {ours}",
                theirs.join(" and ")
            );
        };
        let length = |library: &String| {
            archive.length(library).context(format!("the bundle is damaged: {library}"))
        };
        let lengths: Result<Vec<_>> = libraries.all().map(length).collect();
        lengths.and_then(|lengths| check_libraries(&lengths)).context(name)?;
        let inside = |name: &String| Path::new(&*archive.root).join(name);
        Ok(Self {
            root: archive.root.clone(),
            folder: inside(&manifest.folder),
            game: manifest.game,
            library: libraries.game.as_ref().map(inside),
            scripts: if manifest.scripts == Some(true) { Scripts::Compiled } else { Scripts::None },
            plugins: libraries.plugins.iter().map(inside).collect(),
            requires: manifest.requires,
        })
    }

    pub fn holds(&self, path: &str) -> bool {
        Path::new(path).starts_with(&*self.root)
    }

    /// The game's own config, which may name nothing outside the bundle.
    pub fn config(&self) -> Result<Option<Doc>> {
        let file = self.folder.join("config.toml");
        if !file_system::is_file(&file) {
            return Ok(None);
        }
        let doc = file_layer(&Disk, &file)?;
        let at = |table: &str, key: &str| doc.get(table).and_then(|table| table.get(key));
        for (table, key) in USER_ONLY_KEYS {
            if let Some(value) = at(table, key) {
                let why = "which names a place outside the bundle";
                return Err(value.error(format!("a bundle may not set {table}.{key}, {why}")));
            }
        }
        let settings = Config::from_layers([doc.clone()])?.settings;
        let folders = settings.assets.folders.iter().map(|folder| ("assets", "folders", folder));
        for (table, key, path) in folders.chain([("game", "scene", &settings.game.scene)]) {
            if let Some(value) = at(table, key).filter(|_| !path.is_empty() && !self.holds(path)) {
                return Err(value.error(format!("{table}.{key} leads outside the bundle")));
            }
        }
        Ok(Some(doc))
    }
}
