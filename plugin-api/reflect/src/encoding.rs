//! The encoding in which values cross the boundary. It is frozen with the ABI.
//!
//! A value is a tag byte and what follows it. Numbers are little-endian.
//!
//! | tag | value | followed by |
//! | --- | --- | --- |
//! | 0, 1, 2 | nil, false, true | |
//! | 3 | whole number | `i64` |
//! | 4, 5 | number | `f32`, `f64` |
//! | 6 | handle | a [`HandleKind`] byte, `u32` index, `u32` generation |
//! | 7, 8 | text, bytes | `u32` length in bytes, the content |
//! | 9 | list | `u32` length in bytes, the values |
//! | 10 | record | `u32` length in bytes, then a text key and a value for each entry |

use copra_abi::{Encoded, RVec};

use crate::{Error, Result};

const NIL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const INT: u8 = 3;
const F32: u8 = 4;
const F64: u8 = 5;
const HANDLE: u8 = 6;
const TEXT: u8 = 7;
const BYTES: u8 = 8;
const LIST: u8 = 9;
const RECORD: u8 = 10;

/// Holds encoded values.
pub type Buffer = RVec<u8>;

/// What a handle refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandleKind(u8);

impl HandleKind {
    /// A node.
    pub const NODE: Self = Self(0);
    /// A component.
    pub const COMPONENT: Self = Self(1);
    /// A running action.
    pub const ACTION: Self = Self(2);
    /// An asset.
    pub const ASSET: Self = Self(3);
    /// A texture.
    pub const TEXTURE: Self = Self(4);
}

#[inline]
fn length_bytes(length: usize) -> [u8; 4] {
    u32::try_from(length).expect("a value is under 4 GiB").to_le_bytes()
}

/// Appends values to a buffer.
pub struct Encoder<'a>(&'a mut Buffer);

impl<'a> Encoder<'a> {
    /// An encoder that appends to `buffer`.
    #[inline]
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self(buffer)
    }

    #[inline]
    fn tagged<const N: usize>(&mut self, tag: u8, bytes: [u8; N]) {
        let mut whole = [tag; 9];
        whole[1..=N].copy_from_slice(&bytes);
        self.0.extend_from_copy_slice(&whole[..=N]);
    }

    #[inline]
    fn content(&mut self, tag: u8, content: &[u8]) {
        self.tagged(tag, length_bytes(content.len()));
        self.0.extend_from_copy_slice(content);
    }

    #[inline]
    fn sized(&mut self, tag: u8, content: impl FnOnce(&mut Self)) {
        self.tagged(tag, [0; 4]);
        let start = self.0.len();
        content(self);
        let length = length_bytes(self.0.len() - start);
        self.0[start - 4..start].copy_from_slice(&length);
    }

    /// Writes the absence of a value.
    #[inline]
    pub fn nil(&mut self) {
        self.0.push(NIL);
    }

    /// Writes true or false.
    #[inline]
    pub fn bool(&mut self, value: bool) {
        self.0.push(if value { TRUE } else { FALSE });
    }

    /// Writes a whole number.
    pub fn int(&mut self, value: i64) {
        self.tagged(INT, value.to_le_bytes());
    }

    /// Writes a number in four bytes.
    #[inline]
    pub fn f32(&mut self, value: f32) {
        self.tagged(F32, value.to_le_bytes());
    }

    /// Writes a number in eight bytes.
    pub fn f64(&mut self, value: f64) {
        self.tagged(F64, value.to_le_bytes());
    }

    /// Writes a handle, or nil for the handle of nothing.
    pub fn handle(&mut self, kind: HandleKind, bits: u64) {
        if bits == 0 {
            return self.nil();
        }
        self.tagged(HANDLE, [kind.0]);
        self.0.extend_from_copy_slice(&bits.to_le_bytes());
    }

    /// Writes text.
    #[inline]
    pub fn text(&mut self, value: &str) {
        self.content(TEXT, value.as_bytes());
    }

    /// Writes bytes.
    #[inline]
    pub fn bytes(&mut self, value: &[u8]) {
        self.content(BYTES, value);
    }

    /// Writes a list of the values that `items` writes.
    #[inline]
    pub fn list(&mut self, items: impl FnOnce(&mut Self)) {
        self.sized(LIST, items);
    }

    /// Writes a record, whose `entries` calls [`Self::entry`] for each.
    #[inline]
    pub fn record(&mut self, entries: impl FnOnce(&mut Self)) {
        self.sized(RECORD, entries);
    }

    /// Writes a value that is already encoded.
    pub fn wire(&mut self, value: Wire<'_>) {
        if value.0.is_empty() { self.nil() } else { self.0.extend_from_copy_slice(value.0) }
    }
}

/// An encoded value, read in place. No bytes at all count as nil.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wire<'a>(&'a [u8]);

