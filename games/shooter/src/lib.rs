//! Copra Squadron, a vertical shooter.
//!
//! The scene files in `assets/scenes` are the screens, and the prefabs in `assets/prefabs` are
//! what flies about in them. This library holds the components that those files name.

mod battle;
mod high_scores;
mod screens;
mod settings;

use copra::prelude::*;
use copra::standard::ui::ControlFocused;
use copra::window::FullscreenChanged;
use copra_locale::{LanguageChanged, LocaleExt};

use crate::settings::Settings;

#[derive(Default, Properties)]
struct Shooter {}

fn name_window(cx: &Cx) -> Result {
    cx.set_window("title", cx.translate("window-title")?)
}

impl Game for Shooter {
    fn register(registry: &mut Registry) {
        battle::register(registry);
        screens::register(registry);
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let settings = Settings::load(cx)?;
        settings.apply_volumes(cx)?;
        if settings.fullscreen {
            cx.set_window("fullscreen", true)?;
        }
        if !settings.language.is_empty() {
            cx.locale()?.set_language(cx, &settings.language)?;
        }
        name_window(cx)?;
        cx.audio().play_music(Sound::music("sounds/music.ogg").fade_in(1.0))?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is_a::<Clicked>() {
            cx.audio().play("sounds/select.wav")?;
        } else if event.is_a::<ControlFocused>() {
            cx.audio().play("sounds/move.wav")?;
        } else if event.is_a::<LanguageChanged>() {
            name_window(cx)?;
        } else if let Some(FullscreenChanged { fullscreen, .. }) = event.get() {
            Settings { fullscreen, ..Settings::load(cx)? }.save(cx)?;
        } else if event.is("quit") {
            cx.quit();
        }
        Ok(())
    }
}

copra::export_game!(Shooter);
