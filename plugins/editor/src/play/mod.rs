//! Playing the game in a process of its own, which always records.
//!
//! To rewind is to replay the recording without a window, up to the wanted frame. To play on from
//! there, a new process replays that far and then takes live input.

mod browser;
mod game;
mod opening;
mod paths;
mod polling;
mod recording;
mod saved_test;
mod snapshot;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use browser::Browser;
use copra::prelude::Vec2;
use copra::{Context, Result};
use game::{Game, send};
use opening::Opening;
pub use paths::Subject;
use paths::{Question, Trace};
use recording::{Change, Recording, Run, Texts, scratch_file, step};
pub use recording::{is_game, set_temp_folder};
pub use saved_test::SavingTest;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};
use snapshot::Snapshot;
pub use snapshot::{GamePicture, Interest, LiveNode, LiveProperties, MOST_NODES};

use crate::process::{Launcher, Log, Reply};

/// How many frames a path covers.
const PATH_FRAMES: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Stopped,
    Starting,
    Playing,
    Paused,
    /// An earlier frame shows, and the rest of the recording is still there.
    Rewound,
}

#[derive(Clone)]
pub struct Failure {
    pub frame: u64,
    pub message: String,
}

pub struct Play {
    launcher: Launcher,
    /// Whether the game gets no window. It then moves only when it is stepped.
    pub is_headless: bool,
    recording: Option<Recording>,
    /// It grows each time that the recording is replaced.
    number: u64,
    game: Option<Game>,
    opening: Option<Opening>,
    /// It plays apart from all else here, and is not recorded.
    pub browser: Option<Browser>,
    /// The open scenes and prefabs.
    texts: Texts,
    /// The frame that the game is at, and the recording's last.
    frame: u64,
    length: u64,
    /// Where a rewind is to end up, and whether it has set out for there.
    target: Option<(u64, bool)>,
    failure: Option<Failure>,
    interest: Interest,
    snapshot: Snapshot,
    /// The latest, until it is taken.
    pub picture: Option<GamePicture>,
    /// Why the game could not start, until it is taken.
    pub refusal: Option<String>,
    recorded: Trace,
    predicted: Trace,
}

impl Play {
    pub fn new(root: &Path, flags: &[String]) -> Self {
        Self {
            launcher: Launcher::new(root, flags),
            is_headless: false,
            recording: None,
            number: 0,
            game: None,
            opening: None,
            browser: None,
            texts: Texts::new(),
            frame: 0,
            length: 0,
            target: None,
            failure: None,
            interest: Interest::default(),
            snapshot: Snapshot::default(),
            picture: None,
            refusal: None,
            recorded: Trace::default(),
            predicted: Trace::default(),
        }
    }

    pub fn log(&self) -> &Log {
        &self.launcher.log
    }

    pub fn state(&self) -> State {
        match &self.game {
            _ if self.opening.is_some() => State::Starting,
            _ if self.target.is_some() => State::Rewound,
            None => State::Stopped,
            Some(game) if !game.is_live() => State::Rewound,
            Some(game) if !game.has_started => State::Starting,
            Some(game) if game.is_paused => State::Paused,
            Some(_) => State::Playing,
        }
    }

    /// The frame that shows, or that a rewind is on its way to.
    pub fn frame(&self) -> u64 {
        self.target.map_or(self.frame, |(frame, _)| frame)
    }

