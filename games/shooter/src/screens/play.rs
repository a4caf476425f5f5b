//! The screen on which the game is played.

use copra::prelude::*;
use copra_input::PadDisconnected;

use super::game_over::GameOverDialog;
use crate::battle::events::{GameOver, Noise};

/// Plays a battle's sounds, pauses it, and ends it.
#[derive(Default, Properties)]
pub struct PlayScreen {
    /// What a pause stops.
    battle: Node,
    pause_button: Node,
    pause_menu: Node,
    #[property(hidden)]
    over: bool,
}

impl PlayScreen {
    fn set_paused(&self, cx: &Cx, paused: bool) -> Result {
        self.battle.set_paused(cx, paused)?;
        self.pause_menu.set_visible(cx, paused)?;
        self.pause_button.set_visible(cx, !paused)
    }
}

fn takes_controls_away(event: &Event<'_>) -> bool {
    matches!(event.get(), Some(FocusChanged { focused: false }))
        || matches!(event.get(), Some(PadDisconnected { player: Some(_), .. }))
}

impl Component for PlayScreen {
    const TYPE: &'static str = "play_screen";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.listen::<PadDisconnected>()?;
        cx.listen::<FocusChanged>()
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if self.over {
            return Ok(());
        }
        if let Some(Noise { clip, pan }) = event.get() {
            cx.audio().play(Sound::effect(clip).pan(pan).pitch(cx.random(0.94..1.06)))?;
        } else if let Some(GameOver { score }) = event.get() {
            self.over = true;
            self.pause_button.set_visible(cx, false)?;
            let dialog = cx.node().instantiate(cx, "prefabs/game_over.toml")?;
            dialog.add(cx, GameOverDialog { score })?;
        } else if event.is("pause") || takes_controls_away(event) {
            self.set_paused(cx, true)?;
        } else if event.is("resume") {
            self.set_paused(cx, false)?;
        }
        Ok(())
    }
}
