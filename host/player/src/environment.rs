//! Process-wide settings: environment variables for drivers, standard output and the heap.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

/// Must be the first thing that `main` does.
pub fn prepare() {
    // Without a desktop session, Mesa's layer for choosing a GPU prints an error on every start
    // and cannot choose anything.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// Redirects standard output to standard error, for every library, and returns the original.
#[cfg(unix)]
pub fn divert_standard_output() -> io::Result<File> {
    use std::ffi::c_int;
    use std::os::fd::AsFd;

    unsafe extern "C" {
        fn dup2(from: c_int, to: c_int) -> c_int;
    }
    let real = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: the standard library keeps both descriptors open, and nothing owns either.
    if unsafe { dup2(2, 1) } < 0 { Err(io::Error::last_os_error()) } else { Ok(real.into()) }
}

/// Redirects standard output to standard error, for every library, and returns the original.
#[cfg(windows)]
pub fn divert_standard_output() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};

    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let real = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: standard error's handle stays open until the process ends.
    match unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(real.into()),
    }
}

/// Returns the heap's free pages to the system. glibc would keep most of them.
pub fn give_back_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's declaration, and any thread may call it at any time.
        unsafe extern "C" {
            safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
