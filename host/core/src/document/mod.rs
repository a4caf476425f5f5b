//! TOML and JSON files as one kind of tree, in which every value knows its file and line.

mod check;
mod hint;
mod json;
mod toml;
mod write;

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

pub use check::{HANDLE, Plain, Resolver, check, check_each_field, check_fields};
use copra::{AssetPath, Context, Error, Result, Value, decode_text};
pub use json::parse_json;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
pub use toml::parse_toml;
pub use write::{to_exact_json, to_json, to_text};

use crate::paths::extension;
use crate::platform::FileSystem;

/// What a document came from.
pub struct Source {
    /// The file that its paths are relative to; empty if they are left as they are.
    pub path: AssetPath,
    /// How messages name it.
    pub label: String,
    /// Where its paths lead. None if they are left as they are.
    pub disk: Option<&'static dyn FileSystem>,
    /// What each of its paths has been found to mean. A file names the same few again and again.
    siblings: RefCell<FxHashMap<Box<str>, (AssetPath, bool)>>,
}

impl Source {
    fn new(path: AssetPath, label: String, disk: Option<&'static dyn FileSystem>) -> Rc<Self> {
        Rc::new(Self { path, label, disk, siblings: RefCell::default() })
    }

    /// The file that it means by `reference`, and whether that could instead be the name of an asset
    /// made in memory: it has no `.` or `/`, and there is no such file.
    fn sibling(&self, reference: &str) -> (AssetPath, bool) {
        let mut known = self.siblings.borrow_mut();
        if let Some(found) = known.get(reference) {
            return found.clone();
        }
        let path = self.path.sibling(reference);
        let is_file = || self.disk.is_some_and(|disk| disk.is_file(Path::new(&*path)));
        let is_name = !reference.contains(['.', '/', '\\']) && !is_file();
        known.entry(reference.into()).or_insert((path, is_name)).clone()
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Rc<Source>,
    /// From 1, or 0 where there are no lines.
    pub line: u32,
}

impl Origin {
    /// For values whose paths are left as they are.
    pub fn labelled(label: String) -> Self {
        Self { source: Source::new(AssetPath::default(), label, None), line: 0 }
    }

    pub fn in_file(disk: &'static dyn FileSystem, path: AssetPath, label: String) -> Self {
        Self { source: Source::new(path, label, Some(disk)), line: 0 }
    }

    /// For text given outside any file, whose paths start from the working directory.
    pub fn typed(disk: &'static dyn FileSystem, label: String) -> Result<Self> {
        Ok(Self::in_file(disk, disk.absolute("-".as_ref())?, label))
    }

    pub fn at(&self, line: u32) -> Self {
        Self { source: Rc::clone(&self.source), line }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.source.label),
            line => write!(f, "{}:{line}", self.source.label),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Doc {
    pub origin: Origin,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    /// Anything but a list or a record.
    Leaf(Value),
    List(Vec<Doc>),
    Table(Vec<(SmolStr, Doc)>),
}

impl Doc {
    /// Parses a file as JSON or TOML, by its extension.
    pub fn parse(disk: &'static dyn FileSystem, path: AssetPath, bytes: &[u8]) -> Result<Self> {
        let (json, label) = (extension(&*path) == "json", disk.shown(&path));
        let origin = Origin::in_file(disk, path, label);
        let text = decode_text(bytes).context(&origin)?;
        if json { parse_json(&text, &origin) } else { parse_toml(&text, &origin) }
    }

    pub fn from_value(value: Value, origin: &Origin) -> Self {
        let doc = |value| Self::from_value(value, origin);
        let data = match value {
            Value::List(items) => Data::List(items.into_iter().map(doc).collect()),
            Value::Record(entries) => Data::Table(
                entries.into_iter().map(|(key, value)| (key.into(), doc(value))).collect(),
            ),
            leaf => Data::Leaf(leaf),
        };
        Self { origin: origin.clone(), data }
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Leaf(value) => value.clone(),
            Data::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Data::Table(entries) => Value::Record(
                entries.iter().map(|(k, doc)| (k.to_string(), doc.to_value())).collect(),
            ),
        }
    }

