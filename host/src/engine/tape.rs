//! The points of a frame at which the outside world enters, recorded or replayed.

use std::path::Path;

use copra::{Result, Value};
use glam::UVec2;
use rustc_hash::FxHashSet;

use super::{Engine, HOST};
use crate::file_system::user::UserPath;
use crate::replay::{Header, Player, RELEASE, Recorder};

#[derive(Default)]
pub struct Tape {
    pub player: Option<Player>,
    recorder: Option<Recorder>,
    /// The files in the data folder whose content a replay knows by now.
    pub known_files: FxHashSet<UserPath>,
}

impl Tape {
    pub fn is_running(&self) -> bool {
        self.player.is_some() || self.recorder.is_some()
    }
}

impl Engine {
    /// To be called when the framebuffer has its size, and before anything is started.
    pub fn start_recording(&self, file: &Path, fps: Option<f64>) -> Result {
        let tape = &mut *self.tape.borrow_mut();
        let header = Header {
            release: RELEASE.to_owned(),
            game: Some(self.info.game.clone()),
            seed: self.info.seed,
            fps: fps.or(tape.player.as_ref().map(|it| it.header.fps)).unwrap_or(60.0),
            size: Some(self.fit().pixels),
            exact: true,
            tolerant: self.tolerated.borrow().is_some(),
        };
        tape.recorder = Some(Recorder::create(file, &header)?);
        Ok(())
    }

    pub fn has_played_out(&self) -> bool {
        let frame = self.clock.borrow().time.frame;
        self.tape.borrow().player.as_ref().is_some_and(|player| frame >= player.last_frame())
    }

    fn with_recorder(&self, body: impl FnOnce(&mut Recorder) -> Result) {
        let recorded = self.tape.borrow_mut().recorder.as_mut().map_or(Ok(()), body);
        if let Err(error) = recorded {
            self.tape.borrow_mut().recorder = None;
            self.report(HOST, error);
        }
    }

    pub(super) fn tape_resize(&self, pixels: UVec2) {
        if let Some(recorder) = &mut self.tape.borrow_mut().recorder {
            recorder.line.resize.push(pixels);
        }
    }

    /// Begins a frame, and gives how long it lasts.
    pub(super) fn tape_step(&self, mut seconds: f64) -> f64 {
        let frame = self.clock.borrow().next_frame();
        let sizes = self.tape.borrow_mut().player.as_mut().map(|player| {
            player.cue(frame);
            if frame > 0 {
                seconds = player.now.dt.unwrap_or(player.header.fps.recip());
            }
            std::mem::take(&mut player.now.resize)
        });
        sizes.into_iter().flatten().for_each(|pixels| self.resize(pixels));
        if let Some(recorder) = &mut self.tape.borrow_mut().recorder {
            recorder.running = Some(frame);
            recorder.line.dt = (frame > 0 && seconds != recorder.usual_step).then_some(seconds);
        }
        seconds
    }

    pub(super) fn tape_input(&self) {
        if let Some(player) = &mut self.tape.borrow_mut().player {
            let queue = &mut self.input.borrow_mut().queue;
            // What plugins inject is in an exact recording already.
            queue.retain(|_| !player.is_exact());
            queue.append(&mut player.now.input);
        }
        self.with_recorder(|recorder| {
            recorder.line.input.clone_from(&self.input.borrow().queue);
            // Written ahead of the frame, so that input which kills the process is not lost.
            let (is_due, frame) = (!recorder.line.input.is_empty(), self.clock.borrow().time.frame);
            if is_due { recorder.write_line(frame) } else { Ok(()) }
        });
    }

    pub(super) fn tape_preloads(&'static self) {
        let exact = self
            .tape
            .borrow()
            .player
            .as_ref()
            .and_then(|it| it.is_exact().then_some(it.now.loaded));
        let is_paced = self.info.headless || self.info.replaying;
        let finished = self.finish_preloads(exact.or(is_paced.then_some(1)));
        if let Some(recorder) = &mut self.tape.borrow_mut().recorder {
            recorder.line.loaded = finished;
        }
    }

    pub fn replay_outside(&self, plugin: usize, name: &str) -> Option<Value> {
        self.tape.borrow().player.as_ref()?;
        let name = format!("{}.{name}", self.plugin_id(plugin));
        self.replayed(&name).inspect(|answer| self.record(&name, || answer.clone()))
    }

    pub fn record_outside(&self, plugin: usize, name: &str, answer: impl FnOnce() -> Value) {
        self.with_recorder(|it| it.note(format!("{}.{name}", self.plugin_id(plugin)), answer()));
    }

    /// The next answer under a name, if a replay has it.
    pub(super) fn replayed(&self, name: &str) -> Option<Value> {
        self.tape.borrow_mut().player.as_mut()?.answer(name)
    }

    pub(super) fn record(&self, name: &str, answer: impl FnOnce() -> Value) {
        self.with_recorder(|recorder| recorder.note(name.to_owned(), answer()));
    }

    /// Says in the recording that the run was not killed, with what its last callbacks took in.
    pub(super) fn tape_end(&self) {
        self.with_recorder(|recorder| {
            recorder.line.end = true;
            recorder.write_line(self.clock.borrow().time.frame)
        });
    }

    /// Ends a frame.
    pub(super) fn tape_state(&self) {
        let tape = self.tape.borrow();
        let is_compared = tape.player.as_ref().is_some_and(|it| it.now.state.is_some());
        let is_wanted = is_compared || tape.recorder.is_some();
        drop(tape);
        let (frame, state) =
            (self.clock.borrow().time.frame, is_wanted.then(|| self.fingerprint()));
        self.with_recorder(|recorder| {
            recorder.line.state = state;
            recorder.write_line(frame)
        });
        let compare = |player: &mut Player| player.compare(frame, state, self.quitting.get());
        let compared = self.tape.borrow_mut().player.as_mut().map_or(Ok(()), compare);
        if let Err(error) = compared {
            // In a window it plays on, since what follows may show what went wrong, and into a new
            // recording, which may be meant to replace this one.
            let ends = self.info.headless && self.tape.borrow().recorder.is_none();
            self.set_notice("replay", Some(error.to_string()));
            self.quitting.set(self.quitting.get() || ends);
            self.report(HOST, error);
        }
    }
}
