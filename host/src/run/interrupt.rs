//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, Ordering};

static ASKED: AtomicBool = AtomicBool::new(false);

/// From now on the first request ends the run as closing its window would, so that its files are
/// finished. A second ends the process, for a game that is stuck in a frame.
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
