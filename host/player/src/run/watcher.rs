//! What a run asks of `--watch`, which is one of the tools.

use copra::Result;
use copra_core::engine::Engine;

pub trait Watcher {
    /// Takes in whatever has changed. It is called between frames, and never waits.
    fn poll(&mut self);

    /// Starts the game again from its first scene.
    fn start_over(&self);

    /// How many changes have been taken in, and how many refused.
    fn counts(&self) -> (u32, u32);
}

/// It is called before the first scene is built.
pub type StartWatcher = Box<dyn FnOnce(&'static Engine) -> Result<Box<dyn Watcher>>>;
