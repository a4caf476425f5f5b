//! The rows of the long lists.

use copra::prelude::*;
use copra::standard::ui::RowShown;

const COLORS: [[u8; 3]; 4] = [[255, 255, 255], [255, 150, 190], [140, 255, 230], [255, 210, 140]];

/// Fills in the children `star`, `text` and `points` for whichever row its node is to show.
#[derive(Default, Properties)]
pub struct NumberedRow {}

impl Component for NumberedRow {
    const TYPE: &'static str = "numbered_row";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(RowShown { index, .. }) = event.get() else { return Ok(()) };
        let label = |name| cx.node().find_component::<Label>(cx, name);
        label("text")?.set_text(cx, format!("#{}", index + 1))?;
        label("points")?
            .set_text(cx, format!("{} points", index.wrapping_mul(7919) % 900 + 100))?;
        cx.node().find(cx, "star")?.set_color(cx, COLORS[index as usize % COLORS.len()])
    }
}
