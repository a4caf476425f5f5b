//! Building the index of a text that is known to be valid.

use std::rc::Rc;

use super::{Format, Id, Item, Problem, Shape, Syntax, TOP};

type Scanned<T = ()> = Result<T, &'static str>;
type Span = (u32, u32);

const DAMAGED: &str = "the text is not valid here";
const TOO_DEEP: &str = "lists and tables may nest at most 80 deep in TOML, and 512 in JSON";

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
    syntax: Syntax,
}

impl Scanner<'_> {
    fn peek(&self) -> u8 {
        if self.at < self.bytes.len() { self.bytes[self.at] } else { 0 }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        self.at += usize::from(is_there);
        is_there
    }

    fn skip_spaces(&mut self) {
        while matches!(self.peek(), b' ' | b'\t') {
            self.at += 1;
        }
    }

    /// Passes over spaces, line ends and comments.
    fn skip(&mut self) {
        loop {
            match self.peek() {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                b'#' => {
                    self.syntax.comments.push(self.at);
                    while !matches!(self.peek(), b'\r' | b'\n' | 0) {
                        self.at += 1;
                    }
                }
                _ => return,
            }
        }
    }

    fn string(&mut self) -> Scanned {
        let quote = self.peek();
        let is_long = self.bytes[self.at..].starts_with(&[quote; 3]);
        self.at += if is_long { 3 } else { 1 };
        while self.at < self.bytes.len() {
            let byte = self.bytes[self.at];
            self.at += if byte == b'\\' && quote == b'"' { 2 } else { 1 };
            if byte == quote && (!is_long || self.bytes[self.at..].starts_with(&[quote; 2])) {
                // A long string may end with quotes of its own.
                while is_long && self.eat(quote) {}
                return Ok(());
            }
        }
        Err(DAMAGED)
    }

    /// Reads one part of a key, and the spaces around it.
    fn key(&mut self) -> Scanned<Span> {
        self.skip_spaces();
        let start = self.at;
        if matches!(self.peek(), b'"' | b'\'') {
            self.string()?;
        } else {
            while matches!(self.peek(), b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-') {
                self.at += 1;
            }
        }
        let key = (start as u32, self.at as u32);
        self.skip_spaces();
        if key.0 == key.1 { Err(DAMAGED) } else { Ok(key) }
    }

    fn item(&mut self, id: Id) -> &mut Item {
        &mut self.syntax.items[id as usize]
    }

    fn add(&mut self, parent: Id, shape: Shape, key: Span, entry: usize) -> Id {
        let (id, span) = (self.syntax.items.len() as Id, (self.at as u32, self.at as u32));
        let entry = entry as u32;
        self.syntax.items.push(Item {
            shape,
            key,
            entry,
            span,
            parent,
            first: 0,
            last: 0,
            next: 0,
        });
        match std::mem::replace(&mut self.item(parent).last, id) {
            TOP => self.item(parent).first = id,
            before => self.item(before).next = id,
        }
        id
    }

    /// The table or the list of sections with a key, which is added if it is new.
    fn find(&mut self, table: Id, key: Span, shape: Shape) -> Id {
        let syntax = &self.syntax;
        let name = super::unquote(&syntax.text[key.0 as usize..key.1 as usize], syntax.format);
        let last = Some(syntax.item(table).last).filter(|&it| it != TOP && syntax.key(it) == name);
        let found = last.or_else(|| syntax.get(table, &name));
        found.unwrap_or_else(|| self.add(table, shape, key, self.at))
    }

    /// Reads `key = value`.
    fn entry(&mut self, mut table: Id, depth: u32) -> Scanned {
        let (start, mut key) = (self.at, self.key()?);
        while self.eat(b'.') {
            table = self.find(table, key, Shape::Dotted);
            self.item(table).shape = Shape::Dotted;
            key = self.key()?;
        }
        self.skip();
        if !self.eat(b'=') && !self.eat(b':') {
            return Err(DAMAGED);
        }
        self.skip();
        let id = self.add(table, Shape::Scalar, key, start);
        self.value(id, depth)
    }

    fn value(&mut self, id: Id, depth: u32) -> Scanned {
        let start = self.at;
        match self.peek() {
            b'"' | b'\'' => self.string()?,
            open @ (b'[' | b'{') => {
                if depth == if self.syntax.format == Format::Toml { 80 } else { 512 } {
                    return Err(TOO_DEEP);
                }
                let (shape, close) =
                    if open == b'[' { (Shape::List, b']') } else { (Shape::Inline, b'}') };
                self.item(id).shape = shape;
                self.at += 1;
                self.skip();
                while !self.eat(close) {
                    if shape == Shape::List {
                        let item = self.add(id, Shape::Scalar, (0, 0), self.at);
                        self.value(item, depth + 1)?;
                    } else {
                        self.entry(id, depth + 1)?;
                    }
                    self.skip();
                    if !self.eat(b',') && self.peek() != close {
                        return Err(DAMAGED);
                    }
                    self.skip();
                }
            }
            _ => {
                // A date may have a space in it.
                while !matches!(self.peek(), b',' | b']' | b'}' | b'#' | b'\r' | b'\n' | 0) {
                    self.at += 1;
                }
                self.at = start + self.bytes[start..self.at].trim_ascii_end().len();
                if self.at == start {
                    return Err(DAMAGED);
                }
            }
        }
        self.item(id).span = (start as u32, self.at as u32);
        Ok(())
    }

    fn header(&mut self) -> Scanned<Id> {
        let start = self.at;
        self.at += 1;
        let is_listed = self.eat(b'[');
        let (mut table, mut key, mut depth) = (TOP, self.key()?, 1);
        while self.eat(b'.') {
            table = self.find(table, key, Shape::Implied);
            if self.item(table).shape == Shape::Sections {
                table = self.item(table).last;
            }
            key = self.key()?;
            depth += 1;
        }
        if depth >= 80 {
            return Err(TOO_DEEP);
        }
        if !self.eat(b']') || is_listed && !self.eat(b']') {
            return Err(DAMAGED);
        }
        let mut section = self.find(table, key, Shape::Sections);
        if is_listed {
            section = self.add(section, Shape::Section, (0, 0), start);
        }
        let (end, item) = (self.at as u32, self.item(section));
        (item.shape, item.entry, item.span) = (Shape::Section, end, (start as u32, end));
        Ok(section)
    }

    fn file(&mut self) -> Scanned {
        self.skip();
        if self.syntax.format == Format::Json {
            self.item(TOP).shape = Shape::Scalar;
            return self.value(TOP, 0);
        }
        let mut section = TOP;
        while self.at < self.bytes.len() {
            if self.peek() == b'[' {
                section = self.header()?;
            } else {
                self.entry(section, 0)?;
                self.item(section).span.1 = self.at as u32;
            }
            self.skip();
        }
        Ok(())
    }
}

impl Syntax {
    /// Indexes a text that has been checked, or was made by a patch of one that has.
    pub fn scan(text: &Rc<String>, format: Format) -> Result<Self, Problem> {
        let mut items = Vec::with_capacity(text.len() / 8);
        let (shape, nowhere) = (Shape::Section, (0, 0));
        items.push(Item {
            shape,
            key: nowhere,
            entry: 0,
            span: nowhere,
            parent: TOP,
            first: TOP,
            last: TOP,
            next: TOP,
        });
        let syntax = Self { text: Rc::clone(text), format, items, comments: Vec::new() };
        let mut scanner = Scanner { bytes: text.as_bytes(), at: 0, syntax };
        match scanner.file() {
            Ok(()) => Ok(scanner.syntax),
            Err(message) => Err(Problem::at(text, scanner.at, message.to_owned())),
        }
    }
}
