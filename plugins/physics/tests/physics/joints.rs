//! Each joint.

use std::f64::consts::TAU;

use copra_testing::{Value, assert_near, json};

use crate::support::*;

fn joint(kind: &str, keys: Value) -> Value {
    with(json!({ "type": "joint", "kind": kind }), keys)
}

fn weight(mass: i32) -> Value {
    body(json!({ "mass": mass, "can_sleep": false }))
}

/// The mean time between a series' upward crossings of 0.
fn period(series: impl Iterator<Item = f64>) -> f64 {
    let series: Vec<_> = series.collect();
    let crossing = |(pair, i): (&[f64], u32)| {
        (pair[0] < 0.0 && pair[1] >= 0.0)
            .then(|| (f64::from(i) + pair[0] / (pair[0] - pair[1])) / 60.0)
    };
    let times: Vec<_> = series.windows(2).zip(0..).filter_map(crossing).collect();
    assert!(times.len() >= 2, "it does not swing");
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

#[test]
fn a_pendulum_has_its_period_on_a_pin_a_rod_and_a_rope() {
    for backend in backends(&["joints"]) {
        let (x, y) = (200.0 * 0.1f64.sin(), -200.0 * 0.1f64.cos());
        for hung in [
            joint("pin", json!({ "anchor": [-x, -y] })),
            joint("distance", json!({})),
            joint("rope", json!({})),
        ] {
            let mut game = backend.start([node("bob", [x, y], [weight(1), circle(4), hung])]);
            let track = game.track("bob", 420);
            let wanted = TAU * (200.0 / GRAVITY).sqrt();
            assert_near(period(track.iter().map(|at| at[0])), wanted, wanted * 0.01);
            assert!(track.iter().all(|[x, y]| (x.hypot(*y) - 200.0).abs() < 0.5));
            assert!(track[240..].iter().any(|at| at[0] > x * 0.9), "it has lost its swing");
        }
    }
}

#[test]
fn a_spring_has_its_frequency_and_a_damped_one_its_sag() {
    for backend in backends(&["joints"]) {
        let spring = |damping| {
            joint("spring", json!({ "length": 100, "stiffness": 200, "damping": damping }))
        };
        let mut game = backend.weightless([node("a", [130, 0], [weight(2), circle(4), spring(0)])]);
        let wanted = TAU * (2.0f64 / 200.0).sqrt();
        assert_near(
            period(game.track("a", 180).iter().map(|at| at[0] - 100.0)),
            wanted,
            wanted * 0.01,
        );
        let mut game = backend.start([node("a", [0, -100], [weight(2), circle(4), spring(30)])]);
        assert_point(game.step(180).position("a"), [0.0, -100.0 - 2.0 * GRAVITY / 200.0], 0.1);
    }
}

#[test]
fn a_rod_pushes_and_a_rope_is_slack_between_its_limits() {
    for backend in backends(&["joints"]) {
        let from = |x: i32, kind, keys| joint(kind, with(json!({ "other_anchor": [x, 0] }), keys));
        let slide = json!({ "min_length": 40, "length": 150 });
        let mut game = backend.start([
            node("rod", [0, 100], [weight(1), circle(4), from(0, "distance", json!({}))]),
            node(
                "rope",
                [500, -50],
                [weight(1), circle(4), from(500, "rope", json!({ "length": 150 }))],
            ),
            node("slide", [1000, 100], [weight(1), circle(4), from(1000, "rope", slide)]),
        ]);
        assert_near(game.step(12).velocity("rope")[1], -GRAVITY / 5.0, 0.1);
        assert_point(game.step(48).position("rod"), [0, 100], 0.5);
        assert_point(game.position("rope"), [500, -150], 0.5);
        assert_point(game.position("slide"), [1000, 40], 0.5);
        game.set("slide", "body.gravity_scale", json!(-1)).step(60);
        assert_point(game.position("slide"), [1000, 150], 0.5);
    }
}

#[test]
fn a_bead_slides_along_a_groove_to_its_end() {
    for backend in backends(&["joints"]) {
        let groove = joint("groove", json!({ "other": "wire", "groove": [[0, 0], [400, -300]] }));
        let mut game = backend.start([
            node("bead", [10, 10], [weight(1), circle(4), groove]),
            node("wire", [10, 10], [body(json!({ "kind": "static" }))]),
        ]);
        let speed = GRAVITY * 0.6 / 2.0;
        assert_point(game.step(30).velocity("bead"), [speed * 0.8, -speed * 0.6], 1.0);
        assert_point(game.step(90).position("bead"), [410, -290], 0.5);
    }
}

#[test]
fn a_weld_holds_a_beam_out_and_a_pin_lets_it_down_to_its_limit() {
    for backend in backends(&["joints"]) {
        let beam = |name, y, held| {
            with(node(name, [0, y], [dynamic(), rect(100, 10), held]), json!({ "rotation": 10 }))
        };
        let mut game = backend.start([
            beam("welded", 0, joint("weld", json!({ "anchor": [-50, 0] }))),
            beam("pinned", 300, joint("pin", json!({ "anchor": [-50, 0], "limits": [-5, 30] }))),
        ]);
        assert_point(game.step(120).position("welded"), [0, 0], 0.5);
        assert_near(game.number("welded", "rotation"), 10, 0.5);
        assert_near(game.number("pinned", "rotation"), 40, 1.0);
    }
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_torque_allows() {
    for backend in backends(&["joints"]) {
        // Each disc's inertia is 100.
        let mut game = backend.weightless([
            node("strong", [0, 0], [weight(2), circle(10), joint("motor", json!({ "speed": 90 }))]),
            node(
                "weak",
                [50, 0],
                [
                    weight(2),
                    circle(10),
                    joint("motor", json!({ "speed": -900, "max_torque": 100 })),
                ],
            ),
        ]);
        assert_near(game.step(60).number("strong", "rotation"), 90, 1.0);
        assert_near(game.number("weak", "body.angular_velocity"), -1f64.to_degrees(), 1.0);
        game.set("strong", "joint.speed", json!(-45)).step(60);
        assert_near(game.number("strong", "rotation"), 45, 1.0);
    }
}

#[test]
fn a_sprung_cart_drives_at_the_speed_of_its_wheels() {
    for backend in backends(&["joints"]) {
        let wheel = |x: i32| {
            let to_cart = |kind, keys| joint(kind, with(json!({ "other": "cart" }), keys));
            let spring = json!({ "other_anchor": [x, 0], "stiffness": 200_000, "damping": 20_000 });
            node(
                "wheel",
                [x, 15],
                [
                    dynamic(),
                    with(circle(15), json!({ "friction": 2 })),
                    to_cart("groove", json!({ "groove": [[x, -10], [x, -45]] })),
                    to_cart("spring", spring),
                    to_cart("motor", json!({ "speed": 720, "max_torque": 1e7 })),
                ],
            )
        };
        let mut game = backend.start([
            floor(),
            node("cart", [0, 50], [dynamic(), rect(100, 20)]),
            wheel(-40),
            wheel(40),
        ]);
        assert_point(game.step(240).velocity("cart"), [2.0 * TAU * 15.0, 0.0], 3.0);
        assert_near(game.position("cart")[1], 50.0 - 2000.0 * GRAVITY / 400_000.0, 1.0);
    }
}

#[test]
fn a_joint_breaks_only_above_its_force() {
    for backend in backends(&["joints"]) {
        let cases = ["pin", "weld", "rope", "distance"].map(|kind| [(kind, 0.9), (kind, 1.1)]);
        let cases = cases.as_flattened().iter().zip(0..);
        let hung = |(&(kind, strength), i): (&(&str, f64), i32)| {
            let anchor = json!([100 * i, if matches!(kind, "pin" | "weld") { -50 } else { 0 }]);
            let keys = json!({ "other_anchor": anchor, "break_force": 3.0 * GRAVITY * strength });
            node(&format!("{i}"), [100 * i, -50], [weight(3), circle(4), joint(kind, keys)])
        };
        let mut game = backend.start(cases.clone().map(hung));
        let events = game.step(30).events();
        for ((kind, strength), i) in cases {
            let name = format!("{i}");
            let broke = events
                .iter()
                .filter(|event| event["name"] == "joint_broke" && event["node"] == name);
            assert_eq!(broke.count(), usize::from(*strength < 1.0), "{kind} at {strength}");
            assert_eq!(game.position(&name)[1] < -100.0, *strength < 1.0, "{kind} at {strength}");
        }
    }
}

#[test]
fn joined_bodies_survive_being_thrown_or_scaled_beyond_reason() {
    for backend in backends(&["joints"]) {
        let pinned = joint("pin", json!({ "anchor": [0, 20] }));
        let mut game = backend.start([node("a", [0, 0], [dynamic(), circle(5), pinned])]);
        for (property, value) in
            [("position", 1e30), ("scale", 1e30), ("scale", 1.0), ("position", 0.0)]
        {
            game.set("a", property, json!(value))
                .step(3)
                .set("a", "joint.collide", json!(value > 1.0))
                .step(3);
        }
        let [x, y] = game.set("a", "body.velocity", json!([0, 0])).step(600).position("a");
        assert_near(x.hypot(y - 20.0), 20, 1.0);
    }
}

#[test]
fn joined_bodies_collide_only_if_asked_and_part_when_one_goes() {
    for backend in backends(&["joints"]) {
        let tied = |name, x, collide| {
            let rope =
                joint("rope", json!({ "other": "shelf", "length": 200, "collide": collide }));
            node(name, [x, 30], [dynamic(), rect(10, 10), rope])
        };
        let mut game = backend.start([
            node("shelf", [0, 0], [rect(100, 10)]),
            tied("solid", 20, true),
            tied("ghost", 0, false),
        ]);
        assert_point(game.step(90).position("solid"), [20, 10], 1.0);
        assert_point(game.position("ghost"), [0, -200], 1.0);
        assert!(game.destroy("shelf").step(60).position("ghost")[1] < -500.0);
    }
}
