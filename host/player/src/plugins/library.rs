//! Loading a library file into this process. It is never closed, since tables and thread-locals
//! point into it.

#![allow(unsafe_code)]

use std::path::Path;

use copra::{Error, Lift, Result};
use copra_abi::abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use copra_abi::plugin::{Manifest, RootRef};

pub(super) fn open(file: &Path) -> Result<(RootRef, Manifest)> {
    // SAFETY: this runs the library's code, which the user chose to install. The file is whole and
    // private, and except in the probe's child it has already been opened once without a crash.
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
