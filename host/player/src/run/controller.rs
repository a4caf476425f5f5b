//! The interfaces between a run and whatever answers its requests. The tools answer more requests
//! than a shipped game does, and also beside a window.

use std::time::Duration;

use copra::Result;
use copra_core::engine::Engine;
use copra_render::Graphics;

use super::watcher::Watcher;

/// A run between two frames, with a window or without.
pub trait Running {
    fn engine(&self) -> &'static Engine;

    fn graphics(&self) -> Result<&Graphics>;

    fn watcher(&mut self) -> &mut Option<Box<dyn Watcher>>;

    /// Runs a frame without showing it. It lasts `seconds`, or else as long as `--fps` says.
    fn step(&mut self, seconds: Option<f64>) -> Result;
}

/// What a window is to do after [`Controller::poll`].
#[derive(Default)]
pub struct Polled {
    /// There is something new to show.
    pub wakes: bool,
    /// No frames are to run.
    pub is_paused: bool,
    pub has_ended: bool,
    /// The longest that it may wait before it polls again.
    pub interval: Duration,
}

pub trait Controller {
    /// It is called when the plugins have been loaded, before the first scene is read.
    fn prepare(&mut self, engine: &'static Engine) -> Result;

    /// Without a window: answers requests until there are no more.
    fn serve(&mut self, run: &mut dyn Running) -> Result;

    /// Beside a window: answers the requests that have arrived, and waits for no others.
    fn poll(&mut self, run: &mut dyn Running) -> Result<Polled>;
}
