//! Keeping the file in step with the game's changes, and noting what goes wrong.

use std::collections::VecDeque;

use copra::prelude::*;

#[cfg(not(target_family = "wasm"))]
use crate::desktop::{SaveFile, Writer};
use crate::format::Values;
use crate::medium::{Content, Medium};
#[cfg(target_family = "wasm")]
use crate::web::{SaveFile, Writer};

type Problems = VecDeque<String>;

pub struct Disk {
    /// This frame's changes, with nil for a key that was removed.
    changes: Values,
    writer: Writer,
    /// Why the last write failed, if it did.
    failure: Option<Error>,
    /// The failure that was last told of, so that a lasting one is told once.
    told: String,
}

/// Sets the file aside if it is still damaged under the lock: another run may have replaced it.
fn recover(file: &impl Medium, problems: &mut Problems) -> Result<Values> {
    let lock = file.lock()?;
    match file.read()? {
        Content::Sound(values) => return Ok(values),
        Content::Damaged(why) => problems.push_back(file.set_aside(&lock, &why)?),
        Content::Missing => {}
    }
    Ok(Values::new())
}

impl Disk {
    pub fn open(cx: &Cx, problems: &mut Problems) -> Result<(Self, Values)> {
        let file = SaveFile::open(cx)?;
        let values = match file.read()? {
            Content::Sound(values) => values,
            Content::Missing => Values::new(),
            Content::Damaged(why) => recover(&file, problems).unwrap_or_else(|error| {
                problems
                    .push_back(format!("the saved data is damaged ({why}), and stays: {error}"));
                Values::new()
            }),
        };
        let writer = Writer::start(file, values.clone())?;
        Ok((Self { changes: Values::new(), writer, failure: None, told: String::new() }, values))
    }

    pub fn change(&mut self, key: &str, value: Value) {
        self.changes.insert(key.to_owned(), value);
    }

    pub fn send_changes(&mut self) -> Result {
        if self.changes.is_empty() {
            return Ok(());
        }
        self.writer.send(std::mem::take(&mut self.changes))
    }

    pub fn end_frame(&mut self, wait: bool, problems: &mut Problems) -> Result {
        self.send_changes()?;
        self.hear_reports(wait, problems).map(|()| self.note_failure(problems))
    }

    pub fn end_run(&mut self, problems: &mut Problems) -> Result {
        self.write_and_wait(problems).map(|()| self.note_failure(problems))
    }

    pub fn flush(&mut self, problems: &mut Problems) -> Result {
        self.write_and_wait(problems)?;
        let Some(failure) = &self.failure else { return Ok(()) };
        failure.message().clone_into(&mut self.told);
        Err(failure.clone())
    }

    /// Writes this frame's changes, and tries again those that failed.
    fn write_and_wait(&mut self, problems: &mut Problems) -> Result {
        self.hear_reports(true, problems)?;
        if !self.changes.is_empty() || self.failure.is_some() {
            self.writer.send(std::mem::take(&mut self.changes))?;
        }
        self.hear_reports(true, problems)
    }

    fn hear_reports(&mut self, wait: bool, problems: &mut Problems) -> Result {
        while let Some(report) = self.writer.report(wait)? {
            self.failure = report.outcome.err();
            if self.failure.is_none() {
                self.told.clear();
            }
            problems.extend(report.set_aside);
        }
        Ok(())
    }

    fn note_failure(&mut self, problems: &mut Problems) {
        if let Some(failure) = self.failure.as_ref().filter(|it| it.message() != self.told) {
            failure.message().clone_into(&mut self.told);
            problems.push_back(self.told.clone());
        }
    }
}
