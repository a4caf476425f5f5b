//! Masks, progress timers, cameras, render targets, materials and grid effects.

mod camera;
mod grid;
mod material;
mod reveal;
mod streak;
mod target;

pub use camera::*;
pub use grid::*;
pub use material::*;
pub use reveal::*;
pub use streak::*;
pub use target::*;
