//! One gamepad.

use copra::prelude::*;
use copra_input::{Gamepad, PadInfo, PadPressed, PadReleased, PadStyle};

use crate::config::player_number;
use crate::controls::Controls;
use crate::press::Press;

/// Stands for the pad of input that names none. It is player 1's, and is never listed.
pub const UNNUMBERED: u8 = 0;
const BUTTONS: usize = (Key::PAD_RIGHT.0 - Key::PAD_SOUTH.0 + 1) as usize;
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// All that tells one kind of pad from another.
#[derive(Clone, Default, PartialEq)]
pub struct Model {
    pub name: String,
    pub vendor: u16,
}

#[derive(Default)]
pub struct Pad {
    pub number: u8,
    pub model: Model,
    pub is_connected: bool,
    pub can_rumble: bool,
    pub player: Option<usize>,
    pub controls: Controls,
    pub buttons: [Press; BUTTONS],
    rumble_seconds: f64,
    /// The names of the counters through which tests see the two motors.
    counters: [String; 2],
}

/// The place of a key among a pad's buttons.
pub fn button_index(key: Key) -> Option<usize> {
    key.0.checked_sub(Key::PAD_SOUTH.0).map(|index| index as usize).filter(|&index| index < BUTTONS)
}

impl Pad {
    pub fn new(number: u8) -> Self {
        let counters = ["strong", "weak"].map(|motor| format!("pad_{number}_{motor}"));
        Self { number, counters, player: (number == UNNUMBERED).then_some(0), ..Self::default() }
    }

    pub fn style(&self) -> PadStyle {
        match self.model.vendor {
            SONY => PadStyle::PlayStation,
            NINTENDO => PadStyle::Nintendo,
            _ => PadStyle::Xbox,
        }
    }

    pub fn info(&self) -> PadInfo {
        let mut info = PadInfo::default();
        (info.pad, info.name) = (self.number.into(), self.model.name.clone());
        info.player = self.player.map(player_number);
        (info.style, info.can_rumble) = (self.style(), self.can_rumble);
        info
    }

    pub fn update_buttons(&mut self, cx: &Cx, is_live: bool, was_held: bool) -> Result {
        let (pad, player) = (self.number.into(), self.player.map(player_number));
        for (button, key) in self.buttons.iter_mut().zip((Key::PAD_SOUTH.0..).map(Key)) {
            let down = is_live && self.controls.holds(key);
            match button.update(down, down.into(), was_held).filter(|_| self.is_connected) {
                Some(true) => {
                    let mut event = PadPressed::default();
                    (event.pad, event.player, event.key) = (pad, player, key);
                    cx.emit(event)?;
                }
                Some(false) => {
                    let mut event = PadReleased::default();
                    (event.pad, event.player, event.key) = (pad, player, key);
                    cx.emit(event)?;
                }
                None => {}
            }
        }
        Ok(())
    }

    pub fn rumble(&mut self, cx: &Cx, motors: [f32; 2], seconds: f32) -> Result {
        let is_on = motors != [0.0; 2] && seconds > 0.0;
        if !self.can_rumble || !is_on && self.rumble_seconds == 0.0 {
            return Ok(());
        }
        let (motors, seconds) = if is_on { (motors, seconds) } else { Default::default() };
        self.rumble_seconds = seconds.into();
        self.counters
            .iter()
            .zip(motors)
            .for_each(|(name, level)| cx.set_counter(name, level.into()));
        match cx.interface::<Gamepad>() {
            Ok(source) => source.set_motors(cx, self.number.into(), motors[0], motors[1], seconds),
            // With no plugin to read real pads, this one came from a test or a recording.
            Err(_) => Ok(()),
        }
    }

    pub fn stop_rumble(&mut self, cx: &Cx) -> Result {
        self.rumble(cx, [0.0; 2], 0.0)
    }

    pub fn advance_rumble(&mut self, cx: &Cx) -> Result {
        if self.rumble_seconds > 0.0 {
            match self.rumble_seconds - cx.time().unscaled_delta {
                // Frames that add up to its length but for rounding end it.
                left if left > 1e-6 => self.rumble_seconds = left,
                _ => self.stop_rumble(cx)?,
            }
        }
        Ok(())
    }
}
