//! Asking what the keys, the pointer and the gamepad are doing.

use copra_abi::input::{Axis, KeyState};
use copra_abi::{Key, RVec};
use copra_reflect::records::RawInput;
use copra_reflect::{Lift, Properties, Property, Result};
use glam::{IVec2, Vec2};

use crate::{Cx, Node, markers};

const WAYS: [(IVec2, [Key; 3]); 4] = [
    (IVec2::NEG_X, [Key::LEFT, Key::A, Key::PAD_LEFT]),
    (IVec2::X, [Key::RIGHT, Key::D, Key::PAD_RIGHT]),
    (IVec2::NEG_Y, [Key::DOWN, Key::S, Key::PAD_DOWN]),
    (IVec2::Y, [Key::UP, Key::W, Key::PAD_UP]),
];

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
        markers::gamepad();
        self.state(key).contains(KeyState::DOWN)
    }

    /// Whether it went down in this frame.
    pub fn pressed(self, key: Key) -> bool {
        markers::gamepad();
        self.state(key).contains(KeyState::PRESSED)
    }

    /// Whether it came up in this frame.
    pub fn released(self, key: Key) -> bool {
        markers::gamepad();
        self.state(key).contains(KeyState::RELEASED)
    }

    /// Whether any of these went down in this frame.
    pub fn any_pressed(self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.pressed(key))
    }

    /// Whether the left mouse button went down or a finger landed in this frame.
    pub fn clicked(self) -> bool {
        self.state(Key::MOUSE_LEFT).contains(KeyState::PRESSED)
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
        markers::gamepad();
        self.axis(Axis::LEFT_STICK)
    }

    /// The gamepad's right stick.
    pub fn right_stick(self) -> Vec2 {
        markers::gamepad();
        self.axis(Axis::RIGHT_STICK)
    }

    /// The gamepad's left and right triggers, from 0 to 1.
    pub fn triggers(self) -> Vec2 {
        markers::gamepad();
        self.axis(Axis::TRIGGERS)
    }

    /// Where the arrows, WASD, the d-pad and the left stick together point, at most 1 long. A tap
    /// that is over within a frame counts for that frame.
    pub fn direction(self) -> Vec2 {
        let counts =
            |keys: &[Key]| self.any_pressed(keys) || keys.iter().any(|&key| self.down(key));
        let by_keys: IVec2 = WAYS.iter().filter(|(_, keys)| counts(keys)).map(|(way, _)| way).sum();
        (by_keys.as_vec2() + self.left_stick()).clamp_length_max(1.0)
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

/// Turns [`Input::direction`] into steps on a grid: one for each press, and more while it is held.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct Stepper {
    held: IVec2,
    repeat_in: f32,
    repeating: bool,
}

impl Stepper {
    const FIRST_REPEAT: f32 = 0.3;
    const REPEAT: f32 = 0.11;

    /// This frame's step, along one axis, if there is one. Ask once in each frame.
    pub fn step(&mut self, cx: &Cx) -> Option<IVec2> {
        let (input, lean) = (cx.input(), cx.input().direction());
        let axis = if lean.x.abs() > lean.y.abs() { IVec2::X } else { IVec2::Y };
        let held = if lean.length() < 0.5 { IVec2::ZERO } else { axis * lean.signum().as_ivec2() };
        let was_held = std::mem::replace(&mut self.held, held) != IVec2::ZERO;
        let tapped = WAYS.iter().find(|(_, keys)| input.any_pressed(keys)).map(|&(way, _)| way);
        let first = tapped.or(Some(held).filter(|&held| held != IVec2::ZERO && !was_held));
        self.repeat_in -= cx.time().unscaled_delta as f32;
        self.repeating = first.is_none() && held != IVec2::ZERO && self.repeat_in <= 0.0;
        let step = first.or(self.repeating.then_some(held))?;
        self.repeat_in = if self.repeating { Self::REPEAT } else { Self::FIRST_REPEAT };
        Some(step)
    }

    /// Whether the last step came of holding rather than pressing.
    pub fn is_repeat(&self) -> bool {
        self.repeating
    }
}
