//! What a library needs as a WebAssembly module in a browser, where it shares the host's memory. It
//! takes the host's allocator and maths functions, and tells the page of a panic.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};

// Built modules import these by name, so they never change.
#[link(wasm_import_module = "copra")]
unsafe extern "C" {
    fn copra_allocate(size: usize, align: usize) -> *mut u8;
    fn copra_reallocate(block: *mut u8, size: usize, align: usize, new_size: usize) -> *mut u8;
    fn copra_free(block: *mut u8, size: usize, align: usize);
    fn copra_panic(message: *const u8, length: usize);
}

/// One heap for all, so that what one module frees another can use.
struct HostAllocator;

#[global_allocator]
static ALLOCATOR: HostAllocator = HostAllocator;

// SAFETY: each call goes unchanged to the host's own global allocator.
unsafe impl GlobalAlloc for HostAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { copra_allocate(layout.size(), layout.align()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { copra_reallocate(block, layout.size(), layout.align(), new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { copra_free(block, layout.size(), layout.align()) }
    }
}

/// A panic cannot be caught here, so the page shows it and stops the game.
pub fn report_panic(message: &str) {
    // SAFETY: the page only reads these bytes, and only during the call.
    unsafe { copra_panic(message.as_ptr(), message.len()) }
}

// rustc has the linker export these two, which it defines only for a module that owns its memory.
#[unsafe(export_name = "__heap_base")]
static HEAP_BASE: u8 = 0;
#[unsafe(export_name = "__data_end")]
static DATA_END: u8 = 0;

// The compiler's own copies are not position-independent, so a module could not link them.
macro_rules! forward_to_host {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type),*) -> $result {
            #[link(wasm_import_module = "copra")]
            unsafe extern "C" {
                #[link_name = concat!("copra_", stringify!($name))]
                safe fn in_host($($argument: $type),*) -> $result;
            }
            in_host($($argument),*)
        }
    )*};
}

copra_reflect::maths_functions!(forward_to_host);
