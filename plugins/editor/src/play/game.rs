//! The process that plays the game, or that replays it to show an earlier frame.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};
use tempfile::TempPath;

use super::recording::{Change, Recording, Run, Texts};
use super::snapshot::{Interest, Snapshot};
use crate::process::{Answered, Fault, Launcher, Level, Log, Process, Reply, Worker};

/// What a job has come to: the frame after which it made an edit, and the game as it then was.
pub type Done = (Option<(u64, Change)>, Snapshot);

pub struct Game {
    worker: Worker,
    /// Each with whether the user waits for it.
    jobs: VecDeque<(Reply<Done>, bool)>,
    log: Log,
    has_window: bool,
    /// Where it records. Only a replay that cannot be played has none.
    pub output: Option<Arc<TempPath>>,
    pub has_started: bool,
    pub is_paused: bool,
    /// The texts that it has been given.
    pub texts: Texts,
}

pub fn send(process: &mut Process, name: &str) -> Answered<()> {
    process.ask::<IgnoredAny>(&json!({ "type": name })).map(drop)
}

impl Game {
    pub fn start(launcher: &Launcher, recording: &Recording, run: Run) -> Self {
        let (launcher, recording) = (launcher.clone(), recording.clone());
        Self {
            jobs: VecDeque::new(),
            log: launcher.log.clone(),
            has_window: !run.flags.contains(&"--headless"),
            output: run.output.clone(),
            has_started: false,
            is_paused: run.is_replay,
            texts: recording.texts.clone(),
            worker: Worker::start(move |is_cancelled| {
                recording.start(&launcher, &run, is_cancelled)
            }),
        }
    }

    pub fn is_live(&self) -> bool {
        self.output.is_some()
    }

    fn add_job(
        &mut self,
        (interest, is_awaited): (&Interest, bool),
        job: impl FnOnce(&mut Process) -> Answered<Option<(u64, Change)>> + Send + 'static,
    ) {
        let (interest, has_window) = (interest.clone(), self.has_window);
        let job = move |process: &mut Process| {
            Ok((job(process)?, Snapshot::take(process, &interest, has_window)?))
        };
        self.jobs.push_back((self.worker.run(job), is_awaited));
    }

    pub fn run(
        &mut self,
        interest: &Interest,
        job: impl FnOnce(&mut Process) -> Answered<()> + Send + 'static,
    ) {
        self.add_job((interest, true), |process| job(process).map(|()| None));
    }

    /// Looks at the game, unless a job is about to.
    pub fn look(&mut self, interest: &Interest) {
        if self.jobs.is_empty() {
            self.add_job((interest, false), |_| Ok(None));
        }
    }

    pub fn set_paused(&mut self, interest: &Interest, is_paused: bool) {
        self.is_paused = is_paused;
        self.run(interest, move |process| {
            send(process, if is_paused { "pause" } else { "resume" })
        });
    }

    /// The game is paused for it, so that it is known after which frame it was made.
    pub fn edit(&mut self, interest: &Interest, change: Change) {
        let (is_paused, log) = (self.is_paused, self.log.clone());
        self.add_job((interest, true), move |process| {
            let frame = process.ask(&json!({ "type": "pause" }))?;
            match process.ask::<IgnoredAny>(&change.request()) {
                Err(refusal @ Fault::Refused(_)) => log.add(Level::Error, refusal.to_string()),
                answer => drop(answer?),
            }
            if !is_paused {
                send(process, "resume")?;
            }
            Ok(Some((frame, change)))
        });
    }

    pub fn ask(&self, request: Json) -> Reply<Json> {
        self.worker.run(move |process| process.ask(&request))
    }

    pub fn take_done(&mut self) -> Option<Answered<Done>> {
        let done = self.jobs.front_mut()?.0.take_answer()?;
        self.jobs.pop_front();
        Some(done)
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.iter().any(|(_, is_awaited)| *is_awaited)
    }
}
