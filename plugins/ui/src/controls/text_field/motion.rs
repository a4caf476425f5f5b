//! Where a key or the pointer takes the caret.

use copra::prelude::*;

use super::editing::{next_character, next_word, previous_character, previous_word};
use super::keys::{Motion, Unit};
use super::state::State;
use super::view::View;

/// No right-to-left script lies before this.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';

/// A place for the caret.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub index: usize,
    /// Whether it stays on its line if the next line starts at the same index.
    pub ends_line: bool,
}

impl From<usize> for Place {
    fn from(index: usize) -> Self {
        Self { index, ends_line: false }
    }
}

/// A field as it is laid out.
pub struct Layout<'a> {
    pub cx: &'a Cx,
    pub state: &'a State,
    pub view: &'a View,
}

impl Layout<'_> {
    /// The place nearest to a point of the label's space.
    pub fn place_at(&self, point: Vec2) -> Result<Place> {
        let Some(label) = self.view.typed_label(self.state) else { return Ok(Place::default()) };
        let shown = label.index_at(self.cx, point)?;
        let ends_line = self.state.def.multiline && label.caret(self.cx, shown)?.max().y < point.y;
        Ok(Place { index: self.state.to_text(shown), ends_line })
    }

    /// Where a motion leads in the order of the text. Between lines it keeps to the x `column`.
    pub fn follow(&self, Motion { unit, forward }: Motion, column: f32) -> Result<Place> {
        let Self { cx, state, view } = *self;
        let (text, caret) = (&state.def.text, state.caret);
        let end = Place::from(if forward { text.len() } else { 0 });
        let Some(label) = view.typed_label(state) else { return Ok(end) };
        Ok(match unit {
            Unit::Character if forward => next_character(text, caret).into(),
            Unit::Character => previous_character(text, caret).into(),
            // Steps by word would tell where a password has spaces.
            Unit::Word if state.def.password => end,
            Unit::Word if forward => next_word(text, caret).into(),
            Unit::Word => previous_word(text, caret).into(),
            Unit::LineEdge if state.def.multiline => {
                let (lines, current) = view.lines(cx, state, label)?;
                let shown = if forward { lines[current].end } else { lines[current].start };
                Place { index: state.to_text(shown), ends_line: forward }
            }
            Unit::Line | Unit::Page => {
                let (lines, current) = view.lines(cx, state, label)?;
                let page = (view.room().size.y / lines[current].rect.size.y).max(1.0) as usize;
                let step = if unit == Unit::Page { page } else { 1 };
                let wanted = match forward {
                    true => current.saturating_add(step).min(lines.len() - 1),
                    false => current.saturating_sub(step),
                };
                match wanted == current {
                    true => end,
                    false => self.place_at(vec2(column, lines[wanted].rect.center().y))?,
                }
            }
            Unit::LineEdge | Unit::Text => end,
        })
    }

    /// The same, but Left and Right go that way on the screen, however the text runs.
    pub fn follow_on_screen(&self, motion: Motion, column: f32) -> Result<Place> {
        let Self { cx, state, view } = *self;
        let may_turn = matches!(motion.unit, Unit::Character | Unit::Word)
            && !state.def.password
            && state.def.text.chars().any(|letter| letter >= FIRST_RIGHT_TO_LEFT);
        let Some(label) = view.typed_label(state).filter(|_| may_turn) else {
            return self.follow(motion, column);
        };
        let forward = match self.beside(label, if motion.forward { 1.0 } else { -1.0 })? {
            Some(place) if motion.unit == Unit::Character => return Ok(place),
            Some(place) => place.index > state.caret,
            None if !state.def.multiline => return Ok(state.caret.into()),
            // From the edge of a line it goes on to the neighbouring one.
            None => {
                let (lines, current) = view.lines(cx, state, label)?;
                motion.forward != lines[current].right_to_left
            }
        };
        self.follow(Motion { forward, ..motion }, column)
    }

    /// The nearest place on the caret's line to its left, with a `side` of -1, or to its right.
    fn beside(&self, label: Label, side: f32) -> Result<Option<Place>> {
        let Self { cx, state, view } = *self;
        let (from, width) = (view.caret(cx, state)?.center(), label.size(cx)?.x);
        let step = side * view.em() / 16.0;
        let probes = (1..=u16::MAX).map(|steps| from.x + f32::from(steps) * step);
        for x in probes.take_while(|x| (0.0..=width).contains(x)) {
            let place = self.place_at(vec2(x, from.y))?;
            if place.index != state.caret
                && (place.ends_line
                    || (label.caret(cx, place.index)?.origin.x - from.x) / step > 0.01)
            {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
