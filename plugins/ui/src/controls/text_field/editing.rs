//! Editing text. A character here is a grapheme: a letter with its accents, or an emoji.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// A letter may have any number of accents, and a label shows only so many bytes.
const MOST_BYTES: usize = 90_000;

/// Two byte indices on the boundaries of characters. They are equal if nothing is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection {
    /// The end that stays where it is when the selection is extended.
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(index: usize) -> Self {
        Self { anchor: index, caret: index }
    }

    pub fn of(range: Range<usize>) -> Self {
        Self { anchor: range.start, caret: range.end }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.caret
    }
}

/// What a field may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub characters: usize,
    pub multiline: bool,
}

/// The first boundary of a character from `index` on.
pub fn boundary(text: &str, index: usize) -> usize {
    let mut starts = text.grapheme_indices(true).map(|(start, _)| start);
    starts.find(|&start| start >= index).unwrap_or(text.len())
}

pub fn previous_character(text: &str, index: usize) -> usize {
    text[..index].grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
}

pub fn next_character(text: &str, index: usize) -> usize {
    index + text[index..].graphemes(true).next().map_or(0, str::len)
}

pub fn previous_word(text: &str, index: usize) -> usize {
    text[..index].unicode_word_indices().next_back().map_or(0, |(start, _)| start)
}

pub fn next_word(text: &str, index: usize) -> usize {
    let word = text[index..].unicode_word_indices().next();
    word.map_or(text.len(), |(start, word)| index + start + word.len())
}

/// The word that touches `index`, or else the gap or the mark that is there.
pub fn word_at(text: &str, index: usize) -> Range<usize> {
    let pieces = text.split_word_bound_indices().map(|(start, piece)| start..start + piece.len());
    let touching = pieces.filter(|piece| (piece.start..=piece.end).contains(&index));
    let best = touching.max_by_key(|piece| {
        let piece = &text[piece.clone()];
        (piece.contains(char::is_alphanumeric), piece != "\n")
    });
    best.unwrap_or(index..index)
}

/// The text between the line breaks around `index`.
pub fn paragraph_at(text: &str, index: usize) -> Range<usize> {
    let start = text[..index].rfind('\n').map_or(0, |line_break| line_break + 1);
    start..text[index..].find('\n').map_or(text.len(), |length| index + length)
}

fn is_line_break(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Text without the control characters that a field cannot hold. Each line break becomes `\n`.
fn cleaned(text: &str, multiline: bool) -> String {
    let text = text[..text.floor_char_boundary(2 * MOST_BYTES)].replace("\r\n", "\n");
    let kept = |letter| match letter {
        _ if is_line_break(letter) => multiline.then_some('\n'),
        '\t' if multiline => Some(letter),
        _ => (!letter.is_control() && letter != '\u{feff}').then_some(letter),
    };
    text.chars().filter_map(kept).collect()
}

/// Pasted lines as one, with their words still apart.
pub fn on_one_line(text: &str) -> String {
    let lines = text[..text.floor_char_boundary(2 * MOST_BYTES)].split(is_line_break);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace('\t', " ")
}

/// The longest start of a text that has at most so many characters and bytes.
fn start_of(text: &str, characters: usize, bytes: usize) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, character)| start + character.len());
    &text[..ends.take(characters).take_while(|&end| end <= bytes).last().unwrap_or(0)]
}

/// Text that was set from outside, as much of it as the field may hold.
pub fn sanitized(text: &str, limits: Limits) -> String {
    start_of(&cleaned(text, limits.multiline), limits.characters, MOST_BYTES).to_owned()
}

/// The text with as much of `typed` as fits in place of a range, and the caret after that.
pub fn replaced(text: &str, range: Range<usize>, typed: &str, limits: Limits) -> (String, usize) {
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let count = |text: &str| text.graphemes(true).count();
    // What is typed may join the characters on both sides, as an accent does.
    let room = (limits.characters + 2).saturating_sub(count(before) + count(after));
    let typed = cleaned(typed, limits.multiline);
    let mut typed = start_of(&typed, room, MOST_BYTES.saturating_sub(before.len() + after.len()));
    loop {
        let whole = [before, typed, after].concat();
        if typed.is_empty() || count(&whole) <= limits.characters {
            let caret = boundary(&whole, before.len() + typed.len());
            return (whole, caret);
        }
        typed = &typed[..previous_character(typed, typed.len())];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: Limits = Limits { characters: 4, multiline: false };
    const LINES: Limits = Limits { characters: 99, multiline: true };

    /// Types into a text in which `|` marks the caret.
    fn typing(marked: &str, typed: &str, limits: Limits) -> String {
        let index = marked.find('|').unwrap();
        let (mut text, caret) = replaced(&marked.replace('|', ""), index..index, typed, limits);
        text.insert(caret, '|');
        text
    }

    #[test]
    fn a_letter_and_its_accent_are_one_character() {
        assert_eq!(previous_character("ae\u{301}", 4), 1);
        assert_eq!(next_character("👍🏽b", 0), "👍🏽".len());
        assert_eq!(boundary("e\u{301}b", 1), 3);
        assert_eq!(typing("abce|", "\u{301}", LINE), "abce\u{301}|");
    }

    #[test]
    fn steps_stop_at_the_ends() {
        assert_eq!([previous_character("a", 0), previous_word("", 0)], [0, 0]);
        assert_eq!([next_character("a", 1), next_word("a ", 1)], [1, 2]);
    }

    #[test]
    fn words_are_stepped_over_with_the_gap_before_them() {
        assert_eq!([previous_word("one two  ", 9), next_word("one two three", 3)], [4, 7]);
    }

    #[test]
    fn a_word_is_found_from_either_of_its_ends() {
        let found = [0, 3, 4, 5, 10].map(|index| word_at("one  don't\n", index));
        assert_eq!(found, [0..3, 0..3, 3..5, 5..10, 5..10]);
        assert_eq!((word_at("", 0), paragraph_at("a\nbc\nd", 3)), (0..0, 2..4));
    }

    #[test]
    fn typing_stops_at_the_limit_and_keeps_what_follows_the_caret() {
        assert_eq!(typing("a|z", "b\ncdef", LINE), "abc|z");
        assert_eq!(typing("ab|cd", "x", LINE), "ab|cd");
    }

    #[test]
    fn line_breaks_of_any_system_are_the_same() {
        let pasted = "\u{feff}a\r\nb\rc\td\0\n";
        assert_eq!(typing("|", pasted, LINES), "a\nb\nc\td\n|");
        assert_eq!(
            sanitized(&on_one_line(pasted), Limits { multiline: false, ..LINES }),
            "a b c d"
        );
    }

    #[test]
    fn no_pile_of_accents_makes_the_text_too_long_for_a_label() {
        let pile = format!("e{}", "\u{301}".repeat(10_000));
        assert_eq!(sanitized(&pile.repeat(9), LINES), pile.repeat(4));
        assert_eq!(typing(&format!("{}|", pile.repeat(4)), &pile, LINES).len(), 4 * pile.len() + 1);
    }
}
