//! The tile map plugin, through a running engine.

mod blending;
mod culling;
mod drawing;
mod files;
mod fixture;
mod parallax;
mod queries;
mod zooming;
