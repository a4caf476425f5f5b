//! Plays a game in a browser. The JavaScript in `page` downloads the files, loads each plugin into
//! this module's memory, and calls `Game` for each frame.

#![cfg(target_family = "wasm")]

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

mod browser;
mod files;
mod game;
mod logging;
mod modules;
mod page;
mod recording;
mod reload;
mod setup;
mod window;
