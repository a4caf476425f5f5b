//! Plays the game as a player would, on boards that are laid out for the purpose.

mod controls;
mod rules;

use copra_testing::{Launch, Session, Value, json};

type Cell = [usize; 2];

/// Frames in a second.
const SECOND: u32 = 20;
const KINDS: [&str; 6] = ["ruby", "amber", "citrine", "emerald", "sapphire", "amethyst"];
/// Amethysts which the swap of `MOVE` lines up.
const ALMOST_A_ROW: [Cell; 3] = [[0, 0], [1, 0], [3, 0]];
const MOVE: [Cell; 2] = [[3, 0], [2, 0]];

fn launch() -> Launch {
    Launch::run("jewels").args(["--fps", &SECOND.to_string()]).set("render.backend=noop")
}

/// Rows in which no swap matches, but for amethysts in these cells.
fn rows_with(amethysts: &[Cell]) -> Value {
    let kind = |x, y| KINDS[if amethysts.contains(&[x, y]) { 5 } else { (x + 2 * y) % 5 }];
    (0..8).map(|y| (0..8).map(|x| kind(x, y)).collect::<Value>()).collect()
}

fn start_with(launch: Launch, rows: Value) -> Session {
    let mut game = launch.start();
    game.step(1).set("board", "board.kinds", rows);
    settle(&mut game);
    game
}

fn one_move_from_a_match() -> Session {
    start_with(launch(), rows_with(&ALMOST_A_ROW))
}

fn settle(game: &mut Session) {
    game.step(1).step_until(30 * SECOND, |game| game.get("board", "board.phase") == "waiting");
}

fn point([x, y]: Cell) -> [f64; 2] {
    [395.0 + 70.0 * x as f64, 75.0 + 70.0 * y as f64]
}

fn play(game: &mut Session, [a, b]: [Cell; 2]) {
    settle(game.click(point(a)).click(point(b)));
}

fn shown(game: &mut Session, label: &str) -> u32 {
    game.get(label, "label.text").as_str().unwrap().parse().unwrap()
}

/// The details of each event of this name since events were last asked for.
fn events(game: &mut Session, name: &str) -> Vec<Value> {
    let named = game.events().into_iter().filter(|event| event["name"] == json!(name));
    named.map(|event| event["data"].clone()).collect()
}
