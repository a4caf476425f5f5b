//! Putting items into lists. One that was written elsewhere brings its comments and its spacing.

use copra_reflect::Value;

use super::brackets::Addition;
use super::{Patch, Printer};
use crate::syntax::{Format, Id, Shape, Syntax, TOP};

pub enum Piece<'a> {
    New(Value),
    Written(&'a Syntax, Id),
}

impl Piece<'_> {
    fn value(&self) -> Value {
        match *self {
            Self::New(ref value) => value.clone(),
            Self::Written(syntax, id) => syntax.value(id),
        }
    }

    /// The comments above it, in it and after it.
    fn comments(&self) -> [Vec<String>; 3] {
        let Self::Written(syntax, id) = *self else { return Default::default() };
        let within = |range| syntax.comments_in(range).map(str::to_owned).collect::<Vec<_>>();
        if syntax.shape(id) == Shape::Section {
            let lines = syntax.sections(id).into_iter().map(|it| syntax.section_lines(it));
            return [Vec::new(), lines.flat_map(within).collect(), Vec::new()];
        }
        let span = syntax.span(id);
        let tail = syntax.comma_after(id).map_or(span.end, |comma| comma + 1);
        if !syntax.begins_line(span.start) || !syntax.ends_line(tail) {
            return [Vec::new(), within(span.clone()), within(span.end..tail)];
        }
        let (top, end) = (syntax.top_with_comments(span.start), syntax.line_end(tail));
        [within(top..span.start), within(span.clone()), within(span.end..end)]
    }

    /// As `[[path]]` and the sections inside it.
    fn sections(&self, printer: &Printer, path: &str) -> String {
        match *self {
            Self::Written(syntax, id) if syntax.shape(id) == Shape::Section => {
                let sections = syntax.sections(id).into_iter();
                sections.map(|section| under_header(syntax, section, id, path)).collect()
            }
            _ => {
                let comments: String =
                    self.comments().concat().iter().map(|it| format!("\n{it}")).collect();
                let text = printer.sections(path, &Value::List(vec![self.value()]), true);
                format!("\n{comments}{}", &text[1..])
            }
        }
    }

    /// As an item between brackets. `is_spread` is whether its neighbours take several lines.
    fn item(&self, printer: &Printer, indent: Option<&str>, is_spread: bool) -> Addition {
        let [mut above, inside, mut after] = self.comments();
        let text = match (self, indent) {
            (&Self::Written(syntax, id), _)
                if syntax.format == printer.format && syntax.shape(id) == Shape::Inline =>
            {
                let (raw, old) = (syntax.raw(id), syntax.indent(syntax.span(id).start));
                match indent.filter(|_| !raw.contains("\"\"\"") && !raw.contains("'''")) {
                    Some(new) => raw.replace(&format!("\n{old}"), &format!("\n{new}")),
                    None => raw.to_owned(),
                }
            }
            _ => {
                above.extend(inside);
                match indent {
                    Some(indent) if is_spread => printer.spread(&self.value(), indent),
                    Some(indent) => printer.wrapped(&self.value(), indent, 1),
                    None => printer.line(&self.value()),
                }
            }
        };
        if printer.format == Format::Json {
            return Addition { text, ..Addition::default() };
        }
        let last = after.pop();
        above.extend(after);
        Addition { at: 0, text, above, after: last }
    }
}

/// A section of `node`, with the header that it has once that node is at `path`.
fn under_header(syntax: &Syntax, section: Id, node: Id, path: &str) -> String {
    let (lines, inner) = (syntax.section_lines(section), syntax.path(node, section));
    let dot = if path.is_empty() || inner.is_empty() { "" } else { "." };
    let header = match syntax.is_list(syntax.parent(section)) {
        true => format!("[[{path}{dot}{inner}]]"),
        false => format!("[{path}{dot}{inner}]"),
    };
    let above = &syntax.text[lines.start..syntax.span(section).start];
    format!("\n\n{above}{header}{}", &syntax.text[syntax.header_end(section)..lines.end])
}

