//! A game's files: what kind each is, and which others name it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use copra::{AssetPath, Error, Result};
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_core::files::Located;
use copra_core::paths::{is_document, relative};
use copra_core::scene_files::is_prefab;
use copra_player::desktop::Disk;
use copra_player::file_system::{LARGEST_FILE, read_file};
use copra_player::paths::shown;
use copra_player::{file_system, paths};
use memchr::memmem;

use crate::scripts::Program;
use crate::tools::texts;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scene,
    Prefab,
    Asset,
    /// No loader claims it. The game may read it itself.
    Other,
    /// It cannot be read or parsed, and is no scene.
    Unknown,
}

pub struct File {
    pub path: AssetPath,
    pub kind: Kind,
    /// Why it cannot be read or parsed.
    pub fault: Option<Error>,
    /// The files that name it, each with the first place at which it does. None is the config.
    pub named_by: BTreeMap<Option<usize>, String>,
    /// The other files that loading it has read.
    pub reads: BTreeSet<AssetPath>,
    /// Whether its loader says that it is read while it plays, as music is.
    pub is_streamed: bool,
    is_in_code: OnceCell<bool>,
}

pub struct Inventory {
    engine: &'static Engine,
    pub files: Vec<File>,
    pub first_scene: Option<usize>,
    by_real_path: BTreeMap<PathBuf, usize>,
    /// In lower case. Most text is none of these, and needs no look at the disk.
    file_names: BTreeSet<String>,
    /// The game's library, and then the code of its scripts.
    pub code: Vec<u8>,
}

/// Tells scenes and prefabs from a game's own data, which may have a `format` or `nodes` too.
fn holds_nodes(doc: &Doc) -> bool {
    let keys = ["nodes", "root", "children", "actions", "prefab", "design_size"];
    let mut nodes = doc.list_at("nodes").unwrap_or_default().iter().chain([doc]);
    doc.get("format").is_some() && keys.iter().any(|key| doc.get(key).is_some())
        || nodes.any(|node| node.get("components").is_some())
}

/// For a file that cannot be parsed.
fn looks_like_scene(bytes: &[u8]) -> bool {
    let text = texts::text(bytes).unwrap_or_default();
    let has = |word| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == word);
    has("format") && (has("nodes") || has("root"))
}

/// The path by which a game asks for a file, which may be the twin for dense screens.
pub fn plain_path(path: &AssetPath) -> AssetPath {
    let name = Located { path: path.file_name().into(), scale: 2 }.without_suffix();
    path.sibling(&name)
}

fn real(path: &str) -> PathBuf {
    paths::real(path).unwrap_or(path.into())
}

impl Inventory {
    pub fn new(engine: &'static Engine, paths: Vec<AssetPath>) -> Result<Self> {
        let game = engine.plugins.iter().find(|(_, plugin)| plugin.is_game);
        let library = game.map(|(_, game)| game.library.borrow().path.clone());
        let mut code = library.map_or(Ok(Vec::new()), |file| read_file(&file.to_string_lossy()))?;
        if let Some(program) = Program::of(engine)? {
            code.extend(program.code()?.bytes());
        }
        let mut inventory = Self {
            engine,
            files: Vec::new(),
            first_scene: None,
            by_real_path: BTreeMap::new(),
            file_names: BTreeSet::new(),
            code,
        };
        paths.into_iter().for_each(|path| _ = inventory.add(path));
        let first = &engine.config.settings.game.scene;
        if let Ok(found) = engine.files.raw.locate(first, None) {
            inventory.first_scene = Some(inventory.add(found.path));
        }
        inventory.link_document(None, engine.config.doc());
        for file in 0..inventory.files.len() {
            inventory.files[file].fault = inventory.read(file).err();
        }
        inventory.first_scene.iter().for_each(|&it| inventory.files[it].kind = Kind::Scene);
        Ok(inventory)
    }

    fn add(&mut self, path: AssetPath) -> usize {
        *self.by_real_path.entry(real(&path)).or_insert_with(|| {
            let names = [&path, &plain_path(&path)].map(|path| path.file_name().to_lowercase());
            self.file_names.extend(names);
            let (fault, named_by, reads, is_streamed, is_in_code) = Default::default();
            let kind = Kind::Unknown;
            self.files.push(File { path, kind, fault, named_by, reads, is_streamed, is_in_code });
            self.files.len() - 1
        })
    }

    /// Finds a file's kind, and what it names.
    fn read(&mut self, file: usize) -> Result {
        let path = self.files[file].path.clone();
        // Such a file can only be streamed, which no check does.
        if file_system::open(&path)?.1 > LARGEST_FILE {
            self.files[file].kind = Kind::Other;
            return Ok(());
        }
        let bytes = read_file(&path)?;
        let is_asset = self.engine.plugins.types()?.loaders.choose("", &path, &bytes).is_some();
        let doc = is_document(&path).then(|| Doc::parse(&Disk, path.clone(), &bytes)).transpose();
        match &doc {
            Ok(Some(doc)) => self.link_document(Some(file), doc),
            _ => self.link_text(file, &texts::text(&bytes).unwrap_or_default()),
        }
        self.files[file].kind = match &doc {
            _ if is_asset => Kind::Asset,
            Ok(Some(doc)) if holds_nodes(doc) && is_prefab(doc) => Kind::Prefab,
            Ok(Some(doc)) if holds_nodes(doc) => Kind::Scene,
            Ok(_) => Kind::Other,
            Err(_) if looks_like_scene(&bytes) => Kind::Scene,
            Err(_) => Kind::Unknown,
        };
        if is_asset { Ok(()) } else { doc.map(drop) }
    }

