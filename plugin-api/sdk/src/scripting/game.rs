//! A game that a script engine runs.

use std::cell::Cell;

use copra_abi::events::{Event as RawEvent, Flow};
use copra_abi::system::{GAME, System};
use copra_abi::{Encoded, Outcome, RStr};
use copra_reflect::records::SystemInfo;
use copra_reflect::{Buffer, Context, Encoder, Field, Result, Wire};

use super::Phase;
use crate::boundary::{self, guard};
use crate::runtime::{Runtime, leak_encoded};
use crate::{Cx, Event};

/// The callbacks of a game that is written in a script.
pub trait ScriptGame {
    /// Runs a phase. After `FORGET`, the game starts over with `START`.
    fn run(&self, phase: Phase) -> Result;

    /// Delivers an event that nothing has stopped.
    fn event(&self, event: &Event<'_>) -> Result;

    /// Writes a record of its properties.
    fn state(&self, out: &mut Encoder<'_>) -> Result;

    /// Changes one of its properties.
    fn set(&self, key: &str, value: Wire<'_>) -> Result;
}

#[derive(Default)]
struct Defined(Cell<Option<&'static dyn ScriptGame>>);

impl Cx {
    /// Makes a script the game, or tells of its new properties. It fails if a library is the game.
    /// It counts from the next frame, or from the first if a plugin's `start` does it.
    #[track_caller]
    pub fn define_game(&self, game: &'static dyn ScriptGame, fields: Vec<Field>) -> Result {
        let info = leak_encoded(&SystemInfo { fields, ..SystemInfo::default() });
        self.state::<Defined>().0.set(Some(game));
        let table = System { info, run, event, state, restore };
        boundary::provide(&self.runtime.core, GAME, &self.runtime.id, table)
    }
}

fn with_game<T>(body: impl FnOnce(&dyn ScriptGame) -> Result<T>) -> Outcome<T> {
    guard(|| {
        let game = Cx::new(Runtime::get()?).state::<Defined>().0.get();
        body(game.context("the game is not defined")?)
    })
}

extern "C" fn run(phase: Phase) -> Outcome {
    with_game(|game| game.run(phase))
}

extern "C" fn event(event: &RawEvent<'_>) -> Outcome<Flow> {
    with_game(|game| Event::pass(event, |event| game.event(event)))
}

extern "C" fn state(out: &mut Buffer) -> Outcome {
    with_game(|game| game.state(&mut Encoder::new(out)))
}

extern "C" fn restore(key: RStr<'_>, value: Encoded<'_>) -> Outcome {
    with_game(|game| game.set(&key, value.into()))
}
