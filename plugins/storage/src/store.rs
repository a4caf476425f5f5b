//! The values as the game sees them, and telling it of problems.

use std::path::PathBuf;

use copra::prelude::*;
use copra::standard::storage::StorageProblem;

use crate::file::{Content, SaveFile};
use crate::format::Values;
use crate::writer::Writer;

pub struct Store {
    values: Values,
    /// This frame's changes, with nil for a key that was removed.
    changes: Values,
    writer: Writer,
    /// Why the last write failed, if it did.
    failure: Option<Error>,
    /// The failure that was last told of, so that a lasting one is told once.
    told: String,
}

fn tell(cx: &Cx, message: &str) -> Result {
    cx.warn(message);
    let mut problem = StorageProblem::default();
    problem.message = message.to_owned();
    cx.emit(problem)
}

/// Sets the file aside if it is still damaged under the lock: another run may have replaced it.
fn recover(cx: &Cx, file: &SaveFile) -> Result<Values> {
    let locked = file.lock()?;
    match file.read()? {
        Content::Sound(values) => return Ok(values),
        Content::Damaged(why) => tell(cx, &locked.set_aside(&why)?)?,
        Content::Missing => {}
    }
    Ok(Values::new())
}

impl Store {
    pub fn open(cx: &Cx, folder: PathBuf) -> Result<Self> {
        let file = SaveFile::in_folder(folder);
        let values = match file.read()? {
            Content::Sound(values) => values,
            Content::Missing => Values::new(),
            Content::Damaged(why) => recover(cx, &file).or_else(|error| {
                let message = format!("the saved data is damaged ({why}), and stays: {error}");
                tell(cx, &message).map(|()| Values::new())
            })?,
        };
        let writer = Writer::start(file, values.clone())?;
        Ok(Self { values, changes: Values::new(), writer, failure: None, told: String::new() })
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn set(&mut self, key: &str, value: Value) {
        if *self.values.get(key).unwrap_or(&Value::Nil) == value {
            return;
        }
        match value {
            Value::Nil => self.values.remove(key),
            _ => self.values.insert(key.to_owned(), value.clone()),
        };
        self.changes.insert(key.to_owned(), value);
    }

    pub fn end_frame(&mut self, cx: &Cx, wait: bool) -> Result {
        if !self.changes.is_empty() {
            self.writer.send(std::mem::take(&mut self.changes))?;
        }
        self.hear_reports(cx, wait)?;
        self.tell_failure(cx)
    }

    pub fn end_run(&mut self, cx: &Cx) -> Result {
        self.write_and_wait(cx)?;
        self.tell_failure(cx)
    }

    pub fn flush(&mut self, cx: &Cx) -> Result {
        self.write_and_wait(cx)?;
        let Some(failure) = &self.failure else { return Ok(()) };
        failure.message().clone_into(&mut self.told);
        Err(failure.clone())
    }

    /// Writes this frame's changes, and tries again those that failed.
    fn write_and_wait(&mut self, cx: &Cx) -> Result {
        self.hear_reports(cx, true)?;
        if !self.changes.is_empty() || self.failure.is_some() {
            self.writer.send(std::mem::take(&mut self.changes))?;
        }
        self.hear_reports(cx, true)
    }

    fn hear_reports(&mut self, cx: &Cx, wait: bool) -> Result {
        while let Some(report) = self.writer.report(wait)? {
            self.failure = report.outcome.err();
            if self.failure.is_none() {
                self.told.clear();
            }
            report.set_aside.map_or(Ok(()), |message| tell(cx, &message))?;
        }
        Ok(())
    }

    fn tell_failure(&mut self, cx: &Cx) -> Result {
        match &self.failure {
            Some(failure) if failure.message() != self.told => {
                failure.message().clone_into(&mut self.told);
                tell(cx, &self.told)
            }
            _ => Ok(()),
        }
    }
}
