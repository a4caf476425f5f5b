//! Giving a list's rows their places, and asking for their data.
//!
//! Events are not delivered after `late_update`. So a list scrolls in `update`, and a row that is
//! given an index any later is hidden until it has been filled in.

use copra::draw::Clip;
use copra::glam::DVec2;
use copra::prelude::*;
use copra::standard::ui::RowShown;

use super::List;
use super::rows::{Content, TEXT_ROW};
use super::track::Track;
use crate::controls::{Base, active};
use crate::is_within;
use crate::look::State;

/// The most rows that may have nodes.
const MOST_IN_VIEW: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    New,
    /// This row is active, and has its size once the layout has settled.
    Measuring(Node),
    /// The size of a row as its prefab has it.
    Measured(Vec2),
}

/// What the rows were last placed for.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    track: Track,
    /// Where the rows show, in the list's space.
    area: Rect,
    offset: f64,
    /// The selected row, and the one under the pointer.
    highlighted: [Option<u32>; 2],
}

impl Placement {
    /// A row's box within the area. The difference is taken before it is rounded to `f32`.
    fn cell(&self, index: u32, axis: usize) -> Rect {
        let (start, row) =
            ((self.track.start_of(index) - self.offset) as f32, self.track.row as f32);
        let Vec2 { x: width, y: height } = self.area.size;
        [Rect::new(start, 0.0, row, height), Rect::new(0.0, height - start - row, width, row)][axis]
    }
}

impl List {
    pub(super) fn is_measured(&self) -> bool {
        matches!(self.stage, Stage::Measured(_))
    }

    pub(super) fn show_first_row(&mut self, cx: &Cx, base: &mut Base) -> Result<Node> {
        self.rows.show(cx, base.parts.node(cx, base.this.node())?, 0..1)?;
        self.row(0).context("the list has no row")
    }

    /// The length of a row, given the size of its prefab.
    pub(super) fn row_length(&self, prefab: Vec2) -> Result<f32> {
        let length = self.def.row_size.unwrap_or(prefab[self.axis()]);
        if length < 1.0 {
            let file = self.def.prefab.file_name();
            bail!("the root of {file} has no size; give it one, or give the list a \"row_size\"");
        }
        Ok(length)
    }

    /// Each `update`: glides. True if it is new, and [`Self::measure`] is due after the layout.
    pub fn advance(&mut self, cx: &Cx, base: &mut Base) -> Result<bool> {
        if !self.is_measured() {
            self.stage = Stage::Measuring(self.show_first_row(cx, base)?);
            return Ok(true);
        }
        // A handler may have stopped the event before it came to the list.
        for (_, row) in self.rows.iter_mut().filter(|(_, row)| row.content == Content::Hidden) {
            row.set_content(cx, Content::Filled)?;
        }
        self.scroller.advance(cx);
        self.def.offset = self.scroller.extent.offset[self.axis()];
        self.place(cx, base).map(|_| false)
    }

    pub fn measure(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let Stage::Measuring(row) = self.stage else { return Ok(()) };
        (self.stage, self.placed) = (Stage::Measured(row.size(cx)?), None);
        self.place(cx, base).map(drop)
    }

    /// Each pass of the layout. True if it resized a row.
    pub fn finish_frame(&mut self, cx: &Cx, base: &mut Base) -> Result<bool> {
        let has_resized = self.place(cx, base)?;
        for (_, row) in self.rows.iter_mut().filter(|(_, row)| row.content == Content::Requested) {
            row.set_content(cx, Content::Hidden)?;
        }
        Ok(has_resized)
    }

