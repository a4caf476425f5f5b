//! What a library that filters input can hide from the game.

use copra::records::RawInput;
use glam::Vec2;

/// What is left of hidden input. Releases get through, so that no filter can leave a key stuck.
pub fn hide(mut raw: RawInput) -> Option<RawInput> {
    match &mut raw {
        RawInput::Key { down: true, .. }
        | RawInput::PadKey { down: true, .. }
        | RawInput::Touch { down: true, .. }
        | RawInput::Wheel { .. }
        | RawInput::Text { .. } => return None,
        RawInput::Pad { left_stick, right_stick, triggers }
        | RawInput::PadAxes { left_stick, right_stick, triggers, .. } => {
            [*left_stick, *right_stick, *triggers] = [Vec2::ZERO; 3];
        }
        _ => {}
    }
    Some(raw)
}
