//! `copra.pads/1`.

use copra::prelude::*;
use copra_input::{Binding, PadAssigned, PadInfo, PadsProvider};

use crate::config::player_number;
use crate::controls::Axes;
use crate::input::Input;
use crate::pad::{Pad, button_index};
use crate::press::Press;

const LONGEST_RUMBLE: f32 = 60.0;

fn check_number(pad: u32) -> Result {
    if pad == 0 {
        bail!("no pad 0; pads are numbered from 1");
    }
    Ok(())
}

impl Input {
    fn button(&self, pad: u32, key: Key) -> Result<Press> {
        check_number(pad)?;
        let Some(index) = button_index(key) else {
            bail!("\"{}\" is not a pad's button", Binding::Key(key));
        };
        Ok(self.devices.pad(pad).map(|pad| pad.buttons[index]).unwrap_or_default())
    }

    fn axes(&self, pad: u32) -> Result<Axes> {
        check_number(pad)?;
        let pad = self.devices.pad(pad).filter(|_| self.is_live());
        Ok(pad.map(|pad| pad.controls.axes()).unwrap_or_default())
    }

    fn rumble_where(
        &mut self,
        cx: &Cx,
        motors: [f32; 2],
        seconds: f32,
        is_meant: impl Fn(&Pad) -> bool,
    ) -> Result {
        if motors.iter().any(|strength| strength.is_nan()) {
            bail!("a rumble's strengths must be numbers from 0 to 1, not {motors:?}");
        }
        if !(0.0..=LONGEST_RUMBLE).contains(&seconds) {
            bail!("a rumble lasts from 0 to {LONGEST_RUMBLE} seconds, not {seconds}");
        }
        if self.is_unfocused {
            return Ok(());
        }
        let motors = motors.map(|strength| strength.clamp(0.0, 1.0));
        let mut pads = self.devices.pads.iter_mut().filter(|pad| pad.is_connected && is_meant(pad));
        pads.try_for_each(|pad| pad.rumble(cx, motors, seconds))
    }

    fn give(&mut self, cx: &Cx, pad: u8, player: Option<usize>) -> Result {
        self.devices.assign(pad, player);
        let mut event = PadAssigned::default();
        (event.pad, event.player) = (pad.into(), player.map(player_number));
        cx.emit(event)
    }
}

impl PadsProvider for Input {
    fn connected(&mut self, _: &Cx) -> Result<Vec<PadInfo>> {
        Ok(self.devices.connected().map(Pad::info).collect())
    }

    fn pad_of(&mut self, _: &Cx, player: u32) -> Result<Option<u32>> {
        Ok(self.devices.pad_of(self.map.player(player)?).map(|pad| pad.number.into()))
    }

    fn assign(&mut self, cx: &Cx, pad: u32, player: Option<u32>) -> Result {
        let player = player.map(|number| self.map.player(number)).transpose()?;
        let found = self.devices.pad(pad).filter(|pad| pad.is_connected);
        let &Pad { number, player: before, .. } =
            found.context(format_args!("pad {pad} is not connected"))?;
        if before == player {
            return Ok(());
        }
        if let Some(earlier) = player.and_then(|player| self.devices.pad_of(player)) {
            self.give(cx, earlier.number, None)?;
        }
        self.give(cx, number, player)?;
        self.are_texts_stale = true;
        self.update_without_presses(cx)
    }

    fn down(&mut self, _: &Cx, pad: u32, key: Key) -> Result<bool> {
        Ok(self.button(pad, key)?.down)
    }

    fn pressed(&mut self, _: &Cx, pad: u32, key: Key) -> Result<bool> {
        Ok(self.button(pad, key)?.pressed(self.span))
    }

    fn released(&mut self, _: &Cx, pad: u32, key: Key) -> Result<bool> {
        Ok(self.button(pad, key)?.released(self.span))
    }

    fn left_stick(&mut self, _: &Cx, pad: u32) -> Result<Vec2> {
        Ok(self.axes(pad)?.left_stick)
    }

    fn right_stick(&mut self, _: &Cx, pad: u32) -> Result<Vec2> {
        Ok(self.axes(pad)?.right_stick)
    }

    fn triggers(&mut self, _: &Cx, pad: u32) -> Result<Vec2> {
        Ok(self.axes(pad)?.triggers)
    }

    fn rumble(&mut self, cx: &Cx, pad: u32, strong: f32, weak: f32, seconds: f32) -> Result {
        check_number(pad)?;
        self.rumble_where(cx, [strong, weak], seconds, |it| u32::from(it.number) == pad)
    }

    fn rumble_player(
        &mut self,
        cx: &Cx,
        player: Option<u32>,
        strong: f32,
        weak: f32,
        seconds: f32,
    ) -> Result {
        let player = player.map(|number| self.map.player(number)).transpose()?;
        self.rumble_where(cx, [strong, weak], seconds, |pad| {
            player.is_none() || pad.player == player
        })
    }
}
