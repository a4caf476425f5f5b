//! The editor, driven as a user or a tool drives it.

mod assets;
mod cameras;
mod control;
mod extensions;
mod gizmos;
mod harness;
mod inspector;
mod panels;
mod play;
mod shell;
mod stage;
mod timeline;
mod tree;
#[cfg(target_os = "linux")]
mod tutorial;
mod view;
