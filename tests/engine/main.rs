//! The host and the SDK, tested through a real process and real libraries.

mod abuse;
mod actions;
mod active;
mod allocations;
mod assets;
mod bundles;
mod compat;
mod config;
mod director;
mod drawing;
mod edit_mode;
mod examples;
mod foreign;
mod input;
mod links;
mod manual;
mod nodes;
mod play_throughs;
mod plugins;
mod precedence;
mod prefabs;
mod reload;
mod replay;
mod roles;
mod saves;
mod scene_files;
mod tools;
mod user_files;
mod wayland;
mod window;
mod window_interface;

use std::path::Path;
use std::time::{Duration, Instant};

use copra_testing::{Launch, Picture, Session, Value, json};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is in the workspace")
}

#[track_caller]
fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_has(text: &str, fragments: &[&str]) {
    for fragment in fragments {
        assert!(text.contains(fragment), "no {fragment:?} in:\n{text}");
    }
}

/// A scene file of 100 by 100 units with these nodes.
fn scene(nodes: &str) -> String {
    format!("format = 1\ndesign_size = [100, 100]\nnodes = [\n{nodes}\n]\n")
}

/// The script game on a scene with these nodes.
fn script(nodes: &str) -> Launch {
    Launch::example("script").file("a.toml", scene(nodes)).set("game.scene=a.toml")
}

/// The script game, starting with one of its cases.
fn case(name: &str) -> Launch {
    Launch::example("script").set(&format!("script.case={name}"))
}

/// What the probes have written since this was last asked.
fn journal(game: &mut Session) -> Vec<String> {
    let lines = game.get("journal", "journal.lines");
    game.set("journal", "journal.lines", json!([]));
    lines.as_array().unwrap().iter().map(|line| line.as_str().unwrap().to_owned()).collect()
}

/// The events since this was last asked, each as its name and its node's.
fn events(game: &mut Session) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    game.events()
        .iter()
        .map(|event| format!("{} {}", text(&event["name"]), text(&event["node"])))
        .collect()
}

/// Has the script game do something with a `user://` path, and gives its answer or its error.
fn user_file(game: &mut Session, words: &[&str]) -> String {
    journal(game);
    let lines = journal(game.emit("", "user_file", json!(words)).step(1));
    lines.into_iter().find(|line| !line.ends_with(" on_load")).unwrap()
}

fn png(width: u32, height: u32, [r, g, b]: [u8; 3]) -> Vec<u8> {
    Picture::from_fn(width, height, |_, _| [r, g, b, 255]).to_png()
}

/// An atlas whose frames are each the whole of a 4 by 4 image.
fn atlas(image: &str, frames: &[&str]) -> String {
    let frame = |name: &&str| {
        format!(
            "<key>{name}</key><dict><key>frame</key><string>{{{{0,0}},{{4,4}}}}</string>\
             <key>offset</key><string>{{0,0}}</string><key>rotated</key><false/>\
             <key>sourceSize</key><string>{{4,4}}</string></dict>"
        )
    };
    format!(
        "<plist><dict><key>frames</key><dict>{}</dict><key>metadata</key><dict><key>format</key>\
         <integer>2</integer><key>textureFileName</key><string>{image}</string></dict></dict></plist>",
        frames.iter().map(frame).collect::<String>()
    )
}

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];
