//! Named actions, players and single gamepads: the interfaces of Copra's `input` plugin.
//!
//! Start from [`InputExt`], which gives `cx.anyone()`, `cx.player(2)` and `cx.pad(1)`. The clients
//! [`InputActions`] and [`Pads`] have everything else. Players and pads are numbered from 1.

#![deny(missing_docs)]

mod actions;
mod binding;
mod components;
mod pads;
mod polling;
mod touch;

pub use actions::*;
pub use binding::{Binding, Device, Direction};
pub use components::*;
pub use pads::*;
pub use polling::{InputExt, Pad, Player};
pub use touch::*;
