//! The list: its properties, and what the player does to it.

mod placing;
mod rows;
mod track;

use copra::glam::DVec2;
use copra::prelude::*;
use copra::standard::ui::{ListDef, RowActivated, RowPlace, RowShown, SelectionChanged};

use super::{Base, Common, Control, Kind};
use crate::direction::Direction;
use crate::look::{Skin, State};
use crate::part::{Paint, Part};
use crate::scrolling::{BarStyle, FLIP_Y, Scroller, Settings};
use crate::{check_index, check_lengths, is_within};
use placing::{Placement, Stage};
pub use rows::TEXT_ROW;
use rows::{Content, Rows, Template};
use track::Track;

/// Scrolls through any number of rows of one size.
#[derive(Default, Properties)]
pub struct List {
    #[property(flatten)]
    def: ListDef,
    #[property(flatten)]
    scroller: Scroller,
    /// The row to scroll to once the size of rows is known.
    #[property(hidden)]
    target: Option<Target>,
    #[property(skip)]
    stage: Stage,
    #[property(skip)]
    track: Track,
    #[property(skip)]
    rows: Rows,
    #[property(skip)]
    placed: Option<Placement>,
    #[property(skip)]
    skin: Skin,
    /// What lies behind the selected row, and behind the one under the pointer.
    #[property(skip)]
    highlights: [(Paint, Part); 2],
    /// Where the pointer is in the node's space, while it is over the list itself.
    #[property(skip)]
    pointer: Option<Vec2>,
    #[property(skip)]
    pressed_row: Option<u32>,
}

#[derive(Clone, Copy, Default, Properties)]
struct Target {
    index: u32,
    place: RowPlace,
}

impl List {
    pub fn new(def: ListDef) -> Self {
        Self { def, ..Self::default() }
    }

    fn axis(&self) -> usize {
        usize::from(!self.def.horizontal)
    }

    fn em(&self, base: &Base) -> f32 {
        self.def.font_size.unwrap_or(base.theme.font_size)
    }

    fn set_offset(&mut self, offset: f64) {
        self.def.offset = offset;
        self.scroller.extent.offset = DVec2::AXES[self.axis()] * offset;
    }

    /// Scrolls as the player asks. False if the player may not.
    pub fn scroll_by(&mut self, by: Vec2) -> bool {
        if !self.def.disabled {
            self.scroller.stop();
            self.set_offset(self.def.offset + f64::from(by[self.axis()]));
        }
        !self.def.disabled
    }

    pub fn scroll_to_row(
        &mut self,
        cx: &Cx,
        base: &mut Base,
        index: u32,
        place: RowPlace,
    ) -> Result {
        check_index("index", Some(index), self.def.count as usize, "rows")?;
        self.target = Some(Target { index, place });
        self.place(cx, base).map(drop)
    }

    /// Scrolls to the row that holds a descendant.
    pub fn reveal(&mut self, cx: &Cx, base: &mut Base, target: Node) -> Result {
        let Some(index) = self.row_index(cx, target) else { return Ok(()) };
        self.scroll_to_row(cx, base, index, RowPlace::Nearest)?;
        self.finish_frame(cx, base).map(drop)
    }

    /// Has every row filled in again.
    pub fn refresh(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.rows.iter_mut().try_for_each(|(_, row)| row.set_content(cx, Content::Stale))?;
        self.placed = None;
        self.place(cx, base).map(drop)
    }

    pub fn row(&mut self, index: u32) -> Option<Node> {
        self.rows.get_mut(index).map(|row| row.node)
    }

    pub fn row_index(&mut self, cx: &Cx, node: Node) -> Option<u32> {
        self.rows.iter_mut().find(|(_, row)| is_within(cx, node, row.node)).map(|(index, _)| index)
    }

    /// The row at a point of the node's space, if it can be selected.
    fn row_at(&self, point: Vec2) -> Option<u32> {
        let (axis, extent) = (self.axis(), &self.scroller.extent);
        let is_there = self.def.selectable && !self.def.disabled && extent.area.contains(point);
        let place = self.scroller.shown_offset()[axis] + f64::from(extent.along(axis, point));
        is_there.then(|| self.track.index_at(place)).flatten()
    }

