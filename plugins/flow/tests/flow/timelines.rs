use copra_testing::{Launch, Picture, Session, Value, assert_near, json};

use crate::{BLUE, RED, events_at, example, launch};

/// A node `root` with this timeline, over `arm/hand`.
fn timeline(mut properties: Value) -> Launch {
    properties["type"] = json!("timeline");
    let arm = json!({ "name": "arm", "children": [{ "name": "hand" }] });
    launch(json!([{ "name": "root", "components": [properties], "children": [arm] }]))
}

fn track(node: &str, property: &str, keys: Value) -> Value {
    json!({ "node": node, "property": property, "keys": keys })
}

/// A clip of a second that moves the hand a unit a frame, with events at its ends and middle.
fn reach(looping: &str) -> Value {
    let keys = json!([{ "time": 0, "value": 0 }, { "time": 1, "value": 64 }]);
    let events = [(0.5, "middle"), (0.0, "first"), (1.0, "last")];
    json!({
        "looping": looping,
        "tracks": [track("arm/hand", "position.x", keys)],
        "events": events.map(|(time, name)| json!({ "time": time, "name": name })),
    })
}

fn play(clip: Value) -> Launch {
    timeline(json!({ "clip": "it", "clips": { "it": clip } }))
}

fn hand(game: &mut Session) -> f64 {
    game.position("hand")[0]
}

#[test]
fn tracks_blend_ease_and_jump() {
    let two = |from: Value, mut to: Value| {
        to["time"] = json!(1);
        json!([{ "time": 0, "value": from }, to])
    };
    let mut game = play(json!({ "tracks": [
        track("", "rotation", two(json!(10), json!({ "value": 50, "easing": "quad_in" }))),
        track("arm", "scale", two(json!(1), json!({ "value": [3, 5] }))),
        track("arm", "color", two(json!("#000000"), json!({ "value": [200, 100, 0] }))),
        track("arm", "opacity", two(json!(255), json!({ "value": 0, "jump": true }))),
        track("hand", "visible", two(json!(false), json!({ "value": true }))),
    ] }))
    .start();
    assert_eq!(game.number("root", "rotation"), 10.0);
    assert_eq!(game.step(32).number("root", "rotation"), 20.0);
    let arm = game.node("arm");
    let numbers =
        |key: &str| arm[key].as_array().unwrap().iter().flat_map(Value::as_f64).collect::<Vec<_>>();
    assert_eq!((numbers("scale"), numbers("color")), (vec![2.0, 3.0], vec![100.0, 50.0, 0.0]));
    assert_eq!((game.number("arm", "opacity"), game.get("hand", "visible")), (255.0, json!(false)));
    game.step(32);
    assert_eq!((game.number("arm", "opacity"), game.get("hand", "visible")), (0.0, json!(true)));
}

#[test]
fn a_clip_that_plays_once_sends_its_events_in_order_and_lets_go() {
    let mut game = play(reach("once")).start();
    assert_eq!(events_at(game.step(31), "root"), ["first"]);
    assert_eq!(events_at(game.step(99), "root"), ["middle", "last", "timeline_finished"]);
    assert_eq!((hand(&mut game), game.get("root", "timeline.playing")), (64.0, json!(false)));
    assert_eq!(hand(game.set("hand", "position.x", json!(5)).step(5)), 5.0);
}

#[test]
fn a_loop_does_not_drift_and_a_ping_pong_turns_round() {
    let mut game = play(reach("loop")).start();
    assert_eq!(hand(game.step(64 * 10 + 7)), 7.0);
    assert_eq!(events_at(&mut game, "root").iter().filter(|name| *name == "middle").count(), 10);

    let mut game = play(reach("ping_pong")).start();
    assert_eq!([74, 60].map(|frames| hand(game.step(frames))), [54.0, 6.0]);
    assert_eq!(events_at(&mut game, "root"), ["first", "middle", "last", "middle", "first"]);
}

