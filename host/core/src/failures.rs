//! Failures that have no caller to go to, and what becomes of the game after one.

use std::cell::{Cell, RefCell};

use copra::Error;
use rustc_hash::FxHashSet;

use crate::ids::PluginId;
use crate::plugins::Plugins;

/// How many different errors of a game that goes on are logged.
const MOST_LOGGED: usize = 1000;

/// Logs errors, and knows whether one has halted the game.
pub struct Failures {
    pub plugins: &'static Plugins,
    /// How many have been reported.
    pub count: Cell<usize>,
    /// The message of the last.
    pub last: RefCell<String>,
    /// Whether there has been an error since the last reload, which may have mended it.
    pub has_failed: Cell<bool>,
    /// Set when the game has failed: nothing moves any more.
    pub halted: Cell<bool>,
    /// For a game that goes on after its errors: those that have been logged.
    tolerated: RefCell<Option<FxHashSet<String>>>,
}

impl Failures {
    pub fn new(plugins: &'static Plugins) -> Self {
        Self {
            plugins,
            count: Cell::default(),
            last: RefCell::default(),
            has_failed: Cell::default(),
            halted: Cell::default(),
            tolerated: RefCell::default(),
        }
    }

    pub fn tolerates_errors(&self) -> bool {
        self.tolerated.borrow().is_some()
    }

    /// Has the game go on after any error of its own but a panic, as one in a player's hands should.
    pub fn tolerate_errors(&self) {
        self.tolerated.borrow_mut().get_or_insert_default();
    }

    /// Whether the callback that gave this error is to be called again as if it had not.
    pub fn tolerates(&self, plugin: PluginId, error: &Error) -> bool {
        self.tolerates_errors()
            && self.plugins.is_game(plugin)
            && !error.message().contains(&format!("panicked at {}", error.place()))
    }

    /// Logs a failure. The game's own stops the game, unless it is tolerated.
    pub fn report(&self, plugin: PluginId, error: Error) {
        let is_tolerated = self.tolerates(plugin, &error);
        let message = self.plugins.attribute(plugin, error.clone()).to_string();
        if self.halted.get() {
            // What follows the first failure of a game is its consequence.
            return log::debug!("{message}");
        }
        if let Some(logged) = self.tolerated.borrow_mut().as_mut().filter(|_| is_tolerated) {
            // One that differs only in its numbers, such as a frame or a position, is the same.
            let words = error.message().replace(|letter: char| letter.is_ascii_digit(), "");
            if logged.len() == MOST_LOGGED || !logged.insert(words + &error.place()) {
                return;
            }
        }
        log::error!("{message}");
        self.has_failed.set(true);
        self.halted.set(self.plugins.is_game(plugin) && !is_tolerated && !self.plugins.editing);
        self.count.set(self.count.get() + 1);
        self.last.replace(message);
    }
}
