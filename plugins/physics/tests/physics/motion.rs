//! Bodies against the answers of mechanics.

use std::f64::consts::PI;

use copra_testing::{assert_near, json};

use crate::support::*;

#[test]
fn free_fall_is_a_parabola_at_any_rate() {
    for backend in backends(&[]) {
        for rate in [60, 240] {
            let half = body(json!({ "gravity_scale": 0.5 }));
            let nodes = [
                node("a", [0, 0], [moving(200, 0), circle(5)]),
                node("b", [-50, 0], [half, circle(5)]),
            ];
            let mut game = backend.launch(nodes).set(&format!("physics.rate={rate}")).start();
            game.step(60);
            // A first-order integrator is ahead by at most half a step's fall.
            let slack = GRAVITY / 2.0 / f64::from(rate) + 0.01;
            assert_point(game.position("a"), [200.0, -GRAVITY / 2.0], slack);
            assert_point(game.velocity("a"), [200.0, -GRAVITY], 0.1);
            assert_near(game.position("b")[1], -GRAVITY / 4.0, slack / 2.0);
        }
    }
}

#[test]
fn a_bounce_keeps_the_square_of_restitution_of_the_height() {
    for backend in backends(&[]) {
        for (own, floors, restitution) in [(0.5, 0.5, 0.5), (0.8, 0.0, 0.8)] {
            let bouncy = |collider, value: f64| with(collider, json!({ "restitution": value }));
            let mut game = backend.start([
                node("floor", [0, -50], [bouncy(rect(400, 100), floors)]),
                node("ball", [0, 310], [dynamic(), bouncy(circle(10), own)]),
            ]);
            game.step(50);
            let top = game.track("ball", 50).iter().map(|at| at[1] - 10.0).fold(0.0, f64::max);
            let wanted = 300.0 * restitution * restitution;
            assert_near(top, wanted, wanted * 0.08);
        }
    }
}

#[test]
fn a_box_slides_as_far_as_friction_lets_it() {
    for backend in backends(&[]) {
        let icy = with(rect(40, 20), json!({ "friction": 0.15 }));
        let mut game = backend.start([
            floor(),
            node("plain", [-2000, 10], [moving(400, 0), rect(40, 20)]),
            node("icy", [0, 10], [moving(400, 0), icy]),
        ]);
        game.step(120);
        let distance = |friction: f64| 400.0 * 400.0 / (2.0 * friction * GRAVITY);
        assert_near(game.position("plain")[0] + 2000.0, distance(0.6), distance(0.6) * 0.04);
        assert_near(game.position("icy")[0], distance(0.3), distance(0.3) * 0.04);
    }
}

#[test]
fn momentum_is_shared_by_density() {
    for backend in backends(&[]) {
        let ball = |density, restitution| {
            with(circle(10), json!({ "density": density, "restitution": restitution }))
        };
        let mut game = backend.weightless([
            node("light", [0, 0], [moving(200, 0), ball(1, 1)]),
            node("heavy", [100, 0], [dynamic(), ball(3, 1)]),
            node("light_clay", [0, 100], [moving(200, 0), ball(1, 0)]),
            node("heavy_clay", [100, 100], [dynamic(), ball(3, 0)]),
        ]);
        game.step(60);
        for (name, speed) in
            [("light", -100), ("heavy", 100), ("light_clay", 50), ("heavy_clay", 50)]
        {
            assert_point(game.velocity(name), [speed, 0], 2.0);
        }
    }
}

#[test]
fn every_shape_comes_to_rest_on_every_floor() {
    for backend in backends(&[]) {
        let wedge = through("polygon", json!([[-20, -10], [20, -10], [0, 10]]));
        let floors = [
            with(rect(400, 100), json!({ "offset": [0, -50] })),
            through("polygon", json!([[-200, 0], [0, -90], [200, 0]])),
            through("segment", json!([[-200, 0], [200, 0]])),
            through("chain", json!([[-200, 50], [-150, 0], [5, 0], [200, 0]])),
        ];
        let shapes = [rect(20, 20), circle(10), wedge];
        let mut nodes = Vec::new();
        for (i, floor) in (0..).zip(floors) {
            nodes.push(node("floor", [1000 * i, 0], [floor]));
            for (j, shape) in (0..).zip(&shapes) {
                nodes.push(node(
                    &format!("{i}{j}"),
                    [1000 * i + 80 * (j - 1), 40],
                    [dynamic(), shape.clone()],
                ));
            }
        }
        let mut game = backend.start(nodes);
        game.step(120);
        for (i, j) in (0..4).flat_map(|i| (0..3).map(move |j| (i, j))) {
            assert_point(game.position(&format!("{i}{j}")), [1000 * i + 80 * (j - 1), 10], 1.0);
            assert_point(game.velocity(&format!("{i}{j}")), [0, 0], 1.0);
        }
    }
}

