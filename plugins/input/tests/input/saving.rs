use std::fs;

use copra_testing::{Finished, Launch, Value, json};

use crate::{CONFIG, REST, bindings, call, launch, launch_with, start};

const FILE: &str = "saves/storage.json";

fn with_saved(launch: Launch, saved: &Value) -> Launch {
    let file = json!({ "format": 1, "values": { "input.bindings": saved } });
    launch.file(FILE, file.to_string()).set("storage.folder=saves")
}

fn values(run: &Finished) -> Value {
    let text = fs::read_to_string(run.folder.path().join(FILE)).unwrap();
    text.parse::<Value>().unwrap()["values"].take()
}

fn rebind_up() -> Value {
    json!({ "action": "up", "bindings": ["i"] })
}

#[test]
fn only_changes_are_saved_so_a_later_versions_defaults_count() {
    let mut game = start(launch());
    call(&mut game, "rebind", rebind_up());
    let first = game.finish().succeeded();

    let config = CONFIG.replace("\"w\", \"left_stick_up\"]", "\"w\", \"pad_up\"]\nduck = [\"c\"]");
    let mut game = start(launch_with(&config.replace("\"s\"", "\"x\"")).with_data_of(&first));
    assert_eq!(bindings(&mut game, "1 up"), json!(["i", "pad_up"]));
    assert_eq!(bindings(&mut game, "1 down")[0], "x");
    assert_eq!(bindings(&mut game, "1 duck"), json!(["c"]));
    call(&mut game, "reset", json!({}));
    game.finish().succeeded();
    assert_eq!(bindings(&mut start(launch().with_data_of(&first)), "1 up")[0], "w");
}

#[test]
fn what_this_version_of_the_game_cannot_use_is_passed_over_and_kept() {
    let own = json!({ "fly": { "keyboard": ["f"] }, "left": { "keyboard": ["f99"], "pad": [] } });
    let saved =
        json!({ "format": 1, "players": { "1": own, "9": { "up": { "pad": ["pad_up"] } } } });
    let mut game = start(with_saved(launch(), &saved));
    assert_eq!(bindings(&mut game, "1 left"), json!(["a"]));
    call(&mut game, "rebind", rebind_up());
    let run = game.finish().succeeded();
    assert!(run.stderr.contains("some bindings of \"left\" cannot be used"), "{}", run.stderr);
    let players = values(&run)["input.bindings"]["players"].take();
    assert_eq!(players["1"]["fly"]["keyboard"], json!(["f"]));
    assert_eq!(players["1"]["left"]["keyboard"], json!(["f99"]));
    assert_eq!(players["1"]["up"]["keyboard"], json!(["i"]));
    assert_eq!(players["9"]["up"]["pad"], json!(["pad_up"]));
}

#[test]
fn newer_or_damaged_bindings_give_the_defaults_and_are_not_lost() {
    for (saved, warning, kept_under) in [
        (json!({ "format": 2, "players": 5 }), "from a newer Copra", "input.bindings"),
        (json!({ "format": 1, "players": 5 }), "using the default", "input.bindings.damaged"),
    ] {
        let mut game = start(with_saved(launch(), &saved));
        assert_eq!(bindings(&mut game, "1 up")[0], "w");
        call(&mut game, "rebind", rebind_up());
        assert_eq!(bindings(&mut game, "1 up")[0], "i");
        let run = game.finish().succeeded();
        assert!(run.stderr.contains(warning), "{}", run.stderr);
        assert_eq!(values(&run)[kept_under], saved);
    }
}

#[test]
fn bindings_can_be_changed_without_the_storage_and_gamepad_plugins() {
    let mut game = start(launch().set("plugins.disable=['storage', 'gamepad']"));
    call(game.connect_pad(1, "Pad").step(1), "rebind", rebind_up());
    call(&mut game, "rumble", json!({ "pad": 1, "numbers": [1, 1, 1] }));
    assert_eq!((bindings(&mut game, "1 up")[0].take(), game.rumble(1)), (json!("i"), [1.0; 2]));
}

#[test]
fn a_replay_repeats_two_pads_with_the_bindings_that_it_was_recorded_with() {
    let saved = |key| json!({ "format": 1, "players": { "2": { "jump": { "pad": [key] } } } });
    let mut game = start(with_saved(launch(), &saved("pad_west")).args(["--record", "run.jsonl"]));
    game.connect_pad(1, "Red")
        .connect_pad(2, "Blue")
        .tap_pad(2, "pad_west")
        .tap_pad(2, "pad_south");
    game.pad_axes(1, [0.3, -0.7], REST, [0.1, 0.9]).step(2).disconnect_pad(2).step(2);
    let recorded = game.game();
    assert_eq!(recorded["fixed_presses"], 1);
    let run = game.finish().succeeded();

    let replay = with_saved(launch(), &saved("pad_south")).arg("--replay");
    let mut game = replay.arg(run.folder.path().join("run.jsonl")).start();
    assert_eq!(game.step(8).game(), recorded);
    game.finish().succeeded();
}
