//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, Ordering};

use copra::{Result, bail};

static ASKED: AtomicBool = AtomicBool::new(false);

/// From now on the first request is only noted, so that the command can finish or remove its files.
/// A second ends the process, for a game that is stuck in a frame.
pub fn listen() {
    let handler = || {
        if ASKED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::debug!("cannot listen for Ctrl-C: {error}");
    }
}

pub fn is_asked() -> bool {
    ASKED.load(Ordering::Relaxed)
}

/// For work that is undone if it fails.
pub fn check() -> Result {
    if is_asked() {
        bail!("interrupted; nothing was changed");
    }
    Ok(())
}
