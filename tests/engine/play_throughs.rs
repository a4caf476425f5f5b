//! Each game's recorded play-through, which must repeat frame by frame and end as it did.

use copra_testing::{Launch, Session, Value, json};

use crate::repository;

fn played(game: &str) -> Session {
    let file = repository().join(format!("games/{game}/play-through.jsonl"));
    let text = std::fs::read_to_string(&file).unwrap();
    let mut lines = text.lines().rev().map(|line| line.parse::<Value>().unwrap());
    let (end, last) = (lines.next().unwrap(), lines.next().unwrap());
    assert_eq!(end, json!({ "frame": last["frame"], "end": true }));
    assert!(last["state"].is_string(), "it holds the state to compare with");
    let mut game = Launch::run(game).arg("--replay").arg(file).set("render.backend=noop").start();
    game.step(last["frame"].as_u64().unwrap() as u32);
    game
}

#[test]
fn hello_is_clicked_three_times() {
    assert_eq!(played("hello").game()["clicks"], 3);
}

#[test]
fn the_shooter_ends_on_a_high_score() {
    assert_eq!(played("shooter").get("row_1/pilot", "label.text"), "Ace");
}

#[test]
fn the_rover_reaches_the_finish() {
    assert_eq!(played("rover").get("world", "race.finished"), true);
}

#[test]
fn the_fox_reaches_the_goal_with_every_coin() {
    let mut game = played("platformer");
    assert_eq!(
        [game.get("banner", "visible"), game.get("coins", "label.text")],
        [json!(true), json!("17/17")]
    );
}

#[test]
fn the_jewels_round_ends_on_a_new_best() {
    let mut game = played("jewels");
    assert_eq!(
        ["verdict", "total"].map(|label| game.get(label, "label.text")),
        ["A new best!", "2730"]
    );
}

#[test]
fn the_wizard_falls_with_a_new_best() {
    let mut game = played("dungeon");
    assert_eq!(
        ["verdict", "total"].map(|label| game.get(label, "label.text")),
        ["Wave 1  ·  A new best!", "525"]
    );
}

#[test]
fn the_gallery_is_toured_and_left_on_its_menu() {
    assert_eq!(played("gallery").get("cards", "page_view.page"), 1);
}
