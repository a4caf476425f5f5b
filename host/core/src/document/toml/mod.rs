//! Reading TOML, with lines. The document is built straight from the parser's events, since a tree
//! of the `toml` crate's in between would double the time and the memory that a scene takes.

mod table;

use std::borrow::Cow;

use copra::{Error, Result, Value};
use smol_str::SmolStr;
use table::{Key, OpenTable};
use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{EventReceiver, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{ErrorSink, Expected, ParseError, Raw, Source, Span};

use super::hint::hint;
use super::{Data, Doc, Origin};

/// Of brackets, and of the parts of one key.
const DEEPEST: u32 = 80;
const NAMES: usize = 64;

/// A value whose closing bracket has not come yet.
enum Unclosed {
    List(Vec<Doc>),
    Table(OpenTable),
}

struct Reading<'a> {
    text: &'a str,
    origin: &'a Origin,
    line: u32,
    root: OpenTable,
    /// The way from the root to the table of the last header.
    section: Vec<usize>,
    /// The parts of the keys whose values are being read, outermost first.
    keys: Vec<Key>,
    /// Each with its line, and how many of `keys` lie outside it.
    unclosed: Vec<(Unclosed, u32, usize)>,
    /// Recent keys as they were written and decoded. A scene has the same few throughout.
    names: [(&'a str, SmolStr); NAMES],
    /// Emptied lists for what the next brackets hold, which then gets a list of just its size.
    spare_items: Vec<Vec<Doc>>,
    spare_entries: Vec<Vec<(SmolStr, Doc)>>,
    /// The first fault that is not one of syntax. Nothing is built after it.
    fault: Option<ParseError>,
}

/// The items in a list with no room to spare. For a few, that is quicker than shrinking their own.
fn fitted<T>(mut items: Vec<T>, spare: &mut Vec<Vec<T>>) -> Vec<T> {
    if items.len() > 64 {
        items.shrink_to_fit();
        return items;
    }
    let mut fitted = Vec::with_capacity(items.len());
    fitted.append(&mut items);
    spare.push(items);
    fitted
}

impl<'a> Reading<'a> {
    fn raw(&self, span: Span, encoding: Option<Encoding>) -> Raw<'a> {
        let text = self.text.get(span.start()..span.end()).unwrap_or_default();
        Raw::new_unchecked(text, encoding, span)
    }

    /// Gives a whole value to what is around it.
    fn put(&mut self, data: Data, line: u32) {
        let outside = self.unclosed.last().map_or(0, |&(.., outside)| outside);
        let table = match self.unclosed.last_mut() {
            _ if self.fault.is_some() => return self.keys.truncate(outside),
            Some((Unclosed::List(items), ..)) => {
                self.keys.truncate(outside);
                return items.push(Doc { origin: self.origin.at(line), data });
            }
            Some((Unclosed::Table(table), ..)) => table,
            None => self.root.at(&self.section),
        };
        if let Err(fault) = table.insert(self.keys.drain(outside..), data, self.origin) {
            self.fault = Some(fault);
        }
    }

    fn open(&mut self, value: Unclosed) -> bool {
        self.unclosed.push((value, self.line, self.keys.len()));
        true
    }

    fn close(&mut self) {
        let Some((value, line, outside)) = self.unclosed.pop() else { return };
        self.keys.truncate(outside);
        let data = match value {
            Unclosed::List(items) => Data::List(fitted(items, &mut self.spare_items)),
            Unclosed::Table(table) => {
                Data::Table(fitted(table.into_entries(), &mut self.spare_entries))
            }
        };
        self.put(data, line);
    }

    fn begin_section(&mut self, is_list: bool) {
        let keys = self.keys.drain(..);
        if self.fault.is_none() {
            self.section.clear();
            self.fault = self.root.add_section(keys, is_list, self.origin, &mut self.section).err();
        }
    }
}

impl EventReceiver for Reading<'_> {
    fn std_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.begin_section(false);
    }

    fn array_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.begin_section(true);
    }

    fn inline_table_open(&mut self, _: Span, _: &mut dyn ErrorSink) -> bool {
        let entries = self.spare_entries.pop().unwrap_or_default();
        self.open(Unclosed::Table(OpenTable::using(entries)))
    }

    fn inline_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.close();
    }

    fn array_open(&mut self, _: Span, _: &mut dyn ErrorSink) -> bool {
        let items = self.spare_items.pop().unwrap_or_default();
        self.open(Unclosed::List(items))
    }

    fn array_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.close();
    }

    fn simple_key(&mut self, span: Span, encoding: Option<Encoding>, _: &mut dyn ErrorSink) {
        let raw = self.raw(span, encoding);
        let text = self.text.get(span.start()..span.end()).unwrap_or_default();
        let known = &mut self.names
            [text.bytes().take(2).fold(text.len(), |all, it| all + usize::from(it)) % NAMES];
        // A key that is missing has no text, and is a fault each time.
        if known.0 != text || text.is_empty() {
            let mut name = Cow::Borrowed("");
            raw.decode_key(&mut name, &mut self.fault);
            *known = (text, name.into());
        }
        self.keys.push(Key { name: known.1.clone(), line: self.line, span });
    }

    fn scalar(&mut self, span: Span, encoding: Option<Encoding>, _: &mut dyn ErrorSink) {
        let (raw, mut text) = (self.raw(span, encoding), Cow::Borrowed(""));
        let too_large = || "the number is too large".to_owned();
        let value = match raw.decode_scalar(&mut text, &mut self.fault) {
            ScalarKind::String => Ok(Value::Text(text.into_owned())),
            ScalarKind::Boolean(flag) => Ok(Value::Bool(flag)),
            ScalarKind::Float => text.parse().map(Value::Float).map_err(|_| too_large()),
            ScalarKind::Integer(radix) => {
                i64::from_str_radix(&text, radix.value()).map(Value::Int).map_err(|_| too_large())
            }
            ScalarKind::DateTime => match text.parse::<toml::value::Datetime>() {
                Ok(date) => Ok(Value::Text(date.to_string())),
                Err(error) => Err(error.to_string()),
            },
        };
        let value = value.unwrap_or_else(|cause| {
            self.fault.report_error(ParseError::new(cause).with_unexpected(span));
            Value::Nil
        });
        self.put(Data::Leaf(value), self.line);
        if matches!(encoding, Some(Encoding::MlBasicString | Encoding::MlLiteralString)) {
            self.line += raw.as_str().matches('\n').count() as u32;
        }
    }

    fn newline(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.line += 1;
    }
}

