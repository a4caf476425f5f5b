//! Bodies in the scene graph and in time.

use copra_testing::{Value, assert_near, json};

use crate::support::*;

fn group(name: &str, keys: Value, children: impl Into<Vec<Value>>) -> Value {
    with(json!({ "name": name, "children": children.into() }), keys)
}

fn kinematic() -> Value {
    body(json!({ "kind": "kinematic" }))
}

#[test]
fn under_any_parent_gravity_is_the_scenes_and_shapes_scale() {
    for backend in backends(&[]) {
        let held = |name, keys, collider| {
            group("parent", keys, [node(name, [10, 0], [dynamic(), collider])])
        };
        let mut game = backend.start([
            floor(),
            held(
                "turned",
                json!({ "position": [0, 100], "rotation": 90, "scale": 2 }),
                rect(40, 10),
            ),
            held(
                "mirrored",
                json!({ "position": [200, 100], "scale": [-1, 3] }),
                with(rect(40, 10), json!({ "offset": [0, -5] })),
            ),
            held("oval", json!({ "position": [400, 100], "scale": [4, 2] }), circle(10)),
            with(
                node("own", [600, 100], [dynamic(), circle(10)]),
                json!({ "scale": 3, "size": [8, 8], "anchor": [0.5, 0.5] }),
            ),
        ]);
        game.step(120);
        for (name, place) in
            [("turned", [0, 40]), ("mirrored", [190, 30]), ("oval", [440, 20]), ("own", [600, 30])]
        {
            assert_point(game.center(name), place, 1.0);
            assert_near(game.number(name, "rotation"), 0, 0.5);
        }
        assert_point(game.set("own", "scale", json!(1)).step(60).center("own"), [600, 10], 1.0);
    }
}

#[test]
fn a_moving_parent_takes_its_bodies_along() {
    for backend in backends(&[]) {
        for fps in ["60", "90"] {
            let scroll =
                json!({ "actions": [{ "type": "move_by", "duration": 0.5, "by": [300, 200] }] });
            let layer = group(
                "layer",
                scroll,
                [floor(), node("crate", [5, 10], [dynamic(), rect(20, 20)])],
            );
            let mut game = backend.launch([layer]).args(["--fps", fps]).start();
            assert!(
                game.track("crate", 60).iter().all(|at| (at[0] - 5.0).hypot(at[1] - 10.0) < 1.0)
            );
            assert_point(game.center("crate"), [305, 210], 1.0);
        }
    }
}

#[test]
fn a_child_body_is_free_and_a_child_collider_is_part_of_the_body() {
    for backend in backends(&[]) {
        let children = [
            node("foot", [0, -30], [rect(60, 10)]),
            node("balloon", [100, 0], [body(json!({ "gravity_scale": 0 })), circle(5)]),
        ];
        let parent = with(
            node("parent", [0, 100], [dynamic(), rect(20, 20)]),
            json!({ "children": children }),
        );
        let mut game = backend.launch([floor(), parent]).args(["--fps", "75"]).start();
        assert_point(game.step(100).position("parent"), [0, 35], 1.0);
        assert_point(game.center("balloon"), [100, 100], 0.05);
        assert_eq!(names(&game.touches("foot")), ["contact_began"]);
        assert_near(
            game.set("foot", "position", json!([0, -15])).step(60).position("parent")[1],
            20,
            1.0,
        );
        assert_near(game.destroy("foot").step(60).position("parent")[1], 10, 1.0);
    }
}

#[test]
fn setting_a_position_or_a_parent_teleports() {
    for backend in backends(&[]) {
        let mut game = backend.weightless([
            node("wall", [100, 0], [rect(20, 900)]),
            node("ball", [0, 0], [moving(60, 0), circle(10)]),
            group("far", json!({ "position": [0, 1000] }), []),
        ]);
        game.step(10).set("ball", "position", json!([200, 50])).step(10);
        assert_point(game.position("ball"), [210, 50], 0.01);
        assert_point(game.velocity("ball"), [60, 0], 0.01);
        game.set("wall", "position", json!([260, 0])).step(90);
        assert_point(game.position("ball"), [240, 50], 1.0);
        game.ask("ball", json!({ "type": "reparent", "under": "far" }));
        game.set("ball", "body.velocity", json!([60, 0])).step(60);
        assert_point(game.center("ball"), [300, 1050], 1.0);
    }
}

#[test]
fn a_kinematic_body_moved_by_actions_carries_and_pushes_at_any_frame_rate() {
    for backend in backends(&[]) {
        for fps in [30, 60, 64, 144] {
            let moved = |node, by: [i32; 2]| {
                with(node, json!({ "actions": [{ "type": "move_by", "duration": 4, "by": by }] }))
            };
            let launch = backend.launch([
                floor(),
                moved(node("lift", [0, 100], [kinematic(), rect(200, 20)]), [240, 120]),
                node("rider", [0, 120], [dynamic(), rect(20, 20)]),
                moved(node("ram", [1000, 20], [kinematic(), rect(20, 38)]), [240, 0]),
                node("crate", [1040, 10], [dynamic(), rect(20, 20)]),
            ]);
            let mut game = launch.arg("--fps").arg(fps.to_string()).start();
            game.step(2 * fps);
            for _ in 0..20 {
                assert_point(game.step(1).velocity("rider"), [60, 30], 3.0);
            }
            game.step(3 * fps);
            assert_eq!(game.position("lift"), [240.0, 220.0]);
            // When the lift stops, the rider hops on for as long as it takes to come down.
            assert_point(game.position("rider"), [240.0 + 60.0 * 60.0 / GRAVITY, 240.0], 3.0);
            assert_point(game.position("crate"), [1262, 10], 3.0);
        }
    }
}

