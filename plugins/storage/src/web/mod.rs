//! Saved data in a browser: the file's text in `localStorage`, which is written at once.

mod page;

use std::collections::VecDeque;

use copra::prelude::*;

pub use self::page::user_files_problem;
use crate::format::Values;
use crate::medium::{Content, Medium, Report, Saver};

const NAME: &str = "storage.json";

pub struct SaveFile;

impl SaveFile {
    pub fn open(_: &Cx) -> Result<Self> {
        Ok(Self)
    }
}

fn store(name: &str, text: &str) -> Result {
    page::set(name, text)
        .map_err(|why| Error::new(format!("cannot save {name} in the browser: {why}")))
}

impl Medium for SaveFile {
    /// A browser has no lock that can be taken without waiting. `web.js` restores the changes that
    /// another tab undoes for lack of one.
    type Lock = ();

    fn read(&self) -> Result<Content> {
        let text = page::get(NAME).filter(|text| !text.is_empty());
        text.map_or(Ok(Content::Missing), |text| Content::of(text.as_bytes(), NAME))
    }

    fn lock(&self) -> Result {
        Ok(())
    }

    fn set_aside(&self, (): &(), why: &str) -> Result<String> {
        let mut names = (1_u64..).map(|number| format!("{NAME}.damaged-{number}"));
        let aside = names.find(|name| page::get(name).is_none()).unwrap_or_default();
        store(&aside, &page::get(NAME).unwrap_or_default())?;
        store(NAME, "")?;
        Ok(format!("{NAME} is damaged ({why}); it is kept in the browser as {aside}"))
    }

    fn replace(&self, (): &(), text: &str) -> Result {
        store(NAME, text)
    }
}

pub struct Writer {
    saver: Saver<SaveFile>,
    reports: VecDeque<Report>,
}

impl Writer {
    pub fn start(file: SaveFile, known: Values) -> Result<Self> {
        Ok(Self { saver: Saver::new(file, known), reports: VecDeque::new() })
    }

    pub fn send(&mut self, changes: Values) -> Result {
        self.reports.push_back(self.saver.save(changes));
        Ok(())
    }

    pub fn report(&mut self, _wait: bool) -> Result<Option<Report>> {
        Ok(self.reports.pop_front())
    }
}
