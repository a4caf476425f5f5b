//! The plugins that a bundle is played with.

use std::path::{Path, PathBuf};

use copra::Result;
use copra_core::config::Settings;
use copra_core::plugins::{Library, Providers};

use super::Bundle;
use crate::paths::shown;
use crate::plugins::{Found, as_game, check_required, discover, open_libraries, open_library};

impl Bundle {
    /// The game's library, and what [`discover`] finds with the bundle's own plugins added. For one id,
    /// a plugin from the user's folders wins over the bundle's, which wins over the standard one.
    pub fn discover(
        &self,
        standard: &Path,
        folders: &[PathBuf],
        settings: &Settings,
        providers: &mut Providers,
    ) -> Result<(Option<Library>, Found)> {
        let open = |file: &PathBuf| open_library(file, &mut providers.layouts);
        let own = self.plugins.iter().map(open).collect::<Result<Vec<_>>>()?;
        let mut for_others = settings.clone();
        for_others.plugins.disable.retain(|id| own.iter().all(|library| library.id() != id));
        // The game goes with the plugins, so that one child process tries them all.
        let mut game = None;
        let open = |files: &[PathBuf]| {
            let all = [files, self.library.as_slice()].concat();
            let mut opened = open_libraries(&all, &mut providers.layouts)?;
            game = self
                .library
                .as_ref()
                .and_then(|file| Some(as_game(opened.pop()?, file)))
                .transpose()?;
            Ok(opened)
        };
        let (mut libraries, left_out) =
            discover(standard, folders, &for_others, self.scripts, open)?;
        for library in own {
            libraries.retain(|other| other.id() != library.id() || !other.is_in(standard));
            if libraries.iter().all(|other| other.id() != library.id()) {
                libraries.push(library);
            }
        }
        libraries.retain(|library| settings.plugins.disable.iter().all(|id| id != library.id()));
        check_required(&shown(&*self.root), &self.requires, &libraries, settings)?;
        Ok((game, (libraries, left_out)))
    }
}
