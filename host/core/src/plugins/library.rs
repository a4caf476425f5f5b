//! A plugin's or a game's library, which the platform has opened.

use std::path::{Path, PathBuf};

use copra_abi::plugin::{Manifest, RootRef};
use copra_abi::system::GAME;

#[derive(Clone)]
pub struct Library {
    /// The installed file.
    pub path: PathBuf,
    pub manifest: Manifest,
    pub root: RootRef,
    /// Whether it came with this Copra.
    pub is_standard: bool,
}

impl Library {
    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    /// Whether it is installed directly in this folder.
    pub fn is_in(&self, folder: &Path) -> bool {
        self.path.parent() == Some(folder)
    }

    pub fn is_game(&self) -> bool {
        self.manifest.provides.iter().any(|provided| provided.id == GAME)
    }
}
