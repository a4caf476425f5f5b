//! The input plugin in a real engine.

mod actions;
mod options;
mod pads;
mod rebinding;
mod saving;
mod touch;

use copra_testing::{Launch, Session, Value, json};

const CONFIG: &str = r#"
[input.actions]
jump = ["space", "pad_south", "mouse_right", "wheel_up"]
left = ["a", "left_stick_left"]
right = ["d", "left_stick_right"]
down = ["s", "left_stick_down"]
up = ["w", "left_stick_up"]
brake = ["pad_left_trigger"]
accelerate = ["left_shift", "pad_right_trigger"]

[input.axes]
move = { left = "left", right = "right", down = "down", up = "up" }
throttle = { negative = "brake", positive = "accelerate" }

[input.players.2]
jump = ["enter"]
left = ["left"]
"#;

const REST: [f64; 2] = [0.0; 2];

fn launch_with(config: &str) -> Launch {
    let launch = Launch::example("input_probe").file("game.toml", config);
    launch.args(["--config", "game.toml"]).set("render.backend=noop")
}

fn launch() -> Launch {
    launch_with(CONFIG)
}

/// Starts a run whose events are noted.
fn start(launch: Launch) -> Session {
    let mut game = launch.start();
    game.events();
    game
}

/// Has the game make a call, which takes a frame, and gives its answer.
fn call(game: &mut Session, method: &str, arguments: Value) -> Value {
    game.emit("", &format!("call {method}"), arguments).step(1).game()["answer"].take()
}

fn bindings(game: &mut Session, of: &str) -> Value {
    call(game, "bindings", json!({}))[of].take()
}

/// The details of the events with one name since events were last asked for.
fn events(game: &mut Session, name: &str) -> Vec<Value> {
    let named = game.events().into_iter().filter(|event| event["name"] == name);
    named.map(|mut event| event["data"].take()).collect()
}

/// One key of what the game sees, for anyone and for each of the two players.
fn seen(game: &mut Session, key: &str) -> Value {
    let seen = game.game();
    json!([seen["anyone"][key], seen["players"][0][key], seen["players"][1][key]])
}

fn focus(game: &mut Session, focused: bool) -> &mut Session {
    game.input(json!({ "type": "focus", "focused": focused })).step(1)
}
