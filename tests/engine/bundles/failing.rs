//! A shipped game in a player's hands: its errors, and its saves.

use std::fs;

use copra_testing::{Finished, Launch, Value, Xvfb};

use super::{Studio, playing};
use crate::{RED, assert_has, scene, user_file};

/// A bundle whose one component runs a case in each `update`.
fn shipped(case: &str) -> Vec<u8> {
    let probe = format!("{{ type = 'probe', when = 'update', then = '{case}' }}");
    let studio = Studio::new();
    studio
        .put("script/assets/a.toml", scene(&format!("{{ name = 'it', components = [{probe}] }}")));
    studio.bundle()
}

fn in_a_window(bundle: &[u8], flags: &[&str]) -> Finished {
    let screen = Xvfb::start();
    let launch = Launch::command(["run", "pong.copra", "--fps", "60", "--dump", "dump.jsonl"]);
    let launch = launch.file("pong.copra", bundle).set("script.saves_at_stop=true");
    launch.args(flags).screen(&screen).frames(9)
}

fn read(run: &Finished, file: &str) -> String {
    fs::read_to_string(run.folder.path().join(file)).unwrap()
}

#[test]
fn an_error_is_logged_once_with_the_games_own_line_and_the_game_goes_on() {
    let bundle = shipped("play_missing");
    let run = in_a_window(&bundle, &["--record", "a.jsonl"]);
    run.failed_with(&[]);
    let log = read(&run, "data/copra/script/copra.log");
    let errors: Vec<_> = log.lines().filter(|line| line.starts_with("error")).collect();
    assert_eq!(errors.len(), 1, "{log}");
    assert_has(errors[0], &["script/cases.rs:", "missing.wav"]);
    let last: Value = read(&run, "dump.jsonl").lines().last().unwrap().parse().unwrap();
    assert_eq!(last["nodes"]["it"]["position"][0], 10.0);
    assert_eq!(read(&run, "data/copra/script/stopped.txt"), "9");

    let replay =
        playing(&bundle).file("a.jsonl", read(&run, "a.jsonl")).args(["--replay", "a.jsonl"]);
    let again = replay.args(["--dump", "dump.jsonl"]).finish();
    assert_eq!(read(&again, "dump.jsonl"), read(&run, "dump.jsonl"));
}

#[test]
fn a_panic_stops_it_and_its_stop_still_runs() {
    let run = in_a_window(&shipped("panic"), &[]);
    run.failed_with(&["told to"]);
    assert_has(&read(&run, "data/copra/script/copra.log"), &["panicked at ", "told to"]);
    assert_eq!(read(&run, "data/copra/script/stopped.txt"), "0");
}

#[test]
fn without_a_window_an_error_ends_the_run_and_its_stop_still_runs() {
    let run = playing(shipped("play_missing")).set("script.saves_at_stop=true").frames(9);
    run.failed_with(&["missing.wav"]);
    assert_eq!(read(&run, "data/copra/script/stopped.txt"), "0");
}

#[test]
fn a_save_from_the_source_opens_in_the_bundle_and_back() {
    let studio = Studio::new();
    let mut game = Launch::run(studio.library()).start();
    user_file(game.set("it", "position", [20, 30].into()), &["save", "user://slot.toml"]);
    let from_source = game.finish().succeeded();
    let mut game = playing(studio.bundle()).with_data_of(&from_source).start();
    assert_eq!(user_file(&mut game, &["load", "user://slot.toml"]), "done");
    game.screenshot().assert_at(20, 30, RED);
    user_file(game.set("it", "position", [70, 30].into()), &["save", "user://slot.toml"]);
    let mut game = Launch::run(studio.library()).with_data_of(&from_source).start();
    user_file(&mut game, &["load", "user://slot.toml"]);
    game.screenshot().assert_at(70, 30, RED);
}