/// The tokens, without the spaces beside punctuation, which are a third of them and mean nothing.
fn tokens(source: Source<'_>) -> Vec<Token> {
    use TokenKind::{Comma, Equals, LeftCurlyBracket, Newline, RightCurlyBracket, Whitespace};
    // A scene has about one for every three bytes.
    let mut tokens: Vec<Token> = Vec::with_capacity((source.input().len() / 3).min(1 << 20));
    let mut last = TokenKind::Eof;
    for token in source.lex() {
        match (last, token.kind()) {
            (Comma | Equals | LeftCurlyBracket | Newline, Whitespace) => continue,
            (Whitespace, Equals | RightCurlyBracket) => drop(tokens.pop()),
            _ => {}
        }
        last = token.kind();
        tokens.push(token);
    }
    tokens
}

fn explain(error: &ParseError, text: &str, origin: &Origin) -> Error {
    let before = text.bytes().take(error.unexpected().map_or(0, |span| span.start()));
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    let name = |expected: &Expected| match expected {
        Expected::Literal("\n") => "newline".to_owned(),
        Expected::Literal(text) => format!("`{text}`"),
        Expected::Description(text) => (*text).to_owned(),
        _ => "something else".to_owned(),
    };
    let expected = match error.expected() {
        None | Some([]) => String::new(),
        Some(all) => format!(", expected {}", all.iter().map(name).collect::<Vec<_>>().join(", ")),
    };
    let (origin, cause, hint) = (origin.at(line as u32), error.description(), hint(text, line));
    Error::new(format!("{origin}: not valid TOML: {cause}{expected}{hint}"))
}

pub fn parse_toml(text: &str, origin: &Origin) -> Result<Doc> {
    // Or a string of several lines would depend on the system that saved the file.
    let text: &str =
        &if text.contains('\r') { text.replace("\r\n", "\n").into() } else { Cow::from(text) };
    let (source, mut syntax_error) = (Source::new(text), None);
    let mut reading = Reading {
        text,
        origin,
        line: 1,
        root: OpenTable::default(),
        section: Vec::new(),
        keys: Vec::new(),
        unclosed: Vec::new(),
        names: std::array::from_fn(|_| Default::default()),
        spare_items: Vec::new(),
        spare_entries: Vec::new(),
        fault: None,
    };
    let mut checked = ValidateWhitespace::new(&mut reading, source);
    let mut guarded = RecursionGuard::new(&mut checked, DEEPEST);
    parse_document(&tokens(source), &mut guarded, &mut syntax_error);
    // What the parser makes up to get past an error of syntax can cause other faults.
    match syntax_error.or(reading.fault) {
        Some(error) => Err(explain(&error, text, origin)),
        None => Ok(Doc { origin: origin.at(1), data: reading.root.close() }),
    }
}

