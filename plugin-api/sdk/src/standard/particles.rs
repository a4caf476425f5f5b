//! Particle systems.
