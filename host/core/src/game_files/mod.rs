//! Finding the game's files and using its data folder, in a way that a replay can repeat.
//!
//! A recording has each `user://` file as it was when the run first read it. A replay keeps its
//! files in memory, so it neither reads nor changes the player's.

mod reads;

use std::cell::RefCell;

use copra::{Property, Result, Value};
pub use reads::{FileKey, Reads};
use rustc_hash::FxHashSet;

use crate::files::{Files, Located, UserPath};
use crate::paths::is_user;
use crate::replay::Tape;

pub struct GameFiles {
    /// It may be used from any thread, but records nothing.
    pub raw: Files,
    pub reads: Reads,
    tape: &'static Tape,
    /// The files in the data folder whose content a replay knows by now.
    known: RefCell<FxHashSet<UserPath>>,
}

impl GameFiles {
    pub fn new(raw: Files, tape: &'static Tape) -> Self {
        Self { raw, reads: Reads::default(), tape, known: RefCell::default() }
    }

    /// Finds a file, which a recording must have if it is in the data folder.
    pub fn find_file(&self, path: &str, preferred: Option<u8>) -> Result<Located> {
        if is_user(path) && (self.tape.is_recording() || self.tape.is_replaying()) {
            self.pass_user_file(UserPath::new(path)?)?;
        }
        self.raw.locate(path, preferred)
    }

    fn pass_user_file(&self, path: UserPath) -> Result {
        if self.known.borrow().contains(&path) {
            return Ok(());
        }
        let folder = self.raw.user_folder()?;
        let content = self.tape.pass_answer(&path.0, || match folder.is_file(&path)? {
            true => Ok(String::from_utf8(self.raw.read(&path.0)?)
                .map_or_else(|binary| Value::Bytes(binary.into_bytes()), Value::Text)),
            false => Ok(Value::Nil),
        })?;
        match content {
            Value::Text(text) if self.tape.is_replaying() => {
                folder.write(&path, text.as_bytes())?
            }
            Value::Bytes(bytes) if self.tape.is_replaying() => folder.write(&path, &bytes)?,
            _ => {}
        }
        self.known.borrow_mut().insert(path);
        Ok(())
    }

    /// Writes a file, or without bytes removes it.
    pub fn change_user_file(&self, path: &str, bytes: Option<&[u8]>) -> Result {
        let (path, folder) = (UserPath::new(path)?, self.raw.user_folder()?);
        self.tape.pass_answer("user.change", || {
            let changed = bytes.map_or_else(|| folder.remove(&path), |it| folder.write(&path, it));
            changed.map(|()| Value::Nil)
        })?;
        self.known.borrow_mut().insert(path);
        Ok(())
    }

    pub fn list_user_files(&self, path: &str) -> Result<Vec<String>> {
        let (path, folder) = (UserPath::new(path)?, self.raw.user_folder()?);
        self.tape.pass_answer(&path.as_folder(), || Ok(folder.list(&path)?.to_value()))?.to()
    }
}
