//! What sets this backend apart, through the real boundary. The physics plugin's suite has the rest.

use copra_testing::{Launch, Value, assert_near, json};

fn launch(nodes: Value) -> Launch {
    Launch::run("scene.json")
        .file("scene.json", json!({ "format": 1, "nodes": nodes }).to_string())
        .set("physics.backend=\"arcade\"")
}

fn block(width: u32, height: u32) -> Value {
    json!({ "type": "collider", "shape": "box", "size": [width, height] })
}

#[test]
fn spin_and_joints_are_errors_that_name_the_backend_that_has_them() {
    let uses = [
        ("spin", json!({ "type": "body", "angular_velocity": 90 })),
        ("joints", json!({ "type": "joint" })),
    ];
    for (feature, component) in uses {
        let finished = launch(json!([{ "name": "wheel", "components": [component] }])).frames(2);
        finished.failed_with(&["\"wheel\"", feature, "arcade", "rapier"]);
    }
}

#[test]
fn without_rapier_a_crate_overhangs_a_ledge_and_does_not_tip() {
    let nodes = json!([
        { "position": [-50, -10], "components": [block(100, 20)] },
        { "name": "crate", "position": [15, 80], "components": [{ "type": "body" }, block(40, 40)] },
    ]);
    let mut game = launch(nodes).set("plugins.disable=[\"physics-rapier\"]").start();
    let [x, y] = game.step(120).position("crate");
    assert_eq!((x, game.number("crate", "rotation")), (15.0, 0.0));
    assert_near(y, 20, 0.1);
}

#[test]
fn a_plank_that_an_action_tilts_lifts_a_crate_and_lets_it_slide_off() {
    let tilt = json!({ "type": "rotate_by", "duration": 1, "by": -45 });
    let plank = [json!({ "type": "body", "kind": "kinematic" }), block(400, 10)];
    let mut game = launch(json!([
        { "position": [0, 0], "components": plank, "actions": [tilt] },
        { "name": "crate", "position": [100, 15], "components": [{ "type": "body" }, block(20, 20)] },
    ]))
    .start();
    assert!(game.step(30).position("crate")[1] > 45.0);
    let [x, y] = game.step(150).position("crate");
    assert!(x < -150.0 && y < -150.0, "{x}, {y}");
}
