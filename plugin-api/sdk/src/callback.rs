//! Names for the callbacks that a type may leave out, so that it is not called for them again.

use copra_abi::Phase;
use copra_abi::components::Hook;

/// A set of callbacks, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Callbacks(u64);

impl Callbacks {
    pub const DRAW: Self = Self(1 << 62);
    pub const EVENT: Self = Self(1 << 63);
    pub const UPDATES: Self = Self::of_phase(Phase::FIXED_UPDATE)
        .with(Self::of_phase(Phase::UPDATE))
        .with(Self::of_phase(Phase::LATE_UPDATE));

    pub const fn of_hook(hook: Hook) -> Self {
        Self(1 << hook.0)
    }

    pub const fn of_phase(phase: Phase) -> Self {
        Self(1 << (32 + phase.0))
    }

    pub const fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub const fn has(self, all: Self) -> bool {
        self.0 & all.0 == all.0
    }
}
