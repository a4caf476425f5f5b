//! Tells when a script has run for too long without returning to the engine.

use std::cell::Cell;
use std::time::{Duration, Instant};

const LIMIT: Duration = Duration::from_secs(5);
/// How much longer it may take to come to a line that can be named.
const GRACE: Duration = Duration::from_millis(500);
/// The most that one call into the engine counts for, since a large scene may take long to load.
const LONGEST_CALL: Duration = Duration::from_millis(250);

pub struct Watchdog {
    /// Moves on by the time that does not count.
    start: Cell<Instant>,
    has_expired: Cell<bool>,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self { start: Instant::now().into(), has_expired: false.into() }
    }
}

impl Watchdog {
    pub const MESSAGE: &str =
        "the script ran for 5 seconds without returning, and was ended; look for an endless loop";

    /// Gives the script its whole time again.
    pub fn restart(&self) {
        self.start.set(Instant::now());
        self.has_expired.set(false);
    }

    fn check_at(&self, now: Instant, has_place: impl FnOnce() -> bool) -> bool {
        let spent = now.saturating_duration_since(self.start.get());
        self.has_expired
            .update(|had| had || spent > LIMIT && (spent > LIMIT + GRACE || has_place()));
        self.has_expired.get()
    }

    /// Looks at the clock, and says whether the script must end. `has_place` says whether an error
    /// here would have a line of the game's, and not only the runtime's.
    pub fn check(&self, has_place: impl FnOnce() -> bool) -> bool {
        self.check_at(Instant::now(), has_place)
    }

    pub fn has_expired(&self) -> bool {
        self.has_expired.get()
    }

    /// Makes a script's call into the engine, unless the script must end.
    pub fn time<R>(&self, has_place: impl FnOnce() -> bool, call: impl FnOnce() -> R) -> Option<R> {
        let (before, start) = (Instant::now(), self.start.get());
        if self.check_at(before, has_place) {
            return None;
        }
        let result = call();
        self.start.set(self.start.get().max(start + before.elapsed().saturating_sub(LONGEST_CALL)));
        Some(result)
    }
}
