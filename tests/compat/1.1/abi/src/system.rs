//! The part of a plugin or a game that takes part in every frame. Plugins provide it.

use abi_stable::StableAbi;

use crate::events::{Event, Flow};
use crate::{Encoded, Failure, Interface, Outcome, RResult, RStr, RVec, open_set};

open_set! {
    /// A point in the life of a run. A plugin ignores those that it does not know.
    Phase {
        /// Once, after every plugin is loaded and before the first frame.
        START = 0,
        /// First in each frame: the time to inject input from a device.
        INPUT = 1,
        /// Each fixed step, of which a frame has none or several.
        FIXED_UPDATE = 2,
        /// Once a frame, before actions.
        UPDATE = 3,
        /// Once a frame, after actions, events and frees.
        LATE_UPDATE = 4,
        /// Once, when the run ends.
        STOP = 5,
        /// Drop all state, as if just loaded: a newer library takes over, or the game starts over.
        /// A plugin has had `STOP` first, and its successor gets `START`.
        FORGET = 6,
        /// For a game that has taken over from an older library: all properties are back.
        RELOAD = 7,
        /// For a plugin that has started: `copra check` or `copra bundle` looks for problems.
        CHECK = 8,
    }
}

/// The id under which a game provides its [`System`]. It is loaded only when chosen.
pub const GAME: &str = "copra.game/1";

/// Provided under the plugin's id.
#[repr(C)]
#[derive(StableAbi)]
pub struct System {
    /// A `SystemInfo` record.
    pub info: Encoded<'static>,
    /// Runs one phase.
    pub run: extern "C" fn(phase: Phase) -> Outcome,
    /// Delivers an event that no component stopped.
    pub event: extern "C" fn(event: &Event<'_>) -> RResult<Flow, Failure>,
    /// Writes a record of the reflected state.
    pub state: extern "C" fn(out: &mut RVec<u8>) -> Outcome,
    /// Changes one property of that state. Only between frames.
    pub restore: extern "C" fn(key: RStr<'_>, value: Encoded<'_>) -> Outcome,
}

impl Interface for System {
    const ID: &'static str = "copra.system/1";
}
