//! A saved scene goes on as it would have.

use copra_testing::{Session, Value, assert_near, json};

use crate::support::*;

fn save(game: &mut Session, node: &str) -> String {
    let file = game.folder().join("saved.json");
    game.request(&json!({ "type": "save", "node": node, "file": file }));
    std::fs::read_to_string(file).unwrap()
}

fn load(backend: &Backend, saved: &str) -> Session {
    backend.launch([]).file("scene.json", saved).start()
}

/// The contact and sensor events since they were last asked for, in order of node and name.
fn touches(game: &mut Session) -> Vec<String> {
    let told =
        |event: &Value| Some(format!("{} {}", event["node"].as_str()?, event["name"].as_str()?));
    let is_touch = |line: &String| line.contains(" contact_") || line.contains(" sensor_");
    let mut lines: Vec<_> = game.events().iter().filter_map(told).filter(is_touch).collect();
    lines.sort();
    lines
}

fn crowd() -> [Value; 7] {
    let feeler = sensor(with(rect(10, 10), json!({ "offset": [0, -10] })));
    [
        floor(),
        node("zone", [0, 20], [sensor(rect(60, 60))]),
        node("crate", [0, 10], [dynamic(), feeler, rect(20, 20)]),
        node("lower", [100, 10], [dynamic(), rect(20, 20)]),
        node("upper", [100, 30], [dynamic(), rect(20, 20)]),
        node("hero", [200, 21], [json!({ "type": "character" }), rect(20, 40)]),
        node("mist", [200, 20], [sensor(circle(5))]),
    ]
}

#[test]
fn what_touched_does_not_begin_again_and_still_ends() {
    for backend in backends(&[]) {
        // At the later time the bodies are asleep.
        for frames in [15, 240] {
            let mut first = backend.start(crowd());
            assert!(touches(first.step(frames)).len() >= 14);
            let mut second = load(backend, &save(&mut first, ""));
            // Saving again loses nothing, before the first step or after it.
            let mut third = load(backend, &save(&mut second, ""));
            let mut fourth = load(backend, &save(third.step(2), ""));
            let part = |game: &mut Session| {
                assert_eq!(touches(game.step(20)), [""; 0]);
                for (name, x) in [("crate", -900), ("upper", -800), ("hero", -700)] {
                    game.set(name, "position", json!([x, 900]));
                }
                touches(game.step(5))
            };
            let wanted = part(&mut first);
            assert_eq!(wanted.iter().filter(|line| line.ends_with("_ended")).count(), 14);
            assert_eq!(part(&mut second), wanted);
            assert_eq!(part(&mut fourth), wanted);
        }
    }
}

#[test]
fn what_is_parted_as_it_is_loaded_ends() {
    for backend in backends(&[]) {
        let mut first = backend.start([floor(), node("ball", [0, 10], [dynamic(), circle(10)])]);
        let mut second = load(backend, &save(first.step(20), ""));
        second.events();
        second.set("ball", "position", json!([0, 500]));
        assert_eq!(touches(second.step(3)), ["ball contact_ended", "floor contact_ended"]);
    }
}

#[test]
fn bodies_that_slept_sleep_on_until_they_are_disturbed() {
    for backend in backends(&["sleep"]) {
        let mut first = backend.start(crowd());
        let mut second = load(backend, &save(first.step(240), ""));
        // rapier takes a step to find their contacts.
        second.step(2);
        for name in ["crate", "lower", "upper"] {
            assert_eq!(second.get(name, "body.sleeping"), true, "{name}");
            assert_point(second.position(name), first.position(name), 0.05);
        }
        assert!(second.destroy("floor").step(30).position("upper")[1] < -50.0);
    }
}

#[test]
fn riders_go_on_with_their_lift() {
    for backend in backends(&[]) {
        let lift = node("lift", [0, -10], [body(json!({ "kind": "kinematic" })), rect(400, 20)]);
        let action = json!({ "type": "move_by", "duration": 4, "by": [400, 600] });
        let mut first = backend.start([
            with(lift, json!({ "actions": [action] })),
            node("hero", [-50, 21], [json!({ "type": "character" }), rect(20, 40)]),
            node("crate", [50, 10], [dynamic(), rect(20, 20)]),
        ]);
        first.step(90).events();
        let mut second = load(backend, &save(&mut first, ""));
        for _ in 0..20 {
            first.step(1);
            assert_eq!(second.step(1).get("hero", "character.on_ground"), true);
            for name in ["lift", "hero", "crate"] {
                assert_point(second.position(name), first.position(name), 0.2);
            }
        }
        assert_eq!(touches(&mut second), [""; 0]);
    }
}

#[test]
fn a_body_that_is_saved_between_steps_loses_no_ground() {
    for backend in backends(&[]) {
        let ball =
            node("ball", [0, 0], [body(json!({ "velocity": [600, 0], "gravity_scale": 0 }))]);
        let mut first = backend.launch([ball]).args(["--fps", "150"]).start();
        // Four steps have been taken, and the ball is shown less than half way through the last.
        let mut second = load(backend, &save(first.step(11), ""));
        assert_point(second.step(6).position("ball"), [100, 0], 0.01);
    }
}

#[test]
fn joints_keep_what_they_measured() {
    for backend in backends(&["joints"]) {
        let joint = |kind, keys| with(json!({ "type": "joint", "kind": kind }), keys);
        let beam = |name, y, held| node(name, [0, y], [dynamic(), rect(100, 10), held]);
        let mut first = backend.start([
            beam("gate", 0, joint("pin", json!({ "anchor": [-50, 0], "limits": [-10, 20] }))),
            beam("hung", -400, joint("distance", json!({ "other_anchor": [0, -300] }))),
            beam("freed", -900, joint("weld", json!({ "other": "post" }))),
            node("post", [0, -900], [body(json!({ "kind": "static" }))]),
        ]);
        // The rod is saved while it is out of true.
        first.step(90).destroy("post").step(1).set("hung", "position", json!([0, -420]));
        let mut second = load(backend, &save(&mut first, ""));
        second.set("gate", "body.sleeping", json!(false)).step(60);
        assert_near(second.number("gate", "rotation"), 20, 1.0);
        assert!(second.position("freed")[1] < -1300.0, "it has been welded to the scene");
        assert_point(second.position("hung"), first.step(60).position("hung"), 1.0);
        second.set("gate", "body.gravity_scale", json!(-1)).step(90);
        assert_near(second.number("gate", "rotation"), -10, 1.0);
    }
}

#[test]
fn a_saved_prefab_meets_and_measures_anew() {
    for backend in backends(&["joints"]) {
        let pinned = node("sign", [0, 200], [dynamic(), circle(5), json!({ "type": "joint" })]);
        let ball = node("ball", [0, 10], [dynamic(), circle(10)]);
        let mut first =
            backend.start([json!({ "name": "set", "children": [floor(), ball, pinned] })]);
        let prefab = save(first.step(20), "set");
        let instance = json!({ "prefab": "set.json", "position": [300, 0] });
        let mut second = backend.launch([instance]).file("set.json", prefab).start();
        assert_eq!(touches(second.step(20)), ["ball contact_began", "floor contact_began"]);
        assert_point(second.center("sign"), [300, 200], 0.1);
    }
}
