//! Drives the rover as a player would.

mod race;
mod vehicle;

use copra_testing::{Launch, Session, json};

/// Frames in a second. Physics takes 60 steps in it, whatever this is.
const SECOND: u32 = 20;

fn launch_with_pixels() -> Launch {
    Launch::run("rover").args(["--fps", &SECOND.to_string(), "--seed", "1"])
}

/// A run that draws nothing, which is faster.
fn launch() -> Launch {
    launch_with_pixels().set("render.backend=noop")
}

/// A rover at rest on the start, waiting for the player.
fn at_the_start() -> Session {
    let mut game = launch().start();
    game.set("rover", "driver.autopilot", json!(false)).step(SECOND);
    game
}

/// How far the rover is from the start.
fn distance(game: &mut Session) -> f64 {
    game.position("chassis")[0]
}
