//! Whether the player is using a touch screen.

use copra::prelude::*;

#[cfg(target_family = "wasm")]
use crate::web::is_touch_screen;

#[cfg(not(target_family = "wasm"))]
fn is_touch_screen() -> bool {
    false
}

#[derive(Default)]
pub struct TouchScreen {
    /// Whether the last press was a finger's.
    pub is_in_use: bool,
    /// Whether that has changed since the nodes that depend on it were last shown or hidden.
    pub has_changed: bool,
    /// The presses that buttons on the screen have queued, which are not a keyboard's.
    injected: Vec<Key>,
}

impl TouchScreen {
    /// On a phone it is in use before the first touch.
    pub fn new(cx: &Cx) -> Result<Self> {
        let ask = || Ok((!cx.run_info().replaying && is_touch_screen()).then_some(true));
        let is_in_use = cx.from_outside("touch_screen", ask)? == Some(true);
        Ok(Self { is_in_use, ..Self::default() })
    }

    /// Presses or releases a key for a button on the screen.
    pub fn inject(&mut self, cx: &Cx, key: Key, down: bool) -> Result {
        self.injected.extend(down.then_some(key));
        cx.input().inject(&RawInput::Key { key, down, repeat: false })
    }

    pub fn follow(&mut self, raw: &RawInput) {
        let is_finger = match *raw {
            RawInput::Touch { down: true, .. } => true,
            RawInput::PadKey { down: true, .. } => false,
            RawInput::Key { key, down: true, .. } => {
                if let Some(index) = self.injected.iter().position(|&it| it == key) {
                    self.injected.remove(index);
                    return;
                }
                false
            }
            _ => return,
        };
        self.has_changed |= std::mem::replace(&mut self.is_in_use, is_finger) != is_finger;
    }
}