    /// Selects a row as the player asks, and scrolls to it.
    fn select(&mut self, cx: &Cx, base: &mut Base, index: u32) -> Result {
        if self.def.selected.replace(index) != Some(index) {
            let mut changed = SelectionChanged::default();
            changed.selected = Some(index);
            base.this.emit(cx, changed)?;
        }
        self.scroll_to_row(cx, base, index, RowPlace::Nearest)
    }

    /// Moves the selection, or without one the view, by so many rows. False if it is at that end.
    fn step(&mut self, cx: &Cx, base: &mut Base, rows: i64) -> Result<bool> {
        if rows == 0 || self.def.count == 0 || !self.is_measured() {
            return Ok(false);
        }
        self.pointer = None;
        if !self.def.selectable {
            let before = self.def.offset;
            self.scroller.stop();
            self.set_offset(before + rows as f64 * self.track.start_of(1));
            return self.place(cx, base).map(|_| self.def.offset != before);
        }
        let first = self.track.first_in_view(self.def.offset);
        let wanted = match self.def.selected {
            None if rows.abs() == 1 => first.into(),
            from => i64::from(from.unwrap_or(first)) + rows,
        };
        let index = wanted.clamp(0, i64::from(self.def.count) - 1) as u32;
        let moves = self.def.selected != Some(index);
        self.select(cx, base, index).map(|()| moves)
    }

    fn load_looks(&mut self, cx: &Cx, base: &Base) -> Result {
        let (def, theme, radius) = (&self.def, &base.theme, self.em(base) / 6.0);
        self.skin = Skin::load(cx, "look", &def.look)?;
        let selected = theme.accent_color.lerp(theme.color, 0.35);
        self.highlights[0].0 =
            Paint::load(cx, "selected_look", &def.selected_look, selected, radius)?;
        self.highlights[1].0 = Paint::load(cx, "hover_look", &def.hover_look, theme.color, radius)?;
        let (thumb, track) = (&def.bar_look, &def.track_look);
        let style = BarStyle { shown: def.bars, width: def.bar_width, thumb, track };
        self.scroller.bars.set_style(cx, &style)
    }

    /// Makes the rows anew if they are from a prefab, which may have been edited.
    pub fn reload_prefab(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if self.def.prefab.is_empty() { Ok(()) } else { self.load_rows(cx, base) }
    }

    fn load_rows(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let (prefab, font) = (self.def.prefab.clone(), base.theme.font_or(&self.def.font));
        let key = if prefab.is_empty() { "font" } else { "prefab" };
        let align = if self.def.horizontal { Align::Center } else { Align::Left };
        let template = Template { prefab, font, em: self.em(base), align };
        let parent = base.parts.node(cx, base.this.node())?;
        self.rows.set_template(cx, parent, template).map_err(|error| error.in_key(key))?;
        self.stage = Stage::New;
        Ok(())
    }

    fn check_numbers(&self, base: &Base) -> Result {
        check_lengths("spacing", &[self.def.spacing])?;
        check_lengths("padding", &[self.def.padding])?;
        for (key, number) in [("row_size", self.def.row_size), ("font_size", Some(self.em(base)))] {
            if let Some(small) = number.filter(|&number| number < 1.0) {
                return Err(Error::new(format!("it must be 1 or more, not {small}")).in_key(key));
            }
        }
        check_index("selected", self.def.selected, self.def.count as usize, "rows")
    }

