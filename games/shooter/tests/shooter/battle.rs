//! Flying, shooting and the rules.

use copra_testing::{Session, assert_near, json};

use crate::script::{
    SECOND, Script, empty_arena, launch, launch_with_pixels, playing, prefab, title,
};

#[test]
fn left_alone_it_plays_itself_and_saves_no_score() {
    let mut game = launch().start();
    assert!(game.has("loading"));
    game.step(4 * SECOND);
    let early = game.score();
    assert!(early > 0.0);
    assert_eq!(game.text("score"), format!("{early:06}"));

    game.step_until(90 * SECOND, |game| game.has("boss"));
    assert!(game.score() > early + 3000.0);
    game.step_until(60 * SECOND, |game| game.text("banner") == "Round 2");
    game.click_on("scores").arrive_at("table");
    assert_eq!(game.get("no_scores", "visible"), true);
    assert_eq!(game.log(), "");
}

#[test]
fn keys_and_the_gamepad_steer_and_the_edges_hold_the_ship() {
    let mut game = playing(launch());
    for (left, right) in [("left", "right"), ("a", "d"), ("pad_left", "pad_right")] {
        game.key(left, true).step(SECOND / 5).key(left, false);
        assert_near(game.position("ship")[0], 270.0 - 86.0, 0.1);
        game.key(right, true).step(SECOND / 5).key(right, false);
        assert_near(game.position("ship")[0], 270.0, 0.1);
    }
    game.input(json!({ "type": "pad", "left_stick": [0.5, 0.0] })).step(SECOND / 5);
    assert_near(game.position("ship")[0], 270.0 + 43.0, 0.1);
    game.input(json!({ "type": "pad", "left_stick": [1.0, -1.0] })).step(SECOND);
    assert_eq!(game.position("ship"), [510.0, 30.0]);
}

#[test]
fn the_ship_follows_the_mouse_or_a_finger_until_a_key_takes_over() {
    let mut game = empty_arena();
    let assert_at = |game: &mut Session, [x, y]: [f64; 2]| {
        assert_near(game.position("ship")[0], x, 0.5);
        assert_near(game.position("ship")[1], y, 0.5);
    };
    game.mouse([100.0, 200.0]).step(SECOND);
    assert_at(&mut game, [100.0, 200.0]);
    game.key("right", true).step(SECOND / 5).key("right", false).step(SECOND);
    assert_at(&mut game, [186.0, 200.0]);
    game.input(json!({ "type": "touch", "pointer": 1, "position": [400, 100], "down": true }));
    assert_at(game.step(SECOND), [400.0, 170.0]);
}

#[test]
fn an_enemy_that_is_shot_explodes_and_scores_once() {
    let mut game = empty_arena();
    game.spawn("arena", prefab("dart", [400.0, 400.0])).step(1);
    // Two shots in one frame.
    game.spawn("arena", prefab("bolt", [395.0, 330.0]));
    game.spawn("arena", prefab("bolt", [405.0, 330.0]));
    game.step_until(SECOND, |game| !game.has("dart"));
    game.step(2);
    assert_eq!(game.score(), 100.0);

    let frame = game.get("explosion", "sprite.frame");
    assert_ne!(game.step(3).get("explosion", "sprite.frame"), frame);
    game.step_until(SECOND, |game| !game.has("explosion"));
}

#[test]
fn a_hit_costs_a_life_unless_the_ship_is_new() {
    let mut game = empty_arena();
    let shoot_the_ship = |game: &mut Session| {
        let ship = game.position("ship");
        game.spawn("arena", prefab("plasma", ship)).spawn("arena", prefab("plasma", ship)).step(3);
    };
    shoot_the_ship(&mut game);
    assert!(!game.has("ship"));
    game.step_until(2 * SECOND, |game| game.has("ship"));
    shoot_the_ship(&mut game);
    assert!(game.has("ship"));
    assert_eq!(game.number("arena", "arena.lives.0"), 2.0);
}

#[test]
fn pickups_add_guns_and_lives() {
    let mut game = empty_arena();
    let barrels = |game: &mut Session| game.get("ship", "gun.barrels").as_array().map(Vec::len);
    let ship = game.position("ship");
    game.spawn("arena", prefab("life", ship)).step(3);
    assert_eq!(game.number("arena", "arena.lives.0"), 4.0);
    for wanted in [3, 5, 5] {
        game.spawn("arena", prefab("power", ship)).step(3);
        assert_eq!(barrels(&mut game), Some(wanted));
    }
}

#[test]
fn pause_stops_the_world() {
    let mut game = playing(launch_with_pixels());
    game.step(SECOND).tap("escape");
    let (picture, ship) = (game.screenshot(), game.position("ship"));
    game.key("a", true).mouse([30.0, 30.0]).step(SECOND).key("a", false).step(1);
    assert_eq!(game.screenshot().differences(&picture, 0), 0);

    game.tap("escape").step(SECOND);
    assert_eq!(game.get("pause_menu", "visible"), false);
    assert_eq!(game.position("ship"), ship, "what is done in the menu does not steer");
    assert!(game.screenshot().differences(&picture, 8) > 10_000);
}

#[test]
fn losing_the_keyboard_pauses() {
    let mut game = playing(launch());
    game.input(json!({ "type": "focus", "focused": false })).step(1);
    assert_eq!(game.get("battle", "paused"), true);
    assert_eq!(game.get("pause_menu", "visible"), true);
}

#[test]
fn dense_screens_get_the_sharper_art() {
    let measure = |size| {
        let mut game = title(launch().args(["--size", size]));
        assert_eq!(game.log(), "");
        (game.get("ship", "size"), game.get("title", "size"), game.count("texture_bytes"))
    };
    let (plain, dense) = (measure("540x720"), measure("1080x1440"));
    assert_eq!((dense.0, dense.1), (plain.0, plain.1));
    assert!(dense.2 > plain.2);
}
