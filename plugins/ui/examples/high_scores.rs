//! A table of a million scores, which has nodes only for the rows in view.

use copra::prelude::*;
use copra::standard::ui::{List, Pin, RowActivated, RowPlace, RowShown};

const PLAYERS: u32 = 1_000_000;
const OWN_RANK: u32 = 654_321;

#[derive(Default, Properties)]
struct HighScores {
    list: List,
    /// The rows that the player has activated.
    friends: Vec<u32>,
    /// The row that was last filled in.
    last_shown: Option<u32>,
}

impl Game for HighScores {
    fn start(&mut self, cx: &Cx) -> Result {
        let place = Pin::covering().margin(vec2(20.0, 20.0));
        let list = List::of_text(PLAYERS).selected(OWN_RANK).focused(true);
        self.list = cx.spawn().name("scores").with(place).add(list)?;
        self.list.scroll_to_row(cx, OWN_RANK, RowPlace::Center)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(RowShown { index, .. }) = event.get() {
            let mark = if self.friends.contains(&index) { " (friend)" } else { "" };
            let text = format!("{}. {} points{mark}", index + 1, 10 * (PLAYERS - index));
            event.node().find_component::<Label>(cx, "text")?.set_text(cx, text)?;
            self.last_shown = self.list.row_index(cx, event.node())?;
        } else if let Some(RowActivated { index, .. }) = event.get() {
            self.friends.push(index);
            self.list.refresh(cx)?;
            if let Some(row) = self.list.row(cx, index)? {
                row.set_name(cx, "newest_friend")?;
            }
        }
        Ok(())
    }
}

copra::export_game!(HighScores);
