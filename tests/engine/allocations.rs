//! A steady frame allocates nothing. Each library has its own Rust allocator, so this counts at
//! `malloc`, and tells from the stack whose each call is.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use copra_testing::{Launch, copra_binary, example_library};

use crate::{RED, atlas, png, repository, scene};

/// Long enough for emitters and trails to fill, and for looping actions to come round.
const WARM_UP: u32 = 1200;
const WATCHED: u32 = 60;
/// Libraries whose allocations are their own affair.
const OTHERS: [&str; 3] = ["wgpu", "rapier2d", "parry2d"];
/// What writes `--stats`, without which a headless run would not draw. Compilers name it either way.
const STATS: [&str; 2] = ["Outputs::record", "Outputs>::record"];

static SPY: LazyLock<PathBuf> = LazyLock::new(|| {
    let spy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("malloc_spy.so");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-O1", "-o"]).arg(&spy);
    assert!(cc.arg(repository().join("tests/fixtures/malloc_spy.c")).status().unwrap().success());
    spy
});

/// The file that a private copy, which is gone by now, was made from.
fn original(loaded: &str) -> PathBuf {
    let name = Path::new(loaded).file_name().unwrap().to_str().unwrap();
    match name.find("lib").map(|start| &name[start..]) {
        _ if name.contains("marker") => example_library("marker"),
        _ if name.contains("input_probe") => example_library("input_probe"),
        Some(name) if name.starts_with("libcopra_") => copra_binary().with_file_name(name),
        _ => loaded.into(),
    }
}

/// The function at each `FILE+OFFSET`.
fn functions<'a>(places: impl Iterator<Item = &'a str>) -> BTreeMap<String, String> {
    let mut offsets = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, offset) in places.filter_map(|place| place.rsplit_once('+')) {
        offsets.entry(file).or_default().insert(offset);
    }
    let mut named = BTreeMap::new();
    for (file, offsets) in offsets {
        let mut addr2line = Command::new("addr2line");
        let output = addr2line.arg("-fCe").arg(original(file)).args(&offsets).output().unwrap();
        let names = String::from_utf8(output.stdout).unwrap();
        let places = offsets.iter().map(|offset| format!("{file}+{offset}"));
        named.extend(places.zip(names.lines().step_by(2).map(str::to_owned)));
    }
    named
}

/// The stacks that allocate in steady frames, each ending in its thread, with how often it did.
fn allocations(launch: Launch) -> BTreeMap<String, u32> {
    let launch = launch
        .example_plugin("marker")
        .set(&format!("marker.frames=[{WARM_UP}, {}]", WARM_UP + WATCHED))
        .set("render.backend=noop")
        .args(["--stats", "stats"])
        .env("LD_PRELOAD", &*SPY)
        .env("MALLOC_LOG", "malloc.log");
    let run = launch.frames(WARM_UP + WATCHED).succeeded();
    let log = fs::read_to_string(run.folder.path().join("malloc.log")).unwrap();
    let names = functions(log.split(['\t', '\n']));
    let mut found = BTreeMap::new();
    for line in log.lines() {
        let stack: Vec<_> = line.split('\t').filter_map(|place| names.get(place)).collect();
        let is_others = |name: &str| {
            let name = name.trim_start_matches(['<', '&']);
            OTHERS.iter().any(|library| name.starts_with(library))
        };
        // Ours may be called back by one of the others, so the innermost of either decides.
        let is_ours = |name: &str| name.trim_start_matches(['<', '&']).starts_with("copra");
        let decides = stack.iter().find(|name| is_others(name) || is_ours(name));
        if !decides.is_some_and(|name| is_others(name))
            && !stack.iter().any(|it| STATS.iter().any(|name| it.contains(name)))
        {
            let told = stack.iter().filter(|name| is_ours(name)).take(4);
            let told = told.map(|name| name.as_str()).chain(line.rsplit('\t').next());
            *found.entry(told.collect::<Vec<_>>().join(" < ")).or_default() += 1;
        }
    }
    found
}

