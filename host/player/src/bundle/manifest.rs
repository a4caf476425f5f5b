//! What a bundle says about itself.

use std::collections::BTreeMap;

use copra::{Error, Properties, Property, Result};
use copra_core::document::{Doc, Plain, check_fields, to_text};

use crate::file_system::is_entry_name;

pub const MANIFEST: &str = "manifest.toml";
/// The first format has a library for the game, and no scripts.
const FIRST_FORMAT: u32 = 1;
const FORMAT: u32 = 2;

#[derive(Properties)]
pub struct Manifest {
    #[property(default = FIRST_FORMAT)]
    format: u32,
    /// The game's id.
    #[property(required)]
    pub game: String,
    /// The game's own version.
    pub version: String,
    /// The folder that has its `config.toml` and `assets`; empty for the top.
    pub folder: String,
    /// The ids of the plugins that it requires.
    pub requires: Vec<String>,
    /// Whether it has compiled scripts, which its config names.
    pub scripts: Option<bool>,
    /// By platform. A bundle that has none plays on every one.
    #[property(required)]
    pub libraries: BTreeMap<String, Libraries>,
}

/// The entries that hold a game's code for one platform.
#[derive(Default, Properties)]
pub struct Libraries {
    pub game: Option<String>,
    /// The game's own plugins.
    pub plugins: Vec<String>,
}

impl Libraries {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.plugins.iter().chain(&self.game)
    }
}

impl Manifest {
    pub fn read(doc: &Doc) -> Result<Self> {
        let check = |format: u32| doc.check_format(format.into(), "make the bundle again");
        check(FIRST_FORMAT).or_else(|_| check(FORMAT))?;
        let plain = &mut Plain { bare_names: false };
        let manifest: Self = check_fields(doc, "manifest", &Self::fields(), &[], plain)?.to()?;
        let folder = Some(&manifest.folder).filter(|folder| !folder.is_empty());
        let mut names = manifest.libraries.values().flat_map(Libraries::all).chain(folder);
        if let Some(name) = names.find(|name| !is_entry_name(name)) {
            return Err(doc.blame(Error::new(format!("{name:?} leads outside the bundle"))));
        }
        drop(names);
        if manifest.format < manifest.least_format() {
            return Err(doc.error("the bundle is damaged: the game's library is missing"));
        }
        Ok(manifest)
    }

    fn least_format(&self) -> u32 {
        let has_library =
            !self.libraries.is_empty() && self.libraries.values().all(|it| it.game.is_some());
        if has_library && self.scripts.is_none() { FIRST_FORMAT } else { FORMAT }
    }

    /// It is written in the earliest format that will do, which the most releases can read.
    pub fn into_text(mut self) -> Result<String> {
        self.format = self.least_format();
        to_text(&self.to_value(), false)
    }
}
