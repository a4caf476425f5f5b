//! `copra run --edit-mode`, and the other requests that tools send to a run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;

use copra_testing::{Launch, Session, Value, Xvfb, json};

use crate::{BLUE, RED, assert_has, eventually, png, scene};

const SQUARE: &str = "size = [20, 20], components = [{ type = 'color_layer' }]";

fn stage(nodes: &str) -> Launch {
    Launch::run(".").arg("--edit-mode").file("a.toml", scene(nodes))
}

#[track_caller]
fn show(launch: Launch, file: &str) -> Session {
    let mut stage = launch.start();
    stage.request(&json!({ "type": "show", "file": file }));
    stage
}

#[track_caller]
fn send_text(run: &mut Session, file: &str, text: &str) {
    run.request(&json!({ "type": "document", "file": file, "text": text }));
}

#[track_caller]
fn changes(stage: &mut Session) -> Value {
    stage.request(&json!({ "type": "changes" }))
}

fn tree(run: &mut Session) -> Vec<Value> {
    run.request(&json!({ "type": "tree" })).as_array().unwrap().clone()
}

fn pass_time(stage: &mut Session) {
    (0..5).for_each(|_| drop(stage.request(&json!({ "type": "changes", "seconds": 0.1 }))));
}

#[test]
fn a_game_that_has_not_asked_is_only_loaded_and_nothing_moves_or_sounds() {
    let hooks = ["on_enter", "on_enable", "start", "fixed_update", "update", "late_update", "poke"];
    let probes = hooks.map(|hook| format!("{{ type = 'probe', when = '{hook}', then = 'panic' }}"));
    let nodes = format!(
        "{{ name = 'probed', components = [{}] }},
         {{ name = 'loaded', components = [{{ type = 'probe', when = 'on_load', then = 'panic' }}] }},
         {{ name = 'runner', actions = [{{ type = 'place', to = [9, 9] }}] }},
         {{ name = 'stone', components = [{{ type = 'body' }}, {{ type = 'collider', shape = 'circle', radius = 5 }}] }},
         {{ name = 'pinned', size = [10, 10], components = [{{ type = 'pin', to = 'top_right' }}] }}",
        probes.join(", ")
    );
    let mut stage =
        show(Launch::example("script").arg("--edit-mode").file("a.toml", scene(&nodes)), "a.toml");
    let problems = changes(&mut stage)["problems"].take();
    assert_eq!(
        (problems.as_array().unwrap().len(), &problems[0]["node"]),
        (1, &json!(2)),
        "{problems}"
    );
    stage.emit("probed", "poke", Value::Null);
    pass_time(&mut stage);
    assert!(!stage.log().contains("error"), "{}", stage.log());
    assert!(!stage.has("journal"), "the game's own start has run");
    assert_eq!([stage.position("runner"), stage.position("stone")], [[0.0; 2]; 2]);
    assert_eq!(stage.center("pinned"), [95.0, 95.0]);
}

#[test]
fn a_script_component_draws_and_runs_only_if_it_asks_and_a_mended_script_shows_at_once() {
    let script = r##"import { type Canvas, Component, component } from "copra";
        @component("still") export class Still extends Component {
          update() { this.node.x += 1; }
          draw(canvas: Canvas) { canvas.rect([0, 0, 10, 10], "#ff0000"); }
        }
        @component("eager") export class Eager extends Component {
          static runsInEditMode = true;
          update() { this.node.x += 1; }
        }"##;
    let nodes = "{ name = 'a', components = [{ type = 'still' }] }, { name = 'b', components = [{ type = 'eager' }] }";
    let launch =
        Launch::run(".").args(["--edit-mode", "--watch"]).file("assets/a.toml", scene(nodes));
    let mut stage = show(launch.file("scripts/a.ts", "let broken = ;"), "assets/a.toml");
    assert_eq!(changes(&mut stage)["problems"].as_array().unwrap().len(), 2);
    assert_has(&stage.log(), &["scripts/a.ts:1"]);

    fs::write(stage.folder().join("scripts/a.ts"), script).unwrap();
    let mended =
        eventually("the script", || Some(changes(&mut stage)).filter(|it| it["catalog"] == true));
    assert_eq!(mended["problems"], json!([]));
    pass_time(&mut stage);
    assert!(stage.position("a")[0] == 0.0 && stage.position("b")[0] > 0.0);
    stage.screenshot().assert_at(5, 5, RED);
}

