//! Standing in for the window.

use std::path::Path;

use serde_json::{Value, json};

use crate::Session;

impl Session {
    /// What the game has asked of its window: each key of the config's `window` table as it now
    /// stands, and `clipboard`, `input_method` (the caret's rectangle, or null while it is off),
    /// `keyboard` (the kind that a phone would show), `safe_area`, `scale_factor` and `sleep` (the
    /// seconds that a window would now sleep).
    #[track_caller]
    pub fn window(&mut self) -> Value {
        self.request(&json!({ "type": "window" }))
    }

    /// Puts text on the clipboard, as another program would.
    #[track_caller]
    pub fn set_clipboard(&mut self, text: &str) -> &mut Self {
        self.request(&json!({ "type": "clipboard", "text": text }));
        self
    }

    /// Presses keys in order and releases them, which takes two frames: `&["left_control", "z"]`.
    #[track_caller]
    pub fn shortcut(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            self.key(key, true);
        }
        self.step(1);
        for key in keys.iter().rev() {
            self.key(key, false);
        }
        self.step(1)
    }

    /// Queues a change of the keyboard's layout: the key in the place `key` means `logical`, and is
    /// called `name`. AZERTY has `("w", "z", "Z")`.
    #[track_caller]
    pub fn key_layout(&mut self, key: &str, logical: &str, name: &str) -> &mut Self {
        self.input(json!({ "type": "key_layout", "key": key, "logical": logical, "name": name }))
    }

    /// Queues text that an input method is composing, with its caret at the end.
    #[track_caller]
    pub fn preedit(&mut self, text: &str) -> &mut Self {
        self.input(json!({ "type": "preedit", "text": text, "cursor": [text.len(), text.len()] }))
    }

    /// Queues text that was typed, or that an input method has finished.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.input(json!({ "type": "text", "text": text }))
    }

    /// Queues the drop of a file. A relative path is in the scratch folder.
    #[track_caller]
    pub fn drop_file(&mut self, file: impl AsRef<Path>) -> &mut Self {
        let path = self.folder().join(file);
        self.input(json!({ "type": "drop_file", "path": path }))
    }

    /// Queues a press of the window's close button.
    #[track_caller]
    pub fn close_window(&mut self) -> &mut Self {
        self.input(json!({ "type": "close" }))
    }
}
