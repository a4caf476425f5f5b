//! The plugins and the game, each a WebAssembly module that the page has loaded into this one's
//! memory and table of functions.

#![allow(unsafe_code)]

use std::alloc::{self, Layout};

use copra::{Context, Result};
use copra_abi::abi_stable::library::AbiHeaderRef;
use copra_core::plugins::{Checked, Library};

/// `header` is the address of the static that the module exports for abi_stable.
pub fn open(name: &str, header: usize, layouts: &mut Checked) -> Result<Library> {
    // SAFETY: this is a reference to that static, as a desktop's loader gives it. A module is never
    // unloaded, and the magic bytes are checked before anything else is read.
    let header = unsafe { std::mem::transmute::<usize, AbiHeaderRef>(header) };
    Library::open(name.into(), header, layouts).context(name)
}

// What `web.rs` in the SDK imports. The page also takes the memory for a module's statics from here.

#[unsafe(no_mangle)]
unsafe extern "C" fn copra_allocate(size: usize, align: usize) -> *mut u8 {
    // SAFETY: the caller keeps the rules of `GlobalAlloc`, and these are the parts of its layout.
    unsafe { alloc::alloc(Layout::from_size_align_unchecked(size, align)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn copra_reallocate(
    block: *mut u8,
    size: usize,
    align: usize,
    new_size: usize,
) -> *mut u8 {
    // SAFETY: as for `copra_allocate`.
    unsafe { alloc::realloc(block, Layout::from_size_align_unchecked(size, align), new_size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn copra_free(block: *mut u8, size: usize, align: usize) {
    // SAFETY: as for `copra_allocate`.
    unsafe { alloc::dealloc(block, Layout::from_size_align_unchecked(size, align)) }
}

macro_rules! share {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        // The host's own calls come here too, in place of the compiler's copies.
        copra::define_maths_symbols!(fn $name($($argument: $type),*) -> $result;);

        const _: () = {
            #[unsafe(export_name = concat!("copra_", stringify!($name)))]
            extern "C" fn for_modules($($argument: $type),*) -> $result {
                copra::maths::$name($($argument),*)
            }
        };
    )*};
}

copra::maths_functions!(share);
