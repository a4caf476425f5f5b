//! The part of a plugin or a game that takes part in every frame. Plugins provide it.

use abi_stable::StableAbi;

use crate::events::{Event, Flow};
use crate::{Encoded, Failure, Interface, Outcome, RResult, RVec, open_set};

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
    }
}

/// The id under which a game provides its [`System`]. It is loaded only when chosen.
pub const GAME: &str = "copra.game/1";

/// Provided under the plugin's id.
#[repr(C)]
#[derive(StableAbi)]
pub struct System {
    /// The schema of the plugin's table in the config.
    pub config_schema: Encoded<'static>,
    /// Runs one phase.
    pub run: extern "C" fn(phase: Phase) -> Outcome,
    /// Delivers an event that no component stopped.
    pub event: extern "C" fn(event: &Event<'_>) -> RResult<Flow, Failure>,
    /// Writes a record of the reflected state.
    pub state: extern "C" fn(out: &mut RVec<u8>) -> Outcome,
}

impl Interface for System {
    const ID: &'static str = "copra.system/1";
}
