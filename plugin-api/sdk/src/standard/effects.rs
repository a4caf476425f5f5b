//! Masks, progress timers, cameras, render targets, materials and grid effects.