#[cfg(test)]
mod tests {
    use copra::Random;

    use super::*;

    fn parse(text: &str) -> Result<Doc> {
        parse_toml(text, &Origin::labelled("a.toml".into()))
    }

    fn as_library_value(doc: &Doc) -> toml::Value {
        match &doc.data {
            Data::Leaf(Value::Int(whole)) => (*whole).into(),
            Data::Leaf(Value::Float(number)) => (*number).into(),
            Data::Leaf(Value::Bool(flag)) => (*flag).into(),
            Data::Leaf(_) => doc.text().unwrap().into(),
            Data::List(items) => toml::Value::Array(items.iter().map(as_library_value).collect()),
            Data::Table(entries) => {
                let entries =
                    entries.iter().map(|(key, it)| (key.to_string(), as_library_value(it)));
                toml::Value::Table(entries.collect())
            }
        }
    }

    fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
        choices[random.index(choices.len())]
    }

    fn any_key(random: &mut Random) -> String {
        let parts = (0..=random.index(3)).map(|_| pick(random, &["a", "b", "'a'", " c "]));
        parts.collect::<Vec<_>>().join(".")
    }

    fn any_value(random: &mut Random, depth: usize) -> String {
        let (kind, count) = (random.index(if depth < 2 { 5 } else { 3 }), random.index(3));
        let mut items = |with_keys: bool| {
            let item = |_| match with_keys {
                true => format!("{} = {}", any_key(random), any_value(random, depth + 1)),
                false => any_value(random, depth + 1),
            };
            (0..count).map(item).collect::<Vec<_>>().join(", ")
        };
        match kind {
            3 => format!("[{}]", items(false)),
            4 => format!("{{ {} }}", items(true)),
            _ => pick(random, &["1", "-0.5e3", "0x1f", "true", "\"a\\tb\"", "'''\nc'''"]).into(),
        }
    }

    #[test]
    fn it_accepts_and_reads_what_the_toml_crate_does() {
        let (mut random, mut valid) = (Random::new(5), 0);
        for round in 0..6000 {
            let mut text = String::new();
            for _ in 0..=random.index(5) {
                let key = any_key(&mut random);
                text += &match random.index(4) {
                    0 => format!("[{key}]\n"),
                    1 => format!("[[{key}]] # note\n"),
                    _ => format!("{key} = {}\n", any_value(&mut random, 0)),
                };
            }
            if round % 4 == 0 {
                let stray = pick(&mut random, &[" ", "=", ",", "[", "]", "{", "}", ".", "\n", "'"]);
                text.insert_str(random.index(text.len()), stray);
            }
            let wanted = text.parse::<toml::Table>().ok().map(toml::Value::Table);
            valid += usize::from(wanted.is_some());
            assert_eq!(parse(&text).ok().as_ref().map(as_library_value), wanted, "{text}");
        }
        assert!((1000..5000).contains(&valid), "{valid}");
    }

    #[test]
    fn a_value_has_the_line_of_its_key_and_an_item_its_own() {
        let doc = parse("a = '''\r\n'''\r\nb = [\n  1,\n]\n[[c]]\n[[c]]\n[d.e]\n[d]").unwrap();
        let lines = |key| {
            let value = doc.get(key).unwrap();
            let all = [value].into_iter().chain(value.list().unwrap_or_default());
            all.map(|it| it.origin.line).collect::<Vec<_>>()
        };
        assert_eq!(["a", "b", "c", "d"].map(lines), [vec![1], vec![3, 4], vec![6, 6, 7], vec![9]]);
    }

    #[test]
    fn a_key_that_is_given_twice_is_named_however_large_its_table_is() {
        for count in [2, 100] {
            let text: String = (0..count).chain([1]).map(|key| format!("k{key} = 1\n")).collect();
            let wanted = format!("a.toml:{}: not valid TOML: duplicate key \"k1\"", count + 1);
            assert_eq!(parse(&text).unwrap_err().to_string(), wanted);
        }
    }
}
