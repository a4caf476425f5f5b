//! The interface through which a run calls `--watch`, which the tools implement.

use copra::Result;
use copra_core::engine::Engine;

pub trait Watcher {
    /// Reloads whatever has changed. It is called between frames, and never waits.
    fn poll(&mut self);

    /// Starts the game again from its first scene.
    fn start_over(&self);

    /// How many reloads have succeeded, and how many have failed.
    fn counts(&self) -> (u32, u32);

    /// Whether the code has changed, in edit mode, in a way that only a new process takes in.
    fn needs_restart(&self) -> bool;

    /// Whether cargo is at work on the game.
    fn is_building(&self) -> bool;
}

/// It is called before the first scene is built.
pub type StartWatcher = Box<dyn FnOnce(&'static Engine) -> Result<Box<dyn Watcher>>>;
