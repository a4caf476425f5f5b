//! How long each phase of a frame and each plugin takes, when anyone wants to know.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::ids::{HOST, PluginId};
use crate::platform::Platform;

pub struct Span {
    /// A phase of the frame, or for a plugin what of it ran.
    pub name: &'static str,
    pub plugin: PluginId,
    /// By the platform's clock.
    pub began: Duration,
    pub took: Duration,
}

pub struct Profile {
    pub platform: &'static dyn Platform,
    /// Set for a trace. The overlay has spans measured too.
    pub wanted: Cell<bool>,
    measuring: Cell<bool>,
    /// This frame's, in the order in which they ended.
    pub spans: RefCell<Vec<Span>>,
}

impl Profile {
    pub fn new(platform: &'static dyn Platform) -> Self {
        Self {
            platform,
            wanted: Cell::default(),
            measuring: Cell::default(),
            spans: RefCell::default(),
        }
    }

    pub fn begin_frame(&self, has_overlay: bool) {
        self.spans.borrow_mut().clear();
        self.measuring.set(self.wanted.get() || has_overlay);
    }

    #[inline]
    pub fn timed_for<R>(
        &self,
        plugin: PluginId,
        name: &'static str,
        body: impl FnOnce() -> R,
    ) -> R {
        let began = self.measuring.get().then(|| self.platform.now());
        let result = body();
        if let Some(began) = began {
            self.spans.borrow_mut().push(Span {
                name,
                plugin,
                began,
                took: self.platform.now() - began,
            });
        }
        result
    }

    #[inline]
    pub fn timed<R>(&self, phase: &'static str, body: impl FnOnce() -> R) -> R {
        self.timed_for(HOST, phase, body)
    }
}
