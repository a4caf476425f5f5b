//! Checking a text with the parsers that the engine uses.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Format, Syntax};

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl Problem {
    pub(crate) fn at(text: &str, offset: usize, message: String) -> Self {
        Self { line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), message }
    }
}

impl Syntax {
    /// Checks a text and indexes it.
    pub fn parse(text: &Rc<String>, format: Format) -> Result<Self, Problem> {
        if format == Format::Toml {
            if let Err(error) = toml::de::DeTable::parse(text) {
                let message = format!("not valid TOML: {}", error.message().trim());
                return Err(Problem::at(text, error.span().map_or(0, |it| it.start), message));
            }
            return Self::scan(text, format);
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        if let Err(error) = IgnoredAny::deserialize(&mut parser).and_then(|_| parser.end()) {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let message = format!("not valid JSON: {cause}");
            return Err(Problem { line: error.line().max(1), message });
        }
        let (syntax, mut seen) = (Self::scan(text, format)?, FxHashSet::default());
        let mut keyed = syntax.ids().filter(|&id| !syntax.raw_key(id).is_empty());
        if let Some(id) = keyed.find(|&id| !seen.insert((syntax.parent(id), syntax.key(id)))) {
            let message = format!("not valid JSON: the key \"{}\" is given twice", syntax.key(id));
            return Err(Problem::at(text, syntax.entry_start(id), message));
        }
        drop(seen);
        Ok(syntax)
    }
}
