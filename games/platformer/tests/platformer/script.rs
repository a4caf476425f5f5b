//! The steps that the tests share. Places are in tiles, as in `art/level.py`.

use copra_testing::{Launch, Session, assert_near, json};

pub const TILE: f64 = 16.0;
/// Frames in a second. Each is one fixed step.
pub const SECOND: u32 = 60;

pub fn launch(backend: &str) -> Launch {
    Launch::run("platformer").set(&format!("physics.backend={backend}"))
}

/// A game that has just begun, and draws nothing.
pub fn begin(backend: &str) -> Session {
    let mut game = launch(backend).set("render.backend=noop").args(["--fps", "60"]).start();
    game.step(2);
    game
}

pub trait Script {
    fn x(&mut self) -> f64;
    fn y(&mut self) -> f64;
    fn on_ground(&mut self) -> bool;
    fn text(&mut self, node: &str) -> String;
    fn put(&mut self, x: f64, y: f64) -> &mut Self;
    /// Holds the right arrow until the player is past `x`, and leaves it held.
    fn run_to(&mut self, x: f64) -> &mut Self;
    fn stop(&mut self) -> &mut Self;
    fn land(&mut self) -> &mut Self;
    /// Holds the jump key until the player has landed.
    fn jump(&mut self) -> &mut Self;
    fn assert_stands_at(&mut self, y: f64) -> &mut Self;
}

impl Script for Session {
    fn x(&mut self) -> f64 {
        self.position("player")[0] / TILE
    }

    fn y(&mut self) -> f64 {
        self.position("player")[1] / TILE
    }

    fn on_ground(&mut self) -> bool {
        self.get("player", "character.on_ground") == true
    }

    fn text(&mut self, node: &str) -> String {
        self.get(node, "label.text").as_str().expect("a label's text").to_owned()
    }

    fn put(&mut self, x: f64, y: f64) -> &mut Self {
        self.set("player", "position", json!([x * TILE, y * TILE])).step(2)
    }

    #[track_caller]
    fn run_to(&mut self, x: f64) -> &mut Self {
        self.key("right", true).step_until(6 * SECOND, |game| game.x() >= x);
        self
    }

    fn stop(&mut self) -> &mut Self {
        self.key("right", false).step(SECOND / 4)
    }

    #[track_caller]
    fn land(&mut self) -> &mut Self {
        self.step_until(2 * SECOND, Self::on_ground);
        self
    }

    #[track_caller]
    fn jump(&mut self) -> &mut Self {
        self.key("space", true).step(2).land().key("space", false).step(1)
    }

    #[track_caller]
    fn assert_stands_at(&mut self, y: f64) -> &mut Self {
        assert_near(self.y(), y, 0.02);
        assert!(self.on_ground());
        self
    }
}
