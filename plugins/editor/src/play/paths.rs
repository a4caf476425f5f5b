//! The path that a node took in a play, and the one that it would have taken with other values.

use std::ops::Range;

use copra::prelude::Vec2;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};

use super::recording::{Change, Recording, Run, Texts, step};
use crate::process::{Answered, Launcher, Process, Reply, Worker};

/// A node of a document, as the request `trace` names it.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub file: String,
    pub node: Json,
}

#[derive(Clone, PartialEq)]
pub struct Question {
    pub subject: Subject,
    pub frames: Range<u64>,
    /// Which play it is about.
    pub play: u64,
    /// The texts and the previews that replace the play's own edits from the first frame on.
    pub changes: Option<(Texts, Vec<Json>)>,
}

/// Answers one question at a time, and then the latest.
#[derive(Default)]
pub struct Trace {
    asked: Option<Question>,
    running: Option<(Worker, Reply<Vec<Vec2>>)>,
    points: Vec<Vec2>,
}

fn answer(
    process: &mut Process,
    recording: &Recording,
    question: &Question,
) -> Answered<Vec<Vec2>> {
    let (Question { subject, frames, changes, .. }, mut points) = (question, Vec::new());
    recording.advance(process, frames.start, step)?;
    let previews = changes.as_ref().map(|(_, previews)| previews);
    let mut trace = |process: &mut Process, frames: u64| {
        let Subject { file, node } = subject;
        let request = json!({ "type": "trace", "file": file, "node": node, "frames": frames, "changes": previews });
        let places = process.ask_or_none::<Vec<Option<[f32; 2]>>>(&request)?;
        points.extend(places.into_iter().flatten().flatten().map(Vec2::from_array));
        Ok(())
    };
    match changes {
        None => recording.advance(process, frames.end, trace)?,
        Some((texts, _)) => {
            let known = recording.texts_at(frames.start);
            for (file, text) in texts.iter().filter(|(file, text)| known.get(*file) != Some(text)) {
                let change = Change::Document(file.clone(), Some(text.clone()));
                process.ask_or_none::<IgnoredAny>(&change.request())?;
            }
            trace(process, frames.end - frames.start)?;
        }
    }
    Ok(points)
}

impl Trace {
    pub fn follow(&mut self, launcher: &Launcher, wanted: Option<(&Recording, Question)>) {
        let about = |question: &Question| (question.subject.clone(), question.play);
        if self.asked.as_ref().map(about) != wanted.as_ref().map(|(_, question)| about(question)) {
            *self = Self::default();
        }
        if let Some(points) = self.running.as_mut().and_then(|(_, reply)| reply.take()) {
            (self.running, self.points) = (None, points.unwrap_or_default());
        }
        let is_new = |(_, question): &(_, Question)| {
            self.running.is_none() && self.asked.as_ref() != Some(question)
        };
        let Some((recording, question)) = wanted.filter(is_new) else { return };
        self.asked = Some(question.clone());
        // What it prints has been in the console once already.
        let launcher = Launcher::new(&launcher.root, &launcher.flags);
        let run = Run {
            is_replay: true,
            flags: vec!["--headless", "--set=render.backend=noop"],
            ..Run::default()
        };
        let [started, recording] = [recording.clone(), recording.clone()];
        let worker =
            Worker::start(move |is_cancelled| started.start(&launcher, &run, is_cancelled));
        let reply = worker.run(move |process| answer(process, &recording, &question));
        self.running = Some((worker, reply));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// None for a node that does not move.
    pub fn points(&self) -> Option<&[Vec2]> {
        Some(&self.points[..]).filter(|points| points.iter().any(|point| *point != points[0]))
    }
}
