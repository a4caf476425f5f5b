//! Plays the game without a window, a frame at a time. Run it with `cargo test`.

use copra_testing::{Launch, json};

#[test]
fn the_opening_looks_as_it_did() {
    // After changing the look on purpose, run: COPRA_ACCEPT=1 cargo test
    Launch::own_game().start().screenshot().assert_matches("tests/opening.png");
}

#[test]
fn the_paddle_follows_the_keys_and_stops_at_the_edge() {
    let mut game = Launch::own_game().start();
    game.key("left", true).step(120);
    assert_eq!(game.node("paddle")["bounds"][0], 0.0);
}

#[test]
fn a_served_ball_breaks_a_brick() {
    let mut game = Launch::own_game().start();
    game.tap("space").step_until(300, |game| game.game()["score"] != 0);
    assert_eq!(game.get("score", "label.text"), "Score 10");
}

#[test]
fn a_missed_ball_costs_a_life() {
    let mut game = Launch::own_game().start();
    game.tap("space").set("ball", "position", json!([50, -100])).step(1);
    assert_eq!(game.game()["lives"], 2);
}
