//! The steps that the tests share.

use std::path::Path;

use copra_testing::{Finished, Launch, Session, Value, json};

/// Frames in a second. It is low so that a whole game takes few of them.
pub const SECOND: u32 = 20;

pub fn launch_with_pixels() -> Launch {
    Launch::run("shooter").args(["--fps", &SECOND.to_string(), "--seed", "1"])
}

/// A run that draws nothing, which is faster.
pub fn launch() -> Launch {
    launch_with_pixels().set("render.backend=noop")
}

/// A new process with the saved data of one that has ended.
pub fn relaunch(before: &Finished) -> Launch {
    launch().with_data_of(before)
}

pub fn title(launch: Launch) -> Session {
    let mut game = launch.start();
    game.arrive_at("title");
    game
}

/// A game that has just begun.
pub fn playing(launch: Launch) -> Session {
    let mut game = title(launch);
    game.tap("enter").arrive_at("pause");
    game
}

/// A game with no waves and a ship whose shield is spent, for a test to bring its own enemies to.
pub fn empty_arena() -> Session {
    let mut game = title(launch());
    game.tap("enter").step_until(SECOND, |game| game.has("pause"));
    let nothing = json!({ "enemy": "none", "count": 0, "path": [[0, 0]], "duration": 1 });
    game.set("arena", "waves.list", json!([nothing])).step(1);
    while game.has("dart") {
        game.destroy("dart");
    }
    game.step(3 * SECOND);
    game
}

pub fn prefab(name: &str, position: [f64; 2]) -> Value {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/prefabs/{name}.toml"));
    json!({ "prefab": file, "name": name, "position": position })
}

pub trait Script {
    /// Waits for the screen that has this node, and for its transition to end.
    fn arrive_at(&mut self, node: &str) -> &mut Self;
    fn click_on(&mut self, node: &str) -> &mut Self;
    fn taps(&mut self, keys: &[&str]) -> &mut Self;
    fn text(&mut self, node: &str) -> String;
    fn score(&mut self) -> f64;
    /// Holds a key that flies the ship up among the enemies, until the last life is lost.
    fn lose(&mut self, up: &str) -> &mut Self;
}

impl Script for Session {
    #[track_caller]
    fn arrive_at(&mut self, node: &str) -> &mut Self {
        self.step_until(5 * SECOND, |game| game.has(node));
        self.step(SECOND)
    }

    #[track_caller]
    fn click_on(&mut self, node: &str) -> &mut Self {
        let middle = self.center(node);
        self.click(middle)
    }

    #[track_caller]
    fn taps(&mut self, keys: &[&str]) -> &mut Self {
        keys.iter().fold(self, |game, key| game.tap(key))
    }

    #[track_caller]
    fn text(&mut self, node: &str) -> String {
        self.get(node, "label.text").as_str().expect("a label's text").to_owned()
    }

    #[track_caller]
    fn score(&mut self) -> f64 {
        self.number("arena", "arena.score")
    }

    #[track_caller]
    fn lose(&mut self, up: &str) -> &mut Self {
        self.step_until(120 * SECOND, |game| {
            let too_low = game.has("ship") && game.position("ship")[1] < 480.0;
            game.key(up, too_low).has("game_over")
        });
        self.step(SECOND)
    }
}
