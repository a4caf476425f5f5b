//! Scenes and prefabs that change under their live nodes.

use copra_testing::{Launch, json};

use super::{Edit, drawn, pet, step_fails, watching};
use crate::{RED, assert_has, png, scene};

#[test]
fn what_the_file_changes_is_applied_and_what_the_game_changed_stays() {
    let text = |more: &str| format!("{{ type = 'label', text = 'a'{more} }}");
    let first = format!(
        "{{ name = 'a', position = [1, 1], rotation = 5, components = [{}] }},
         {{ name = 'b', actions = [{{ type = 'move_by', duration = 1, by = [60, 0] }}] }},
         {{ name = 'gone' }}, {{ name = 'shot' }}",
        text(", font_size = 40")
    );
    let mut game = watching(&first).start();
    game.step(30).set("a", "position", json!([9, 9])).set("a", "label.text", json!("live"));
    game.destroy("shot").spawn("", json!({ "name": "bullet" }));

    let second = format!(
        "{{ name = 'new', children = [{{ name = 'inner', components = [{{ type = 'color_layer' }}] }}] }},
         {{ name = 'a', position = [1, 1], opacity = 9, components = [{}] }},
         {{ name = 'b', actions = [{{ type = 'move_by', duration = 1, by = [60, 0] }}] }},
         {{ name = 'shot' }}",
        text(", bold = true")
    );
    game.save("scene.toml", format!("background = [255, 0, 0]\n{}", scene(&second)));
    assert_eq!(drawn(&mut game), json!(["new", "inner", "a", "b", "bullet"]));
    let keys = ["position", "rotation", "opacity", "label.text", "label.bold"];
    assert_eq!(
        keys.map(|key| game.get("a", key)),
        [json!([9.0, 9.0]), json!(0.0), json!(9.0), json!("live"), json!(true)]
    );
    assert!(game.number("a", "label.font_size") < 40.0);
    assert_eq!(game.step(30).position("b"), [60.0, 0.0]);
    game.screenshot().assert_at(99, 99, RED);
}

#[test]
fn a_patched_scene_is_the_scene_that_a_fresh_run_gives() {
    let versions = [
        "{ name = 'a', size = [30, 30], anchor = [0, 0], components = [{ type = 'sprite', image = 'a.png' }] }, { size = [9, 9], components = [{ type = 'color_layer' }] }",
        "{ size = [19, 9], color = [0, 0, 255], components = [{ type = 'color_layer' }] }, { name = 'a', position = [9, 9], components = [{ type = 'sprite', image = 'a.png', flip_x = true }] }",
        "{ name = 'a', position = [9, 9], size = [40, 40], components = [{ type = 'gradient_layer' }], children = [{ name = 'b', components = [{ type = 'sprite', image = 'a.png', enabled = false }] }] }",
        "{ name = 'a', size = [40, 40], children = [{ name = 'c', z = 1 }, { name = 'b', components = [{ type = 'sprite', image = 'a.png' }] }], components = [{ type = 'color_layer' }, { type = 'mask', stencil = { size = [3, 3], components = [{ type = 'color_layer' }] } }] }",
        "{ name = 'a', size = [40, 40], children = [{ name = 'b', components = [{ type = 'sprite', image = 'a.png' }] }], components = [{ type = 'color_layer' }, { type = 'mask', stencil = { size = [5, 2], components = [{ type = 'color_layer' }] } }] }",
    ];
    let start = |nodes| watching(nodes).file("a.png", png(12, 12, RED)).start();
    let mut game = start(versions[0]);
    for nodes in versions[1..].iter().chain(&versions[..2]) {
        game.save("scene.toml", scene(nodes));
        let mut fresh = start(nodes);
        let dump = |game: &mut copra_testing::Session| {
            let mut dump = game.step(1).request(&json!({ "type": "dump" }));
            (
                dump["nodes"].take(),
                dump["draw_order"].take(),
                game.count("nodes"),
                game.count("components"),
            )
        };
        assert_eq!(dump(&mut game), dump(&mut fresh), "{nodes}");
        assert_eq!(game.screenshot().differences(&fresh.screenshot(), 0), 0, "{nodes}");
    }
}

#[test]
fn changed_actions_replace_the_files_and_leave_the_games() {
    let nodes = |by: u32| {
        format!(
            "{{ name = 'a', actions = [{{ type = 'move_by', duration = 1, by = [{by}, 0] }}] }}"
        )
    };
    let mut game = watching(&nodes(60)).start();
    game.run("a", json!({ "type": "rotate_by", "duration": 1, "by": 60 })).step(30);
    game.save("scene.toml", scene(&nodes(6)));
    assert_eq!((game.step(90).position("a"), game.number("a", "rotation")), ([36.0, 0.0], 60.0));
}

