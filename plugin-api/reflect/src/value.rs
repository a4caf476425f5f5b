//! A value whose type is known only at run time.

use crate::{Encoder, HandleKind, Item, Property, Result, Schema, Wire};

/// Any value that a property can hold.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    Nil,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f64),
    /// A handle and its bits.
    Handle(HandleKind, u64),
    /// Text.
    Text(String),
    /// Bytes.
    Bytes(Vec<u8>),
    /// A list.
    List(Vec<Value>),
    /// Keys and values, in the order written.
    Record(Vec<(String, Value)>),
}

impl Value {
    /// An empty record, to fill through [`Self::with`].
    pub fn record() -> Self {
        Self::Record(Vec::new())
    }

    /// This record with one entry added or replaced.
    pub fn with(mut self, key: &str, value: impl Property) -> Self {
        self.insert(key, value.to_value());
        self
    }

    /// Adds or replaces an entry. A value that is no record becomes one.
    pub fn insert(&mut self, key: &str, value: Self) {
        match self {
            Self::Record(entries) => match entries.iter_mut().find(|(found, _)| found == key) {
                Some(entry) => entry.1 = value,
                None => entries.push((key.to_owned(), value)),
            },
            _ => *self = Self::Record(vec![(key.to_owned(), value)]),
        }
    }

    /// One entry of a record.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(found, _)| found == key).map(|(_, value)| value)
    }

    /// The entries of a record; nothing for any other value.
    pub fn entries(&self) -> &[(String, Self)] {
        match self {
            Self::Record(entries) => entries,
            _ => &[],
        }
    }

    /// The number, whole or not, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// Reads it as `T`.
    pub fn to<T: Property>(&self) -> Result<T> {
        Wire::new(&self.to_buffer()).decode()
    }

    /// The value a fraction `t` of the way to `end`, for numbers and for lists of them. A single
    /// number stands for each item of a list, and items that `end` lacks stay as they are.
    pub fn lerp(&self, end: &Self, t: f64) -> Option<Self> {
        match (self, end) {
            (Self::List(from), Self::List(to)) if to.len() <= from.len() => {
                let moved = from.iter().zip(to).map(|(from, to)| from.lerp(to, t));
                let kept = from[to.len()..].iter().cloned().map(Some);
                moved.chain(kept).collect::<Option<_>>().map(Self::List)
            }
            (Self::List(from), _) => {
                from.iter().map(|from| from.lerp(end, t)).collect::<Option<_>>().map(Self::List)
            }
            _ => {
                let (from, to) = (self.as_number()?, end.as_number()?);
                Some(Self::Float(if t == 1.0 { to } else { from + (to - from) * t }))
            }
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Property for Value {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        match self {
            Self::Nil => out.nil(),
            Self::Bool(value) => out.bool(*value),
            Self::Int(value) => out.int(*value),
            Self::Float(value) => out.f64(*value),
            Self::Handle(kind, bits) => out.handle(*kind, *bits),
            Self::Text(text) => out.text(text),
            Self::Bytes(bytes) => out.bytes(bytes),
            Self::List(items) => out.slice(items),
            Self::Record(entries) => {
                out.record(|out| entries.iter().for_each(|(key, value)| out.entry(key, value)));
            }
        }
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(match value.item()? {
            Item::Nil => Self::Nil,
            Item::Bool(value) => Self::Bool(value),
            Item::Int(value) => Self::Int(value),
            Item::Float(value) => Self::Float(value),
            Item::Handle(kind, bits) => Self::Handle(kind, bits),
            Item::Text(text) => text.into(),
            Item::Bytes(bytes) => Self::Bytes(bytes.to_owned()),
            Item::List(items) => Self::List(items.map(Self::decode).collect::<Result<_>>()?),
            Item::Record(entries) => {
                let entry = |(key, value): (&str, _)| Ok((key.to_owned(), Self::decode(value)?));
                Self::Record(entries.map(entry).collect::<Result<_>>()?)
            }
        })
    }

    fn to_value(&self) -> Value {
        self.clone()
    }
}
