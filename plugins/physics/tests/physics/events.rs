//! Contacts, sensors and filters.

use copra_testing::{assert_near, json};

use crate::support::*;

#[test]
fn a_contact_gives_each_side_its_point_normal_and_impulse() {
    for backend in backends(&[]) {
        // Each gap puts the blow at another moment of a step.
        for gap in [50.0, 50.3, 50.6, 50.9] {
            let mut game = backend.weightless([
                floor(),
                node(
                    "ball",
                    [30.0, 10.0 + gap],
                    [body(json!({ "mass": 2, "velocity": [0, -60] })), circle(10)],
                ),
            ]);
            let events = game.step(60).events();
            for (name, up) in [("ball", 1), ("floor", -1)] {
                let own: Vec<_> =
                    events.iter().filter(|event| event["node"] == name).cloned().collect();
                assert_eq!(names(&own), ["contact_began"]);
                assert_point(pair(&own[0]["data"]["point"]), [30, 0], 1.5);
                assert_point(pair(&own[0]["data"]["normal"]), [0, up], 0.001);
                assert_near(own[0]["data"]["impulse"].as_f64().unwrap(), 120, 6.0);
            }
            game.set("ball", "body.velocity", json!([0, 200])).step(10);
            assert_eq!(names(&game.touches("ball")), ["contact_ended"]);
        }
    }
}

#[test]
fn a_contact_lasts_through_sleep_and_rescaling_and_ends_with_a_removal() {
    for backend in backends(&[]) {
        let comb =
            json!([[-30, 0], [-10, 0], [-10, 10], [10, 10], [10, 0], [30, 0], [30, 20], [-30, 20]]);
        let mut game =
            backend.start([floor(), node("comb", [0, 5], [dynamic(), through("polygon", comb)])]);
        game.step(120)
            .run("floor", json!({ "type": "scale_to", "duration": 0.2, "to": [2, 1] }))
            .step(30);
        assert_eq!(names(&game.touches("floor")), ["contact_began"]);
        assert_eq!(names(&game.destroy("comb").step(2).touches("floor")), ["contact_ended"]);
    }
}

#[test]
fn a_sensor_reports_what_passes_and_stops_nothing() {
    for backend in backends(&[]) {
        for kind in ["dynamic", "kinematic"] {
            let mut game = backend.weightless([
                node("gate", [100, 0], [sensor(rect(20, 100))]),
                node(
                    "ball",
                    [0, 0],
                    [body(json!({ "kind": kind, "velocity": [120, 0] })), circle(10)],
                ),
            ]);
            let events = game.step(90).touches("gate");
            assert_eq!(names(&events), ["sensor_began", "sensor_ended"]);
            assert_near(events[0]["frame"].as_f64().unwrap(), 41, 1.0);
            assert_near(events[1]["frame"].as_f64().unwrap(), 61, 1.0);
            assert_point(pair(&events[0]["data"]["point"]), [90, 0], 5.0);
            assert_point(pair(&events[0]["data"]["normal"]), [1, 0], 0.001);
            assert_point(game.position("ball"), [180, 0], 0.01);
        }
    }
}

#[test]
fn colliders_meet_only_if_each_is_in_the_others_mask() {
    for backend in backends(&[]) {
        let ball = |name, x, layers, mask| {
            node(
                name,
                [x, 30],
                [dynamic(), with(circle(10), json!({ "layers": layers, "mask": mask }))],
            )
        };
        let mut game = backend.start([
            node("floor", [0, -50], [with(rect(800, 100), json!({ "layers": 1, "mask": 6 }))]),
            ball("both", 0, 2, 1),
            ball("unwanted", 50, 8, 1),
            ball("unwilling", 100, 4, 2),
        ]);
        assert_near(game.step(60).position("both")[1], 10, 1.0);
        assert!(game.position("unwanted")[1] < -300.0 && game.position("unwilling")[1] < -300.0);
        assert_eq!(game.touches("floor").len(), 1);
        assert!(game.set("both", "collider.mask", json!(0)).step(60).position("both")[1] < -300.0);
    }
}

#[test]
fn a_handler_may_destroy_both_bodies_and_add_another() {
    for backend in backends(&[]) {
        // Several steps to a frame, so that some come before the destroyed nodes are freed.
        let launch = backend.launch([
            node("bomb", [0, 0], [moving(100, 0), circle(10), json!({ "type": "bomb" })]),
            node("target", [40, 0], [dynamic(), rect(20, 20)]),
        ]);
        let mut game = launch.set("physics.gravity=[0,0]").args(["--fps", "20"]).start();
        game.step(10);
        assert!(!game.has("bomb") && !game.has("target"));
        assert_point(game.velocity("spark"), [0, 300], 0.01);
        assert_near(game.position("spark")[0], 30, 2.0);
        assert_eq!(game.touches("spark").len(), 0);
    }
}

#[test]
fn a_handler_may_change_the_scene() {
    for backend in backends(&[]) {
        let door = json!({ "type": "door", "scene": "next.json" });
        let launch =
            backend.launch([floor(), node("ball", [0, 20], [dynamic(), circle(10), door])]);
        let mut game = launch
            .file("next.json", scene([node("next", [0, 20], [dynamic(), circle(10)])]))
            .start();
        game.step_until(30, |game| game.has("next"));
        assert!(game.step(30).position("next")[1] < -90.0, "the old floor is still there");
    }
}
