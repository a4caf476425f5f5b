//! Playing, the console, rewinding and exporting.

use std::fs;
use std::path::{Path, PathBuf};

use copra_testing::{Launch, Value, json};

use crate::harness::Driver;

const SCENE: &str = r#"format = 1
background = [30, 40, 70]

[[nodes]]
name = "hero"
position = [100, 200]
size = [40, 40]
color = [250, 180, 60]
components = [{ type = "color_layer" }, { type = "walker", speed = 60 }]
"#;

const WALKER: &str = r#"import { Component, component, input, property } from "copra";

@component("walker")
export class Walker extends Component {
  @property speed = 0;
  @property limit = 1000;

  update(dt: number) {
    this.node.x += this.speed * dt;
    if (input.down("up")) this.node.y += 1;
    if (this.node.x > this.limit) throw new Error("too far");
  }
}
"#;

fn walker() -> Driver {
    let config = "[game]\nscene = \"assets/main.toml\"\n";
    Driver::project(&[
        ("config.toml", config),
        ("assets/main.toml", SCENE),
        ("scripts/walker.ts", WALKER),
    ])
}

impl Driver {
    #[track_caller]
    fn game(&mut self, request: Value) -> Value {
        let result = self.request(json!({ "type": "game", "request": request }));
        self.settle();
        result
    }

    #[track_caller]
    fn play_frames(&mut self, frames: u32) -> &mut Self {
        self.game(json!({ "type": "step", "frames": frames }));
        self
    }

    fn hero(&mut self) -> [f64; 2] {
        let place = self.game(json!({ "type": "get", "node": "hero", "property": "position" }));
        serde_json::from_value::<[f64; 2]>(place).unwrap().map(f64::round)
    }

    fn hold_up(&mut self) -> &mut Self {
        self.game(
            json!({ "type": "input", "input": { "type": "key", "key": "up", "down": true } }),
        );
        self
    }

    fn rewind(&mut self, frame: u32) -> &mut Self {
        self.request(json!({ "type": "rewind", "frame": frame }));
        self.settle()
    }

    fn play_status(&mut self) -> Value {
        self.request(json!({ "type": "play_status" }))
    }
}

#[test]
fn the_game_plays_unsaved_texts_takes_edits_and_shows_its_live_nodes() {
    let mut editor = walker();
    editor.set("hero", "position", json!([0, 200])).click("Toolbar/Play").play_frames(30);
    assert_eq!(editor.hero(), [30.0, 200.0]);
    editor.set("hero", "walker.speed", json!(120)).click("Toolbar/Pause").click("Toolbar/Step");
    assert_eq!(
        (editor.hero(), editor.play_status()["state"].take()),
        ([32.0, 200.0], json!("paused"))
    );

    editor.click("Documents/Game").click("Game/hero").fill("Game/Speed", "600").shot("play-live");
    assert_eq!(editor.command("Step").hero(), [42.0, 200.0]);
    assert_eq!(editor.get("hero", "walker.speed"), 120, "a live change reaches no document");
    assert_eq!(editor.read("assets/main.toml"), SCENE);
    editor.click("Toolbar/Stop");
    assert_eq!(editor.play_status()["length"], 32);
}

#[test]
fn a_rewind_repeats_the_input_and_the_edits_and_playing_on_replaces_the_rest() {
    let mut editor = walker();
    editor.command("Play").play_frames(20).hold_up().play_frames(20);
    editor.set("hero", "walker.speed", json!(120)).command("Save").play_frames(20);
    assert_eq!(editor.hero(), [180.0, 240.0]);
    assert_eq!(editor.rewind(50).hero(), [160.0, 230.0]);
    assert_eq!(editor.command("Step").hero(), [162.0, 231.0]);

    let [left, top, width, height] = editor.rect("Rewind");
    editor.click_at([left + width / 2.0, top + height / 2.0]).shot("play-rewound");
    assert_eq!(editor.hero(), [130.0, 210.0]);
    assert!(editor.picture().count(|color| color == [250, 180, 60]) > 100, "the frame shows");

    // The key is no longer held, and the speed is the document's.
    editor.command("Play").play_frames(5);
    let status = editor.play_status();
    assert_eq!(
        (editor.hero(), &status["length"], &status["edits"]),
        ([140.0, 210.0], &json!(35), &json!([30]))
    );
    assert_eq!(editor.command("Stop").rewind(33).hero(), [136.0, 210.0]);
}

