//! The values of a property list, read as loosely as cocos reads them: a number may be a string.

use std::collections::BTreeMap;

use copra::prelude::*;

#[derive(Debug)]
pub enum Item {
    Flag(bool),
    Number(f64),
    Text(String),
    Data(Vec<u8>),
    List(Vec<Item>),
    Dict(Dict),
    /// A date or an archiver's reference.
    Other,
}

#[derive(Debug, Default)]
pub struct Dict(BTreeMap<String, Item>);

impl From<BTreeMap<String, Item>> for Dict {
    fn from(entries: BTreeMap<String, Item>) -> Self {
        Self(entries)
    }
}

impl Dict {
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.0.iter().map(|(key, item)| (key.as_str(), item))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Reads an entry, if it is there, with a function such as [`Item::number`].
    pub fn get<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Item) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.get(key).map(read).transpose().context(key)
    }

    pub fn require<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Item) -> Result<T>,
    ) -> Result<T> {
        self.get(key, read)?.context(format_args!("\"{key}\" is missing"))
    }

    /// A number that is 0 if it is left out.
    pub fn float(&self, key: &str) -> Result<f32> {
        Ok(self.get(key, Item::number)?.unwrap_or(0.0) as f32)
    }

    /// A flag that is false if it is left out.
    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.get(key, Item::flag)?.unwrap_or(false))
    }

    /// A file's name, unless it is left out or empty.
    pub fn file_name(&self, key: &str) -> Result<Option<&str>> {
        Ok(self.get(key, Item::text)?.map(str::trim).filter(|name| !name.is_empty()))
    }
}

pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}

impl Item {
    pub fn mismatch(&self, wanted: &str) -> Error {
        let found = match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
            Self::Data(data) => format!("{} bytes of data", data.len()),
            Self::List(_) => "an <array>".to_owned(),
            Self::Dict(_) => "a <dict>".to_owned(),
            Self::Other => "a date or a reference".to_owned(),
        };
        Error::new(format!("expected {wanted}, found {found}"))
    }

    /// A number that is finite as an `f32` too.
    pub fn number(&self) -> Result<f64> {
        let number = match self {
            Self::Number(number) => Some(*number).filter(|&number| (number as f32).is_finite()),
            Self::Text(text) if text.trim().is_empty() => Some(0.0),
            Self::Text(text) => parse_number(text.trim()),
            _ => None,
        };
        number.ok_or_else(|| self.mismatch("a number"))
    }

    pub fn flag(&self) -> Result<bool> {
        let is = |words: [&str; 2]| {
            let Self::Text(text) = self else { return false };
            words.iter().any(|word| text.trim().eq_ignore_ascii_case(word))
        };
        match self {
            Self::Flag(flag) => Ok(*flag),
            _ if is(["true", "yes"]) => Ok(true),
            _ if is(["false", "no"]) => Ok(false),
            _ => Ok(self.number().map_err(|_| self.mismatch("true or false"))? != 0.0),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.mismatch("a <string>")),
        }
    }

    pub fn list(&self) -> Result<&[Self]> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(self.mismatch("an <array>")),
        }
    }

    pub fn texts(&self) -> Result<Vec<&str>> {
        self.list()?.iter().map(Self::text).collect()
    }

    pub fn dict(&self) -> Result<&Dict> {
        match self {
            Self::Dict(dict) => Ok(dict),
            _ => Err(self.mismatch("a <dict>")),
        }
    }

    /// The same as a value that an event can carry.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => Value::Bool(*flag),
            Self::Number(number) if *number == *number as i64 as f64 => Value::Int(*number as i64),
            Self::Number(number) => Value::Float(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Data(data) => Value::Bytes(data.clone()),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Self::Dict(dict) => {
                Value::Record(dict.entries().map(|(key, it)| (key.into(), it.to_value())).collect())
            }
            Self::Other => Value::Nil,
        }
    }

    /// The numbers in a string, between spaces, commas and braces.
    pub fn numbers(&self) -> Option<Vec<f32>> {
        let words = self.text().ok()?.split(|c: char| c.is_whitespace() || "{,}".contains(c));
        words.filter(|word| !word.is_empty()).map(|word| Some(parse_number(word)? as f32)).collect()
    }

    pub fn point(&self) -> Result<Vec2> {
        match self.numbers().as_deref() {
            Some(&[x, y]) => Ok(vec2(x, y)),
            _ => Err(self.mismatch("\"{x,y}\"")),
        }
    }

    pub fn rect(&self) -> Result<Rect> {
        match self.numbers().as_deref() {
            Some(&[x, y, width, height]) => Ok(Rect::new(x, y, width, height)),
            _ => Err(self.mismatch("\"{{x,y},{width,height}}\"")),
        }
    }
}
