//! The functions of `web.js`.

#![allow(unsafe_code)]

// SAFETY: the page checks each address against the memory, and writes only to the mailbox.
#[link(wasm_import_module = "web")]
unsafe extern "C" {
    /// Runs the runtime, whose setup is in the mailbox. After a failure the page has shown why.
    pub safe fn start(
        code: *const u8,
        code_length: usize,
        setup_length: usize,
        reserve: extern "C" fn(usize) -> *mut u8,
        serve: extern "C" fn(usize, usize) -> isize,
        read_field: extern "C" fn(usize, usize),
        write_field: extern "C" fn(usize, usize),
    ) -> bool;

    /// Makes the call that is in the mailbox. It gives the result's length, or the complement of an error's.
    pub safe fn enter(length: usize) -> isize;
}
