//! A value whose type is known only at run time.

use crate::HandleKind;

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

    /// Adds or replaces an entry. A value that is no record becomes one.
    pub fn insert(&mut self, key: impl AsRef<str>, value: Self) {
        let key = key.as_ref();
        match self {
            Self::Record(entries) => match entries.iter_mut().find(|(found, _)| found == key) {
                Some(entry) => entry.1 = value,
                None => entries.push((key.to_owned(), value)),
            },
            _ => *self = Self::Record(vec![(key.to_owned(), value)]),
        }
    }

    /// One entry of a record.
    pub fn get(&self, key: impl AsRef<str>) -> Option<&Self> {
        self.entries().iter().find(|(found, _)| found == key.as_ref()).map(|(_, value)| value)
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

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        // It may be a type's name, which `copra bundle` looks for in the library. The optimiser
        // would spread a short one over instructions.
        Self::Text(std::hint::black_box(text).to_owned())
    }
}