#[test]
fn a_library_that_has_changed_asks_for_a_new_process() {
    let mut stage = show(stage("").arg("--watch").example_plugin("marker"), "a.toml");
    assert_eq!(changes(&mut stage)["restart"], false);
    let library = stage.folder().join(format!("marker/marker{DLL_SUFFIX}"));
    fs::write(&library, fs::read(&library).unwrap()).unwrap();
    eventually("the restart", || (changes(&mut stage)["restart"] == true).then_some(()));
}

#[test]
fn what_is_at_fault_is_left_out_and_listed_until_it_is_mended() {
    let nodes = "{ name = 'a', positon = [1, 1], size = [20, 20], components = [{ type = 'gone' }, { type = 'color_layer' }] },
        { prefab = 'missing.toml' },
        { components = [{ type = 'sprite', image = 'late.png' }], position = [50, 50] }";
    let mut stage = show(stage(nodes).arg("--watch"), "a.toml");
    let problems = changes(&mut stage)["problems"].to_string();
    assert_has(
        &problems,
        &[
            "a.toml:4: no node key",
            "a.toml:4: no component type",
            "a.toml:5: missing.toml",
            "late.png",
        ],
    );
    stage.screenshot().assert_at(10, 10, [255; 3]);

    fs::write(stage.folder().join("late.png"), png(8, 8, BLUE)).unwrap();
    let problems = eventually("the image", || changes(&mut stage)["problems"].as_array().cloned());
    assert_eq!(problems.len(), 3);
    stage.screenshot().assert_at(50, 50, BLUE);
    send_text(&mut stage, "a.toml", "format = 1\nnodes = [");
    assert_has(&changes(&mut stage)["problems"].to_string(), &["a.toml:2: not valid TOML"]);
    assert!(stage.has("a"));
    send_text(&mut stage, "a.toml", &scene("{ name = 'a' }"));
    assert_eq!(changes(&mut stage)["problems"], json!([]));
}

#[test]
fn unsaved_texts_are_patched_in_and_the_tree_says_where_each_node_is_written() {
    let prefab = |x: u32| format!("format = 1\nname = 'ship'\n[[children]]\nposition = [{x}, 0]\n");
    let instances = |last: &str| {
        let ships = (1..=3).map(|y| format!("{{ prefab = 'ship.toml', position = [0, {y}] }},\n"));
        scene(&format!("{}{last}", ships.collect::<String>()))
    };
    let mut stage = show(stage("").file("ship.toml", prefab(1)), "a.toml");
    send_text(&mut stage, "a.toml", &instances("{ name = 'z' }"));
    let ids =
        |stage: &mut Session| tree(stage).iter().map(|it| it["id"].clone()).collect::<Vec<_>>();
    let before = ids(&mut stage);
    changes(&mut stage);
    send_text(&mut stage, "a.toml", &instances("{ name = 'z', rotation = 90 }"));
    let changed = changes(&mut stage)["nodes"]["changed"].take();
    assert_eq!((changed.as_array().unwrap().len(), &changed[0][0]), (1, &json!(7)));
    send_text(&mut stage, "ship.toml", &prefab(5));
    let nodes = tree(&mut stage);
    let place = |index: usize| {
        (nodes[index]["file"].as_str().unwrap(), nodes[index]["line"].as_u64().unwrap())
    };
    assert_eq!([place(4), place(7)], [("ship.toml", 3), ("a.toml", 7)]);
    assert_eq!(nodes[4]["world"], json!([1.0, 0.0, 0.0, 1.0, 5.0, 2.0]));
    assert_eq!(ids(&mut stage), before);

    stage.request(&json!({ "type": "document", "file": "ship.toml", "text": null }));
    stage.request(&json!({ "type": "show", "file": "ship.toml" }));
    assert_eq!(
        stage.request(&json!({ "type": "get", "node": 1, "property": "position" })),
        json!([1.0, 0.0])
    );
}

