//! What the pointer does to a view that scrolls. Offsets are `f64`, which a long list needs.

use copra::EventData;
use copra::glam::DVec2;
use copra::prelude::*;

use super::bars::{Bars, Extent};
use super::motion::{Motion, pull_for, resisted};
use super::{FLIP_Y, PAGE};
use crate::look::State;
use crate::scope::Scope;
use crate::{check_finite, check_lengths};

/// How far a press moves before it is a drag.
const SLOP: f32 = 8.0;

/// The properties of a view that say how it moves.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub inertia: f32,
    pub wheel_step: f32,
    pub bounce: bool,
    pub vertical: bool,
    pub disabled: bool,
}

/// What a pointer that is down is doing.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// It has not moved far enough to drag.
    Press,
    /// The same on a bar's track, where letting go scrolls by so much.
    Track(Vec2),
    Content,
    /// It holds the thumb of an axis, so far from the thumb's start.
    Thumb(usize, f32),
}

#[derive(Clone, Copy)]
struct Press {
    pointer: u32,
    /// Where it went down or, once it drags, where it last was.
    point: Vec2,
    hold: Hold,
}

#[derive(Default, Properties)]
pub struct Scroller {
    #[property(flatten)]
    motion: Motion,
    #[property(skip)]
    pub extent: Extent,
    #[property(skip)]
    pub bars: Bars,
    #[property(skip)]
    node: Node,
    #[property(skip)]
    settings: Settings,
    #[property(skip)]
    press: Option<Press>,
    #[property(skip)]
    hovered_bar: Option<usize>,
}

impl Scroller {
    pub fn configure(&mut self, node: Node, settings: Settings) -> Result {
        check_lengths("inertia", &[settings.inertia])?;
        check_finite("wheel_step", &[settings.wheel_step])?;
        (self.node, self.settings) = (node, settings);
        if settings.disabled {
            self.let_go();
        }
        Ok(())
    }

