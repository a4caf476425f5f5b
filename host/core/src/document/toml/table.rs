//! TOML's rules for which tables a later header or dotted key may add to.

use std::collections::{BTreeMap, HashMap};
use std::vec::Drain;

use copra::Value;
use smol_str::SmolStr;
use toml_parser::{ParseError, Span};

use crate::document::{Data, Doc, Origin};

/// Up to this many entries are searched one by one.
const FEW: usize = 16;

/// One part of a key.
pub struct Key {
    pub name: SmolStr,
    pub line: u32,
    pub span: Span,
}

impl Key {
    fn duplicate(&self) -> ParseError {
        ParseError::new(format!("duplicate key \"{}\"", self.name)).with_unexpected(self.span)
    }
}

/// What made a table.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// The header of a table inside it, so that it may still get one of its own.
    InnerHeader,
    DottedKey,
    Header,
    /// A `[[header]]`. It is the last item of its list.
    ListHeader,
}

type Places = HashMap<SmolStr, usize>;

/// A table that may yet get more entries.
#[derive(Default)]
pub struct OpenTable {
    entries: Vec<(SmolStr, Doc)>,
    /// The place of each entry, once there are many.
    places: Option<Box<Places>>,
    /// The tables inside that are open too, by their places. Their entries are filled in last.
    inner: BTreeMap<usize, (OpenTable, Cause)>,
}

const EMPTY: Data = Data::Leaf(Value::Nil);

impl OpenTable {
    /// One that keeps its entries in this empty list.
    pub fn using(entries: Vec<(SmolStr, Doc)>) -> Self {
        Self { entries, ..Self::default() }
    }

    #[inline]
    fn find(&self, name: &str) -> Option<usize> {
        match &self.places {
            Some(places) => places.get(name).copied(),
            None => self.entries.iter().position(|(key, _)| key == name),
        }
    }

    #[inline]
    fn push(&mut self, key: Key, data: Data, origin: &Origin) -> usize {
        let place = self.entries.len();
        if place == FEW {
            self.places =
                Some(Box::new(self.entries.iter().map(|it| it.0.clone()).zip(0..).collect()));
        }
        if let Some(places) = &mut self.places {
            places.insert(key.name.clone(), place);
        }
        self.entries.push((key.name, Doc { origin: origin.at(key.line), data }));
        place
    }

    fn push_table(&mut self, key: Key, cause: Cause, origin: &Origin) -> usize {
        let data = match cause {
            Cause::ListHeader => Data::List(vec![Doc { origin: origin.at(key.line), data: EMPTY }]),
            _ => EMPTY,
        };
        let place = self.push(key, data, origin);
        self.inner.insert(place, (Self::default(), cause));
        place
    }

    /// The open table that these places lead to.
    pub fn at(&mut self, places: &[usize]) -> &mut Self {
        places.iter().fold(self, |table, &place| table.inner_at(place))
    }

    fn inner_at(&mut self, place: usize) -> &mut Self {
        &mut self.inner.get_mut(&place).expect("the place of an open table").0
    }

    /// The place of the table that a part of a key names on the way to the last. It is made if need be.
    fn enter(&mut self, key: Key, cause: Cause, origin: &Origin) -> Result<usize, ParseError> {
        let Some(place) = self.find(&key.name) else {
            return Ok(self.push_table(key, cause, origin));
        };
        match (self.inner.get_mut(&place), cause) {
            (Some((_, Cause::Header)), Cause::DottedKey) => Err(key.duplicate()),
            (Some((_, first @ Cause::InnerHeader)), _) => {
                *first = cause;
                Ok(place)
            }
            (Some(_), _) => Ok(place),
            (None, _) => {
                let cause =
                    format!("\"{}\" has its value already, and cannot be added to", key.name);
                Err(ParseError::new(cause).with_unexpected(key.span))
            }
        }
    }

    /// Adds `a.b.c = data`.
    #[inline]
    pub fn insert(
        &mut self,
        mut keys: Drain<'_, Key>,
        data: Data,
        origin: &Origin,
    ) -> Result<(), ParseError> {
        let (mut table, mut is_list_item) = (self, false);
        // Only an error of syntax leaves a value without a key.
        let Some(last) = keys.next_back() else { return Ok(()) };
        for key in keys.by_ref() {
            let place = table.enter(key, Cause::DottedKey, origin)?;
            is_list_item = table.inner[&place].1 == Cause::ListHeader;
            table = table.inner_at(place);
        }
        if is_list_item || table.find(&last.name).is_some() {
            return Err(last.duplicate());
        }
        table.push(last, data, origin);
        Ok(())
    }

    /// Adds `[a.b.c]`, or `[[a.b.c]]` if it `is_list`, and writes the places that lead to it.
    pub fn add_section(
        &mut self,
        mut keys: Drain<'_, Key>,
        is_list: bool,
        origin: &Origin,
        places: &mut Vec<usize>,
    ) -> Result<(), ParseError> {
        let (mut table, Some(last)) = (self, keys.next_back()) else { return Ok(()) };
        for key in keys {
            let place = table.enter(key, Cause::InnerHeader, origin)?;
            places.push(place);
            table = table.inner_at(place);
        }
        let Some(place) = table.find(&last.name) else {
            let cause = if is_list { Cause::ListHeader } else { Cause::Header };
            places.push(table.push_table(last, cause, origin));
            return Ok(());
        };
        let doc = &mut table.entries[place].1;
        match (table.inner.get_mut(&place), &mut doc.data) {
            (Some((item, Cause::ListHeader)), Data::List(items)) if is_list => {
                let done = items.len() - 1;
                items[done].data = std::mem::take(item).close();
                items.push(Doc { origin: origin.at(last.line), data: EMPTY });
            }
            (Some((_, cause @ Cause::InnerHeader)), _) if !is_list => {
                (*cause, doc.origin.line) = (Cause::Header, last.line);
            }
            _ => return Err(last.duplicate()),
        }
        places.push(place);
        Ok(())
    }

    pub fn close(self) -> Data {
        let mut entries = self.into_entries();
        entries.shrink_to_fit();
        Data::Table(entries)
    }

    #[inline]
    pub fn into_entries(mut self) -> Vec<(SmolStr, Doc)> {
        while let Some((place, (table, _))) = self.inner.pop_first() {
            match &mut self.entries[place].1.data {
                Data::List(items) => {
                    let last = items.len() - 1;
                    items[last].data = table.close();
                    items.shrink_to_fit();
                }
                data => *data = table.close(),
            }
        }
        self.entries
    }
}
