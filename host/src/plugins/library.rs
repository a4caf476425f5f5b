//! Opening a library. It is always a private copy, since overwriting a loaded file is a segfault,
//! and it is never closed, since tables and thread-locals point into it.

#![allow(unsafe_code)]

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use copra::{Context, Error, Lift, Result};
use copra_abi::abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use copra_abi::plugin::{Manifest, RootRef};
use copra_abi::system::GAME;

use super::layout::Checked;
use super::private_folder::private_folder;
use super::{object_file, probe};
use crate::file_system;
use crate::paths::shown;

#[derive(Clone)]
pub struct Library {
    /// The installed file.
    pub path: PathBuf,
    pub manifest: Manifest,
    pub root: RootRef,
}

pub(super) fn open(file: &Path) -> Result<(RootRef, Manifest)> {
    // SAFETY: this runs the library's code, which the user chose to install. The file is whole and
    // private, and except in the probe's child it has been seen to open without dying.
    let library = unsafe { libloading::Library::new(file) }?;
    let library = Box::leak(Box::new(library));
    // SAFETY: a symbol of this name is abi_stable's header, and `upgrade` checks its magic bytes.
    let header =
        *unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) }?;
    let root = header.upgrade().and_then(|header| header.init_root_module::<RootRef>());
    let root = root.map_err(|differences| {
        log::debug!("{differences}");
        Error::new(
            "it was built against a different layout of the core; rebuild it with this Copra's \
             SDK, which `copra sdk` gives a project",
        )
    })?;
    Ok((root, root.manifest()().lift()?))
}

impl Library {
    /// Opens each file, or says why it cannot be used.
    pub fn open_all(paths: &[PathBuf], layouts: &mut Checked) -> Result<Vec<Result<Self>>> {
        let folder = private_folder()?;
        let copy = |(number, path): (usize, &PathBuf)| -> Result<PathBuf> {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let copy = folder.path().join(format!("{number}-{name}"));
            file_system::copy(path, &copy).context(format_args!(
                "cannot make a private copy of it in {} (TMPDIR can name another folder)",
                shown(folder.path().parent().unwrap_or(folder.path()))
            ))?;
            object_file::check_library_file(&copy, ARCH).map(|()| copy)
        };
        let mut copies: Vec<_> = paths.iter().enumerate().map(copy).collect();
        let whole: Vec<_> = (0..paths.len()).filter(|&place| copies[place].is_ok()).collect();
        let files: Vec<_> = copies.iter().flatten().map(PathBuf::as_path).collect();
        for place in probe::deadly(&files) {
            copies[whole[place]] = Err(Error::new("it crashes or hangs as soon as it is opened"));
        }
        let library = |(copy, path): (Result<PathBuf>, &PathBuf)| {
            let (root, manifest) = open(&copy?)?;
            for used in [&manifest.provides, &manifest.requires, &manifest.optional] {
                for capability in used {
                    let layout = capability.layout.into_option();
                    layout.map_or(Ok(()), |layout| layouts.check(&capability.id, layout))?;
                }
            }
            Ok(Self { path: std::path::absolute(path)?, manifest, root })
        };
        Ok(copies.into_iter().zip(paths).map(library).collect())
    }

    pub fn open(file: &Path, layouts: &mut Checked) -> Result<Self> {
        let opened = Self::open_all(&[file.to_owned()], layouts)?.pop();
        opened.context("nothing was opened")?.context(shown(file))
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
