//! The characters that are not drawn, but break or steer the text.

use std::ops::Range;

use unicode_bidi::{Direction, get_base_direction};

/// Whether a character has no look of its own, as the marks that set the direction of text.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Whether a character is a space that takes no room where a line wraps.
pub fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// The stretches of `text` between hard line breaks. There is always at least one.
pub fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    // The shaper must never see a character that ends a paragraph for the bidi algorithm.
    let breaks =
        |c| matches!(c, '\n' | '\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some((at, found)) = text[start..].match_indices(breaks).next() else {
            return Some(start..text.len());
        };
        let end = start + at;
        next = Some(end + if text[end..].starts_with("\r\n") { 2 } else { found.len() });
        Some(start..end)
    })
}

/// Tells whether the paragraph at a byte runs from right to left. The bytes must come in order.
pub fn directions(text: &str) -> impl FnMut(usize) -> bool {
    let mut paragraphs = paragraphs(text)
        .map(|bytes| (bytes.end, get_base_direction(&text[bytes]) == Direction::Rtl))
        .peekable();
    move |byte| {
        while paragraphs.next_if(|&(end, _)| end < byte).is_some() {}
        paragraphs.peek().is_some_and(|&(_, is_right_to_left)| is_right_to_left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_break_ends_one_paragraph() {
        let split = |text: &'static str| paragraphs(text).map(|at| &text[at]).collect::<Vec<_>>();
        assert_eq!(split(""), [""]);
        assert_eq!(split("a\r\nb\n\nc\u{2029}d\re\n"), ["a", "b", "", "c", "d", "e", ""]);
    }
}
