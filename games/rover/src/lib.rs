//! Copra Rover, a drive across a desert planet.
//!
//! `assets/race.toml` is the whole screen, `assets/maps/canyon.tmx` is the course, and
//! `assets/prefabs/rover.toml` is the vehicle. This library holds the components that they name.

mod autopilot;
mod chase;
mod course;
mod crates;
mod driver;
mod hud;
mod race;
mod rover;
mod slow_motion;
mod strut;
mod triggers;

use copra::prelude::*;

#[derive(Default, Properties)]
struct RoverGame {}

impl Game for RoverGame {
    fn register(registry: &mut Registry) {
        registry
            .component::<chase::Chase>()
            .component::<course::Course>()
            .component::<crates::Crate>()
            .component::<driver::Driver>()
            .component::<hud::Hud>()
            .component::<race::Race>()
            .component::<rover::Rover>()
            .component::<slow_motion::SlowMotion>()
            .component::<strut::Strut>()
            .component::<triggers::Coin>()
            .component::<triggers::FinishLine>();
    }
}

copra::export_game!(RoverGame);
