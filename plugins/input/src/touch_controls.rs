//! The components of controls on a touch screen.

use copra::prelude::*;
use copra_input::{TouchButtonDef, TouchVisibilityDef};

use crate::input::Input;

const MOUSE: u32 = 0;

/// Holds a key or a named action while a finger or the mouse presses its node, which needs a size.
#[derive(Default, Properties)]
pub struct TouchButton {
    #[property(flatten)]
    def: TouchButtonDef,
    /// The pointers that press it.
    #[property(skip)]
    pointers: Vec<u32>,
    /// While it is held, its properties when it went down. They say what to release.
    #[property(skip)]
    held: Option<TouchButtonDef>,
}

fn hold(cx: &Cx, def: &TouchButtonDef, down: bool) -> Result {
    let mut input = cx.plugin::<Input>()?;
    input.touch_screen.hold(cx, def, down)?;
    if def.action.is_empty() { Ok(()) } else { input.follow_devices(cx) }
}

impl TouchButton {
    fn show(&self, cx: &Cx) -> Result {
        let opacity = self.held.as_ref().map_or(self.def.released_opacity, |it| it.pressed_opacity);
        // It also lets go when its node has been destroyed.
        let opacity = opacity.filter(|_| cx.node().exists(cx));
        opacity.map_or(Ok(()), |opacity| cx.node().set_opacity(cx, opacity))
    }

    fn follow_pointers(&mut self, cx: &Cx) -> Result {
        if self.pointers.is_empty() == self.held.is_none() {
            return Ok(());
        }
        match self.held.take() {
            Some(held) => hold(cx, &held, false)?,
            None => hold(cx, self.held.insert(self.def.clone()), true)?,
        }
        self.show(cx)
    }

    fn release(&mut self, cx: &Cx) -> Result {
        self.pointers.clear();
        self.follow_pointers(cx)
    }
}

impl Component for TouchButton {
    const TYPE: &'static str = "touch_button";

    fn on_load(&mut self, cx: &Cx) -> Result {
        if !self.def.action.is_empty() {
            let input = cx.plugin::<Input>()?;
            input.map.action(&self.def.action).map_err(|error| error.in_key("action"))?;
            input.map.player(self.def.player).map_err(|error| error.in_key("player"))?;
        }
        cx.node().set_interactive(cx, true)?;
        self.show(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if matches!(key, "key" | "action" | "player") {
            self.release(cx)?;
        }
        self.on_load(cx)
    }

    fn on_check(&mut self, _: &Cx) -> Result {
        if self.def.key.is_none() && self.def.action.is_empty() {
            bail!("touch_button needs a key or an action to hold");
        }
        Ok(())
    }

    // A finger that slides sends its events to the node that it landed on, so they are of no use here.
    fn update(&mut self, cx: &Cx) -> Result {
        if !self.def.slide {
            return Ok(());
        }
        self.pointers.retain(|&pointer| pointer == MOUSE);
        if cx.node().is_shown(cx) && !cx.director().in_transition() {
            for touch in cx.input().touches() {
                if cx.node().contains(cx, touch.position)? {
                    self.pointers.push(touch.pointer);
                }
            }
        }
        self.follow_pointers(cx)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let is_press = event.is_a::<PointerDown>();
        let is_release = event.is_a::<PointerUp>() || event.is_a::<PointerCancel>();
        if event.node() != cx.node() || !(is_press || is_release) {
            return Ok(());
        }
        let Pointer { pointer, button, .. } = event.data::<Pointer>()?;
        if button == Key::MOUSE_LEFT {
            self.pointers.retain(|&other| other != pointer);
            self.pointers.extend(is_press.then_some(pointer));
        }
        self.follow_pointers(cx)
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.release(cx)
    }
}

/// Shows its node only while the player uses a touch screen, or only while they do not.
#[derive(Default, Properties)]
pub struct TouchVisibility {
    #[property(flatten)]
    def: TouchVisibilityDef,
}

impl Component for TouchVisibility {
    const TYPE: &'static str = "touch_visibility";

    fn on_enable(&mut self, cx: &Cx) -> Result {
        let is_in_use = cx.plugin::<Input>()?.touch_screen.is_in_use;
        cx.node().set_visible(cx, self.def.on_touch == is_in_use)
    }

    // The editor shows the node either way.
    fn on_change(&mut self, cx: &Cx, _: &str) -> Result {
        if cx.is_editing() { Ok(()) } else { self.on_enable(cx) }
    }
}

/// The plugin does this, since components get no updates while the director is paused.
pub fn update_visibility(input: &mut Input, cx: &Cx) -> Result {
    if std::mem::take(&mut input.touch_screen.has_changed) {
        for handle in cx.all::<TouchVisibility>()? {
            let on_touch = handle.get(cx)?.def.on_touch;
            handle.node().set_visible(cx, on_touch == input.touch_screen.is_in_use)?;
        }
    }
    Ok(())
}
