//! Takes in raw input before the engine does, and keeps from the game what a capture uses.

use copra::prelude::*;
use copra_input::{Binding, Device, Direction, PadConnected, PadDisconnected};

use crate::config::player_number;
use crate::controls::{Axes, Controls};
use crate::input::Input;
use crate::pad::{Model, UNNUMBERED, button_index};
use crate::press::Span;

impl Input {
    pub fn begin_frame(&mut self, cx: &Cx) -> Result {
        self.load_bindings(cx);
        self.forget_changes(Span::Frame);
        let director = cx.director();
        // The press that closes a pause menu is not meant for the first step after it.
        if std::mem::replace(&mut self.was_paused, director.is_paused()) {
            self.forget_changes(Span::FixedStep);
        }
        self.is_mouse_stale |= self.devices.is_mouse_down();
        self.read_mouse(cx)?;
        self.wheel_seen = Vec2::ZERO;
        if std::mem::replace(&mut self.in_transition, director.in_transition())
            != self.in_transition
        {
            self.end_capture(cx, None)?;
            self.let_go(cx)?;
        }
        self.devices.pads.iter_mut().try_for_each(|pad| pad.advance_rumble(cx))
    }

    /// Only the engine knows whether a node has swallowed a click or a turn of the wheel.
    pub fn read_mouse(&mut self, cx: &Cx) -> Result {
        if !std::mem::take(&mut self.is_mouse_stale) || self.states.is_empty() {
            return Ok(());
        }
        if self.devices.read_mouse(cx) {
            self.follow_devices(cx)?;
        }
        let turn = cx.input().wheel() - self.wheel_seen;
        if turn != Vec2::ZERO {
            self.wheel_seen = cx.input().wheel();
            for wheel in [turn, Vec2::ZERO] {
                self.devices.wheel = wheel;
                self.follow_devices(cx)?;
            }
        }
        Ok(())
    }

    /// The controls that held actions for the game may be gone.
    fn let_go(&mut self, cx: &Cx) -> Result {
        self.states.iter_mut().for_each(|state| state.held_by_game.fill(0.0));
        self.touch_screen.held.clear();
        self.update_without_presses(cx)
    }

    /// True if the game must not get this input.
    pub fn take(&mut self, cx: &Cx, raw: RawInput) -> Result<bool> {
        let is_capturing = self.capture.is_some();
        let is_muted = match raw {
            RawInput::Key { key, down, .. } if button_index(key).is_some() => {
                self.press_pad(cx, UNNUMBERED, key, down)?
            }
            RawInput::PadKey { pad, key, down } if button_index(key).is_some() => {
                self.press_pad(cx, pad, key, down)?
            }
            RawInput::Key { key, down, .. } => self.press_key(cx, key, down)?,
            RawInput::Pad { left_stick, right_stick, triggers } => {
                self.lean(cx, UNNUMBERED, Axes { left_stick, right_stick, triggers })?
            }
            RawInput::PadAxes { pad, left_stick, right_stick, triggers } => {
                self.lean(cx, pad, Axes { left_stick, right_stick, triggers })?
            }
            RawInput::Text { .. } => self.devices.keyboard.has_muted(),
            other => self.take_other(cx, other).map(|()| false)?,
        };
        Ok(is_capturing || is_muted)
    }

    fn take_other(&mut self, cx: &Cx, raw: RawInput) -> Result {
        match raw {
            RawInput::Wheel { by } => {
                self.is_mouse_stale = true;
                let reach = |way: &Direction| way.vector().dot(by);
                let way = Direction::ALL.into_iter().max_by(|a, b| reach(a).total_cmp(&reach(b)));
                let way = way.filter(|way| reach(way) > 0.0);
                way.map_or(Ok(()), |way| self.offer_to_capture(cx, Binding::Wheel(way)))
            }
            RawInput::Touch { down: true, .. } | RawInput::TouchCancel { .. } => {
                self.is_mouse_stale = true;
                Ok(())
            }
            RawInput::Touch { .. } => {
                self.is_mouse_stale = true;
                self.end_capture(cx, None)
            }
            RawInput::PadAdded { pad, name, vendor, can_rumble } if pad != UNNUMBERED => {
                self.disconnect(cx, pad)?;
                self.connect(cx, pad, Model { name, vendor }, can_rumble)
            }
            RawInput::PadRemoved { pad } => self.disconnect(cx, pad),
            RawInput::Focus { focused } => self.set_focused(cx, focused),
            _ => Ok(()),
        }
    }

