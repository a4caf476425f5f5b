//! The table behind an interface that one plugin offers to others.

use abi_stable::StableAbi;

use crate::{Encoded, Outcome, RVec};

/// Provided under the interface's own id, such as `copra.audio/1`.
#[repr(C)]
#[derive(StableAbi)]
pub struct Service {
    /// The provider's own, passed back to `call`.
    pub state: usize,
    /// A list of `Method` records. A caller compares it with its own before the first call.
    pub signature: Encoded<'static>,
    /// Calls the method at that place in `signature` with a list of arguments.
    pub call: extern "C" fn(
        state: usize,
        method: u32,
        arguments: Encoded<'_>,
        out: &mut RVec<u8>,
    ) -> Outcome,
}
