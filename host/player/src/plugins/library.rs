//! Loading a library file into this process. It is never closed, since tables and thread-locals
//! point into it.

#![allow(unsafe_code)]

use std::path::Path;

use copra::Result;
use copra_abi::abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use copra_core::plugins::{Checked, Library};

/// `file` is a copy of the one that is `installed`.
pub(super) fn open(file: &Path, installed: &Path, layouts: &mut Checked) -> Result<Library> {
    // SAFETY: this runs the library's code, which the user chose to install. The file is whole and
    // private, and except in the probe's child it has already been opened once without a crash.
    let library = unsafe { libloading::Library::new(file) }?;
    let library = Box::leak(Box::new(library));
    // SAFETY: a symbol of this name is abi_stable's header, whose magic bytes are checked first.
    let header =
        *unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) }?;
    Library::open(std::path::absolute(installed)?, header, layouts)
}