#[test]
fn it_stops_seeks_resumes_and_changes_speed() {
    let mut game = play(reach("once")).start();
    assert_eq!(hand(game.step(4).set("root", "timeline.playing", json!(false)).step(9)), 4.0);
    game.events();
    assert_eq!(hand(game.set("root", "timeline.time", json!(0.75))), 48.0);
    game.set("root", "timeline.playing", json!(true)).set("root", "timeline.speed", json!(2));
    assert_eq!(hand(game.step(3)), 54.0);
    assert!(events_at(&mut game, "root").is_empty());
    game.set("root", "timeline.speed", json!(-100)).set("root", "timeline.clip", json!("it"));
    assert_eq!([0, 1].map(|frames| hand(game.step(frames))), [64.0, 0.0]);
    assert_eq!(events_at(&mut game, "root"), ["last", "middle", "first", "timeline_finished"]);
}

#[test]
fn an_event_plays_a_clip_and_an_unknown_name_leaves_it_playing() {
    let mut game = timeline(json!({ "clips": { "reach": reach("once") } })).start();
    assert_eq!(hand(game.step(9)), 0.0);
    assert_eq!(hand(game.emit("hand", "play:reach", Value::Null).step(8)), 8.0);
    let set =
        json!({ "type": "set", "node": "root", "property": "timeline.clip", "value": "raech" });
    assert!(game.try_request(&set).unwrap_err().contains("did you mean \"reach\""));
    assert_eq!(hand(game.step(1)), 9.0);
}

#[test]
fn it_pauses_with_its_node_and_outlives_a_target() {
    let mut game = play(reach("once")).start();
    assert_eq!(hand(game.step(3).set("root", "paused", json!(true)).step(9)), 3.0);
    game.set("root", "paused", json!(false)).destroy("arm").step(64);
    assert_eq!(events_at(&mut game, "root").last().unwrap(), "timeline_finished");
}

#[test]
fn bad_clips_are_errors_that_name_the_clip_and_the_track() {
    let key = |time: f64| json!({ "time": time, "value": 1 });
    let one = |node, property, keys| json!({ "tracks": [track(node, property, keys)] });
    for (clip, fragment) in [
        (one("arm", "rotation", json!([key(2.0), key(1.0)])), "put them in order"),
        (one("arm", "rotation", json!([key(-1.0)])), "0 or more seconds"),
        (one("arm", "rotation", json!([])), "no keys"),
        (one("leg", "rotation", json!([key(0.0)])), "\"leg\""),
        (one("arm", "rotaton", json!([key(0.0)])), "rotaton"),
        (json!({ "duration": 1, "events": [{ "time": 2, "name": "late" }] }), "past the end"),
    ] {
        play(clip).frames(1).failed_with(&["clip \"it\"", fragment]);
    }
}

#[test]
fn a_timeline_built_in_code_plays_one_clip_after_another() {
    let mut game = example().start();
    assert_eq!(game.step(32).position("logo")[1], 350.0);
    assert_near(game.step(32 + 16).number("logo", "rotation"), 45.0, 1e-3);
    assert_eq!(game.game()["news"], json!(["whoosh", "intro"]));
}

#[test]
fn a_saved_timeline_goes_on_from_where_it_was() {
    let mut game = example().start();
    game.step(39).emit("", "save", Value::Null).step(1);
    game.change_scene("replace", "saved.toml", Value::Null).step(1);
    // It was saved before frame 40's update, and plays again from frame 42.
    assert_eq!(game.step(9).position("logo")[1], 400.0 - 200.0 * 0.75 * 0.75);
    assert_eq!(game.game()["news"], json!(["whoosh"]));
}

#[test]
fn a_looping_clip_of_no_length_holds_its_pose() {
    for looping in ["loop", "ping_pong"] {
        let tracks = [track("hand", "position.x", json!([{ "time": 0, "value": 7 }]))];
        let events = [json!({ "time": 0, "name": "posed" })];
        let mut game =
            play(json!({ "looping": looping, "tracks": tracks, "events": events })).start();
        assert_eq!((hand(game.step(9)), game.get("root", "timeline.playing")), (7.0, json!(true)));
        assert_eq!(events_at(&mut game, "root"), ["posed"]);
    }
}

