//! For a window: what a key means, given the character that it types under the player's layout.

use copra::records::RawInput;
use copra_abi::Key;
use rustc_hash::FxHashMap;

/// A logical key, and a name that is empty if the key has its usual one.
pub type Meaning = (Key, String);

/// What the keys from `A` to `SLASH` type on a US keyboard, in the order of their codes.
const US_LAYOUT: &str = "abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0\0-=[]\\\0;'`,./";
/// Latin letters and their accents all lie before this.
const FIRST_NON_LATIN: char = '\u{370}';

pub fn us_character(key: Key) -> Option<char> {
    US_LAYOUT.chars().nth(key.0.checked_sub(Key::A.0)? as usize).filter(|&letter| letter != '\0')
}

pub fn meaning_of_character(key: Key, typed: char) -> Meaning {
    let (typed, usual) = (typed.to_ascii_lowercase(), us_character(key).unwrap_or_default());
    if typed == usual || typed.is_control() {
        return (key, String::new());
    }
    let logical = match US_LAYOUT.find(typed) {
        // AZERTY has its digits under Shift, and shortcuts still mean them.
        _ if usual.is_ascii_digit() && !typed.is_ascii_alphanumeric() => key,
        Some(place) => Key(Key::A.0 + place as u32),
        // A Latin layout has this letter in another place.
        None if usual.is_ascii_alphabetic() && typed < FIRST_NON_LATIN => Key::NONE,
        None => key,
    };
    // The capital of "ß" is two letters.
    let capital = typed.to_uppercase();
    (logical, if capital.len() == 1 { capital.collect() } else { typed.into() })
}

/// What a window has told the engine of the layout.
#[derive(Default)]
pub struct KnownLayout {
    told: FxHashMap<Key, Meaning>,
}

impl KnownLayout {
    pub fn is_news(&self, key: Key, meaning: &Meaning) -> bool {
        self.told.get(&key).map_or(meaning.0 != key || !meaning.1.is_empty(), |it| it != meaning)
    }

    /// Queues a meaning, unless the engine has it already.
    pub fn tell(&mut self, key: Key, meaning: Meaning, queue: &mut Vec<RawInput>) {
        if self.is_news(key, &meaning) {
            queue.push(RawInput::KeyLayout { key, logical: meaning.0, name: meaning.1.clone() });
            self.told.insert(key, meaning);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(key: Key, typed: char) -> (Key, String) {
        meaning_of_character(key, typed)
    }

    #[test]
    fn the_us_layout_is_in_the_order_of_the_codes() {
        let keys = [Key::Z, Key::DIGIT_0, Key::SPACE, Key::BACKSLASH, Key::SLASH, Key::F1];
        assert_eq!(
            keys.map(us_character),
            [Some('z'), Some('0'), None, Some('\\'), Some('/'), None]
        );
        assert_eq!(meaning(Key::W, 'W'), (Key::W, String::new()));
    }

    #[test]
    fn a_key_means_the_letter_that_it_types() {
        assert_eq!(meaning(Key::W, 'z'), (Key::Z, "Z".into()));
        assert_eq!(meaning(Key::M, ','), (Key::COMMA, ",".into()));
        assert_eq!(meaning(Key::MINUS, 'ß'), (Key::MINUS, "ß".into()));
        assert_eq!(meaning(Key::E, 'ğ'), (Key::NONE, "Ğ".into()));
    }

    #[test]
    fn digits_and_the_letters_of_other_scripts_keep_their_places_for_shortcuts() {
        assert_eq!(meaning(Key::DIGIT_6, '-'), (Key::DIGIT_6, "-".into()));
        assert_eq!(meaning(Key::Z, 'я'), (Key::Z, "Я".into()));
    }
}