    /// The recording's last frame, if there is a recording.
    pub fn length(&self) -> Option<u64> {
        self.recording.as_ref().map(|_| self.length)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The frames after which the game was edited.
    pub fn edited_frames(&self) -> impl Iterator<Item = u64> {
        self.recording.iter().flat_map(|recording| &recording.edits).map(|(frame, _)| *frame)
    }

    pub fn nodes(&self) -> &[LiveNode] {
        &self.snapshot.nodes
    }

    pub fn properties(&self, id: &str) -> Option<&LiveProperties> {
        self.snapshot
            .properties
            .as_ref()
            .filter(|(of, _)| of == id)
            .map(|(_, properties)| properties)
    }

    pub fn is_busy(&self) -> bool {
        self.target.is_some()
            || self.opening.is_some()
            || self.browser.as_ref().is_some_and(|browser| browser.address.is_none())
            || self.game.as_ref().is_some_and(Game::is_busy)
            || self.recorded.is_busy()
            || self.predicted.is_busy()
    }

    fn live_run(&self, is_replay: bool) -> Result<Run> {
        let output =
            scratch_file().context("cannot make a file for the recording")?.into_temp_path();
        let flags =
            ["--watch"].into_iter().chain(self.is_headless.then_some("--headless")).collect();
        Ok(Run { is_replay, output: Some(Arc::new(output)), flags, ..Run::default() })
    }

    /// Ends the game, and forgets its recording.
    pub fn discard(&mut self) {
        self.stop();
        (self.recording, self.failure, self.frame, self.length) = (None, None, 0, 0);
        self.number += 1;
    }

    /// Plays from the start, with this first scene or else the config's.
    pub fn start(&mut self, scene: Option<String>) -> Result {
        let run = self.live_run(false)?;
        self.discard();
        self.log().begin();
        let file = run.output.clone().context("the game does not record")?;
        let recording = Recording { scene, file, texts: self.texts.clone(), edits: Vec::new() };
        self.game
            .insert(Game::start(&self.launcher, &recording, run))
            .run(&self.interest, |_| Ok(()));
        self.recording = Some(recording);
        Ok(())
    }

    /// Serves the game as its files are, and opens it in the user's browser.
    pub fn start_in_browser(&mut self) {
        self.log().begin();
        self.browser = Some(Browser::start(&self.launcher, !self.is_headless));
    }

    /// Takes a recording that was made elsewhere, and goes to its end.
    pub fn open(&mut self, file: &Path) -> Result {
        self.log().begin();
        let (opening, recording, length) = Opening::start(&self.launcher, file)?;
        self.discard();
        (self.opening, self.recording, self.length) = (Some(opening), Some(recording), length);
        Ok(())
    }

    /// Ends the game. Its recording can still be rewound.
    pub fn stop(&mut self) {
        self.opening = None;
        let was_recording = self.game.take().is_some_and(|game| game.is_live() && game.has_started);
        let last = self.recording.as_ref().and_then(Recording::last_frame);
        self.length = last.filter(|_| was_recording).unwrap_or(self.length);
        self.recording.take_if(|_| last.is_none() && self.length == 0);
        (self.frame, self.target, self.snapshot) = (self.length, None, Snapshot::default());
    }

    /// The live game. If an earlier frame shows, the game goes on from there, and is paused.
    fn live_game(&mut self) -> Result<&mut Game> {
        if self.state() == State::Rewound {
            let (frame, run) = (self.frame(), self.live_run(true)?);
            let recording = self.recording.clone().context("there is no recording")?;
            let game = self.game.insert(Game::start(&self.launcher, &recording, run));
            (game.texts, self.frame, self.target) = (recording.texts_at(frame), frame, None);
            game.run(&self.interest, move |process| {
                recording.advance(process, frame, step)?;
                send(process, "end_replay")?;
                for input in recording.releases_at(frame) {
                    process
                        .ask_or_none::<IgnoredAny>(&json!({ "type": "input", "input": input }))?;
                }
                Ok(())
            });
            self.pass_on_texts();
        }
        self.game.as_mut().context("the game is not running")
    }

    pub fn set_paused(&mut self, is_paused: bool) -> Result {
        let interest = self.interest.clone();
        self.live_game().map(|game| game.set_paused(&interest, is_paused))
    }

    /// Pauses, and runs one frame. After a rewind, that is the recording's next.
    pub fn step(&mut self) -> Result {
        if self.state() == State::Rewound && self.frame() < self.length {
            self.rewind(self.frame() + 1);
            return Ok(());
        }
        self.set_paused(true)?;
        self.game.iter_mut().for_each(|game| game.run(&self.interest, |process| step(process, 1)));
        Ok(())
    }

    /// Goes to a frame of the recording.
    pub fn rewind(&mut self, frame: u64) {
        if self.recording.is_none() || self.state() == State::Starting {
            return;
        }
        if let Some(game) = self.game.as_mut().filter(|game| game.is_live() && !game.is_paused) {
            game.set_paused(&self.interest, true);
        }
        if self.target.is_none_or(|(target, _)| target != frame) {
            self.target = Some((frame.min(self.length), false));
        }
    }

    /// Sends a request that changes the game, and keeps it with the recording.
    pub fn edit(&mut self, request: Json) -> Result {
        let interest = self.interest.clone();
        self.live_game().map(|game| game.edit(&interest, Change::Request(request)))
    }

    /// Sends any other request. One that `moves` the game makes it go on from the frame that shows.
    pub fn ask(&mut self, request: Json, moves: bool) -> Result<Reply<Json>> {
        if moves {
            self.live_game()?;
        }
        let game = self.game.as_mut().context("the game is not running")?;
        let reply = game.ask(request);
        game.run(&self.interest, |_| Ok(()));
        Ok(reply)
    }

    pub fn save_as_test(&self, name: &str) -> Result<SavingTest> {
        let recording = self.recording.as_ref().context("nothing has been played")?;
        SavingTest::start(&self.launcher, recording, self.length, name)
    }

    pub fn set_interest(&mut self, interest: Interest) {
        if std::mem::replace(&mut self.interest, interest.clone()) != interest && interest.is_shown
        {
            self.game.iter_mut().for_each(|game| game.run(&interest, |_| Ok(())));
        }
    }

    /// Has the live game looked at again.
    pub fn look(&mut self) {
        self.game
            .iter_mut()
            .filter(|game| game.is_live())
            .for_each(|game| game.look(&self.interest));
    }

    /// Gives the texts of the open scenes and prefabs. Their changes show in the running game.
    pub fn set_texts(&mut self, texts: Texts) {
        self.texts = texts;
        // A file that is opened now may be saved later, and a replay must find it as it was.
        for recording in self.recording.iter_mut() {
            let is_new = |file: &&String| !recording.texts.contains_key(*file);
            for file in self.texts.keys().filter(is_new).collect::<Vec<_>>() {
                let bytes = std::fs::read(self.launcher.root.join(file)).unwrap_or_default();
                let saved: Arc<str> =
                    copra::reflect::decode_text(&bytes).unwrap_or_default().into();
                self.game
                    .iter_mut()
                    .for_each(|game| drop(game.texts.insert(file.clone(), saved.clone())));
                recording.texts.insert(file.clone(), saved);
            }
        }
        self.pass_on_texts();
    }

    fn pass_on_texts(&mut self) {
        let Some(game) = self.game.as_mut().filter(|game| game.is_live()) else { return };
        let known = std::mem::replace(&mut game.texts, self.texts.clone());
        for file in known.keys().filter(|file| !self.texts.contains_key(*file)) {
            game.edit(&self.interest, Change::Document(file.clone(), None));
        }
        let is_same = |old: &Arc<str>, new: &Arc<str>| Arc::ptr_eq(old, new) || old == new;
        for (file, text) in &self.texts {
            if !known.get(file).is_some_and(|old| is_same(old, text)) {
                game.edit(&self.interest, Change::Document(file.clone(), Some(text.clone())));
            }
        }
    }

    /// Those after an earlier frame that shows, or else the recording's last.
    fn frames_of_paths(&self) -> Range<u64> {
        match self.frame() {
            frame if frame < self.length => frame..self.length.min(frame + PATH_FRAMES),
            frame => frame.saturating_sub(PATH_FRAMES)..frame,
        }
    }

    /// Has a node's paths worked out, if the texts or the `previews` make a difference.
    pub fn follow(&mut self, subject: Option<Subject>, previews: Vec<Json>) {
        let (frames, is_still) =
            (self.frames_of_paths(), !matches!(self.state(), State::Starting | State::Playing));
        let has_changes = |recording: &&Recording| {
            let known = recording.texts_at(frames.start);
            !previews.is_empty()
                || self.texts.iter().any(|(file, text)| known.get(file) != Some(text))
        };
        let wanted = subject.filter(|_| is_still && !frames.is_empty());
        let wanted = wanted
            .and_then(|subject| Some((self.recording.as_ref().filter(has_changes)?, subject)));
        let ask = |changes| {
            let (recording, subject) = wanted.clone()?;
            Some((
                recording,
                Question { subject, frames: frames.clone(), play: self.number, changes },
            ))
        };
        self.recorded.follow(&self.launcher, ask(None));
        self.predicted.follow(&self.launcher, ask(Some((self.texts.clone(), previews))));
    }

    /// Where the selected node would have gone with the values as they now are: a point a frame.
    pub fn predicted_path(&self) -> Option<&[Vec2]> {
        self.predicted.points()
    }

    /// Where it did go in the same frames.
    pub fn recorded_path(&self) -> Option<&[Vec2]> {
        self.recorded.points()
    }
}
