//! What is remembered for the user from one run to the next.

use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use copra::{Context, Draft, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

#[derive(Default)]
struct Values {
    all: Map<String, Json>,
    /// Only these are written, so that two editors do not undo each other's changes.
    changed: Map<String, Json>,
}

/// Its clones share their values.
#[derive(Clone, Default)]
pub struct Preferences {
    folder: Option<PathBuf>,
    values: Rc<RefCell<Values>>,
}

const FILE: &str = "preferences.json";
/// A later release only adds keys, and keys that are not known are kept.
const FORMAT: u32 = 1;

/// A damaged file costs only the preferences.
fn read(folder: &Path) -> Map<String, Json> {
    let text = std::fs::read_to_string(folder.join(FILE)).unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}

impl Preferences {
    pub fn load() -> Self {
        let folder = directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("copra-editor"));
        let all = folder.as_deref().map(read).unwrap_or_default();
        Self { folder, values: Rc::new(Values { all, changed: Map::new() }.into()) }
    }

    /// The editor's part of the user's data folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.values.borrow().all.get(key)?).ok()
    }

    pub fn set(&self, key: &str, value: impl Serialize) {
        let mut values = self.values.borrow_mut();
        if let Ok(value) = serde_json::to_value(value)
            && values.all.get(key) != Some(&value)
        {
            values.all.insert(key.to_owned(), value.clone());
            values.changed.insert(key.to_owned(), value);
        }
    }

    pub fn save(&self) -> Result {
        let changed = std::mem::take(&mut self.values.borrow_mut().changed);
        let Some(folder) = self.folder().filter(|_| !changed.is_empty()) else { return Ok(()) };
        let mut all = read(folder);
        all.entry("format").or_insert(FORMAT.into());
        all.extend(changed);
        let write = || -> Result {
            std::fs::create_dir_all(folder)?;
            let mut draft = Draft::of(&folder.join(FILE))?;
            draft.file.write_all(&serde_json::to_vec_pretty(&all)?)?;
            Ok(draft.finish()?)
        };
        write().context(format_args!("cannot write {}", folder.join(FILE).display()))
    }
}
