//! `copra.window/1` without a window.

use std::fs;

use copra_testing::{Launch, Session, Value, assert_near, json};

use crate::{RED, assert_has, events, journal, png, scene, script};

/// Has the script game call a method for a node, and gives its result or its error.
fn call_at(game: &mut Session, node: &str, method: &str, text: &str) -> String {
    journal(game.emit(node, "window", json!([method, text])).step(1)).pop().unwrap()
}

fn call(game: &mut Session, method: &str, text: &str) -> String {
    call_at(game, "", method, text)
}

fn last_data(game: &mut Session, name: &str) -> Value {
    let found = game.events().into_iter().rfind(|event| event["name"] == name);
    found.map_or(Value::Null, |mut event| event["data"].take())
}

fn has_quit(game: &mut Session) -> bool {
    game.try_request(&json!({ "type": "step", "frames": 1 })).is_err()
}

fn sleep(game: &mut Session) -> f64 {
    game.window()["sleep"].as_f64().unwrap()
}

#[test]
fn settings_are_changed_and_read_by_name_and_the_catalog_describes_the_methods() {
    let mut game = script("").start();
    assert_eq!([call(&mut game, "title", "Pong"), call(&mut game, "get", "title")], ["", "Pong"]);
    assert_has(&call(&mut game, "get", "titel"), &["error", "\"title\""]);
    call(&mut game, "capture", "");
    let window = game.window();
    assert_eq!([&window["cursor_visible"], &window["cursor_confined"]], [false, true]);
    let described = call(&mut game, "catalog", "set_cursor_image");
    assert_has(&described, &["[\"image\", \"hotspot\"] Shows an image", "cursor. `hotspot`"]);
}

#[test]
fn the_game_is_told_when_the_player_changes_full_screen() {
    let mut game = script("").set("window.fullscreen=true").start();
    let leave = json!({ "type": "fullscreen", "on": false });
    game.input(leave.clone()).step(1);
    assert_eq!(last_data(&mut game, "fullscreen_changed"), json!({ "fullscreen": false }));
    assert_eq!(game.window()["fullscreen"], false);
    assert_eq!(last_data(game.input(leave).step(1), "fullscreen_changed"), Value::Null);
}

#[test]
fn the_cursor_is_an_image_or_else_the_shape_of_the_node_under_it() {
    let link = "{ name = 'link', size = [50, 50], interactive = true }";
    let mut game = script(link).file("arrow.png", png(4, 4, RED)).start();
    call(&mut game, "cursor", "crosshair");
    call_at(&mut game, "link", "hover", "");
    let cursor = |game: &mut Session| game.step(1).window()["cursor"].take();
    assert_eq!(cursor(game.mouse([10.0, 10.0])), "hand");
    assert_eq!(cursor(game.key("mouse_left", true).mouse([90.0, 90.0])), "hand");
    assert_eq!(cursor(game.key("mouse_left", false)), "crosshair");
    call(&mut game, "cursor_image", "arrow.png");
    assert_eq!(
        (game.window()["cursor_hotspot"].take(), game.count("assets")),
        (json!([1.0, 2.0]), 1.0)
    );
    call(&mut game, "cursor", "arrow");
    assert_eq!((game.window()["cursor_image"].take(), game.count("assets")), (json!(""), 0.0));
}

#[test]
fn a_bad_image_is_refused_and_the_old_one_stays() {
    let launch = script("").file("icon.png", png(32, 32, RED)).file("large.png", png(300, 8, RED));
    let mut game = launch.file("cut.png", b"\x89PNG").set("window.icon=icon.png").start();
    assert_has(&call(&mut game, "icon", "icn.png"), &["no such file", "icon.png"]);
    assert_has(&call(&mut game, "icon", "cut.png"), &["error", "cut.png"]);
    assert_has(&call(&mut game, "cursor_image", "large.png"), &["large.png", "300 by 8", "256"]);
    assert!(game.window()["icon"].as_str().unwrap().ends_with("/icon.png"));
    assert_eq!((game.window()["cursor_image"].take(), game.count("assets")), (json!(""), 1.0));
}

