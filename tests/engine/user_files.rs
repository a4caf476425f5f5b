//! The game's own data folder.

use std::fs;

use copra_testing::{Launch, Session, json};

use crate::{BLUE, RED, assert_has, atlas, png, script, user_file};

fn answers<const N: usize>(game: &mut Session, requests: [&[&str]; N]) -> [String; N] {
    requests.map(|words| user_file(game, words))
}

#[test]
fn files_are_written_listed_read_and_removed() {
    let mut game = script("").start();
    assert_eq!(
        answers(&mut game, [&["list", "user://"], &["exists", "user://a/b.txt"]]),
        ["", "false"]
    );
    answers(&mut game, [&["write", "user://a/b.txt", "猫"], &["save", "user://slot.toml"]]);
    assert_eq!(fs::read_to_string(game.folder().join("data/copra/script/a/b.txt")).unwrap(), "猫");
    assert_eq!(
        answers(
            &mut game,
            [
                &["list", "user://"],
                &["list", "user://a/"],
                &["read", "user://a/b.txt"],
                &["exists", "user://a/b.txt"]
            ]
        ),
        ["user://a/ user://slot.toml", "user://a/b.txt", "猫", "true"]
    );
    assert_eq!(
        answers(
            &mut game,
            [
                &["remove", "user://a/b.txt"],
                &["remove", "user://a/b.txt"],
                &["list", "user://"],
                &["load", "user://a/b.toml"]
            ]
        ),
        ["done", "done", "user://slot.toml", "user://a/b.toml: no such file"]
    );
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let mut game = script("").file("data/copra/other/secret.toml", "format = 1").start();
    user_file(&mut game, &["write", "user://first.txt", ""]);
    let mut paths = vec!["user://../other/secret.toml", "user://a\\..\\..\\other/secret.toml"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../other", game.folder().join("data/copra/script/link"))
            .unwrap();
        paths.extend(["user://link/secret.toml", "user://link/new/new.toml"]);
    }
    for path in paths {
        for verb in ["read", "load", "save", "remove", "list"] {
            assert_has(&user_file(&mut game, &[verb, path]), &["out of the game's data folder"]);
        }
    }
    let other = game.folder().join("data/copra/other");
    assert_eq!(fs::read_to_string(other.join("secret.toml")).unwrap(), "format = 1");
    assert_eq!(other.read_dir().unwrap().count(), 1);
}

#[test]
fn a_storage_id_names_the_folder_in_place_of_the_games_id() {
    let mut game = script("").set("game.storage_id=pong-1f").start();
    user_file(&mut game, &["write", "user://a.txt", ""]);
    assert!(game.folder().join("data/copra/pong-1f/a.txt").is_file());
    script("").set("game.storage_id=../pong").frames(0).failed_with(&["storage_id: it may have"]);
}

#[test]
fn a_save_names_no_folder_and_opens_after_the_game_has_moved() {
    let nodes = r#"{ position = [20, 20], components = [{ type = "sprite", image = "art/red.png" }],
          actions = [{ type = "sequence", actions = [{ type = "delay", duration = 0.5 }, { type = "set", property = "sprite.image", to = "art/blue.png" }] }] },
        { position = [60, 60], components = [{ type = "sprite", frame = "art/all.plist#one" }] }"#;
    let launch = || {
        let launch = script(nodes).file("art/all.plist", atlas("blue.png", &["one"]));
        launch.file("art/red.png", png(4, 4, RED)).file("art/blue.png", png(4, 4, BLUE))
    };
    let mut game = launch().start();
    user_file(game.step(20), &["save", "user://saves/slot.toml"]);
    let text = fs::read_to_string(game.folder().join("data/copra/script/saves/slot.toml")).unwrap();
    assert!(
        text.contains("\"art/blue.png\"") && !text.contains("..") && !text.contains("\"/"),
        "{text}"
    );
    drop(game);

    let mut moved = launch().file("data/copra/script/saves/slot.toml", text).start();
    user_file(&mut moved, &["load", "user://saves/slot.toml"]);
    assert_eq!([20, 60].map(|at| moved.screenshot().at(at, at)), [RED, BLUE]);
    moved.step(11).screenshot().assert_at(20, 20, BLUE);
}

#[test]
fn a_replay_has_the_recorded_files_and_leaves_the_players_alone() {
    const SLOT: &str = "data/copra/script/slot.toml";
    let play = |launch: Launch, name: &str| {
        let mut game =
            launch.file(SLOT, format!("format = 1\nnodes = [{{ name = '{name}' }}]")).start();
        let requests = [
            &["list", "user://"][..],
            &["load", "user://slot.toml"],
            &["write", "user://new.txt", "new"],
            &["read", "user://new.txt"],
            &["remove", "user://slot.toml"],
            &["read", "user://slot.toml"],
        ];
        let answers = answers(&mut game, requests);
        (json!([answers, game.has("then")]), game.finish().succeeded())
    };
    let (seen, run) = play(script("").args(["--record", "a.jsonl"]), "then");
    assert_eq!(
        (&seen[0][0], &seen[0][3], &seen[1]),
        (&json!("user://slot.toml"), &json!("new"), &json!(true))
    );
    let recording = fs::read(run.folder.path().join("a.jsonl")).unwrap();
    let replay = script("").file("a.jsonl", recording).args(["--replay", "a.jsonl"]);
    let (again, run) = play(replay.file("data/copra/script/later.txt", ""), "now");
    assert_eq!(again, seen);
    assert!(fs::read_to_string(run.folder.path().join(SLOT)).unwrap().contains("now"));
    assert!(!run.folder.path().join("data/copra/script/new.txt").exists());
}
