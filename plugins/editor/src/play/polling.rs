//! Taking in what the game's process has done, and carrying a rewind forward.

use std::sync::Arc;

use super::browser::Browser;
use super::game::Game;
use super::opening::Opening;
use super::recording::{Change, Run, step};
use super::snapshot::Snapshot;
use super::{Failure, Play};
use crate::process::{Fault, Launcher, Level};

impl Play {
    fn take_snapshot(&mut self, edit: Option<(u64, Change)>, mut snapshot: Snapshot) {
        let Some((game, recording)) = self.game.as_mut().zip(self.recording.as_mut()) else {
            return;
        };
        let (status, is_first) =
            (&snapshot.status, !std::mem::replace(&mut game.has_started, true));
        self.frame = status.frame;
        if let Some(output) = &game.output {
            if is_first {
                // What came after the frame that it goes on from has now never happened.
                recording.file = Arc::clone(output);
                recording.edits.retain(|(frame, _)| *frame < status.frame);
                self.number += 1;
            }
            recording.edits.extend(edit);
            self.length = status.frame;
            let failed = status.failed_at.zip(status.error.clone());
            self.failure = failed.map(|(frame, message)| Failure { frame, message });
        }
        let has_quit = status.quit && game.is_live();
        self.picture = snapshot.picture.take().or(self.picture.take());
        self.snapshot = snapshot;
        if has_quit {
            self.stop();
        }
    }

    fn note_end(&mut self, fault: &Fault) {
        let has_run = self.game.as_ref().is_some_and(|game| game.has_started);
        let was_live = self.game.as_ref().is_some_and(Game::is_live);
        let has_failed = !matches!(fault, Fault::Ended(Some(status)) if status.success());
        let has_crashed =
            has_failed && !matches!(fault, Fault::Ended(Some(status)) if status.code() == Some(1));
        self.stop();
        if has_crashed {
            self.log().add(Level::Error, format!("the game has stopped, since {fault}"));
        }
        let message = self.log().take_error().unwrap_or(fault.to_string());
        if !has_run && has_failed {
            self.refusal = Some(message);
        } else if was_live && has_crashed {
            self.failure = Some(Failure { frame: self.length + 1, message });
        }
    }

    /// Shows the last frame of a recording that has been opened.
    fn finish_opening(&mut self) {
        let Some(outcome) = self.opening.as_mut().and_then(Opening::take) else { return };
        let has_run = self.opening.take().is_some_and(|opening| opening.has_run);
        match outcome {
            Ok(status) => {
                self.length = status.frame;
                let failed = status.failed_at.zip(status.error);
                self.failure = failed.map(|(frame, message)| Failure { frame, message });
            }
            Err(fault) if has_run => {
                let message = format!("the game has stopped, since {fault}");
                self.log().add(Level::Error, &message);
                self.failure = Some(Failure { frame: self.length, message });
                self.length = self.length.saturating_sub(1);
            }
            Err(fault) => {
                self.refusal = Some(self.log().take_error().unwrap_or(fault.to_string()));
                self.discard();
            }
        }
        self.rewind(self.length);
    }

    fn go_to_target(&mut self) {
        let is_busy = self.game.as_ref().is_some_and(Game::is_busy);
        let Some((frame, has_set_out)) = self.target.take_if(|_| !is_busy) else { return };
        let is_there = self.frame == frame && self.game.is_some();
        let Some(recording) = self.recording.clone().filter(|_| !has_set_out && !is_there) else {
            return;
        };
        self.game.take_if(|game| game.is_live() || self.frame > frame);
        let game = self.game.get_or_insert_with(|| {
            // What it prints has been in the console once already.
            let launcher = Launcher::new(&self.launcher.root, &self.launcher.flags);
            Game::start(
                &launcher,
                &recording,
                Run { is_replay: true, flags: vec!["--headless"], ..Run::default() },
            )
        });
        game.run(&self.interest, move |process| recording.advance(process, frame, step));
        self.target = Some((frame, true));
    }

    /// Takes in what has arrived.
    pub fn poll(&mut self) {
        while let Some(done) = self.game.as_mut().and_then(Game::take_done) {
            match done {
                Ok((edit, snapshot)) => self.take_snapshot(edit, snapshot),
                Err(fault) => self.note_end(&fault),
            }
        }
        if let Some(Err(fault)) = self.browser.as_mut().map(Browser::poll) {
            self.browser = None;
            self.refusal = Some(self.log().take_error().unwrap_or(fault.to_string()));
        }
        self.finish_opening();
        self.go_to_target();
    }
}