    fn link_document(&mut self, file: Option<usize>, doc: &Doc) {
        let mut seen = BTreeSet::new();
        for (_, text, Doc { origin, .. }) in texts::leaves(doc) {
            if seen.insert(text) {
                self.link(file, &origin.source.path, text, || origin.to_string());
            }
        }
    }

    fn link_text(&mut self, file: usize, text: &str) {
        let path = self.files[file].path.clone();
        for (piece, line) in texts::pieces(text) {
            self.link(Some(file), &path, piece, || format!("{}:{line}", shown(&*path)));
        }
    }

    /// Notes the file that `text` leads to from `base`, or from the asset folders, and its twin.
    fn link(
        &mut self,
        by: Option<usize>,
        base: &AssetPath,
        text: &str,
        place: impl Fn() -> String,
    ) {
        let is_file_name = |text: &&str| {
            let name = text.rsplit(['/', '\\']).next().unwrap_or_default();
            self.file_names.contains(&name.to_lowercase())
        };
        let Some(text) = [text].into_iter().chain(text.split('#').next()).find(is_file_name) else {
            return;
        };
        for scale in [1, 2] {
            let locate = |path: &str| self.engine.files.raw.locate(path, Some(scale));
            let Ok(found) = locate(&base.sibling(text)).or_else(|_| locate(text)) else { return };
            if let Some(named) = self.find(&found.path).filter(|&named| Some(named) != by) {
                self.files[named].named_by.entry(by).or_insert_with(&place);
            }
        }
    }

    pub fn note_reads(&mut self, file: usize, reads: Vec<AssetPath>) {
        let place = shown(&*self.files[file].path);
        for read in reads {
            let named = self.find(&read);
            if named == Some(file) {
                continue;
            }
            if let Some(named) = named {
                self.files[named].named_by.entry(Some(file)).or_insert_with(|| place.clone());
            }
            self.files[file].reads.insert(read);
        }
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        self.by_real_path.get(&real(path)).copied()
    }

    pub fn of(&self, kind: Kind) -> Vec<usize> {
        (0..self.files.len()).filter(|&file| self.files[file].kind == kind).collect()
    }

    /// The paths by which code may ask for a file: one from each asset folder.
    fn names_of(&self, file: &File) -> impl Iterator<Item = String> {
        let path = real(&file.path.sibling(".")).join(plain_path(&file.path).file_name());
        self.engine.files.raw.folders.iter().map(move |folder| relative(&path, &real(folder)))
    }

    /// Whether the game's code has the file's path. Strings lie end to end, so any occurrence
    /// counts, unless it is the end of a longer path, as `a.png` is of `user://a.png` and `sea.png`.
    pub fn is_in_code(&self, file: usize) -> bool {
        let file = &self.files[file];
        let is_in_code = |name: String| {
            memmem::find_iter(&self.code, &name).any(|start| {
                let through = &self.code[..start + name.len()];
                let others = self.files.iter().filter(|other| other.path.ends_with(&name));
                let mut longer =
                    others.flat_map(|it| self.names_of(it)).filter(|it| it.len() > name.len());
                let before = &self.code[..start];
                let is_in_a_folder = before.ends_with(b"/") && !before.ends_with(b"./");
                !is_in_a_folder && !longer.any(|other| through.ends_with(other.as_bytes()))
            }) || texts::is_in_pieces(&self.code, &name)
        };
        *file.is_in_code.get_or_init(|| self.names_of(file).any(is_in_code))
    }

    /// A file and all that lead to it, but not through one that `is_end` picks.
    pub fn leading_to(&self, file: usize, is_end: impl Fn(&File) -> bool) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::from([file]), vec![file]);
        while let Some(next) = waiting.pop().map(|next| &self.files[next]) {
            let names = next.named_by.keys().flatten().filter(|_| !is_end(next));
            waiting.extend(names.filter(|&&by| found.insert(by)));
        }
        found
    }

    /// Whether it is a scene, or the config, a scene or the game's code leads to it.
    pub fn is_named(&self, file: usize) -> bool {
        let is_root = |file: &File| file.kind == Kind::Scene || file.named_by.contains_key(&None);
        let all = self.leading_to(file, is_root);
        all.iter().any(|&it| is_root(&self.files[it])) || all.iter().any(|&it| self.is_in_code(it))
    }

    /// The file and line that ask for an asset, whose own errors do not say.
    pub fn place_naming_asset(&self, file: usize) -> Option<&str> {
        let File { kind, named_by, .. } = &self.files[file];
        let mut places = named_by.iter().filter(|_| *kind == Kind::Asset);
        places.find(|(by, _)| by.is_none_or(|by| self.is_named(by))).map(|(_, place)| &**place)
    }
}
