//! The config's `physics` table.

use copra::prelude::*;

use crate::solver;

#[derive(Properties)]
pub struct Config {
    /// The solver: `rapier`, `arcade`, or any other that is installed.
    #[property(default = solver::DEFAULT_BACKEND.to_owned())]
    pub backend: String,
    /// The acceleration of free fall, in units a second squared.
    #[property(default = vec2(0.0, -980.0))]
    pub gravity: Vec2,
    /// How many design units make a metre. It scales the solver's tolerances and nothing else.
    #[property(default = 100.0)]
    pub units_per_meter: f32,
    /// Fixed steps a second.
    #[property(default = 60.0)]
    pub rate: f32,
    /// Draws colliders and joints over the scene.
    pub debug: bool,
}
