//! `--record` and `--replay`.

use std::fs;
use std::path::Path;

use copra_testing::{Finished, Launch, Value, json};

use crate::{RED, png, script};

fn lines(file: &Path) -> Vec<Value> {
    fs::read_to_string(file).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn read(run: &Finished, file: &str) -> Vec<u8> {
    fs::read(run.folder.path().join(file)).unwrap()
}

const NODES: &str = "{ name = 'mouse' }, { name = 'space' }";

fn replaying(recording: impl AsRef<[u8]>) -> Launch {
    script(NODES).file("a.jsonl", recording).args(["--replay", "a.jsonl"])
}

fn recorded() -> Vec<u8> {
    let mut game = script(NODES).args(["--record", "a.jsonl", "--fps", "50"]).start();
    game.step(3).mouse([12.5, 0.1]).step(2).resize(300, 100).key("space", true).step(5);
    read(&game.finish().succeeded(), "a.jsonl")
}

#[test]
fn a_recording_written_by_hand_needs_only_its_input() {
    let recording = "\u{feff}{\"format\": 1, \"fps\": 10}\r\n\r\n\
        {\"frame\": 2, \"input\": [{\"type\": \"key\", \"key\": \"space\", \"down\": true}]}\r\n\
        {\"frame\": 2, \"input\": [{\"type\": \"mouse\", \"position\": [3, 4]}]}\r\n{\"frame\": 4}";
    let run = replaying(recording).args(["--dump", "dump.jsonl"]).finish().succeeded();
    let dump = lines(&run.folder.path().join("dump.jsonl"));
    let shown: Vec<_> =
        dump.iter().map(|frame| frame["nodes"]["space"]["visible"].clone()).collect();
    assert_eq!(
        (shown, &dump[4]["nodes"]["mouse"]["position"]),
        ([false, false, true, true, true].map(Value::from).to_vec(), &json!([3.0, 4.0]))
    );
    assert_eq!(replaying(recording).start().step(4).game()["fixed_steps"], 24);
}

#[test]
fn replaying_a_recording_records_the_same_bytes_and_a_test_can_play_on_from_its_end() {
    let first = recorded();
    let again = replaying(&first).args(["--record", "b.jsonl"]).finish().succeeded();
    assert_eq!(String::from_utf8(read(&again, "b.jsonl")), String::from_utf8(first.clone()));

    let mut game = replaying(&first).start();
    game.key("a", true).step(10);
    assert_eq!(
        (game.screenshot().size(), &game.game()["input"]),
        ([300, 100], &json!(["space down"]))
    );
    assert_eq!(game.key("space", false).step(1).game()["input"], json!(["space released"]));
}

#[test]
fn the_first_frame_that_differs_is_named_with_its_line_and_what_differs() {
    let text = String::from_utf8(recorded()).unwrap();
    let run = replaying(text.replace("12.5", "12.6")).args(["--dump", "dump.jsonl"]).finish();
    run.failed_with(&[
        "a.jsonl:7: the run first differs from the recording at frame 4, in the nodes",
    ]);
    assert_eq!(lines(&run.folder.path().join("dump.jsonl")).len(), 5);
    replaying(text.replace("\"seed\":0", "\"seed\":1"))
        .finish()
        .failed_with(&["frame 0, in the game's"]);
}

#[test]
fn a_recording_cut_anywhere_in_a_line_plays_up_to_there() {
    let whole = recorded();
    for cut in [1, 2, 9, 30] {
        let run = replaying(&whole[..whole.len() - cut]).finish().succeeded();
        assert_eq!(run.stderr.contains("cut short"), cut > 1, "{}", run.stderr);
    }
}

#[test]
fn a_run_that_is_killed_keeps_every_frame() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("a.jsonl");
    script(NODES).arg("--record").arg(&file).start().step(20).tap("space");
    assert_eq!(lines(&file).last().unwrap()["frame"], 22);
    // It may have died in the next frame, which a replay must reach.
    let run =
        replaying(fs::read(file).unwrap()).args(["--dump", "dump.jsonl"]).finish().succeeded();
    assert_eq!(lines(&run.folder.path().join("dump.jsonl")).last().unwrap()["frame"], 23);
}

#[test]
fn loads_arrive_on_the_recorded_frames() {
    let launch = |recording: &str| {
        let files = (0..3).map(|n| format!("{n}.png"));
        files.fold(replaying(recording), |launch, file| launch.file(&file, png(2, 2, RED)))
    };
    let mut game = launch(
        "{\"format\":1,\"exact\":true}\n{\"frame\":4,\"loaded\":2}\n{\"frame\":6,\"loaded\":1}\n",
    )
    .start();
    game.emit("", "preload", json!(["0.png", "1.png", "2.png"]));
    let thirds =
        [(); 6].map(|()| (game.step(1).game()["progress"].as_f64().unwrap() * 3.0).round());
    assert_eq!(thirds, [0.0, 0.0, 0.0, 2.0, 2.0, 3.0]);
}

#[test]
fn what_a_game_takes_from_outside_comes_back_to_the_last_bit() {
    let launch = || script(NODES).set("script.case=outside");
    let mut game = launch().args(["--record", "a.jsonl"]).start();
    let (seen, recording) = (crate::journal(&mut game), read(&game.finish(), "a.jsonl"));
    assert!(
        seen.len() == 5 && seen[2].contains("NaN") && seen[4].contains("unplugged"),
        "{seen:?}"
    );
    let mut again = launch().file("a.jsonl", recording).args(["--replay", "a.jsonl"]).start();
    assert_eq!(crate::journal(&mut again), seen);
    assert_ne!(crate::journal(&mut launch().start()), seen);
}

