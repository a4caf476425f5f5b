//! The text field.

mod editing;
mod history;
mod keys;
mod motion;
mod pointer;
mod state;
mod view;

use std::ops::Range;

use copra::prelude::*;
use copra::standard::ui::{TextEdited, TextSubmitted};
use copra::window::{CursorShape, TextPreedit};
use editing::Selection;
use history::{Edit, History, Snapshot};
use keys::{Command, Motion, Unit};
use motion::{Layout, Place};
use pointer::{Drag, PointerState};
use state::Stored;
use view::View;

use super::{Base, Common, Control, Kind};
use crate::look::{Skin, State};

const LONGEST: u32 = 16_384;
/// How many ems one line of the wheel scrolls.
const WHEEL_EMS: f32 = 2.0;

/// Text that the player can edit.
#[derive(Default, Properties)]
pub struct TextField {
    #[property(flatten)]
    stored: Stored,
    #[property(skip)]
    skin: Skin,
    #[property(skip)]
    view: View,
    #[property(skip)]
    history: History,
    #[property(skip)]
    pointer: PointerState,
    /// The x that Up and Down keep to, from the first of a run of them.
    #[property(skip)]
    column: Option<f32>,
    #[property(skip)]
    had_focus: bool,
}

impl TextField {
    fn layout<'a>(&'a self, cx: &'a Cx) -> Layout<'a> {
        Layout { cx, state: &self.stored.0, view: &self.view }
    }

    fn show_text(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let state = &self.stored.0;
        base.invalidate();
        self.view.caption.configure(
            cx,
            base,
            key,
            (&state.shown(), &state.def.font, state.def.font_size),
        )
    }

    fn select(&mut self, base: &mut Base, selection: Selection, ends_line: bool) {
        self.stored.0.select(selection);
        (self.stored.0.caret_ends_line, self.view.reveals_caret) = (ends_line, true);
        self.column = None;
        base.invalidate();
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { text: self.stored.0.def.text.clone(), selection: self.stored.0.selection() }
    }

    /// Takes a text that the player has made.
    fn change_to(&mut self, cx: &Cx, base: &mut Base, new: Snapshot) -> Result {
        let mut edited = TextEdited::default();
        edited.text.clone_from(&new.text);
        self.stored.0.def.text = new.text;
        self.select(base, new.selection, false);
        self.pointer.drag = Drag::None;
        self.show_text(cx, base, Some("text"))?;
        base.this.emit(cx, edited)
    }

    fn replace(
        &mut self,
        cx: &Cx,
        base: &mut Base,
        range: Range<usize>,
        typed: &str,
        edit: Edit,
    ) -> Result {
        let state = &self.stored.0;
        if !state.is_editable() {
            return Ok(());
        }
        let (text, caret) = editing::replaced(&state.def.text, range, typed, state.limits());
        if text == state.def.text {
            self.select(base, Selection::at(caret), false);
            return Ok(());
        }
        // Undoing would bring back a password that was deleted.
        if !state.def.password {
            self.history.record(edit, self.snapshot());
        }
        self.change_to(cx, base, Snapshot { text, selection: Selection::at(caret) })
    }

    fn move_caret(&mut self, cx: &Cx, base: &mut Base, motion: Motion, extends: bool) -> Result {
        let before = self.stored.0.selection();
        let column = match (motion.unit, self.column) {
            (Unit::Line | Unit::Page, None) => Some(self.view.caret(cx, &self.stored.0)?.origin.x),
            (Unit::Line | Unit::Page, kept) => kept,
            _ => None,
        };
        let place = if motion.unit == Unit::Character && !extends && !before.is_empty() {
            Place::from(if motion.forward { before.range().end } else { before.range().start })
        } else {
            self.layout(cx).follow_on_screen(motion, column.unwrap_or(0.0))?
        };
        let anchor = if extends { before.anchor } else { place.index };
        self.select(base, Selection { anchor, caret: place.index }, place.ends_line);
        self.column = column;
        self.history.end_run();
        Ok(())
    }

