//! How long each phase of a frame and each plugin takes, when anyone wants to know.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::{Engine, HOST};

pub struct Span {
    /// A phase of the frame, or for a plugin what of it ran.
    pub name: &'static str,
    pub plugin: usize,
    pub began: Instant,
    pub took: Duration,
}

#[derive(Default)]
pub struct Profile {
    /// Set for a trace. The overlay has spans measured too.
    pub wanted: Cell<bool>,
    measuring: Cell<bool>,
    /// This frame's, in the order in which they ended.
    pub spans: RefCell<Vec<Span>>,
}

impl Engine {
    pub(super) fn begin_profile(&self) {
        let profile = &self.profile;
        self.tally_spans();
        profile.spans.borrow_mut().clear();
        profile.measuring.set(profile.wanted.get() || self.display.borrow().window.overlay);
    }

    #[inline]
    pub(super) fn timed_for<R>(
        &self,
        plugin: usize,
        name: &'static str,
        body: impl FnOnce() -> R,
    ) -> R {
        let began = self.profile.measuring.get().then(Instant::now);
        let result = body();
        if let Some(began) = began {
            self.profile.spans.borrow_mut().push(Span {
                name,
                plugin,
                began,
                took: began.elapsed(),
            });
        }
        result
    }

    #[inline]
    pub(super) fn timed<R>(&self, phase: &'static str, body: impl FnOnce() -> R) -> R {
        self.timed_for(HOST, phase, body)
    }
}
