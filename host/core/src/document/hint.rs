//! Causes of a syntax error that its parser cannot name, and that are hard to see in an editor.

/// What to add to the message about a line, counted from 1.
pub fn hint(text: &str, line: usize) -> &'static str {
    let line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let is_odd_space = |letter: char| !letter.is_ascii() && letter.is_whitespace();
    if line.contains(is_odd_space) || line.contains(['\u{200b}', '\u{feff}']) {
        "; the line has a no-break or invisible space, so type it again"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; the line has curly quotes, and text needs straight ones"
    } else if ["//", "/*"].iter().any(|mark| line.trim_start().starts_with(mark)) {
        "; JSON has no comments, and TOML's start with #"
    } else if line.trim_start().starts_with("```") {
        "; the line is from Markdown, so remove it"
    } else {
        ""
    }
}
