//! The game in TypeScript that was written for 1.1, and the samples that it made.

use std::collections::BTreeSet;
use std::fs;

use copra_testing::{Launch, json};

use super::{frozen, sample};
use crate::foreign::copy;

pub fn with_saved_data(launch: Launch) -> Launch {
    launch.file("saves/storage.json", sample("1.1", "storage.json")).set("storage.folder=saves")
}

fn with_files(launch: Launch) -> Launch {
    copy(&frozen("1.1").join("samples"), launch.folder());
    copy(&frozen("1.1").join("belfry"), &launch.folder().join("belfry"));
    launch
}

#[test]
fn scripts_written_for_1_1_run_from_their_source_and_from_its_bundle() {
    for target in ["belfry", "belfry.copra"] {
        let mut game = with_saved_data(with_files(Launch::run(target))).start();
        game.tap("b").step(10).tap("enter").key("d", true).step(30).key("d", false).step(1);
        assert_eq!(game.get("sign", "label.text"), "4 rings");
        assert_eq!(game.screenshot().bounds(|color| color == [0, 200, 0]), Some([50, 60, 10, 10]));
        let state = game.game();
        assert_eq!([&state["best"], &state["rings"]], [900.0, 4.0]);
        assert_eq!((&state["closed"], game.get("spare", "bell.ticks")), (&json!(true), json!(0)));
        assert_eq!(game.finish().succeeded().stderr, "");
    }
}

#[test]
fn a_players_recording_from_1_1_repeats() {
    let mut game = with_files(Launch::run("belfry")).args(["--replay", "recording.jsonl"]).start();
    let state = game.step(130).game();
    assert_eq!(game.log(), "", "a difference would be a warning");
    assert_eq!([&state["best"], &state["rings"]], [900.0, 4.0]);
}

#[test]
fn a_scene_of_scripts_saved_by_1_1_goes_on_where_it_was() {
    let launch = with_files(Launch::run("belfry"));
    let launch = launch.file("belfry/assets/saved.json", sample("1.1", "saved.json"));
    let mut game = launch.set("game.scene=belfry/assets/saved.json").start();
    assert_eq!([game.get("bell", "bell.strokes"), game.get("bell", "bell.ticks")], [4, 4]);
    game.tap("space").step(30);
    assert_eq!([game.get("bell", "bell.strokes"), game.get("bell", "bell.ticks")], [6, 5]);
    assert_eq!(game.get("sign", "label.text"), "6 rings");
}

/// Each declared name, with the names of the declarations that it is in.
fn declared(text: &str) -> BTreeSet<String> {
    const MODIFIERS: &str = "abstract class const declare enum export function get interface let \
        module namespace protected readonly set static type var";
    let (mut names, mut outer) = (BTreeSet::new(), Vec::<(usize, &str)>::new());
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])) {
        let mut words = line.split_whitespace();
        let Some(word) = words.find(|word| !MODIFIERS.split(' ').any(|it| it == *word)) else {
            continue;
        };
        let word = word.trim_start_matches('"');
        let name = word.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap();
        if !name.is_empty() {
            let depth = line.len() - line.trim_start().len();
            outer.retain(|it| it.0 < depth);
            outer.push((depth, name));
            names.insert(outer.iter().map(|it| it.1).collect::<Vec<_>>().join("."));
        }
    }
    names
}

#[test]
fn every_name_that_scripts_had_in_1_1_is_still_declared() {
    let checked = with_files(Launch::command(["check", "belfry"])).finish().succeeded();
    let today = fs::read_to_string(checked.folder.path().join("belfry/copra.d.ts")).unwrap();
    let (then, today) = (declared(&sample("1.1", "copra.d.ts.txt")), declared(&today));
    assert!(then.len() > 1000 && then.iter().any(|name| name.ends_with("Node.addComponent")));
    assert_eq!(then.difference(&today).collect::<Vec<_>>(), [""; 0]);
}
