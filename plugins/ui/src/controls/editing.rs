//! Editing a line of text. A character here is a grapheme: a letter with its accents, or an emoji.

use copra::Key;
use unicode_segmentation::UnicodeSegmentation;

/// A line and its caret, which is a byte index on the boundary of a character.
pub struct Line<'a> {
    pub text: &'a mut String,
    pub caret: &'a mut usize,
}

impl Line<'_> {
    /// Drops control characters and whatever is past `most` characters, and mends the caret.
    pub fn sanitize(&mut self, most: usize) {
        self.text.retain(|letter| !letter.is_control());
        if let Some((end, _)) = self.text.grapheme_indices(true).nth(most) {
            self.text.truncate(end);
        }
        self.place_caret(*self.caret);
    }

    /// Puts the caret at the first boundary from `index` on.
    pub fn place_caret(&mut self, index: usize) {
        let mut starts = self.text.grapheme_indices(true).map(|(start, _)| start);
        *self.caret = starts.find(|&start| start >= index).unwrap_or(self.text.len());
    }

    /// Types as much as leaves the line within `most` characters.
    pub fn insert(&mut self, typed: &str, most: usize) {
        for piece in typed.graphemes(true).filter(|piece| !piece.contains(char::is_control)) {
            let place = *self.caret..*self.caret + piece.len();
            self.text.insert_str(place.start, piece);
            if self.text.graphemes(true).count() > most {
                self.text.drain(place);
                break;
            }
            self.place_caret(place.end);
        }
    }

    /// Applies an editing key, to a whole word if `by_word`. Other keys do nothing.
    pub fn press(&mut self, key: Key, by_word: bool) {
        let (before, after) = self.text.split_at(*self.caret);
        let (previous, next) = if by_word {
            let previous = before.unicode_word_indices().next_back().map(|(start, _)| start);
            let next = after.unicode_word_indices().next().map(|(start, word)| start + word.len());
            (previous, next)
        } else {
            let previous = before.grapheme_indices(true).next_back().map(|(start, _)| start);
            (previous, after.graphemes(true).next().map(str::len))
        };
        let (previous, next) = (previous.unwrap_or(0), before.len() + next.unwrap_or(after.len()));
        let caret = match key {
            Key::LEFT => previous,
            Key::RIGHT => next,
            Key::HOME => 0,
            Key::END => self.text.len(),
            Key::BACKSPACE => {
                self.text.drain(previous..*self.caret);
                previous
            }
            Key::DELETE => {
                self.text.drain(*self.caret..next);
                *self.caret
            }
            _ => return,
        };
        self.place_caret(caret);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Edits a line in which `|` marks the caret.
    fn edit(marked: &str, change: impl FnOnce(&mut Line<'_>)) -> String {
        let (mut caret, mut text) = (marked.find('|').unwrap(), marked.replace('|', ""));
        change(&mut Line { text: &mut text, caret: &mut caret });
        text.insert(caret, '|');
        text
    }

    #[test]
    fn a_letter_and_its_accent_are_one_character() {
        assert_eq!(edit("ae\u{301}|", |line| line.press(Key::BACKSPACE, false)), "a|");
        assert_eq!(edit("|👍🏽b", |line| line.press(Key::RIGHT, false)), "👍🏽|b");
        assert_eq!(edit("ae|", |line| line.insert("\u{301}", 2)), "ae\u{301}|");
    }

    #[test]
    fn keys_at_the_ends_do_nothing() {
        assert_eq!(edit("|a", |line| line.press(Key::BACKSPACE, false)), "|a");
        assert_eq!(edit("a|", |line| line.press(Key::DELETE, true)), "a|");
        assert_eq!(edit("|", |line| line.press(Key::LEFT, true)), "|");
    }

    #[test]
    fn words_are_stepped_over_with_the_gap_before_them() {
        assert_eq!(edit("one two  |", |line| line.press(Key::BACKSPACE, true)), "one |");
        assert_eq!(edit("one| two three", |line| line.press(Key::RIGHT, true)), "one two| three");
    }

    #[test]
    fn typing_stops_at_the_limit_and_keeps_what_follows_the_caret() {
        assert_eq!(edit("a|z", |line| line.insert("b\ncdef", 4)), "abc|z");
    }

    #[test]
    fn tidying_cuts_the_text_and_brings_the_caret_back() {
        assert_eq!(edit("é\té éé|", |line| line.sanitize(2)), "éé|");
    }
}
