//! A folder that plays by itself.

use std::env::consts::EXE_SUFFIX;
use std::process::{Command, Output};

use super::*;
use crate::repository;

/// Whether a library has just the markers of what it uses. MinGW's linker keeps unused code.
const IS_EXACT: bool = !cfg!(all(windows, target_env = "gnu"));

/// The ids of the plugins in a standalone folder.
fn plugins(folder: &Path) -> Vec<String> {
    let id = |file: &String| {
        let (_, name) = file.strip_suffix(DLL_SUFFIX).unwrap().split_once("copra_plugin_").unwrap();
        name.replace('_', "-")
    };
    names_in(&folder.join("plugins")).iter().map(id).collect()
}

/// Runs an executable in `home`, where nothing leads to Copra or to Rust.
fn play(executable: &Path, home: &Path, flags: &[&str]) -> Output {
    let mut command = Command::new(executable);
    command.args(flags).current_dir(home).env("PATH", "").env_remove("LD_LIBRARY_PATH");
    command.env("HOME", home).env("XDG_DATA_HOME", home).output().unwrap()
}

/// Ships a game, holds it against the ordinary run with each set of flags, and gives its plugins.
fn ship_and_compare(game: &str, runs: &[&[&str]]) -> Vec<String> {
    let made = Launch::command(["bundle", game, "--standalone", "-o", "out"]).finish().succeeded();
    assert!(!made.stderr.contains("warning"), "{}", made.stderr);
    let (folder, executable) = (made.folder.path().join("moved é"), format!("{game}{EXE_SUFFIX}"));
    fs::rename(made.folder.path().join("out"), &folder).unwrap();
    let mut names = ["game.copra", &executable, "plugins"];
    names.sort_unstable();
    assert_eq!(names_in(&folder), names);
    for flags in runs {
        let (flags, home) =
            ([flags, &["--screenshot", "shot.png"][..]].concat(), TempDir::new().unwrap());
        let ordinary = Launch::run(game).args(&flags).finish().succeeded();
        let played =
            play(&folder.join(&executable), home.path(), &[&flags, &["--headless"][..]].concat());
        assert_eq!(String::from_utf8_lossy(&played.stderr), ordinary.stderr, "{flags:?}");
        assert!(played.status.success());
        let (shown, wanted) =
            (Picture::open(home.path().join("shot.png")), picture_from(&ordinary));
        assert_eq!(shown.differences(&wanted, 0), 0, "{flags:?}");
        assert!(shown.count(|color| color != shown.pixel(0, 0)) > 100, "{flags:?} shows nothing");
    }
    plugins(&folder)
}

fn has(plugins: &[String], id: &str) -> bool {
    plugins.iter().any(|plugin| plugin == id)
}

#[test]
fn hello_plays_alone_with_few_plugins() {
    let plugins = ship_and_compare("hello", &[&["--frames", "20"]]);
    if IS_EXACT {
        assert_eq!(plugins, ["image", "label", "sprite"]);
    }
}

/// The plugins that are shipped with a game's library.
fn plugins_for(library: &[u8]) -> Vec<String> {
    let studio = Studio::new();
    fs::write(studio.library(), library).unwrap();
    studio.bundling("out").arg("--standalone").finish().succeeded();
    plugins(&studio.at("out"))
}

#[test]
fn code_alone_brings_the_plugins_of_its_types_assets_and_interfaces() {
    let plugins = plugins_for(&fs::read(example_library("typed")).unwrap());
    // Flow adds labels, and tile maps decode images that lie inside them.
    let used = ["draw", "flow", "image", "label", "storage", "tilemap"];
    assert!(used.iter().all(|id| has(&plugins, id)), "{plugins:?}");
    assert!(plugins == used || !IS_EXACT, "{plugins:?}");
}

#[test]
fn a_game_that_may_be_given_files_keeps_the_loaders_that_its_plugins_use() {
    let typed = fs::read(example_library("typed")).unwrap();
    for addition in ["user://", "file_dropped"] {
        assert!(has(&plugins_for(&[&typed, addition.as_bytes()].concat()), "font"), "{addition}");
    }
}

#[test]
fn asking_about_keys_or_naming_their_events_brings_the_plugins_of_pads() {
    let typed = fs::read(example_library("typed")).unwrap();
    for (addition, wants_input) in [("key_down", false), ("key_up", false), ("pad_connected", true)]
    {
        let plugins = plugins_for(&[&typed, addition.as_bytes()].concat());
        assert!(has(&plugins, "gamepad"), "{addition}: {plugins:?}");
        assert!(has(&plugins, "input") == wants_input || !IS_EXACT, "{addition}: {plugins:?}");
    }
    let polling = plugins_for(&fs::read(example_library("polling")).unwrap());
    assert!(has(&polling, "gamepad") && (!has(&polling, "input") || !IS_EXACT), "{polling:?}");
}

#[test]
fn a_types_name_counts_in_a_library_that_adds_by_name() {
    let with_name = |example| [fs::read(example_library(example)).unwrap(), b"aparticlesb".into()];
    assert!(has(&plugins_for(&with_name("script").concat()), "particles"));
    assert!(!has(&plugins_for(&with_name("typed").concat()), "particles") || !IS_EXACT);
}

