//! A game's folder: whether it has scripts, and what a game with no library is called.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use copra::decode_text;
use copra_core::paths::extension;

use crate::file_system::{names_in, read_file};
use crate::paths;

/// The folder of a project's scripts.
pub const SCRIPTS: &str = "scripts";
/// The id of the plugin that runs scripts.
pub const SCRIPT_ENGINE: &str = "script";
/// The id of the plugin that compiles them.
pub const SCRIPT_COMPILER: &str = "typescript";

/// The form in which a game has scripts.
#[derive(Clone, Copy, PartialEq)]
pub enum Scripts {
    None,
    Source,
    /// In a bundle.
    Compiled,
}

impl Scripts {
    /// The ids of the plugins that they need.
    pub fn plugins(self) -> &'static [&'static str] {
        match self {
            Self::None => &[],
            Self::Source => &[SCRIPT_ENGINE, SCRIPT_COMPILER],
            Self::Compiled => &[SCRIPT_ENGINE],
        }
    }
}

/// The TypeScript and JavaScript files in a folder and those inside it, in order.
pub fn modules_under(folder: &Path) -> Vec<PathBuf> {
    let (mut waiting, mut seen) = (vec![folder.to_owned()], BTreeSet::new());
    let mut modules = Vec::new();
    while let Some(folder) = waiting.pop() {
        // Links may lead round in a circle.
        if !paths::real(&folder).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let names = names_in(&folder).into_iter();
        for name in names.filter(|name| !name.starts_with('.') && name != "node_modules") {
            let is_module = matches!(&*extension(&name), "ts" | "js" | "mts" | "mjs");
            match folder.join(&name) {
                inner if inner.is_dir() => waiting.push(inner),
                file if is_module && !name.ends_with(".d.ts") => modules.push(file),
                _ => {}
            }
        }
    }
    modules.sort();
    modules
}

pub fn has_scripts(project: &Path) -> bool {
    !modules_under(&project.join(SCRIPTS)).is_empty()
}

/// Whether a game that has a library has scripts too. Its `scripts` may instead hold its author's
/// tools, which never import `copra`.
pub fn has_scripts_beside_library(project: &Path) -> bool {
    let names_copra = |file: &PathBuf| {
        let bytes = read_file(&file.to_string_lossy()).unwrap_or_default();
        let text = decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
        let quoted = ["\"copra\"", "'copra'"].into_iter().flat_map(|name| text.match_indices(name));
        quoted.into_iter().any(|(at, _)| text[..at].trim_end().ends_with("from"))
    };
    modules_under(&project.join(SCRIPTS)).iter().any(names_copra)
}

/// Whether a folder is that of a game which needs no library.
pub fn is_project(folder: &Path) -> bool {
    folder.join("config.toml").is_file() || has_scripts(folder)
}

/// Lower-case words with `-` between them.
pub fn id_from(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// The folder of the sample that `name` means in a checkout of Copra, if that sample has no library
/// by which it could be found. Otherwise `name`.
pub fn sample_or(name: &Path, checkout: &Path) -> PathBuf {
    let sample = checkout.join("games").join(name);
    let is_bare = name.file_name() == Some(name.as_os_str()) && !is_project(name);
    let is_sample = is_bare && !sample.join("Cargo.toml").exists() && has_scripts(&sample);
    if is_sample { sample } else { name.to_owned() }
}