    /// The offset at which the content shows, which may be past an end.
    pub fn shown_offset(&self) -> DVec2 {
        self.extent.offset + self.motion.overshoot.as_dvec2()
    }

    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity
    }

    pub fn is_held(&self) -> bool {
        self.press.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| matches!(press.hold, Hold::Content | Hold::Thumb(..)))
    }

    pub fn is_at_rest(&self) -> bool {
        self.press.is_none() && [self.motion.velocity, self.motion.overshoot] == [Vec2::ZERO; 2]
    }

    /// Ends a glide.
    pub fn stop(&mut self) {
        self.motion.stop();
    }

    /// Ends a glide and a drag.
    pub fn let_go(&mut self) {
        self.motion.stop();
        (self.press, self.hovered_bar) = (None, None);
    }

    /// Moves the offset as far as it goes, and says whether it moved.
    pub fn scroll_by(&mut self, by: Vec2) -> bool {
        let (before, wanted) = (self.extent.offset, self.extent.offset + by.as_dvec2());
        if wanted.is_finite() {
            self.extent.offset = wanted.clamp(DVec2::ZERO, self.extent.range);
        }
        self.extent.offset != before
    }

    /// The most that the content shows past an end, on an axis that bounces.
    fn bounce_limit(&self, axis: usize) -> Option<f32> {
        let Extent { area, range, .. } = self.extent;
        (self.settings.bounce && range[axis] > 0.0 && area.size[axis] > 0.0)
            .then_some(area.size[axis] / 2.0)
    }

    /// Each frame, once the range is known: glides and springs, and keeps the offset in range.
    pub fn advance(&mut self, cx: &Cx) {
        let (seconds, is_held) = (cx.time().unscaled_delta as f32, self.press.is_some());
        let glide = self.motion.advance(seconds, self.settings.inertia, is_held);
        let wanted = self.extent.offset + glide.as_dvec2();
        self.extent.offset = wanted.clamp(DVec2::ZERO, self.extent.range);
        let excess = (wanted - self.extent.offset).as_vec2();
        for axis in 0..2 {
            let limit = self.bounce_limit(axis).unwrap_or(0.0);
            if limit > 0.0 && excess[axis] * glide[axis] > 0.0 {
                self.motion.overshoot[axis] =
                    excess[axis].clamp(-glide[axis].abs(), glide[axis].abs());
            } else if excess[axis] != 0.0 {
                self.motion.velocity[axis] = 0.0;
            }
            if self.motion.overshoot[axis].abs() > limit {
                self.motion.overshoot[axis] = limit.copysign(self.motion.overshoot[axis]);
                self.motion.velocity[axis] = 0.0;
            }
        }
    }

    pub fn place_bars(&mut self, cx: &Cx) -> Result {
        let held = self.press.map(|press| press.hold);
        let states = [0, 1].map(|axis| match held {
            _ if self.settings.disabled => State::Disabled,
            Some(Hold::Thumb(held, _)) if held == axis => State::Pressed,
            _ if self.hovered_bar == Some(axis) => State::Hover,
            _ => State::Normal,
        });
        self.bars.place(cx, self.node, self.extent, states)
    }

    /// Where a pointer is in the view's space, whichever descendant its event went to.
    fn locate(&self, cx: &Cx, pointer: &Pointer) -> Result<Vec2> {
        Ok(self.node.projection(cx)?.to_pointer.inverse().transform_point2(pointer.position))
    }

    /// What a press on the bar of an axis holds.
    fn hold_on_bar(&self, axis: usize, point: Vec2) -> Hold {
        let (start, length) = self.extent.thumb(axis);
        let grip = self.extent.along(axis, point) - start;
        if (0.0..=length).contains(&grip) {
            return Hold::Thumb(axis, grip);
        }
        Hold::Track(Vec2::AXES[axis] * self.extent.area.size * PAGE.copysign(grip))
    }

    fn press(&mut self, cx: &Cx, event: &Event<'_>, down: &Pointer) -> Result {
        let free = self.press.is_none_or(|press| press.pointer == down.pointer);
        if down.button != Key::MOUSE_LEFT || !free || !Scope::current(cx)?.reaches(cx, self.node) {
            return Ok(());
        }
        let point = self.locate(cx, down)?;
        let hold = match self.bars.axis_of(event.node()) {
            Some(axis) => self.hold_on_bar(axis, point),
            // A press that catches a glide is not meant for the button that happens to pass.
            None if self.motion.is_fast() => Hold::Content,
            None => Hold::Press,
        };
        self.motion.stop();
        self.press = Some(Press { pointer: down.pointer, point, hold });
        if self.is_dragging() {
            event.stop();
        }
        if hold == Hold::Content { cx.input().capture(down.pointer, self.node) } else { Ok(()) }
    }

    fn follow(&mut self, cx: &Cx, event: &Event<'_>, moved: &Pointer) -> Result {
        let point = self.locate(cx, moved)?;
        let Some(press) = &mut self.press else { return Ok(()) };
        let by = (press.point - point) * FLIP_Y;
        if !by.is_finite() {
            return Ok(());
        }
        match press.hold {
            Hold::Thumb(axis, grip) => {
                let travel = self.extent.area.size[axis] - self.extent.thumb(axis).1;
                let fraction = (self.extent.along(axis, point) - grip) / travel;
                if travel > 0.0 {
                    self.extent.offset[axis] =
                        f64::from(fraction.clamp(0.0, 1.0)) * self.extent.range[axis];
                }
                event.stop();
                return Ok(());
            }
            Hold::Press | Hold::Track(_) => {
                // A drag across the way that it scrolls is left to a view further out.
                let axis = usize::from(by.y.abs() >= by.x.abs());
                if by[axis].abs() < SLOP || self.extent.range[axis] == 0.0 {
                    return Ok(());
                }
                press.hold = Hold::Content;
                cx.input().capture(moved.pointer, self.node)?;
            }
            Hold::Content => {}
        }
        press.point = point;
        event.stop();
        self.drag(by);
        Ok(())
    }

    fn drag(&mut self, by: Vec2) {
        let before = self.shown_offset();
        for axis in 0..2 {
            let limit = self.bounce_limit(axis);
            let pull = limit.map_or(0.0, |limit| pull_for(self.motion.overshoot[axis], limit));
            let wanted = self.extent.offset[axis] + f64::from(pull + by[axis]);
            self.extent.offset[axis] = wanted.clamp(0.0, self.extent.range[axis]);
            let pull = (wanted - self.extent.offset[axis]) as f32;
            self.motion.overshoot[axis] = limit.map_or(0.0, |limit| resisted(pull, limit));
        }
        self.motion.note_drag((self.shown_offset() - before).as_vec2());
    }

    /// The lines that a turn of the wheel scrolls by, or none if the view is out of reach.
    pub fn wheel_lines(&self, cx: &Cx, wheel: &Pointer) -> Result<Option<Vec2>> {
        // Most mice have one wheel, so it also serves a view that only goes sideways.
        let Vec2 { x, y } = -wheel.delta;
        let lines = if self.settings.vertical { vec2(x, y) } else { vec2(x + y, 0.0) };
        Ok(Scope::current(cx)?.reaches(cx, self.node).then_some(lines))
    }

    pub fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let names = [
            PointerDown::NAME,
            PointerMove::NAME,
            PointerUp::NAME,
            PointerCancel::NAME,
            PointerEnter::NAME,
            PointerLeave::NAME,
            Wheel::NAME,
        ];
        if self.settings.disabled || !names.contains(&event.name()) {
            return Ok(());
        }
        let pointer: Pointer = event.data()?;
        let press = self.press.filter(|press| press.pointer == pointer.pointer);
        match (event.name(), press.map(|press| press.hold)) {
            (PointerDown::NAME, _) => return self.press(cx, event, &pointer),
            (PointerMove::NAME, Some(_)) => return self.follow(cx, event, &pointer),
            (PointerEnter::NAME, _) => self.hovered_bar = self.bars.axis_of(event.node()),
            (PointerLeave::NAME, _) => self.hovered_bar = None,
            (Wheel::NAME, _) => {
                if let Some(lines) = self.wheel_lines(cx, &pointer)?
                    && self.scroll_by(lines * self.settings.wheel_step)
                {
                    self.motion.stop();
                    event.stop();
                }
            }
            (PointerUp::NAME, Some(hold)) if pointer.button == Key::MOUSE_LEFT => {
                self.press = None;
                if let (Hold::Track(by), true) = (hold, pointer.inside) {
                    self.scroll_by(by);
                }
            }
            // Taking over a drag cancels it for the control beneath, which is no news here.
            (PointerCancel::NAME, Some(hold))
                if hold != Hold::Content || event.node() == self.node =>
            {
                self.let_go();
            }
            _ => {}
        }
        Ok(())
    }
}