#[test]
fn an_edit_can_name_a_node_that_it_leaves_alone_and_a_fault_there_stays_listed() {
    let text = |follow: &str| {
        let quiet =
            "{ name = 'a' },\n{ components = [{ type = 'gone' }] },\n{ name = 'b' },\n{},\n";
        scene(&format!(
            "{quiet}{{ name = 'c', components = [{{ type = 'camera', follow = '{follow}' }}] }}"
        ))
    };
    let mut stage = show(stage(""), "a.toml");
    for (name, index) in [("a", 1), ("b", 3), ("@4", 4)] {
        send_text(&mut stage, "a.toml", &text(name));
        assert_eq!(stage.get("c", "camera.follow"), tree(&mut stage)[index]["id"]);
    }
    assert_has(&changes(&mut stage)["problems"].to_string(), &["a.toml:5: no component type"]);
}

#[test]
fn a_preview_or_a_removed_layout_leaves_nothing_behind() {
    let nodes = |components: &str| {
        format!(
            "{{ name = 'a', position = [5, 5], components = [{{ type = 'label', text = 'x' }}, {components}] }}"
        )
    };
    let mut stage = show(stage(&nodes("")), "a.toml");
    let before = stage.node("a");
    for (property, value) in [
        ("position", json!([9, 9])),
        ("size", json!([70, 70])),
        ("scale", json!(2)),
        ("label.text", json!("long")),
    ] {
        stage.request(
            &json!({ "type": "preview", "node": 1, "property": property, "value": value }),
        );
    }
    assert_eq!(stage.get("a", "scale"), json!([2.0, 2.0]));
    stage.request(&json!({ "type": "end_previews" }));
    assert_eq!(stage.node("a"), before);

    send_text(&mut stage, "a.toml", &scene(&nodes("{ type = 'pin', to = 'top_right' }")));
    assert_ne!(stage.node("a"), before);
    send_text(&mut stage, "a.toml", &scene(&nodes("")));
    assert_eq!(stage.node("a"), before);
}

#[test]
fn the_view_is_apart_from_the_screen_and_is_handed_over_only_when_it_has_changed() {
    let nodes = format!(
        "{{ position = [-200, 0], color = [255, 0, 0], {SQUARE} }},
         {{ name = 'pinned', size = [10, 10], components = [{{ type = 'pin', to = 'right' }}] }}"
    );
    let mut stage = show(stage(&nodes).set("display.policy=fixed_height"), "a.toml");
    let view = json!({ "type": "view", "center": [-200, 0], "zoom": 2, "size": [8, 4], "screen": [300, 100] });
    stage.request(&view);
    assert_eq!(stage.center("pinned"), [295.0, 50.0]);
    let frame = json!({ "type": "frame", "file": "frame.rgba" });
    assert_eq!(stage.request(&frame), json!({ "size": [8, 4] }));
    let bytes = fs::read(stage.folder().join("frame.rgba")).unwrap();
    let is_red: Vec<_> = bytes.chunks(4).map(|pixel| pixel[0] == 255).collect();
    assert_eq!(is_red, (0..32).map(|at| at % 8 >= 4 && at < 16).collect::<Vec<_>>());
    tree(&mut stage);
    assert_eq!(stage.request(&frame), Value::Null);
    let refusal =
        stage.try_request(&json!({ "type": "view", "center": [0, 0], "zoom": 0, "size": [8, 4] }));
    assert_has(&refusal.unwrap_err(), &["zoom"]);
}

#[test]
fn picking_goes_by_drawn_pixels_and_passes_over_hidden_nodes() {
    let half =
        copra_testing::Picture::from_fn(20, 20, |x, _| [255, 0, 0, if x < 10 { 255 } else { 0 }]);
    let nodes = format!(
        "{{ {SQUARE} }}, {{ position = [10, 10], components = [{{ type = 'sprite', image = 'half.png' }}] }},
         {{ position = [60, 60], components = [{{ type = 'button', text = 'MMM' }}] }}"
    );
    let mut stage = show(stage(&nodes).file("half.png", half.to_png()), "a.toml");
    let pick = |stage: &mut Session, x: u32, y: u32| {
        stage.request(&json!({ "type": "pick", "point": [x, y] }))
    };
    let picked = [(5, 5), (15, 5), (60, 60), (95, 5)].map(|(x, y)| pick(&mut stage, x, y));
    assert_eq!(json!(picked), json!([[2, 1], [1], [3], []]));
    stage.request(&json!({ "type": "hide", "nodes": [2] }));
    assert_eq!(
        (pick(&mut stage, 5, 5), tree(&mut stage)[2]["shown"].take()),
        (json!([1]), json!(false))
    );
}

