//! Writing a recording. Each line goes to the system whole, so a killed run loses none.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use copra::{Context, Result, Value};

use super::format::{Header, Line};
use crate::paths;

pub struct Recorder {
    file: File,
    doing: String,
    /// The step of a frame that gives none.
    pub usual_step: f64,
    /// What has not been written yet.
    pub line: Line,
    /// For each name, how often it has had no answer since its last in this frame.
    unanswered: BTreeMap<String, usize>,
}

impl Recorder {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let doing = format!("cannot write {}", paths::shown(path));
        let mut file = File::create(path).context(&doing)?;
        file.write_all(header.write().as_bytes()).context(&doing)?;
        let (usual_step, line) = (header.fps.recip(), Line::default());
        Ok(Self { file, doing, usual_step, line, unanswered: BTreeMap::new() })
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
        self.file.write_all(line.write().as_bytes()).context(&self.doing)
    }
}