    /// Follows any change to the offset, the size or the properties. True if it resized a row.
    pub(super) fn place(&mut self, cx: &Cx, base: &mut Base) -> Result<bool> {
        let Stage::Measured(prefab) = self.stage else { return Ok(false) };
        let (axis, padding) = (self.axis(), self.def.padding);
        let size = (base.this.size(cx)? - 2.0 * padding).max(Vec2::ZERO);
        let mut area = Rect { origin: Vec2::splat(padding), size };
        let [row, spacing, view] =
            [self.row_length(prefab)?, self.def.spacing, size[axis]].map(f64::from);
        let track = Track { count: self.def.count, row, spacing, view };
        self.track = track;
        if let Some(target) = self.target.take() {
            self.scroller.stop();
            self.def.offset = track.offset_for(target.index, target.place, self.def.offset);
        }
        self.set_offset(self.def.offset.clamp(0.0, track.range()));
        self.scroller.extent.area = area;
        self.scroller.extent.range = DVec2::AXES[axis] * track.range();
        self.scroller.place_bars(cx)?;
        if track.range() > 0.0 && self.scroller.bars.width() > 0.0 {
            let bar = (self.scroller.bars.width() + padding).min(size[1 - axis]);
            area.size[1 - axis] -= bar;
            area.origin.y += if self.def.horizontal { bar } else { 0.0 };
        }
        let pointer = self.pointer.filter(|_| !self.scroller.is_dragging());
        let hovered = pointer.and_then(|point| self.row_at(point));
        let highlighted = [self.def.selected, hovered.filter(|_| hovered != self.def.selected)];
        let now =
            Placement { track, area, offset: self.scroller.shown_offset()[axis], highlighted };
        let last = self.placed.replace(now);
        if last == Some(now) {
            return Ok(false);
        }
        let parent = base.parts.node(cx, base.this.node())?;
        if last.is_none_or(|last| last.area != area) {
            parent.set_position(cx, area.origin)?;
            parent.set_size(cx, area.size)?;
            parent.set_clip(cx, Some(Clip::default()))?;
        }
        if let Some(last) = last.filter(|last| last.highlighted[0] != self.def.selected) {
            for index in [last.highlighted[0], self.def.selected].into_iter().flatten() {
                self.rows
                    .get_mut(index)
                    .map(|row| row.set_content(cx, Content::Stale))
                    .transpose()?;
            }
        }
        self.place_highlights(cx, parent, &now)?;
        self.place_rows(cx, base, parent, &now)
    }

    fn place_highlights(&mut self, cx: &Cx, parent: Node, now: &Placement) -> Result {
        let (window, axis) = (now.track.window(self.def.offset), self.axis());
        let state = if self.def.disabled { State::Disabled } else { State::Normal };
        let wanted = now.highlighted.into_iter().zip(["#selected", "#hovered"]);
        for ((paint, part), (index, name)) in self.highlights.iter_mut().zip(wanted) {
            match index.filter(|index| window.contains(index)) {
                Some(index) => {
                    part.make(cx, parent, name, -1)?.show(
                        cx,
                        now.cell(index, axis),
                        paint,
                        state,
                    )?;
                }
                None => part.hide(cx)?,
            }
        }
        Ok(())
    }

    fn place_rows(&mut self, cx: &Cx, base: &Base, parent: Node, now: &Placement) -> Result<bool> {
        let (window, axis, em) = (now.track.window(self.def.offset), self.axis(), self.em(base));
        if window.len() > MOST_IN_VIEW {
            bail!(
                "{} rows fit in its box, and at most {MOST_IN_VIEW} may; make it smaller",
                window.len()
            );
        }
        self.rows.show(cx, parent, window)?;
        let mut has_resized = false;
        for (index, row) in self.rows.iter_mut() {
            let cell = now.cell(index, axis);
            if row.size.replace(cell.size) != Some(cell.size) {
                has_resized = true;
                row.node.set_size(cx, cell.size)?;
                if let Some(label) = row.label {
                    label.set_size(cx, (cell.size - Vec2::X * em).max(Vec2::Y * TEXT_ROW * em))?;
                    label.set_position(cx, cell.size / 2.0)?;
                }
            }
            row.node.set_position(cx, cell.origin + row.node.anchor(cx)? * cell.size)?;
            if std::mem::take(&mut row.is_reused) {
                release_controls(cx, row.node);
            }
            if row.content == Content::Stale {
                let mut shown = RowShown::default();
                (shown.list, shown.index) = (base.this.node(), index);
                shown.selected = self.def.selected == Some(index);
                if let Some(label) = row.label {
                    let own = self.def.selected_look.text_color.filter(|_| shown.selected);
                    let color = own.or(self.def.look.text_color).unwrap_or(base.theme.text_color);
                    let state = if self.def.disabled { State::Disabled } else { State::Normal };
                    label.set_color(cx, state.dim(color))?;
                }
                row.node.emit(cx, shown)?;
                row.content = Content::Requested;
            }
        }
        Ok(has_resized)
    }
}

/// The focus and a press were meant for the row that the node showed before.
fn release_controls(cx: &Cx, row: Node) {
    for control in active::all(cx).filter(|control| is_within(cx, control.node(), row)) {
        // One that is in a callback cannot be lent.
        let _ = control.with(cx, |control| {
            control.drop_focus();
            control.base.cancel_press();
        });
    }
}
