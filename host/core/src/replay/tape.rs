//! The points of a frame at which the outside world enters, recorded or replayed.

use std::cell::RefCell;
use std::fmt;

use copra::records::{Outside, RawInput, RunInfo};
use copra::{Context, Error, Result, Value};
use glam::UVec2;

use super::{Fingerprint, Header, Player, RELEASE, Recorder, RecordingStore};
use crate::clock::Clock;
use crate::failures::Failures;
use crate::ids::HOST;

pub struct Tape {
    pub failures: &'static Failures,
    pub clock: &'static RefCell<Clock>,
    pub player: RefCell<Option<Player>>,
    recorder: RefCell<Option<Recorder>>,
}

impl Tape {
    pub fn new(failures: &'static Failures, clock: &'static RefCell<Clock>) -> Self {
        Self { failures, clock, player: RefCell::default(), recorder: RefCell::default() }
    }

    /// To be called when the framebuffer has its size, and before anything is started. A
    /// recording with a `limit` in bytes is one for the player, which costs the game little.
    pub fn start_recording(
        &self,
        store: Box<dyn RecordingStore>,
        info: &RunInfo,
        size: UVec2,
        fps: Option<f64>,
        limit: Option<u64>,
    ) -> Result {
        let header = Header {
            release: RELEASE.to_owned(),
            game: Some(info.game.clone()),
            seed: info.seed,
            fps: fps.or(self.player.borrow().as_ref().map(|it| it.header.fps)).unwrap_or(60.0),
            size: Some(size),
            exact: true,
            tolerant: self.failures.tolerates_errors(),
            sparse: limit.is_some(),
        };
        self.recorder.replace(Some(Recorder::new(store, &header, limit)?));
        Ok(())
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.borrow().as_ref().is_some_and(|recorder| !recorder.has_stopped)
    }

    /// Whether there is one to hand over, though it may have stopped.
    pub fn has_recording(&self) -> bool {
        self.recorder.borrow().is_some()
    }

    /// Gives the player the recording so far, and says where it is.
    pub fn hand_over(&self, name: &str) -> Result<String> {
        let recorder = &mut *self.recorder.borrow_mut();
        let recorder = recorder.as_mut().context(
            "this run is not being recorded; set game.record in the config, or call \
             set_records_next_run and start the game again",
        )?;
        recorder.hand_over(name)
    }

    pub fn is_replaying(&self) -> bool {
        self.player.borrow().is_some()
    }

    fn frame(&self) -> u64 {
        self.clock.borrow().time.frame
    }

    pub fn replay_has_ended(&self) -> bool {
        self.player.borrow().as_ref().is_some_and(|player| self.frame() >= player.last_frame())
    }

    fn with_recorder(&self, body: impl FnOnce(&mut Recorder) -> Result) {
        let mut held = self.recorder.borrow_mut();
        let Some(recorder) = held.as_mut().filter(|it| !it.has_stopped) else { return };
        let Err(error) = body(recorder) else { return };
        recorder.has_stopped = true;
        // A full disk is no reason to stop a player's game.
        if recorder.limit.is_some() {
            return log::warn!("the recording ends here: {error}");
        }
        drop(held);
        self.failures.report(HOST, error);
    }

    pub fn note_resize(&self, pixels: UVec2) {
        self.with_recorder(|recorder| {
            recorder.line.resize.push(pixels);
            Ok(())
        });
    }

    /// Gives how long the next frame lasts, and the sizes that the framebuffer takes before it.
    pub fn begin_frame(&self, mut seconds: f64) -> (f64, Vec<UVec2>) {
        let (frame, mut sizes) = (self.clock.borrow().next_frame(), Vec::new());
        if let Some(player) = &mut *self.player.borrow_mut() {
            player.prepare_frame(frame);
            if frame > 0 {
                seconds = player.now.dt.unwrap_or(player.header.fps.recip());
            }
            sizes = std::mem::take(&mut player.now.resize);
        }
        if let Some(recorder) = &mut *self.recorder.borrow_mut() {
            recorder.running = Some(frame);
            recorder.line.dt = (frame > 0 && seconds != recorder.usual_step).then_some(seconds);
        }
        (seconds, sizes)
    }

    /// Puts a replay's input in the frame's queue, and records what is in that.
    pub fn pass_input(&self, queue: &mut Vec<RawInput>) {
        if let Some(player) = &mut *self.player.borrow_mut() {
            // What plugins inject is in an exact recording already.
            queue.retain(|_| !player.is_exact());
            queue.append(&mut player.now.input);
        }
        self.with_recorder(|recorder| {
            recorder.line.input.clone_from(queue);
            // Written ahead of the frame, so that input which kills the process is not lost.
            if queue.is_empty() { Ok(()) } else { recorder.write_line(self.frame()) }
        });
    }

    /// Has `finish` take in preloaded files, as many as were recorded if that is known, and records
    /// how many it did.
    pub fn pass_loads(&self, finish: impl FnOnce(Option<u32>) -> u32) {
        let exact =
            self.player.borrow().as_ref().filter(|it| it.is_exact()).map(|it| it.now.loaded);
        let finished = finish(exact);
        self.recorder.borrow_mut().iter_mut().for_each(|it| it.line.loaded = finished);
    }

    /// The next answer under a name, if a replay has it.
    pub fn replayed(&self, name: impl fmt::Display) -> Option<Value> {
        let answer = self.player.borrow_mut().as_mut()?.answer(&name.to_string())?;
        self.record(name, || answer.clone());
        Some(answer)
    }

    pub fn record(&self, name: impl fmt::Display, answer: impl FnOnce() -> Value) {
        self.with_recorder(|recorder| recorder.note(name.to_string(), answer()));
    }

    /// What `ask` gives, or what it gave at this point of the recording that is being replayed.
    pub fn pass_answer(&self, name: &str, ask: impl FnOnce() -> Result<Value>) -> Result<Value> {
        let replayed = self.player.borrow_mut().as_mut().and_then(|player| player.answer(name));
        if let Some(answer) = replayed.filter(|answer| *answer != Value::Nil) {
            self.record(name, || answer.clone());
            let Outside { value, error } = answer.to()?;
            return error.map_or(Ok(value), |error| Err(Error::new(error)));
        }
        let answer = ask();
        self.record(name, || match &answer {
            Ok(Value::Nil) => Value::Nil,
            Ok(value) => Value::record().with("value", value.clone()),
            Err(error) => Value::record().with("error", error.to_string()),
        });
        answer
    }

    /// Records the state at the end of a frame, and fails if a replay's differs.
    pub fn end_frame(&self, state: impl FnOnce() -> Fingerprint, has_quit: bool) -> Result {
        let is_compared = self.player.borrow().as_ref().is_some_and(|it| it.now.state.is_some());
        let is_kept =
            self.recorder.borrow().as_ref().is_some_and(|it| it.wants_state(self.frame()));
        let state = (is_compared || is_kept).then(state);
        self.with_recorder(|recorder| recorder.end_frame(self.frame(), state));
        let compare = |player: &mut Player| player.compare(self.frame(), state, has_quit);
        self.player.borrow_mut().as_mut().map_or(Ok(()), compare)
    }

    /// Says in the recording that the run was not killed, with what its last callbacks took in.
    pub fn end_run(&self) {
        self.with_recorder(|recorder| {
            recorder.line.end = true;
            recorder.write_line(self.frame())
        });
    }
}
