//! Copra's engine as a library: the scene graph, actions, components, events, input, the director,
//! scene files, assets, the draw list, replay, and the tables that plugins are given.
//!
//! It knows no window, GPU or disk. It is given a [`platform::Platform`] and opened libraries.
//! [`engine::Engine`] lists the parts.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

pub mod actions;
pub mod api;
pub mod arena;
pub mod assets;
pub mod bits;
mod buffers;
pub mod clock;
pub mod components;
pub mod config;
pub mod director;
pub mod dispatch;
pub mod display;
pub mod document;
pub mod documents;
pub mod draw;
pub mod engine;
pub mod events;
pub mod failures;
pub mod files;
mod fingerprint;
pub mod game_files;
mod hash;
pub mod ids;
pub mod input;
pub mod nodes;
pub mod overlay;
pub mod paths;
pub mod platform;
pub mod plugins;
mod processor;
pub mod profile;
pub mod reload;
pub mod replay;
pub mod scene;
pub mod scene_files;
#[cfg(test)]
mod tests;
pub mod watches;
pub mod window;
pub mod wire_checks;
