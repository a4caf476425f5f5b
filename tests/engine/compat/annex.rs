//! The game in Rust that was written for 1.1.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;

use copra_testing::{Launch, example_library, json};

use super::belfry::with_saved_data;
use super::{built_with, frozen};
use crate::foreign::copy;

fn visit(library: &[u8]) {
    let file = format!("{DLL_PREFIX}annex{DLL_SUFFIX}");
    let launch = Launch::run(&file).file(&file, library);
    // It shares the files of the game in TypeScript, with all of its scripts but the game.
    copy(&frozen("1.1").join("belfry"), &launch.folder().join("annex"));
    fs::remove_file(launch.folder().join("annex/scripts/game.ts")).unwrap();
    let launch = launch.file("annex/assets/tower.toml", "format = 1");
    let mut game = with_saved_data(launch).file("note.txt", "dropped").start();
    let note = game.folder().join("note.txt");
    game.tap("space").tap("b").key("d", true).step(3).key("d", false);
    game.input(json!({ "type": "drop_file", "path": note })).step(1);
    game.emit("", "tour", json!(null)).step(3).tap("n");
    assert!(game.has("toured"));
    let heard = ["ring by 1", "right by 1", "dropped", "zh-CN", "the last row", "ring by 2"];
    assert_eq!(game.game(), json!({ "heard": heard, "walked": 3.0 }));
    assert_eq!(game.finish().succeeded().stderr, "");
}

#[test]
fn a_library_built_with_1_1_runs_today() {
    let [library] = built_with("1.1", ["annex"], None);
    visit(&library);
}

#[test]
fn a_program_written_for_1_1_builds_and_runs_with_todays_sdk() {
    visit(&fs::read(example_library("annex")).unwrap());
}
