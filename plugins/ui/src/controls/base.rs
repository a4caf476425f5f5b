//! What all controls do alike: follow the pointer and the keys that press them, and hold the focus.

use std::rc::Rc;

use copra::prelude::*;
use copra::standard::ui::ControlFocused;
use copra::{AnyComponent, EventData};

use super::active::{self, ActiveControls};
use super::{AnyControl, Control};
use crate::internal_node::InternalNode;
use crate::look::{State, Theme};
use crate::scope::Scope;
use crate::shape::Rounded;

/// The running state of a control.
#[derive(Default, Properties)]
pub struct Base {
    /// Whether keys go to it. Its `focused` property is only a wish while it is out of reach.
    #[property(hidden)]
    pub has_focus: bool,
    /// Whether the focus came by pointer, and so is neither pointed out nor scrolled to.
    #[property(hidden)]
    pub quiet_focus: bool,
    #[property(skip)]
    pub this: AnyComponent,
    /// Itself, and the set that it joins when it needs a look.
    #[property(skip)]
    control: Option<(AnyControl, Rc<ActiveControls>)>,
    #[property(skip)]
    pub theme: Theme,
    #[property(skip)]
    pub parts: InternalNode,
    #[property(skip)]
    pub size: Vec2,
    #[property(skip)]
    pub state: State,
    /// Whether the player has used a key or a pad since the pointer.
    #[property(skip)]
    pub keys_in_use: bool,
    /// The key that holds it down.
    #[property(skip)]
    pub key: Option<Key>,
    /// It is kept up to date only while the control is active.
    #[property(skip)]
    reachable: bool,
    #[property(skip)]
    hovered: bool,
    #[property(skip)]
    pointer: Option<u32>,
    #[property(skip)]
    pointer_inside: bool,
    #[property(skip)]
    pixel: f32,
    /// What it was last arranged for.
    #[property(skip)]
    arranged: Option<(Vec2, State, [bool; 2], f32)>,
}

impl Base {
    pub fn attach(&mut self, cx: &Cx) -> Result {
        (self.this, self.theme) = (cx.component(), cx.config()?);
        self.control = AnyControl::of(cx, self.this).map(|control| (control, cx.state()));
        if !(self.theme.font_size > 0.0 && self.theme.font_size.is_finite()) {
            bail!("the config's ui.font_size must be above 0, not {}", self.theme.font_size);
        }
        Ok(())
    }

    /// Ends any press without a click.
    pub fn cancel_press(&mut self) {
        (self.pointer, self.key) = (None, None);
    }

    /// Ends a pointer's press without a click, and says whether it had one that could click.
    pub fn release(&mut self, pointer: u32) -> bool {
        self.pointer.take_if(|held| *held == pointer).is_some() && self.reachable
    }

    /// Whether letting go now would click it.
    pub fn is_held_down(&self) -> bool {
        (self.pointer.is_some() && self.pointer_inside) || self.key.is_some()
    }

    pub fn forget_input(&mut self) {
        self.cancel_press();
        (self.hovered, self.has_focus) = (false, false);
    }

    /// Has it arranged and drawn again in this frame.
    pub fn invalidate(&mut self) {
        self.arranged = None;
        self.activate();
    }

    /// Has it looked at in each frame, until it is idle again.
    pub fn activate(&self) {
        if let Some((control, active)) = self.control.as_ref().filter(|_| self.parts.is_enabled()) {
            active.insert(*control);
        }
    }

    pub fn shows_focus(&self) -> bool {
        self.has_focus && !self.quiet_focus && self.keys_in_use
    }

    pub fn rounded(&self, area: Rect, radius: f32) -> Rounded {
        Rounded { area, radius, pixel: self.pixel }
    }

    /// Draws the focus ring around a shape, if the focus is to be pointed out.
    pub fn ring(&self, canvas: &mut Canvas, around: Rounded) {
        if self.shows_focus() {
            let gap = self.theme.font_size / 6.0;
            let ring = self.rounded(around.area.grow(gap), around.radius + gap);
            ring.outline(canvas, gap / 2.0, self.theme.accent_color);
        }
    }

    /// Sends a typed event, and the same details under `name` if there is one.
    pub fn announce(&self, cx: &Cx, name: &str, event: &(impl EventData + Clone)) -> Result {
        announce(cx, self.this.node(), name, event)
    }
}

/// Sends a typed event at a node, and the same details under `name` if there is one.
pub fn announce(cx: &Cx, node: Node, name: &str, event: &(impl EventData + Clone)) -> Result {
    node.emit(cx, event.clone())?;
    if name.is_empty() { Ok(()) } else { node.emit_named(cx, name, event) }
}

/// A control of any kind, borrowed.
pub struct ControlMut<'a> {
    pub kind: &'a mut dyn Control,
    pub base: &'a mut Base,
}

