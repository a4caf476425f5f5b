//! Writing a recording. Each line goes to the system whole, so a killed run loses none.

use std::collections::BTreeMap;

use copra::{Context, Result, Value};

use super::format::{Header, Line};

/// Hands a line, with its newline, to the system.
pub type WriteLine = Box<dyn FnMut(&str) -> Result>;

pub struct Recorder {
    write: WriteLine,
    /// The step of a frame that gives none.
    pub usual_step: f64,
    /// What has not been written yet.
    pub line: Line,
    /// For each name, how often it has had no answer since its last in this frame.
    unanswered: BTreeMap<String, usize>,
    /// The frame that is running. The start of the game belongs to frame 0.
    pub running: Option<u64>,
}

impl Recorder {
    pub fn new(mut write: WriteLine, header: &Header) -> Result<Self> {
        write(&header.write())?;
        let (usual_step, line) = (header.fps.recip(), Line::default());
        Ok(Self { write, usual_step, line, unanswered: BTreeMap::new(), running: Some(0) })
    }

    /// An answer is written at once, since it may be what the run then fails or dies of.
    pub fn note(&mut self, name: String, answer: Value) -> Result {
        let gaps = self.unanswered.entry(name.clone()).or_default();
        if answer == Value::Nil {
            *gaps += 1;
            return Ok(());
        }
        let answers = self.line.outside.entry(name).or_default();
        answers.extend(std::iter::repeat_n(Value::Nil, std::mem::take(gaps)).chain([answer]));
        self.running.map_or(Ok(()), |frame| self.write_line(frame))
    }

    pub fn write_line(&mut self, frame: u64) -> Result {
        let mut line = std::mem::take(&mut self.line);
        line.frame = frame.try_into().ok().context("the recording is too long")?;
        if line.state.is_some() {
            self.unanswered.clear();
            self.running = None;
        }
        (self.write)(&line.write())
    }
}
