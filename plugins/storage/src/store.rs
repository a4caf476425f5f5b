//! The values as the game sees them, and telling it of problems.

use std::collections::VecDeque;

use copra::prelude::*;
use copra::standard::storage::StorageProblem;

use crate::disk::Disk;
use crate::format::{self, LARGEST, Values};

pub struct Store {
    values: Values,
    /// How large their file is.
    size: usize,
    /// None in a replay, which has all that came from the disk in its recording.
    disk: Option<Disk>,
    /// Those that the game has not been told of yet.
    problems: VecDeque<String>,
}

impl Store {
    pub fn open(cx: &Cx) -> Result<Self> {
        let (mut disk, mut problems) = (None, VecDeque::new());
        let values = cx.from_outside("values", || {
            if cx.run_info().replaying {
                return Ok(None);
            }
            let (opened, values) = Disk::open(cx, &mut problems)?;
            disk = Some(opened);
            Ok(Some(values))
        })?;
        let values = values.unwrap_or_default();
        let mut store = Self { size: format::total_size(&values), values, disk, problems };
        store.tell_problems(cx).map(|()| store)
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Refuses a value that the file has no room for, which would keep all others out of it too.
    pub fn set(&mut self, key: &str, value: Value) -> Result {
        let old = self.values.get(key).unwrap_or(&Value::Nil);
        if *old == value {
            return Ok(());
        }
        let size = self.size - format::size(key, old) + format::size(key, &value);
        if size > LARGEST.max(self.size) {
            bail!(
                "with it the saved data would be larger than 64 MiB; save less, or write a user:// file"
            );
        }
        self.size = size;
        match value {
            Value::Nil => self.values.remove(key),
            _ => self.values.insert(key.to_owned(), value.clone()),
        };
        if let Some(disk) = &mut self.disk {
            disk.change(key, value);
        }
        Ok(())
    }

    /// Has the changes written. What comes of that is told at the end of a frame.
    pub fn send_changes(&mut self) -> Result {
        self.disk.as_mut().map_or(Ok(()), Disk::send_changes)
    }

    pub fn end_frame(&mut self, cx: &Cx, wait: bool) -> Result {
        self.disk.as_mut().map_or(Ok(()), |disk| disk.end_frame(wait, &mut self.problems))?;
        self.tell_problems(cx)
    }

    pub fn end_run(&mut self, cx: &Cx) -> Result {
        self.disk.as_mut().map_or(Ok(()), |disk| disk.end_run(&mut self.problems))?;
        self.tell_problems(cx)
    }

    pub fn flush(&mut self, cx: &Cx) -> Result {
        let flushed = cx.from_outside::<bool>("flush", || {
            self.disk.as_mut().map_or(Ok(()), |disk| disk.flush(&mut self.problems)).map(|()| None)
        });
        self.tell_problems(cx).and(flushed.map(drop))
    }

    fn tell_problems(&mut self, cx: &Cx) -> Result {
        tell_problems(cx, "problem", || self.problems.pop_front())
    }
}

/// `name` is that of the problems in a recording.
pub fn tell_problems(cx: &Cx, name: &str, mut next: impl FnMut() -> Option<String>) -> Result {
    while let Some(message) = cx.from_outside(name, || Ok(next()))? {
        cx.warn(&message);
        let mut problem = StorageProblem::default();
        problem.message = message;
        cx.emit(problem)?;
    }
    Ok(())
}
