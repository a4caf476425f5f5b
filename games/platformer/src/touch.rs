//! Buttons on the screen, for a player who has no keys.

use copra::prelude::*;

/// Holds a key while a finger is on its node, so the rest of the game knows only keys. A thumb can
/// slide from one such button to the next.
#[derive(Default, Properties)]
pub struct TouchKey {
    #[property(required)]
    key: Key,
    #[property(hidden)]
    is_down: bool,
}

impl TouchKey {
    fn hold(&mut self, cx: &Cx, down: bool) -> Result {
        if std::mem::replace(&mut self.is_down, down) == down {
            return Ok(());
        }
        cx.node().set_opacity(cx, if down { 230.0 } else { 130.0 })?;
        cx.input().inject(&RawInput::Key { key: self.key, down, repeat: false })
    }
}

impl Component for TouchKey {
    const TYPE: &'static str = "touch_key";

    fn update(&mut self, cx: &Cx) -> Result {
        let area = cx.node().bounds(cx)?;
        self.hold(cx, cx.input().touches().iter().any(|touch| area.contains(touch.position)))
    }

    // A tap may be over before `update` could see it.
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is_a::<PointerDown>() { self.hold(cx, true) } else { Ok(()) }
    }

    fn on_exit(&mut self, cx: &Cx) -> Result {
        self.hold(cx, false)
    }
}

/// Adds the buttons to each scene, once a finger has touched the screen.
#[derive(Default, Properties)]
pub struct TouchControls {
    are_wanted: bool,
    buttons: Node,
}

impl TouchControls {
    pub fn note(&mut self, event: &Event<'_>) {
        self.are_wanted |= event.get::<PointerDown>().is_some_and(|down| down.pointer != 0);
    }

    pub fn show(&mut self, cx: &Cx) -> Result {
        if self.are_wanted && !self.buttons.exists(cx) && !cx.director().in_transition() {
            self.buttons = cx.scene().instantiate(cx, "prefabs/touch_controls.toml")?;
        }
        Ok(())
    }
}
