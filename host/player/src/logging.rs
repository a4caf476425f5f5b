//! The log on standard error, and results on standard output.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use copra::{Error, Result};
use log::{Level, LevelFilter, Log, Metadata, Record};

/// A log file that has grown to this many bytes is truncated.
const MAX_LOG_BYTES: u64 = 1 << 20;

struct Stderr;

static LOG_FILE: OnceLock<PathBuf> = OnceLock::new();
static RESULTS: OnceLock<File> = OnceLock::new();

/// Also appends warnings and errors to a file, which is created for the first of them.
pub fn copy_to_file(path: PathBuf) {
    LOG_FILE.get_or_init(|| path);
}

fn append(path: &Path, line: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let is_full = path.metadata().is_ok_and(|metadata| metadata.len() >= MAX_LOG_BYTES);
    let mut file =
        File::options().create(true).write(true).append(!is_full).truncate(is_full).open(path)?;
    file.write_all(line.as_bytes())
}

/// Keeps standard output for [`print()`]. What a game or a plugin prints goes to standard error.
pub fn reserve_standard_output() -> Result {
    let results = crate::environment::divert_standard_output()?;
    RESULTS.get_or_init(|| results);
    Ok(())
}

thread_local! {
    static COLLECTED: RefCell<Option<Vec<(Level, String)>>> = const { RefCell::new(None) };
}

/// Runs `body`, and returns the warnings and errors of this thread instead of printing them.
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
        // Their own debug messages run to tens of thousands of lines.
        metadata.target().starts_with("copra")
            || log::max_level() >= LevelFilter::Debug && metadata.level() <= Level::Info
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) && !collect(record) {
            let level = match record.level() {
                Level::Error => "error",
                Level::Warn => "warning",
                Level::Info => "note",
                Level::Debug | Level::Trace => "debug",
            };
            // If standard error is closed, the failure cannot be reported.
            let line = format!("{level}: {}\n", record.args());
            let _ = std::io::stderr().write_all(line.as_bytes());
            if let Some(path) = LOG_FILE.get().filter(|_| record.level() <= Level::Warn) {
                let _ = append(path, &line);
            }
        }
    }

    fn flush(&self) {}
}

pub fn install() {
    if log::set_logger(&Stderr).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// A reader that has stopped reading, such as `head`, is not an error.
pub fn print(text: &str) -> Result {
    print_bytes(format!("{}\n", text.trim_end()).as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result {
    let written = match RESULTS.get() {
        Some(mut results) => results.write_all(bytes),
        None => std::io::stdout().write_all(bytes),
    };
    match written {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("cannot print"))
        }
        _ => Ok(()),
    }
}