/// The top level of an encoded value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item<'a> {
    /// No value.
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
    Text(&'a str),
    /// Bytes.
    Bytes(&'a [u8]),
    /// A list.
    List(Items<'a>),
    /// A record.
    Record(Entries<'a>),
}

impl<'a> Wire<'a> {
    /// The value that these bytes encode.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// The encoded bytes.
    pub fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// The value as an interface takes it.
    #[inline]
    pub fn encoded(self) -> Encoded<'a> {
        self.0.into()
    }

    /// Whether there is no value.
    pub fn is_nil(self) -> bool {
        matches!(self.0, [] | [NIL, ..])
    }

    /// Looks at the value's top level.
    #[inline]
    pub fn item(self) -> Result<Item<'a>> {
        self.parse().ok_or_else(|| Error::new("a damaged value crossed the plugin boundary"))
    }

    #[inline]
    fn parse(self) -> Option<Item<'a>> {
        let Some((&tag, rest)) = self.0.split_first() else { return Some(Item::Nil) };
        let content = || self.0.get(5..length(self.0)?);
        Some(match tag {
            NIL => Item::Nil,
            FALSE | TRUE => Item::Bool(tag == TRUE),
            INT => Item::Int(i64::from_le_bytes(*rest.first_chunk()?)),
            F32 => Item::Float(f32::from_le_bytes(*rest.first_chunk()?).into()),
            F64 => Item::Float(f64::from_le_bytes(*rest.first_chunk()?)),
            HANDLE => {
                let (&kind, bits) = rest.split_first()?;
                Item::Handle(HandleKind(kind), u64::from_le_bytes(*bits.first_chunk()?))
            }
            TEXT => Item::Text(std::str::from_utf8(content()?).ok()?),
            BYTES => Item::Bytes(content()?),
            LIST => Item::List(Items(content()?)),
            RECORD => Item::Record(Entries(Items(content()?))),
            _ => return None,
        })
    }

    /// Whether it is under a kilobyte, and so not deep, and all its numbers are finite as `f32`s.
    /// It reads from start to end, which is quicker than going into each list.
    #[doc(hidden)]
    pub fn is_small_and_finite(self) -> bool {
        let mut rest = self.0;
        while let Some(&tag) = rest.first().filter(|_| self.0.len() < 1024) {
            let step = if matches!(tag, LIST | RECORD) { Some(5) } else { length(rest) };
            let Some((first, after)) = step.and_then(|step| rest.split_at_checked(step)) else {
                return false;
            };
            if matches!(tag, F32 | F64)
                && !matches!(Self(first).parse(), Some(Item::Float(it)) if (it as f32).is_finite())
            {
                return false;
            }
            rest = after;
        }
        rest.is_empty()
    }

    /// The error for a value that is not what was `wanted`.
    #[cold]
    pub fn mismatch(self, wanted: &str) -> Error {
        let found = match self.item() {
            Ok(Item::Nil) => "nothing".to_owned(),
            Ok(Item::Bool(value)) => value.to_string(),
            Ok(Item::Int(value)) => value.to_string(),
            Ok(Item::Float(value)) => value.to_string(),
            Ok(Item::Handle(..)) => "a handle".to_owned(),
            Ok(Item::Text(text)) => format!("\"{text:.60}\""),
            Ok(Item::Bytes(_)) => "bytes".to_owned(),
            Ok(Item::List(items)) => format!("a list of {}", items.count()),
            Ok(Item::Record(_)) => "a table".to_owned(),
            Err(error) => return error,
        };
        Error::new(format!("expected {wanted}, found {found}"))
    }

    /// Reads text without copying it.
    #[inline]
    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.mismatch("text"))
    }

    #[inline]
    fn as_text(self) -> Option<&'a str> {
        let [TEXT, ..] = self.0 else { return None };
        std::str::from_utf8(self.0.get(5..length(self.0)?)?).ok()
    }

    /// Reads a number, whole or not.
    pub fn number(self) -> Result<f64> {
        match self.item()? {
            Item::Float(value) => Ok(value),
            Item::Int(value) => Ok(value as f64),
            _ => Err(self.mismatch("a number")),
        }
    }

    /// Reads the bits of a handle of this kind; nil gives 0.
    pub fn handle(self, kind: HandleKind) -> Result<u64> {
        match self.item()? {
            Item::Nil => Ok(0),
            Item::Handle(found, bits) if found == kind => Ok(bits),
            _ => Err(self.mismatch("a handle of another kind")),
        }
    }

    /// Reads a list.
    pub fn list(self) -> Result<Items<'a>> {
        match self.item()? {
            Item::List(items) => Ok(items),
            _ => Err(self.mismatch("a list")),
        }
    }

    /// Reads a record; nil is an empty one.
    #[inline]
    pub fn record(self) -> Result<Entries<'a>> {
        match self.item()? {
            Item::Record(entries) => Ok(entries),
            Item::Nil => Ok(Entries(Items(&[]))),
            _ => Err(self.mismatch("a table")),
        }
    }

    /// The `type` of a record, which says what its other keys mean.
    pub fn variant(self) -> Result<&'a str> {
        self.get("type").ok_or_else(|| self.mismatch("a table with a \"type\""))?.text()
    }

    /// One entry of a record, if this is one and has it.
    pub fn get(self, key: &str) -> Option<Self> {
        self.record().ok()?.find(|(found, _)| *found == key).map(|(_, value)| value)
    }
}

impl<'a> From<Encoded<'a>> for Wire<'a> {
    fn from(encoded: Encoded<'a>) -> Self {
        Self(encoded.as_slice())
    }
}

/// How many bytes the first value of `bytes` takes.
#[inline]
fn length(bytes: &[u8]) -> Option<usize> {
    let (tag, rest) = bytes.split_first()?;
    Some(match *tag {
        NIL | FALSE | TRUE => 1,
        F32 => 5,
        INT | F64 => 9,
        HANDLE => 10,
        _ => (u32::from_le_bytes(*rest.first_chunk()?) as usize).saturating_add(5),
    })
}

/// The values of a list.
#[derive(Clone, Debug)]
pub struct Items<'a>(&'a [u8]);

impl<'a> Iterator for Items<'a> {
    type Item = Wire<'a>;

    #[inline]
    fn next(&mut self) -> Option<Wire<'a>> {
        let (first, rest) = self.0.split_at_checked(length(self.0)?)?;
        self.0 = rest;
        Some(Wire(first))
    }
}

/// The keys and values of a record.
#[derive(Clone, Debug)]
pub struct Entries<'a>(Items<'a>);

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a str, Wire<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?.as_text()?, self.0.next()?))
    }
}
