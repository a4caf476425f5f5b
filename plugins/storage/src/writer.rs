//! The thread that writes, so that a slow disk does not hold up a frame.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use copra::prelude::*;

use crate::file::{Content, SaveFile};
use crate::format::Values;

/// What came of one write.
pub struct Report {
    /// Says that a damaged file was set aside.
    pub set_aside: Option<String>,
    pub outcome: Result,
    batches: usize,
}

pub struct Writer {
    batches: Sender<Values>,
    reports: Receiver<Report>,
    unanswered: usize,
}

impl Writer {
    pub fn start(file: SaveFile, known: Values) -> Result<Self> {
        let (batches, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let worker = Worker { file, known, unsaved: Values::new() };
        thread::Builder::new().name("storage".into()).spawn(move || worker.run(&inbox, &outbox))?;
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
        Ok(received.ok().inspect(|report| self.unanswered -= report.batches))
    }
}

const GONE: &str = "the thread that writes saved data has failed";

struct Worker {
    file: SaveFile,
    /// What the file last held, to go on from if it is lost or damaged during the run.
    known: Values,
    unsaved: Values,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Values>, outbox: &Sender<Report>) {
        while let Ok(first) = inbox.recv() {
            let (mut batches, mut set_aside) = (0, None);
            for changes in std::iter::once(first).chain(inbox.try_iter()) {
                self.unsaved.extend(changes);
                batches += 1;
            }
            let outcome = self.write(&mut set_aside);
            if outbox.send(Report { set_aside, outcome, batches }).is_err() {
                return;
            }
        }
    }

    /// Reads the file afresh, so as to keep what another run has saved meanwhile.
    fn write(&mut self, set_aside: &mut Option<String>) -> Result {
        let locked = self.file.lock()?;
        match self.file.read()? {
            Content::Sound(values) => self.known = values,
            Content::Damaged(why) => *set_aside = Some(locked.set_aside(&why)?),
            Content::Missing => {}
        }
        self.known.extend(self.unsaved.clone());
        self.known.retain(|_, value| *value != Value::Nil);
        locked.replace(&self.known)?;
        self.unsaved.clear();
        Ok(())
    }
}
