//! Input, as it stands for the whole of a frame.

use abi_stable::StableAbi;

use crate::{ByValue, Encoded, Host, Interface, Key, NodeId, Outcome, RVec, flags, open_set};

flags! {
    /// What a key or button is doing. A tap within one frame is both pressed and released.
    KeyState {
        /// It is held.
        DOWN = 1,
        /// It went down in this frame.
        PRESSED = 2,
        /// It came up in this frame.
        RELEASED = 4,
    }
}

open_set! {
    /// A pair of continuous values.
    Axis {
        /// Where the mouse or the last touch is, in scene units.
        POINTER = 0,
        /// Lines scrolled in this frame; y is positive away from the user.
        WHEEL = 1,
        /// The gamepad's left stick, from -1 to 1, y up.
        LEFT_STICK = 2,
        /// The gamepad's right stick.
        RIGHT_STICK = 3,
        /// The gamepad's left and right triggers, from 0 to 1.
        TRIGGERS = 4,
    }
}

/// A finger on the screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Touch {
    /// The same for as long as the finger is down. The mouse is pointer 0.
    pub pointer: u32,
    /// In scene units.
    pub position: [f32; 2],
}

/// `copra.input/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct Input {
    /// The state of a key, or of a mouse or gamepad button.
    pub key: extern "C" fn(host: Host, key: Key) -> KeyState,
    /// The value of an axis.
    pub axis: extern "C" fn(host: Host, axis: Axis) -> ByValue<[f32; 2]>,
    /// Lists the fingers that are down.
    pub touches: extern "C" fn(host: Host, out: &mut RVec<Touch>),
    /// Queues a `RawInput` record as if from the window, for the next input phase.
    pub inject: extern "C" fn(host: Host, input: Encoded<'_>) -> Outcome,
    /// Makes `node` the only one to follow a pointer that is down. Others get `PointerCancel`.
    pub capture: extern "C" fn(host: Host, pointer: u32, node: NodeId) -> Outcome,
}

impl Interface for Input {
    const ID: &'static str = "copra.input/1";
}
