//! What each key means under the player's layout. The system is asked where that is simple, and
//! each key that is pressed tells the rest.

use copra::records::RawInput;
use copra_abi::Key;
use copra_core::input::layout::{KnownLayout, Meaning, meaning_of_character, us_character};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Typed, KeyLocation, NamedKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Window;

use super::system_layout::SystemLayout;
use crate::run::keys;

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
    known: KnownLayout,
}

impl Layout {
    pub fn new(window: &Window) -> Self {
        Self { system: SystemLayout::open(window), known: KnownLayout::default() }
    }

    /// Queues what has changed in the system's layout.
    pub fn ask_system(&mut self, queue: &mut Vec<RawInput>) {
        let Some(character_of) = self.system.as_ref().and_then(SystemLayout::read) else { return };
        for &(code, key) in keys::ALL.iter().filter(|(_, key)| us_character(*key).is_some()) {
            if let Some(typed) = character_of(code) {
                self.known.tell(key, meaning_of_character(key, typed), queue);
            }
        }
    }

    /// Queues what a press shows to have changed.
    pub fn learn(&mut self, key: Key, event: &KeyEvent, queue: &mut Vec<RawInput>) {
        let Some(meaning) = meaning_of_press(key, event) else { return };
        if self.known.is_news(key, &meaning) {
            // The player has switched layouts, so the other keys have changed too.
            self.ask_system(queue);
            self.known.tell(key, meaning, queue);
        }
    }
}
