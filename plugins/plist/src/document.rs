//! Reading a property list into a tree, within limits, and telling what it holds.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;

use copra::prelude::*;
use copra::reflect::decode_text;
use plist::stream::{BinaryReader, Event, OwnedEvent, XmlReader};

use crate::fields::{Dict, Item, parse_number};

const DEEPEST: usize = 64;
/// A binary list may use one object many times, so its length bounds neither of these.
const MOST_ITEMS: usize = 4_000_000;
const MOST_BYTES: usize = 256 << 20;
/// Starts a string that was a `<real>` or an `<integer>`. Unicode keeps it for such private use.
const NUMBER_MARK: char = '\u{fdd0}';

/// What a property list describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Atlas,
    Animations,
    Particles,
}

impl Subject {
    /// Reads only as far as the first key that tells.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = &bytes[..bytes.len().min(4096)];
        let holds = |word: &[u8]| start.windows(word.len()).any(|window| window == word);
        if !(holds(b"plist") || holds(b"<dict>") || holds(b"p\0l\0i\0s\0t")) {
            return None;
        }
        let found = with_events(bytes, |events| {
            events.next()?;
            while let Event::String(key) = events.next()? {
                if let Some(subject) = Self::with_key(&key) {
                    return Ok(Some(subject));
                }
                let value = events.next()?;
                events.item(value, 1)?;
            }
            Ok(None)
        });
        found.ok().flatten()
    }

    fn with_key(key: &str) -> Option<Self> {
        match key {
            "frames" => Some(Self::Atlas),
            "animations" => Some(Self::Animations),
            "maxParticles" | "emitterType" | "particleLifespan" => Some(Self::Particles),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Atlas => "an atlas",
            Self::Animations => "a list of animations",
            Self::Particles => "a particle system",
        }
    }

    /// Reads a property list that has to be of this subject.
    pub fn read(self, bytes: &[u8]) -> Result<Dict> {
        let root = with_events(bytes, |events| {
            let first = events.next()?;
            events.item(first, 0)
        })?;
        let Item::Dict(root) = root else { bail!("its top level is not a <dict>") };
        let subjects: Vec<Self> =
            root.entries().filter_map(|(key, _)| Self::with_key(key)).collect();
        match subjects.first() {
            _ if subjects.contains(&self) => Ok(root),
            Some(other) => bail!("this is {}, not {}", other.name(), self.name()),
            None => bail!(
                "this property list has none of the keys \"frames\" (an atlas), \"animations\" \
                 and \"maxParticles\" (a particle system)"
            ),
        }
    }
}

/// Exporters on Windows write a picture's name in the system's code page, whatever the file
/// declares. Reading such bytes as Latin-1 keeps different names different, and the same ones the
/// same in an atlas and in its animations.
fn decode_loosely(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_text(bytes).or_else(|error| {
        let is_utf16 = bytes.iter().take(8).any(|&byte| byte == 0);
        if is_utf16 {
            return Err(error);
        }
        let mut text = String::new();
        for chunk in bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
        }
        Ok(text.into())
    })
}

fn with_events<T>(bytes: &[u8], read: impl FnOnce(&mut Events<'_>) -> Result<T>) -> Result<T> {
    if bytes.starts_with(b"bplist") {
        return read(&mut Events::new(&mut BinaryReader::new(Cursor::new(bytes))));
    }
    let text = decode_loosely(bytes)?;
    if text.trim().is_empty() {
        bail!("the file is empty");
    } else if text.starts_with("version https://git-lfs") {
        bail!("this is a Git LFS pointer, not the property list; run `git lfs pull`");
    } else if !text.contains("<plist") && !text.contains("<dict") {
        bail!("this is not a property list, XML or binary");
    }
    // Exporters write `<integer>1.0</integer>` and `<real></real>`, which cocos takes and the
    // parser does not, so it is given numbers as marked strings.
    let text = ["real", "integer"].iter().fold(text.into_owned(), |text, tag| {
        text.replace(&format!("<{tag}>"), &format!("<string>{NUMBER_MARK}"))
            .replace(&format!("</{tag}>"), "</string>")
            .replace(&format!("<{tag}/>"), "<string/>")
    });
    let mut reader = XmlReader::new(text.as_bytes());
    read(&mut Events::new(&mut reader)).map_err(|error| {
        let done = &text.as_bytes()[..text.len() - reader.into_inner().len()];
        error.context(format!("line {}", 1 + done.iter().filter(|&&byte| byte == b'\n').count()))
    })
}

type Stream<'a> = dyn Iterator<Item = Result<OwnedEvent, plist::Error>> + 'a;

struct Events<'a> {
    stream: &'a mut Stream<'a>,
    items: usize,
    bytes: usize,
}

impl<'a> Events<'a> {
    fn new(stream: &'a mut Stream<'a>) -> Self {
        Self { stream, items: 0, bytes: 0 }
    }

    fn next(&mut self) -> Result<OwnedEvent> {
        let event = self.stream.next().context("the property list is cut short")?;
        let event = event.map_err(|error| {
            // The parser gives only the name of the fault, then an offset that is no use here.
            let fault = error.to_string();
            Error::new(match fault.split(' ').next().unwrap_or_default() {
                "RecursiveObject" => "the property list contains itself".to_owned(),
                fault => format!("the property list is damaged or cut short ({fault})"),
            })
        })?;
        self.items += 1;
        self.bytes += match &event {
            Event::String(text) => text.len(),
            Event::Data(data) => data.len(),
            _ => 0,
        };
        if self.items > MOST_ITEMS || self.bytes > MOST_BYTES {
            bail!("the property list holds over {MOST_ITEMS} values or 256 MiB of text; split it");
        }
        Ok(event)
    }

    /// The value that starts with `first`.
    fn item(&mut self, first: OwnedEvent, depth: usize) -> Result<Item> {
        if depth > DEEPEST {
            bail!("the property list is nested over {DEEPEST} deep");
        }
        Ok(match first {
            Event::StartArray(_) => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        Event::EndCollection => break Item::List(items),
                        first => items.push(self.item(first, depth + 1)?),
                    }
                }
            }
            Event::StartDictionary(_) => {
                let mut entries = BTreeMap::new();
                loop {
                    let key = match self.next()? {
                        Event::EndCollection => break Item::Dict(entries.into()),
                        Event::String(key) => key.into_owned(),
                        _ => bail!("a <dict> has a value with no <key>"),
                    };
                    let first = self.next()?;
                    entries.insert(key, self.item(first, depth + 1)?);
                }
            }
            Event::EndCollection => bail!("a <key> has no value"),
            Event::Boolean(flag) => Item::Flag(flag),
            Event::Integer(whole) => Item::Number(whole.as_signed().unwrap_or(i64::MAX) as f64),
            Event::Real(number) => Item::Number(number),
            Event::String(text) => match text.strip_prefix(NUMBER_MARK) {
                Some(digits) => parse_number(digits.trim())
                    .map_or_else(|| Item::Text(digits.to_owned()), Item::Number),
                None => Item::Text(text.into_owned()),
            },
            Event::Data(data) => Item::Data(data.into_owned()),
            _ => Item::Other,
        })
    }
}
