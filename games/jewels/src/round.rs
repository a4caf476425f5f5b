//! The score, the moves that are left, and the end. It sits on the scene, above the board's events.

use copra::prelude::*;

use crate::board::{Board, Moved, Popped, Settled, Shuffled};
use crate::controls::Controls;

const POINTS_PER_JEWEL: u32 = 10;
/// The key of the best score in storage.
const BEST: &str = "best";

#[derive(Properties)]
pub struct Round {
    /// How many swaps are left. One that matches nothing is free.
    #[property(default = 20)]
    moves: u32,
    #[property(hidden)]
    score: u32,
    /// The best score before this round.
    #[property(hidden)]
    best: u32,
}

impl Component for Round {
    const TYPE: &'static str = "round";

    fn start(&mut self, cx: &Cx) -> Result {
        self.best = cx.storage().get_or(BEST, 0)?;
        Ok(())
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        let best = self.best.max(self.score);
        for (name, number) in [("score", self.score), ("moves", self.moves), ("best", best)] {
            write(cx, name, number.to_string())?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is_a::<Moved>() {
            self.moves = self.moves.saturating_sub(1);
        } else if let Some(popped) = event.get::<Popped>() {
            self.award(cx, &popped)?;
        } else if event.is_a::<Shuffled>() {
            announce(cx, "Shuffling")?;
        } else if event.is_a::<Settled>() && self.moves == 0 {
            self.finish(cx)?;
        }
        Ok(())
    }
}

impl Round {
    fn award(&mut self, cx: &Cx, popped: &Popped) -> Result {
        let points = POINTS_PER_JEWEL * popped.jewels * popped.combo;
        self.score += points;
        if self.score > self.best {
            cx.storage().set(BEST, &self.score)?;
        }
        let note = cx.node().spawn_prefab(cx, "prefabs/points.toml").position(popped.at).done()?;
        note.set_property(cx, "label.text", format!("+{points}"))?;
        if popped.combo > 1 {
            announce(cx, &format!("Combo ×{}", popped.combo))?;
        }
        Ok(())
    }

    fn finish(&self, cx: &Cx) -> Result {
        let board = cx.node().find(cx, "board")?;
        board.component::<Controls>(cx)?.set_enabled(cx, false)?;
        board.component::<Board>(cx)?.set_enabled(cx, false)?;
        cx.node().instantiate(cx, "prefabs/game_over.toml")?.set_z(cx, 2)?;
        write(cx, "verdict", if self.score > self.best { "A new best!" } else { "Out of moves" })?;
        write(cx, "total", self.score.to_string())?;
        cx.audio().play("sounds/over.wav")?;
        Ok(())
    }
}

fn write(cx: &Cx, name: &str, text: impl Into<String>) -> Result<Label> {
    let label = cx.node().find_component::<Label>(cx, name)?;
    label.set_text(cx, text)?;
    Ok(label)
}

fn announce(cx: &Cx, text: &str) -> Result {
    let banner = write(cx, "banner", text)?;
    banner.stop_actions(cx)?;
    banner.set_scale(cx, 0.5)?;
    banner.set_opacity(cx, 255.0)?;
    banner.run(
        cx,
        sequence([scale_to(0.25, 1.0).ease(Easing::BackOut), delay(0.5), fade_out(0.3)]),
    )?;
    Ok(())
}