#[test]
fn a_kinematic_body_that_jumps_far_flings_nothing() {
    for backend in backends(&[]) {
        let mut game = backend.start([
            node("lift", [0, 0], [kinematic(), rect(200, 20)]),
            node("rider", [0, 20], [dynamic(), rect(20, 20)]),
        ]);
        game.step(90).set("lift", "position", json!([0, 500])).step(30);
        assert_point(game.velocity("rider"), [0.0, -GRAVITY / 2.0], 40.0);
    }
}

#[test]
fn drawing_is_smooth_between_steps_and_in_slow_motion() {
    for backend in backends(&[]) {
        let launch = || {
            backend
                .launch([node("ball", [0, 0], [moving(120, 0), circle(5)])])
                .set("physics.gravity=[0,0]")
        };
        let assert_strides = |track: Vec<[f64; 2]>, stride| {
            track.windows(2).for_each(|pair| assert_near(pair[1][0] - pair[0][0], stride, 0.01));
        };
        for fps in [45, 144] {
            let mut game = launch().arg("--fps").arg(fps.to_string()).start();
            assert_strides(game.step(5).track("ball", 40), 120.0 / f64::from(fps));
        }
        let mut game = launch().start();
        game.step(5).ask("", json!({ "type": "slow_motion", "scale": 0.25 }));
        assert!(game.track("ball", 8).is_sorted_by_key(|at| at[0]));
        assert_strides(game.track("ball", 20), 0.5);
    }
}

#[test]
fn bodies_stand_still_while_paused_disabled_or_under_another_scene() {
    for backend in backends(&[]) {
        let ball = |name, y| node(name, [0, y], [moving(60, 0), circle(5)]);
        let launch = backend.launch([
            group("part", json!({}), [ball("paused", 0)]),
            ball("free", 50),
            ball("off", 100),
        ]);
        let menu = scene([node("wall", [0, 50], [moving(-60, 0), rect(500, 500)])]);
        let mut game = launch.file("menu.json", menu).set("physics.gravity=[0,0]").start();
        let enable = |enabled| json!({ "type": "enable", "component": "body", "enabled": enabled });
        game.step(10).set("part", "paused", json!(true)).ask("off", enable(false));
        game.step(19).set("part", "paused", json!(false)).ask("off", enable(true));
        game.step(9);
        for (name, x) in [("paused", 20), ("free", 40), ("off", 20)] {
            assert_near(game.position(name)[0], x, 0.01);
        }
        game.change_scene("push", "menu.json", Value::Null).step(31);
        assert_near(game.position("wall")[0], -30, 0.01);
        game.change_scene("pop", "", Value::Null).step(11);
        assert_point(game.position("free"), [51, 50], 0.01);
    }
}

#[test]
fn a_saved_scene_carries_on_where_it_was() {
    for backend in backends(&["joints"]) {
        let spring = json!({ "type": "joint", "kind": "spring", "stiffness": 100, "damping": 20 });
        let mut game = backend.start([
            node("hung", [0, -100], [body(json!({ "mass": 1 })), circle(5), spring]),
            node("thrown", [100, 0], [moving(60, 0), circle(5)]),
        ]);
        let file = game.folder().join("saved.json");
        game.step(120).request(&json!({ "type": "save", "node": "", "file": file }));
        let later = ["hung", "thrown"].map(|name| (name, game.position(name)));
        let fall = 2.0 * GRAVITY + GRAVITY / 2.0;
        game.change_scene("replace", "saved.json", Value::Null).step(61);
        for ((name, [x, y]), [across, down]) in later.into_iter().zip([[0.0, 0.0], [60.0, fall]]) {
            assert_point(game.position(name), [x + across, y - down], 0.1 + down / 200.0);
        }
    }
}

#[test]
fn two_scenes_in_a_transition_are_separate_worlds() {
    for backend in backends(&[]) {
        let layer = |x| {
            group(
                "layer",
                json!({ "position": [7, 30] }),
                [floor(), node("ball", [x, 60], [dynamic(), circle(10)])],
            )
        };
        let mut game = backend.launch([layer(0)]).file("next.json", scene([layer(3)])).start();
        let zoom = json!({ "type": "zoom_transition", "duration": 0.5 });
        game.step(30).change_scene("push", "next.json", zoom.clone()).step(90);
        assert_point(game.position("ball"), [3, 10], 0.5);
        game.change_scene("pop", "", zoom).step(90);
        assert_point(game.position("ball"), [0, 10], 0.5);
    }
}

#[test]
fn debug_drawing_outlines_colliders_only_when_it_is_on() {
    for backend in backends(&[]) {
        let nodes = || {
            let ball = node(
                "ball",
                [100, 0],
                [body(json!({ "gravity_scale": 0, "can_sleep": false })), circle(30)],
            );
            [
                node("wall", [100, 100], [rect(80, 40)]),
                group("parent", json!({ "position": [200, 200] }), [ball]),
            ]
        };
        assert_eq!(backend.start(nodes()).screenshot().count(|color| color != [0, 0, 0]), 0);
        let picture =
            backend.launch(nodes()).set("physics.debug=true").start().step(1).screenshot();
        assert_eq!(picture.bounds(|color| color == [80, 220, 100]), Some([59, 79, 82, 42]));
        picture.assert_at(100, 100, [0, 0, 0]);
        picture.assert_at(300, 229, [255, 90, 140]);
    }
}
