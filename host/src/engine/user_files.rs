//! Using the game's data folder in a way that a replay can repeat.
//!
//! A recording has each file as it was when the run first read it. A replay keeps its files in
//! memory, so it neither reads nor changes the player's.

use copra::records::Outside;
use copra::{Error, Property, Result, Value};

use super::Engine;
use crate::assets::Located;
use crate::file_system::user::{UserPath, is_user};

impl Engine {
    /// What `ask` gives, or what it gave at this point of the recording that is being replayed.
    fn taped(&self, name: &str, ask: impl FnOnce() -> Result<Value>) -> Result<Value> {
        if let Some(answer) = self.replayed(name).filter(|answer| *answer != Value::Nil) {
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

    /// Finds one of the game's files, which a recording must have if it is in the data folder.
    pub fn find_file(&self, path: &str, preferred: Option<u8>) -> Result<Located> {
        if is_user(path) && self.tape.borrow().is_running() {
            self.tape_user_file(UserPath::new(path)?)?;
        }
        self.files.locate(path, preferred)
    }

    fn tape_user_file(&self, path: UserPath) -> Result {
        if self.tape.borrow().known_files.contains(&path) {
            return Ok(());
        }
        let content = self.taped(&path.0, || match path.is_file()? {
            true => Ok(String::from_utf8(path.read()?)
                .map_or_else(|binary| Value::Bytes(binary.into_bytes()), Value::Text)),
            false => Ok(Value::Nil),
        })?;
        match content {
            Value::Text(text) if self.info.replaying => path.write(text.as_bytes())?,
            Value::Bytes(bytes) if self.info.replaying => path.write(&bytes)?,
            _ => {}
        }
        self.tape.borrow_mut().known_files.insert(path);
        Ok(())
    }

    /// Writes a file, or without bytes removes it.
    pub fn change_user_file(&self, path: &str, bytes: Option<&[u8]>) -> Result {
        let path = UserPath::new(path)?;
        self.taped("user.change", || {
            bytes.map_or_else(|| path.remove(), |bytes| path.write(bytes)).map(|()| Value::Nil)
        })?;
        self.forget_documents();
        self.tape.borrow_mut().known_files.insert(path);
        Ok(())
    }

    pub fn list_user_files(&self, folder: &str) -> Result<Vec<String>> {
        let folder = UserPath::new(folder)?;
        self.taped(&folder.as_folder(), || Ok(folder.list()?.to_value()))?.to()
    }
}
