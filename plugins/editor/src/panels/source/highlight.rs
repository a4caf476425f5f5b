//! Colours for the text of scenes, scripts and shaders.

use egui::Color32;
use egui::text::{LayoutJob, TextFormat};

use crate::theme;

const KEYWORDS: &str = "as async await break case class const continue else enum export extends fn for \
    from function if impl import in interface let loop match mod mut new of pub return self static \
    struct switch this throw trait try type use var while";

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Toml,
    Json,
    Rust,
    /// TypeScript, JavaScript or WGSL.
    Script,
    Plain,
}

impl Language {
    pub fn of(file: &str) -> Self {
        match &*file.rsplit('.').next().unwrap_or_default().to_lowercase() {
            "toml" => Self::Toml,
            "json" | "jsonl" => Self::Json,
            "rs" => Self::Rust,
            "ts" | "js" | "mts" | "mjs" | "wgsl" => Self::Script,
            _ => Self::Plain,
        }
    }
}

fn string_length(text: &str) -> usize {
    let quote =
        if text.starts_with("\"\"\"") || text.starts_with("'''") { &text[..3] } else { &text[..1] };
    let (mut is_escaped, may_span_lines) = (false, quote.len() == 3 || quote == "`");
    for (at, letter) in text.char_indices().skip(quote.len()) {
        if letter == '\n' && !may_span_lines {
            return at;
        } else if !is_escaped && text[at..].starts_with(quote) {
            return at + quote.len();
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text.len()
}

/// The length and the colour of the token that a text begins with.
fn token(text: &str, language: Language, begins_line: bool) -> (usize, Color32) {
    let is_code = matches!(language, Language::Rust | Language::Script);
    let line = || text.find('\n').unwrap_or(text.len());
    let run = |test: &dyn Fn(char) -> bool| text.find(|it| !test(it)).unwrap_or(text.len());
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let as_key = |length: usize, color| {
        let is_key =
            !is_code && text[length..].trim_start_matches(' ').starts_with(['=', ':', '.']);
        (length, if is_key { theme::CODE_KEY } else { color })
    };
    let first = text.chars().next().unwrap_or_default();
    match first {
        _ if language == Language::Plain => (text.len(), theme::TEXT),
        '#' if language == Language::Toml => (line(), theme::CODE_COMMENT),
        '/' if is_code && text.starts_with("//") => (line(), theme::CODE_COMMENT),
        '/' if is_code && text.starts_with("/*") => {
            (text.find("*/").map_or(text.len(), |end| end + 2), theme::CODE_COMMENT)
        }
        '[' if language == Language::Toml
            && begins_line
            && text.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic) =>
        {
            (run(&|it| it != '\n' && it != '#'), theme::CODE_KEYWORD)
        }
        '"' | '`' => as_key(string_length(text), theme::CODE_STRING),
        '\'' if language != Language::Rust => as_key(string_length(text), theme::CODE_STRING),
        '0'..='9' => (run(&|it| is_word(it) || it == '.'), theme::CODE_NUMBER),
        _ if is_word(first) => match &text[..run(&is_word)] {
            word @ ("true" | "false" | "null") => (word.len(), theme::CODE_NUMBER),
            word if is_code && KEYWORDS.split(' ').any(|it| it == word) => {
                (word.len(), theme::CODE_KEYWORD)
            }
            word if is_code && first.is_uppercase() => (word.len(), theme::CODE_KEY),
            word => as_key(word.len(), theme::TEXT),
        },
        _ => (first.len_utf8(), theme::WEAK),
    }
}

pub fn highlight(text: &str, language: Language, font: &egui::FontId) -> LayoutJob {
    let (mut job, mut rest, mut begins_line) = (LayoutJob::default(), text, true);
    while !rest.is_empty() {
        let (length, color) = token(rest, language, begins_line);
        let after = rest[length..].trim_start();
        let piece = &rest[..rest.len() - after.len()];
        job.append(piece, 0.0, TextFormat::simple(font.clone(), color));
        (rest, begins_line) = (after, piece.trim_end_matches([' ', '\t']).ends_with('\n'));
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(font.clone(), theme::TEXT));
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_in_a_string_is_no_comment() {
        let text = "[[nodes]]\ncolor = \"#中\\\"\" # x\n'open";
        let job = highlight(text, Language::Toml, &theme::body());
        let color_of = |part| job.format_at_byte(text.find(part).unwrap().into()).color;
        assert_eq!(job.text, text);
        assert_eq!(
            ["nodes", "color", "中", "# x", "open"].map(color_of),
            [
                theme::CODE_KEYWORD,
                theme::CODE_KEY,
                theme::CODE_STRING,
                theme::CODE_COMMENT,
                theme::CODE_STRING
            ]
        );
    }
}
