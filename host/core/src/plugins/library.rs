//! A plugin's or a game's library, which the platform has opened.

use std::path::{Path, PathBuf};

use copra::{Error, Lift, Result};
use copra_abi::abi_stable::library::AbiHeaderRef;
use copra_abi::plugin::{Manifest, RootRef};
use copra_abi::system::GAME;

use super::layout::Checked;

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
    /// Checks a library against the host's layouts, from the header that it exports.
    pub fn open(path: PathBuf, header: AbiHeaderRef, layouts: &mut Checked) -> Result<Self> {
        let root = header.upgrade().and_then(|header| header.init_root_module::<RootRef>());
        let root = root.map_err(|differences| {
            log::debug!("{differences}");
            Error::new(
                "it was built against a different layout of the core; rebuild it with this Copra's \
                 SDK, which `copra sdk` gives a project",
            )
        })?;
        let manifest = root.manifest()().lift()?;
        for capability in
            [&manifest.provides, &manifest.requires, &manifest.optional].into_iter().flatten()
        {
            let layout = capability.layout.into_option();
            layout.map_or(Ok(()), |layout| layouts.check(&capability.id, layout))?;
        }
        Ok(Self { path, manifest, root, is_standard: false })
    }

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
