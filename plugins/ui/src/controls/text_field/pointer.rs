//! Selecting and scrolling with the mouse or a finger.

use std::ops::Range;

use copra::prelude::*;

use super::editing::{Selection, paragraph_at, word_at};
use super::state::State;
use super::view::View;

/// The longest time from one press to the next of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
/// How often a drag that is held outside the field goes on scrolling.
const SCROLL_SECONDS: f64 = 0.05;

#[derive(Default)]
pub enum Drag {
    #[default]
    None,
    /// It began with this much selected.
    Selecting(Range<usize>),
    /// Each unit that the pointer rises scrolls by this much.
    Scrolling(f32),
}

#[derive(Default)]
pub struct PointerState {
    pub is_mouse: bool,
    pub drag: Drag,
    /// Where it last was, in the field's space.
    pub latest: Vec2,
    /// 1 for a single click, 2 for a double click and 3 for a triple one.
    clicks: u8,
    pressed_at: Vec2,
    since_press: f64,
    since_scroll: f64,
}

impl PointerState {
    pub fn press(&mut self, point: Vec2, view: &View) {
        let repeats = self.since_press <= DOUBLE_CLICK_SECONDS
            && point.distance(self.pressed_at) <= view.em() / 4.0;
        self.clicks = if repeats { self.clicks % 3 + 1 } else { 1 };
        (self.pressed_at, self.latest, self.since_press) = (point, point, 0.0);
    }

    /// Has the next press count as a single click.
    pub fn forget_clicks(&mut self) {
        self.clicks = 0;
    }

    /// Lets time pass. True if a drag that is held outside should select further now.
    pub fn advance(&mut self, seconds: f64, view: &View) -> bool {
        self.since_press += seconds;
        self.since_scroll += seconds;
        let is_due = matches!(self.drag, Drag::Selecting(_))
            && !view.room().contains(self.latest)
            && self.since_scroll >= SCROLL_SECONDS;
        if is_due {
            self.since_scroll = 0.0;
        }
        is_due
    }

    /// What the present number of clicks selects at an index.
    pub fn unit_at(&self, state: &State, index: usize) -> Range<usize> {
        let text = &state.def.text;
        match self.clicks {
            2 | 3 if state.def.password => 0..text.len(),
            2 => word_at(text, index),
            3 => paragraph_at(text, index),
            _ => index..index,
        }
    }
}

/// The selection of a drag that began on one range and has come to another.
pub fn spanning(first: &Range<usize>, now: Range<usize>) -> Selection {
    if now.start < first.start {
        Selection { anchor: first.end, caret: now.start }
    } else {
        Selection { anchor: first.start, caret: now.end.max(first.end) }
    }
}
