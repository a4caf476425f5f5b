//! The points of a frame at which the outside world enters, recorded or replayed.

use std::path::Path;

use copra::{Error, Result, Value};
use glam::UVec2;

use super::{Engine, HOST};
use crate::replay::{Header, Player, Recorder};

#[derive(Default)]
pub struct Tape {
    pub player: Option<Player>,
    recorder: Option<Recorder>,
}

impl Engine {
    /// To be called when the framebuffer has its size, and before anything is started.
    pub fn start_recording(&self, file: &Path, fps: Option<f64>) -> Result {
        let tape = &mut *self.tape.borrow_mut();
        let header = Header {
            game: Some(self.info.game.clone()),
            seed: self.info.seed,
            fps: fps.or(tape.player.as_ref().map(|it| it.header.fps)).unwrap_or(60.0),
            size: Some(self.fit().pixels),
            exact: true,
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

    fn outside_name(&self, plugin: usize, name: &str) -> String {
        format!("{}.{name}", self.plugin_id(plugin))
    }

    pub fn replay_outside(&self, plugin: usize, name: &str) -> Option<Value> {
        let answer =
            self.tape.borrow_mut().player.as_mut()?.answer(&self.outside_name(plugin, name))?;
        self.record_outside(plugin, name, || answer.clone());
        Some(answer)
    }

    pub fn record_outside(&self, plugin: usize, name: &str, answer: impl FnOnce() -> Value) {
        self.with_recorder(|recorder| recorder.note(self.outside_name(plugin, name), answer()));
    }

    /// Ends a frame.
    pub(super) fn tape_state(&self) {
        let tape = self.tape.borrow();
        if tape.recorder.is_none() && tape.player.as_ref().is_none_or(|it| it.now.state.is_none()) {
            return;
        }
        drop(tape);
        let (frame, state) = (self.clock.borrow().time.frame, self.fingerprint());
        self.with_recorder(|recorder| {
            recorder.line.state = Some(state);
            recorder.write_line(frame)
        });
        let compared = self.tape.borrow_mut().player.as_mut().map_or(Ok(()), |player| {
            player.compare(frame, state)?;
            let (name, last) = (&player.name, player.last_frame());
            match self.quitting.get() && player.is_exact() && frame < last {
                true => Err(Error::new(format!(
                    "{name}: the game quit at frame {frame}, but the recording goes on to {last}"
                ))),
                false => Ok(()),
            }
        });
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
