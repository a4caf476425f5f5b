//! Actions: changes over time that a node runs, built from small functions and combined.
//! Each function is the action of the same `type` in scene files. Durations are seconds.

mod build;
mod run;

pub use build::*;
pub use run::RunningAction;