fn assert_steady(launches: impl IntoIterator<Item = (String, Launch)>) {
    let found = launches.into_iter().map(|(name, launch)| (name, allocations(launch)));
    let found: BTreeMap<_, _> = found.filter(|(_, stacks)| !stacks.is_empty()).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn an_allocation_in_a_plugin_is_seen() {
    let found = allocations(Launch::scene(&scene("")).set("marker.wasteful=true"));
    assert_eq!(found.values().sum::<u32>(), WATCHED, "{found:#?}");
}

#[test]
fn the_gallerys_scenes_allocate_nothing() {
    let files = repository().join("games/gallery/assets/scenes").read_dir().unwrap();
    let names = files.map(|file| file.unwrap().path().file_stem().unwrap().display().to_string());
    assert_steady(names.chain([String::new()]).map(|name| {
        let launch = Launch::run("gallery").set(&format!("gallery.scene=\"{name}\""));
        (name, launch)
    }));
}

#[test]
fn games_that_are_left_alone_allocate_nothing() {
    let games = ["hello", "platformer"];
    assert_steady(games.map(|game| (game.to_owned(), Launch::run(game))));
}

#[test]
fn asking_about_actions_and_pads_allocates_nothing() {
    let config = "[input]\nplayer_count = 2\nactions.jump = ['space', 'left_stick_up']
        axes.throttle = { negative = 'jump', positive = 'jump' }
        axes.move = { left = 'jump', right = 'jump', down = 'jump', up = 'jump' }";
    let launch = Launch::example("input_probe").file("a.toml", config).args(["--config", "a.toml"]);
    assert_steady([("input".to_owned(), launch)]);
}

#[test]
fn an_open_drop_down_and_buttons_that_are_held_down_allocate_nothing() {
    let key = |frame, down| {
        format!(
            r#"{{"frame": {frame}, "input": [{{"type": "key", "key": "enter", "down": {down}}}]}}"#
        )
    };
    let held = format!("{{\"format\": 1}}\n{}\n", key(2, true));
    let tapped = format!("{held}{}\n", key(3, false));
    let button = "{ type = 'button', pressed_scale = 0.9, focused = true }";
    let cases = [
        ("{ type = 'drop_down', options = ['A', 'B'], focused = true }".to_owned(), &tapped),
        (button.to_owned(), &held),
        (format!("{{ type = 'label' }}, {button}"), &held),
    ];
    for (components, input) in cases {
        let nodes = format!("{{ position = [200, 200], components = [{components}] }}");
        let launch = Launch::scene(&scene(&nodes)).file("keys.jsonl", input);
        let found = allocations(launch.args(["--replay", "keys.jsonl"]));
        // The replay is only here to press the key.
        let is_replay = |stack: &String| stack.starts_with("copra_core::replay::tape");
        assert!(found.keys().all(is_replay), "{components}: {found:#?}");
    }
}

/// Not its title screen, where a demo keeps making nodes.
#[test]
fn the_shooters_options_screen_allocates_only_to_decode_its_music() {
    let assets = repository().join("games/shooter/assets");
    let (options, atlas) =
        (assets.join("scenes/options.toml"), assets.join("images/sprites.plist"));
    let loading =
        format!("{{ type = 'loading_screen', scene = {options:?}, files = [{atlas:?}] }}");
    let launch = Launch::run("shooter").set("game.scene=first.toml");
    let first = scene(&format!("{{ components = [{loading}] }}"));
    let found = allocations(launch.file("first.toml", first));
    // By its thread, since the functions' names depend on what the compiler inlines.
    assert!(found.keys().all(|stack| stack.ends_with("audio stream")), "{found:#?}");
}

#[test]
fn moving_sorting_and_colliding_allocate_nothing() {
    let bench = |workload: &str| {
        let launch = Launch::run("bench").set(&format!("bench.workload={workload}"));
        launch.set("bench.n=60").set("physics.units_per_meter=1").set("physics.gravity=[0, -10]")
    };
    let workloads = ["sprites", "each", "tree", "actions", "reorder", "pile"];
    let arcade = ("arcade".to_owned(), bench("pile").set("physics.backend=arcade"));
    assert_steady(workloads.map(|name| (name.to_owned(), bench(name))).into_iter().chain([arcade]));
}

#[test]
fn labels_that_change_allocate_only_the_games_own_text() {
    let launch = Launch::run("bench").set("bench.workload=labels").set("bench.n=60");
    let found = allocations(launch);
    assert!(found.keys().all(|stack| stack.starts_with("<copra_game_bench")), "{found:#?}");
    assert_eq!(found.values().sum::<u32>(), 60 * WATCHED);
}

#[test]
fn an_animation_with_long_names_and_idle_controls_allocate_nothing() {
    let names = ["the_first_frame_of_a_long_walk", "the_second_frame_of_a_long_walk"];
    let walk = format!("{{ type = 'animate', frames = {names:?}, delay = 0.1 }}");
    let nodes = format!(
        "{{ components = [{{ type = 'sprite' }}], actions = [{{ type = 'repeat_forever', action = {walk} }}] }},
        {{ size = [90, 90], components = [{{ type = 'scroll_view' }}], children = [
            {{ components = [{{ type = 'toggle' }}] }}, {{ components = [{{ type = 'text_field' }}] }},
        ] }}"
    );
    let launch = Launch::scene(&format!("preload = ['a.plist']\n{}", scene(&nodes)));
    let launch = launch.file("a.plist", atlas("a.png", &names)).file("a.png", png(4, 4, RED));
    assert_steady([("walk".to_owned(), launch)]);
}
