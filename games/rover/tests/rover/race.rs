//! The course, the rules and the view.

use copra_testing::{Session, assert_near, json};

use crate::{SECOND, at_the_start, distance, launch, launch_with_pixels};

fn finish(game: &mut Session) {
    game.step_until(40 * SECOND, |game| game.get("world", "race.finished") == true);
}

#[test]
fn each_coin_counts_once_and_vanishes() {
    let mut game = at_the_start();
    let total = game.number("world", "race.total_coins");
    assert_eq!(game.get("coins", "label.text"), format!("0 / {total}"));
    // The first row has four.
    game.key("right", true).step_until(4 * SECOND, |game| distance(game) > 800.0);
    assert_eq!(game.get("coins", "label.text"), format!("4 / {total}"));
    game.set("rover", "paused", json!(true));
    let mut left = 0.0;
    while game.has("coin") {
        game.destroy("coin").step(1);
        left += 1.0;
    }
    assert_eq!(left + game.number("world", "race.coins"), total);
}

#[test]
fn crates_stand_until_they_are_pushed() {
    let mut game = launch().start();
    let [x, y] = game.position("pile_1_top");
    game.step(2 * SECOND);
    assert_near(game.position("pile_1_top")[0], x, 1.0);
    assert_near(game.position("pile_1_top")[1], y, 1.0);
    game.step_until(3 * SECOND, |game| game.position("pile_1_top")[0] > x + 50.0);
    assert!(game.position("rover")[0] + distance(&mut game) > x - 200.0, "the rover did it");
}

#[test]
fn slow_motion_lasts_while_its_key_is_held() {
    let mut game = at_the_start();
    let real_second = |game: &mut Session| {
        let before = game.step(SECOND / 2).number("world", "race.seconds");
        game.step(SECOND).number("world", "race.seconds") - before
    };
    assert_near(real_second(game.key("space", true).key("right", true)), 0.25, 0.001);
    assert!((5.0..100.0).contains(&distance(&mut game)));
    assert_near(real_second(game.key("space", false)), 1.0, 0.001);
    assert!(distance(&mut game) > 400.0);
}

#[test]
fn the_camera_follows_while_the_hud_stays_put() {
    let mut game = launch_with_pixels().start();
    let before = game.step(1).screenshot();
    let after = game.step(3 * SECOND).screenshot();
    assert!(distance(&mut game) > 1280.0);
    let [width, height] = after.size();
    assert!(after.differences(&before, 20) > (width * height / 10) as usize);

    let cabin = after.bounds(|color| color == [0x8f, 0xe3, 0xf0]).expect("the cabin is in view");
    assert!((100..640).contains(&cabin[0]), "there is room to see ahead: {cabin:?}");
    let star_on_the_coin_icon = [0xff, 0xf4, 0xbe];
    before.assert_at(48, 674, star_on_the_coin_icon);
    after.assert_at(48, 674, star_on_the_coin_icon);
}

#[test]
fn left_alone_it_reaches_the_finish_stops_and_starts_again() {
    let mut game = launch().start();
    finish(&mut game);
    let time = game.number("world", "race.seconds");
    assert!(game.number("world", "race.coins") >= 30.0);
    game.step(4 * SECOND);
    assert_eq!(game.get("result", "visible"), true);
    assert_eq!(game.number("world", "race.seconds"), time);
    assert_near(game.number("rear_wheel", "body.angular_velocity"), 0.0, 5.0);
    game.step(3 * SECOND);
    assert!((100.0..1500.0).contains(&distance(&mut game)));
}

#[test]
fn holding_the_throttle_is_enough_to_finish() {
    let mut game = at_the_start();
    finish(game.key("right", true));
    assert_eq!(game.step(7 * SECOND).get("result", "visible"), true);
}

#[test]
fn a_restart_brings_back_the_coins_and_waits_for_the_player() {
    let mut game = launch().start();
    assert!(game.step(3 * SECOND).number("world", "race.coins") > 0.0);
    game.tap("r").step(2 * SECOND);
    assert_eq!(game.number("world", "race.coins"), 0.0);
    assert_near(distance(&mut game), 0.0, 2.0);
    game.key("right", true).step(3 * SECOND);
    assert!(game.number("world", "race.coins") > 0.0);
}

#[test]
fn the_same_run_twice_is_the_same() {
    let run = || {
        let mut game = launch().start();
        game.step(10 * SECOND);
        ["chassis", "front_wheel", "rear_wheel", "crate"].map(|node| game.node(node))
    };
    assert_eq!(run(), run());
}

#[test]
fn the_maps_wall_keeps_the_rover_on_the_course() {
    let mut game = at_the_start();
    game.key("left", true).step(3 * SECOND);
    assert!((0.0..120.0).contains(&(game.position("rover")[0] + distance(&mut game))));
}

#[test]
fn a_thumb_takes_over_from_the_autopilot_and_drives() {
    let mut game = launch().start();
    game.input(json!({ "type": "touch", "pointer": 1, "position": [1190, 120], "down": true }));
    game.step_until(4 * SECOND, |game| distance(game) > 800.0);
    assert_eq!(game.get("rover", "driver.autopilot"), false);
    assert_eq!(["touch_controls", "keys"].map(|it| game.get(it, "visible")), [true, false]);
}
