//! Files that the player drops on the window. The game may read these, wherever they are.

use std::cell::RefCell;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use copra::records::FileDropped;
use copra::{AssetPath, Context, Result, Value, bail};
use copra_abi::NodeId;
use rustc_hash::FxHashSet;

use crate::events::Events;
use crate::platform::FileSystem;
use crate::replay::Tape;

const LARGEST_FILE: u64 = 256 << 20;

/// Gives the bytes of a dropped file, from its path.
pub type ReadDropped = Box<dyn Fn(&str) -> Result<Vec<u8>>>;

pub struct DroppedFiles {
    disk: &'static dyn FileSystem,
    events: &'static Events,
    tape: &'static Tape,
    paths: RefCell<FxHashSet<String>>,
    /// It takes the disk's place where the window itself holds the files, as in a browser.
    pub reader: RefCell<Option<ReadDropped>>,
}

impl DroppedFiles {
    pub fn new(
        disk: &'static dyn FileSystem,
        events: &'static Events,
        tape: &'static Tape,
    ) -> Self {
        Self { disk, events, tape, paths: RefCell::default(), reader: RefCell::default() }
    }

    pub fn add(&self, path: String) {
        let mut event = FileDropped::default();
        event.name = AssetPath::from(path.trim_end_matches(['/', '\\'])).file_name().to_owned();
        event.path.clone_from(&path);
        self.paths.borrow_mut().insert(path);
        self.events.announce(NodeId::NONE, &event);
    }

    /// A recording holds what was read, so a replay does not need the file.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        if !self.paths.borrow().contains(path) {
            bail!(
                "{path}: no such file has been dropped; pass the `path` of a `file_dropped` event"
            );
        }
        if !(self.tape.is_recording() || self.tape.is_replaying()) {
            return self.read_live(path);
        }
        let read = || Ok(Value::Text(BASE64_STANDARD.encode(self.read_live(path)?)));
        let recorded: String = self.tape.pass_answer("window.dropped", read)?.to()?;
        BASE64_STANDARD.decode(recorded).context("\"window.dropped\" in the recording")
    }

    fn read_live(&self, path: &str) -> Result<Vec<u8>> {
        if let Some(read) = &*self.reader.borrow() {
            return read(path);
        }
        let (file, length) = self.disk.open(path)?;
        if length > LARGEST_FILE {
            bail!("{path}: a dropped file can be read only up to {} MiB", LARGEST_FILE >> 20);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes).context(path)?;
        Ok(bytes)
    }
}
