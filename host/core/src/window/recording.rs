//! The recording that a shipped game makes for its player: whether it is on, and handing it over.

use std::cell::Cell;
use std::path::PathBuf;

use copra::{Result, Value};

use crate::display::Display;
use crate::files::{Files, RECORDING_FILES};
use crate::platform::FileSystem;

pub struct PlayerRecording {
    display: &'static Display,
    files: &'static Files,
    /// A game may ask in every frame, and only the first answer takes room in a recording.
    is_on: Cell<Option<bool>>,
    is_on_next_run: Cell<Option<bool>>,
}

impl PlayerRecording {
    pub fn new(display: &'static Display, files: &'static Files) -> Self {
        Self { display, files, is_on: Cell::default(), is_on_next_run: Cell::default() }
    }

    fn choice_file(&self) -> Result<(&'static dyn FileSystem, PathBuf)> {
        let user = self.files.user_folder()?;
        Ok((user.disk, user.folder.join(format!("{RECORDING_FILES}choice"))))
    }

    /// Whether a run that starts now is to be recorded.
    pub fn is_wanted(&self) -> bool {
        let choice = self.choice_file().and_then(|(disk, path)| disk.read(&path.to_string_lossy()));
        match choice.as_deref().map(<[u8]>::trim_ascii) {
            Ok(b"on") => true,
            Ok(b"off") => false,
            _ => self.display.config.settings.game.record,
        }
    }

    fn ask_once(
        &self,
        name: &str,
        known: &Cell<Option<bool>>,
        live: &dyn Fn() -> bool,
    ) -> Result<bool> {
        if let Some(answer) = known.get() {
            return Ok(answer);
        }
        let answer = self.display.tape.pass_answer(name, || Ok(Value::Bool(live())))?.to()?;
        known.set(Some(answer));
        Ok(answer)
    }

    pub fn is_on(&self) -> Result<bool> {
        self.ask_once("window.recording", &self.is_on, &|| self.display.tape.has_recording())
    }

    pub fn is_on_next_run(&self) -> Result<bool> {
        self.ask_once("window.next_recording", &self.is_on_next_run, &|| self.is_wanted())
    }

    pub fn set_next_run(&self, record: bool) -> Result {
        self.display.tape.pass_answer("user.change", || {
            let (disk, path) = self.choice_file()?;
            disk.write_durably(&path, if record { b"on\n" } else { b"off\n" }).map(|()| Value::Nil)
        })?;
        self.is_on_next_run.set(Some(record));
        Ok(())
    }

    pub fn save(&self, game: &str) -> Result<String> {
        let tape = self.display.tape;
        let save = || tape.hand_over(&recording_name(game)).map(Value::Text);
        tape.pass_answer("window.saved_recording", save)?.to()
    }
}

/// What the player's file is called, less its extension.
pub fn recording_name(game: &str) -> String {
    let is_safe = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    match game.chars().filter(is_safe).take(60).collect::<String>() {
        game if game.is_empty() => "recording".to_owned(),
        game => game + "-recording",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_id_cannot_lead_its_recording_into_another_folder() {
        let names = ["moon-war", "../a/b", "", "月"].map(recording_name);
        assert_eq!(names, ["moon-war-recording", "ab-recording", "recording", "月-recording"]);
    }
}
