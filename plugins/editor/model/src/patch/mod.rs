//! Turning changes of values into the smallest changes of a file's text.
//!
//! A line is added or removed together with the line end before it, so a file that has no line end
//! after its last line keeps none. New text has `\n`, which becomes the file's line end at last.

mod brackets;
mod pieces;
mod print;

use std::collections::BTreeMap;
use std::ops::Range;

use brackets::{Addition, Changes};
use copra_reflect::Value;
pub use pieces::{Piece, as_prefab};
pub use print::Printer;
use print::{is_list_of_records, rank};

use crate::encoding::{line_ending, with_line_ending};
use crate::splice::{Splice, shared_ends};
use crate::syntax::{Format, Id, Shape, Syntax, TOP};
use crate::value::{is_record, same};

struct Edit {
    range: Range<usize>,
    text: String,
    /// Among the edits at one place, the lowest comes first.
    order: usize,
}

pub struct Patch<'a> {
    syntax: &'a Syntax,
    printer: Printer,
    edits: Vec<Edit>,
    /// By list or inline table. Its commas depend on all of them together.
    in_brackets: BTreeMap<Id, Changes>,
    /// The new lines of tables that have no header yet.
    in_implied: BTreeMap<Id, String>,
}

impl<'a> Patch<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        let (in_brackets, in_implied) = Default::default();
        Self { syntax, printer: Printer::like(syntax), edits: Vec::new(), in_brackets, in_implied }
    }

    fn splice(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit { range, text: text.into(), order: 0 });
    }

    /// Sections come after a table's new lines, and an inner table's before an outer one's.
    fn add_sections(&mut self, table: Id, at: usize, text: String) {
        let order = usize::MAX - self.syntax.ancestry(table).count();
        self.edits.push(Edit { range: at..at, text, order });
    }

    /// Where the last line of a value's sections ends.
    fn bottom(&self, id: Id) -> usize {
        match self.syntax.sections(id).last() {
            Some(&last) if id != TOP => self.syntax.section_lines(last).end,
            _ => self.syntax.content_end(self.syntax.text.len()),
        }
    }

    /// The end of the last line that is above a section and its comments.
    fn above(&self, section: Id) -> usize {
        self.syntax.content_end(self.syntax.section_lines(section).start)
    }

    /// Makes a value equal to `new`, and leaves each part of it that already is.
    pub fn update(&mut self, id: Id, new: &Value) {
        let syntax = self.syntax;
        match (syntax.shape(id), new) {
            (Shape::Inline | Shape::Section, Value::Record(_)) => self.update_table(id, new, &[]),
            (Shape::Dotted | Shape::Implied, _) if !self.printer.entries(new).is_empty() => {
                self.update_table(id, new, &[]);
            }
            (Shape::List, Value::List(items)) => self.update_list(id, items),
            (Shape::Sections, Value::List(items)) if is_list_of_records(new) => {
                self.update_list(id, items);
            }
            _ if same(&syntax.value(id), new) => {}
            (Shape::Scalar | Shape::List | Shape::Inline, _) => {
                self.splice(syntax.span(id), self.printer.in_place_of(syntax.raw(id), new));
            }
            _ => {
                self.remove(id);
                self.insert(syntax.parent(id), &syntax.key(id), new);
            }
        }
    }

    /// As [`Self::update`], with some keys left as they are.
    pub fn update_table(&mut self, table: Id, new: &Value, left: &[&str]) {
        let syntax = self.syntax;
        let (entries, mut gone) = (self.printer.entries(new), Vec::new());
        let mut unseen: BTreeMap<_, _> = entries.iter().map(|(key, it)| (&**key, it)).collect();
        for child in syntax.children(table).filter(|&it| !left.contains(&&*syntax.key(it))) {
            match unseen.remove(&*syntax.key(child)) {
                Some(value) => self.update(child, value),
                None => gone.push(child),
            }
        }
        // A key that has only been renamed keeps its place and its comments.
        if let ([old], Some((key, value)), 1) = (&*gone, unseen.first_key_value(), unseen.len())
            && matches!(syntax.shape(*old), Shape::Scalar | Shape::List | Shape::Inline)
            && same(&syntax.value(*old), value)
        {
            return self.rename_key(*old, key);
        }
        gone.into_iter().for_each(|child| self.remove(child));
        for (key, value) in entries.iter().filter(|(key, _)| unseen.contains_key(&**key)) {
            self.insert(table, key, value);
        }
    }

    fn update_list(&mut self, list: Id, new: &[Value]) {
        let syntax = self.syntax;
        let old: Vec<_> = syntax.children(list).collect();
        let (start, end) = shared_ends(&old, new, |&old, new| same(&syntax.value(old), new));
        let (changed, new) = (&old[start..old.len() - end], &new[start..new.len() - end]);
        changed.iter().zip(new).for_each(|(&old, new)| self.update(old, new));
        changed.iter().skip(new.len()).for_each(|&old| self.remove(old));
        let added: Vec<_> = new.iter().skip(changed.len()).cloned().map(Piece::New).collect();
        self.add_items(list, old.get(old.len() - end).copied(), &added);
    }

    pub fn rename_key(&mut self, id: Id, key: &str) {
        self.splice(self.syntax.key_span(id), self.printer.key(key));
    }

    /// Removes a key or an item. An item takes the comments directly above it along.
    pub fn remove(&mut self, id: Id) {
        let syntax = self.syntax;
        let entries = match syntax.shape(id) {
            Shape::Scalar | Shape::List | Shape::Inline => vec![id],
            Shape::Dotted => syntax.entries(id),
            _ => Vec::new(),
        };
        for entry in entries {
            let container = syntax.container(entry);
            if syntax.shape(container) == Shape::Section {
                let start = syntax.previous_line_end(syntax.entry_start(entry));
                self.splice(start..syntax.line_end(syntax.span(entry).end), "");
            } else {
                self.in_brackets.entry(container).or_default().removed.insert(entry);
            }
        }
        for section in syntax.sections(id) {
            self.splice(self.above(section)..syntax.section_lines(section).end, "");
        }
    }

    /// Removes the lines under a section's header that have only a comment.
    pub fn remove_comment_lines(&mut self, section: Id) {
        let syntax = self.syntax;
        let body = syntax.header_end(section)..syntax.section_lines(section).end;
        for start in syntax.comment_starts(body).filter(|&start| syntax.begins_line(start)) {
            self.splice(syntax.previous_line_end(start)..syntax.line_end(start), "");
        }
    }

    /// The entry that a new key of a table follows, if any does.
    fn entry_before(&self, table: Id, key: &str) -> Option<Id> {
        let syntax = self.syntax;
        let own_key = |entry| syntax.ancestry(entry).find(|&it| syntax.parent(it) == table);
        let fits =
            |&entry: &Id| own_key(entry).is_some_and(|it| rank(&syntax.key(it)) <= rank(key));
        let entries = syntax.entries(table);
        let last = entries.last().copied().filter(|_| syntax.shape(table) == Shape::Dotted);
        last.or_else(|| entries.into_iter().rfind(fits))
    }

    /// Adds a key that a table does not have.
    pub fn insert(&mut self, table: Id, key: &str, value: &Value) {
        let syntax = self.syntax;
        let is_listed = syntax.ancestry(table).any(|it| syntax.shape(it) == Shape::Sections);
        let has_header = match syntax.shape(table) {
            Shape::Section => self.printer.wants_header(key, value, is_listed),
            Shape::Implied => is_record(value) || is_list_of_records(value),
            _ => false,
        };
        if !has_header {
            return self.insert_text(table, key, |printer, indent, used| match indent {
                Some(indent) => printer.wrapped(value, indent, used),
                None => printer.line(value),
            });
        }
        let text = self.printer.sections(&self.path_to(table, key), value, is_listed);
        let stays_near = is_listed && syntax.shape(table) == Shape::Section && rank(key) > rank("");
        let at = match stays_near && rank(key) < rank("children") {
            true => syntax.section_lines(table).end,
            false => self.bottom(table),
        };
        self.add_sections(table, at, text);
    }

    /// What the header of a table's key has between its brackets.
    fn path_to(&self, table: Id, key: &str) -> String {
        let key = self.printer.key(key);
        if table == TOP { key } else { format!("{}.{key}", self.syntax.path(TOP, table)) }
    }

    /// Adds `key = value`. `print` is given the indentation if the value may take several lines, and
    /// the length of what precedes it.
    fn insert_text(
        &mut self,
        table: Id,
        key: &str,
        print: impl FnOnce(&Printer, Option<&str>, usize) -> String,
    ) {
        let syntax = self.syntax;
        let (mut lead, mut container) = (self.printer.lead(key), table);
        if syntax.shape(table) == Shape::Dotted {
            container = syntax.container(table);
            lead = format!("{}.{lead}", syntax.path(container, table));
        }
        let before = self.entry_before(table, key);
        let entry = |printer, indent| format!("{lead}{}", print(printer, indent, lead.len()));
        match syntax.shape(container) {
            Shape::Implied => {
                let line = format!("\n{}", entry(&self.printer, Some("")));
                self.in_implied.entry(container).or_default().push_str(&line);
            }
            Shape::Section => {
                let first = syntax.entries(container).first().map(|&it| syntax.entry_start(it));
                let indent = first.map_or("", |first| syntax.indent(first));
                let at = match (before, first) {
                    (Some(before), _) => syntax.line_end(syntax.span(before).end),
                    _ if container != TOP => syntax.line_end(syntax.header_end(container)),
                    (_, Some(first)) => syntax.previous_line_end(syntax.top_with_comments(first)),
                    _ => match syntax.sections(TOP).into_iter().find(|&it| it != TOP) {
                        Some(section) => self.above(section),
                        None => self.bottom(TOP),
                    },
                };
                let line = format!("\n{indent}{}", entry(&self.printer, Some(indent)));
                self.splice(at..at, line);
            }
            _ => {
                let text = entry(&self.printer, self.indent_inside(container).as_deref());
                let at = self.place_for_key(container, before, key);
                let addition = Addition { at, text, ..Addition::default() };
                self.in_brackets.entry(container).or_default().added.push(addition);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Splice> {
        let (syntax, text) = (self.syntax, self.syntax.text.as_str());
        for (table, lines) in std::mem::take(&mut self.in_implied) {
            let at = syntax.sections(table).first().map_or(0, |&first| self.above(first));
            self.add_sections(table, at, format!("\n\n[{}]{lines}", syntax.path(TOP, table)));
        }
        for (container, changes) in std::mem::take(&mut self.in_brackets) {
            self.change_brackets(container, changes);
        }
        self.edits.sort_by_key(|edit| (edit.range.start, edit.order));
        let mut joined: Vec<Edit> = Vec::new();
        for edit in self.edits {
            match joined.last_mut().filter(|last| edit.range.start <= last.range.end) {
                Some(last) => {
                    last.range.end = last.range.end.max(edit.range.end);
                    last.text.push_str(&edit.text);
                }
                None => joined.push(edit),
            }
        }
        // The first line has no line end before it, so it goes with the one after it.
        let is_first = |edit: &&mut Edit| edit.range.start == 0 && syntax.format == Format::Toml;
        if let Some(first) = joined.first_mut().filter(is_first) {
            let rest = &text[first.range.end..];
            if first.text.is_empty() {
                first.range.end = text.len() - rest.trim_start_matches(['\r', '\n']).len();
            } else if first.text.starts_with('\n') {
                first.text = first.text.trim_start_matches('\n').to_owned();
                if first.range.is_empty() && !rest.starts_with(['\r', '\n']) {
                    first.text += if rest.starts_with('[') { "\n\n" } else { "\n" };
                }
            }
        }
        let ending = line_ending(text);
        let splice = |Edit { range, text: new, .. }: Edit| Splice {
            at: range.start,
            old: text[range].to_owned(),
            new: with_line_ending(&new, ending),
        };
        joined.into_iter().map(splice).filter(|splice| splice.old != splice.new).collect()
    }
}
