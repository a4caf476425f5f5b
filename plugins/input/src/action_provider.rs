//! `copra.input-actions/1`.

use copra::prelude::*;
use copra_input::{Binding, Device, InputActionsProvider, PlayerAction, Rebinding};

use crate::config::{Axis, Lists};
use crate::input::Input;
use crate::press::Press;

impl Input {
    fn press_at(&mut self, cx: &Cx, action: usize, player: Option<u32>) -> Result<Press> {
        self.read_mouse(cx)?;
        let state = &self.states[action];
        player.map_or(Ok(state.anyone), |number| Ok(state.players[self.map.player(number)?]))
    }

    fn press(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<Press> {
        self.press_at(cx, self.map.action(action)?, player)
    }

    fn difference(&mut self, cx: &Cx, actions: [usize; 2], player: Option<u32>) -> Result<f32> {
        let [negative, positive] = actions.map(|action| self.press_at(cx, action, player));
        Ok(positive?.strength(self.span) - negative?.strength(self.span))
    }
}

impl InputActionsProvider for Input {
    fn down(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool> {
        Ok(self.press(cx, action, player)?.down)
    }

    fn pressed(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool> {
        Ok(self.press(cx, action, player)?.pressed(self.span))
    }

    fn released(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<bool> {
        Ok(self.press(cx, action, player)?.released(self.span))
    }

    fn strength(&mut self, cx: &Cx, action: &str, player: Option<u32>) -> Result<f32> {
        Ok(self.press(cx, action, player)?.strength(self.span))
    }

    fn axis(&mut self, cx: &Cx, axis: &str, player: Option<u32>) -> Result<f32> {
        let Axis::Single(actions) = self.map.axis(axis)? else {
            bail!("the input axis \"{axis}\" has four directions; ask for it with `vector`");
        };
        self.difference(cx, actions, player)
    }

    fn vector(&mut self, cx: &Cx, axis: &str, player: Option<u32>) -> Result<Vec2> {
        let Axis::Vector([left, right, down, up]) = self.map.axis(axis)? else {
            bail!("the input axis \"{axis}\" has two directions; ask for it with `axis`");
        };
        let x = self.difference(cx, [left, right], player)?;
        Ok(vec2(x, self.difference(cx, [down, up], player)?).clamp_length_max(1.0))
    }

    fn hold(&mut self, cx: &Cx, action: &str, player: u32, strength: f32) -> Result {
        let owner = self.owner(cx, action, player)?;
        if strength.is_nan() {
            bail!("the strength of \"{action}\" must be a number from 0 to 1, not {strength}");
        }
        self.states[owner.action].held_by_game[owner.player] = strength.clamp(0.0, 1.0);
        self.follow_devices(cx)
    }

    fn actions(&mut self, _: &Cx) -> Result<Vec<String>> {
        Ok(self.map.names.clone())
    }

    fn player_count(&mut self, _: &Cx) -> Result<u32> {
        Ok(self.map.player_count() as u32)
    }

    fn device(&mut self, _: &Cx, player: u32) -> Result<Device> {
        Ok(self.used_devices[self.map.player(player)?])
    }

    fn bindings(&mut self, cx: &Cx, action: &str, player: u32) -> Result<Vec<Binding>> {
        let owner = self.owner(cx, action, player)?;
        Ok(self.bindings.of(owner).all().collect())
    }

    fn set_bindings(&mut self, cx: &Cx, action: &str, player: u32, bindings: &[Binding]) -> Result {
        let owner = self.owner(cx, action, player)?;
        self.bindings.set(&self.map, owner, &Lists::new(bindings.iter().copied()));
        self.bindings_changed(cx)
    }

    fn conflicts(
        &mut self,
        cx: &Cx,
        action: &str,
        player: u32,
        binding: Binding,
    ) -> Result<Vec<PlayerAction>> {
        let owner = self.owner(cx, action, player)?;
        Ok(self.named_conflicts(owner, binding))
    }

    fn rebind(&mut self, cx: &Cx, rebinding: &Rebinding, binding: Binding) -> Result<bool> {
        if rebinding.device.is_some_and(|device| device != binding.device()) {
            bail!("\"{binding}\" is not on the kind of device that the rebinding accepts");
        }
        self.apply_rebinding(cx, rebinding, binding)
    }

    fn capture(&mut self, cx: &Cx, rebinding: &Rebinding) -> Result {
        self.begin_capture(cx, rebinding.clone(), None)
    }

    fn cancel_capture(&mut self, cx: &Cx) -> Result {
        self.end_capture(cx, None)
    }

    fn is_capturing(&mut self, _: &Cx) -> Result<bool> {
        Ok(self.capture.is_some())
    }

    fn reset(&mut self, cx: &Cx, action: Option<String>, player: Option<u32>) -> Result {
        self.load_bindings(cx);
        let action = action.map(|name| self.map.action(&name)).transpose()?;
        let player = player.map(|number| self.map.player(number)).transpose()?;
        for owner in self.bindings.owners() {
            if action.is_none_or(|it| it == owner.action)
                && player.is_none_or(|it| it == owner.player)
            {
                self.bindings.set(&self.map, owner, &self.map.defaults[owner.player][owner.action]);
            }
        }
        self.bindings_changed(cx)
    }

    fn binding_name(&mut self, cx: &Cx, binding: Binding, player: u32) -> Result<String> {
        self.name_for(cx, binding, self.map.player(player)?)
    }

    fn describe(&mut self, cx: &Cx, action: &str, player: u32) -> Result<String> {
        let owner = self.owner(cx, action, player)?;
        Ok(self.shown_name(cx, owner, None, 0)?.unwrap_or_default())
    }
}
