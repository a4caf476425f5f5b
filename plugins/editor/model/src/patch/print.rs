//! Writing new values in the style of the file that gets them.

use copra_reflect::Value;

use crate::syntax::{Format, Syntax, TOP};
use crate::value::{is_record, items_of};

/// The length of a line beyond which a list is written an item to a line.
pub const WIDTH: usize = 100;

/// Where a key belongs among those of a node or a component.
pub fn rank(key: &str) -> u8 {
    match key {
        "format" | "type" => 0,
        "name" => 1,
        "prefab" => 2,
        "overrides" => 4,
        "components" => 5,
        "actions" => 6,
        "children" | "nodes" => 7,
        _ => 3,
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

pub fn is_list_of_records(value: &Value) -> bool {
    !items_of(value).is_empty() && items_of(value).iter().all(is_record)
}

pub struct Printer {
    pub format: Format,
    /// One level of indentation.
    pub step: String,
    /// Whether a space follows `,` and `:`.
    pub is_spaced: bool,
}

impl Printer {
    pub fn plain(format: Format) -> Self {
        let step = if format == Format::Toml { "    " } else { "  " };
        Self { format, step: step.to_owned(), is_spaced: true }
    }

    pub fn like(syntax: &Syntax) -> Self {
        let mut printer = Self::plain(syntax.format);
        if let (Format::Json, Some(first)) = (syntax.format, syntax.children(TOP).next()) {
            let start = syntax.entry_start(first);
            printer.is_spaced =
                syntax.text[..syntax.span(first).start].ends_with([' ', '\t', '\n']);
            if syntax.begins_line(start) {
                printer.step = syntax.indent(start).to_owned();
            }
        }
        printer
    }

    pub fn key(&self, key: &str) -> String {
        let is_plain = |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'_' | b'-');
        let is_bare = self.format == Format::Toml && !key.is_empty() && key.bytes().all(is_plain);
        if is_bare { key.to_owned() } else { quoted(key) }
    }

    /// A key and what stands between it and its value.
    pub fn lead(&self, key: &str) -> String {
        self.key(key)
            + match self.format {
                Format::Toml => " = ",
                Format::Json if self.is_spaced => ": ",
                Format::Json => ":",
            }
    }

    /// The entries of a record that the format can hold, in the usual order. TOML has no null.
    pub fn entries<'a>(&self, record: &'a Value) -> Vec<&'a (String, Value)> {
        let can_hold =
            |(_, it): &&(String, Value)| self.format == Format::Json || *it != Value::Nil;
        let mut entries: Vec<_> = record.entries().iter().filter(can_hold).collect();
        entries.sort_by_key(|(key, _)| rank(key));
        entries
    }

    pub fn line(&self, value: &Value) -> String {
        let (space, comma) = if self.is_spaced { (" ", ", ") } else { ("", ",") };
        match value {
            Value::Bool(flag) => flag.to_string(),
            Value::Int(whole) => whole.to_string(),
            Value::Float(number) if number.is_nan() => "nan".to_owned(),
            Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                (*number as i64).to_string()
            }
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => quoted(text),
            Value::List(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|it| self.line(it)).collect::<Vec<_>>().join(comma)
                )
            }
            Value::Record(_) => {
                let entry = |(key, value): &(String, Value)| self.lead(key) + &self.line(value);
                let entries: Vec<_> = self.entries(value).into_iter().map(entry).collect();
                match entries.join(comma) {
                    inside if inside.is_empty() => "{}".to_owned(),
                    inside => format!("{{{space}{inside}{space}}}"),
                }
            }
            _ if self.format == Format::Json => "null".to_owned(),
            // In a list of nodes or of files, that is how none is written.
            _ => quoted(""),
        }
    }

    /// A scalar in the style of the one that it replaces.
    pub fn in_place_of(&self, old: &str, value: &Value) -> String {
        match value {
            Value::Text(text) if old.contains('\n') && old.starts_with(['"', '\'']) => {
                let escaped = |line| quoted(line)[1..quoted(line).len() - 1].to_owned();
                let lines: Vec<_> = text.split('\n').map(escaped).collect();
                format!("\"\"\"\n{}\"\"\"", lines.join("\n"))
            }
            Value::Text(text)
                if old.starts_with('\'')
                    && !text.contains(|it: char| it == '\'' || it.is_control()) =>
            {
                format!("'{text}'")
            }
            Value::Int(whole @ 0..) if old.starts_with("0x") => format!("{whole:#x}"),
            Value::Int(whole @ 0..) if old.starts_with("0b") => format!("{whole:#b}"),
            Value::Int(_) | Value::Float(_) if old.ends_with(".0") => {
                let number = self.line(value);
                if number.contains(['.', 'e', 'n']) { number } else { number + ".0" }
            }
            _ => self.line(value),
        }
    }

    /// A value on one line if it fits after `used` columns, and otherwise on several.
    pub fn wrapped(&self, value: &Value, indent: &str, used: usize) -> String {
        let line = self.line(value);
        let fits = indent.len() + used + line.len() <= WIDTH;
        if fits || !self.is_spaced { line } else { self.spread(value, indent) }
    }

    /// A value on several lines, where its format and its content allow that.
    pub fn spread(&self, value: &Value, indent: &str) -> String {
        let inner = format!("{indent}{}", self.step);
        let lines = |open, lines: Vec<String>, close| {
            let comma = if self.format == Format::Toml { "," } else { "" };
            format!("{open}\n{inner}{}{comma}\n{indent}{close}", lines.join(&format!(",\n{inner}")))
        };
        let entries = |indent: &str| {
            let entry = |(key, value): &(String, Value)| {
                self.lead(key) + &self.wrapped(value, indent, self.lead(key).len())
            };
            self.entries(value).into_iter().map(entry).collect::<Vec<_>>()
        };
        match value {
            Value::List(items) if items.iter().any(|item| item.as_number().is_none()) => {
                lines('[', items.iter().map(|item| self.wrapped(item, &inner, 1)).collect(), ']')
            }
            _ if self.entries(value).is_empty() => self.line(value),
            _ if self.format == Format::Json => lines('{', entries(&inner), '}'),
            // Before TOML 1.1, only a list inside an inline table could have several lines.
            _ => format!("{{ {} }}", entries(indent).join(", ")),
        }
    }

    /// Whether a TOML value is better written under a header. `is_listed` is for what is inside a
    /// `[[section]]`, such as a node, where short tables stay on their lines.
    pub fn wants_header(&self, key: &str, value: &Value, is_listed: bool) -> bool {
        let is_long = || key.len() + self.line(value).len() > WIDTH;
        match value {
            Value::Record(entries) if entries.is_empty() => false,
            Value::Record(_) => !is_listed && key != "overrides" || is_long(),
            _ if !is_list_of_records(value) => false,
            _ if matches!(key, "nodes" | "children" | "tracks") => true,
            _ => {
                key == "components" && items_of(value).iter().any(|it| self.line(it).len() > WIDTH)
            }
        }
    }

    /// A record or a list of records as sections, each after a blank line.
    pub fn sections(&self, path: &str, value: &Value, is_listed: bool) -> String {
        match value {
            Value::List(items) => {
                items.iter().map(|it| self.section(path, it, true, true)).collect()
            }
            _ => self.section(path, value, false, is_listed),
        }
    }

    fn section(&self, path: &str, record: &Value, is_item: bool, is_listed: bool) -> String {
        let (lines, later) = self.body(&format!("{path}."), record, is_listed);
        match is_item {
            true => format!("\n\n[[{path}]]{lines}{later}"),
            false if lines.is_empty() && !later.is_empty() => later,
            false => format!("\n\n[{path}]{lines}{later}"),
        }
    }

    /// A record's own lines, and the sections that follow them.
    fn body(&self, prefix: &str, record: &Value, is_listed: bool) -> (String, String) {
        let (mut lines, mut later) = (String::new(), String::new());
        for (key, value) in self.entries(record) {
            if self.wants_header(key, value, is_listed) {
                later += &self.sections(&format!("{prefix}{}", self.key(key)), value, is_listed);
            } else {
                let lead = self.lead(key);
                lines += &format!("\n{lead}{}", self.wrapped(value, "", lead.len()));
            }
        }
        (lines, later)
    }

    /// A whole file.
    pub fn file(&self, record: &Value) -> String {
        if self.format == Format::Json {
            return self.spread(record, "") + "\n";
        }
        let (lines, later) = self.body("", record, false);
        format!("{}\n", (lines + &later).trim_start())
    }
}