impl ControlMut<'_> {
    pub fn configure(&mut self, cx: &Cx, key: Option<&str>) -> Result {
        self.kind.configure(cx, self.base, key)?;
        self.base.this.set_natural_size(cx, self.kind.natural_size(cx, self.base)?)?;
        self.base.invalidate();
        self.arrange(cx)
    }

    pub fn refresh(&mut self, cx: &Cx) -> Result {
        self.kind.animate(cx, self.base)?;
        self.arrange(cx)?;
        let Base { has_focus, hovered, pointer, key, this, .. } = *self.base;
        let is_held = pointer.is_some() || key.is_some();
        if !(has_focus
            || hovered
            || is_held
            || self.kind.is_moving()
            || *self.kind.common().focused)
        {
            cx.state::<ActiveControls>().remove(this);
        }
        Ok(())
    }

    pub fn arrange(&mut self, cx: &Cx) -> Result {
        let base = &mut *self.base;
        let held = base.pointer.is_some() && (base.pointer_inside || self.kind.keeps_drags());
        base.state = if self.kind.common().disabled {
            State::Disabled
        } else if held || base.key.is_some() {
            State::Pressed
        } else if (base.hovered && base.reachable) || base.shows_focus() {
            State::Hover
        } else {
            State::Normal
        };
        base.size = base.this.size(cx)?;
        base.pixel = cx.screen().scale.max_element().max(0.01).recip();
        let now = Some((base.size, base.state, [base.has_focus, base.shows_focus()], base.pixel));
        if base.arranged != now {
            base.arranged = now;
            self.kind.arrange(cx, base)?;
            base.this.redraw(cx)?;
        }
        Ok(())
    }

    /// Notes whether input can reach it, and ends a press that it can no longer take.
    pub fn set_reachable(&mut self, reachable: bool) {
        self.base.reachable = reachable;
        if !self.is_usable() {
            self.base.cancel_press();
        }
    }

    pub fn is_usable(&mut self) -> bool {
        self.base.reachable && !self.kind.common().disabled
    }

    pub fn can_focus(&mut self) -> bool {
        self.is_usable() && self.kind.common().focusable
    }

    pub fn wants_focus(&mut self) -> bool {
        self.can_focus() && *self.kind.common().focused
    }

    /// Asks for the focus, in place of every other control in reach. `pointed_out` draws a ring.
    pub fn take_focus(&mut self, cx: &Cx, pointed_out: bool) -> Result {
        *self.kind.common().focused = true;
        self.base.quiet_focus = !pointed_out;
        self.base.activate();
        let scope = Scope::current(cx)?;
        if scope.reaches(cx, self.base.this.node()) {
            let others = active::all(cx).filter(|other| other.component() != self.base.this);
            for other in others.filter(|other| scope.reaches(cx, other.node())) {
                // One that is in a callback cannot be lent; the frame's end settles that.
                let _ = other.with(cx, |other| other.drop_focus());
            }
        }
        Ok(())
    }

    pub fn drop_focus(&mut self) {
        *self.kind.common().focused = false;
    }

    /// Gives or withholds the focus. True if it has just come.
    pub fn grant_focus(&mut self, cx: &Cx, granted: bool) -> Result<bool> {
        let had = std::mem::replace(&mut self.base.has_focus, granted);
        if had && !granted {
            self.base.key = None;
        }
        if granted && !had {
            self.base.this.emit(cx, ControlFocused::default())?;
        }
        Ok(granted && !had)
    }

    pub fn on_pointer(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.base.activate();
        let followed = self.base.pointer;
        let follows = |pointer: &Pointer| followed == Some(pointer.pointer);
        if event.is(PointerEnter::NAME) || event.is(PointerLeave::NAME) {
            self.base.hovered = event.is(PointerEnter::NAME);
        } else if let Some(down) = event.get::<PointerDown>() {
            self.set_reachable(Scope::current(cx)?.reaches(cx, cx.node()));
            let free = followed.is_none() || follows(&down);
            if down.button == Key::MOUSE_LEFT && free && self.is_usable() {
                (self.base.pointer, self.base.pointer_inside) = (Some(down.pointer), true);
                if self.can_focus() {
                    self.take_focus(cx, false)?;
                }
                if self.kind.keeps_drags() {
                    event.stop();
                }
                self.kind.point(cx, self.base, down.local, true)?;
            }
        } else if let Some(moved) = event.get::<PointerMove>().filter(|moved| follows(moved)) {
            self.base.pointer_inside = self.kind.is_under(cx, self.base, &moved)?;
            self.kind.point(cx, self.base, moved.local, false)?;
        } else if let Some(up) = event.get::<PointerUp>().filter(|up| follows(up)) {
            if up.button == Key::MOUSE_LEFT {
                self.base.pointer = None;
                if self.kind.is_under(cx, self.base, &up)? && self.is_usable() {
                    self.kind.click(cx, self.base)?;
                }
            }
        } else if event.get::<PointerCancel>().is_some_and(|cancel| follows(&cancel)) {
            self.base.pointer = None;
        }
        Ok(())
    }
}
