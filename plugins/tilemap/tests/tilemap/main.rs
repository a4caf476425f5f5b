//! The tile map plugin, through a running engine.

mod culling;
mod drawing;
mod files;
mod fixture;
mod queries;
