//! The editor, driven as a user or a tool drives it.

mod control;
mod extensions;
mod gizmos;
mod harness;
mod inspector;
mod shell;
mod tree;
mod view;
