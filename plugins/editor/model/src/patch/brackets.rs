//! Adding and removing the entries of a list or an inline table, with their commas.

use rustc_hash::FxHashSet;

use super::Patch;
use super::print::{WIDTH, rank};
use crate::syntax::{Format, Id, Shape};

/// How many entries are looked at to learn a container's indentation.
const SAMPLED: usize = 16;

#[derive(Default)]
pub struct Addition {
    /// It follows the entries that begin before this offset.
    pub at: usize,
    pub text: String,
    /// The comments on the lines above it.
    pub above: Vec<String>,
    /// The comment after it on its line.
    pub after: Option<String>,
}

impl Addition {
    fn needs_own_line(&self) -> bool {
        self.text.contains('\n') || !self.above.is_empty() || self.after.is_some()
    }

    /// Its lines, each after a line end.
    pub fn lines(&self, indent: &str, has_comma: bool) -> String {
        let above: String = self.above.iter().map(|it| format!("\n{indent}{it}")).collect();
        let after = self.after.as_ref().map_or(String::new(), |comment| format!(" {comment}"));
        format!("{above}\n{indent}{}{}{after}", self.text, if has_comma { "," } else { "" })
    }
}

#[derive(Default)]
pub struct Changes {
    pub removed: FxHashSet<Id>,
    pub added: Vec<Addition>,
}

/// The place between two entries that stay. An end of it has none if it is a bracket.
#[derive(Default)]
struct Gap {
    before: Option<Id>,
    after: Option<Id>,
    removed: Vec<Id>,
    added: Vec<Addition>,
}

impl Gap {
    fn is_changed(&self) -> bool {
        !self.removed.is_empty() || !self.added.is_empty()
    }
}

