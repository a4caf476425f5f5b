//! Raw input, turned into each frame's state and events.

use copra::records::{FocusChanged, KeyDown, KeyUp, RawInput, TextInput};
use copra_abi::input::{Axis, KeyState};
use copra_abi::{Key, NodeId};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::Engine;
use super::pointer::Pointers;

#[derive(Default)]
pub struct Input {
    pub queue: Vec<RawInput>,
    /// What the devices say is down, whatever the game has been told.
    held: Vec<Key>,
    /// What the game has been told.
    states: FxHashMap<Key, KeyState>,
    pad: [Vec2; 3],
    pub wheel: Vec2,
    pub pointers: Pointers,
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

    /// Tells the game that a key went down or up. False if it knew.
    pub fn tell(&mut self, key: Key, down: bool) -> bool {
        let state = self.states.entry(key).or_default();
        let is_news = state.contains(KeyState::DOWN) != down;
        if is_news {
            let edge = if down { KeyState::PRESSED } else { KeyState::RELEASED };
            *state = KeyState(state.0 ^ KeyState::DOWN.0 | edge.0);
        }
        is_news
    }
}

fn is_mouse_button(key: Key) -> bool {
    (Key::MOUSE_LEFT.0..=Key::MOUSE_FORWARD.0).contains(&key.0)
}

impl Engine {
    pub(super) fn take_input(&self) {
        let in_transition = self.director.borrow().in_transition();
        let mut queue = {
            let input = &mut *self.input.borrow_mut();
            input.states.values_mut().for_each(|state| state.0 &= KeyState::DOWN.0);
            input.wheel = Vec2::ZERO;
            std::mem::take(&mut input.queue)
        };
        self.hold_back(in_transition);
        for raw in queue.drain(..) {
            self.take(raw);
            // A handler may capture the pointer, which must count for the very next input.
            self.deliver_events();
        }
        let input = &mut *self.input.borrow_mut();
        queue.append(&mut input.queue);
        input.queue = queue;
    }

    /// While input is held back nothing is down. A key that outlasts that is then down, but is
    /// not pressed a second time.
    fn hold_back(&self, held_back: bool) {
        if std::mem::replace(&mut self.input.borrow_mut().held_back, held_back) == held_back {
            return;
        }
        if held_back {
            self.release_everything();
            self.deliver_events();
        } else {
            let Input { held, states, .. } = &mut *self.input.borrow_mut();
            states.extend(held.iter().map(|&key| (key, KeyState::DOWN)));
        }
    }

    fn release_everything(&self) {
        self.cancel_pointers();
        let mut keys: Vec<_> = self.input.borrow().states.keys().copied().collect();
        keys.sort_by_key(|key| key.0);
        for key in keys {
            if self.input.borrow_mut().tell(key, false) && !is_mouse_button(key) {
                self.announce(NodeId::NONE, &KeyUp { key });
            }
        }
    }

    fn take(&self, raw: RawInput) {
        let held_back = self.input.borrow().held_back;
        match raw {
            RawInput::Key { key, down, .. } if is_mouse_button(key) => {
                self.press_pointer(0, key, down)
            }
            RawInput::Key { key, down, repeat } => {
                let mut input = self.input.borrow_mut();
                input.held.retain(|&held| held != key);
                input.held.extend(down.then_some(key));
                let is_news = !held_back && input.tell(key, down);
                drop(input);
                if down && (is_news || repeat && !held_back) {
                    let mut event = KeyDown::default();
                    (event.key, event.repeat) = (key, repeat);
                    self.announce(NodeId::NONE, &event);
                } else if is_news {
                    self.announce(NodeId::NONE, &KeyUp { key });
                }
            }
            RawInput::Mouse { position } => self.move_pointer(0, position),
            RawInput::Touch { pointer, position, down } => {
                self.touch(pointer.max(1), position, down)
            }
            RawInput::TouchCancel { pointer } => self.cancel_touch(pointer.max(1)),
            RawInput::Wheel { by } if !held_back => self.turn_wheel(by),
            RawInput::Text { mut text } if !held_back => {
                text.retain(|letter| !letter.is_control());
                if !text.is_empty() {
                    self.announce(NodeId::NONE, &TextInput { text });
                }
            }
            RawInput::Pad { left_stick, right_stick, triggers } => {
                self.input.borrow_mut().pad = [left_stick, right_stick, triggers];
            }
            RawInput::Focus { focused } => {
                // This comes first, so that a control can tell these releases from the player's.
                self.announce(NodeId::NONE, &FocusChanged { focused });
                if !focused {
                    self.input.borrow_mut().held.clear();
                    self.release_everything();
                }
            }
            _ => {}
        }
    }
}
