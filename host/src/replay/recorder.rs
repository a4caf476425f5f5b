//! Writing a recording. Each line goes to the system whole, so a killed run loses none.

use std::collections::BTreeMap;
use std::path::Path;

use copra::{Context, Result, Value};

use super::format::{Header, Line};
use crate::line_file::LineFile;

pub struct Recorder {
    file: LineFile,
    /// The step of a frame that gives none.
    pub usual_step: f64,
    /// What has not been written yet.
    pub line: Line,
    /// For each name, how often it has had no answer since its last in this frame.
    unanswered: BTreeMap<String, usize>,
}

impl Recorder {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let mut file = LineFile::create(path)?;
        file.write(&header.write())?;
        let (usual_step, line) = (header.fps.recip(), Line::default());
        Ok(Self { file, usual_step, line, unanswered: BTreeMap::new() })
    }

    pub fn note(&mut self, name: String, answer: Value) {
        let gaps = self.unanswered.entry(name.clone()).or_default();
        if answer == Value::Nil {
            *gaps += 1;
        } else {
            let answers = self.line.outside.entry(name).or_default();
            answers.extend(std::iter::repeat_n(Value::Nil, std::mem::take(gaps)).chain([answer]));
        }
    }

    pub fn write_line(&mut self, frame: u64) -> Result {
        let mut line = std::mem::take(&mut self.line);
        line.frame = frame.try_into().ok().context("the recording is too long")?;
        if line.state.is_some() {
            self.unanswered.clear();
        }
        self.file.write(&line.write())
    }
}