    fn set_focused(&mut self, cx: &Cx, focused: bool) -> Result {
        self.is_unfocused = !focused;
        if focused {
            return Ok(());
        }
        self.is_mouse_stale = true;
        self.devices.all_controls().for_each(Controls::release_keys);
        self.devices.pads.iter_mut().try_for_each(|pad| pad.stop_rumble(cx))?;
        self.end_capture(cx, None)?;
        self.let_go(cx)
    }

    fn press_key(&mut self, cx: &Cx, key: Key, down: bool) -> Result<bool> {
        self.is_mouse_stale |= (Key::MOUSE_LEFT.0..=Key::MOUSE_FORWARD.0).contains(&key.0);
        if let Some(binding) = self.devices.keyboard.press(key, down).filter(|_| key != Key::NONE) {
            let player = self.bindings.users(binding).next().map_or(0, |owner| owner.player);
            self.chosen(cx, Some(player), binding)?;
        }
        self.follow_devices(cx)?;
        Ok(self.devices.keyboard.is_muted(key.into()))
    }

    fn press_pad(&mut self, cx: &Cx, number: u8, key: Key, down: bool) -> Result<bool> {
        self.change_pad(cx, number, |controls| controls.press(key, down))?;
        Ok(self.devices.pad_mut(number).controls.is_muted(key.into()))
    }

    fn lean(&mut self, cx: &Cx, number: u8, axes: Axes) -> Result<bool> {
        self.change_pad(cx, number, |controls| controls.lean(axes))?;
        Ok(self.devices.pad_mut(number).controls.has_muted_axis())
    }

    fn change_pad(
        &mut self,
        cx: &Cx,
        number: u8,
        change: impl FnOnce(&mut Controls) -> Option<Binding>,
    ) -> Result {
        // A recording that was written by hand need not plug its pads in.
        if number != UNNUMBERED && !self.devices.pad_mut(number).is_connected {
            self.connect(cx, number, Model::default(), true)?;
        }
        let only_player = (self.map.player_count() == 1).then_some(0);
        let pad = self.devices.pad_mut(number);
        let player = pad.player.or(only_player);
        if let Some(binding) = change(&mut pad.controls) {
            self.chosen(cx, player, binding)?;
        }
        self.follow_devices(cx)
    }

    /// A player has just pressed something, or pushed it far.
    fn chosen(&mut self, cx: &Cx, player: Option<usize>, binding: Binding) -> Result {
        match player {
            Some(player) if self.capture.is_none() => {
                self.note_device(cx, player, binding.device())
            }
            _ => self.offer_to_capture(cx, binding),
        }
    }

    fn offer_to_capture(&mut self, cx: &Cx, binding: Binding) -> Result {
        let Some(capture) = &self.capture else { return Ok(()) };
        let suits = |device: Device| device == binding.device();
        match (binding, capture.rebinding.device.is_none_or(suits)) {
            (Binding::Key(key), _) if capture.rebinding.cancel_keys.contains(&key) => {
                self.end_capture(cx, None)
            }
            (_, true) => self.end_capture(cx, Some(binding)),
            // Otherwise a player who has only the other device could not get out.
            (Binding::Key(_), false) => self.end_capture(cx, None),
            _ => Ok(()),
        }
    }

    fn connect(&mut self, cx: &Cx, number: u8, model: Model, can_rumble: bool) -> Result {
        let player = self.devices.player_for(number, &model);
        let mut event = PadConnected::default();
        (event.pad, event.name) = (number.into(), model.name.clone());
        event.player = player.map(player_number);
        let pad = self.devices.pad_mut(number);
        (pad.model, pad.can_rumble, pad.is_connected) = (model, can_rumble, true);
        self.devices.assign(number, player);
        self.are_texts_stale = true;
        cx.emit(event)
    }

    fn disconnect(&mut self, cx: &Cx, number: u8) -> Result {
        let pad = self.devices.pad_mut(number);
        pad.controls = Controls::default();
        pad.stop_rumble(cx)?;
        self.follow_devices(cx)?;
        let pad = self.devices.pad_mut(number);
        if !std::mem::take(&mut pad.is_connected) {
            return Ok(());
        }
        let mut event = PadDisconnected::default();
        (event.pad, event.name) = (number.into(), pad.model.name.clone());
        event.player = pad.player.take().map(player_number);
        self.are_texts_stale = true;
        cx.emit(event)
    }
}
