//! The focus: which control has it, and what keys and the gamepad do with it.
//!
//! Each control keeps its own `focused` property, so a scene, page or dialog that is out of reach
//! remembers where its focus was. Of those in reach, only one has it set.

mod gamepad;
mod navigation;

use copra::EventData;
use copra::prelude::*;

use crate::controls::{self, AnyControl, ControlMut, active};
use crate::direction::Direction;
use crate::scope::Scope;
use crate::scrolling::{PAGE, ScrollView};
use crate::{report_error, views};
use gamepad::Repeater;

const CONFIRM: [Key; 4] = [Key::ENTER, Key::NUMPAD_ENTER, Key::SPACE, Key::PAD_SOUTH];
/// Design units a second at the right stick's full tilt.
const STICK_SCROLL: f32 = 700.0;

#[derive(Default)]
pub struct Focus {
    current: Option<AnyControl>,
    /// Whether the player has used a key or a pad since the pointer. Until then no ring shows.
    keys_in_use: bool,
    /// Whether the focus has moved, and is yet to be scrolled into view.
    moved: bool,
    d_pad: Repeater,
    stick: Repeater,
}

/// Runs a control's handler, keeping its failure to itself.
fn call_handler(
    cx: &Cx,
    control: AnyControl,
    body: impl FnOnce(&mut ControlMut<'_>) -> Result<bool>,
) -> bool {
    report_error(cx, control.component(), control.with(cx, body).flatten())
}

impl Focus {
    /// Works out which active controls are in reach, and grants the focus to one that wants it.
    fn resolve(&mut self, cx: &Cx) -> Result {
        let scope = Scope::current(cx)?;
        let mut winner = None;
        for control in active::all(cx) {
            control.with(cx, |widget| {
                widget.set_reachable(scope.reaches(cx, control.node()));
                // One that has just asked, or just come into reach, takes over.
                if widget.wants_focus() && (winner.is_none() || winner == self.current) {
                    winner = Some(control);
                }
            })?;
        }
        if scope.note_dialog(cx)? && scope.takes_focus && winner.is_none() {
            winner = navigation::next(cx, None, false)?;
            winner.map(|first| first.with(cx, |first| first.take_focus(cx, true))).transpose()?;
        }
        for control in active::all(cx) {
            let granted = Some(control) == winner;
            self.moved |= call_handler(cx, control, |widget| {
                if !granted && widget.wants_focus() {
                    widget.drop_focus();
                }
                widget.base.keys_in_use = self.keys_in_use;
                Ok(widget.grant_focus(cx, granted)? && !widget.base.quiet_focus)
            });
        }
        self.current = winner;
        Ok(())
    }

    pub fn finish_frame(&mut self, cx: &Cx) -> Result {
        self.resolve(cx)?;
        if let Some(control) = self.current.filter(|_| std::mem::take(&mut self.moved)) {
            views::reveal(cx, control.node());
        }
        Ok(())
    }

    pub fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let used = match event.name() {
            KeyDown::NAME => self.key_down(cx, &event.data().unwrap_or_default())?,
            KeyUp::NAME => self.key_up(cx, event.data::<KeyUp>().unwrap_or_default().key)?,
            TextInput::NAME => {
                self.resolve(cx)?;
                let TextInput { text } = event.data().unwrap_or_default();
                self.call_focused(cx, |widget| widget.kind.insert(cx, widget.base, &text))
            }
            PointerDown::NAME => {
                self.keys_in_use = false;
                self.leave_text_field(cx, event.node())?;
                false
            }
            FocusChanged::NAME => {
                for control in active::all(cx) {
                    control.with(cx, |widget| widget.base.cancel_press())?;
                }
                false
            }
            _ => false,
        };
        if used {
            event.stop();
        }
        Ok(())
    }

    pub fn poll_gamepad(&mut self, cx: &Cx) -> Result {
        self.keys_in_use |= cx.input().left_stick().length() > gamepad::ENGAGE;
        if controls::all(cx)?.next().is_none() && cx.all::<ScrollView>()?.next().is_none() {
            return Ok(());
        }
        let (input, seconds) = (cx.input(), cx.time().unscaled_delta);
        let held = Direction::ALL.into_iter().find(|way| input.down(way.pad_key()));
        let steps =
            [self.d_pad.repeat(held, seconds), self.stick.stick(input.left_stick(), seconds)];
        for direction in steps.into_iter().flatten() {
            self.resolve(cx)?;
            self.navigate(cx, direction)?;
        }
        let tilt = input.right_stick() * vec2(1.0, -1.0);
        if tilt.length() > 0.2 {
            self.scroll(cx, |_| tilt * STICK_SCROLL * seconds as f32)?;
        }
        Ok(())
    }

    fn call_focused(
        &self,
        cx: &Cx,
        body: impl FnOnce(&mut ControlMut<'_>) -> Result<bool>,
    ) -> bool {
        self.current.is_some_and(|current| call_handler(cx, current, body))
    }

    fn key_down(&mut self, cx: &Cx, &KeyDown { key, repeat, .. }: &KeyDown) -> Result<bool> {
        self.keys_in_use = true;
        self.resolve(cx)?;
        if self.call_focused(cx, |widget| widget.kind.key(cx, widget.base, key)) {
            return Ok(true);
        }
        let hold = |widget: &mut ControlMut<'_>| {
            if !repeat {
                widget.base.key = Some(key);
                widget.base.activate();
            }
            Ok(true)
        };
        if CONFIRM.contains(&key) && self.call_focused(cx, hold) {
            return Ok(true);
        }
        let scope = Scope::current(cx)?;
        for control in controls::all(cx)? {
            let answers = |widget: &mut ControlMut<'_>| {
                widget.kind.has_shortcut(key) && {
                    widget.set_reachable(scope.reaches(cx, control.node()));
                    widget.is_usable()
                }
            };
            if control.with(cx, answers)? {
                return Ok(call_handler(cx, control, hold));
            }
        }
        match key {
            Key::TAB => {
                let back = cx.input().down(Key::LEFT_SHIFT) || cx.input().down(Key::RIGHT_SHIFT);
                self.move_to(cx, navigation::next(cx, self.current, back)?)
            }
            Key::PAGE_UP => Ok(self.scroll(cx, |size| -PAGE * size)? || self.turn(cx, -1)?),
            Key::PAGE_DOWN => Ok(self.scroll(cx, |size| PAGE * size)? || self.turn(cx, 1)?),
            Key::PAD_LEFT_BUMPER => self.turn(cx, -1),
            Key::PAD_RIGHT_BUMPER => self.turn(cx, 1),
            _ => Direction::of_key(key).map_or(Ok(false), |direction| self.navigate(cx, direction)),
        }
    }

    /// A press counts when it ends, so that a key held from before a menu appeared does nothing.
    fn key_up(&mut self, cx: &Cx, key: Key) -> Result<bool> {
        self.resolve(cx)?;
        // A transition lets go of every key, which is not the player's doing.
        let meant = !cx.director().in_transition();
        for control in active::all(cx) {
            call_handler(cx, control, |widget| {
                if widget.base.key.take_if(|held| *held == key).is_some() && meant {
                    widget.kind.click(cx, widget.base)?;
                }
                Ok(false)
            });
        }
        Ok(false)
    }

    fn navigate(&mut self, cx: &Cx, direction: Direction) -> Result<bool> {
        let Some(current) = self.current else {
            return self.move_to(cx, navigation::next(cx, None, false)?);
        };
        if !call_handler(cx, current, |widget| widget.kind.nudge(cx, widget.base, direction)) {
            self.move_to(cx, navigation::towards(cx, current, direction)?.or(Some(current)))?;
        }
        Ok(true)
    }

    fn move_to(&mut self, cx: &Cx, control: Option<AnyControl>) -> Result<bool> {
        let Some(control) = control else { return Ok(false) };
        control.with(cx, |widget| widget.take_focus(cx, true))??;
        self.moved = true;
        self.resolve(cx).map(|()| true)
    }

    /// Scrolls the view that holds the focus, or else the first in reach, given the view's size.
    fn scroll(&self, cx: &Cx, by: impl Fn(Vec2) -> Vec2) -> Result<bool> {
        let focus = self.current.map_or(Node::NONE, AnyControl::node);
        views::scroll_near(cx, focus, Scope::current(cx)?, by)
    }

    /// Turns the page view that holds the focus, or else the first in reach.
    fn turn(&self, cx: &Cx, step: i64) -> Result<bool> {
        let focus = self.current.map_or(Node::NONE, AnyControl::node);
        views::turn_near(cx, focus, Scope::current(cx)?, step)
    }

    /// A press anywhere else ends typing.
    fn leave_text_field(&self, cx: &Cx, pressed: Node) -> Result {
        match self.current {
            Some(field @ AnyControl::TextField(_))
                if field.component().exists(cx) && field.node() != pressed =>
            {
                field.with(cx, |widget| widget.drop_focus())
            }
            _ => Ok(()),
        }
    }
}