    fn run(&mut self, cx: &Cx, base: &mut Base, command: Command, key: Key, shift: bool) -> Result {
        let state = &self.stored.0;
        let (def, selected) = (&state.def, state.selection().range());
        match command {
            Command::Move(motion) => self.move_caret(cx, base, motion, shift),
            Command::Delete(motion) if selected.is_empty() => {
                let other = self.layout(cx).follow(motion, 0.0)?.index;
                let range = Selection { anchor: other, caret: selected.start }.range();
                self.replace(cx, base, range, "", Edit::Deleting)
            }
            Command::Delete(_) => self.replace(cx, base, selected, "", Edit::Single),
            Command::SelectAll => {
                self.select(base, Selection::of(0..def.text.len()), false);
                self.history.end_run();
                Ok(())
            }
            Command::Copy | Command::Cut if def.password || selected.is_empty() => Ok(()),
            Command::Copy => cx.window()?.set_clipboard(cx, &def.text[selected]),
            Command::Cut => {
                cx.window()?.set_clipboard(cx, &def.text[selected.clone()])?;
                self.replace(cx, base, selected, "", Edit::Single)
            }
            Command::Paste | Command::Undo | Command::Redo if !state.is_editable() => Ok(()),
            Command::Paste => {
                let text = cx.window()?.clipboard(cx)?;
                let text = if def.multiline { text } else { editing::on_one_line(&text) };
                if text.is_empty() {
                    Ok(())
                } else {
                    self.replace(cx, base, selected, &text, Edit::Single)
                }
            }
            Command::Undo | Command::Redo => {
                let step = if command == Command::Undo { History::undo } else { History::redo };
                let now = self.snapshot();
                step(&mut self.history, now).map_or(Ok(()), |then| self.change_to(cx, base, then))
            }
            Command::NewLine => self.replace(cx, base, selected, "\n", Edit::Spaces),
            // Holding the key down marks it, so that its repeats submit nothing.
            Command::Submit if base.key.replace(key).is_some() => Ok(()),
            Command::Submit => {
                let mut submitted = TextSubmitted::default();
                submitted.text.clone_from(&def.text);
                base.announce(cx, &def.event, &submitted)
            }
        }
    }

    fn compose(&mut self, cx: &Cx, base: &mut Base, mut preedit: TextPreedit) -> Result {
        if preedit.text.is_empty() && !self.stored.0.is_composing() {
            return Ok(());
        }
        if !(base.has_focus && self.stored.0.takes_input_method()) {
            preedit = TextPreedit::default();
        }
        (self.stored.0.preedit, self.view.reveals_caret) = (preedit, true);
        self.show_text(cx, base, Some("text"))
    }

    /// False if it is at that end already.
    fn scroll_by(&mut self, base: &mut Base, distance: f32) -> bool {
        let state = &mut self.stored.0;
        let scroll = (state.scroll + distance).min(self.view.overflow(state)).max(0.0);
        base.invalidate();
        std::mem::replace(&mut state.scroll, scroll) != scroll
    }

    /// What a drag does that starts at a point.
    fn start_drag(&mut self, cx: &Cx, point: Vec2) -> Result<Drag> {
        self.pointer.press(point, &self.view);
        self.history.end_run();
        let (state, room) = (&self.stored.0, self.view.room());
        let overflow = self.view.overflow(state);
        if overflow > 0.0 && point.x > room.max().x {
            return Ok(Drag::Scrolling(
                -overflow / (room.size.y - self.view.thumb_length()).max(1.0),
            ));
        }
        if cx.window()?.modifiers(cx)?.shift {
            self.pointer.forget_clicks();
            let anchor = state.selection().anchor;
            return Ok(Drag::Selecting(anchor..anchor));
        }
        let place = self.layout(cx).place_at(self.view.to_label(point))?;
        Ok(Drag::Selecting(self.pointer.unit_at(state, place.index)))
    }

    fn drag_to(&mut self, cx: &Cx, base: &mut Base, point: Vec2) -> Result {
        let rise = point.y - std::mem::replace(&mut self.pointer.latest, point).y;
        match &self.pointer.drag {
            Drag::Selecting(first) if !self.stored.0.is_composing() => {
                let place = self.layout(cx).place_at(self.view.to_label(point))?;
                let now = self.pointer.unit_at(&self.stored.0, place.index);
                self.select(base, pointer::spanning(first, now), place.ends_line);
            }
            &Drag::Scrolling(rate) => drop(self.scroll_by(base, rate * rise)),
            _ => {}
        }
        Ok(())
    }
}

impl Kind for TextField {
    const TYPE: &'static str = "text_field";
}

impl Control for TextField {
    fn common(&mut self) -> Common<'_> {
        let def = &mut self.stored.0.def;
        Common { focused: &mut def.focused, focusable: true, disabled: def.disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let state = &mut self.stored.0;
        let most = state.def.max_length;
        if !(1..=LONGEST).contains(&most) {
            let why = format!("it must be from 1 to {LONGEST}, not {most}");
            return Err(Error::new(why).in_key("max_length"));
        }
        let dot = &state.def.password_character;
        if dot.chars().count() != 1 || dot.contains(char::is_control) {
            let why = format!("it must be one character, such as \"*\", not {dot:?}");
            return Err(Error::new(why).in_key("password_character"));
        }
        if matches!(key, None | Some("look")) {
            self.skin = Skin::load(cx, "look", &state.def.look)?;
        }
        match key {
            None => self.had_focus = base.has_focus,
            Some("text") => (state.caret, state.def.selection) = (state.def.text.len(), None),
            _ => {}
        }
        if matches!(key, Some("text" | "max_length" | "multiline" | "password")) {
            (self.history, self.pointer.drag) = Default::default();
        }
        if matches!(key, Some("text" | "selection")) {
            (state.caret_ends_line, self.view.reveals_caret, self.column) = (false, true, None);
            self.history.end_run();
        }
        if !state.takes_input_method() {
            state.preedit = TextPreedit::default();
        }
        state.def.text = editing::sanitized(&state.def.text, state.limits());
        state.select(state.selection());
        let is_font = matches!(key, None | Some("font" | "font_size"));
        self.show_text(cx, base, if is_font { key } else { Some("text") })
    }

