//! The end of a game.

use copra::prelude::*;
use copra::standard::ui::TextEdited;

use crate::high_scores::HighScores;

/// Shows the final score, and asks for a name if it is a high score. Both are saved at once, so
/// closing the window here loses nothing.
#[derive(Default, Properties)]
pub struct GameOverDialog {
    pub score: u32,
}

impl Component for GameOverDialog {
    const TYPE: &'static str = "game_over_dialog";

    fn start(&mut self, cx: &Cx) -> Result {
        let dialog = cx.node();
        dialog.find_component::<Label>(cx, "final_score")?.set_text(cx, self.score.to_string())?;

        let mut table = HighScores::load(cx)?;
        if let Some(entry) = table.enter(self.score) {
            dialog.find(cx, "high_score")?.set_visible(cx, true)?;
            let field = dialog.find_component::<TextField>(cx, "name")?;
            field.set_text(cx, entry.name.clone())?;
            field.set_focused(cx, true)?;
            table.save(cx)?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(TextEdited { text, .. }) = event.get() {
            let mut table = HighScores::load(cx)?;
            table.rename_latest(&text);
            table.save(cx)?;
        }
        Ok(())
    }
}
