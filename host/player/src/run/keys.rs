//! winit's keys and buttons as Copra's, and what they type.

use copra_abi::Key;
use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::{KeyCode, ModifiersState};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

macro_rules! keys {
    ($($code:ident => $key:ident,)*) => {
        pub const ALL: &[(KeyCode, Key)] = &[$((KeyCode::$code, Key::$key)),*];

        pub fn key(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$code => Some(Key::$key),)*
                _ => None,
            }
        }
    };
}

keys! {
    KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
    KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
    KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
    KeyY => Y, KeyZ => Z, Digit0 => DIGIT_0, Digit1 => DIGIT_1, Digit2 => DIGIT_2,
    Digit3 => DIGIT_3, Digit4 => DIGIT_4, Digit5 => DIGIT_5, Digit6 => DIGIT_6, Digit7 => DIGIT_7,
    Digit8 => DIGIT_8, Digit9 => DIGIT_9, F1 => F1, F2 => F2, F3 => F3, F4 => F4, F5 => F5,
    F6 => F6, F7 => F7, F8 => F8, F9 => F9, F10 => F10, F11 => F11, F12 => F12, Numpad0 => NUMPAD_0,
    Numpad1 => NUMPAD_1, Numpad2 => NUMPAD_2, Numpad3 => NUMPAD_3, Numpad4 => NUMPAD_4,
    Numpad5 => NUMPAD_5, Numpad6 => NUMPAD_6, Numpad7 => NUMPAD_7, Numpad8 => NUMPAD_8,
    Numpad9 => NUMPAD_9, Enter => ENTER, Escape => ESCAPE, Backspace => BACKSPACE, Tab => TAB,
    Space => SPACE, Minus => MINUS, Equal => EQUAL, Backslash => BACKSLASH, Semicolon => SEMICOLON,
    Quote => QUOTE, Backquote => BACKQUOTE, Comma => COMMA, Period => PERIOD, Slash => SLASH,
    CapsLock => CAPS_LOCK, PrintScreen => PRINT_SCREEN, ScrollLock => SCROLL_LOCK, Pause => PAUSE,
    Insert => INSERT, Home => HOME, PageUp => PAGE_UP, Delete => DELETE, End => END,
    PageDown => PAGE_DOWN, NumLock => NUM_LOCK, NumpadDivide => NUMPAD_DIVIDE,
    NumpadMultiply => NUMPAD_MULTIPLY, NumpadSubtract => NUMPAD_SUBTRACT, NumpadAdd => NUMPAD_ADD,
    NumpadEnter => NUMPAD_ENTER, NumpadDecimal => NUMPAD_DECIMAL, ArrowRight => RIGHT,
    ArrowLeft => LEFT, ArrowDown => DOWN, ArrowUp => UP, BracketLeft => LEFT_BRACKET,
    BracketRight => RIGHT_BRACKET, ControlLeft => LEFT_CONTROL, ControlRight => RIGHT_CONTROL,
    ShiftLeft => LEFT_SHIFT, ShiftRight => RIGHT_SHIFT, AltLeft => LEFT_ALT, AltRight => RIGHT_ALT,
    SuperLeft => LEFT_SUPER, SuperRight => RIGHT_SUPER,
}

pub fn button(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MOUSE_LEFT),
        MouseButton::Right => Some(Key::MOUSE_RIGHT),
        MouseButton::Middle => Some(Key::MOUSE_MIDDLE),
        MouseButton::Back => Some(Key::MOUSE_BACK),
        MouseButton::Forward => Some(Key::MOUSE_FORWARD),
        MouseButton::Other(_) => None,
    }
}

/// What a key event types. A shortcut types nothing. winit reports AltGr as no modifier.
pub fn text(event: &KeyEvent, held: ModifiersState) -> Option<&str> {
    match (held.control_key(), held.alt_key()) {
        _ if !event.state.is_pressed() || held.super_key() => None,
        (false, false) => event.text.as_deref(),
        // Option chooses other characters, as AltGr does elsewhere.
        (false, true) if cfg!(target_os = "macos") => event.text.as_deref(),
        // Together they stand for AltGr, on a layout that has one.
        (true, true) if cfg!(windows) => event.text_with_all_modifiers(),
        _ => None,
    }
}
