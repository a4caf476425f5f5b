//! How the rover handles.

use copra_testing::{Session, assert_near, json};

use crate::{SECOND, at_the_start, distance, launch};

const PARTS: [&str; 3] = ["chassis", "rear_wheel", "front_wheel"];

fn ride_height(game: &mut Session) -> f64 {
    let [chassis, rear, front] = PARTS.map(|part| game.position(part)[1]);
    chassis - (rear + front) / 2.0
}

fn lift(game: &mut Session, height: f64) {
    for part in PARTS {
        let [x, y] = game.position(part);
        game.set(part, "position", json!([x, y + height]));
    }
}

#[test]
fn keys_and_the_gamepad_drive_it_both_ways() {
    for (forwards, back) in [("right", "left"), ("pad_right", "pad_left")] {
        let mut game = at_the_start();
        assert_near(distance(&mut game), 0.0, 2.0);
        game.key(forwards, true).step(SECOND).key(forwards, false);
        assert!(distance(&mut game) > 200.0);
        assert!(game.number("rear_wheel", "body.angular_velocity") > 700.0);
        game.key(back, true).step(2 * SECOND);
        assert!(game.get("chassis", "body.velocity")[0].as_f64() < Some(-200.0));
    }
}

#[test]
fn a_key_takes_over_from_the_autopilot() {
    let mut game = launch().start();
    game.step(SECOND / 2).key("left", true).step(SECOND / 2).key("left", false).step(3 * SECOND);
    assert!(distance(&mut game) < 300.0);
    assert_eq!(game.get("demo", "visible"), false);
}

#[test]
fn the_suspension_compresses_on_landing_and_springs_back() {
    let mut game = at_the_start();
    let at_rest = ride_height(&mut game);
    lift(&mut game, 200.0);
    let heights: Vec<f64> = (0..3 * SECOND).map(|_| ride_height(game.step(1))).collect();
    assert!(heights[8] > at_rest + 5.0, "the wheels hang in the air: {heights:?}");
    let lowest = heights.iter().copied().fold(f64::MAX, f64::min);
    assert!(lowest < at_rest - 15.0, "the springs give: {heights:?}");
    assert!(lowest > 10.0, "the groove ends at 12: {heights:?}");
    assert_near(ride_height(&mut game), at_rest, 1.0);
}

#[test]
fn leaning_turns_it_in_the_air() {
    for (key, clockwise) in [("down", 1.0), ("up", -1.0)] {
        let mut game = at_the_start();
        lift(&mut game, 400.0);
        game.key(key, true).step(SECOND / 2);
        assert!(game.number("chassis", "rotation") * clockwise > 15.0);
    }
}

#[test]
fn a_flipped_rover_is_set_back_on_its_wheels() {
    let mut game = at_the_start();
    for part in PARTS {
        let [x, y] = game.position(part);
        game.set(part, "position", json!([-x, -y])).set(part, "rotation", json!(180));
    }
    game.step(SECOND / 2);
    assert!(ride_height(&mut game) < -20.0);
    game.step(3 * SECOND);
    assert!(ride_height(&mut game) > 20.0);
    assert_near(game.number("chassis", "rotation"), 0.0, 2.0);
}

#[test]
fn the_arcade_backend_says_that_joints_need_rapier() {
    launch().set("physics.backend=arcade").frames(2).failed_with(&["joints", "rapier"]);
}

#[test]
fn half_a_trigger_is_half_the_speed() {
    let spin_at = |trigger: f64| {
        let mut game = at_the_start();
        game.input(json!({ "type": "pad", "triggers": [0, trigger] })).step(SECOND);
        game.number("rear_wheel", "body.angular_velocity")
    };
    assert_near(spin_at(0.2) / spin_at(0.4), 0.5, 0.03);
}
