//! Damaged files, newer files, and disks that take nothing.

use std::fs;

use copra_testing::{Launch, Value, json};

use crate::{Saves, ask, problems};

#[test]
fn each_damaged_file_is_reported_and_kept_under_a_name_of_its_own() {
    let saves = Saves::new();
    let damaged: [&[u8]; 5] =
        [b"", b"{\"format\": 1, \"values\": {\"be", &[0xff; 64], b"[1]", &[b'['; 100_000]];
    for (number, content) in (1..).zip(damaged) {
        fs::write(saves.file(), content).unwrap();
        let mut game = saves.launch().start();
        let [problem] = &problems(&mut game)[..] else { panic!("{}", game.log()) };
        assert!(problem.ends_with(&format!("storage.json.damaged-{number}")), "{problem}");
        assert!(problem.contains("is damaged") && game.log().contains(problem));
        game.tap("space");
        assert_eq!(saves.json()["values"], json!({ "best": 1 }));
    }
    for (number, content) in (1..).zip(damaged) {
        let kept = fs::read(saves.path(&format!("storage.json.damaged-{number}"))).unwrap();
        assert_eq!(kept, content);
    }
}

#[test]
fn a_file_damaged_during_the_run_is_set_aside_and_nothing_is_lost() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"name": "Ace"}}"#);
    let mut game = saves.launch().start();
    fs::write(saves.file(), "rubbish").unwrap();
    assert_eq!(problems(game.tap("space")).len(), 1);
    assert_eq!(fs::read(saves.path("storage.json.damaged-1")).unwrap(), b"rubbish");
    assert_eq!(saves.json()["values"], json!({ "best": 1, "name": "Ace" }));
}

#[test]
fn a_file_of_a_newer_format_is_refused_and_left_untouched() {
    const NEWER: &str = r#"{"format": 2, "slots": []}"#;
    let saves = Saves::holding(NEWER);
    saves.launch().frames(1).failed_with(&["storage.json has format 2", "run the newer version"]);
    assert_eq!(saves.names(), ["storage.json"]);
    assert_eq!(fs::read_to_string(saves.file()).unwrap(), NEWER);

    let saves = Saves::new();
    let mut game = saves.launch().start();
    fs::write(saves.file(), NEWER).unwrap();
    assert!(problems(game.tap("space"))[0].contains("has format 2"));
    game.finish().succeeded();
    assert_eq!(fs::read_to_string(saves.file()).unwrap(), NEWER);
}

// A file in the way stands for a read-only disk, since permissions do not stop root.
#[test]
fn an_unwritable_folder_is_told_once_and_the_changes_wait() {
    let launch =
        Launch::example("diary").file("blocked", "").set("storage.folder=\"blocked/saves\"");
    let mut game = launch.start();
    game.tap("space").tap("space");
    let [problem] = &problems(&mut game)[..] else { panic!("{}", game.log()) };
    assert!(problem.contains("cannot save to") && problem.contains("make the folder writable"));
    assert_eq!(ask(&mut game, "get_number", json!("best")), 2);
    assert_eq!(ask(&mut game, "flush", Value::Null), json!(problem));
    fs::remove_file(game.folder().join("blocked")).unwrap();
    let run = game.finish().succeeded();
    let saved = fs::read_to_string(run.folder.path().join("blocked/saves/storage.json")).unwrap();
    assert!(saved.contains("\"best\": 2"), "{saved}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_told_and_leaves_the_old_data() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"best": 7}}"#);
    std::os::unix::fs::symlink("/dev/full", saves.path("storage.json.new")).unwrap();
    let mut game = saves.launch().start();
    let [problem] = &problems(game.tap("space"))[..] else { panic!("{}", game.log()) };
    assert!(problem.contains("storage.json") && problem.contains("free some space"), "{problem}");
    assert_eq!(saves.json()["values"]["best"], 7);
    assert_eq!(ask(&mut game, "flush", Value::Null), Value::Null);
    assert_eq!(saves.json()["values"]["best"], 8);
}

#[test]
fn a_value_that_the_file_has_no_room_for_is_refused_and_the_others_are_kept() {
    let saves = Saves::new();
    let mut game = saves.launch().start();
    assert_eq!(ask(&mut game, "set_large", json!(65)), json!(TOO_LARGE));
    game.tap("space");
    assert_eq!(saves.json()["values"], json!({ "best": 1 }));
    assert!(problems(&mut game).is_empty());
}

const TOO_LARGE: &str = "saved key \"large\": with it the saved data would be larger than 64 MiB; \
    save less, or write a user:// file";

#[test]
fn the_draft_of_a_killed_run_is_removed_by_the_next() {
    let saves = Saves::holding(r#"{"format": 1, "values": {"best": 7}}"#);
    fs::write(saves.path("storage.json.new"), "{").unwrap();
    saves.launch().frames(1).succeeded();
    assert_eq!(saves.names(), ["storage.json", "storage.lock"]);
}
