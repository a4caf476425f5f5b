//! The script engine of this build.

#[cfg(target_family = "wasm")]
pub use crate::browser::Vm;
#[cfg(not(target_family = "wasm"))]
pub use crate::quickjs::Vm;
