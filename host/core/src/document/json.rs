//! Reading JSON, with lines.

use std::cell::Cell;
use std::{fmt, io};

use copra::{Error, Result, Value};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use smol_str::SmolStr;

use super::hint::hint;
use super::{Data, Doc, Origin};

const DEEPEST: u32 = 512;

/// serde_json takes a byte at a time from a reader, which so knows the line that it is on.
struct CountingLines<'a> {
    rest: &'a [u8],
    after_newline: bool,
    line: &'a Cell<u32>,
}

impl io::Read for CountingLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some((&byte, rest)), Some(first)) = (self.rest.split_first(), buffer.first_mut())
        else {
            return Ok(0);
        };
        self.line.set(self.line.get() + u32::from(self.after_newline));
        (*first, self.rest, self.after_newline) = (byte, rest, byte == b'\n');
        Ok(1)
    }
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    origin: &'a Origin,
    line: &'a Cell<u32>,
    depth: u32,
}

impl Reading<'_> {
    fn here(self) -> Origin {
        self.origin.at(self.line.get())
    }

    fn leaf<E>(self, value: Value) -> Result<Doc, E> {
        Ok(Doc { origin: self.here(), data: Data::Leaf(value) })
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == DEEPEST {
            return Err(E::custom(format!("lists and tables nest more than {DEEPEST} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reading<'_> {
    type Value = Doc;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Doc, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reading<'_> {
    type Value = Doc;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Doc, E> {
        self.leaf(Value::Nil)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Doc, E> {
        self.leaf(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Doc, E> {
        self.leaf(Value::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Doc, E> {
        self.leaf(i64::try_from(value).map_or(Value::Float(value as f64), Value::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Doc, E> {
        self.leaf(Value::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Doc, E> {
        self.leaf(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Doc, A::Error> {
        let (origin, inside, mut items) = (self.here(), self.deeper()?, Vec::new());
        while let Some(item) = list.next_element_seed(inside)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Doc { origin, data: Data::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Doc, A::Error> {
        let (origin, inside, mut entries) = (self.here(), self.deeper()?, Vec::new());
        while let Some(key) = table.next_key::<String>()? {
            entries.push((SmolStr::from(key), table.next_value_seed(inside)?));
        }
        let mut keys: Vec<_> = entries.iter().map(|(key, _)| key).collect();
        keys.sort_unstable();
        if let Some(twice) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(de::Error::custom(format!("the key \"{}\" is given twice", twice[0])));
        }
        entries.shrink_to_fit();
        Ok(Doc { origin, data: Data::Table(entries) })
    }
}

/// The text begins on the origin's line, if that has one.
pub fn parse_json(text: &str, origin: &Origin) -> Result<Doc> {
    let first = origin.line.max(1);
    let line = Cell::new(first);
    let bytes = CountingLines { rest: text.as_bytes(), after_newline: false, line: &line };
    let mut parser = serde_json::Deserializer::from_reader(bytes);
    parser.disable_recursion_limit();
    let doc = Reading { origin, line: &line, depth: 0 }.deserialize(&mut parser);
    doc.and_then(|doc| parser.end().map(|()| doc)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::new(format!(
            "{}: not valid JSON: {cause}{}",
            origin.at(first - 1 + error.line().max(1) as u32),
            hint(text, error.line())
        ))
    })
}
