//! Finding plugins, refusing bad libraries, settling clashes, and surviving panics.

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use copra_testing::{Finished, Launch, Value, copra_binary, example_library, json};

use crate::scene;

fn listing() -> Launch {
    Launch::command(["plugins", "--json"])
}

pub fn entry(listed: &Finished, id: &str) -> Option<Value> {
    listed.json().as_array().unwrap().iter().find(|plugin| plugin["id"] == id).cloned()
}

fn greeter() -> Vec<u8> {
    fs::read(example_library("greeter")).unwrap()
}

/// Installs a library, and expects one short warning that names it and the cause.
pub fn is_skipped(library: &[u8], cause: &str) {
    let name = format!("libodd{DLL_SUFFIX}");
    let launch = Launch::scene(&scene(r#"{ components = [{ type = "color_layer" }] }"#));
    let run = launch
        .file(&format!("extra/{name}"), library)
        .args(["--plugins", "extra"])
        .frames(1)
        .succeeded();
    let [warning] = run.stderr.lines().collect::<Vec<_>>()[..] else {
        panic!("not one line: {}", run.stderr)
    };
    assert!(warning.starts_with("warning: ") && warning.len() < 200, "{warning}");
    assert!(warning.contains(&name) && warning.contains(cause), "{warning}");
}

fn compile(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("odd.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "--crate-type=cdylib", "odd.rs", "-o", "odd.lib"])
        .current_dir(&folder);
    assert!(rustc.status().unwrap().success());
    fs::read(folder.path().join("odd.lib")).unwrap()
}

#[test]
fn a_library_in_a_folder_is_used_and_is_gone_once_taken_away() {
    let with = listing().example_plugin("greeter").finish().succeeded();
    let listed = entry(&with, "greeter").unwrap();
    assert_eq!(listed["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(
        listed["provides"],
        json!(["example.greeting/1", "component:badge", "action:shake", "loader:note"])
    );
    let path = Path::new(listed["path"].as_str().unwrap());
    let [real, folder] = [path, with.folder.path()].map(|it| it.canonicalize().unwrap());
    assert!(path.is_absolute() && real.starts_with(folder));

    fs::remove_file(path).unwrap();
    let without = listing().arg("--plugins").arg(path.parent().unwrap()).finish().succeeded();
    assert!(entry(&without, "greeter").is_none() && entry(&without, "sprite").is_some());
    assert_eq!(without.stderr, "");
}

#[test]
fn the_standard_plugins_are_only_libraries_beside_the_executable() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = folder.path().join(copra_binary().file_name().unwrap());
    fs::hard_link(copra_binary(), &alone).unwrap();
    fs::write(folder.path().join("a.toml"), scene(r#"{ components = [{ type = "sprite" }] }"#))
        .unwrap();
    let output = Command::new(alone)
        .args(["run", "a.toml", "--headless", "--frames", "0"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "error: a.toml:4: no component type \"sprite\"\n"
    );
}

#[test]
fn a_later_folder_wins_and_the_log_says_so() {
    let name = format!("g{DLL_SUFFIX}");
    let launch = listing()
        .file(&format!("first/{name}"), greeter())
        .file(&format!("second/{name}"), greeter());
    let listed = launch
        .set("plugins.folders=[\"first\"]")
        .args(["--plugins", "second"])
        .finish()
        .succeeded();
    assert!(entry(&listed, "greeter").unwrap()["path"].as_str().unwrap().contains("second"));
    assert_eq!(
        listed.stderr,
        format!("note: plugin \"greeter\": second/{name} wins over first/{name}\n")
    );
}

#[test]
fn a_game_in_a_plugin_folder_is_loaded_only_when_chosen() {
    assert!(entry(&listing().example_plugin("pet").finish().succeeded(), "pet").is_none());
    assert!(Launch::run("script").example_plugin("script").start().has("journal"));
    Launch::run("helo").frames(0).failed_with(&["no game \"helo\" (did you mean \"hello\"?)"]);
}

#[test]
fn a_plugin_can_be_turned_off() {
    let listed = listing().set("plugins.disable=[\"draw\", \"sprit\"]").finish().succeeded();
    assert!(entry(&listed, "draw").is_none());
    assert!(listed.stderr.contains("did you mean \"sprite\""), "{}", listed.stderr);
}

#[test]
fn files_that_are_no_whole_library_are_skipped() {
    is_skipped(b"", "empty");
    is_skipped(b"<html>Not found</html>", "not a library");
    let whole = greeter();
    // A DLL may end in symbols, without which it loads as well.
    let nearly_all = Some(whole.len() - 1).filter(|_| !cfg!(windows));
    for length in [3, 64, 4096, whole.len() / 2].into_iter().chain(nearly_all) {
        is_skipped(&whole[..length], "truncated");
    }
}

#[test]
fn a_library_that_is_no_plugin_is_skipped() {
    is_skipped(
        &compile("#[unsafe(no_mangle)] pub extern \"C\" fn other() {}"),
        "not a Copra plugin",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_for_another_architecture_is_skipped() {
    const MACHINE: usize = 18;
    let mut library = greeter();
    library[MACHINE] = if cfg!(target_arch = "aarch64") { 62 } else { 183 };
    is_skipped(&library, "another architecture");
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_dies_on_being_opened_is_skipped() {
    let source = r#"
        #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")] static HEADER: [u8; 64] = [0; 64];
        extern "C" fn die() { std::process::abort() }
        #[used] #[unsafe(link_section = ".init_array")] static CONSTRUCTOR: extern "C" fn() = die;"#;
    is_skipped(&compile(source), "crashes");
}

#[test]
fn a_plugin_adds_a_format_a_component_and_an_action() {
    let nodes = r#"{ name = "a", position = [10, 10], components = [{ type = "badge", note = "three.NOTE" }],
        actions = [{ type = "repeat", times = 2, action = { type = "shake", duration = 1, reach = 40 } }] }"#;
    let mut game = Launch::scene(&scene(nodes))
        .file("three.NOTE", "a\nb\nc")
        .example_plugin("greeter")
        .start();
    assert_eq!(game.screenshot().bounds(|color| color == [0, 200, 0]), Some([10, 10, 30, 30]));
    assert_eq!(
        [30, 30, 15, 60].map(|frames| game.step(frames).position("a")[0]),
        [50.0, 10.0, 30.0, 10.0]
    );
}

fn card(keys: &str) -> Launch {
    let nodes = format!(r#"{{ name = "a", components = [{{ type = "card", {keys} }}] }}"#);
    Launch::scene(&scene(&nodes)).example_plugin("caller")
}

#[test]
fn one_plugin_calls_another_through_a_typed_interface() {
    let mut game =
        card(r#"to = "big world""#).example_plugin("greeter").set("greeter.word=Hi").start();
    assert_eq!(
        [game.get("a", "card.text"), game.get("a", "card.lengths")],
        [json!("Hi, big world"), json!([3, 5])]
    );
}

#[test]
fn an_interface_whose_methods_differ_is_refused() {
    let run = card("outdated = true").example_plugin("greeter").frames(0);
    run.failed_with(&[
        "scene.toml:4",
        "example.greeting/1 was built against a different layout: `greet`",
    ]);
}

#[test]
fn a_missing_requirement_says_how_to_settle_it() {
    card("")
        .frames(0)
        .failed_with(&["\"caller\" requires example.greeting/1", "plugins.disable = [\"caller\"]"]);
}

#[test]
fn a_cycle_says_how_to_settle_it() {
    let launch = listing().example_plugin("hen").example_plugin("egg").env("EGG_NEEDS_HEN", "1");
    launch.set("plugins.disable=[\"sprite\"]").finish().failed_with(&[
        "cycle: ",
        "egg -> hen",
        "hen -> egg",
        "plugins.disable",
    ]);
}

#[test]
fn a_clash_is_an_error_until_the_config_line_that_it_gives_is_added() {
    let launch = || {
        Launch::scene(&scene(r#"{ components = [{ type = "sprite", runny = true }] }"#))
            .example_plugin("egg")
    };
    let line = "plugins.choose.\"component:sprite\" = \"egg\"";
    launch().frames(0).failed_with(&["\"egg\" and \"sprite\"", line]);
    launch().file("c.toml", line).args(["--config", "c.toml"]).frames(0).succeeded();
    launch()
        .set("plugins.choose.\"component:sprite\"=sprite")
        .frames(0)
        .failed_with(&["no sprite key \"runny\""]);
}

#[test]
fn a_panic_in_a_frame_names_the_plugin_and_the_rest_goes_on() {
    let nodes = r#"{ name = "bad", components = [{ type = "badge", panic_in = "update" }] },
        { name = "good", components = [{ type = "badge" }] },
        { components = [{ type = "badge", panic_in = "draw" }] },
        { components = [{ type = "badge", panic_in = "drop" }], actions = [{ type = "remove_self" }] },
        { actions = [{ type = "sequence", actions = [{ type = "delay", duration = 0.05 }, { type = "shake", duration = 1, reach = -1 }] }] }"#;
    let launch =
        Launch::scene(&scene(nodes)).example_plugin("greeter").set("greeter.panic_in_update=true");
    let run = launch.args(["--dump", "dump.jsonl"]).frames(10);
    run.failed_with(&["plugin \"greeter\": badge of node \"bad\": panicked at ", "greeter.rs:"]);
    assert_eq!(
        run.stderr
            .lines()
            .filter(|line| line.contains("plugin \"greeter\"") && line.ends_with("told to"))
            .count(),
        5,
        "{}",
        run.stderr
    );
    assert_eq!(run.stderr.lines().count(), 5, "each is reported once: {}", run.stderr);
    assert_eq!(
        fs::read_to_string(run.folder.path().join("dump.jsonl")).unwrap().lines().count(),
        11
    );
}

#[test]
fn a_panic_in_a_call_is_the_callers_error() {
    let badge = |keys: &str| {
        let nodes = format!(r#"{{ components = [{{ type = "badge", {keys} }}] }}"#);
        Launch::scene(&scene(&nodes)).example_plugin("greeter").file("a.note", "panic").frames(0)
    };
    badge(r#"panic_in = "on_load""#)
        .failed_with(&["scene.toml:4: badge: plugin \"greeter\": panicked at "]);
    badge(r#"note = "a.note""#).failed_with(&["a.note: plugin \"greeter\": panicked at "]);
    card("")
        .example_plugin("greeter")
        .frames(0)
        .failed_with(&["plugin \"greeter\": panicked at ", "nobody to greet"]);
}

#[test]
fn a_games_failure_ends_a_headless_run_with_its_place() {
    crate::case("panic").frames(5).failed_with(&[
        "game \"script\": panicked at ",
        "cases.rs:",
        "told to",
    ]);
    crate::case("fail").frames(5).failed_with(&[
        "game \"script\": ",
        "cases.rs:",
        "missing.png: no such file",
    ]);
}

#[test]
fn the_config_table_of_a_skipped_plugin_does_not_stop_the_run() {
    let launch = || Launch::scene(&scene("")).set("odd.volume=1");
    launch()
        .file(&format!("extra/odd{DLL_SUFFIX}"), "")
        .args(["--plugins", "extra"])
        .frames(0)
        .succeeded();
    launch()
        .frames(0)
        .failed_with(&["no config table or installed plugin \"odd\"", "plugins.disable"]);
}

#[test]
fn a_librarys_state_can_be_had_while_its_plugin_is_in_use() {
    let first = scene(r#"{ name = "first", components = [{ type = "citizen" }] }"#);
    let mut game = Launch::scene(&first).example_plugin("census").start();
    game.step(3);
    for (node, number) in [("first", 1), ("after 1", 2), ("after 2", 3)] {
        assert_eq!(game.get(node, "citizen.number"), number);
        assert_eq!(game.get(node, "citizen.had_plugin"), node == "first");
    }
    assert!(!game.has("after 3"));
}
