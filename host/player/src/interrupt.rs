//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, Ordering};

use copra::{Result, bail};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the first request is only noted, so that the command can finish or remove its files.
/// A second ends the process, for a game that is stuck in a frame.
pub fn listen() {
    let handler = || {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::debug!("cannot listen for Ctrl-C: {error}");
    }
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails once a stop has been requested. It is for work that is undone on failure.
pub fn check() -> Result {
    if is_requested() {
        bail!("interrupted; nothing was changed");
    }
    Ok(())
}