#[test]
fn a_key_that_overshoots_a_limit_stays_at_it() {
    let keys = json!([{ "time": 0, "value": 4 }, { "time": 1, "value": 0, "easing": "back_out" }]);
    let mut game = launch(json!([])).start();
    let clips = json!({ "it": { "tracks": [track("", "label.outline_width", keys)] } });
    let components =
        [json!({ "type": "label" }), json!({ "type": "timeline", "clip": "it", "clips": clips })];
    game.spawn("", json!({ "name": "word", "components": components }));
    assert_eq!(game.step(40).number("word", "label.outline_width"), 0.0);
}

fn square(color: [u8; 3]) -> Vec<u8> {
    Picture::from_fn(4, 4, |_, _| [color[0], color[1], color[2], 255]).to_png()
}

/// A scene with a prefab from another folder, whose sprite shows two images in turn.
fn flickering() -> Launch {
    let keys = json!([{ "time": 0, "value": "a.png" }, { "time": 0.25, "value": "b.png" }]);
    let clip =
        json!({ "duration": 0.5, "looping": "loop", "tracks": [track("", "sprite.image", keys)] });
    let timeline = json!({ "type": "timeline", "clip": "it", "clips": { "it": clip } });
    let lamp =
        json!({ "format": 1, "position": [9, 9], "components": [{ "type": "sprite" }, timeline] });
    let launch =
        launch(json!([{ "prefab": "parts/lamp.json" }])).file("parts/lamp.json", lamp.to_string());
    launch
        .file("parts/a.png", square(BLUE))
        .file("a.png", square(RED))
        .file("b.png", square([0, 99, 0]))
}

#[test]
fn a_keys_file_is_the_one_beside_its_own_file_or_else_among_the_assets() {
    let mut game = flickering().start();
    assert_eq!([1, 16].map(|frames| game.step(frames).screenshot().at(9, 9)), [BLUE, [0, 99, 0]]);
    game.request(&json!({ "type": "save", "node": "", "file": "user://slot.toml" }));
    let text = std::fs::read_to_string(game.folder().join("data/copra/no.game/slot.toml")).unwrap();
    assert!(text.contains("value = \"parts/a.png\""), "{text}");
    game.change_scene("replace", "user://slot.toml", Value::Null)
        .step(20)
        .screenshot()
        .assert_at(9, 9, BLUE);
}

#[test]
fn a_keys_file_is_read_once() {
    let mut game = flickering().start();
    ["parts/a.png", "b.png"]
        .iter()
        .for_each(|it| std::fs::write(game.folder().join(it), "gone").unwrap());
    assert_eq!([17, 16].map(|frames| game.step(frames).screenshot().at(9, 9)), [[0, 99, 0], BLUE]);
}

#[test]
fn a_check_tries_every_key_of_a_clip_that_is_not_playing() {
    let check = |node, property, value: Value| {
        let keys = json!([{ "time": 1, "value": value }]);
        let clips = json!({ "later": { "tracks": [track(node, property, keys)] } });
        let components =
            [json!({ "type": "sprite" }), json!({ "type": "timeline", "clips": clips })];
        let scene = crate::scene(RED, json!([{ "components": components }]));
        let launch = Launch::command(["check"]).arg(copra_testing::example_library("scene_flow"));
        launch.file("a.json", scene).set("game.scene=a.json").finish()
    };
    check("", "rotation", json!(1)).succeeded();
    check("leg", "rotation", json!(1)).failed_with(&["a.json:", "clip \"later\"", "\"leg\""]);
    check("", "rotaton", json!(1)).failed_with(&["clip \"later\"", "rotaton"]);
    check("", "rotation", json!("left")).failed_with(&["clip \"later\"", "at 1"]);
    check("", "sprite.image", json!("gone.png")).failed_with(&["clip \"later\"", "gone.png"]);
}
