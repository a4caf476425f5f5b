//! The keyboard's layout, and the modifiers.

use copra::records::Modifiers;
use copra_abi::Key;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Keyboard {
    /// The logical key and the name of each place that has been described.
    layout: FxHashMap<Key, (Key, String)>,
    /// Whether the game is yet to be told of a new name.
    pub has_new_names: bool,
    /// What the system last said. It knows of sticky keys, and of keys held before the focus came.
    pub reported: Modifiers,
}

/// A key's name on a US keyboard.
fn usual_name(key: Key) -> String {
    let name = Key::NAMED.iter().find(|named| named.0 == key).map_or("none", |named| named.1);
    let symbol = match key {
        Key::MINUS => "-",
        Key::EQUAL => "=",
        Key::LEFT_BRACKET => "[",
        Key::RIGHT_BRACKET => "]",
        Key::BACKSLASH => "\\",
        Key::SEMICOLON => ";",
        Key::QUOTE => "'",
        Key::BACKQUOTE => "`",
        Key::COMMA => ",",
        Key::PERIOD => ".",
        Key::SLASH => "/",
        _ => {
            let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
            return name.split('_').map(capitalized).collect::<Vec<_>>().join(" ");
        }
    };
    symbol.to_owned()
}

impl Keyboard {
    pub fn logical(&self, key: Key) -> Key {
        self.layout.get(&key).map_or(key, |known| known.0)
    }

    pub fn name(&self, key: Key) -> String {
        let given = self.layout.get(&key).filter(|known| !known.1.is_empty());
        given.map_or_else(|| usual_name(key), |known| known.1.clone())
    }

    pub fn describe(&mut self, key: Key, logical: Key, name: String) {
        let before = self.name(key);
        self.layout.insert(key, (logical, name));
        self.has_new_names |= self.name(key) != before;
    }

    /// The held keys count too, since tests and 1.0 recordings report no modifiers.
    pub fn modifiers(&self, held: &[Key]) -> Modifiers {
        let holds = |pair: [Key; 2]| held.iter().any(|&key| pair.contains(&self.logical(key)));
        let mut all = self.reported;
        if !all.control && holds([Key::LEFT_CONTROL, Key::RIGHT_CONTROL]) {
            (all.control, all.command) = (true, true);
        }
        all.shift |= holds([Key::LEFT_SHIFT, Key::RIGHT_SHIFT]);
        all.alt |= holds([Key::LEFT_ALT, Key::RIGHT_ALT]);
        all.super_key |= holds([Key::LEFT_SUPER, Key::RIGHT_SUPER]);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_its_us_name_until_the_layout_gives_another() {
        let mut keyboard = Keyboard::default();
        let names = [Key::W, Key::DIGIT_1, Key::SLASH, Key::LEFT_SHIFT, Key::PAD_SOUTH];
        assert_eq!(names.map(|key| keyboard.name(key)), ["W", "1", "/", "Left Shift", "Pad South"]);
        keyboard.describe(Key::A, Key::A, "A".into());
        assert!(!keyboard.has_new_names);
        keyboard.describe(Key::W, Key::Z, "Z".into());
        assert!(keyboard.has_new_names && keyboard.name(Key::W) == "Z");
    }

    #[test]
    fn a_held_key_is_the_modifier_that_the_layout_makes_it() {
        let mut keyboard = Keyboard::default();
        keyboard.describe(Key::CAPS_LOCK, Key::LEFT_CONTROL, String::new());
        keyboard.describe(Key::RIGHT_ALT, Key::NONE, "AltGr".into());
        let held = keyboard.modifiers(&[Key::CAPS_LOCK, Key::RIGHT_ALT]);
        assert!(held.control && held.command && !held.alt);
    }

    #[test]
    fn control_is_not_the_command_key_where_the_system_says_so() {
        let mut keyboard = Keyboard::default();
        keyboard.reported.control = true;
        assert!(!keyboard.modifiers(&[Key::LEFT_CONTROL]).command);
    }
}
