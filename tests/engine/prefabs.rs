//! Prefabs, and saving what is running.

use copra_testing::{Launch, Session, Value, json};

use crate::{BLUE, RED, atlas, png, scene, script};

const GUN: &str = "format = 1\nname = 'gun'\nposition = [2, 0]\ncomponents = [{ type = 'sprite', image = 'red.png' }]";
const SHIP: &str = r#"format = 1
name = "ship"
position = [10, 10]
components = [{ type = "probe", level = 1, friend = "gun" }]
children = [{ prefab = "parts/gun.toml", rotation = 90 }]
actions = [{ type = "targeted", target = "gun", action = { type = "move_by", duration = 1, by = [0, 60] } }]"#;

fn shipyard(nodes: &str) -> Launch {
    let launch = script(nodes).file("ship.toml", SHIP).file("parts/gun.toml", GUN);
    launch.file("parts/red.png", png(4, 4, RED)).file("blue.png", png(4, 4, BLUE))
}

#[test]
fn instances_nest_take_overrides_and_find_their_own_nodes() {
    let mut game = shipyard(
        r#"{ prefab = "ship.toml", name = "plain" },
        { prefab = "ship.toml", name = "custom", position = [50, 10], children = [{ name = "flag" }],
          overrides = { "probe.level" = 5, "gun/sprite.image" = "blue.png", "gun/scale" = 2 } }"#,
    )
    .start();
    assert_eq!(["plain", "custom"].map(|ship| game.number(ship, "probe.level")), [1.0, 5.0]);
    assert_eq!(
        [game.number("custom/gun", "rotation"), game.number("custom/gun", "scale.x")],
        [90.0, 2.0]
    );
    let picture = game.step(30).screenshot();
    assert!(game.has("custom/flag") && [picture.at(12, 40), picture.at(52, 40)] == [RED, BLUE]);
    assert_eq!(
        game.emit("plain", "instantiate", Value::Null).step(1).number("plain/ship", "rotation"),
        45.0
    );
}

#[test]
fn a_cycle_and_a_wrong_override_are_errors_with_their_place() {
    let looped = format!("{GUN}\nchildren = [{{ prefab = '../ship.toml' }}]");
    let run = shipyard("{ prefab = 'ship.toml' }").file("parts/gun.toml", looped).frames(0);
    run.failed_with(&["parts/gun.toml:5", "cycle: ship.toml -> parts/gun.toml -> ship.toml"]);
    for (key, cause) in [
        ("gnu/scale", "did you mean \"gun\""),
        ("prob.level", "did you mean \"probe\""),
        ("probe.levle", "did you mean \"level\""),
    ] {
        shipyard(&format!("{{ prefab = 'ship.toml', overrides = {{ '{key}' = 2 }} }}"))
            .frames(0)
            .failed_with(&["a.toml:4: ", cause]);
    }
}

#[test]
fn prefabs_that_multiply_without_bound_are_refused() {
    let level = |n: u32| {
        format!(
            "format = 1\nchildren = [{}]",
            format!("{{ prefab = '{}.toml' }},", n + 1).repeat(40)
        )
    };
    let launch = (0..8).fold(script("{ prefab = '0.toml' }"), |launch, n| {
        launch.file(&format!("{n}.toml"), level(n))
    });
    launch.file("8.toml", "format = 1").frames(0).failed_with(&["more than 2000000 nodes"]);
}

fn state(game: &mut Session) -> Value {
    let mut dump = game.request(&json!({ "type": "dump" }));
    json!([dump["nodes"].take(), dump["draw_order"].take(), game.get("ship", "probe.level")])
}

