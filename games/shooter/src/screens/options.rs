//! The options screen.

use copra::prelude::*;
use copra::standard::ui::{SliderMoved, Toggled};

use crate::settings::Settings;

/// Shows the settings on three controls, and applies and saves each change.
#[derive(Default, Properties)]
pub struct OptionsScreen {
    music: Node,
    effects: Node,
    fullscreen: Node,
}

impl Component for OptionsScreen {
    const TYPE: &'static str = "options_screen";

    fn start(&mut self, cx: &Cx) -> Result {
        let settings = Settings::load(cx)?;
        self.music.component::<Slider>(cx)?.set_value(cx, settings.music)?;
        self.effects.component::<Slider>(cx)?.set_value(cx, settings.effects)?;
        self.fullscreen.component::<Toggle>(cx)?.set_on(cx, settings.fullscreen)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Toggled { on, .. }) = event.get() {
            cx.set_window("fullscreen", on)?;
            Settings { fullscreen: on, ..Settings::load(cx)? }.save(cx)?;
        } else if let Some(SliderMoved { value, .. }) = event.get() {
            let mut settings = Settings::load(cx)?;
            if event.node() == self.music {
                settings.music = value;
            } else {
                settings.effects = value;
                cx.audio().play("sounds/select.wav")?;
            }
            settings.apply_volumes(cx)?;
            settings.save(cx)?;
        }
        Ok(())
    }
}
