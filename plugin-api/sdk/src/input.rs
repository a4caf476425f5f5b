//! Asking what the keys, the pointer and the gamepad are doing.

use copra_abi::input::{Axis, KeyState};
use copra_abi::{Key, RVec};
use copra_reflect::records::RawInput;
use copra_reflect::{Lift, Property, Result};
use glam::Vec2;

use crate::{Cx, Node};

/// The input as it stands for this frame. The same changes also come as [events](crate::events).
///
/// A press that a node swallowed does not show here, and nothing does during a transition.
#[derive(Clone, Copy)]
pub struct Input<'a>(&'a Cx);

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger is down.
    pub pointer: u32,
    /// In scene units.
    pub position: Vec2,
}

impl Cx {
    /// The input as it stands for this frame.
    pub fn input(&self) -> Input<'_> {
        Input(self)
    }
}

impl Input<'_> {
    fn state(self, key: Key) -> KeyState {
        (self.0.api().input.key)(self.0.host(), key)
    }

    fn axis(self, axis: Axis) -> Vec2 {
        (self.0.api().input.axis)(self.0.host(), axis).0.into()
    }

    /// Whether a key or button is held.
    pub fn down(self, key: Key) -> bool {
        self.state(key).contains(KeyState::DOWN)
    }

    /// Whether it went down in this frame.
    pub fn pressed(self, key: Key) -> bool {
        self.state(key).contains(KeyState::PRESSED)
    }

    /// Whether it came up in this frame.
    pub fn released(self, key: Key) -> bool {
        self.state(key).contains(KeyState::RELEASED)
    }

    /// Whether the left mouse button went down or a finger landed in this frame.
    pub fn clicked(self) -> bool {
        self.pressed(Key::MOUSE_LEFT)
    }

    /// Where the mouse or the last touch is, in scene units.
    pub fn pointer(self) -> Vec2 {
        self.axis(Axis::POINTER)
    }

    /// Lines scrolled in this frame; y is positive away from the user.
    pub fn wheel(self) -> Vec2 {
        self.axis(Axis::WHEEL)
    }

    /// The gamepad's left stick, from -1 to 1, y up.
    pub fn left_stick(self) -> Vec2 {
        self.axis(Axis::LEFT_STICK)
    }

    /// The gamepad's right stick.
    pub fn right_stick(self) -> Vec2 {
        self.axis(Axis::RIGHT_STICK)
    }

    /// The gamepad's left and right triggers, from 0 to 1.
    pub fn triggers(self) -> Vec2 {
        self.axis(Axis::TRIGGERS)
    }

    /// Where the arrows, WASD, the d-pad and the left stick together point, at most 1 long.
    pub fn direction(self) -> Vec2 {
        let any = |keys: [Key; 3]| f32::from(keys.iter().any(|&key| self.down(key)));
        let x = any([Key::RIGHT, Key::D, Key::PAD_RIGHT]) - any([Key::LEFT, Key::A, Key::PAD_LEFT]);
        let y = any([Key::UP, Key::W, Key::PAD_UP]) - any([Key::DOWN, Key::S, Key::PAD_DOWN]);
        (Vec2::new(x, y) + self.left_stick()).clamp_length_max(1.0)
    }

    /// The fingers that are down.
    pub fn touches(self) -> Vec<Touch> {
        let mut touches = RVec::new();
        (self.0.api().input.touches)(self.0.host(), &mut touches);
        let touch = |raw: &copra_abi::input::Touch| Touch {
            pointer: raw.pointer,
            position: raw.position.into(),
        };
        touches.iter().map(touch).collect()
    }

    /// Queues input as if from the window, for the next input phase.
    #[track_caller]
    pub fn inject(self, input: &RawInput) -> Result {
        let cx = self.0;
        cx.runtime.send(|out| input.encode(out), |input| (cx.api().input.inject)(cx.host(), input))
    }

    /// Makes `node` the only one to follow a pointer that is down, as a scroll view does when a
    /// press on one of its buttons turns into a drag. The others get `PointerCancel`.
    #[track_caller]
    pub fn capture(self, pointer: u32, node: Node) -> Result {
        (self.0.api().input.capture)(self.0.host(), pointer, node.0).lift()
    }
}
