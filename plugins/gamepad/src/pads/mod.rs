//! Turns what each gamepad does into raw input, and decides when its motors may run.

use copra::prelude::*;

use crate::source::{Axis, Change, KEYS, Rumble, Source, TRIGGERS};

/// A trigger at rest often reads a little above 0.
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// The pulls at which a trigger's key goes down and comes up, as gilrs has them for other pads.
const TRIGGER_PRESSED: f32 = 0.75;
const TRIGGER_RELEASED: f32 = 0.65;

type Tell<'a> = &'a mut dyn FnMut(RawInput) -> Result;

#[derive(Clone, Copy, Default, PartialEq)]
struct Analog {
    left_stick: Vec2,
    right_stick: Vec2,
    triggers: Vec2,
}

#[derive(Clone, Copy, Default)]
struct Pad {
    is_connected: bool,
    held: [bool; KEYS.len()],
    analog: Analog,
    /// Which triggers are axes. Such a one may be a button too, whose pressure is only 0 or 1.
    trigger_axes: [bool; 2],
    /// Which of those axes are pulled far enough to hold their keys.
    pulled: [bool; 2],
    /// What the engine was last told.
    told_held: [bool; KEYS.len()],
    told_analog: Analog,
}

/// 0 within the dead zone, and from its edge a straight line up to 1.
fn past(dead_zone: f32, value: f32) -> f32 {
    ((value - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl Pad {
    fn holds(&self, index: usize) -> bool {
        let side = TRIGGERS.iter().position(|&trigger| trigger == KEYS[index]);
        self.held[index] || side.is_some_and(|side| self.pulled[side])
    }

    fn apply(&mut self, change: &Change) {
        match *change {
            Change::Button(button, down) => {
                if let Some(index) = KEYS.iter().position(|&known| known == button) {
                    self.held[index] = down;
                }
            }
            Change::Pressure(_, value) | Change::Axis(_, value) | Change::TriggerAxis(_, value)
                if !value.is_finite() => {}
            Change::Pressure(button, value) => {
                let side = TRIGGERS.iter().position(|&trigger| trigger == button);
                if let Some(side) = side.filter(|&side| !self.trigger_axes[side]) {
                    self.analog.triggers[side] = value;
                }
            }
            Change::TriggerAxis(side, pull) => {
                (self.trigger_axes[side], self.analog.triggers[side]) = (true, pull);
                self.pulled[side] =
                    pull >= TRIGGER_PRESSED || self.pulled[side] && pull > TRIGGER_RELEASED;
            }
            Change::Axis(Axis::LeftStickX, value) => self.analog.left_stick.x = value,
            Change::Axis(Axis::LeftStickY, value) => self.analog.left_stick.y = value,
            Change::Axis(Axis::RightStickX, value) => self.analog.right_stick.x = value,
            Change::Axis(Axis::RightStickY, value) => self.analog.right_stick.y = value,
            _ => {}
        }
    }

    fn tell_buttons(&mut self, pad: u8, is_heard: bool, tell: Tell<'_>) -> Result {
        for (index, &key) in KEYS.iter().enumerate() {
            let down = is_heard && self.holds(index);
            if std::mem::replace(&mut self.told_held[index], down) != down {
                tell(RawInput::PadKey { pad, key, down })?;
            }
        }
        Ok(())
    }

    fn tell_analog(&mut self, pad: u8, is_heard: bool, dead_zone: f32, tell: Tell<'_>) -> Result {
        let raw = if is_heard { self.analog } else { Analog::default() };
        let [left_stick, right_stick] = [raw.left_stick, raw.right_stick]
            .map(|stick| stick.normalize_or_zero() * past(dead_zone, stick.length()));
        let triggers = raw.triggers.map(|pull| past(TRIGGER_DEAD_ZONE, pull));
        let analog = Analog { left_stick, right_stick, triggers };
        if std::mem::replace(&mut self.told_analog, analog) == analog {
            return Ok(());
        }
        tell(RawInput::PadAxes { pad, left_stick, right_stick, triggers })
    }
}

pub struct Pads<S> {
    source: S,
    dead_zone: f32,
    /// By the source's id, which is one less than a pad's number.
    pads: Vec<Pad>,
    is_focused: bool,
}

impl<S: Source> Pads<S> {
    pub fn new(source: S, dead_zone: f32) -> Self {
        Self { source, dead_zone, pads: Vec::new(), is_focused: true }
    }

    pub fn has_any(&self) -> bool {
        self.pads.iter().any(|pad| pad.is_connected)
    }

    /// A gamepad speaks to every program at once; only the one with the keyboard should use it.
    pub fn set_focused(&mut self, focused: bool) {
        self.is_focused = focused;
        if !focused {
            self.stop_motors();
        }
    }

    pub fn poll(&mut self, tell: Tell<'_>) -> Result {
        while let Some((id, change)) = self.source.next_change() {
            self.apply(id, change, tell)?;
        }
        for (pad, number) in self.pads.iter_mut().zip(1..=u8::MAX) {
            pad.tell_buttons(number, self.is_focused, tell)?;
            pad.tell_analog(number, self.is_focused, self.dead_zone, tell)?;
        }
        Ok(())
    }

    fn apply(&mut self, id: usize, change: Change, tell: Tell<'_>) -> Result {
        let Ok(number) = u8::try_from(id + 1) else { return Ok(()) };
        if self.pads.len() <= id {
            self.pads.resize(id + 1, Pad::default());
        }
        let pad = &mut self.pads[id];
        match change {
            Change::Connected { name, vendor, can_rumble } if !pad.is_connected => {
                pad.is_connected = true;
                tell(RawInput::PadAdded { pad: number, name, vendor, can_rumble })
            }
            _ if !pad.is_connected => Ok(()),
            Change::Disconnected => {
                *pad = Pad::default();
                self.source.set_motors(id, None);
                tell(RawInput::PadRemoved { pad: number })
            }
            // Buttons are told at once, so that a tap within one frame is not lost.
            change => {
                pad.apply(&change);
                pad.tell_buttons(number, self.is_focused, tell)
            }
        }
    }

    pub fn set_motors(&mut self, number: u32, rumble: Option<Rumble>) {
        let id = (number as usize).wrapping_sub(1);
        if self.is_focused && self.pads.get(id).is_some_and(|pad| pad.is_connected) {
            self.source.set_motors(id, rumble);
        }
    }

    fn stop_motors(&mut self) {
        (0..self.pads.len()).for_each(|id| self.source.set_motors(id, None));
    }

    pub fn close(mut self) {
        self.stop_motors();
        self.source.flush();
    }
}

#[cfg(test)]
mod tests;
