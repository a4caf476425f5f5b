//! Bullets against things that move.

use copra_testing::{Value, json};

use crate::support::*;

fn bullet(x: i32, y: i32) -> Value {
    body(json!({ "bullet": true, "fixed_rotation": true, "velocity": [x, y] }))
}

fn shapes() -> [Value; 4] {
    let diamond = through("polygon", json!([[-3, -3], [3, -3], [4, 0], [3, 3], [-3, 3], [-4, 0]]));
    [circle(3), rect(6, 6), with(rect(6, 12), json!({ "shape": "capsule" })), diamond]
}

#[test]
fn bullets_that_meet_head_on_stop_at_the_middle() {
    for backend in backends(&["bullets", "capsules"]) {
        let speeds = [700, 2500, 31_000, 200_000];
        let cases: Vec<_> =
            speeds.into_iter().flat_map(|speed| shapes().map(|shape| (speed, shape))).collect();
        let nodes = cases.iter().zip(0..).flat_map(|((speed, shape), i)| {
            [("left", -1), ("right", 1)].map(|(name, side)| {
                let components = [bullet(-side * speed, 0), shape.clone()];
                node(&format!("{name}{i}"), [side * 211, 100 * i], components)
            })
        });
        let mut game = backend.weightless(nodes);
        game.step(30);
        for (i, case) in cases.iter().enumerate() {
            let [left, right] = ["left", "right"].map(|it| game.position(&format!("{it}{i}"))[0]);
            assert!(
                (left + 3.5).abs() < 2.0 && (right - 3.5).abs() < 2.0,
                "{case:?}: {left}, {right}"
            );
        }
    }
}

#[test]
fn a_bullet_strikes_whatever_is_in_its_way_when_it_gets_there() {
    for backend in backends(&["bullets"]) {
        let plain = body(json!({ "fixed_rotation": true, "velocity": [-6000, 0] }));
        let paddle = body(json!({ "kind": "kinematic", "velocity": [-3000, 0] }));
        for (target, speed) in [(bullet(0, 0), 3000), (plain, 0), (paddle, -3000)] {
            let mut game = backend.weightless([
                node("shot", [0, 0], [bullet(6000, 0), rect(6, 6)]),
                node("target", [430, 0], [target, rect(6, 6)]),
            ]);
            assert_point(game.step(12).velocity("shot"), [speed, 0], 60.0);
            assert!(game.position("shot")[0] < game.position("target")[0]);
            assert_eq!(names(&game.touches("shot"))[0], "contact_began");
        }
    }
}

#[test]
fn bouncy_bullets_exchange_their_velocities() {
    for backend in backends(&["bullets"]) {
        let ball = || with(circle(4), json!({ "restitution": 1 }));
        let mut game = backend.weightless([
            node("low", [0, 0], [bullet(0, 5000), ball()]),
            node("high", [0, 500], [bullet(0, -2000), ball()]),
        ]);
        assert_point(game.step(12).velocity("low"), [0, -2000], 50.0);
        assert_point(game.velocity("high"), [0, 5000], 50.0);
    }
}

#[test]
fn bullets_that_miss_or_ignore_each_other_fly_on() {
    for backend in backends(&["bullets"]) {
        let aloof = || with(circle(3), json!({ "layers": 2, "mask": 1 }));
        let mut game = backend.weightless([
            node("past", [0, 0], [bullet(3000, 0), circle(3)]),
            node("beside", [333, 7], [bullet(-3000, 0), circle(3)]),
            // It crosses the first one's line in the same step, but sooner.
            node("across", [240, -205], [bullet(0, 3000), circle(3)]),
            node("through", [0, 900], [bullet(3000, 0), aloof()]),
            node("ghost", [333, 900], [bullet(-3000, 0), aloof()]),
        ]);
        assert_point(game.step(10).position("past"), [500, 0], 0.01);
        assert_point(game.position("across"), [240, 295], 0.01);
        assert_point(game.position("through"), [500, 900], 0.01);
    }
}

#[test]
fn a_bullet_that_is_a_sensor_notices_one_that_it_crosses() {
    for backend in backends(&["bullets"]) {
        let mut game = backend.weightless([
            node("eye", [0, 0], [bullet(3000, 0), sensor(circle(3))]),
            node("shot", [333, 0], [bullet(-3000, 0), circle(3)]),
        ]);
        assert_eq!(names(&game.step(10).touches("eye")), ["sensor_began", "sensor_ended"]);
        assert_point(game.position("eye"), [500, 0], 0.01);
    }
}

#[test]
fn a_body_goes_as_fast_as_it_is_told_to() {
    for backend in backends(&[]) {
        let mut game = backend.weightless([node("ray", [0, 0], [moving(600_000, 0), circle(3)])]);
        assert_point(game.step(6).position("ray"), [60_000, 0], 1.0);
    }
}