#[test]
fn a_fault_is_shown_with_its_line_and_costs_nothing() {
    let nodes = |kind: &str, key: &str, x: u32| {
        format!(
            "{{ name = 'a', components = [{{ type = '{kind}', {key} = 'a' }}] }},\n{{ name = 'b', position = [{x}, 0] }}"
        )
    };
    let mut game = watching(&nodes("label", "text", 0)).start();
    game.set("a", "label.text", json!("live"));
    let faulty = [
        (scene(&nodes("label", "text", 1))[..60].to_owned(), "scene.toml:4"),
        (scene(&nodes("lable", "text", 2)), "scene.toml:4: no component type \"lable\""),
        (scene(&nodes("label", "txet", 3)), "did you mean \"text\""),
    ];
    for (content, why) in faulty {
        assert_has(&game.save_bad("scene.toml", content), &[why]);
        assert!(game.shows_a_notice());
    }
    game.save("scene.toml", scene(&nodes("label", "text", 4)));
    assert_eq!((game.get("a", "label.text"), game.position("b")), (json!("live"), [4.0, 0.0]));
    assert!(!game.shows_a_notice());
}

#[test]
fn instances_follow_their_prefab_and_keep_their_overrides() {
    let prefab = |turn: u32| {
        format!("format = 1\nchildren = [{{ name = 'gun', rotation = {turn}, opacity = {turn} }}]")
    };
    let nodes = "{ name = 'a', prefab = 'ship.toml', overrides = { 'gun/rotation' = 90 } }";
    let launch = Launch::scene(&scene(nodes))
        .arg("--watch")
        .file("ship.toml", "format = 1\nprefab = 'hull.toml'");
    let mut game = launch.file("hull.toml", prefab(1)).start();
    game.spawn("", json!({ "name": "b", "prefab": "ship.toml" }));
    game.save("hull.toml", prefab(2));
    game.spawn("", json!({ "name": "c", "prefab": "ship.toml" }));
    let guns = ["a/gun", "b/gun", "c/gun"]
        .map(|gun| [game.number(gun, "rotation"), game.number(gun, "opacity")]);
    assert_eq!(guns, [[90.0, 2.0], [2.0, 2.0], [2.0, 2.0]]);
}

#[test]
fn a_game_that_failed_on_a_file_goes_on_when_that_is_mended() {
    let mut game = pet().start();
    assert_has(&step_fails(game.emit("", "toy", json!(null)), 1), &["toy.toml: no such file"]);
    std::fs::write(game.folder().join("toy.toml"), "format = 1\nnmae = 'toy'").unwrap();
    crate::eventually("it to go on", || {
        game.try_request(&json!({ "type": "step", "frames": 1 })).ok()
    });
    assert_has(&step_fails(game.emit("", "toy", json!(null)), 1), &["toy.toml:2"]);
    game.save("toy.toml", "format = 1\nname = 'toy'");
    assert!(game.emit("", "toy", json!(null)).step(1).has("toy"));
}

#[test]
fn the_last_good_version_of_a_faulty_prefab_goes_on_being_used() {
    let prefab = |key: &str, turn: u32| format!("format = 1\n{key} = {turn}");
    let mut game = watching("").file("shot.toml", prefab("rotation", 1)).start();
    let shot = |name: &str| json!({ "name": name, "prefab": "shot.toml" });
    game.spawn("", shot("gone")).destroy("gone").step(1);
    game.save("scene.toml", scene("{ name = 'one' }"));
    // Empty, as an editor leaves it for a moment, and with no instance alive.
    assert_has(&game.save_bad("shot.toml", ""), &["shot.toml:1"]);
    game.save("scene.toml", scene("{ name = 'two' }"));
    game.spawn("", shot("a"));
    assert_has(&game.save_bad("shot.toml", prefab("rotatoin", 2)), &["shot.toml:2"]);
    assert_eq!(game.spawn("", shot("b")).number("b", "rotation"), 1.0);
    game.save("shot.toml", prefab("rotation", 3));
    game.spawn("", shot("c"));
    assert_eq!(["a", "b", "c"].map(|name| game.number(name, "rotation")), [3.0; 3]);
}

#[test]
fn what_names_a_node_finds_it_again_when_it_is_moved_or_put_back() {
    let hook = "{ name = 'hook', components = [{ type = 'collider', size = [4, 4] }] }";
    let lamp =
        "{ name = 'lamp', components = [{ type = 'body' }, { type = 'joint', other = 'hook' }] }";
    let mut game = watching(&format!("{hook}, {lamp}")).start();
    game.step(1).save("scene.toml", scene(&format!("{{ children = [{hook}] }}, {lamp}")));
    copra_testing::assert_near(game.step(30).position("lamp")[1], 0.0, 1.0);
    game.save("scene.toml", scene(lamp));
    game.save("scene.toml", scene(&format!("{hook}, {lamp}")));
    copra_testing::assert_near(game.step(30).position("lamp")[1], 0.0, 1.0);
}

#[test]
fn a_node_is_made_inactive_and_active_again_by_its_file() {
    let nodes = |key: &str| format!("{{ name = 'a', {key} children = [{{ name = 'b' }}] }}");
    let mut game = watching(&nodes("")).start();
    game.save("scene.toml", scene(&nodes("active = false,")));
    assert_eq!(drawn(&mut game), json!([]));
    game.save("scene.toml", scene(&nodes("")));
    assert_eq!(drawn(&mut game), json!(["a", "b"]));
}
