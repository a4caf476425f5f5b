//! What a bundle says about itself.

use std::collections::BTreeMap;

use copra::{Error, Properties, Property, Result};
use copra_core::document::{Doc, Plain, check_fields, to_text};

use crate::file_system::is_entry_name;

pub const MANIFEST: &str = "manifest.toml";
const FORMAT: u32 = 1;

#[derive(Properties)]
pub struct Manifest {
    #[property(default = FORMAT)]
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
    /// By platform.
    #[property(required)]
    pub libraries: BTreeMap<String, Libraries>,
}

/// The entries that hold a game's code for one platform.
#[derive(Default, Properties)]
pub struct Libraries {
    #[property(required)]
    pub game: String,
    /// The game's own plugins.
    pub plugins: Vec<String>,
}

impl Libraries {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.plugins.iter().chain([&self.game])
    }
}

impl Manifest {
    pub fn read(doc: &Doc) -> Result<Self> {
        doc.check_format(FORMAT.into(), "make the bundle again")?;
        let plain = &mut Plain { bare_names: false };
        let manifest: Self = check_fields(doc, "manifest", &Self::fields(), &[], plain)?.to()?;
        let folder = Some(&manifest.folder).filter(|folder| !folder.is_empty());
        let mut names = manifest.libraries.values().flat_map(Libraries::all).chain(folder);
        if let Some(name) = names.find(|name| !is_entry_name(name)) {
            return Err(doc.blame(Error::new(format!("{name:?} leads outside the bundle"))));
        }
        drop(names);
        Ok(manifest)
    }

    pub fn to_text(&self) -> Result<String> {
        to_text(&self.to_value(), false)
    }
}
