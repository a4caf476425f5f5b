//! Writing a recording. Each line goes to the system whole, so a killed run loses none.

use std::collections::BTreeMap;

use copra::{Context, Result, Value};

use super::format::{Fingerprint, Header, Line};

/// Hashing takes time for every node, so a player's recording has the state only this often.
const SPARSE_FRAMES: u64 = 60;

/// Where a platform keeps a recording.
pub trait RecordingStore {
    /// Takes a line, with its newline.
    fn append(&mut self, line: &str) -> Result;

    /// Gives the player a file of the first `length` bytes and then `ending`, and says where it
    /// is. `name` has no extension.
    fn hand_over(&mut self, name: &str, length: u64, ending: &str) -> Result<String>;
}

pub struct Recorder {
    store: Box<dyn RecordingStore>,
    /// The bytes at which a player's recording ends. A developer's has none.
    pub limit: Option<u64>,
    /// Whether it takes no more lines.
    pub has_stopped: bool,
    length: u64,
    /// The last frame that has ended, and the length at its end.
    whole: Option<(u32, u64)>,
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
    pub fn new(
        store: Box<dyn RecordingStore>,
        header: &Header,
        limit: Option<u64>,
    ) -> Result<Self> {
        let mut recorder = Self {
            store,
            limit,
            has_stopped: false,
            length: 0,
            whole: None,
            usual_step: header.fps.recip(),
            line: Line::default(),
            unanswered: BTreeMap::new(),
            running: Some(0),
        };
        recorder.append(&header.write())?;
        Ok(recorder)
    }

    fn append(&mut self, line: &str) -> Result {
        self.store.append(line)?;
        self.length += line.len() as u64;
        Ok(())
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
        self.append(&line.write())
    }

    pub fn wants_state(&self, frame: u64) -> bool {
        !self.has_stopped && (self.limit.is_none() || frame.is_multiple_of(SPARSE_FRAMES))
    }

    pub fn end_frame(&mut self, frame: u64, state: Option<Fingerprint>) -> Result {
        let is_full = self.limit.is_some_and(|limit| self.length >= limit);
        (self.line.state, self.line.end, self.running) = (state, is_full, None);
        self.unanswered.clear();
        self.write_line(frame)?;
        (self.whole, self.has_stopped) = (Some((frame as u32, self.length)), is_full);
        if is_full {
            log::warn!("the recording has reached game.record_limit, and ends at frame {frame}");
        }
        Ok(())
    }

    /// The frame that is running is left out, since a replay of half a frame would differ.
    pub fn hand_over(&mut self, name: &str) -> Result<String> {
        let (frame, length) = self.whole.context("no whole frame has been recorded yet")?;
        self.store.hand_over(name, length, &Line { frame, end: true, ..Line::default() }.write())
    }
}
