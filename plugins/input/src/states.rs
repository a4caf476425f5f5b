//! The state of each action for each player, worked out from the devices and the bindings.

use copra::prelude::*;
use copra_input::{ActionPressed, ActionReleased, Device};

use crate::bindings::{Bindings, Owner};
use crate::config::{ActionMap, player_number};
use crate::devices::Devices;
use crate::pad::UNNUMBERED;
use crate::press::Press;
use crate::touch_screen::TouchScreen;

/// An action comes up at this fraction of the threshold, so that a wavering stick presses it once.
const RELEASE: f32 = 0.8;

#[derive(Clone, Default)]
pub struct ActionState {
    pub anyone: Press,
    pub players: Vec<Press>,
    /// For the pads that have no player, which use player 1's bindings.
    unassigned: Press,
    /// The strength with which the game itself holds it for each player.
    pub held_by_game: Vec<f32>,
}

/// What an action's state is worked out from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub map: &'a ActionMap,
    pub bindings: &'a Bindings,
    pub devices: &'a Devices,
    pub touch_screen: &'a TouchScreen,
    /// False during a transition or a capture, when nothing is down.
    pub is_live: bool,
    /// Whether what is down now was held before it could count, and so is not a new press.
    pub was_held: bool,
}

impl Sources<'_> {
    /// The strongest binding's strength, with its pad if it is on one.
    fn strongest(&self, player: Option<usize>, action: usize) -> (f32, Option<u32>) {
        let lists = self.bindings.of(Owner { player: player.unwrap_or(0), action });
        let keys = lists.of(Device::Keyboard).iter().filter(|_| player.is_some());
        let keys = keys.map(|&binding| (self.devices.keyboard_strength(binding), None));
        let pads = self.devices.pads.iter().filter(|pad| pad.player == player).flat_map(|pad| {
            let number = (pad.number != UNNUMBERED).then_some(pad.number.into());
            lists.of(Device::Pad).iter().map(move |&it| (pad.controls.strength(it), number))
        });
        keys.chain(pads).fold((0.0, None), |best, one| if one.0 > best.0 { one } else { best })
    }
}

impl ActionState {
    pub fn new(players: usize) -> Self {
        let (held_by_game, players) = (vec![0.0; players], vec![Press::default(); players]);
        Self { players, held_by_game, ..Self::default() }
    }

    pub fn presses(&mut self) -> impl Iterator<Item = &mut Press> {
        self.players.iter_mut().chain([&mut self.anyone, &mut self.unassigned])
    }

    pub fn update(&mut self, cx: &Cx, action: usize, sources: Sources<'_>) -> Result {
        let name = &sources.map.names[action];
        let is_touched = |player| sources.touch_screen.holds_action(name, player_number(player));
        let (mut any_down, mut greatest) = (false, 0.0_f32);
        let players = self.players.iter_mut().enumerate().map(|(player, it)| (Some(player), it));
        for (player, press) in players.chain([(None, &mut self.unassigned)]) {
            let (strength, pad) = sources.strongest(player, action);
            let by_game = player.map_or(0.0, |player| self.held_by_game[player]);
            let strength = if player.is_some_and(is_touched) { 1.0 } else { strength };
            let strength = if sources.is_live { strength.max(by_game) } else { 0.0 };
            let down = strength >= sources.map.threshold * if press.down { RELEASE } else { 1.0 };
            (any_down, greatest) = (any_down || down, greatest.max(strength));
            let Some(down) = press.update(down, strength, sources.was_held) else { continue };
            let (action, player) = (name.clone(), player.map(player_number));
            if down {
                let mut event = ActionPressed::default();
                (event.action, event.player, event.pad) = (action, player, pad);
                cx.emit(event)?;
            } else {
                let mut event = ActionReleased::default();
                (event.action, event.player) = (action, player);
                cx.emit(event)?;
            }
        }
        self.anyone.update(any_down, greatest, sources.was_held);
        Ok(())
    }
}
