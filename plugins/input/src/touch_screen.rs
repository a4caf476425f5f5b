//! Whether the player is using a touch screen, and what the buttons on it hold.

use copra::AnyComponent;
use copra::prelude::*;
use copra_input::TouchButtonDef;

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
    /// The buttons that are down. Several may hold the same key or action.
    pub held: Vec<(AnyComponent, TouchButtonDef)>,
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

    /// Notes that the calling button has gone down or up. Its key changes unless another holds it.
    pub fn hold(&mut self, cx: &Cx, def: &TouchButtonDef, down: bool) -> Result {
        self.held.retain(|(button, _)| *button != cx.component());
        let is_shared = self.held.iter().any(|(_, other)| other.key == def.key);
        self.held.extend(down.then(|| (cx.component(), def.clone())));
        let Some(key) = def.key.filter(|_| !is_shared) else { return Ok(()) };
        self.injected.extend(down.then_some(key));
        cx.input().inject(&RawInput::Key { key, down, repeat: false })
    }

    pub fn holds_action(&self, action: &str, player: u32) -> bool {
        self.held.iter().any(|(_, def)| def.action == action && def.player == player)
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
