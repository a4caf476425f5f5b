//! A game as it was written for 1.1. It goes through what that release added to the SDK, and panics
//! at any answer that is not the one that 1.1 gave.

mod extension;
mod host;
mod standard;

use copra::prelude::*;
use copra::standard::ui::RowShown;
use copra::window::FileDropped;
use copra_editor::RegisterExtension;
use copra_input::{ActionPressed, InputExt};
use copra_locale::LanguageChanged;

#[derive(Default, Properties)]
struct Annex {
    /// Each new event that it has had, in order.
    heard: Vec<String>,
    walked: f32,
}

impl Game for Annex {
    fn register(registry: &mut Registry) {
        registry.component::<extension::Lamp>().extension::<extension::Rows>();
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.walked += cx.player(1).axis("walk")?;
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(pressed) = event.get::<ActionPressed>() {
            self.heard.push(format!("{} by {}", pressed.action, pressed.player.unwrap_or(0)));
        } else if let Some(changed) = event.get::<LanguageChanged>() {
            self.heard.push(changed.language);
        } else if event.get::<RowShown>().is_some_and(|row| row.index == 99) {
            self.heard.push("the last row".into());
        } else if let Some(dropped) = event.get::<FileDropped>() {
            self.heard.push(cx.window()?.read_dropped_text(cx, &dropped.path)?);
        } else if event.is("tour") {
            let room = cx.spawn().name("room").done()?;
            host::nodes(cx, room)?;
            host::files(cx, room)?;
            host::window(cx, room)?;
            standard::handles(cx)?;
            standard::interfaces(cx)?;
            standard::uses(cx, room)?;
            extension::run(cx, room)?;
            room.set_name(cx, "toured")?;
        }
        Ok(())
    }
}

copra::export_game!(Annex);
