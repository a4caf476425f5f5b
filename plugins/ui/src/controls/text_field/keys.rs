//! What each key does in a text field.

use copra::Key;
use copra::window::Modifiers;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Character,
    Word,
    /// To the edge of the line.
    LineEdge,
    /// To the line above or below.
    Line,
    Page,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub unit: Unit,
    pub forward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Motion),
    Delete(Motion),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    NewLine,
    Submit,
}

/// The command of a logical key.
pub fn command(key: Key, held: Modifiers, multiline: bool) -> Option<Command> {
    let is_mac_command = held.command && !held.control;
    // Ctrl with Alt may stand for AltGr.
    let is_shortcut = held.command && !held.alt;
    let forward = matches!(key, Key::RIGHT | Key::DOWN | Key::END | Key::PAGE_DOWN | Key::DELETE);
    let by = |unit| Motion { unit, forward };
    let sideways = by(match held.control || held.alt {
        _ if is_mac_command => Unit::LineEdge,
        true => Unit::Word,
        false => Unit::Character,
    });
    Some(match key {
        Key::LEFT | Key::RIGHT => Command::Move(sideways),
        Key::HOME | Key::END if held.command => Command::Move(by(Unit::Text)),
        Key::HOME | Key::END => Command::Move(by(Unit::LineEdge)),
        Key::UP | Key::DOWN if is_mac_command => Command::Move(by(Unit::Text)),
        Key::UP | Key::DOWN if multiline => Command::Move(by(Unit::Line)),
        Key::PAGE_UP | Key::PAGE_DOWN if multiline => Command::Move(by(Unit::Page)),
        Key::DELETE if held.shift && sideways.unit == Unit::Character => Command::Cut,
        Key::BACKSPACE | Key::DELETE => Command::Delete(sideways),
        Key::INSERT if held.shift => Command::Paste,
        Key::INSERT | Key::C if is_shortcut => Command::Copy,
        Key::A if is_shortcut => Command::SelectAll,
        Key::X if is_shortcut => Command::Cut,
        Key::V if is_shortcut => Command::Paste,
        Key::Z if is_shortcut && !held.shift => Command::Undo,
        Key::Z | Key::Y if is_shortcut => Command::Redo,
        Key::ENTER | Key::NUMPAD_ENTER if multiline && !held.command => Command::NewLine,
        Key::ENTER | Key::NUMPAD_ENTER | Key::PAD_SOUTH => Command::Submit,
        _ => return None,
    })
}

/// Whether the key in this place types, and so must not also work the game.
pub fn types(key: Key, held: Modifiers) -> bool {
    let is_shortcut = held.command && !held.alt && key != Key::SPACE;
    let places = [
        Key::A.0..=Key::DIGIT_0.0,
        Key::SPACE.0..=Key::SLASH.0,
        Key::NUMPAD_DIVIDE.0..=Key::NUMPAD_DECIMAL.0,
    ];
    !is_shortcut && places.iter().any(|places| places.contains(&key.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_macos_command_makes_the_shortcuts_and_goes_to_the_edges() {
        let (mut cmd, mut control) = (Modifiers::default(), Modifiers::default());
        (cmd.super_key, cmd.command, control.control) = (true, true, true);
        assert_eq!(
            [cmd, control].map(|held| command(Key::C, held, false)),
            [Some(Command::Copy), None]
        );
        let to_start = Motion { unit: Unit::LineEdge, forward: false };
        assert_eq!(command(Key::LEFT, cmd, false), Some(Command::Move(to_start)));
    }

    #[test]
    fn control_with_alt_types_rather_than_pastes() {
        let mut held = Modifiers::default();
        (held.control, held.command, held.alt) = (true, true, true);
        assert!(command(Key::V, held, false).is_none() && types(Key::V, held));
    }
}
