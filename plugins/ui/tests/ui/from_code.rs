use copra_testing::{Launch, Session, Value, json};

use crate::type_text;

fn open_dialog() -> Session {
    let mut game = Launch::example("options_menu").start();
    assert_eq!(game.tap("p").game()["paused"], true);
    game
}

#[test]
fn every_control_works_while_the_director_is_paused() {
    let mut game = open_dialog();
    game.tap("enter").tap("down").tap("right").tap("pad_right").tap("down");
    type_text(&mut game, "Ada");
    game.tap("enter");
    let resume = game.center("resume");
    let state = game.click(resume).game();
    assert_eq!(state["music"], true);
    assert_eq!(state["volume"], json!(0.5));
    assert_eq!(state["player"], "Ada");
    assert_eq!(state["paused"], false);
}

#[test]
fn a_saved_scene_loads_back_with_the_same_nodes_and_pixels() {
    let mut game = open_dialog();
    game.tap("enter").tap("down").tap("right").emit("", "save", Value::Null).step(1);
    let before = (game.count("nodes"), game.screenshot());
    game.change_scene("replace", "saved.toml", Value::Null).step(3);
    assert_eq!(game.count("nodes"), before.0);
    assert_eq!(game.screenshot().differences(&before.1, 0), 0);
}

#[test]
fn controls_at_rest_upload_nothing() {
    let mut game = open_dialog();
    game.step(2).screenshot();
    game.step(1).screenshot();
    assert_eq!(game.count("uploaded_bytes"), 0.0);
}