    fn follow_pointer(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result {
        if let Some(down) = event.get::<PointerDown>() {
            (self.pointer, self.pressed_row) = (Some(down.local), self.row_at(down.local));
        } else if let Some(moved) = event.get::<PointerMove>() {
            self.pointer = Some(moved.local).filter(|_| moved.inside);
        } else if event.is_a::<PointerLeave>() || event.is_a::<PointerCancel>() {
            self.pointer = None;
        } else if let Some(up) = event.get::<PointerUp>().filter(|up| up.button == Key::MOUSE_LEFT)
        {
            self.pointer = self.pointer.filter(|_| up.pointer == 0);
            // Ending the press here leaves `click` to the keys.
            if base.release(up.pointer)
                && up.inside
                && !self.scroller.is_dragging()
                && let Some(index) =
                    self.row_at(up.local).filter(|&it| self.pressed_row == Some(it))
            {
                self.select(cx, base, index)?;
                self.click(cx, base)?;
            }
        }
        Ok(())
    }
}

impl Kind for List {
    const TYPE: &'static str = "list";
}

impl Control for List {
    fn common(&mut self) -> Common<'_> {
        let ListDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        if key == Some("count") {
            self.def.selected = self.def.selected.filter(|&index| index < self.def.count);
        }
        self.check_numbers(base)?;
        let ListDef { inertia, wheel_step, bounce, horizontal, disabled, offset, .. } = self.def;
        let settings = Settings { inertia, wheel_step, bounce, vertical: !horizontal, disabled };
        self.scroller.configure(base.this.node(), settings)?;
        self.set_offset(offset);
        if key
            .is_none_or(|key| key.ends_with("look") || key.starts_with("bar") || key == "font_size")
        {
            self.load_looks(cx, base)?;
        }
        match key {
            None | Some("prefab" | "font" | "font_size" | "horizontal") => self.load_rows(cx, base),
            Some("count" | "look" | "selected_look" | "disabled") => self.refresh(cx, base),
            Some(key) => {
                if key == "offset" {
                    self.scroller.stop();
                    self.target = None;
                } else if key.ends_with("look") {
                    self.placed = None;
                }
                // At once, so that rows which an action scrolls to are filled in in the same frame.
                self.place(cx, base).map(drop)
            }
        }
    }

    fn check(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let row = self.show_first_row(cx, base)?;
        // A menu has no size until it is on the screen.
        if row.components_named(cx, "menu")?.is_empty() {
            self.row_length(row.size(cx)?).map(drop)
        } else {
            Ok(())
        }
    }

    fn start(&mut self, cx: &Cx, _: &mut Base) -> Result {
        self.scroller.bars.parts.set_enabled(cx, true)
    }

    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.scroller.let_go();
        self.pointer = None;
        match base.this.exists(cx) {
            true => self.scroller.bars.parts.set_enabled(cx, false),
            false => self.scroller.bars.parts.destroy(cx),
        }
    }

    fn natural_size(&self, _: &Cx, base: &Base) -> Result<Vec2> {
        Ok(self.em(base) * if self.def.horizontal { vec2(16.0, 3.0) } else { vec2(12.0, 9.0) })
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let em = self.em(base);
        let shape = base.rounded(Rect::from_size(base.size), em / 4.0);
        let state = if base.state == State::Disabled { base.state } else { State::Normal };
        let well = base.theme.color.lerp(Color::BLACK, 0.55);
        let color = self.skin.color(&self.def.look, well);
        self.skin.paint(canvas, shape, color, state);
        if self.skin.size().is_some() || color.a == 0 {
            return base.ring(canvas, shape);
        }
        let edge = if base.shows_focus() { base.theme.accent_color } else { base.theme.color };
        shape.outline(canvas, em / 12.0, state.shade(edge));
    }

    fn event(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result {
        if event.node() == base.this.node() {
            self.follow_pointer(cx, base, event)?;
        } else if let Some(shown) = event.get::<RowShown>().filter(|it| it.list == base.this.node())
            && let Some(row) = self.rows.get_mut(shown.index)
            && row.content != Content::Stale
        {
            row.set_content(cx, Content::Filled)?;
        }
        self.scroller.on_event(cx, event)?;
        self.def.offset = self.scroller.extent.offset[self.axis()];
        Ok(())
    }

    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let Some(index) = self.def.selected.filter(|_| self.def.selectable) else {
            return if self.def.selectable { self.step(cx, base, 1).map(drop) } else { Ok(()) };
        };
        let mut activated = RowActivated::default();
        activated.index = index;
        base.announce(cx, &self.def.event, &activated)
    }

    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        let (page, all) = (i64::from(self.track.rows_in_view()), i64::from(u32::MAX));
        let rows = match key {
            Key::PAGE_UP | Key::PAD_LEFT_BUMPER => -page,
            Key::PAGE_DOWN | Key::PAD_RIGHT_BUMPER => page,
            Key::HOME => -all,
            Key::END => all,
            _ => return Ok(false),
        };
        self.step(cx, base, rows).map(|_| true)
    }

    fn nudge(&mut self, cx: &Cx, base: &mut Base, direction: Direction) -> Result<bool> {
        self.step(cx, base, (direction.vector() * FLIP_Y)[self.axis()] as i64)
    }
}
