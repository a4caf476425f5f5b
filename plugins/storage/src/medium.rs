//! What the saved data needs of the place where it is kept, and writing changes to it.

use std::fmt::Display;

use copra::prelude::*;

use crate::format::{self, LARGEST, Unreadable, Values};

pub enum Content {
    Missing,
    Sound(Values),
    Damaged(String),
}

impl Content {
    /// `name` is what messages call the file.
    pub fn of(bytes: &[u8], name: impl Display) -> Result<Self> {
        if bytes.len() > LARGEST {
            return Ok(Self::Damaged("it is larger than 64 MiB".to_owned()));
        }
        match format::read(bytes) {
            Ok(values) => Ok(Self::Sound(values)),
            Err(Unreadable::Damaged(why)) => Ok(Self::Damaged(why)),
            Err(Unreadable::Newer(version)) => bail!(
                "{name} has format {version}, and this version of the game reads format {}; it is \
                 left as it is: run the newer version, or move the file away",
                format::VERSION
            ),
        }
    }
}

/// The file on a desktop, or its text in a browser's storage.
pub trait Medium {
    /// Keeps other runs of the game from changing the file.
    type Lock;

    fn read(&self) -> Result<Content>;

    fn lock(&self) -> Result<Self::Lock>;

    /// Gives the file a name that no other has, and says so.
    fn set_aside(&self, lock: &Self::Lock, why: &str) -> Result<String>;

    /// Whole or not at all.
    fn replace(&self, lock: &Self::Lock, text: &str) -> Result;
}

/// What came of one write.
pub struct Report {
    /// Says that a damaged file was set aside.
    pub set_aside: Option<String>,
    pub outcome: Result,
}

pub struct Saver<M> {
    file: M,
    /// What the file last held, to go on from if it is lost or damaged during the run.
    known: Values,
    unsaved: Values,
}

impl<M: Medium> Saver<M> {
    pub fn new(file: M, known: Values) -> Self {
        Self { file, known, unsaved: Values::new() }
    }

    /// Writes these changes, along with any that failed before. Nil removes a key.
    pub fn save(&mut self, changes: impl IntoIterator<Item = (String, Value)>) -> Report {
        self.unsaved.extend(changes);
        let mut set_aside = None;
        let outcome = self.write(&mut set_aside);
        Report { set_aside, outcome }
    }

    /// Reads the file afresh, so as to keep what another run has saved meanwhile.
    fn write(&mut self, set_aside: &mut Option<String>) -> Result {
        let lock = self.file.lock()?;
        match self.file.read()? {
            Content::Sound(values) => self.known = values,
            Content::Damaged(why) => *set_aside = Some(self.file.set_aside(&lock, &why)?),
            Content::Missing => {}
        }
        self.known.extend(self.unsaved.clone());
        self.known.retain(|_, value| *value != Value::Nil);
        self.file.replace(&lock, &format::write(&self.known))?;
        self.unsaved.clear();
        Ok(())
    }
}
