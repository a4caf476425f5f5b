//! `copra check`: loading all of a game's files, to tell of every problem at once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use copra::{AssetPath, Error, Result};

use super::listing::facts_of;
use crate::assets::Located;
use crate::document::Doc;
use crate::engine::{Engine, is_document, is_prefab};
use crate::file_system::{is_file, names_in, read_file};
use crate::logging::print;
use crate::paths::{self, shown};

fn gather(folder: &Path, visited: &mut BTreeSet<PathBuf>, files: &mut BTreeSet<PathBuf>) {
    // Links may lead round in a circle.
    if !visited.insert(paths::real(folder).unwrap_or(folder.to_owned())) {
        return;
    }
    for name in names_in(folder).iter().filter(|name| !name.starts_with('.')) {
        match folder.join(name) {
            file if is_file(&file) => drop(files.insert(file)),
            inner => gather(&inner, visited, files),
        }
    }
}

/// Tells scenes and prefabs from a game's own data, which may have a `format` or `nodes` too.
fn holds_nodes(doc: &Doc) -> bool {
    let keys = ["nodes", "root", "children", "actions", "prefab", "design_size"];
    let mut nodes = doc.list_at("nodes").unwrap_or_default().iter().chain([doc]);
    doc.get("format").is_some() && keys.iter().any(|key| doc.get(key).is_some())
        || nodes.any(|node| node.get("components").is_some())
}

/// A game's files, by what is to be done with them.
#[derive(Default)]
struct Inventory {
    scenes: Vec<AssetPath>,
    prefabs: Vec<AssetPath>,
    assets: Vec<AssetPath>,
    /// How many no loader claims. The game may read them itself.
    others: usize,
}

impl Inventory {
    fn add(&mut self, engine: &Engine, file: &Path) -> Result {
        let path = paths::absolute(file)?;
        if path == engine.config.settings.game.scene {
            return Ok(());
        }
        let bytes = read_file(&path)?;
        if engine.types()?.loaders.choose("", &path, &bytes).is_some() {
            self.assets.push(path);
            return Ok(());
        }
        let doc = is_document(&path).then(|| Doc::parse(path.clone(), &bytes)).transpose()?;
        match doc.filter(holds_nodes) {
            Some(doc) if is_prefab(&doc) => self.prefabs.push(path),
            Some(_) => self.scenes.push(path),
            None => self.others += 1,
        }
        Ok(())
    }
}

/// A fault in a file that others use is met again through each of them, and is told once.
#[derive(Default)]
struct Problems(Vec<String>);

impl Problems {
    fn add(&mut self, error: Error) {
        let message = error.to_string();
        if !self.0.iter().any(|known| message.ends_with(known) || known.ends_with(&message)) {
            log::error!("{message}");
            self.0.push(message);
        }
    }
}

fn problems_in(engine: &'static Engine, path: &str) -> Vec<Error> {
    let (doc, mut problems) = engine.read_for_check(path);
    problems.extend(doc.iter().flat_map(|doc| engine.problems_in(doc)));
    problems.sort_by_cached_key(|error| {
        let (file, line) = error.message().split_once(": ")?.0.rsplit_once(':')?;
        Some((file.to_owned(), line.parse::<u32>().ok()))
    });
    problems
}

fn is_twin(path: &AssetPath) -> bool {
    let plain = Located { path: path.clone(), scale: 2 }.without_suffix();
    plain != *path && is_file(Path::new(&*plain))
}

/// One with named parts stays loaded, since a scene may count on an earlier one for its frames.
fn check_asset(engine: &'static Engine, path: &AssetPath) -> Result {
    let asset = engine.load_asset("", path, true)?;
    let facts = facts_of(engine, path, asset);
    if is_twin(path) || engine.assets.borrow_mut().cache.get(asset)?.parts.is_empty() {
        engine.assets.borrow_mut().cache.release(asset);
        engine.free_unused();
    }
    facts.map(drop)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// False if there are problems.
pub fn check(engine: &'static Engine) -> Result<bool> {
    engine.start_plugins()?;
    let (mut visited, mut files) = Default::default();
    engine
        .files
        .folders
        .iter()
        .for_each(|folder| gather(Path::new(&**folder), &mut visited, &mut files));
    let (mut inventory, mut problems) = (Inventory::default(), Problems::default());
    inventory
        .scenes
        .extend(Some(engine.config.settings.game.scene.clone()).filter(|it| !it.is_empty()));
    for file in &files {
        inventory.add(engine, file).unwrap_or_else(|error| problems.add(error));
    }

    // A game never holds both a file and its twin for dense screens.
    inventory.assets.sort_by_cached_key(|path| !is_twin(path));
    for asset in &inventory.assets {
        check_asset(engine, asset).unwrap_or_else(|error| problems.add(error));
    }
    // Only the game knows which atlases it loads together, and where it puts a prefab.
    let is_shared = |error: &Error| error.message().contains("; say whose is meant");
    let is_outside = |error: &Error| error.message().contains(": no node named \"");
    let in_scenes = inventory.scenes.iter().flat_map(|scene| problems_in(engine, scene));
    let in_prefabs = inventory.prefabs.iter().flat_map(|prefab| problems_in(engine, prefab));
    let found = in_scenes.chain(in_prefabs.filter(|error| !is_outside(error)));
    found.filter(|error| !is_shared(error)).for_each(|error| problems.add(error));

    // Those that had no caller to go to have been logged.
    let count = problems.0.len() + engine.failures.borrow().0;
    let Inventory { scenes, prefabs, assets, others } = inventory;
    let folders: Vec<_> = engine.files.folders.iter().map(|folder| shown(&**folder)).collect();
    print(&format!(
        "{} in {}, {} and {} under {}{}",
        counted(count, "problem"),
        counted(scenes.len(), "scene"),
        counted(prefabs.len(), "prefab"),
        counted(assets.len(), "asset"),
        folders.join(" and "),
        if others == 0 {
            String::new()
        } else {
            format!("; no plugin loads {}", counted(others, "other file"))
        }
    ))?;
    Ok(count == 0)
}
