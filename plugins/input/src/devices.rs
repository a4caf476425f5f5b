//! The keyboard, the mouse and the pads, and whose each pad is.

use copra::prelude::*;
use copra_input::Binding;

use crate::controls::Controls;
use crate::pad::{Model, Pad};

const MOUSE_BUTTONS: [Key; 5] =
    [Key::MOUSE_LEFT, Key::MOUSE_RIGHT, Key::MOUSE_MIDDLE, Key::MOUSE_BACK, Key::MOUSE_FORWARD];

#[derive(Default)]
pub struct Devices {
    pub keyboard: Controls,
    /// Which mouse buttons are down for the game, which a press on a control is not.
    mouse: [bool; MOUSE_BUTTONS.len()],
    /// How the wheel is turning, for the length of its tap.
    pub wheel: Vec2,
    /// Every pad that has been seen, by number.
    pub pads: Vec<Pad>,
    /// For each player, the number and model of the pad that they have or last had.
    last_pads: Vec<Option<(u8, Model)>>,
    assigns_pads: bool,
}

impl Devices {
    pub fn new(players: usize, assigns_pads: bool) -> Self {
        Self { last_pads: vec![None; players], assigns_pads, ..Self::default() }
    }

    /// Asks the engine about the mouse's buttons. True if they have changed.
    pub fn read_mouse(&mut self, cx: &Cx) -> bool {
        let now = MOUSE_BUTTONS.map(|button| cx.input().down(button));
        std::mem::replace(&mut self.mouse, now) != now
    }

    pub fn is_mouse_down(&self) -> bool {
        self.mouse.contains(&true)
    }

    pub fn keyboard_strength(&self, binding: Binding) -> f32 {
        let button = MOUSE_BUTTONS.iter().position(|&button| binding == button.into());
        match (binding, button) {
            (Binding::Wheel(way), _) => (self.wheel.dot(way.vector()) > 0.0).into(),
            (_, Some(button)) => self.mouse[button].into(),
            _ => self.keyboard.strength(binding),
        }
    }

    pub fn pad(&self, number: u32) -> Option<&Pad> {
        self.pads.iter().find(|pad| u32::from(pad.number) == number)
    }

    pub fn pad_mut(&mut self, number: u8) -> &mut Pad {
        let index = self.pads.partition_point(|pad| pad.number < number);
        if self.pads.get(index).is_none_or(|pad| pad.number != number) {
            self.pads.insert(index, Pad::new(number));
        }
        &mut self.pads[index]
    }

    pub fn connected(&self) -> impl Iterator<Item = &Pad> {
        self.pads.iter().filter(|pad| pad.is_connected)
    }

    pub fn pad_of(&self, player: usize) -> Option<&Pad> {
        self.connected().find(|pad| pad.player == Some(player))
    }

    /// The player for a pad that is being plugged in. One who has lost a pad is the last to get
    /// another kind, since their own may come back.
    pub fn player_for(&self, number: u8, model: &Model) -> Option<usize> {
        let rank = |player: usize| match &self.last_pads[player] {
            _ if self.pad_of(player).is_some() => None,
            Some((last, same)) if same == model => Some(u8::from(*last != number)),
            _ if !self.assigns_pads => None,
            None => Some(2),
            Some(_) => Some(3),
        };
        let ranked = (0..self.last_pads.len()).filter_map(|player| Some((rank(player)?, player)));
        ranked.min().map(|(_, player)| player)
    }

    /// The player must have no other pad.
    pub fn assign(&mut self, number: u8, player: Option<usize>) {
        let pad = self.pad_mut(number);
        let (before, model) = (std::mem::replace(&mut pad.player, player), pad.model.clone());
        if let Some(before) = before {
            self.last_pads[before] = None;
        }
        if let Some(player) = player {
            self.last_pads[player] = Some((number, model));
        }
    }

    pub fn all_controls(&mut self) -> impl Iterator<Item = &mut Controls> {
        self.pads.iter_mut().map(|pad| &mut pad.controls).chain([&mut self.keyboard])
    }
}
