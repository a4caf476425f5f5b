//! The screen of high scores.

use copra::prelude::*;
use copra_locale::LocaleExt;

use crate::high_scores::HighScores;

const GOLD: Color = Color::rgb(255, 206, 84);

/// Gives its node a row for each high score, the latest in gold.
#[derive(Default, Properties)]
pub struct ScoreTable {
    /// What shows while there are none.
    placeholder: Node,
}

impl Component for ScoreTable {
    const TYPE: &'static str = "score_table";

    fn start(&mut self, cx: &Cx) -> Result {
        let table = HighScores::load(cx)?;
        self.placeholder.set_visible(cx, table.entries.is_empty())?;
        for (place, entry) in table.entries.iter().enumerate() {
            let row = cx.node().instantiate(cx, "prefabs/score_row.toml")?;
            row.set_name(cx, format!("row_{}", place + 1))?;
            let cell = |name| row.find_component::<Label>(cx, name);
            cell("place")?.set_text(cx, format!("{}.", place + 1))?;
            cell("points")?.set_text(cx, entry.score.to_string())?;
            let name = if entry.name.is_empty() { &cx.translate("pilot")? } else { &entry.name };
            cell("pilot")?.set_text(cx, name.clone())?;
            if place == table.latest {
                row.set_color(cx, GOLD)?;
            }
        }
        Ok(())
    }
}
