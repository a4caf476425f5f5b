//! Keys and values.

use copra_testing::{Value, json};

use crate::{Saves, ask};

#[test]
fn values_are_there_in_the_next_run_and_the_file_has_a_version() {
    let saves = Saves::new();
    saves.launch().start().tap("space").tap("space").tap("f");
    assert_eq!(saves.json()["format"], 1);
    assert_eq!(saves.json()["values"]["best"], 2);
    let state = saves.launch().start().game();
    assert_eq!((&state["best"], &state["options"]["fullscreen"]), (&json!(2), &json!(true)));
}

#[test]
fn what_is_saved_as_the_game_stops_is_kept() {
    let saves = Saves::new();
    let mut game = saves.launch().start();
    game.key("q", true).step(1);
    game.finish().succeeded();
    assert_eq!(saves.json()["values"]["best"], 99);
}

#[test]
fn reading_and_setting_what_is_there_already_write_nothing() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"best": 7}}"#);
    let mut game = saves.launch().start();
    ask(&mut game, "set", json!({ "key": "best", "value": 7 }));
    ask(&mut game, "remove", json!("absent"));
    game.finish().succeeded();
    assert_eq!(saves.names(), ["storage.json"]);
}

#[test]
#[cfg(target_os = "linux")]
fn each_game_has_its_own_folder_in_the_users_data_folder() {
    let mut game = copra_testing::Launch::example("diary").start();
    assert!(!game.folder().join("data/copra/diary").exists());
    assert!(game.tap("space").folder().join("data/copra/diary/storage.json").is_file());
}

#[test]
fn keys_can_be_listed_and_removed() {
    let saves = Saves::new();
    let mut game = saves.launch().start();
    for key in ["b", "../a 猫", "c"] {
        ask(&mut game, "set", json!({ "key": key, "value": 5 }));
    }
    ask(&mut game, "remove", json!("b"));
    for mut game in [game, saves.launch().start()] {
        assert_eq!(ask(&mut game, "keys", Value::Null), json!(["../a 猫", "c"]));
        assert_eq!(ask(&mut game, "get_number", json!("c")), 5);
        assert_eq!(ask(&mut game, "get_number", json!("b")), Value::Null);
    }
}

#[test]
fn a_value_of_another_type_is_an_error_or_gives_the_default() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"best": "lots"}}"#);
    let mut game = saves.launch().start();
    assert_eq!(game.game()["best"], 0);
    assert!(game.log().contains("saved key \"best\""), "{}", game.log());
    let error = ask(&mut game, "get_number", json!("best")).to_string();
    assert!(error.contains("best") && error.contains("expected a whole number"), "{error}");
}

#[test]
fn a_struct_saved_by_another_version_of_the_game_loads() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"options": {"volume": 1, "old": 2}}}"#);
    let options = saves.launch().start().game()["options"].take();
    assert_eq!((options["volume"].as_f64(), &options["fullscreen"]), (Some(1.0), &json!(false)));
}

#[test]
fn a_handle_is_refused() {
    let saves = Saves::new();
    let error = ask(&mut saves.launch().start(), "set_node", Value::Null).to_string();
    assert!(error.contains("a handle means nothing in another run"), "{error}");
    assert!(!saves.file().exists());
}

#[test]
fn two_runs_at_once_keep_each_others_keys() {
    let saves = Saves::new();
    let mut games = [(); 2].map(|()| saves.launch().start());
    ask(&mut games[0], "set", json!({ "key": "first", "value": 1 }));
    ask(&mut games[1], "set", json!({ "key": "second", "value": 2 }));
    assert_eq!(saves.json()["values"], json!({ "first": 1, "second": 2 }));
}