#[test]
fn faults_in_the_config_are_told_with_their_line_by_a_run_and_by_a_check() {
    for (key, fragment) in [
        ("icon = 'lost.png'", "lost.png: no such file"),
        ("safe_insets = [0, -1, 0, 0]", "safe_insets"),
        ("cursor = 'hnad'", "\"hand\""),
    ] {
        for command in [&["run", "hello", "--headless", "--frames", "0"][..], &["check", "hello"]] {
            let launch = Launch::command(command).file("c.toml", format!("[window]\n\n{key}"));
            launch.args(["--config", "c.toml"]).finish().failed_with(&["c.toml:3: ", fragment]);
        }
    }
}

#[test]
fn the_clipboard_is_in_memory() {
    let mut game = script("").start();
    assert_eq!(call(&mut game, "paste", ""), "");
    call(&mut game, "copy", "猫\n");
    assert_eq!(game.window()["clipboard"], "猫\n");
    assert_eq!(call(game.set_clipboard("dog"), "paste", ""), "dog");
}

#[test]
fn composed_text_goes_to_the_node_that_has_the_input_method() {
    let mut game = script("{ name = 'a', position = [10, 20], scale = 2 }, { name = 'b' }").start();
    assert_eq!(last_data(game.preedit("ni").step(1), "text_preedit"), Value::Null);
    call_at(&mut game, "b", "compose", "");
    call_at(&mut game, "a", "compose", "");
    call_at(&mut game, "b", "stop_composing", "");
    assert_eq!(game.window()["input_method"], json!([12.0, 24.0, 0.0, 20.0]));
    game.events();
    assert_eq!(events(game.preedit("ni").step(1)), ["text_preedit a"]);
    game.input(json!({ "type": "preedit", "text": "\n你好", "cursor": [99, 2] })).step(1);
    assert_eq!(last_data(&mut game, "text_preedit"), json!({ "text": "你好", "cursor": [3, 6] }));
    assert_eq!(game.set("a", "visible", json!(false)).window()["input_method"], Value::Null);
}

#[test]
fn the_close_button_ends_the_run_unless_the_game_wants_to_be_asked() {
    assert!(has_quit(script("").start().close_window().step(1)));
    let mut game = script("").start();
    call(&mut game, "ask", "");
    assert_eq!(last_data(game.close_window().step(1), "close_requested"), json!({}));
    assert!(!has_quit(&mut game));
}

#[test]
fn a_shipped_game_that_fails_to_answer_the_close_button_is_closed() {
    let recording = "{\"format\": 1, \"tolerant\": true}\n\
        {\"frame\": 2, \"input\": [{\"type\": \"close\"}]}\n{\"frame\": 9}";
    let launch = script("{ name = 'fails_to_close' }").set("window.ask_before_closing=true");
    let run =
        launch.file("a.jsonl", recording).args(["--replay", "a.jsonl", "--dump", "dump"]).finish();
    run.failed_with(&["cannot save"]);
    assert_eq!(fs::read_to_string(run.folder.path().join("dump")).unwrap().lines().count(), 3);
}

#[test]
fn only_a_file_that_the_player_has_dropped_can_be_read() {
    let launch = script("").file("é 1.txt", "\u{feff}hi").file("secret", "no").file("folder/a", "");
    let mut game = launch.start();
    let [dropped, secret, large] =
        ["é 1.txt", "secret", "large"].map(|name| game.folder().join(name).display().to_string());
    let told = |game: &mut Session, file| journal(game.drop_file(file).step(1)).pop().unwrap();
    assert_has(&told(&mut game, "é 1.txt"), &["é 1.txt|hi|"]);
    assert_eq!(call(&mut game, "read", &dropped), "[239, 187, 191, 104, 105]");
    assert_has(&call(&mut game, "inject_drop", &secret), &["only the player"]);
    assert_has(&call(&mut game, "read", &secret), &["secret: no such file has been dropped"]);
    assert_has(&told(&mut game, "folder/"), &["folder|", "not a file"]);
    fs::File::create(large).unwrap().set_len(300 << 20).unwrap();
    assert_has(&told(&mut game, "large"), &["256 MiB"]);
}

