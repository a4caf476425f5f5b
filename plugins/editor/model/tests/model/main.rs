//! The editor's model, on real folders.

mod files;
mod nodes;
mod prefabs;
mod random;
mod samples;
mod saving;
mod support;
mod text;