#[test]
fn particles_play_again_and_again_and_a_timeline_moves_nothing() {
    let nodes = "{ name = 'burst', position = [50, 50], components = [{ type = 'particles', preset = 'fire', duration = 0.05, lifespan = 0.1, lifespan_variance = 0, remove_when_finished = true }] },
        { name = 'door', position = [3, 3], components = [{ type = 'timeline', clip = 'open', clips.open.tracks = [{ property = 'position.x', keys = [{ time = 0, value = 10 }, { time = 1, value = 20 }] }] }] }";
    let mut stage = show(stage(nodes), "a.toml");
    assert_eq!(changes(&mut stage)["problems"], Value::Null);
    pass_time(&mut stage);
    let is_emitting = |stage: &mut Session| {
        stage.request(&json!({ "type": "changes", "seconds": 0.02 }));
        stage.get("burst", "particles.emitting") == true
    };
    assert!((0..30).any(|_| is_emitting(&mut stage)));
    send_text(&mut stage, "a.toml", &scene(&nodes.replace("value = 10", "value = 12")));
    assert_eq!(stage.position("door"), [3.0, 3.0]);
}

#[test]
fn an_override_finds_a_child_and_a_component_by_number() {
    let prefab = "format = 1\nchildren = [{ name = '@1' }, {}, { children = [{ name = 'tag', components = [\
        { type = 'label', text = 'a' }, { type = 'label', text = 'b' }] }] }]";
    let run = |overrides: &str| {
        Launch::scene(&scene(&format!("{{ prefab = 'p.toml', overrides = {{ {overrides} }} }}")))
            .file("p.toml", prefab)
    };
    let mut game = run("'@1/z' = 4, '@2/@0/label@1.text' = 'c'").start();
    let texts = ["label.text", "label@1.text"].map(|property| game.get("tag", property));
    assert_eq!((game.get("@1", "z"), json!(texts)), (json!(4), json!(["a", "c"])));
    run("'@3/z' = 1").frames(0).failed_with(&["scene.toml:4", "there is no child @3"]);
}

#[test]
fn requests_are_taken_beside_a_window_which_pauses_steps_and_takes_edits() {
    let screen = Xvfb::start();
    let text = |color: [u8; 3]| scene(&format!("{{ name = 'a', color = {color:?}, {SQUARE} }}"));
    let launch =
        Launch::command(["run", "a.toml", "--unsaved=texts.json"]).file("a.toml", scene(""));
    let mut game = launch
        .file("texts.json", json!({ "a.toml": text(RED) }).to_string())
        .screen(&screen)
        .start();
    let status =
        |game: &mut Session| game.request(&json!({ "type": "status" }))["frame"].as_u64().unwrap();
    eventually("frames", || (status(&mut game) > 3).then_some(()));
    let paused = game.request(&json!({ "type": "pause" })).as_u64().unwrap();
    send_text(&mut game, "a.toml", &text(BLUE));
    eventually("the edit", || (screen.grab(100, 100).at(5, 5) == BLUE).then_some(()));
    assert_eq!(status(game.step(2)), paused + 2);
    let id = tree(&mut game)[1]["id"].take();
    assert_eq!(game.request(&json!({ "type": "properties", "node": id }))["keys"]["name"], "a");
    game.request(&json!({ "type": "resume" }));
    eventually("more frames", || (status(&mut game) > paused + 5).then_some(()));
    game.finish().succeeded();
}

#[test]
fn no_game_is_given_the_editor() {
    let library = copra_testing::copra_binary()
        .with_file_name(format!("{DLL_PREFIX}copra_plugin_editor{DLL_SUFFIX}"));
    assert!(library.is_file(), "{} is not built", library.display());
    let listed = Launch::command(["plugins"]).finish().succeeded();
    assert!(
        listed.stdout.contains("sprite") && !listed.stdout.contains("plugin_editor"),
        "{}",
        listed.stdout
    );
    Launch::command(["edit", "nowhere"]).finish().failed_with(&["nowhere: no such file or folder"]);
}
