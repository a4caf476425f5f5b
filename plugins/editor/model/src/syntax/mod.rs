//! Where each value of a TOML or JSON file is written. The libraries that check a file take ten
//! times as long as this index takes to build, so they run only on text that came from elsewhere.

mod check;
mod lines;
mod scan;

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

pub use check::Problem;
use copra_reflect::Value;
use toml::de::DeValue;

use crate::paths::extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Json,
}

impl Format {
    pub fn of(file: &str) -> Option<Self> {
        match &*extension(file) {
            "toml" => Some(Self::Toml),
            "json" | "tmj" | "tsj" | "tj" => Some(Self::Json),
            _ => None,
        }
    }
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    /// `[1, 2]`
    List,
    /// `{ a = 1 }`, or a JSON object.
    Inline,
    /// A header and the lines under it, or the top of a TOML file.
    Section,
    /// A list of `[[sections]]`.
    Sections,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// The `a` of `[a.b]`, with no header of its own.
    Implied,
}

pub type Id = u32;
/// The whole file. It is no item's child, so it also stands for none in the links between items.
pub const TOP: Id = 0;

#[derive(Clone, Copy)]
struct Item {
    shape: Shape,
    /// The last part of its key, with any quotes.
    key: (u32, u32),
    /// Where its whole key begins. For a section, where its header ends.
    entry: u32,
    /// Its value. For a section, from its header to the end of its last value.
    span: (u32, u32),
    parent: Id,
    first: Id,
    last: Id,
    next: Id,
}

pub struct Syntax {
    pub text: Rc<String>,
    pub format: Format,
    items: Vec<Item>,
    /// Where each begins.
    comments: Vec<usize>,
}

fn unquote(raw: &str, format: Format) -> Cow<'_, str> {
    if !raw.starts_with(['"', '\'']) {
        return raw.into();
    }
    if !raw.contains('\\') && !raw.starts_with("\"\"\"") && !raw.starts_with("'''") {
        return raw[1..raw.len() - 1].into();
    }
    match format {
        Format::Json => serde_json::from_str::<String>(raw).unwrap_or_default().into(),
        Format::Toml => {
            match DeValue::parse(&raw.replace("\r\n", "\n")).map(|it| it.into_inner()) {
                Ok(DeValue::String(text)) => text.into_owned().into(),
                _ => raw.into(),
            }
        }
    }
}

impl Syntax {
    fn item(&self, id: Id) -> &Item {
        &self.items[id as usize]
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.items.len() as Id
    }

    pub fn shape(&self, id: Id) -> Shape {
        self.item(id).shape
    }

    pub fn parent(&self, id: Id) -> Id {
        self.item(id).parent
    }

    pub fn span(&self, id: Id) -> Range<usize> {
        self.item(id).span.0 as usize..self.item(id).span.1 as usize
    }

    /// Where `key = value` begins, or an item of a list.
    pub fn entry_start(&self, id: Id) -> usize {
        self.item(id).entry as usize
    }

    pub fn header_end(&self, section: Id) -> usize {
        self.item(section).entry as usize
    }

    pub fn key_span(&self, id: Id) -> Range<usize> {
        self.item(id).key.0 as usize..self.item(id).key.1 as usize
    }

    pub fn raw(&self, id: Id) -> &str {
        &self.text[self.span(id)]
    }

    pub fn raw_key(&self, id: Id) -> &str {
        &self.text[self.key_span(id)]
    }