#[test]
fn the_safe_area_is_what_the_insets_leave_of_the_visible_part() {
    let mut game =
        script("").args(["--size", "400x200"]).set("window.safe_insets=[120, 10, 20, 0]").start();
    assert_eq!(call(&mut game, "screen", ""), "1 [10.0, 0.0, 90.0, 95.0]");
    game.events();
    game.input(json!({ "type": "scale_factor", "factor": 2 })).step(1);
    assert_eq!(events(&mut game), ["screen_changed -"]);
    assert_eq!(call(&mut game, "screen", ""), "2 [70.0, 0.0, 30.0, 90.0]");
    game.events();
    game.input(json!({ "type": "safe_area", "insets": [0, 900, 0, 900] })).step(1);
    assert_eq!(events(&mut game), ["screen_changed -"]);
    assert_eq!(game.window()["safe_area"], json!([0.0, 100.0, 100.0, 0.0]));
    game.input(json!({ "type": "scale_factor", "factor": 0 }));
    assert_has(
        &game.try_request(&json!({ "type": "step", "frames": 1 })).unwrap_err(),
        &["0.1 to 100"],
    );
}

#[test]
fn key_events_have_the_logical_key_and_the_modifiers() {
    let mut game = script("").start();
    assert_eq!(call(&mut game, "name", "w"), "W");
    game.events();
    game.key_layout("w", "z", "Z").key_layout("z", "w", "W").step(1);
    assert_eq!(events(&mut game), ["keyboard_layout_changed -"]);
    assert_eq!(call(&mut game, "name", "w"), "Z");
    let held = json!({ "shift": false, "control": true, "alt": false, "super_key": false, "command": true });
    let down = last_data(game.key("left_control", true).key("w", true).step(1), "key_down");
    assert_eq!(down, json!({ "key": "w", "repeat": false, "logical": "z", "modifiers": held }));
    let up = last_data(game.key("w", false).step(1), "key_up");
    assert_eq!(up, json!({ "key": "w", "logical": "z", "modifiers": held }));
    game.input(json!({ "type": "modifiers", "alt": true }));
    assert_eq!(last_data(game.tap("a"), "key_down")["modifiers"]["alt"], true);
    game.input(json!({ "type": "focus", "focused": false }));
    assert_eq!(last_data(game.tap("a"), "key_down")["modifiers"]["alt"], false);
}

#[test]
fn a_replay_needs_neither_the_dropped_file_nor_the_clipboard() {
    let mut game = script("").file("level.txt", "###").args(["--record", "a.jsonl"]).start();
    game.set_clipboard("copied").key_layout("w", "z", "Z");
    game.input(json!({ "type": "safe_area", "insets": [10, 0, 0, 0] }))
        .drop_file("level.txt")
        .step(2);
    let lines = game.get("journal", "journal.lines");
    assert_has(&lines.to_string(), &["level.txt|###|copied|Z|1 [10.0,"]);
    let recording = fs::read(game.finish().succeeded().folder.path().join("a.jsonl")).unwrap();
    let mut replay = script("").file("a.jsonl", recording).args(["--replay", "a.jsonl"]).start();
    assert_eq!(replay.step(2).get("journal", "journal.lines"), lines);
}

#[test]
fn a_window_sleeps_until_its_next_timer_or_a_frame_that_was_requested() {
    let mut game = script("{ name = 'clock' }").start();
    assert_eq!(sleep(game.step(9)), 0.0);
    call(&mut game, "sleep", "");
    assert_eq!(sleep(&mut game), 1.0);
    call(&mut game, "request_frame", "0.5");
    assert_near(sleep(game.step(6)), 0.4, 1e-6);
    assert_eq!(sleep(game.step(25)), 1.0);
    assert_has(&call(&mut game, "request_frame", "-1"), &["0 seconds or more"]);
    game.run("clock", json!({ "type": "delay", "duration": 0.75 }));
    assert_near(sleep(game.step(15)), 0.5, 1e-6);
    assert_eq!(sleep(game.set("clock", "paused", json!(true)).step(1)), 1.0);
}

