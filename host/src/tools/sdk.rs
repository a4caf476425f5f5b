//! `copra sdk`: the copy of the SDK that a game or a plugin keeps. It lets the project build
//! on any machine, even after the installation that made it is gone.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use copra::{Context, Result, bail};
use copra_core::engine::Engine;
use copra_player::file_system::names_in;
use copra_player::paths;
use copra_player::paths::shown;
use copra_player::temp_folder::DRAFTS;

use super::schema::{Strictness, scene_schema};
use crate::install;
use crate::install::files_under;

pub const FOLDER: &str = ".copra";
const SCHEMA: &str = "scene.schema.json";

/// Contents by path.
pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).context(shown(file))
}

pub fn read_tree(folder: &Path) -> Result<Tree> {
    let files = files_under(folder).context(shown(folder))?.into_iter();
    files.map(|name| read(&folder.join(&name)).map(|bytes| (name, bytes))).collect()
}

/// Changes nothing in `folder` until the whole new tree has been written.
pub fn replace_tree(folder: &Path, tree: &Tree) -> Result {
    copra_player::interrupt::listen();
    fs::create_dir_all(folder)?;
    let draft = DRAFTS.make_in(folder)?;
    let new = draft.path().join("new");
    for (name, bytes) in tree {
        let file = new.join(name);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, bytes)?;
        copra_player::interrupt::check()?;
    }
    for name in names_in(&new) {
        if folder.join(&name).is_dir() {
            fs::remove_dir_all(folder.join(&name))?;
        }
        fs::rename(new.join(&name), folder.join(&name))?;
    }
    Ok(())
}

/// What goes in a project's [`FOLDER`]: every crate of `plugin-api`, as a workspace.
pub fn files(engine: &Engine) -> Result<Tree> {
    let sources = install::source_folder()?;
    let mut tree = read_tree(&sources.join("plugin-api"))?;
    let crates = tree.keys().filter_map(|name| name.strip_suffix("/Cargo.toml"));
    let crates: Vec<_> = crates.filter(|folder| !folder.contains('/')).collect();
    let mut manifest = install::workspace_manifest(&sources, &crates)?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        tree.insert(licence.to_owned(), read(&sources.join(licence))?);
    }
    manifest.retain(|key, _| key == "workspace");
    let texts = [
        ("Cargo.toml", manifest.to_string().replace("\"plugin-api/", "\"")),
        (SCHEMA, format!("{:#}\n", scene_schema(engine, Strictness::AnyOtherType)?)),
        // For copra-testing, where the engine is not on PATH.
        ("engine", paths::executable()?.to_string_lossy().into_owned()),
        (".gitignore", "/engine\n".to_owned()),
        (".gitattributes", "* linguist-vendored\n".to_owned()),
    ];
    tree.extend(texts.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    Ok(tree)
}

pub fn update(project: &Path) -> Result {
    let manifest = project.join("Cargo.toml");
    let Ok(text) = fs::read_to_string(&manifest) else {
        bail!("{}: no such file; name the folder of a game or a plugin", shown(&manifest));
    };
    let (mut tree, folder) = (files(super::standard_engine()?)?, project.join(FOLDER));
    // The author may have added the game's own types to it.
    if folder.join(SCHEMA).exists() {
        tree.remove(SCHEMA);
    }
    replace_tree(&folder, &tree).context(format!("cannot replace {}", shown(&folder)))?;
    log::info!("{} has the SDK of Copra {}", shown(&folder), env!("CARGO_PKG_VERSION"));
    if !text.contains(".copra/sdk") {
        log::info!(
            "to use it, give {} the dependency copra-sdk = {{ path = \".copra/sdk\" }}, and \
             exclude = [\".copra\"] under [workspace]",
            shown(&manifest)
        );
    }
    Ok(())
}
