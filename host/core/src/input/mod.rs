//! Raw input, turned into each frame's state and events.

mod filter;
mod keyboard;
pub mod layout;
mod pads;
mod pointer;

use std::cell::RefCell;

use copra::records::{DetailedKeyUp, FocusChanged, KeyDown, Modifiers, RawInput, TextInput};
use copra_abi::input::{Axis, KeyState};
use copra_abi::{Key, NodeId};
use glam::Vec2;
use pointer::Pointers;
use rustc_hash::FxHashMap;

use crate::draw::{Drawing, Fit};
use crate::events::Events;

#[derive(Default)]
pub struct Input {
    pub queue: Vec<RawInput>,
    /// What the devices say is down, whatever the game has been told.
    held: Vec<Key>,
    /// What the game has been told.
    states: FxHashMap<Key, KeyState>,
    pad: [Vec2; 3],
    pads: pads::Pads,
    pub wheel: Vec2,
    pub pointers: Pointers,
    pub keyboard: keyboard::Keyboard,
    /// Whether a transition is keeping input from the game.
    pub held_back: bool,
}

impl Input {
    pub fn key(&self, key: Key) -> KeyState {
        self.states.get(&key).copied().unwrap_or_default()
    }

    pub fn axis(&self, axis: Axis) -> Vec2 {
        match axis {
            Axis::POINTER => self.pointers.latest,
            Axis::WHEEL => self.wheel,
            _ if self.held_back => Vec2::ZERO,
            Axis::LEFT_STICK => self.pad[0],
            Axis::RIGHT_STICK => self.pad[1],
            Axis::TRIGGERS => self.pad[2],
            _ => Vec2::ZERO,
        }
    }

    pub fn modifiers(&self) -> Modifiers {
        self.keyboard.modifiers(&self.held)
    }

    /// Whether anything is held, tilted or waiting.
    pub fn is_in_use(&self) -> bool {
        !self.queue.is_empty()
            || self.pad != [Vec2::ZERO; 3]
            || self.states.values().any(|state| state.contains(KeyState::DOWN))
    }

    /// Tells the game that a key went down or up. False if it knew.
    pub fn set_down(&mut self, key: Key, down: bool) -> bool {
        let state = self.states.entry(key).or_default();
        let is_news = state.contains(KeyState::DOWN) != down;
        if is_news {
            let edge = if down { KeyState::PRESSED } else { KeyState::RELEASED };
            *state = KeyState(state.0 ^ KeyState::DOWN.0 | edge.0);
        }
        is_news
    }
}

/// What input is aimed at, and where its events go.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub events: &'a Events,
    pub drawing: &'a RefCell<Drawing>,
    pub fit: Fit,
}

fn is_mouse_button(key: Key) -> bool {
    (Key::MOUSE_LEFT.0..=Key::MOUSE_FORWARD.0).contains(&key.0)
}

impl Input {
    /// Forgets what was pressed, released and scrolled in the last frame, and gives the new input.
    pub fn begin_frame(&mut self) -> Vec<RawInput> {
        self.states.values_mut().for_each(|state| state.0 &= KeyState::DOWN.0);
        self.wheel = Vec2::ZERO;
        std::mem::take(&mut self.queue)
    }

    /// Takes back the emptied list from [`Self::begin_frame`], so that a frame does not allocate.
    pub fn end_frame(&mut self, mut emptied: Vec<RawInput>) {
        emptied.append(&mut self.queue);
        self.queue = emptied;
    }

    /// Drops the presses that are waiting, but not the releases.
    pub fn forget_presses(&mut self) {
        self.queue.retain(|input| match input {
            RawInput::Key { down, .. } | RawInput::Touch { down, .. } => !down,
            RawInput::PadKey { down, .. } => !down,
            other => !matches!(other, RawInput::Text { .. } | RawInput::Wheel { .. }),
        });
    }

    /// While input is held back nothing is down. A key that outlasts that is then down, but is
    /// not pressed a second time. True if it has just begun to be held back.
    pub fn hold_back(&mut self, screen: Screen<'_>, held_back: bool) -> bool {
        match (std::mem::replace(&mut self.held_back, held_back), held_back) {
            (false, true) => {
                self.release_everything(screen);
                return true;
            }
            (true, false) => self.states.extend(self.held.iter().map(|&key| (key, KeyState::DOWN))),
            _ => {}
        }
        false
    }

    fn release_everything(&mut self, screen: Screen<'_>) {
        self.cancel_pointers(screen);
        let mut keys: Vec<_> = self.states.keys().copied().collect();
        keys.sort_by_key(|key| key.0);
        for key in keys {
            if self.set_down(key, false) && !is_mouse_button(key) {
                self.announce_key_up(screen, key);
            }
        }
    }

    fn announce_key_up(&self, screen: Screen<'_>, key: Key) {
        let mut event = DetailedKeyUp::default();
        (event.key, event.logical) = (key, self.keyboard.logical(key));
        event.modifiers = self.modifiers();
        screen.events.announce(NodeId::NONE, &event);
    }

    /// Takes in input from any device, or as much of it as a filter cannot hide.
    pub fn take_filtered(&mut self, screen: Screen<'_>, raw: RawInput, is_hidden: bool) {
        let Some(raw) = (if is_hidden { filter::hide(raw) } else { Some(raw) }) else { return };
        let mut pads = std::mem::take(&mut self.pads);
        pads.merge(raw, |merged| self.take(screen, merged));
        self.pads = pads;
    }

    /// Takes in one piece of input, and queues the events that it gives.
    pub fn take(&mut self, screen: Screen<'_>, raw: RawInput) {
        let held_back = self.held_back;
        match raw {
            RawInput::Key { key, down, .. } if is_mouse_button(key) => {
                self.press_pointer(screen, 0, key, down)
            }
            RawInput::Key { key, down, repeat } => {
                self.held.retain(|&held| held != key);
                self.held.extend(down.then_some(key));
                let is_news = !held_back && self.set_down(key, down);
                if down && (is_news || repeat && !held_back) {
                    let mut event = KeyDown::default();
                    (event.key, event.repeat) = (key, repeat);
                    (event.logical, event.modifiers) =
                        (self.keyboard.logical(key), self.modifiers());
                    screen.events.announce(NodeId::NONE, &event);
                } else if is_news {
                    self.announce_key_up(screen, key);
                }
            }
            RawInput::Modifiers(held) => self.keyboard.reported = held,
            RawInput::KeyLayout { key, logical, name } => {
                self.keyboard.describe(key, logical, name)
            }
            RawInput::Mouse { position } => self.move_pointer(screen, 0, position),
            RawInput::Touch { pointer, position, down } => {
                self.touch(screen, pointer.max(1), position, down)
            }
            RawInput::TouchCancel { pointer } => self.cancel_touch(screen, pointer.max(1)),
            RawInput::Wheel { by } if !held_back => self.turn_wheel(screen, by),
            RawInput::Text { mut text } if !held_back => {
                text.retain(|letter| !letter.is_control());
                if !text.is_empty() {
                    screen.events.announce(NodeId::NONE, &TextInput { text });
                }
            }
            RawInput::Pad { left_stick, right_stick, triggers } => {
                self.pad = [left_stick, right_stick, triggers];
            }
            RawInput::Focus { focused } => {
                // This comes first, so that a control can tell these releases from the player's.
                screen.events.announce(NodeId::NONE, &FocusChanged { focused });
                if !focused {
                    self.held.clear();
                    self.keyboard.reported = Modifiers::default();
                    self.release_everything(screen);
                }
            }
            _ => {}
        }
    }
}
