//! The editor on a game in Rust, with the real cargo.

use std::time::{Duration, Instant};

use copra_testing::{Launch, Session, Value, json};

use crate::assert_has;
use crate::project::Project;

/// Sends a request, and waits for all that it sets off.
#[track_caller]
pub fn ask(editor: &mut Session, request: Value) -> Value {
    let result = editor.request(&request);
    editor.request(&json!({ "type": "settle" }));
    result
}

fn text_of(editor: &mut Session, name: &str) -> String {
    ask(editor, json!({ "type": name })).to_string()
}

#[track_caller]
fn wait_until(editor: &mut Session, is_so: impl Fn(&mut Session) -> bool) {
    let began = Instant::now();
    while !is_so(editor) {
        assert!(began.elapsed() < Duration::from_secs(900), "{}", text_of(editor, "console"));
        std::thread::sleep(Duration::from_millis(200));
    }
}

fn in_game(editor: &mut Session, request: Value) -> Value {
    ask(editor, json!({ "type": "game", "request": request }))
}

fn paddle_x(editor: &mut Session) -> f64 {
    let x = in_game(editor, json!({ "type": "get", "node": "paddle", "property": "position.x" }));
    x.as_f64().unwrap().round()
}

#[test]
fn a_game_in_rust_is_built_shown_played_rewound_saved_as_a_test_and_exported() {
    let project = Project::new("edited", &[]);
    project.remove_game_library("edited");
    let launch = project.copra("edit").args(["--headless", "--set=render.backend=noop"]);
    let editor = &mut launch.start();
    let has_built =
        |editor: &mut Session| ask(editor, json!({ "type": "stage" }))["building"] == false;
    let speed = json!({ "type": "stage", "request": { "type": "get", "node": "paddle", "property": "paddle.speed" } });
    wait_until(editor, |editor| editor.try_request(&speed).is_ok() && has_built(editor));
    assert_eq!(text_of(editor, "problems"), "[]");

    // An error leads to its line, and the scene goes on showing with the last build.
    let field = "    speed: f32,\n";
    project.edit("src/paddle.rs", field, "    speed: f32,\n    grip: f33,\n");
    wait_until(editor, |editor| text_of(editor, "console").contains("f33") && has_built(editor));
    assert_has(&text_of(editor, "console"), &[r#""file":"src/paddle.rs""#, r#""line":11"#]);
    assert_eq!(editor.request(&speed), 640.0);
    ask(editor, json!({ "type": "command", "title": "Play" }));
    assert_has(&text_of(editor, "notices"), &["The game cannot start", "does not build"]);
    project.edit("src/paddle.rs", "f33", "f32");
    let grip = json!({ "type": "get", "node": "paddle", "property": "paddle.grip" });
    wait_until(editor, |editor| has_built(editor) && editor.try_request(&grip).is_ok());

    editor.set("paddle", "paddle.speed", json!(300));
    ask(editor, json!({ "type": "command", "title": "Play" }));
    in_game(
        editor,
        json!({ "type": "input", "input": { "type": "key", "key": "right", "down": true } }),
    );
    in_game(editor, json!({ "type": "step", "frames": 20 }));
    assert_eq!(paddle_x(editor), 500.0);
    ask(editor, json!({ "type": "rewind", "frame": 8 }));
    assert_eq!(paddle_x(editor), 440.0);

    ask(editor, json!({ "type": "save_test", "name": "to-the-right" }));
    ask(editor, json!({ "type": "export", "output": "export/a.copra", "debug": true }));
    let notices = text_of(editor, "notices");
    assert!(!notices.contains("true"), "{notices}");
    let mut bundle = Launch::run(project.folder.join("export/a.copra")).start();
    assert_eq!(bundle.get("paddle", "paddle.speed"), 300.0);

    let test = ["test", "--test", "to-the-right"];
    assert_has(&project.cargo(&test), &["1 passed"]);
    project.edit("assets/main.toml", "speed = 300", "speed = 301");
    assert_has(&project.try_cargo(&test, &[]).1, &["differs from the recording", "1 failed"]);
}