#[test]
fn input_actions_changes_of_the_picture_loads_and_transitions_keep_a_window_awake() {
    let layer = "{ name = 'box', size = [9, 9], components = [{ type = 'color_layer' }] }";
    let files = ["0.png", "1.png"];
    let launch = files.iter().fold(script(layer), |it, name| it.file(name, png(1, 1, RED)));
    let mut game = launch.file("b.toml", scene("")).set("window.sleep_when_idle=true").start();
    let mut wakes = |frames, cause: &dyn Fn(&mut Session) -> &mut Session| {
        assert_eq!(sleep(game.key("a", false).step(40)), 1.0);
        sleep(cause(&mut game).step(frames)) == 0.0
    };
    assert!(!wakes(1, &|game| game));
    assert!(wakes(1, &|game| game.mouse([1.0, 1.0])));
    assert!(wakes(20, &|game| game.key("a", true)));
    assert!(wakes(1, &|game| game.set("box", "position", json!([5, 5]))));
    let still = json!({ "type": "move_by", "duration": 0.5, "by": [0, 0] });
    assert!(wakes(20, &|game| game.run("box", still.clone())));
    assert!(wakes(1, &|game| game.emit("", "preload", json!(files))));
    let fade = json!({ "type": "fade_transition", "duration": 0.5 });
    assert!(wakes(20, &|game| game.change_scene("replace", "b.toml", fade.clone())));
}

#[test]
fn a_players_choice_to_record_counts_from_the_next_run_and_outweighs_the_config() {
    let mut first = script("").start();
    assert_eq!(call(&mut first, "recording", ""), "false false");
    assert_has(&call(&mut first, "save_recording", ""), &["not being recorded", "game.record"]);
    call(&mut first, "record", "true");
    assert_eq!(call(&mut first, "recording", ""), "false true");

    let first = first.finish().succeeded();
    let mut second = script("").with_data_of(&first).start();
    assert_eq!(call(&mut second, "recording", ""), "true true");
    call(&mut second, "record", "false");
    second.finish().succeeded();

    let mut third = script("").set("game.record=true").with_data_of(&first).start();
    assert_eq!(call(&mut third, "recording", ""), "false false");
}

#[test]
fn the_recording_that_a_player_is_given_replays_up_to_the_frame_before_they_asked() {
    let launch = || script("{ name = 'mouse' }, { name = 'space' }").set("game.record=true");
    let mut game = launch().start();
    game.step(20).mouse([12.0, 34.0]).step(50);
    let [first, second] = [(); 2].map(|()| call(&mut game, "save_recording", ""));
    assert!(first.ends_with("script-recording-1.jsonl") && second.ends_with("-2.jsonl"), "{first}");
    let given = fs::read_to_string(&first).unwrap();
    assert!(given.ends_with("{\"frame\":70,\"end\":true}\n"), "{given}");
    assert_eq!(given.matches("\"state\"").count(), 2);

    let replay = |text: &str| launch().file("a.jsonl", text).args(["--replay", "a.jsonl"]);
    assert_eq!(replay(&given).start().step(70).position("mouse"), [12.0, 34.0]);
    replay(&given.replace("34.0", "35.0")).finish().failed_with(&["at frame 60"]);

    // After a crash the player starts the game again, and the run before must still be there.
    let ended = game.finish().succeeded();
    launch().with_data_of(&ended).frames(1).succeeded();
    let previous = std::path::Path::new(&first).with_file_name("copra.recording.previous.jsonl");
    assert_has(&fs::read_to_string(previous).unwrap(), &["34.0", "window.saved_recording"]);
}
