//! `copra.input/1`.

use copra::records::RawInput;
use copra::{Wire, bail};
use copra_abi::input::{Axis, Input, KeyState, Touch};
use copra_abi::{ByValue, Encoded, Host, Key, NodeId, Outcome, RVec};

use super::{guard, quiet};

pub static INPUT: Input = Input { key, axis, touches, inject, capture };

extern "C" fn key(host: Host, key: Key) -> KeyState {
    quiet(host, KeyState(0), |engine| engine.input.borrow().key(key))
}

extern "C" fn axis(host: Host, axis: Axis) -> ByValue<[f32; 2]> {
    ByValue(quiet(host, [0.0; 2], |engine| engine.input.borrow().axis(axis).into()))
}

extern "C" fn touches(host: Host, out: &mut RVec<Touch>) {
    quiet(host, (), |engine| {
        let input = engine.input.borrow();
        let touches = input.pointers.touches.iter().filter(|_| !input.held_back);
        out.extend(
            touches.map(|&(pointer, position)| Touch { pointer, position: position.into() }),
        );
    });
}

extern "C" fn inject(host: Host, input: Encoded<'_>) -> Outcome {
    guard(host, |engine| {
        let raw = Wire::from(input).decode()?;
        // A drop lets the game read the file, which is for the player to allow.
        if matches!(raw, RawInput::DropFile { .. }) {
            bail!("only the player can drop a file");
        }
        engine.input.borrow_mut().queue.push(raw);
        Ok(())
    })
}

extern "C" fn capture(host: Host, pointer: u32, node: NodeId) -> Outcome {
    guard(host, |engine| engine.input.borrow_mut().capture_pointer(engine.screen(), pointer, node))
}