    fn natural_size(&self, _: &Cx, _: &Base) -> Result<Vec2> {
        let ems = if self.stored.0.def.multiline { vec2(16.0, 5.5) } else { vec2(12.0, 2.0) };
        let picture = self.skin.size().unwrap_or_default();
        Ok(if self.skin.stretches() { (ems * self.view.em()).max(picture) } else { picture })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if std::mem::replace(&mut self.had_focus, base.has_focus) != base.has_focus {
            self.view.reveals_caret |= !base.quiet_focus;
            if !base.has_focus {
                self.pointer.forget_clicks();
                self.compose(cx, base, TextPreedit::default())?;
            }
        }
        self.view.arrange(cx, base, &mut self.stored.0)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (em, look) = (self.view.em(), &self.stored.0.def.look);
        let shape = base.rounded(Rect::from_size(base.size), em / 4.0);
        let well = base.theme.color.lerp(Color::BLACK, 0.55);
        let state = if base.state == State::Disabled { base.state } else { State::Normal };
        self.skin.paint(canvas, shape, self.skin.color(look, well), state);
        if self.skin.size().is_none() {
            let resting = base.state.shade(base.theme.color);
            let edge = if base.has_focus { base.theme.accent_color } else { resting };
            shape.outline(canvas, em / 12.0, edge);
        }
        self.view.draw(base, &self.stored.0, canvas);
    }

    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if !base.has_focus {
            return Ok(());
        }
        if self.pointer.advance(cx.time().unscaled_delta, &self.view)
            && base.state == State::Pressed
        {
            self.drag_to(cx, base, self.pointer.latest)?;
        }
        self.view.blink(cx)
    }

    fn event(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result {
        let overflows = self.view.overflow(&self.stored.0) > 0.0;
        if let Some(preedit) = event.get::<TextPreedit>() {
            event.stop();
            return self.compose(cx, base, preedit);
        } else if let Some(down) = event.get::<PointerDown>() {
            self.pointer.is_mouse = down.pointer == 0;
        } else if event.is_a::<PointerUp>() || event.is_a::<PointerCancel>() {
            self.pointer.drag = Drag::None;
        } else if event.is_a::<PointerEnter>() {
            let shape = (!self.stored.0.def.disabled).then_some(CursorShape::Text);
            return cx.window()?.set_hover_cursor(cx, base.this.node(), shape);
        } else if let Some(wheel) = event.get::<Wheel>().filter(|_| overflows)
            && self.scroll_by(base, -wheel.delta.y * WHEEL_EMS * self.view.em())
        {
            event.stop();
        }
        Ok(())
    }

    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
        (self.pointer, self.had_focus) = Default::default();
        self.view.release_keyboard(cx, base)?;
        cx.window()?.set_hover_cursor(cx, base.this.node(), None)?;
        // A node that is being destroyed takes its label with it.
        if base.this.node().exists(cx) {
            self.compose(cx, base, TextPreedit::default())
        } else {
            Ok(())
        }
    }

    fn point(&mut self, cx: &Cx, base: &mut Base, point: Vec2, first: bool) -> Result {
        // The text under the pointer is not the field's own until the input method has finished.
        if self.stored.0.is_composing() {
            return Ok(());
        }
        if first {
            self.pointer.drag = self.start_drag(cx, point)?;
        }
        self.drag_to(cx, base, point)?;
        // A finger places the caret, and then drags the text.
        if first
            && !self.pointer.is_mouse
            && self.view.overflow(&self.stored.0) > 0.0
            && matches!(self.pointer.drag, Drag::Selecting(_))
        {
            self.pointer.drag = Drag::Scrolling(1.0);
        }
        Ok(())
    }

    fn keeps_drags(&self) -> bool {
        self.pointer.is_mouse || self.view.overflow(&self.stored.0) > 0.0
    }

    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        // Its keys are the input method's.
        if self.stored.0.is_composing() {
            return Ok(true);
        }
        let window = cx.window()?;
        let (logical, held) = (window.logical_key(cx, key)?, window.modifiers(cx)?);
        self.pointer.forget_clicks();
        match keys::command(logical, held, self.stored.0.def.multiline) {
            Some(command) => self.run(cx, base, command, key, held.shift).map(|()| true),
            None => Ok(keys::types(key, held)),
        }
    }

    fn insert(&mut self, cx: &Cx, base: &mut Base, text: &str) -> Result<bool> {
        self.compose(cx, base, TextPreedit::default())?;
        self.pointer.forget_clicks();
        let edit = if text.trim().is_empty() { Edit::Spaces } else { Edit::Letters };
        self.replace(cx, base, self.stored.0.selection().range(), text, edit).map(|()| true)
    }
}
