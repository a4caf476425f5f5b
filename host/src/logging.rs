//! The log on standard error, and results on standard output.

use std::cell::RefCell;
use std::io::Write;

use copra::{Error, Result};
use log::{Level, LevelFilter, Log, Metadata, Record};

struct Stderr;

thread_local! {
    static COLLECTED: RefCell<Option<Vec<(Level, String)>>> = const { RefCell::new(None) };
}

/// Runs `body`, and gives the warnings and errors of this thread in place of printing them.
pub fn collect_with_levels<T>(body: impl FnOnce() -> T) -> (T, Vec<(Level, String)>) {
    COLLECTED.set(Some(Vec::new()));
    (body(), COLLECTED.take().unwrap_or_default())
}

/// The same, with the messages alone.
pub fn collect_warnings<T>(body: impl FnOnce() -> T) -> (T, Vec<String>) {
    let (result, logged) = collect_with_levels(body);
    (result, logged.into_iter().map(|(_, message)| message).collect())
}

fn collect(record: &Record<'_>) -> bool {
    let push = |all: &mut Vec<_>| all.push((record.level(), record.args().to_string()));
    record.level() <= Level::Warn
        && COLLECTED.try_with(|all| all.borrow_mut().as_mut().map(push)) == Ok(Some(()))
}

impl Log for Stderr {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        // Libraries warn of things that a player can do nothing about, such as a missing layer.
        metadata.target().starts_with("copra") || log::max_level() >= LevelFilter::Debug
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) && !collect(record) {
            let level = match record.level() {
                Level::Error => "error",
                Level::Warn => "warning",
                Level::Info => "note",
                Level::Debug | Level::Trace => "debug",
            };
            // With standard error closed there is nowhere left to complain.
            let _ = writeln!(std::io::stderr(), "{level}: {}", record.args());
        }
    }

    fn flush(&self) {}
}

pub fn install() {
    if log::set_logger(&Stderr).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// A reader that has stopped reading, such as `head`, is no failure.
pub fn print(text: &str) -> Result {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("cannot print"))
        }
        _ => Ok(()),
    }
}