#[test]
fn a_stack_of_ten_stands() {
    for backend in backends(&[]) {
        let awake = body(json!({ "can_sleep": false }));
        let stack =
            (0..10).map(|i| node(&format!("{i}"), [0, 20 + 40 * i], [awake.clone(), rect(40, 40)]));
        let mut game = backend.start(stack.chain([floor()]));
        game.step(300);
        for i in 0..10 {
            assert_point(game.position(&format!("{i}")), [0, 20 + 40 * i], 0.5 * f64::from(i + 2));
            assert_point(game.velocity(&format!("{i}")), [0, 0], 1.0);
        }
    }
}

#[test]
fn a_concave_polygon_holds_a_ball_in_its_hollow() {
    for backend in backends(&[]) {
        let cup = json!([
            [-50, 0],
            [-50, 80],
            [-30, 80],
            [-30, 20],
            [30, 20],
            [30, 80],
            [50, 80],
            [50, 0]
        ]);
        let mut game = backend.start([
            floor(),
            node("cup", [0, 0], [dynamic(), through("polygon", cup)]),
            node("ball", [0, 120], [dynamic(), circle(10)]),
        ]);
        assert_point(game.step(120).position("ball"), [0, 30], 1.5);
        assert_eq!(game.ask("cup", json!({ "type": "mass" })), 100.0 * 80.0 - 60.0 * 60.0);
    }
}

#[test]
fn bullets_never_pass_through_a_wall() {
    for backend in backends(&["bullets"]) {
        let walls = [
            rect(2, 400),
            through("segment", json!([[0, -200], [0, 200]])),
            through("chain", json!([[0, -200], [0, -60], [0, 0], [0, 31], [0, 200]])),
        ];
        for wall in walls {
            let shot = |i: i32| {
                let bullet = body(json!({ "bullet": true, "velocity": [3000 + 3500 * i, 0] }));
                let shape = if i % 2 == 0 { circle(2) } else { rect(4, 4) };
                node(&format!("{i}"), [0, 30 * i - 150], [bullet, shape])
            };
            let mut game =
                backend.weightless((0..10).map(shot).chain([node("wall", [777, 0], [wall])]));
            game.step(30);
            for i in 0..10 {
                assert!(game.position(&format!("{i}"))[0] < 777.0, "bullet {i} got through");
            }
        }
    }
}

#[test]
fn forces_impulses_and_damping() {
    for backend in backends(&[]) {
        let mut game = backend.weightless([
            node(
                "pushed",
                [0, 0],
                [
                    body(json!({ "force": [800, 0] })),
                    rect(10, 10),
                    with(rect(10, 10), json!({ "offset": [10, 0] })),
                ],
            ),
            node("struck", [0, 100], [body(json!({ "mass": 4 })), circle(10)]),
            node(
                "damped",
                [0, 200],
                [body(json!({ "velocity": [100, 0], "linear_damping": 1 })), circle(10)],
            ),
            node("free", [0, 300], [moving(100, 0), circle(10)]),
        ]);
        game.ask("struck", json!({ "type": "impulse", "impulse": [200, 0] }));
        game.step(59);
        assert_point(game.velocity("pushed"), [4, 0], 0.01);
        assert_point(game.velocity("struck"), [50, 0], 0.01);
        assert_near(game.velocity("damped")[0], 100.0 / 1f64.exp(), 0.5);
        assert_point(game.velocity("free"), [100, 0], 0.001);
        game.ask("", json!({ "type": "gravity", "gravity": [0, 60] }));
        assert_near(game.step(59).velocity("free")[1], 60, 1.01);
    }
}

#[test]
fn a_force_that_matches_its_weight_holds_a_body_up() {
    for backend in backends(&[]) {
        let hover = json!({ "type": "hover", "range": 100 });
        let mut game = backend.start([floor(), node("a", [0, 60], [dynamic(), circle(10), hover])]);
        assert_point(game.step(60).position("a"), [0, 60], 0.1);
    }
}

