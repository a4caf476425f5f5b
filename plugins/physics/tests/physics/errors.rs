//! What is refused, and what the error says.

use copra_testing::{Launch, json};

use crate::support::*;

#[test]
fn a_bad_shape_or_number_is_an_error_that_names_the_node() {
    for backend in backends(&[]) {
        let mut game = backend.start([floor(), node("ball", [0, 10], [dynamic(), circle(10)])]);
        let cases = [
            (rect(0, 10), "size"),
            (rect(10, -1), "size"),
            (circle(0), "radius"),
            (with(circle(1), json!({ "density": -1 })), "density"),
            (with(circle(1), json!({ "offset": [1e20, 0] })), "offset"),
            (through("polygon", json!([[0, 0], [1, 1]])), "from 3 to"),
            (through("polygon", json!([[0, 0], [1, 1], [2, 2]])), "no area"),
            (through("polygon", json!([[0, 0], [9, 9], [9, 0], [0, 5]])), "edges cross"),
            (through("segment", json!([[1, 1], [1, 1]])), "different points"),
            (body(json!({ "mass": 0 })), "mass"),
            (json!({ "type": "character", "max_slope": 90 }), "max_slope"),
        ];
        for (component, fragment) in cases {
            let request =
                json!({ "type": "spawn", "node": "", "child": node("bad", [0, 0], [component]) });
            let error = game.try_request(&request).unwrap_err();
            assert!(error.contains("node \"bad\"") && error.contains(fragment), "{error}");
        }
        for property in ["collider.radius", "collider.friction", "body.gravity_scale"] {
            let error = game
                .ask("ball", json!({ "type": "not_a_number", "property": property }))
                .to_string();
            assert!(error.contains("ball") && error.contains("NaN"), "{error}");
        }
        assert_point(game.step(30).position("ball"), [0, 10], 1.0);
    }
}

#[test]
fn an_error_in_a_file_has_its_line() {
    let scene = "format = 1\n[[nodes]]\nname = \"crate\"\n[[nodes.components]]\ntype = \"collider\"\nsize = [0, 5]";
    Launch::scene(scene).frames(1).failed_with(&["scene.toml:6", "node \"crate\"", "size"]);
}

#[test]
fn a_node_scaled_to_nothing_has_no_shape_until_it_grows() {
    for backend in backends(&[]) {
        let mut game = backend.start([
            with(floor(), json!({ "scale": 0 })),
            node("ball", [0, 10], [dynamic(), circle(10)]),
        ]);
        assert!(game.step(60).position("ball")[1] < -400.0);
        game.set("floor", "scale", json!(1)).set("ball", "position", json!([0, 10]));
        game.set("ball", "body.velocity", json!([0, 0]));
        assert_point(game.step(30).position("ball"), [0, 10], 1.0);
    }
}

#[test]
fn a_feature_that_is_lacking_is_an_error_that_names_a_backend_with_it() {
    for backend in backends(&[]) {
        let uses = [
            ("spin", "spin", body(json!({ "angular_velocity": 5 }))),
            ("spin", "spin", body(json!({ "torque": 5 }))),
            ("joints", "joints", json!({ "type": "joint" })),
            ("capsules", "capsules", with(rect(10, 20), json!({ "shape": "capsule" }))),
            ("one_way", "one-way", with(rect(10, 20), json!({ "one_way": true }))),
            ("bullets", "bullets", body(json!({ "bullet": true }))),
            ("sleep", "sleep", body(json!({ "sleeping": true }))),
        ];
        let mut game = backend.start([]);
        for (feature, words, component) in uses {
            let request =
                json!({ "type": "spawn", "node": "", "child": node("thing", [0, 0], [component]) });
            let error = game.try_request(&request).err();
            assert_eq!(error.is_some(), backend.lacks.contains(&feature), "{feature}: {error:?}");
            for fragment in ["\"thing\"", words, &backend.name, "set physics.backend = "] {
                assert!(error.as_ref().is_none_or(|error| error.contains(fragment)), "{error:?}");
            }
        }
    }
}

#[test]
fn a_joint_needs_two_bodies() {
    for backend in backends(&["joints"]) {
        let joint = json!({ "type": "joint", "other": "ghost" });
        let nodes = [node("ghost", [0, 0], []), node("a", [0, 0], [dynamic(), joint])];
        backend.launch(nodes).frames(2).failed_with(&["node \"a\"", "node \"ghost\" has no body"]);
    }
}

#[test]
fn a_backend_that_is_not_installed_is_an_error_that_lists_those_that_are() {
    let config = "[physics]\nrate = 60\nbackend = \"nonesuch\"";
    let launch = Launch::command(["run", "--headless"]).set("game.scene=\"scene.toml\"");
    let finished = launch.file("scene.toml", "format = 1").file("config.toml", config).frames(1);
    finished.failed_with(&[
        "config.toml:3",
        "physics.backend = \"nonesuch\" is not installed; found: ",
        "arcade, rapier",
    ]);
}

#[test]
fn the_default_backend_is_missed_only_by_a_game_that_uses_physics() {
    let without = |nodes: Vec<_>| {
        Launch::run("scene.json")
            .file("scene.json", scene(nodes))
            .set("plugins.disable=[\"physics-rapier\"]")
            .frames(2)
    };
    without(Vec::new()).succeeded();
    without(vec![floor()]).failed_with(&["\"floor\"", "\"rapier\" is not installed"]);
}

#[test]
fn a_heap_of_sensors_is_an_error_that_says_so() {
    for backend in backends(&[]) {
        let heap = (0..1100).map(|_| node("coin", [0, 0], [dynamic(), sensor(circle(10))]));
        let finished = backend.launch(heap).frames(2);
        finished.failed_with(&["too many sensors overlap", "node \"coin\"", "`mask`"]);
    }
}
