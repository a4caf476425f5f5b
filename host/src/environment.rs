//! What the process asks of the system: its environment, for the sake of drivers, and its heap.

#![allow(unsafe_code)]

/// Must be the first thing that `main` does.
pub fn prepare() {
    // Without a desktop session, Mesa's layer for choosing a GPU prints an error on every start
    // and has nothing to go by.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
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
