//! The config that goes into a bundle: every layer in one, with paths that lead within it.

use std::path::Path;

use copra::{AssetPath, Result, Value};
use copra_core::config::Config;
use copra_core::document::{Doc, Origin};
use copra_core::paths::relative;
use copra_player::bundle::USER_ONLY_KEYS;
use copra_player::file_system::exists;
use copra_player::paths::shown;
use copra_player::project::{SCRIPT_COMPILER, SCRIPT_ENGINE};

use super::contents::Contents;

fn take(doc: &mut Doc, table: &str, key: &str) -> Option<Doc> {
    let taken = doc.get_mut(table)?.take(key);
    if doc.get(table)?.table().is_ok_and(<[_]>::is_empty) {
        doc.take(table);
    }
    taken
}

/// Adds a path or paths that are right for the bundle as they are.
fn put(doc: &mut Doc, table: &str, key: &str, value: Value) {
    let layer = Value::record().with(table, Value::record().with(key, value));
    doc.merge(Doc::from_value(layer, &Origin::labelled("the config".to_owned())));
}

/// Has the script plugin run the compiled scripts in this file, which lies beside the config.
pub fn name_program(doc: &mut Doc, file: &str) {
    doc.take(SCRIPT_COMPILER);
    put(doc, SCRIPT_ENGINE, "program", format!("./{file}").as_str().into());
}

pub fn shipped(config: &Config, contents: &Contents, standalone: bool) -> Result<Doc> {
    let (mut doc, settings) = (config.doc().clone(), &config.settings);
    take(&mut doc, "game", "name");
    // The manifest says what came of these.
    take(&mut doc, "plugins", "folders");
    take(&mut doc, "plugins", "require");
    for (table, key) in USER_ONLY_KEYS {
        if let Some(Doc { origin, .. }) = take(&mut doc, table, key) {
            log::warn!("{origin}: {table}.{key} is left out; only the player may set it");
        }
    }
    if standalone {
        // These plugins will not be there at all.
        take(&mut doc, "plugins", "disable");
        settings.plugins.disable.iter().for_each(|id| drop(doc.take(id)));
    }

    let from = format!("/{}", contents.game_folder());
    let way = |path: &AssetPath| {
        let name = contents.name_of(Path::new(&**path))?;
        let way = relative(Path::new(&format!("/{name}")), Path::new(&from));
        Some(Value::from(if way.is_empty() { "." } else { &way }))
    };
    if take(&mut doc, "assets", "folders").is_some() {
        let ways = settings.assets.folders.iter().filter_map(way).collect();
        put(&mut doc, "assets", "folders", Value::List(ways));
    }
    let scene = &settings.game.scene;
    if let Some(named) = take(&mut doc, "game", "scene").filter(|_| !scene.is_empty()) {
        let is_packed =
            contents.assets().any(|(_, path)| path.to_lowercase() == scene.to_lowercase());
        let Some(way) = way(scene).filter(|_| is_packed) else {
            return Err(named.error(match exists(Path::new(&**scene)) {
                true => format!("game.scene: {}", super::references::not_packed(scene)),
                false => format!("game.scene: {}: no such file", shown(&**scene)),
            }));
        };
        put(&mut doc, "game", "scene", way);
    }
    Ok(doc)
}
