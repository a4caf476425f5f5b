//! The workload of a long list.

use copra::prelude::*;
use copra::standard::ui::{List, RowShown};

use crate::{SCREEN, Work};

/// Scrolls up and down through the last 100 rows, so that each count does the same work.
pub struct LongList {
    list: List,
    first_row: f64,
}

const ROW_SIZE: f32 = 30.0;

impl LongList {
    pub fn new(cx: &Cx, count: usize) -> Result<Self> {
        let count = u32::try_from(count).ok().context("a list has at most 4294967295 rows")?;
        let node = cx.spawn().position(SCREEN / 2.0).size(SCREEN.x, SCREEN.y);
        let list = node.with(RowFiller::default()).add(List::of_text(count).row_size(ROW_SIZE))?;
        Ok(Self { list, first_row: count.saturating_sub(100).into() })
    }
}

impl Work for LongList {
    fn update(&mut self, cx: &Cx) -> Result {
        let row = self.first_row + 38.0 * (1.0 - (3.0 * cx.time().elapsed).cos());
        self.list.set_offset(cx, row * f64::from(ROW_SIZE))
    }
}

/// A component, since a game that handled events would slow the other workloads.
#[derive(Default, Properties)]
pub struct RowFiller {}

impl Component for RowFiller {
    const TYPE: &'static str = "row_filler";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let Some(RowShown { index, .. }) = event.get() else { return Ok(()) };
        event.node().find_component::<Label>(cx, "text")?.set_text(cx, format!("Row {index:010}"))
    }
}
