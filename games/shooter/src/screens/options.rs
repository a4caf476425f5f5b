//! The options screen.

use copra::prelude::*;
use copra::standard::ui::{DropDown, SelectionChanged, SliderMoved, Toggled};
use copra::window::FullscreenChanged;
use copra_locale::{Args, LocaleExt};

use crate::settings::Settings;

/// Shows the settings on four controls, and applies and saves each change.
#[derive(Default, Properties)]
pub struct OptionsScreen {
    music: Node,
    effects: Node,
    fullscreen: Node,
    language: Node,
}

impl OptionsScreen {
    /// Lists each language under its own name.
    fn list_languages(&self, cx: &Cx) -> Result {
        let (locale, list) = (cx.locale()?, self.language.component::<DropDown>(cx)?);
        let (tags, current) = (locale.languages(cx)?, locale.language(cx)?);
        let names = tags.iter().map(|tag| locale.format_in(cx, tag, "language-name", &Args::new()));
        list.set_options(cx, names.collect::<Result<Vec<_>>>()?)?;
        list.set_selected(cx, tags.iter().position(|tag| *tag == current).map(|it| it as u32))
    }
}

impl Component for OptionsScreen {
    const TYPE: &'static str = "options_screen";

    fn start(&mut self, cx: &Cx) -> Result {
        let settings = Settings::load(cx)?;
        cx.listen::<FullscreenChanged>()?;
        self.list_languages(cx)?;
        self.music.component::<Slider>(cx)?.set_value(cx, settings.music)?;
        self.effects.component::<Slider>(cx)?.set_value(cx, settings.effects)?;
        self.fullscreen.component::<Toggle>(cx)?.set_on(cx, settings.fullscreen)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Toggled { on, .. }) = event.get() {
            cx.set_window("fullscreen", on)?;
            Settings { fullscreen: on, ..Settings::load(cx)? }.save(cx)?;
        } else if let Some(FullscreenChanged { fullscreen, .. }) = event.get() {
            self.fullscreen.component::<Toggle>(cx)?.set_on(cx, fullscreen)?;
        } else if let Some(SelectionChanged { selected: Some(index), .. }) = event.get() {
            let tags = cx.locale()?.languages(cx)?;
            let language = tags.into_iter().nth(index as usize).context("no such language")?;
            cx.locale()?.set_language(cx, &language)?;
            Settings { language, ..Settings::load(cx)? }.save(cx)?;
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
