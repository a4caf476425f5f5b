//! Transitions, loading, multiplex layers and timelines, through a running engine.

mod loading;
mod manual;
mod multiplex;
mod timelines;
mod transitions;

use copra_testing::{Launch, Session, Value, json};

const RED: [u8; 3] = [200, 0, 0];
const BLUE: [u8; 3] = [0, 0, 200];

/// A scene file of 200 by 100.
fn scene(background: [u8; 3], nodes: Value) -> String {
    let scene =
        json!({ "format": 1, "design_size": [200, 100], "background": background, "nodes": nodes });
    format!("{scene:#}")
}

/// `next.toml`: a blue scene with a node named `next`.
const NEXT: &str = "format = 1
design_size = [200, 100]
background = [0, 0, 200]
nodes = [{ name = 'next' }]
";

/// A red scene with these nodes, at 64 frames a second.
fn launch(nodes: Value) -> Launch {
    let launch = Launch::run("scene.json").file("scene.json", scene(RED, nodes));
    launch.file("next.toml", NEXT).args(["--fps", "64"])
}

/// The example game, which starts in a red scene.
fn example() -> Launch {
    let launch = Launch::example("scene_flow").file("first.json", scene(RED, json!([])));
    launch
        .set("game.scene=\"first.json\"")
        .file("next.toml", NEXT)
        .args(["--fps", "64", "--size", "200x100"])
}

/// The names of the events at a node since the last call.
fn events_at(game: &mut Session, node: &str) -> Vec<String> {
    let events = game.events().into_iter().filter(|event| event["node"] == node);
    events.map(|event| event["name"].as_str().unwrap().to_owned()).collect()
}
