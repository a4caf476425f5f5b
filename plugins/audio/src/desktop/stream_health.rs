//! Telling a passing fault of a device's stream from its end.
//!
//! cpal goes on after an error that it cannot classify, and reports it as a `BackendError`.
//! PulseAudio gives a run of those while a stream starts, and a broken device gives them for ever.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use kira::backend::cpal::cpal::ErrorKind;

/// After so many checks in a row that find an error, the device is taken to be gone.
const MOST_FAILED_CHECKS: u32 = 10;
/// A device that refuses writes asks again at once, and would use the sounds up. After so many it
/// gets silence until it plays cleanly.
const MOST_FAILED_WRITES: u32 = 8;

#[derive(Debug, PartialEq)]
pub enum Severity {
    Harmless,
    /// It may pass; [`Health::has_failed`] tells if it does not.
    Transient,
    /// The device is still there, but the stream has to be made again.
    Invalidated,
    Lost,
}

impl Severity {
    pub fn of(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {
                Self::Harmless
            }
            ErrorKind::BackendError | ErrorKind::DeviceBusy => Self::Transient,
            ErrorKind::StreamInvalidated => Self::Invalidated,
            _ => Self::Lost,
        }
    }
}

/// Shared by a stream's callbacks and the thread that keeps it.
#[derive(Default)]
pub struct Health {
    has_asked: AtomicBool,
    erred_since_check: AtomicBool,
    erred_since_request: AtomicBool,
    /// These two count from the last check that found no error.
    failed_writes: AtomicU32,
    failed_checks: AtomicU32,
    has_played: AtomicBool,
}

impl Health {
    pub fn note_error(&self) {
        self.erred_since_check.store(true, Relaxed);
        self.erred_since_request.store(true, Relaxed);
    }

    /// Notes that the device asks for sound, and says whether to give it any.
    pub fn note_request(&self) -> bool {
        self.has_asked.store(true, Relaxed);
        let failed = u32::from(self.erred_since_request.swap(false, Relaxed));
        self.failed_writes.fetch_add(failed, Relaxed) + failed < MOST_FAILED_WRITES
    }

    /// Makes one more check, and says whether errors have gone on for too many.
    pub fn has_failed(&self) -> bool {
        // A stream that has asked since its last error is well, even if it asks only every 2 s.
        let has_erred = self.erred_since_check.swap(false, Relaxed);
        if has_erred || self.erred_since_request.load(Relaxed) {
            return self.failed_checks.fetch_add(1, Relaxed) + 1 >= MOST_FAILED_CHECKS;
        }
        self.failed_writes.store(0, Relaxed);
        self.failed_checks.store(0, Relaxed);
        self.has_played.store(self.has_asked.load(Relaxed), Relaxed);
        false
    }

    /// Whether it has ever played cleanly from one check to the next.
    pub fn has_played(&self) -> bool {
        self.has_played.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_ends_the_stream_is_taken_for_a_loss() {
        assert_eq!(Severity::of(ErrorKind::Xrun), Severity::Harmless);
        assert_eq!(Severity::of(ErrorKind::BackendError), Severity::Transient);
        assert_eq!(Severity::of(ErrorKind::StreamInvalidated), Severity::Invalidated);
        assert_eq!(Severity::of(ErrorKind::DeviceNotAvailable), Severity::Lost);
    }

    #[test]
    fn a_run_of_errors_that_passes_loses_no_sound() {
        let health = Health::default();
        for _ in 0..20 {
            for _ in 0..3 {
                (0..1000).for_each(|_| health.note_error());
                assert!(!health.has_failed());
            }
            health.note_error();
            assert!(health.note_request());
            assert!((0..30).all(|_| !health.has_failed()));
        }
    }

    #[test]
    fn a_device_that_refuses_some_writes_for_ever_gets_little_sound_and_is_given_up() {
        let (health, mut given) = (Health::default(), 0);
        let checks = (1..).find(|_| {
            for _ in 0..100 {
                given += (0..3).filter(|_| health.note_request()).count() as u32;
                health.note_error();
            }
            health.has_failed()
        });
        assert_eq!((checks, given), (Some(MOST_FAILED_CHECKS), 3 * MOST_FAILED_WRITES));
        assert!(!health.has_played());
    }

    #[test]
    fn a_stream_that_falls_silent_after_one_error_is_given_up() {
        let health = Health::default();
        assert!(health.note_request() && !health.has_failed());
        health.note_error();
        assert_eq!((1..).find(|_| health.has_failed()), Some(MOST_FAILED_CHECKS));
        assert!(health.has_played());
    }
}