#[test]
fn a_failure_leads_to_its_line_and_to_the_frame_before() {
    let mut editor = walker();
    editor.set("hero", "walker.limit", json!(110.5)).command("Play");
    let step = json!({ "type": "game", "request": { "type": "step", "frames": 60 } });
    assert!(editor.session.try_request(&step).unwrap_err().contains("too far"));
    assert_eq!(editor.settle().play_status()["failure"]["frame"], 11);
    editor.command("Go to Just Before the Failure").shot("play-failure");
    assert_eq!(editor.hero(), [110.0, 200.0]);

    let console = editor.request(json!({ "type": "console" }));
    let error = console.as_array().unwrap().iter().find(|entry| entry["level"] == "error").unwrap();
    assert_eq!((&error["file"], &error["line"]), (&json!("scripts/walker.ts"), &json!(11)));
    let first_line = error["text"].as_str().unwrap().lines().next().unwrap();
    assert_eq!(editor.click(first_line).text(), WALKER);
}

#[test]
fn a_changed_value_shows_the_path_that_the_selected_node_would_have_taken() {
    let mut editor = walker();
    editor.command("Play").hold_up().play_frames(100).command("Pause").select(&["hero"]);
    assert_eq!(editor.play_status()["predicted_path"], Value::Null);
    let status = editor.set("hero", "walker.speed", json!(180)).shot("play-path").play_status();
    let end = |path: &str| [0, 1].map(|axis| status[path][99][axis].as_f64().unwrap().round());
    assert_eq!([end("recorded_path"), end("predicted_path")], [[200.0, 300.0], [400.0, 300.0]]);

    let [x, y] = editor.centre("Inspector/Speed");
    let dragged = editor.hold_between([x, y], [x + 40.0, y]).settle().play_status();
    assert!(dragged["predicted_path"][99][0].as_f64() > Some(401.0), "{dragged}");
}

#[test]
fn a_play_that_is_saved_as_a_test_passes_until_the_game_behaves_differently() {
    let mut editor = walker();
    editor
        .command("Play This Scene")
        .hold_up()
        .play_frames(10)
        .command("Save Play as Test…")
        .shot("play-test");
    editor.fill("Name of the test", "../up").fill("Name of the test", "up");
    assert!(editor.read("tests/up.test.ts").contains(".step(10)"));
    let project = editor.path("");
    let test = || Launch::command(["test"]).arg(&project).finish();
    test().succeeded();
    fs::write(editor.path("scripts/walker.ts"), WALKER.replace("y += 1", "y += 2")).unwrap();
    let failed = test();
    assert!(
        failed.status == Some(1)
            && (failed.stdout + &failed.stderr).contains("differs from the recording")
    );
}

#[test]
fn a_game_that_cannot_start_says_why_and_the_scene_can_still_be_edited() {
    let mut editor = walker();
    fs::write(editor.path("scripts/walker.ts"), "let broken = ;").unwrap();
    let status = editor.command("Play").play_status();
    assert_eq!((&status["state"], &status["length"]), (&json!("stopped"), &Value::Null));
    let notices = editor.request(json!({ "type": "notices" })).to_string();
    assert!(
        notices.contains("The game cannot start") && notices.contains("walker.ts:1"),
        "{notices}"
    );
    assert_eq!(editor.set("hero", "z", json!(2)).get("hero", "z"), 2);
}

#[test]
fn an_export_saves_the_documents_and_writes_a_game_that_plays_without_the_editor() {
    let mut editor = walker();
    editor.set("hero", "position", json!([7, 8])).command("Export…").shot("export");
    editor.fill("Export to", "export/game.zip").click("Export");
    assert!(
        editor.widgets().iter().any(|it| it["label"].as_str().unwrap().contains("ends in .copra"))
    );
    editor.fill("Export to", "export/game.copra").click("Export").shot("exported");
    assert!(!editor.press("escape").has("Export to"));
    assert_eq!(Launch::run(editor.path("export/game.copra")).start().position("hero"), [7.0, 8.0]);

    editor.request(json!({ "type": "export", "output": "export/alone", "standalone": true }));
    let plugins = fs::read_dir(editor.settle().path("export/alone/plugins")).unwrap();
    let plugins =
        format!("{:?}", plugins.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>());
    assert!(plugins.contains("script") && !plugins.contains("editor"), "{plugins}");
}

fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut inside = folder.read_dir().ok()?.map(|entry| entry.unwrap().path());
    inside.find_map(|path| if path.ends_with(name) { Some(path) } else { find_file(&path, name) })
}

