//! The process that shows the scene, and what becomes of the editor when that fails.

use std::fs;
use std::process::Command;

use copra_testing::{Value, json};

use crate::harness::Driver;

const SCENE: &str = "format = 1\n\n[[nodes]]\nname = \"a\"\ncomponents = [{ type = \"gone\" }]\n";

fn stage(editor: &mut Driver) -> Value {
    editor.settle().request(json!({ "type": "stage" }))
}

fn shown(editor: &mut Driver, node: &str, property: &str) -> Value {
    let request = json!({ "type": "get", "node": node, "property": property });
    editor.request(json!({ "type": "stage", "request": request }))
}

#[track_caller]
fn wait_for(editor: &mut Driver, is_it: impl Fn(&Value) -> bool) {
    editor.wait_until(|editor| is_it(&stage(editor)));
}

#[cfg(unix)]
#[test]
fn a_stage_that_crashes_or_hangs_is_replaced_and_no_work_is_lost() {
    let mut editor = Driver::scene(SCENE);
    for (z, signal) in [(1, "-KILL"), (2, "-STOP")] {
        let process = stage(editor.command("Restart Scene View").set(
            "a",
            "rotation",
            json!(10 * z),
        ))["process"]
            .take();
        assert!(
            Command::new("kill").args([signal, &process.to_string()]).status().unwrap().success()
        );
        editor.set("a", "z", json!(z));
        wait_for(&mut editor, |stage| stage["process"] != process && stage["state"] == "ready");
        assert_eq!(
            [shown(&mut editor, "a", "z"), shown(&mut editor, "a", "rotation")],
            [json!(z), json!(10.0 * f64::from(z))]
        );
    }
    assert_eq!(editor.command("Undo").get("a", "z"), 1);
}

#[cfg(unix)]
#[test]
fn a_stage_that_keeps_crashing_goes_on_without_the_games_code() {
    let script = "import { Component, component } from 'copra';\n@component('gone') export class A extends Component {}";
    let config = "[game]\nscene = 'assets/a.toml'\n";
    let mut editor = Driver::project(&[
        ("config.toml", config),
        ("assets/a.toml", SCENE),
        ("scripts/a.ts", script),
    ]);
    let is_left_out = |editor: &mut Driver| {
        editor.request(json!({ "type": "console" })).to_string().contains("no component type")
    };
    assert!(!is_left_out(&mut editor));
    for _ in 0..2 {
        let process = stage(&mut editor)["process"].take();
        assert!(
            Command::new("kill").args(["-KILL", &process.to_string()]).status().unwrap().success()
        );
        wait_for(&mut editor, |stage| stage["process"] != process);
    }
    assert!(stage(&mut editor)["state"] == "without_code" && is_left_out(&mut editor));
    assert!(stage(editor.click("Try again"))["state"] == "ready" && !is_left_out(&mut editor));
}

#[test]
fn a_config_with_an_error_stops_the_stage_only_until_it_is_mended() {
    let mut editor = Driver::scene(SCENE);
    let config = editor.read("config.toml");
    fs::write(editor.path("config.toml"), format!("{config}oops\n")).unwrap();
    wait_for(&mut editor, |stage| stage["state"] == "failed");
    let console = editor.shot("stage-failed").request(json!({ "type": "console" }));
    assert_eq!(
        (&console[0]["file"], &console[0]["line"]),
        (&json!("config.toml"), &json!(3)),
        "{console}"
    );

    fs::write(
        editor.path("config.toml"),
        format!("{config}[display]\ndesign_size = [64, 48]\n[gone]\n"),
    )
    .unwrap();
    wait_for(&mut editor, |stage| stage["state"] == "ready");
    assert_eq!(shown(&mut editor, "", "size"), json!([64.0, 48.0]));
}

#[test]
fn a_missing_component_is_in_the_console_until_it_is_removed() {
    let mut editor = Driver::scene(SCENE);
    let console = editor.request(json!({ "type": "console" }));
    assert_eq!((&console[0]["file"], &console[0]["line"]), (&json!("scene.toml"), &json!(5)));
    editor.request(json!({ "type": "destroy", "node": "a" }));
    assert_eq!(editor.settle().request(json!({ "type": "console" })), json!([]));
}

#[test]
fn a_component_is_missing_once_its_script_is_deleted() {
    let script = "import { Component, component } from 'copra';
        @component('gone') export class Gone extends Component {}";
    let mut editor = Driver::project(&[
        ("config.toml", ""),
        ("assets/scene.toml", SCENE),
        ("scripts/gone.ts", script),
        ("scripts/other.ts", ""),
    ]);
    let first = stage(&mut editor)["process"].take();
    assert_eq!(editor.request(json!({ "type": "problems" })), json!([]));
    fs::remove_file(editor.path("scripts/gone.ts")).unwrap();
    wait_for(&mut editor, |stage| stage["process"] != first && stage["state"] == "ready");
    let console = editor.request(json!({ "type": "console" })).to_string();
    assert!(console.contains("no component type") && !console.contains("restart"), "{console}");
}
