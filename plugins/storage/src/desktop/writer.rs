//! The thread that writes, so that a slow disk does not hold up a frame.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use copra::prelude::*;

use super::file::SaveFile;
use crate::format::Values;
use crate::medium::{Report, Saver};

pub struct Writer {
    batches: Sender<Values>,
    /// Each with the number of batches that it answers.
    reports: Receiver<(Report, usize)>,
    unanswered: usize,
}

impl Writer {
    pub fn start(file: SaveFile, known: Values) -> Result<Self> {
        let (batches, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let mut saver = Saver::new(file, known);
        let work = move || {
            while let Ok(first) = inbox.recv() {
                let waiting: Vec<Values> = std::iter::once(first).chain(inbox.try_iter()).collect();
                let count = waiting.len();
                if outbox.send((saver.save(waiting.into_iter().flatten()), count)).is_err() {
                    return;
                }
            }
        };
        thread::Builder::new().name("storage".into()).spawn(work)?;
        Ok(Self { batches, reports, unanswered: 0 })
    }

    /// Has these changes written, along with any that failed before. Nil removes a key.
    pub fn send(&mut self, changes: Values) -> Result {
        self.batches.send(changes).ok().context(GONE)?;
        self.unanswered += 1;
        Ok(())
    }

    /// The next report. With `wait`, there is none only when all that was sent is answered.
    pub fn report(&mut self, wait: bool) -> Result<Option<Report>> {
        let received = match (self.unanswered, wait) {
            (0, _) => return Ok(None),
            (_, true) => self.reports.recv().map_err(TryRecvError::from),
            (_, false) => self.reports.try_recv(),
        };
        if received.as_ref().is_err_and(|error| *error == TryRecvError::Disconnected) {
            bail!("{GONE}");
        }
        let Ok((report, batches)) = received else { return Ok(None) };
        self.unanswered -= batches;
        Ok(Some(report))
    }
}

const GONE: &str = "the thread that writes saved data has failed";
