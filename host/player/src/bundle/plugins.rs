//! The plugins that a bundle is played with.

use std::path::{Path, PathBuf};

use copra::Result;
use copra_core::config::Settings;
use copra_core::plugins::{Library, Providers};

use super::Bundle;
use crate::paths::shown;
use crate::plugins::{check_required, discover, open_library};

impl Bundle {
    /// As [`discover`], with the bundle's own plugins too. For one id, a plugin from the user's
    /// folders wins over the bundle's, which wins over the standard one.
    pub fn discover(
        &self,
        standard: &Path,
        folders: &[PathBuf],
        settings: &Settings,
        providers: &mut Providers,
    ) -> Result<(Vec<Library>, Vec<String>)> {
        let open = |file: &PathBuf| open_library(file, &mut providers.layouts);
        let own = self.plugins.iter().map(open).collect::<Result<Vec<_>>>()?;
        let mut for_others = settings.clone();
        for_others.plugins.disable.retain(|id| own.iter().all(|library| library.id() != id));
        let (mut libraries, left_out) =
            discover(standard, folders, &for_others, self.scripts, providers)?;
        for library in own {
            libraries.retain(|other| other.id() != library.id() || !other.is_in(standard));
            if libraries.iter().all(|other| other.id() != library.id()) {
                libraries.push(library);
            }
        }
        libraries.retain(|library| settings.plugins.disable.iter().all(|id| id != library.id()));
        check_required(&shown(&*self.root), &self.requires, &libraries, settings)?;
        Ok((libraries, left_out))
    }
}
