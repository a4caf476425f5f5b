//! Failures that have no caller to go to, and what becomes of the game after one.

use copra::Error;

use super::Engine;

/// How many different errors of a game that goes on are logged.
const MOST_LOGGED: usize = 1000;

impl Engine {
    /// An error with the name of the plugin that it arose in, and for a game its place in the code.
    pub fn attribute(&self, plugin: usize, error: Error) -> Error {
        let Some(found) = self.plugins.get(plugin) else { return error };
        let (id, place) = (&found.id, error.place().into_owned());
        match found.is_game {
            true if error.message().contains(&place) => error.context(format!("game \"{id}\"")),
            true => error.context(format!("game \"{id}\": {place}")),
            false => error.context(format!("plugin \"{id}\"")),
        }
    }

    /// Has the game go on after any error of its own but a panic, as one in a player's hands should.
    pub fn tolerate_errors(&self) {
        self.tolerated.borrow_mut().get_or_insert_default();
    }

    fn is_game(&self, plugin: usize) -> bool {
        self.plugins.get(plugin).is_some_and(|plugin| plugin.is_game)
    }

    /// Whether the callback that gave this error is to be called again as if it had not.
    pub(super) fn tolerates(&self, plugin: usize, error: &Error) -> bool {
        self.tolerated.borrow().is_some()
            && self.is_game(plugin)
            && !error.message().contains(&format!("panicked at {}", error.place()))
    }

    /// Logs a failure. The game's own stops the game, unless it is tolerated.
    pub fn report(&self, plugin: usize, error: Error) {
        let is_tolerated = self.tolerates(plugin, &error);
        let message = self.attribute(plugin, error.clone()).to_string();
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
        self.halted.set(self.is_game(plugin) && !is_tolerated);
        let mut failures = self.failures.borrow_mut();
        *failures = (failures.0 + 1, message);
    }
}