/// A play of the walker as another machine would send it: the key is held from frame 11 to 30.
fn recorded_elsewhere(editor: &Driver) -> PathBuf {
    let file = editor.session.folder().join("report.jsonl");
    let mut game = Launch::run(editor.path("")).arg("--record").arg(&file).start();
    game.step(10).key("up", true).step(20).key("up", false);
    let _ = game.try_request(&json!({ "type": "step", "frames": 30 }));
    game.finish();
    let text = fs::read_to_string(&file).unwrap().replace('\n', "\r\n");
    fs::write(&file, format!("\u{feff}{}", text.trim_end())).unwrap();
    file
}

#[test]
fn a_recording_from_elsewhere_opens_at_its_failure_and_is_rewound() {
    let mut editor = walker();
    editor.set("hero", "walker.limit", json!(140.5)).command("Save");
    let file = recorded_elsewhere(&editor);
    editor.command("Open Recording…").click("Parent folder").click("report.jsonl");
    let status = editor.shot("play-open").click("Open").shot("play-opened").play_status();
    assert_eq!((&status["state"], &status["failure"]["frame"]), (&json!("rewound"), &json!(41)));
    assert!(editor.request(json!({ "type": "console" })).to_string().contains("too far"));
    assert_eq!(editor.command("Go to Just Before the Failure").hero(), [140.0, 220.0]);
    assert_eq!(editor.rewind(20).hero(), [120.0, 210.0]);
    assert_eq!(editor.command("Play").play_frames(5).hero(), [125.0, 210.0]);

    // With another speed, the game no longer does what the recording says.
    editor.command("Stop").set("hero", "walker.speed", json!(30)).command("Save");
    editor.session.drop_file(file).step(1);
    let failure = editor.settle().play_status()["failure"].take();
    assert!(failure["message"].as_str().unwrap().contains("report.jsonl:"), "{failure}");
    assert_eq!(editor.rewind(40).hero(), [120.0, 220.0]);
}

#[test]
fn a_players_recording_of_the_shipped_game_is_rewound_and_its_finger_is_lifted_to_play_on() {
    let mut editor = walker();
    let script = WALKER.replace(r#"input.down("up")"#, "input.touches.length > 0");
    fs::write(editor.path("scripts/walker.ts"), script).unwrap();
    editor.request(json!({ "type": "export", "output": "game.copra" }));
    let launch = Launch::run(editor.settle().path("game.copra")).set("game.record=true");
    let mut game = launch.args(["--size", "390x844"]).start();
    let finger = json!({ "type": "touch", "pointer": 1, "position": [5, 5], "down": true });
    game.step(70).input(finger).step(30);
    let ended = game.finish();
    let data = ended.folder.path().join("data");
    let file = find_file(&data, "copra.recording.jsonl").unwrap();

    editor.request(json!({ "type": "open_recording", "file": file }));
    let status = editor.settle().play_status();
    assert_eq!((&status["length"], &status["failure"]), (&json!(100), &Value::Null));
    assert_eq!(editor.shot("play-phone").hero(), [200.0, 230.0]);
    assert_eq!(editor.rewind(80).command("Play").play_frames(10).hero(), [190.0, 210.0]);
}

#[test]
fn a_file_that_is_no_recording_of_this_game_is_refused_with_the_reason() {
    let mut editor = walker();
    let open = json!({ "type": "open_recording", "file": "a.jsonl" });
    assert!(editor.session.try_request(&open).unwrap_err().contains("a.jsonl"));
    fs::write(editor.path("a.jsonl"), "hello").unwrap();
    assert!(editor.session.try_request(&open).unwrap_err().contains("not a recording"));
    fs::write(editor.path("a.jsonl"), r#"{"format": 1, "game": "other"}"#).unwrap();
    editor.request(open);
    assert_eq!(editor.settle().play_status()["length"], Value::Null);
    let notices = editor.request(json!({ "type": "notices" })).to_string();
    assert!(notices.contains("a.jsonl") && notices.contains("other"), "{notices}");
}

#[test]
fn a_script_that_was_edited_here_is_saved_before_it_plays() {
    let mut editor = walker();
    editor.open("scripts/walker.ts").click("Source/Text").press("ctrl+a");
    editor.type_text(&WALKER.replace("* dt", "* dt * 2")).command("Play").play_frames(10);
    assert_eq!(editor.hero(), [120.0, 200.0]);
}
