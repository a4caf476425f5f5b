//! Actions and timers.

use copra_testing::{Launch, Session, Value, assert_near, json};

use crate::{BLUE, RED, atlas, case, events, png, scene, script};

fn acting(actions: &str) -> Launch {
    Launch::scene(&scene(&format!(
        r#"{{ name = "a", position = [10, 20], actions = [{actions}] }}"#
    )))
}

/// Runs an action on a new node, and gives a property after so many frames.
fn after(game: &mut Session, action: Value, frames: u32, property: &str) -> f64 {
    let number = game
        .spawn(
            "",
            json!({ "name": "b", "position": [10, 20], "rotation": 10, "actions": [action] }),
        )
        .step(frames)
        .number("b", property);
    game.destroy("b");
    number
}

#[test]
fn a_handler_can_stop_every_action_and_start_another() {
    let mut game = case("move_then_grow").start();
    assert_eq!(game.step(60).position("hero"), [50.0, 0.0]);
    assert_eq!(game.step(60).get("hero", "scale"), json!([1.5, 1.5]));
    assert_eq!(game.step(90).get("hero", "scale"), json!([2.0, 2.0]));
    assert_eq!([game.number("hero", "rotation"), game.count("actions")], [60.0, 0.0]);
}

#[test]
fn each_kind_of_action_is_where_its_formula_says() {
    let game = &mut acting("").start();
    let walk = json!({ "type": "move_by", "duration": 1, "by": [60, 0] });
    let cases = [
        (json!({ "type": "move_to", "duration": 1, "to": [50, 0] }), 15, "position.x", 20.0),
        (json!({ "type": "rotate_to", "duration": 1, "to": 350 }), 60, "rotation", -10.0),
        (json!({ "type": "scale_by", "duration": 1, "by": [3, 5] }), 30, "scale.y", 3.0),
        (
            json!({ "type": "jump_by", "duration": 1, "by": [0, 8], "height": 30, "jumps": 2 }),
            15,
            "position.y",
            52.0,
        ),
        (
            json!({ "type": "bezier_by", "duration": 1, "points": [[0, 80], [0, 0], [0, 16]] }),
            30,
            "position.y",
            52.0,
        ),
        (
            json!({ "type": "catmull_rom_to", "duration": 1, "points": [[0, 0], [40, 9], [0, 0]] }),
            30,
            "position.x",
            40.0,
        ),
        (json!({ "type": "tint_by", "duration": 1, "by": [-100, 0, 0] }), 30, "color.r", 205.0),
        (json!({ "type": "ease", "easing": "quad_in", "action": walk }), 30, "position.x", 25.0),
        (json!({ "type": "speed", "rate": 2, "action": walk }), 15, "position.x", 40.0),
        (json!({ "type": "spawn", "actions": [walk, walk] }), 60, "position.x", 130.0),
        (json!({ "type": "repeat_forever", "action": walk }), 150, "position.x", 160.0),
        (
            json!({ "type": "reverse", "action": { "type": "sequence", "actions": [{ "type": "fade_in", "duration": 1 }, walk] } }),
            90,
            "opacity",
            127.5,
        ),
        (
            json!({ "type": "tween", "duration": 1, "property": "anchor.y", "to": 4 }),
            15,
            "anchor.y",
            1.0,
        ),
        (
            json!({ "type": "tween", "duration": 1, "property": "color", "from": "#000000", "to": "#00c800" }),
            30,
            "color.g",
            100.0,
        ),
    ];
    for (action, frames, property, wanted) in cases {
        println!("{action}");
        assert_near(after(game, action, frames, property), wanted, 1e-3);
    }
}

#[test]
fn a_tween_reaches_a_components_property() {
    let tween = r#"{ type = "tween", duration = 2, property = "probe.level", to = 10 }"#;
    let mut game = script(&format!(
        r#"{{ name = "a", components = [{{ type = "probe", level = 2 }}], actions = [{tween}] }}"#
    ))
    .start();
    assert_eq!([60, 90].map(|frames| game.step(frames).number("a", "probe.level")), [6.0, 10.0]);
}