    /// Whether [`Self::to_value`] would give this value.
    pub fn is(&self, value: &Value) -> bool {
        match (&self.data, value) {
            (Data::Leaf(own), _) => own == value,
            (Data::List(own), Value::List(items)) => {
                own.len() == items.len() && own.iter().zip(items).all(|(a, b)| a.is(b))
            }
            (Data::Table(own), Value::Record(entries)) => {
                own.len() == entries.len()
                    && own.iter().zip(entries).all(|(a, b)| a.0 == b.0 && a.1.is(&b.1))
            }
            _ => false,
        }
    }

    /// Puts this value's file and line in front of an error, or those of the key that it blames.
    pub fn blame(&self, error: Error) -> Error {
        let origin = &self.get(error.key()).unwrap_or(self).origin;
        error.context(origin).at_key("")
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::new(message))
    }

    pub fn mismatch(&self, wanted: &str) -> Error {
        let found = match &self.data {
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Table(_) => "a table".to_owned(),
            Data::Leaf(Value::Text(text)) => format!("\"{text:.60}\""),
            Data::Leaf(Value::Float(number)) => format!("{number:?}"),
            Data::Leaf(leaf) => to_json(leaf).to_string(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    /// Fails unless the `format` is one that this Copra reads. `advice` is for when there is none.
    pub fn check_format(&self, newest: i64, advice: &str) -> Result {
        let missing = || self.error(format!("\"format\" is missing; {advice}"));
        let format = self.get("format").ok_or_else(missing)?;
        match format.to_value().as_number() {
            Some(number) if number == newest as f64 => Ok(()),
            Some(newer) if newer > newest as f64 => Err(format.error(format!(
                "format {newer} is from a newer Copra; this one reads format {newest}"
            ))),
            _ => Err(format.mismatch(&format!("format {newest}"))),
        }
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().find(|(found, _)| found == key).map(|(_, doc)| doc)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        entries.iter_mut().find(|(found, _)| found == key).map(|(_, doc)| doc)
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        Some(entries.remove(entries.iter().position(|(found, _)| found == key)?).1)
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.data, Data::Leaf(Value::Nil))
    }

    #[inline]
    pub fn text(&self) -> Result<&str> {
        match &self.data {
            Data::Leaf(Value::Text(text)) => Ok(text),
            _ => Err(self.mismatch("text")),
        }
    }

    #[inline]
    pub fn table(&self) -> Result<&[(SmolStr, Self)]> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            _ => Err(self.mismatch("a table")),
        }
    }

    #[inline]
    pub fn list(&self) -> Result<&[Self]> {
        match &self.data {
            Data::List(items) => Ok(items),
            _ => Err(self.mismatch("a list")),
        }
    }

    /// The list under a key, which may be left out.
    #[inline]
    pub fn list_at(&self, key: &str) -> Result<&[Self]> {
        self.get(key).map_or(Ok(&[]), Self::list)
    }

    /// The `type` of a table that must have one.
    pub fn type_name(&self) -> Result<(&str, &Self)> {
        self.table()?;
        let doc = self.get("type").ok_or_else(|| self.error("\"type\" is missing"))?;
        Ok((doc.text()?, doc))
    }

    /// Lays `later` over this: tables are joined key by key, and anything else is replaced.
    pub fn merge(&mut self, later: Self) {
        match (&mut self.data, later.data) {
            (Data::Table(entries), Data::Table(later)) => {
                for (key, doc) in later {
                    match entries.iter_mut().find(|(found, _)| *found == key) {
                        Some((_, earlier)) => earlier.merge(doc),
                        None => entries.push((key, doc)),
                    }
                }
            }
            (_, data) => *self = Self { origin: later.origin, data },
        }
    }
}