#[test]
fn a_library_without_markers_gets_every_plugin() {
    let mut library = fs::read(example_library("typed")).unwrap();
    let prefix = b"\x01copra uses ";
    let starts = (0..library.len()).filter(|&start| library[start..].starts_with(prefix));
    starts.collect::<Vec<_>>().into_iter().for_each(|start| library[start] = 0);
    let installed = Launch::command(["plugins", "--json"]).finish().succeeded().json();
    let ids = installed.as_array().unwrap().iter().map(|plugin| plugin["id"].as_str().unwrap());
    let (mut shipped, mut all) = (plugins_for(&library), ids.collect::<Vec<_>>());
    shipped.sort_unstable();
    // It has no scripts.
    all.retain(|id| !["script", "typescript"].contains(id));
    all.sort_unstable();
    assert_eq!(shipped, all);
}

#[test]
fn the_shooter_plays_alone() {
    let in_chinese = ["--frames", "150", "--set", "locale.language=zh-CN"];
    let plugins = ship_and_compare("shooter", &[&["--frames", "150"], &in_chinese]);
    let used = ["audio", "input", "locale", "particles", "storage"];
    assert!(used.iter().all(|id| has(&plugins, id)), "{plugins:?}");
}

#[test]
fn games_with_physics_play_alone_with_the_backend_that_they_choose() {
    for (game, backend) in [("platformer", "physics-arcade"), ("rover", "physics-rapier")] {
        let mut backends = ship_and_compare(game, &[&["--frames", "40"]]);
        backends.retain(|id| id.starts_with("physics-"));
        assert!(backends == [backend] || !IS_EXACT, "{game}: {backends:?}");
    }
}

#[test]
fn every_scene_of_the_gallery_plays_alone() {
    let files = names_in(&repository().join("games/gallery/assets/scenes"));
    let key = |file: &String| format!("gallery.scene='{}'", file.trim_end_matches(".toml"));
    let keys: Vec<_> = files.iter().map(key).collect();
    let runs: Vec<_> =
        keys.iter().map(|key| ["--frames", "3", "--size", "480x270", "--set", key]).collect();
    ship_and_compare("gallery", &runs.iter().map(|run| &run[..]).collect::<Vec<_>>());
}

#[test]
fn the_benchmarks_play_alone() {
    ship_and_compare("bench", &[&["--frames", "3", "--set", "bench.n=200"]]);
}

#[test]
fn the_config_adds_and_drops_plugins_and_a_missing_one_is_named() {
    let (studio, home) = (Studio::new(), TempDir::new().unwrap());
    let keys =
        "[plugins]\nrequire = ['storage']\ndisable = ['gamepad']\n[gamepad]\ndead_zone = 0.1";
    studio.put("script/config.toml", format!("{CONFIG}{keys}"));
    studio.bundling("out").arg("--standalone").finish().succeeded();
    let shipped = plugins(&studio.at("out"));
    assert!(has(&shipped, "storage") && !has(&shipped, "gamepad"), "{shipped:?}");

    let executable = studio.at(&format!("out/renamed{EXE_SUFFIX}"));
    fs::rename(studio.at(&format!("out/script{EXE_SUFFIX}")), &executable).unwrap();
    let log = || {
        let played = play(&executable, home.path(), &["--headless", "--frames", "0"]);
        String::from_utf8(played.stderr).unwrap()
    };
    assert_eq!(log(), "");
    let help = String::from_utf8(play(&executable, home.path(), &["--help"]).stdout).unwrap();
    assert!(
        help.contains("Usage: renamed") && help.contains("--screenshot") && !help.contains("GAME"),
        "{help}"
    );
    fs::remove_file(studio.at("out/plugins").join(library_file("copra_plugin_storage"))).unwrap();
    assert!(
        log().contains("game.copra needs a plugin that is not installed: \"storage\""),
        "{}",
        log()
    );
    fs::remove_file(studio.at("out/game.copra")).unwrap();
    assert!(log().contains("game.copra is not beside this program"), "{}", log());

    let misspelt = studio.bundling("a.copra").set("plugins.require=['storag']").finish();
    misspelt.failed_with(&["the config needs a plugin that is not installed: \"storag\""]);
}

#[test]
fn only_an_empty_folder_or_the_games_earlier_one_is_written_over() {
    let studio = Studio::new();
    // It lies among the assets, and must not be packed into its successor.
    let (name, folder) = ("script/assets/out", studio.at("script/assets/out"));
    let ship = || studio.bundling(name).arg("--standalone");
    fs::create_dir(&folder).unwrap();
    ship().set("plugins.require=['storage']").finish().succeeded();
    ship().finish().succeeded();
    assert!(!has(&plugins(&folder), "storage") || !IS_EXACT);
    let (names, bundle) = (names_in(&folder), fs::read(folder.join("game.copra")).unwrap());
    assert!(unzip(&bundle).keys().all(|entry| !entry.contains("out/")));

    for stranger in ["notes.txt", "plugins/mine.so"] {
        fs::write(folder.join(stranger), "mine").unwrap();
        ship().finish().failed_with(&["out holds something else", stranger]);
        fs::remove_file(folder.join(stranger)).unwrap();
        assert_eq!(names_in(&folder), names);
    }
    let other = Launch::command(["bundle", "hello", "--standalone", "-o"]).arg(&folder).finish();
    other.failed_with(&["out holds something else"]);
    assert!(fs::read(folder.join("game.copra")).unwrap() == bundle);
}
