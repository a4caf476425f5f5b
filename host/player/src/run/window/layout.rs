//! What each key means under the player's layout. The system is asked where that is simple, and
//! each key that is pressed tells the rest.

use copra::records::RawInput;
use copra_abi::Key;
use rustc_hash::FxHashMap;
use winit::event::KeyEvent;
use winit::keyboard::{Key as Typed, KeyLocation, NamedKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Window;

use super::system_layout::SystemLayout;
use crate::run::keys;

/// A logical key, and a name that is empty if the key has its usual one.
type Meaning = (Key, String);

/// What the keys from `A` to `SLASH` type on a US keyboard, in the order of their codes.
const US_LAYOUT: &str = "abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0\0-=[]\\\0;'`,./";
/// Latin letters and their accents all lie before this.
const FIRST_NON_LATIN: char = '\u{370}';

fn us_character(key: Key) -> Option<char> {
    US_LAYOUT.chars().nth(key.0.checked_sub(Key::A.0)? as usize).filter(|&letter| letter != '\0')
}

fn meaning_of_character(key: Key, typed: char) -> Meaning {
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

fn named_key(named: NamedKey, location: KeyLocation) -> Option<Key> {
    let side = |left, right| if location == KeyLocation::Right { right } else { left };
    Some(match named {
        NamedKey::Enter if location == KeyLocation::Numpad => Key::NUMPAD_ENTER,
        NamedKey::Enter => Key::ENTER,
        NamedKey::Escape => Key::ESCAPE,
        NamedKey::Backspace => Key::BACKSPACE,
        NamedKey::Tab => Key::TAB,
        NamedKey::CapsLock => Key::CAPS_LOCK,
        NamedKey::Insert => Key::INSERT,
        NamedKey::Delete => Key::DELETE,
        NamedKey::Home => Key::HOME,
        NamedKey::End => Key::END,
        NamedKey::PageUp => Key::PAGE_UP,
        NamedKey::PageDown => Key::PAGE_DOWN,
        NamedKey::ArrowLeft => Key::LEFT,
        NamedKey::ArrowRight => Key::RIGHT,
        NamedKey::ArrowUp => Key::UP,
        NamedKey::ArrowDown => Key::DOWN,
        NamedKey::Control => side(Key::LEFT_CONTROL, Key::RIGHT_CONTROL),
        NamedKey::Shift => side(Key::LEFT_SHIFT, Key::RIGHT_SHIFT),
        NamedKey::Alt => side(Key::LEFT_ALT, Key::RIGHT_ALT),
        NamedKey::Super => side(Key::LEFT_SUPER, Key::RIGHT_SUPER),
        NamedKey::Compose => Key::NONE,
        _ => return None,
    })
}

fn meaning_of_press(key: Key, event: &KeyEvent) -> Option<Meaning> {
    // Num Lock decides whether the numpad's keys are digits or arrows.
    let is_numpad = (Key::NUMPAD_DIVIDE.0..=Key::NUMPAD_DECIMAL.0).contains(&key.0);
    let typed = if is_numpad { event.logical_key.clone() } else { event.key_without_modifiers() };
    match typed {
        _ if event.logical_key == NamedKey::AltGraph => Some((Key::NONE, "AltGr".to_owned())),
        Typed::Named(named) => Some((named_key(named, event.location)?, String::new())),
        Typed::Character(_) if is_numpad => Some((key, String::new())),
        Typed::Character(text) => Some(meaning_of_character(key, text.chars().next()?)),
        Typed::Dead(accent) => Some(meaning_of_character(key, accent?)),
        Typed::Unidentified(_) => None,
    }
}

pub struct Layout {
    system: Option<SystemLayout>,
    /// What the engine has been told.
    told: FxHashMap<Key, Meaning>,
}

impl Layout {
    pub fn new(window: &Window) -> Self {
        Self { system: SystemLayout::open(window), told: FxHashMap::default() }
    }

    fn is_news(&self, key: Key, meaning: &Meaning) -> bool {
        self.told.get(&key).map_or(meaning.0 != key || !meaning.1.is_empty(), |it| it != meaning)
    }

    fn tell(&mut self, key: Key, meaning: Meaning, queue: &mut Vec<RawInput>) {
        if self.is_news(key, &meaning) {
            queue.push(RawInput::KeyLayout { key, logical: meaning.0, name: meaning.1.clone() });
            self.told.insert(key, meaning);
        }
    }

    /// Queues what has changed in the system's layout.
    pub fn ask_system(&mut self, queue: &mut Vec<RawInput>) {
        let Some(character_of) = self.system.as_ref().and_then(SystemLayout::read) else { return };
        for &(code, key) in keys::ALL.iter().filter(|(_, key)| us_character(*key).is_some()) {
            if let Some(typed) = character_of(code) {
                self.tell(key, meaning_of_character(key, typed), queue);
            }
        }
    }

    /// Queues what a press shows to have changed.
    pub fn learn(&mut self, key: Key, event: &KeyEvent, queue: &mut Vec<RawInput>) {
        let Some(meaning) = meaning_of_press(key, event) else { return };
        if self.is_news(key, &meaning) {
            // The player has switched layouts, so the other keys have changed too.
            self.ask_system(queue);
            self.tell(key, meaning, queue);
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
