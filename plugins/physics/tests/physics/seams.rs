//! Surfaces that are made of several colliders.

use copra_testing::{Value, assert_near, json};

use crate::support::*;

fn slippery(collider: Value) -> Value {
    with(collider, json!({ "friction": 0 }))
}

/// Floors whose tops are at 0, from before 0 to beyond 1,000.
fn floors(backend: &Backend) -> Vec<(&'static str, Vec<Value>)> {
    let row = |part: &dyn Fn(i32) -> Value| -> Vec<_> {
        (-1..24).map(|i| node("part", [50 * i, 0], [part(i)])).collect()
    };
    let tile = |width| with(rect(width, 30), json!({ "offset": [25, -15] }));
    let line = || through("segment", json!([[0, 0], [50, 0]]));
    let block = through("polygon", json!([[0, 0], [0, -30], [40, -20], [50, 0]]));
    let chain = through("chain", json!([[0, -30], [0, 0], [50, 0], [50, -30]]));
    let one_body = (-1..24).map(|i| with(rect(50, 30), json!({ "offset": [50 * i, -15] })));
    let one_body: Vec<_> = one_body.chain([body(json!({ "kind": "kinematic" }))]).collect();
    let teeth = (-1..24).flat_map(|i| [[50 * i, -10], [50 * i + 25, -40]]);
    let comb: Vec<_> = teeth.chain([[1200, 0], [-50, 0]]).collect();
    let mut floors = vec![
        ("boxes", row(&|_| tile(50))),
        ("overlapping boxes", row(&|_| tile(70))),
        ("segments", row(&|_| line())),
        ("polygons", row(&|_| block.clone())),
        ("a mixture", row(&|i| [tile(50), line(), chain.clone()][(i + 1) as usize % 3].clone())),
        ("one body", vec![node("deck", [0, 0], one_body)]),
        ("a concave polygon", vec![node("comb", [0, 0], [through("polygon", json!(comb))])]),
    ];
    if !backend.lacks.contains(&"one_way") {
        floors.push(("one-way boxes", row(&|_| with(tile(50), json!({ "one_way": true })))));
    }
    floors
}

#[test]
fn a_body_slides_over_seams_as_over_one_floor() {
    let mut wrong = Vec::new();
    for backend in backends(&[]) {
        let wedge = through("polygon", json!([[-10, -10], [10, -10], [0, 10]]));
        let shapes =
            [(rect(20, 20), true), (rect(20, 20), false), (circle(10), false), (wedge, true)];
        let cases: Vec<_> = shapes.iter().flat_map(|it| [37, 310, -900].map(|v| (it, v))).collect();
        for (floor, parts) in floors(backend) {
            let start = |speed| if speed < 0 { 1010 } else { 10 };
            let sliders = cases.iter().enumerate().map(|(i, &((shape, fixed), speed))| {
                let shape = with(slippery(shape.clone()), json!({ "layers": 2, "mask": 1 }));
                let keys = json!({ "velocity": [speed, 0], "fixed_rotation": fixed });
                node(&format!("{i}"), [start(speed), 10], [body(keys), shape])
            });
            let mut game = backend.start(parts.into_iter().chain(sliders));
            game.step(60);
            for (i, (shape, speed)) in cases.iter().enumerate() {
                let [x, y] = game.position(&format!("{i}"));
                if (x - f64::from(start(*speed) + speed)).hypot(y - 10.0) > 1.0 {
                    wrong
                        .push(format!("{}, {floor}, {shape:?} at {speed}: {x}, {y}", backend.name));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn walls_ceilings_and_slopes_have_no_seams_either() {
    for backend in backends(&[]) {
        for degrees in [90.0, 180.0, 25.0f64] {
            let tiles = (0..20).map(|i| node("tile", [40 * i, -20], [rect(40, 40)]));
            let (sin, cos) = degrees.to_radians().sin_cos();
            let keys = json!({ "velocity": [300.0 * cos, -300.0 * sin], "fixed_rotation": true });
            let slider = node("box", [0, 10], [body(keys), slippery(rect(20, 20))]);
            let children: Vec<_> = tiles.chain([slider]).collect();
            let mut game = backend
                .launch([json!({ "rotation": degrees, "children": children })])
                .set(&format!("physics.gravity=[{},{}]", -GRAVITY * sin, -GRAVITY * cos))
                .start();
            assert_point(game.step(120).position("box"), [600, 10], 1.0);
        }
    }
}

#[test]
fn a_floor_that_is_moved_up_to_another_has_no_seam() {
    for backend in backends(&[]) {
        for kind in ["static", "kinematic"] {
            let mut game = backend.start([
                node("near", [0, -10], [rect(200, 20)]),
                node("far", [200, -70], [body(json!({ "kind": kind })), rect(200, 20)]),
                node("box", [0, 10], [dynamic(), slippery(rect(20, 20))]),
            ]);
            game.run("far", json!({ "type": "move_by", "duration": 0.2, "by": [0, 60] })).step(20);
            for (speed, end) in [(200, 200), (-200, 0)] {
                game.set("box", "body.velocity", json!([speed, 0]));
                assert_point(game.step(60).position("box"), [end, 10], 1.0);
            }
        }
    }
}

#[test]
fn a_real_step_or_corner_among_seams_still_stops_a_body() {
    for backend in backends(&[]) {
        let tip = through("polygon", json!([[10, -10], [-10, 10], [-10, -10]]));
        for (height, shape) in [(3, rect(20, 20)), (200, rect(20, 20)), (200, tip)] {
            let tiles = (0..12).map(|i| node("tile", [20 * i, -10], [rect(20, 20)]));
            let step = node("step", [160.0, f64::from(height) / 2.0], [rect(20, height)]);
            let keys = json!({ "velocity": [200, 0], "fixed_rotation": true, "force": [1e5, 0] });
            let slider = node("box", [0, 10], [body(keys), slippery(shape)]);
            let mut game = backend.start(tiles.chain([step, slider]));
            assert_point(game.step(90).position("box"), [140, 10], 1.0);
            assert_near(game.velocity("box")[0], 0, 1.0);
        }
    }
}
