//! The files of a scene that is run by itself. Its folder may be anybody's, such as a home folder, so
//! only what the scene leads to is taken.

use std::collections::BTreeSet;
use std::path::Path;

use copra::{AssetPath, Property, Result};
use copra_core::config::{Config, value_layer};
use copra_core::document::{Doc, Origin};
use copra_core::engine::Engine;
use copra_core::paths::is_user;
use copra_player::paths;
use copra_player::setup::Setup;

use crate::ship::{Contents, Game, shipped_config};
use crate::tools::{find_problems, texts};

struct Search {
    engine: &'static Engine,
    found: BTreeSet<AssetPath>,
    waiting: Vec<AssetPath>,
}

impl Search {
    fn add(&mut self, file: AssetPath) {
        if !is_user(&file) && Path::new(&*file).is_file() && self.found.insert(file.clone()) {
            self.waiting.push(file);
        }
    }

    /// Adds the file that a text in `base` may name, and its twin.
    fn add_named(&mut self, base: &AssetPath, text: &str) {
        let texts = [text, text.split('#').next().unwrap_or_default()];
        for text in texts.into_iter().filter(|it| it.contains('.') && !Path::new(it).has_root()) {
            for scale in [1, 2] {
                let locate = |path: &str| self.engine.files.raw.locate(path, Some(scale));
                if let Ok(file) = locate(&base.sibling(text)).or_else(|_| locate(text)) {
                    self.add(file.path);
                }
            }
        }
    }

    fn read_document(&mut self, doc: &Doc) {
        for (_, text, Doc { origin, .. }) in texts::leaves(doc) {
            self.add_named(&origin.source.path, text);
        }
    }

    fn finish(&mut self) -> Result {
        while let Some(file) = self.waiting.pop() {
            let bytes = texts::beginning(&file)?;
            match texts::document(&file, &bytes) {
                Some(doc) => self.read_document(&doc),
                None => texts::pieces(&texts::text(&bytes).unwrap_or_default())
                    .for_each(|(piece, _)| self.add_named(&file, piece)),
            }
        }
        Ok(())
    }
}

/// Its files, and the config to go with them. `read` is what it read as it started.
pub fn gather(game: &Game, setup: &Setup, read: BTreeSet<AssetPath>) -> Result<(Contents, Doc)> {
    let (engine, settings) = (game.engine, &game.config.settings);
    let mut search = Search { engine, found: BTreeSet::new(), waiting: Vec::new() };
    search.add(engine.files.raw.locate(&settings.game.scene, None)?.path);
    search.read_document(game.config.doc());
    read.into_iter().for_each(|file| search.add(file));
    search.finish()?;
    // A loader may read a file that nothing spells out. The page will tell of any problems.
    let (inventory, _) = find_problems(engine, search.found.iter().cloned().collect())?;
    inventory.files.iter().flat_map(|file| &file.reads).for_each(|file| search.add(file.clone()));
    search.finish()?;

    // The paths in the config lead from here.
    let place = paths::absolute(setup.config.as_deref().unwrap_or("config.toml".as_ref()))?;
    let folders = &engine.files.raw.folders;
    let (whole, place) = (&settings.assets.folders, place.sibling("config.toml"));
    let contents = Contents::of_files(place, folders, whole, &search.found)?;
    let origin = Origin::labelled("the scene's folder".to_owned());
    let layers =
        [game.config.doc().clone(), value_layer("assets.folders", folders.to_value(), &origin)?];
    let config = shipped_config(&Config::from_layers(layers)?, &contents, true)?;
    Ok((contents, config))
}