#[test]
fn bodies_turn_clockwise_by_their_inertia() {
    for backend in backends(&["spin"]) {
        let mut game = backend.weightless([
            node("top", [0, 0], [body(json!({ "angular_velocity": 4000 })), circle(10)]),
            node("twisted", [0, 100], [body(json!({ "torque": 5000.0 * PI })), circle(10)]),
            node("struck", [0, 200], [dynamic(), rect(60, 20)]),
            node("locked", [0, 300], [body(json!({ "fixed_rotation": true })), rect(60, 20)]),
        ]);
        for (name, y) in [("struck", 210), ("locked", 310)] {
            game.ask(name, json!({ "type": "impulse", "impulse": [40_000, 0], "at": [0, y] }));
        }
        game.step(58);
        assert_near(game.number("top", "rotation"), 4000, 120.0);
        assert_near(game.number("twisted", "body.angular_velocity"), 180.0 / PI, 0.1);
        assert_near(game.number("struck", "body.angular_velocity"), 180.0 / PI, 0.1);
        assert_eq!(game.number("locked", "rotation"), 0.0);
    }
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_sliding() {
    for backend in backends(&["spin"]) {
        let mut game = backend
            .launch([floor(), node("disc", [0, 20], [dynamic(), circle(20)])])
            .set("physics.gravity=[300,-900]")
            .start();
        assert_near(game.step(60).velocity("disc")[0], 200, 4.0);
    }
}

#[test]
fn a_capsule_rests_on_its_side_or_its_end() {
    for backend in backends(&["capsules"]) {
        let capsule = |width, height| with(rect(width, height), json!({ "shape": "capsule" }));
        let mut game = backend.start([
            floor(),
            node("lying", [0, 50], [dynamic(), capsule(60, 20)]),
            node("standing", [100, 50], [body(json!({ "fixed_rotation": true })), capsule(20, 60)]),
        ]);
        assert_point(game.step(90).position("lying"), [0, 10], 1.0);
        assert_point(game.position("standing"), [100, 30], 1.0);
    }
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_stood_on() {
    for backend in backends(&["one_way"]) {
        let mut game = backend.start([
            node("ledge", [0, 100], [with(rect(400, 10), json!({ "one_way": true }))]),
            node("high", [-100, 0], [moving(0, 600), rect(20, 20)]),
            node("fast", [0, 0], [moving(0, 1200), circle(4)]),
            node("low", [100, 0], [moving(0, 440), rect(20, 20)]),
        ]);
        assert_near(
            game.step(30).position("fast")[1],
            600.0 - GRAVITY / 8.0,
            GRAVITY / 240.0 + 0.01,
        );
        assert_point(game.step(150).position("high"), [-100, 115], 1.0);
        assert_point(game.position("fast"), [0, 109], 1.0);
        assert!(game.position("low")[1] < 0.0);
    }
}

#[test]
fn a_box_that_only_just_clears_a_one_way_platform_lands_on_it() {
    for backend in backends(&["one_way"]) {
        let ledge = node("ledge", [0, 58], [with(rect(900, 4), json!({ "one_way": true }))]);
        // Their feet rise from 2 to 15 units above it.
        let jumpers = (0..8)
            .map(|i| node(&format!("{i}"), [40 * i, 10], [moving(0, 352 + 5 * i), rect(20, 20)]));
        let mut game = backend.start(jumpers.chain([ledge]));
        game.step(60);
        (0..8).for_each(|i| assert_point(game.position(&format!("{i}")), [40 * i, 70], 0.5));
    }
}

#[test]
fn a_body_sleeps_at_rest_and_wakes_when_its_floor_goes() {
    for backend in backends(&["sleep"]) {
        let mut game = backend.start([
            floor(),
            node("tired", [0, 10], [dynamic(), rect(20, 20)]),
            node("restless", [100, 10], [body(json!({ "can_sleep": false })), rect(20, 20)]),
            node("dreaming", [200, 100], [body(json!({ "sleeping": true })), rect(20, 20)]),
        ]);
        game.step(180);
        assert_eq!(game.get("tired", "body.sleeping"), true);
        assert_eq!(game.get("restless", "body.sleeping"), false);
        assert_eq!(game.position("dreaming"), [200.0, 100.0]);
        game.destroy("floor").set("dreaming", "body.sleeping", json!(false)).step(30);
        assert!(game.position("tired")[1] < -50.0 && game.position("dreaming")[1] < 50.0);
    }
}

#[test]
fn the_same_run_twice_is_the_same_bit_for_bit() {
    for backend in backends(&[]) {
        let piece = |i: i32| {
            let shape = [
                rect(22, 18),
                circle(10),
                through("polygon", json!([[-10, -8], [12, -6], [0, 11]])),
            ];
            let mut components = vec![moving(i * 37 % 90 - 45, 0), shape[i as usize % 3].clone()];
            if i % 7 == 1 && !backend.lacks.contains(&"joints") {
                components.push(
                    json!({ "type": "joint", "kind": "rope", "other": format!("n{}", i - 1) }),
                );
            }
            node(&format!("n{i}"), [i % 8 * 27 + i / 8 * 3, 30 + i / 8 * 27], components)
        };
        let run = || {
            let launch = backend.launch((0..80).map(piece).chain([floor()]));
            let mut game = launch.args(["--fps", "50"]).start();
            game.step(60).destroy("n3").spawn("", piece(84)).step(90);
            let state =
                (4..80).map(|i| (game.node(&format!("n{i}")), game.velocity(&format!("n{i}"))));
            (state.collect::<Vec<_>>(), game.events())
        };
        let (first, second) = (run(), run());
        assert!(first.1.len() > 200, "the bodies met");
        assert!(first == second);
    }
}
