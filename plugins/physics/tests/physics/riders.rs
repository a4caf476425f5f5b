//! What kinematic bodies carry and push, as each frame shows it.

use copra_testing::{Value, assert_near, json};

use crate::support::*;

fn moved(node: Value, by: [i32; 2]) -> Value {
    let wait = json!({ "type": "delay", "duration": 0.25 });
    let there = json!({ "type": "move_by", "duration": 2, "by": by });
    with(node, json!({ "actions": [{ "type": "sequence", "actions": [wait, there] }] }))
}

fn lift() -> Value {
    node("lift", [0, -10], [body(json!({ "kind": "kinematic" })), rect(400, 20)])
}

fn hero(x: i32) -> Value {
    node("hero", [x, 21], [json!({ "type": "character" }), rect(20, 40)])
}

#[test]
fn riders_stay_on_a_lift_in_every_frame_at_any_frame_rate() {
    for backend in backends(&[]) {
        for (fps, by) in [(60, [0, 400]), (60, [300, -200]), (30, [-200, 300]), (144, [200, 400])] {
            let launch = backend.launch([
                moved(lift(), by),
                hero(-50),
                node("crate", [50, 10], [dynamic(), rect(40, 20)]),
                node("upper", [50, 25], [dynamic(), rect(30, 10)]),
            ]);
            let mut game = launch.arg("--fps").arg(fps.to_string()).start();
            game.step(fps / 5);
            for frame in 0..fps * 3 / 2 {
                let [x, y] = game.step(1).position("lift");
                assert_point(game.position("hero"), [x - 50.0, y + 30.2], 0.15);
                // A lift that starts with a jolt leaves a body behind for a moment.
                if frame > fps {
                    assert_near(game.position("crate")[1] - y, 20, 0.5);
                    assert_near(game.position("upper")[1] - y, 35, 0.7);
                }
            }
        }
    }
}

#[test]
fn a_character_rides_a_lift_that_is_its_parent_or_that_its_parent_moves() {
    for backend in backends(&[]) {
        let as_child = with(lift(), json!({ "children": [hero(0)] }));
        for parent in [as_child, json!({ "children": [lift(), hero(0)] })] {
            let mut game = backend.start([moved(parent, [200, 300])]);
            game.step(15);
            for _ in 0..60 {
                let [x, y] = game.step(1).center("lift");
                assert_point(game.center("hero"), [x, y + 30.2], 0.15);
            }
        }
    }
}

#[test]
fn what_a_ram_pushes_is_shown_in_front_of_it() {
    for backend in backends(&[]) {
        let ram = node("ram", [-50, 21], [body(json!({ "kind": "kinematic" })), rect(20, 40)]);
        for pushed in [hero(0), node("hero", [0, 10], [dynamic(), rect(20, 20)])] {
            let mut game = backend.start([floor(), moved(ram.clone(), [400, 0]), pushed]);
            game.step(70);
            for _ in 0..20 {
                assert_near(game.step(1).position("hero")[0] - game.position("ram")[0], 20, 0.6);
            }
        }
    }
}

#[test]
fn a_rider_is_not_shown_inside_a_wall_that_holds_it_back() {
    for backend in backends(&[]) {
        let wall = node("wall", [40, 30], [rect(20, 50)]);
        let mut game = backend.start([moved(lift(), [300, 0]), hero(0), wall]);
        assert!(game.step(40).track("hero", 20).iter().all(|at| (at[0] - 19.8).abs() < 0.15));
    }
}