impl Patch<'_> {
    /// The indentation of a container's entries, if a new one may take several lines.
    pub(super) fn indent_inside(&self, container: Id) -> Option<String> {
        let syntax = self.syntax;
        let entries = syntax.children(container).filter(|&it| syntax.shape(it) != Shape::Dotted);
        let mut starts = entries.take(SAMPLED).map(|it| syntax.entry_start(it));
        if let Some(start) = starts.find(|&start| syntax.begins_line(start)) {
            return Some(syntax.indent(start).to_owned());
        }
        let is_list = syntax.shape(container) == Shape::List;
        let is_one_line =
            || syntax.format == Format::Json && !syntax.text.trim_end().contains('\n');
        let own = || syntax.indent(syntax.span(container).start);
        (is_list && !is_one_line()).then(|| format!("{}{}", own(), self.printer.step))
    }

    /// Where a new key of an inline table goes, which would best follow `before`.
    pub(super) fn place_for_key(&self, table: Id, before: Option<Id>, key: &str) -> usize {
        let syntax = self.syntax;
        let Some(before) = before else { return 0 };
        let start = syntax.entry_start(before);
        // After the last line it would also change that one, which would need a comma.
        let is_last_line = syntax.comma_after(before).is_none() && syntax.begins_line(start);
        let may_swap = rank(&syntax.key(before)) == rank(key) || rank(key) == rank("");
        let is_alone = syntax.entries(table).len() == 1 && rank(&syntax.key(before)) != rank(key);
        if is_last_line && may_swap && !is_alone { start } else { start + 1 }
    }

    pub(super) fn change_brackets(&mut self, container: Id, mut changes: Changes) {
        let (syntax, text) = (self.syntax, self.syntax.text.as_str());
        let entries = syntax.entries(container);
        changes.added.sort_by_key(|addition| addition.at);
        let mut added = changes.added.into_iter().peekable();
        let (mut gaps, mut gap) = (Vec::new(), Gap::default());
        let (mut end, mut has_lines) = (syntax.span(container).start, false);
        for &entry in &entries {
            let start = syntax.entry_start(entry);
            has_lines |= text[end..start].contains('\n');
            end = syntax.span(entry).end;
            if changes.removed.contains(&entry) {
                gap.removed.push(entry);
                continue;
            }
            gap.added.extend(std::iter::from_fn(|| added.next_if(|it| it.at <= start)));
            gaps.push(Gap { after: Some(entry), ..gap });
            gap = Gap { before: Some(entry), ..Gap::default() };
        }
        gap.added.extend(added);
        gaps.push(gap);
        let span = syntax.span(container);
        if gaps.len() == 1 && gaps[0].added.is_empty() && !self.has_loose_comments(container) {
            self.splice(span.start + 1..span.end - 1, "");
        } else if has_lines || text[end..span.end].contains('\n') {
            self.change_lines(container, &entries, gaps);
        } else {
            self.change_one_line(container, &entries, gaps);
        }
    }

    /// With no line end between the entries there is no comment either, so each gap is written anew.
    fn change_one_line(&mut self, container: Id, entries: &[Id], gaps: Vec<Gap>) {
        let (syntax, text) = (self.syntax, self.syntax.text.as_str());
        let (span, is_list) = (syntax.span(container), syntax.shape(container) == Shape::List);
        let (open, close) = (span.start + 1, span.end - 1);
        let added = || gaps.iter().flat_map(|gap| &gap.added);
        let line = || syntax.line_end(open) - syntax.line_start(open);
        let is_long =
            is_list && line() + added().map(|it| it.text.len() + 2).sum::<usize>() > WIDTH;
        let breaks = added().any(|it| it.needs_own_line() || is_long && it.text.starts_with('{'));
        let indent = self.indent_inside(container).filter(|_| is_list && breaks);
        let pad = if self.printer.is_spaced && !is_list { " " } else { "" };
        let first_pad = entries.first().map_or(pad, |&it| &text[open..syntax.entry_start(it)]);
        let last_pad = entries.last().map_or(pad, |&it| &text[syntax.span(it).end..close]);
        let comma = match *entries {
            [first, second, ..] => &text[syntax.span(first).end..syntax.entry_start(second)],
            _ if self.printer.is_spaced => ", ",
            _ => ",",
        };
        for gap in gaps.iter().filter(|gap| indent.is_some() || gap.is_changed()) {
            let mut new = String::new();
            if let Some(indent) = &indent {
                let has_comma = |is_last: bool| {
                    !is_last || gap.after.is_some() || syntax.format == Format::Toml
                };
                if gap.before.is_some() && has_comma(gap.added.is_empty()) {
                    new.push(',');
                }
                for (place, addition) in gap.added.iter().enumerate() {
                    new += &addition.lines(indent, has_comma(place + 1 == gap.added.len()));
                }
                new.push('\n');
                new += if gap.after.is_some() { indent } else { syntax.indent(span.start) };
            } else {
                // An entry that stays is an empty text here, so that it gets its comma.
                let texts = gap.added.iter().map(|it| &*it.text);
                let texts = gap.before.map(|_| "").into_iter().chain(texts);
                new += if gap.before.is_none() { first_pad } else { "" };
                new += &texts.chain(gap.after.map(|_| "")).collect::<Vec<_>>().join(comma);
                new += if gap.after.is_none() { last_pad } else { "" };
            }
            let start = gap.before.map_or(open, |it| syntax.span(it).end);
            self.splice(start..gap.after.map_or(close, |it| syntax.entry_start(it)), new);
        }
    }

    /// Where an entry ends, with its comma.
    pub(super) fn tail(&self, entry: Id) -> usize {
        self.syntax.comma_after(entry).map_or(self.syntax.span(entry).end, |comma| comma + 1)
    }

    fn remove_from_lines(&mut self, entry: Id) {
        let (syntax, text) = (self.syntax, self.syntax.text.as_str());
        let (start, tail) = (syntax.entry_start(entry), self.tail(entry));
        let range = if !syntax.begins_line(start) {
            text[..start].trim_end_matches([' ', '\t']).len()..tail
        } else if syntax.ends_line(tail) {
            let is_item = syntax.is_list(syntax.parent(entry));
            let top = if is_item { syntax.top_with_comments(start) } else { start };
            syntax.previous_line_end(top)..syntax.line_end(tail)
        } else {
            start..text.len() - text[tail..].trim_start_matches([' ', '\t']).len()
        };
        self.splice(range, "");
    }

    fn change_lines(&mut self, container: Id, entries: &[Id], gaps: Vec<Gap>) {
        let (syntax, open) = (self.syntax, self.syntax.span(container).start);
        let own_indent = || format!("{}{}", syntax.indent(open), self.printer.step);
        let indent = self.indent_inside(container).unwrap_or_else(own_indent);
        let ends_with_comma = match entries.last() {
            Some(&last) => syntax.comma_after(last).is_some(),
            None => syntax.format == Format::Toml && syntax.is_list(container),
        };
        for gap in gaps.iter().filter(|gap| gap.is_changed()) {
            let has_comma = |is_last: bool| !is_last || gap.after.is_some() || ends_with_comma;
            if let Some(before) = gap.before {
                let end = syntax.span(before).end;
                match (syntax.comma_after(before), has_comma(gap.added.is_empty())) {
                    (None, true) => self.splice(end..end, ","),
                    (Some(comma), false) => self.splice(comma..comma + 1, ""),
                    _ => {}
                }
            }
            let tail = gap.before.map_or(open + 1, |before| self.tail(before));
            for (place, addition) in gap.added.iter().enumerate() {
                let has_comma = has_comma(place + 1 == gap.added.len());
                let (at, new) = if syntax.ends_line(tail) {
                    (syntax.line_end(tail), addition.lines(&indent, has_comma))
                } else if addition.needs_own_line() {
                    (tail, format!("{}\n{indent}", addition.lines(&indent, has_comma)))
                } else {
                    (tail, format!(" {}{}", addition.text, if has_comma { "," } else { "" }))
                };
                self.splice(at..at, new);
            }
            gap.removed.iter().for_each(|&entry| self.remove_from_lines(entry));
        }
    }
}
