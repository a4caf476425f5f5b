//! A name and its `key=value` pairs: a line of the text form, or an element of the XML form.
//!
//! Font tools write `letter="""` and `letter="<"` in both, which an XML parser would refuse.

use copra::prelude::*;

/// No length in a font comes near this, and sums of them stay finite.
const LARGEST_NUMBER: f32 = 1e6;

#[derive(Default)]
pub struct Tag<'a> {
    pub name: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '>'
}

/// Splits a value, quoted or bare, from what follows it.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return text.split_at(text.find(ends_word).unwrap_or(text.len()));
    };
    let inner = &text[1..];
    let closes = |&at: &usize| {
        let after = &inner[at + 1..];
        after.is_empty() || after.starts_with(ends_word) || after.starts_with("/>")
    };
    match inner.match_indices(quote).map(|(at, _)| at).find(closes) {
        Some(at) => (&inner[..at], &inner[at + 1..]),
        None => (inner, ""),
    }
}

impl<'a> Tag<'a> {
    /// Reads up to the end of `text` or a `>`, and gives what follows.
    pub fn read(&mut self, text: &'a str) -> &'a str {
        let (name, mut rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        self.name = name;
        self.pairs.clear();
        loop {
            rest = rest.trim_start();
            if rest.is_empty() || rest.starts_with('>') {
                return rest;
            }
            let key_length = rest.find(|c| ends_word(c) || c == '=').unwrap_or(rest.len());
            let key = &rest[..key_length];
            rest = rest[key_length..].trim_start();
            if let Some(after) = rest.strip_prefix('=') {
                let (value, after) = split_value(after.trim_start());
                self.pairs.push((key, value));
                rest = after;
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|(found, _)| found.eq_ignore_ascii_case(key)).map(|pair| pair.1)
    }

    pub fn text(&self, key: &str) -> Result<&'a str> {
        match self.get(key) {
            Some(value) if !value.is_empty() => Ok(value),
            _ => bail!("\"{}\" has no {key}; the file may be cut short", self.name),
        }
    }

    pub fn number(&self, key: &str) -> Result<f32> {
        let text = self.text(key)?;
        match text.trim().parse::<f32>() {
            Ok(number) if number.abs() <= LARGEST_NUMBER => Ok(number),
            _ => bail!("{key} is \"{text:.20}\", but it must be a number of at most a million"),
        }
    }

    /// A character's or a page's number. Some tools write -1 as 4294967295.
    pub fn id(&self, key: &str) -> Result<i32> {
        let text = self.text(key)?.trim();
        match text.parse().or_else(|_| text.parse().map(u32::cast_signed)) {
            Ok(id) => Ok(id),
            Err(_) => bail!("{key} is \"{text:.20}\", but it must be a whole number"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_or_a_bracket_may_be_a_value() {
        for letter in ["\"", ">", "<", "=", " ", ""] {
            let text = format!("char letter=\"{letter}\" id=7 x = '2'/> next");
            let mut tag = Tag::default();
            assert_eq!(tag.read(&text), "> next");
            assert_eq!(["letter", "id", "x"].map(|key| tag.get(key)), [letter, "7", "2"].map(Some));
        }
    }
}
