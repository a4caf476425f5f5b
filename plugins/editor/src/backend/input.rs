//! The engine's input events, as egui's.

use std::collections::VecDeque;

use copra::events::{self, Pointer};
use copra::window::{DetailedKeyUp, TextPreedit};
use copra::{Cx, Key};
use egui::{Event, ImeEvent, Modifiers, PointerButton, Pos2};

#[derive(Default)]
pub struct Input {
    waiting: VecDeque<Event>,
    modifiers: Modifiers,
    is_composing: bool,
    pub has_lost_focus: bool,
}

fn modifiers(held: copra::window::Modifiers) -> Modifiers {
    Modifiers {
        alt: held.alt,
        ctrl: held.control,
        shift: held.shift,
        mac_cmd: held.command && cfg!(target_os = "macos"),
        command: held.command,
    }
}

fn key(key: Key) -> Option<egui::Key> {
    let name = Key::NAMED.iter().find(|named| named.0 == key)?.1;
    Some(match name.strip_prefix("numpad_").unwrap_or(name) {
        "equal" => egui::Key::Equals,
        "add" => egui::Key::Plus,
        "subtract" => egui::Key::Minus,
        "divide" => egui::Key::Slash,
        "decimal" => egui::Key::Period,
        "left_bracket" => egui::Key::OpenBracket,
        "right_bracket" => egui::Key::CloseBracket,
        "backquote" => egui::Key::Backtick,
        name => {
            let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
            egui::Key::from_name(&name.split('_').map(capitalised).collect::<String>())?
        }
    })
}

fn button(key: Key) -> PointerButton {
    match key {
        Key::MOUSE_RIGHT => PointerButton::Secondary,
        Key::MOUSE_MIDDLE => PointerButton::Middle,
        Key::MOUSE_BACK => PointerButton::Extra1,
        Key::MOUSE_FORWARD => PointerButton::Extra2,
        _ => PointerButton::Primary,
    }
}

/// Whether what follows an event may be meant for a widget that the event brings up.
fn ends_pass(event: &Event) -> bool {
    use egui::Key::{Enter, Escape, F2, Tab};
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || matches!(key, Enter | Escape | Tab | F2)
        }
        Event::PointerButton { .. } => true,
        _ => false,
    }
}

impl Input {
    pub fn push(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The events for one pass. A slow frame's input is spread over several, so that it has the
    /// effect that it would have had in quick ones.
    pub fn take(&mut self) -> Vec<Event> {
        let mut count =
            self.waiting.iter().position(ends_pass).map_or(self.waiting.len(), |at| at + 1);
        // A drag must be seen to move before it ends.
        let is_release =
            |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
        if count > 1 && is_release(&self.waiting[count - 1]) {
            count -= 1;
        }
        self.waiting.drain(..count).collect()
    }

    pub fn hold(&mut self, held: copra::window::Modifiers) {
        let held = modifiers(held);
        if std::mem::replace(&mut self.modifiers, held) != held {
            self.push(Event::ModifiersChanged(held));
        }
    }

    pub fn hear(
        &mut self,
        cx: &Cx,
        event: &copra::Event<'_>,
        pixels_per_point: f32,
    ) -> copra::Result {
        let place = |pointer: &Pointer| {
            let screen = cx.screen();
            let pixel = (pointer.position - screen.visible.origin) * screen.scale;
            Pos2::new(pixel.x, screen.pixels.y as f32 - pixel.y) / pixels_per_point
        };
        let modifiers = self.modifiers;
        let mut press = |pointer: Pointer, pressed| {
            let (pos, button) = (place(&pointer), button(pointer.button));
            self.waiting.push_back(Event::PointerButton { pos, button, pressed, modifiers });
        };
        if let Some(down) = event.get::<events::PointerDown>() {
            press(down.0, true);
        } else if let Some(up) = event.get::<events::PointerUp>() {
            press(up.0, false);
        } else if let Some(cancelled) = event.get::<events::PointerCancel>() {
            press(cancelled.0, false);
        } else if let Some(moved) = event.get::<events::PointerMove>() {
            self.push(Event::PointerMoved(place(&moved)));
        } else if let Some(wheel) = event.get::<events::Wheel>() {
            self.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: egui::vec2(wheel.delta.x, wheel.delta.y),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            });
        } else if let Some(down) = event.get::<events::KeyDown>() {
            self.hold(down.modifiers);
            self.clipboard_key(cx, down.logical)?;
            self.key(down.logical, down.key, true);
        } else if let Some(up) = event.get::<DetailedKeyUp>() {
            self.hold(up.modifiers);
            self.key(up.logical, up.key, false);
        } else if let Some(typed) = event.get::<events::TextInput>() {
            if std::mem::take(&mut self.is_composing) {
                self.push(Event::Ime(ImeEvent::Commit(typed.text)));
            } else if !modifiers.command {
                self.push(Event::Text(typed.text));
            }
        } else if let Some(TextPreedit { text, cursor, .. }) = event.get() {
            let letters = |end: usize| text.char_indices().take_while(|(at, _)| *at < end).count();
            let active_range_chars = cursor.map(|[start, end]| letters(start)..letters(end));
            self.is_composing = !text.is_empty();
            self.push(Event::Ime(ImeEvent::Preedit { text, active_range_chars }));
        } else if let Some(focus) = event.get::<events::FocusChanged>() {
            self.has_lost_focus = !focus.focused;
            self.push(Event::WindowFocused(focus.focused));
        }
        Ok(())
    }

    fn key(&mut self, logical: Key, physical: Key, pressed: bool) {
        let (physical_key, modifiers) = (key(physical), self.modifiers);
        if let Some(key) = key(logical).or(physical_key) {
            self.push(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        }
    }

    fn clipboard_key(&mut self, cx: &Cx, key: Key) -> copra::Result {
        let Modifiers { command, shift, alt, .. } = self.modifiers;
        match (key, command, shift, alt) {
            (Key::C | Key::INSERT, true, false, false) => self.push(Event::Copy),
            (Key::X, true, false, false) => self.push(Event::Cut),
            (Key::V, true, false, false) | (Key::INSERT, false, true, false) => {
                let text = cx.window()?.clipboard(cx).unwrap_or_default();
                self.push(Event::Paste(text.replace("\r\n", "\n")));
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_that_edit_text_have_counterparts() {
        let pairs = [
            (Key::Z, egui::Key::Z),
            (Key::DIGIT_0, egui::Key::Num0),
            (Key::NUMPAD_ENTER, egui::Key::Enter),
            (Key::PAGE_DOWN, egui::Key::PageDown),
            (Key::LEFT, egui::Key::ArrowLeft),
            (Key::BACKSPACE, egui::Key::Backspace),
            (Key::F2, egui::Key::F2),
            (Key::EQUAL, egui::Key::Equals),
        ];
        for (ours, theirs) in pairs {
            assert_eq!(key(ours), Some(theirs));
        }
        assert_eq!(key(Key::PAD_SOUTH), None);
    }
}
