//! Unsaved edits on the disk, so that they outlast a kill. Each modified document has a file of JSON
//! lines: the text that it started from, and then one splice for each edit. The file is locked for as
//! long as its editor runs, so an unlocked one is left from a run that has ended.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use crate::document::{Document, DocumentId};
use crate::splice::Splice;

const FORMAT: u32 = 1;

struct Entry {
    path: PathBuf,
    handle: File,
    file: Rc<str>,
    base: Option<Rc<String>>,
    text: Rc<String>,
    /// The bytes of the splices that have been added.
    length: usize,
}

/// Edits that an earlier run did not save.
pub struct Unsaved {
    pub file: String,
    pub base: Option<String>,
    pub text: String,
    path: PathBuf,
    _lock: File,
}

impl Unsaved {
    fn read(path: PathBuf) -> Option<Self> {
        let (mut handle, mut bytes) =
            (File::options().read(true).write(true).open(&path).ok()?, Vec::new());
        if let Err(fs::TryLockError::WouldBlock) = handle.try_lock() {
            return None;
        }
        handle.read_to_end(&mut bytes).ok()?;
        // A kill may have cut the last line short.
        let mut lines =
            bytes.split(|&it| it == b'\n').map_while(|it| serde_json::from_slice::<Value>(it).ok());
        // One of a newer format is left for the release that wrote it.
        let head = lines.next().filter(|head| head["format"] == FORMAT)?;
        let (file, base) =
            (head["file"].as_str()?.to_owned(), head["base"].as_str().map(str::to_owned));
        let mut text = base.clone().unwrap_or_default();
        for line in lines {
            let Ok((start, end, new)) = serde_json::from_value::<(usize, usize, String)>(line)
            else {
                break;
            };
            if text.get(start..end).is_none() {
                break;
            }
            text.replace_range(start..end, &new);
        }
        Some(Self { file, base, text, path, _lock: handle })
    }

    pub fn discard(self) {
        // If it stays, it is merged again at the next opening, which changes nothing.
        let _ = fs::remove_file(&self.path);
    }
}

fn splice_line(old: &str, new: &str) -> String {
    let splice = Splice::between(old, new);
    format!("{}\n", json!([splice.at, splice.at + splice.old.len(), splice.new]))
}

pub struct Journal {
    folder: PathBuf,
    entries: BTreeMap<DocumentId, Entry>,
}

impl Journal {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), entries: BTreeMap::new() }
    }

    /// What earlier runs have left, the newest first.
    pub fn unsaved(&self) -> Vec<Unsaved> {
        let paths = self.folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let mut paths: Vec<_> =
            paths.filter(|it| it.extension().is_some_and(|it| it == "jsonl")).collect();
        paths.sort_by_key(|path| std::cmp::Reverse(crate::disk::stamp(path)));
        paths.into_iter().filter_map(Unsaved::read).collect()
    }

    fn start(&self, document: &Document) -> io::Result<Entry> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join(format!("{:016x}.jsonl", RandomState::new().hash_one(0)));
        let mut handle = File::create_new(&path)?;
        // Not every file system has locks.
        let _ = handle.lock();
        let base = document.saved.as_ref().map(|base| base.as_str());
        let edits = splice_line(base.unwrap_or_default(), &document.text);
        let head = json!({ "format": FORMAT, "file": document.file(), "base": base });
        let lines = format!("{head}\n{edits}");
        handle.write_all(lines.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))?;
        let (file, base, text) =
            (document.file.clone(), document.saved.clone(), document.text.clone());
        Ok(Entry { path, handle, file, base, text, length: 0 })
    }

    /// Brings a document's entry up to date.
    pub fn note(&mut self, document: &Document) -> io::Result<()> {
        let goes_on = |entry: &&mut Entry| {
            entry.file == document.file
                && entry.base.as_ref().map(Rc::as_ptr) == document.saved.as_ref().map(Rc::as_ptr)
                && entry.length < document.text.len() * 4 + (1 << 20)
        };
        let replaced = if !document.is_modified() {
            self.entries.remove(&document.id())
        } else if let Some(entry) = self.entries.get_mut(&document.id()).filter(goes_on) {
            if !Rc::ptr_eq(&entry.text, &document.text) {
                let line = splice_line(&entry.text, &document.text);
                // Nothing can follow half a line, so after a failure the entry is made anew.
                entry
                    .handle
                    .write_all(line.as_bytes())
                    .inspect_err(|_| entry.length = usize::MAX)?;
                (entry.text, entry.length) = (Rc::clone(&document.text), entry.length + line.len());
            }
            None
        } else {
            self.entries.insert(document.id(), self.start(document)?)
        };
        replaced.map_or(Ok(()), |entry| fs::remove_file(entry.path))
    }
}