#[test]
fn a_saved_scene_loads_back_equal_and_its_actions_go_on() {
    let nodes = r#"{ prefab = "ship.toml", actions = [{ type = "tween", duration = 2, property = "probe.level", to = 9 }] },
        { name = "coin", position = [70, 70], z = -1, opacity = 99.5, color = [255, 9, 9], components = [{ type = "sprite", frame = "a" }], actions = [
            { type = "repeat_forever", action = { type = "sequence", actions = [
                { type = "ease", easing = "sine_out", action = { type = "jump_by", duration = 0.3, by = [3, 0], height = 9 } },
                { type = "animate", frames = ["b", "a"], delay = 0.2, restore = true }] } }] },
        { name = "window", components = [{ type = "mask", stencil = { name = "hole", size = [9, 9], components = [{ type = "color_layer" }] } }],
          children = [{ name = "wall", size = [30, 30], components = [{ type = "gradient_layer", to = [0, 9, 0] }, { type = "color_layer", enabled = false }] }] }"#;
    let text = format!("background = [9, 9, 60]\npreload = ['c.plist']\n{}", scene(nodes));
    for file in ["saves/game.toml", "saves/game.json"] {
        let mut game = shipyard("")
            .file("a.toml", &text)
            .file("c.plist", atlas("blue.png", &["a", "b"]))
            .file("saves/.keep", "")
            .start();
        game.step(25).request(&json!({ "type": "save", "node": "", "file": file }));
        let path = game.folder().join(file);
        assert!(std::fs::read_to_string(&path).unwrap().contains("\"../parts/red.png\""));
        let mut loaded =
            Launch::example("script").set(&format!("game.scene='{}'", path.display())).start();
        for frames in [0, 7, 60] {
            assert_eq!(
                state(loaded.step(frames)),
                state(game.step(frames)),
                "{file} after {frames}"
            );
            assert_eq!(loaded.screenshot().differences(&game.screenshot(), 0), 0);
        }
        assert_eq!(loaded.count("nodes"), game.count("nodes"));
    }
}

#[test]
fn any_other_node_is_saved_as_a_prefab() {
    let mut game = shipyard("{ prefab = 'ship.toml' }").start();
    game.set("gun", "opacity", json!(7))
        .request(&json!({ "type": "save", "node": "ship", "file": "copy.toml" }));
    assert_eq!(
        game.spawn("", json!({ "prefab": "copy.toml", "name": "copy" }))
            .number("copy/gun", "opacity"),
        7.0
    );
}

#[test]
fn a_cycle_through_a_stencil_and_a_tree_without_end_are_refused() {
    let masked = "format = 1\ncomponents = [{ type = 'mask', stencil = { prefab = 'p.toml' } }]";
    script("{ prefab = 'p.toml' }")
        .file("p.toml", masked)
        .frames(0)
        .failed_with(&["a cycle through p.toml:2"]);
    let deep = |n: u32| {
        format!(
            r#"{{"format": 1, {}"prefab": "{}.json"{}}}"#,
            r#""children": [{"#.repeat(200),
            n + 1,
            "}]".repeat(200)
        )
    };
    let launch = (0..40).fold(script("{ prefab = '0.json' }"), |launch, n| {
        launch.file(&format!("{n}.json"), deep(n))
    });
    launch.frames(0).failed_with(&["over 400 deep"]);
}

#[test]
fn a_prefabs_references_hold_when_it_is_renamed_or_was_saved() {
    let pull = "{ type = 'targeted', target = 'crate', action = { type = 'move_by', duration = 1, by = [60, 0] } }";
    let launch = script("{ name = 'crate' }, { prefab = 'p.toml', name = 'box' }");
    let mut game = launch
        .file(
            "p.toml",
            format!("format = 1\nname = 'crate'\nchildren = [{{ actions = [{pull}] }}]"),
        )
        .start();
    game.step(30).request(&json!({ "type": "save", "node": "box", "file": "saved.toml" }));
    game.spawn(
        "",
        json!({ "children": [{ "name": "first" }, { "prefab": "saved.toml", "name": "copy" }] }),
    )
    .step(30);
    assert_eq!(
        ["crate", "box", "first", "copy"].map(|name| game.position(name)[0]),
        [0.0, 60.0, 0.0, 60.0]
    );
}

#[test]
fn saved_actions_keep_their_order_and_outlive_their_targets() {
    let mut game =
        Launch::scene(&scene("{ name = 'x' }, { name = 'y' }, { name = 'doomed' }")).start();
    let turn = |to| json!({ "type": "rotate_to", "duration": 1, "to": to });
    let on = |target, action| json!({ "type": "targeted", "target": target, "action": action });
    game.run("y", on("x", turn(90))).run("x", turn(-90));
    game.run("y", json!({ "type": "sequence", "actions": [on("doomed", json!({ "type": "remove_self" })), turn(60)] }));
    game.step(10).request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    game.change_scene("replace", "saved.toml", Value::Null).step(60);
    assert_eq!(["x", "y"].map(|name| game.number(name, "rotation")), [-90.0, 60.0]);
}