#[test]
fn tagged_actions_pause_resume_and_stop_on_their_own() {
    let nodes = r#"{ name = "a", actions = [{ type = "move_by", duration = 10, by = [600, 0], tag = "walk" }, { type = "rotate_by", duration = 10, by = 600 }] }"#;
    let mut game = script(nodes).start();
    for request in ["pause_walk", "resume_walk", "stop_walk", "resume_walk"] {
        game.step(10).emit("a", request, Value::Null);
    }
    assert_near(game.step(10).position("a")[0], 20, 1e-3);
    assert_near(game.number("a", "rotation"), 50, 1e-3);
}

#[test]
fn timers_keep_time_pause_with_their_node_and_go_with_it() {
    let mut game = case("timers").start();
    game.events();
    let heard: Vec<_> = game
        .step(45)
        .events()
        .iter()
        .map(|it| json!([it["frame"], it["name"], it["data"]]))
        .collect();
    assert_eq!(
        heard,
        [
            json!([15, "tick", null]),
            json!([30, "scored", { "points": 7 }]),
            json!([30, "tick", null]),
            json!([45, "tick", null])
        ]
    );
    assert_eq!(events(game.set("clock", "paused", json!(true)).step(60)), [""; 0]);
    assert_eq!(events(game.set("clock", "paused", json!(false)).step(15)), ["tick clock"]);
    game.emit("clock", "stop_ticks", Value::Null)
        .emit("clock", "every_frame", Value::Null)
        .step(1)
        .events();
    assert_eq!(events(game.step(20)), ["beat clock"; 20]);
    assert_eq!(events(game.destroy("clock").step(20)), [""; 0]);
}

