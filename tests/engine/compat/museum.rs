//! The programs and the samples of 1.0.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;

use copra_testing::{Launch, Session, example_library, json};

use super::{built_with, frozen};
use crate::BLUE;
use crate::foreign::copy;

/// The libraries of the museum game and of the exhibit plugin.
type Programs = [Vec<u8>; 2];

const NAMES: [&str; 2] = ["museum", "exhibit"];

fn sample(name: &str) -> String {
    super::sample("1.0", name)
}

fn built_today() -> Programs {
    NAMES.map(|name| fs::read(example_library(name)).unwrap())
}

const SAVE: &str = "data/copra/museum/storage.json";

fn museum([game, plugin]: &Programs) -> Launch {
    let launch =
        Launch::command(["run", "--headless", "--config", "config.toml", "--plugins", "own"]);
    let launch = launch.file(&format!("own/{DLL_PREFIX}museum{DLL_SUFFIX}"), game);
    let launch = launch.file(&format!("own/exhibit{DLL_SUFFIX}"), plugin);
    copy(&frozen("1.0").join("samples"), launch.folder());
    launch.file(SAVE, sample("storage.json")).set("storage.folder=data/copra/museum")
}

fn callbacks(game: &mut Session) -> String {
    let all = game.get("plinth", "plinth.callbacks");
    all.as_array().unwrap().iter().flat_map(|name| name.as_str()).collect::<Vec<_>>().join(" ")
}

fn visit(programs: &Programs) {
    let mut game = museum(programs).start();
    let picture = game.step(60).screenshot();
    assert_eq!(picture.bounds(|color| color == [0, 200, 0]), Some([10, 10, 20, 20]));
    assert_eq!(picture.bounds(|color| color == BLUE), Some([160, 40, 10, 10]));
    assert_eq!(picture.bounds(|color| color == [255, 255, 0]), Some([148, 76, 4, 8]));
    picture.assert_at(0, 0, [40, 0, 0]);
    assert_eq!(
        (game.get("tag", "note.words"), game.count("exhibit.stands")),
        (json!("gilded"), 1.0)
    );
    let state = game.click([1.0, 1.0]).game();
    let options = json!({ "$key": true, "levels": [1, 2.5], "volume": 0.5 });
    let saved = json!({ "best": 900, "name": "猫", "options": options, "thumbnail": [0, 255, 7] });
    assert_eq!(state, json!({ "saved": saved, "clicks": 1, "chimes": 8, "loaded": 1.0 }));

    game.emit("", "tour", json!(null)).step(90);
    assert!(game.has("toured") && !game.has("doomed"));
    let ends = ["position", "scale", "opacity", "anchor", "z"].map(|key| game.get("actor", key));
    assert_eq!(json!(ends), json!([[30.0, 45.0], [3.0, 3.0], 50.0, [1.0, 0.0], 4]));
    assert_eq!(game.number("clock", "rotation"), 30.0);
    let life = "on_load on_enter on_enable on_enter_transition_finished start update late_update draw \
        fixed_update raised on_exit_transition_started on_disable on_exit";
    assert_eq!(callbacks(&mut game), life);
    assert_eq!(game.finish().succeeded().stderr, "");
}

fn deactivate(programs: &Programs) {
    let mut game = museum(programs).start();
    game.step(2).set("plinth", "plinth.callbacks", json!([]));
    let stopped = callbacks(game.set("plinth", "active", json!(false)).step(2));
    assert_eq!(stopped, "on_load on_change draw on_disable");
    let resumed = callbacks(game.set("plinth", "active", json!(true)).step(1));
    assert_eq!(resumed, format!("{stopped} on_enable fixed_update update late_update"));
}

#[test]
fn libraries_built_with_1_0_run_today_and_would_not_if_a_released_field_changed() {
    let (then, today) = (built_with("1.0", NAMES, None), built_today());
    visit(&then);
    deactivate(&then);
    visit(&[then[0].clone(), today[1].clone()]);
    visit(&[today[0].clone(), then[1].clone()]);

    // The check cannot tell which side has changed, so this is what changing today's would do.
    let grown = [
        "input.rs",
        "    pub pointer: u32,\n",
        "    pub pointer: u32,\n    /// New.\n    pub pressure: f32,\n",
    ];
    let changed = built_with("1.0", NAMES, Some(grown));
    museum(&changed).frames(0).failed_with(&["a different layout of copra.input/1"]);
}

#[test]
fn libraries_built_with_1_1_run_today() {
    visit(&built_with("1.1", NAMES, None));
}

#[test]
fn programs_written_for_1_0_build_and_run_with_todays_sdk() {
    visit(&built_today());
    deactivate(&built_today());
}

#[test]
fn a_scene_saved_by_1_0_goes_on_where_it_was() {
    let mut game = museum(&built_today()).set("game.scene=saved.json").start();
    assert_eq!(
        (game.position("painting"), game.get("tag", "note.words")),
        ([130.0, 25.0], json!("gilded"))
    );
    assert_eq!(game.step(45).position("painting"), [160.0, 40.0]);
}

#[test]
fn a_recording_from_1_0_repeats() {
    let launch = museum(&built_today()).file(SAVE, "").args(["--replay", "recording.jsonl"]);
    let mut game = launch.start();
    let state = game.step(40).game();
    assert_eq!(game.log(), "", "a difference would be a warning");
    assert_eq!([&state["clicks"], &state["saved"]["best"]], [2, 900]);
}

#[test]
fn a_file_from_a_newer_format_is_refused_by_name_and_left_untouched() {
    let programs = built_today();
    let newer = |name: &str| {
        let later = [
            ("format = 1", "format = 2"),
            ("\"format\": 1", "\"format\": 2"),
            ("\"format\":1", "\"format\":2"),
        ];
        later.iter().fold(sample(name), |text, (old, new)| text.replacen(old, new, 1))
    };
    for name in ["scene.toml", "prefab.toml", "config.toml", "recording.jsonl", "storage.json"] {
        let file = if name == "storage.json" { SAVE } else { name };
        let replay = (name == "recording.jsonl").then_some(["--replay", name]);
        let run =
            museum(&programs).file(file, newer(name)).args(replay.into_iter().flatten()).frames(1);
        run.failed_with(&[name, "format 2", "newer"]);
        assert_eq!(fs::read_to_string(run.folder.path().join(file)).unwrap(), newer(name));
    }
}