    pub fn key(&self, id: Id) -> Cow<'_, str> {
        unquote(self.raw_key(id), self.format)
    }

    pub fn is_table(&self, id: Id) -> bool {
        !matches!(self.shape(id), Shape::Scalar | Shape::List | Shape::Sections)
    }

    pub fn is_list(&self, id: Id) -> bool {
        matches!(self.shape(id), Shape::List | Shape::Sections)
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        let some = |id| (id != TOP).then_some(id);
        std::iter::successors(some(self.item(id).first), move |&it| some(self.item(it).next))
    }

    pub fn get(&self, table: Id, key: &str) -> Option<Id> {
        self.children(table).find(|&child| match self.raw_key(child) {
            raw if raw.starts_with(['"', '\'']) => self.key(child) == key,
            raw => raw == key && !raw.is_empty(),
        })
    }

    /// The tables in the list under a key, which may be left out.
    pub fn tables_at(&self, table: Id, key: &str) -> impl Iterator<Item = Id> + use<'_> {
        let list = self.get(table, key).filter(|&list| self.is_list(list));
        list.into_iter().flat_map(|list| self.children(list)).filter(|&it| self.is_table(it))
    }

    pub fn string(&self, id: Id) -> Option<Cow<'_, str>> {
        let is_string = self.shape(id) == Shape::Scalar && self.raw(id).starts_with(['"', '\'']);
        is_string.then(|| unquote(self.raw(id), self.format))
    }

    pub fn string_at(&self, table: Id, key: &str) -> Option<Cow<'_, str>> {
        self.string(self.get(table, key)?)
    }

    fn scalar(&self, id: Id) -> Value {
        if let Some(text) = self.string(id) {
            return Value::Text(text.into());
        }
        let raw = self.raw(id);
        let digits = raw.replace('_', "");
        let in_base = |(mark, base)| i64::from_str_radix(digits.strip_prefix(mark)?, base).ok();
        match raw {
            "true" | "false" => Value::Bool(raw == "true"),
            "null" => Value::Nil,
            _ => [("", 10), ("0x", 16), ("0o", 8), ("0b", 2)]
                .into_iter()
                .find_map(in_base)
                .map(Value::Int)
                .or_else(|| digits.parse().ok().map(Value::Float))
                // A date.
                .unwrap_or_else(|| raw.into()),
        }
    }

    pub fn value(&self, id: Id) -> Value {
        self.value_without(id, &[])
    }

    /// A value, with some keys left out if it is a table.
    pub fn value_without(&self, id: Id, left_out: &[&str]) -> Value {
        if self.is_list(id) {
            Value::List(self.children(id).map(|item| self.value(item)).collect())
        } else if self.is_table(id) {
            let keys = self.children(id).map(|child| (self.key(child), child));
            let kept = keys.filter(|(key, _)| !left_out.contains(&&**key));
            Value::Record(kept.map(|(key, child)| (key.into(), self.value(child))).collect())
        } else {
            self.scalar(id)
        }
    }

    /// A hash of a value that does not depend on spaces and comments.
    pub fn digest(&self, id: Id) -> u64 {
        fn add(syntax: &Syntax, id: Id, hasher: &mut DefaultHasher) {
            if syntax.shape(id) == Shape::Scalar {
                syntax.raw(id).hash(hasher);
            }
            for child in syntax.children(id) {
                syntax.raw_key(child).hash(hasher);
                add(syntax, child, hasher);
            }
        }
        let mut hasher = DefaultHasher::new();
        add(self, id, &mut hasher);
        hasher.finish()
    }

    /// Whether any string in a value passes a test.
    pub fn any_string(&self, id: Id, test: &impl Fn(&str) -> bool) -> bool {
        match self.shape(id) {
            Shape::Scalar => self.string(id).is_some_and(|text| test(&text)),
            _ => self.children(id).any(|child| self.any_string(child, test)),
        }
    }

    /// The `key = value` entries that are written directly in a table, or the items of a list.
    pub fn entries(&self, id: Id) -> Vec<Id> {
        let mut entries = Vec::new();
        for child in self.children(id) {
            match self.shape(child) {
                Shape::Scalar | Shape::List | Shape::Inline => entries.push(child),
                Shape::Dotted => entries.extend(self.entries(child)),
                _ => {}
            }
        }
        entries.sort_by_key(|&entry| self.entry_start(entry));
        entries
    }

    /// The sections that make up a value, in the order of the file.
    pub fn sections(&self, id: Id) -> Vec<Id> {
        let (mut sections, mut waiting) = (Vec::new(), vec![id]);
        while let Some(id) = waiting.pop() {
            if !matches!(self.shape(id), Shape::Scalar | Shape::List | Shape::Inline) {
                sections.extend((self.shape(id) == Shape::Section).then_some(id));
                waiting.extend(self.children(id));
            }
        }
        sections.sort_by_key(|&section| self.span(section).start);
        sections
    }

    /// The table whose braces or header an entry is written under.
    pub fn container(&self, entry: Id) -> Id {
        let mut table = self.parent(entry);
        while self.shape(table) == Shape::Dotted {
            table = self.parent(table);
        }
        table
    }

    /// An item and those around it, innermost first, without the whole file.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self.parent(id))).take_while(|&id| id != TOP)
    }

    /// The dotted key that leads from one table to a value inside it.
    pub fn path(&self, from: Id, to: Id) -> String {
        let way = self.ancestry(to).take_while(|&id| id != from);
        let mut keys: Vec<_> = way.map(|id| self.raw_key(id)).filter(|it| !it.is_empty()).collect();
        keys.reverse();
        keys.join(".")
    }

    pub fn comment_starts(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let first = self.comments.partition_point(|&start| start < range.start);
        self.comments[first..].iter().copied().take_while(move |&start| start < range.end)
    }

    /// The comments that begin in a part of the text, each with its `#`.
    pub fn comments_in(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        self.comment_starts(range)
            .map(|start| self.text[start..].lines().next().unwrap_or_default())
    }
}