#[test]
fn an_event_emitted_just_before_removal_is_delivered() {
    let parts = r#"{ type = "emit", event = "bye", data = { n = 1 } }, { type = "remove_self" }, { type = "emit", event = "late" }"#;
    let mut game = acting(&format!(r#"{{ type = "sequence", actions = [{parts}] }}"#)).start();
    assert_eq!(events(game.step(1)), ["scene_entered ", "bye a"]);
}

#[test]
fn animations_take_frames_images_or_a_name() {
    let animations = "<plist><dict><key>animations</key><dict><key>blush</key><dict><key>delay</key><real>0.5</real>\
        <key>frames</key><array><string>blue</string><string>red</string></array></dict></dict></dict></plist>";
    let sprite = |x, how| {
        format!(
            r#"{{ position = [{x}, 5], components = [{{ type = "sprite" }}], actions = [{{ type = "animate", {how} }}] }},"#
        )
    };
    let nodes = sprite(5, r#"frames = ["blue", "red"], delay = 0.5"#)
        + &sprite(15, r#"images = ["b.png", "r.png"], delay = 0.5"#)
        + &sprite(25, r#"animation = "blush""#);
    let launch = Launch::scene(&format!(
        "preload = ['r.plist', 'b.plist', 'moves.plist']\n{}",
        scene(&nodes)
    ))
    .file("moves.plist", animations);
    let launch = launch.file("r.png", png(4, 4, RED)).file("b.png", png(4, 4, BLUE));
    let mut game = launch
        .file("r.plist", atlas("r.png", &["red"]))
        .file("b.plist", atlas("b.png", &["blue"]))
        .start();
    for (frames, color) in [(29, BLUE), (2, RED), (60, RED)] {
        let picture = game.step(frames).screenshot();
        assert_eq!([5, 15, 25].map(|x| picture.at(x, 5)), [color; 3]);
    }
}

#[test]
fn endless_and_senseless_actions_end_quickly() {
    let nudge = r#"{ type = "move_by", duration = 0, by = [1, 0] }"#;
    assert_eq!(
        acting(&format!(r#"{{ type = "repeat_forever", action = {nudge} }}"#))
            .start()
            .step(4)
            .position("a")[0],
        15.0
    );
    acting(&format!(r#"{{ type = "repeat", times = 1000000000, action = {nudge} }}"#))
        .frames(1)
        .failed_with(&["node \"a\"", "more than 100000 times"]);
    for (action, cause) in [
        (r#"{ type = "delay", duration = -1 }"#, "duration: -1 seconds is negative"),
        (r#"{ type = "delay", duration = nan }"#, "duration: expected a finite number"),
        (r#"{ type = "move_by", by = [1, 1] }"#, "move_by needs \"duration\""),
        (
            r#"{ type = "reverse", action = { type = "move_to", duration = 1, to = [0, 0] } }"#,
            "move_to: it has no reverse",
        ),
        (
            r#"{ type = "targeted", target = "b", action = { type = "hide" } }"#,
            "no node named \"b\"",
        ),
        (r#"{ type = "animate", frames = ["x.png"], delay = 1 }"#, "no frame \"x.png\""),
    ] {
        acting(action).frames(0).failed_with(&["scene.toml:4: ", cause]);
    }
}

#[test]
fn actions_that_start_together_read_the_node_before_any_changes_it() {
    let game = &mut acting("").start();
    let together = |parts: Value| json!({ "type": "sequence", "actions": [{ "type": "delay", "duration": 0.11 }, { "type": "spawn", "actions": parts }] });
    let turn = |by| json!({ "type": "rotate_by", "duration": 1, "by": by });
    assert_eq!(after(game, together(json!([turn(600), turn(90)])), 70, "rotation"), 100.0);
    let moves = json!([{ "type": "move_by", "duration": 1, "by": [600, 0] }, { "type": "move_to", "duration": 1, "to": [10, 0] }]);
    assert_near(after(game, together(moves), 70, "position.x"), 610, 1e-2);

    let mut game = acting(
        r#"{ type = "place", to = [110, 20] }, { type = "move_to", duration = 1, to = [50, 20] }"#,
    )
    .start();
    assert_near(game.step(60).position("a")[0], 150, 1e-2);
}

#[test]
fn an_easings_flat_tail_ends_nothing_early() {
    let parts =
        r#"{ type = "sequence", actions = [{ type = "delay", duration = 1 }, { type = "hide" }] }"#;
    let mut game =
        acting(&format!(r#"{{ type = "ease", easing = "quint_out", action = {parts} }}"#)).start();
    assert_eq!([59, 1].map(|frames| game.step(frames).get("a", "visible")), [true, false]);
}

#[test]
fn an_action_that_fails_when_its_turn_comes_gives_its_line() {
    let late = r#"{ type = "sequence", actions = [{ type = "delay", duration = 0.1 }, { type = "tween", duration = 1, property = "opacty", to = 0 }] }"#;
    acting(late)
        .frames(9)
        .failed_with(&["scene.toml:4: an action of node \"a\"", "did you mean \"opacity\""]);
}

#[test]
fn a_tween_that_overshoots_a_limit_stays_at_it() {
    let tween = "{ type = 'tween', duration = 1, property = 'probe.level', to = 0.1 }";
    let action = format!("{{ type = 'ease', easing = 'back_out', action = {tween} }}");
    let nodes = format!(
        "{{ name = 'a', components = [{{ type = 'probe', level = 9 }}], actions = [{action}] }}"
    );
    let mut game = script(&nodes).start();
    copra_testing::assert_near(game.step(36).number("a", "probe.level"), 0.0, 1e-3);
    copra_testing::assert_near(game.step(30).number("a", "probe.level"), 0.1, 1e-6);
}

#[test]
fn a_nodes_actions_end_in_any_order() {
    let delays =
        [3, 1, 5, 2, 4].map(|n| format!("{{ type = 'delay', duration = {n}, tag = 'walk' }}"));
    let mut game = script(&format!("{{ name = 'a', actions = [{}] }}", delays.join(","))).start();
    assert_eq!([61, 60].map(|frames| game.step(frames).count("actions")), [4.0, 3.0]);
    assert_eq!(game.emit("a", "stop_walk", Value::Null).step(1).count("actions"), 0.0);
}
