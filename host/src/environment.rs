//! Changes to the process's environment, for the sake of drivers.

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
