//! Reading a Fluent file.

use std::collections::BTreeMap;
use std::sync::Arc;

use copra::prelude::*;
use copra::reflect::decode_text;
use copra::{AssetKind, Loader, Parts, Source};
use fluent_bundle::FluentResource;
use fluent_syntax::ast::Entry;
use fluent_syntax::parser::{ErrorKind, ParserError};

const LARGEST_FILE: usize = 16 << 20;
/// The parser calls itself for each that lies within another.
const MOST_BRACKETS: usize = 256;
const MOST_ERRORS_TOLD: usize = 5;

pub fn is_fluent(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ftl"))
}

/// What one file holds.
#[derive(Default, Properties)]
pub struct Messages {
    #[property(skip)]
    pub resource: Option<Arc<FluentResource>>,
    /// The line of each `id`, `id.attribute` and `-term`.
    #[property(skip)]
    pub lines: BTreeMap<String, usize>,
}

impl AssetKind for Messages {
    const KIND: &'static str = "fluent_messages";
}

/// The id and the one that it cannot be defined beside, since a bundle keeps both in one table.
pub fn rivals(id: &str) -> [String; 2] {
    let name = id.trim_start_matches('-');
    [name.to_owned(), format!("-{name}")]
}

fn starts_entry(line: &str) -> bool {
    let is_id = |id: &str| {
        !id.is_empty() && id.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
    };
    line.split_once('=').is_some_and(|(id, _)| is_id(id.trim_end_matches(' ')))
}

fn check_nesting(text: &str) -> Result {
    let mut count = 0;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#')) {
        count = if starts_entry(line) { 0 } else { count } + line.matches(['{', '(']).count();
        if count > MOST_BRACKETS {
            bail!(
                "line {number}: a message may have {MOST_BRACKETS} of \"{{\" and \"(\"; split it"
            );
        }
    }
    Ok(())
}

struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    fn at(&self, byte: usize) -> usize {
        1 + self.0.partition_point(|&end| end < byte)
    }
}

fn describe(error: &ParserError, text: &str, lines: &Lines) -> String {
    // A brace that is never closed is noticed only at the next message.
    let entry = error.slice.clone().unwrap_or(error.pos.clone());
    let skipped = text.get(entry.clone()).unwrap_or_default();
    let number = lines.at(error.pos.start.min(entry.start + skipped.trim_end().len()));
    let mut nearby = text.lines().skip(number - 1).take(2);
    let has_odd_space = |line: &str| line.split('=').next().is_some_and(|it| it.contains('\u{a0}'));
    let help = match &error.kind {
        _ if nearby.any(|line| line.starts_with(['\t', '\u{3000}']) || has_odd_space(line)) => {
            "indent, and surround the =, with plain spaces only"
        }
        ErrorKind::ExpectedToken('=') | ErrorKind::ExpectedCharRange { .. } => {
            "a message is written as `id = text`, and its further lines are indented"
        }
        ErrorKind::ExpectedMessageField { .. } => "for an empty message, write {\"\"}",
        ErrorKind::MissingDefaultVariant => "put * before one of them",
        _ => "for a brace in text, write {\"{\"} or {\"}\"}",
    };
    format!("line {number}: {}; {help}", error.kind)
}

fn index(resource: &FluentResource, lines: &Lines) -> Result<BTreeMap<String, usize>> {
    let line_of = |name: &str| lines.at(name.as_ptr().addr() - resource.source().as_ptr().addr());
    let mut found = BTreeMap::new();
    let mut add = |id: String, line: usize| {
        if let Some(first) = rivals(&id).iter().find_map(|rival| found.get(rival)) {
            bail!("line {line}: \"{id}\" is already defined on line {first}; remove or rename one");
        }
        found.insert(id, line);
        Ok(())
    };
    for entry in resource.entries() {
        match entry {
            Entry::Message(message) => {
                let id = message.id.name;
                add(id.to_owned(), line_of(id))?;
                for name in message.attributes.iter().map(|attribute| attribute.id.name) {
                    add(format!("{id}.{name}"), line_of(name))?;
                }
            }
            Entry::Term(term) => add(format!("-{}", term.id.name), line_of(term.id.name))?,
            _ => {}
        }
    }
    Ok(found)
}

pub struct MessagesLoader;

impl Loader for MessagesLoader {
    type Asset = Messages;
    type Decoded = Messages;
    const EXTENSIONS: &'static [&'static str] = &["ftl"];

    fn decode(source: &mut Source<'_>) -> Result<Messages> {
        if source.bytes.len() > LARGEST_FILE {
            bail!("a Fluent file may be at most 16 MiB; share its messages among several");
        }
        let text = decode_text(source.bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        // Fluent takes only spaces for blank, and a last line of them for a faulty message.
        let text: String = text
            .lines()
            .flat_map(|line| [line.trim_end_matches([' ', '\t', '\x1a']), "\n"])
            .collect();
        check_nesting(&text)?;
        let lines = Lines::of(&text);
        let resource = FluentResource::try_new(text).map_err(|(resource, errors)| {
            let told = errors.iter().take(MOST_ERRORS_TOLD);
            let told: Vec<_> = told.map(|it| describe(it, resource.source(), &lines)).collect();
            Error::new(told.join("\n"))
        })?;
        Ok(Messages { lines: index(&resource, &lines)?, resource: Some(Arc::new(resource)) })
    }

    fn finish(_: &Cx, messages: Messages, _: &mut Parts) -> Result<Messages> {
        Ok(messages)
    }

    fn facts(messages: &Messages) -> Value {
        Value::record().with("ids", messages.lines.keys().cloned().collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8]) -> Result<Messages> {
        MessagesLoader::decode(&mut Source::new("en.ftl", bytes))
    }

    #[test]
    fn a_file_is_the_same_however_it_was_saved() {
        let clean = "# é\na = one\n\n    two\nb =\n    .title = 三\n";
        let utf16 = [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
        let texts = [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.trim_end().to_owned(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16.collect()]) {
            let messages = decode(&bytes).unwrap();
            assert_eq!(messages.resource.unwrap().source(), clean);
            assert_eq!(Vec::from_iter(messages.lines.into_values()), [2, 5, 6]);
        }
    }

    #[test]
    fn an_error_has_the_line_and_what_to_do() {
        let nested = format!("a = b\nc = {}", "{".repeat(100_000));
        for (text, start, help) in [
            ("a = b\nc: d", "line 2: ", "`id = text`"),
            ("a = { $n\n\nb = c", "line 1: ", "brace"),
            ("a\u{a0}= b", "line 1: ", "plain spaces"),
            ("a =\n\tb", "line ", "plain spaces"),
            ("a = b\n\n-a = c", "line 3: ", "already defined on line 1"),
            ("a = { $n ->\n  [one] b\n}", "line 3: ", "put *"),
            (&nested, "line 2: ", "split it"),
        ] {
            let error = decode(text.as_bytes()).err().unwrap().to_string();
            assert!(error.starts_with(start) && error.contains(help), "{error}");
        }
    }
}
