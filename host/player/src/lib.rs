//! Plays a Copra game on a desktop: the window, the disk, bundles, native libraries and threads.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

pub mod bundle;
pub mod console;
mod data_folder;
pub mod desktop;
mod environment;
pub mod file_system;
pub mod interrupt;
mod line_file;
pub mod logging;
pub mod paths;
pub mod plugins;
pub mod program;
pub mod project;
pub mod run;
pub mod setup;
pub mod standalone;
pub mod temp_folder;