/// The text of a prefab whose root is a node of another file.
pub fn as_prefab(syntax: &Syntax, node: Id, format: Format) -> String {
    if format == Format::Toml && syntax.shape(node) == Shape::Section {
        let body = &syntax.text[syntax.header_end(node)..syntax.section_lines(node).end];
        let inner = syntax.sections(node).into_iter().skip(1);
        let inner: String = inner.map(|section| under_header(syntax, section, node, "")).collect();
        return format!("format = 1{body}{inner}\n").replace("\r\n", "\n");
    }
    let piece = Piece::Written(syntax, node);
    let [_, inside, _] = piece.comments();
    let comments = inside.iter().filter(|_| format == Format::Toml).map(|it| format!("{it}\n"));
    comments.collect::<String>() + &Printer::plain(format).file(&piece.value().with("format", 1))
}

impl Patch<'_> {
    /// Whether a list or a table in brackets has comments that belong to none of its items.
    pub fn has_loose_comments(&self, container: Id) -> bool {
        let syntax = self.syntax;
        let items = syntax.children(container).filter(|_| syntax.shape(container) == Shape::List);
        let taken = items.map(|item| Piece::Written(syntax, item).comments().concat().len());
        syntax.comments_in(syntax.span(container)).count() > taken.sum()
    }

    /// Adds items to a list, before one of its items or at its end.
    pub fn add_items(&mut self, list: Id, before: Option<Id>, pieces: &[Piece<'_>]) {
        let syntax = self.syntax;
        if pieces.is_empty() {
            return;
        }
        if syntax.shape(list) == Shape::Sections {
            let at = before.map_or_else(|| self.bottom(list), |before| self.above(before));
            let path = syntax.path(TOP, list);
            let text = pieces.iter().map(|piece| piece.sections(&self.printer, &path)).collect();
            return self.add_sections(list, at, text);
        }
        let (indent, first) = (self.indent_inside(list), syntax.children(list).next());
        let is_spread = syntax.format == Format::Json
            && first.is_some_and(|first| syntax.raw(first).contains('\n'));
        let at = before.map_or(usize::MAX, |before| syntax.entry_start(before));
        let items = pieces.iter().map(|it| it.item(&self.printer, indent.as_deref(), is_spread));
        let items: Vec<_> = items.map(|item| Addition { at, ..item }).collect();
        self.in_brackets.entry(list).or_default().added.extend(items);
    }

    /// Adds nodes to the list under a key, which the table may not have yet.
    pub fn add_nodes(&mut self, table: Id, key: &str, before: Option<Id>, pieces: &[Piece<'_>]) {
        let syntax = self.syntax;
        let has_header = syntax.shape(table) == Shape::Section;
        match syntax.get(table, key) {
            Some(list) if has_header && syntax.raw(list) == "[]" || !syntax.is_list(list) => {
                self.remove(list);
            }
            Some(list) => return self.add_items(list, before, pieces),
            None => {}
        }
        if has_header {
            let path = self.path_to(table, key);
            let text = pieces.iter().map(|piece| piece.sections(&self.printer, &path)).collect();
            return self.add_sections(table, self.bottom(table), text);
        }
        let own = syntax.indent(syntax.span(table).start);
        self.insert_text(table, key, |printer, indent, _| {
            let inner = format!("{}{}", indent.unwrap_or(own), printer.step);
            let item = |it: &Piece<'_>| it.item(printer, indent.map(|_| &*inner), false);
            let items: Vec<_> = pieces.iter().map(item).collect();
            if indent.is_none() && items.iter().all(|it| it.above.is_empty() && it.after.is_none())
            {
                let texts: Vec<_> = items.iter().map(|it| &*it.text).collect();
                return format!("[{}]", texts.join(if printer.is_spaced { ", " } else { "," }));
            }
            let has_comma = |place| place + 1 < items.len() || printer.format == Format::Toml;
            let lines = items.iter().enumerate().map(|(at, it)| it.lines(&inner, has_comma(at)));
            format!("[{}\n{}]", lines.collect::<String>(), indent.unwrap_or(own))
        });
    }
}