#[test]
fn a_faulty_recording_is_refused_with_its_line() {
    let after_header = |line: &str| format!("{{\"format\": 1}}\n{{\"frame\": 5}}\n{line}\n");
    let faults = [
        (String::new(), "a.jsonl: the file is empty"),
        ("{\"frame\": 0}".to_owned(), "a.jsonl:1: \"format\" is missing"),
        ("{\"format\": 2, \"new\": 1}".to_owned(), "a.jsonl:1: format 2 is from a newer Copra"),
        (
            "{\"format\": 1, \"game\": \"pong\"}".to_owned(),
            "a recording of the game \"pong\", not of the game \"script\"",
        ),
        ("{\"format\": 1, \"seed\": -1}".to_owned(), "a.jsonl:1: expected a seed"),
        ("{\"format\": 1, \"fps\": 0}".to_owned(), "a.jsonl:1: fps"),
        (after_header("{\"frame\": 4}"), "a.jsonl:3: frame 4 comes after frame 5"),
        (
            after_header("{\"frame\": 6, \"inptu\": []}"),
            "a.jsonl:3: no frame key \"inptu\" (did you mean \"input\"?)",
        ),
        (after_header("{\"frame\": 6, \"dt\": -1}"), "a.jsonl:3: dt"),
        (after_header("{\"frame\": 6, \"resize\": [[0, 9]]}"), "a.jsonl:3: size"),
        (after_header("{\"frame\": 6, \"state\": \"1-2\"}"), "a.jsonl:3: expected a state"),
        (
            after_header("{\"frame\": 6, \"outside\": {\"a\": [{\"encoded\": \"zz\"}]}}"),
            "a.jsonl:3: expected hexadecimal",
        ),
        (after_header("{\"frame\": 6,"), "a.jsonl:3: not valid JSON"),
    ];
    for (recording, why) in faults {
        replaying(recording).finish().failed_with(&[why]);
    }
    for flag in ["--record", "--dump", "--screenshot", "--stats", "--trace", "--audio-out"] {
        let over_itself = replaying("{\"format\": 1}").args([flag, "./a.jsonl"]).finish();
        over_itself.failed_with(&["would lose it"]);
        assert_eq!(read(&over_itself, "a.jsonl"), b"{\"format\": 1}");
    }
}

#[test]
fn what_came_from_outside_is_kept_by_a_run_that_fails_before_its_first_frame() {
    let launch = || script(NODES).set("script.case=fail_of_outside");
    let run = launch().args(["--record", "a.jsonl"]).finish();
    run.failed_with(&["of process"]);
    let again = launch().file("a.jsonl", read(&run, "a.jsonl")).args(["--replay", "a.jsonl"]);
    assert_eq!(again.finish().stderr, run.stderr);
}

#[test]
fn a_recording_from_an_earlier_release_plays_to_its_end_with_one_warning() {
    let text = String::from_utf8(recorded()).unwrap().replace("12.5", "12.6");
    let release = format!("\"release\":\"{}\",", env!("CARGO_PKG_VERSION"));
    assert!(text.contains(&release));
    for earlier in ["", "\"release\":\"1.0.3\","] {
        let launch = replaying(text.replace(&release, earlier));
        let run =
            launch.args(["--dump", "dump.jsonl", "--record", "new.jsonl"]).finish().succeeded();
        let [warning] = run.stderr.lines().collect::<Vec<_>>()[..] else {
            panic!("{}", run.stderr)
        };
        crate::assert_has(warning, &["warning: a.jsonl:7", "frame 4", "--replay a.jsonl --record"]);
        assert_eq!(lines(&run.folder.path().join("dump.jsonl")).len(), 11);
        assert_eq!(replaying(read(&run, "new.jsonl")).finish().succeeded().stderr, "");
    }
    replaying(text.replace(&release, "\"release\":\"new\","))
        .finish()
        .failed_with(&["a.jsonl:1: release"]);
}

/// tests/web/replay.test.mjs holds a browser to the same frames.
#[test]
fn a_scene_reaches_the_same_state_on_every_system() {
    let last_state = |backend: &str| {
        let launch = Launch::scene(include_str!("../fixtures/known_hash.toml"));
        let launch = launch.set(&format!("physics.backend={backend}")).set("render.backend=noop");
        let run = launch.args(["--record", "a.jsonl"]).frames(170).succeeded();
        let mut lines = lines(&run.folder.path().join("a.jsonl")).into_iter();
        lines.rfind(|line| line["state"].is_string()).unwrap()["state"].take()
    };
    assert_eq!(
        ["rapier", "arcade"].map(last_state),
        ["9e18cd12-e4cf60a8-4fd0bfc1", "768b6483-34457c46-4fd0bfc1"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_library_takes_its_maths_from_the_system_or_gives_the_system_its_own() {
    use object::{Object, ObjectSymbol};

    let binary = copra_testing::copra_binary();
    let libraries = ["game_shooter", "plugin_physics_rapier", "plugin_script", "plugin_ui"];
    let libraries = libraries.map(|name| binary.with_file_name(format!("libcopra_{name}.so")));
    let inexact =
        ["sin", "cos", "sincos", "tan", "exp", "expm", "log", "log1p", "pow", "hypot", "cbrt"];
    let is_inexact = |name: &&str| {
        let stem = name.trim_start_matches('a').trim_end_matches(|it| "0123456789fh".contains(it));
        inexact.contains(&stem)
    };
    for path in libraries.iter().chain([&binary]) {
        let bytes = fs::read(path).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        let names: Vec<_> = file.dynamic_symbols().map(|it| it.name().unwrap()).collect();
        assert!(names.contains(&"memcpy"));
        assert_eq!(names.into_iter().find(is_inexact), None, "{}", path.display());
    }
}
