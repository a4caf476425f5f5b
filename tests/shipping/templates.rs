//! Each template, built and run as its author would.

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::path::Path;

use copra_testing::{Launch, Picture, json};

use crate::project::Project;
use crate::{assert_has, repository};

#[test]
fn a_game_passes_its_tests_in_an_odd_folder_inside_another_workspace() {
    let game = Project::new("Игры 🎮/Bob's \"big\" $game {{id}}", &[]);
    fs::write(game.scratch.path().join("Cargo.toml"), "[workspace]\nmembers = []\n").unwrap();
    assert_has(&game.cargo(&["test"]), &["4 passed"]);
    assert_has(
        &game.copra("check").finish().succeeded().stdout,
        &["0 problems in 1 scene, 2 prefabs"],
    );
    assert_has(
        &game.read("README.md"),
        &["# Bob's \"big\" $game {{id}}\n", "bob-s-big-game-id.copra"],
    );
}

#[test]
fn a_game_named_by_a_keyword_can_be_played_to_its_end() {
    let game = Project::new("match", &[]);
    let mut run = game.copra("run").arg("--headless").start();
    // A player who never misses, and aims now this way and now that.
    run.tap("space");
    let mut aims = (0..20_000).map(|turn| 45.0 * f64::from(turn).powi(2).sin());
    while run.get("message", "label.text") != "Cleared!" {
        let x = run.position("ball")[0] + aims.next().expect("the wall falls in time");
        run.set("paddle", "position.x", json!(x)).step(3);
    }
    assert_eq!((&run.game()["score"], &run.game()["lives"]), (&json!(500), &json!(3)));
    for _ in 0..3 {
        run.tap("space").set("ball", "position", json!([50, -100])).step(1);
    }
    assert_eq!(run.get("message", "label.text"), "Game over");
    assert_eq!(run.tap("space").step(1).get("score", "label.text"), "Score 0");
}

#[test]
fn a_changed_look_fails_with_the_new_picture_until_it_is_accepted() {
    let game = Project::new("looks", &[]);
    game.edit("assets/main.toml", "#46255f", "#20a020");
    let (test, actual) = (["test", "opening"], game.folder.join("tests/opening.actual.png"));
    let (succeeded, text) = game.try_cargo(&test, &[]);
    assert!(!succeeded);
    assert_has(&text, &["opening.png: ", "pixels differ", "opening.actual.png", "COPRA_ACCEPT=1"]);
    let [red, green, _] = Picture::open(&actual).at(0, 0);
    assert!(green > 2 * red);
    assert!(game.try_cargo(&test, &[("COPRA_ACCEPT", "1")]).0 && !actual.exists());
    assert_has(&game.cargo(&test), &["1 passed"]);

    game.write("tests/opening.png", "not a picture");
    assert_has(&game.try_cargo(&test, &[]).1, &["no stored picture can be read"]);
    let (_, text) = game.try_cargo(&test, &[("COPRA_BIN", "no-such-copra")]);
    assert_has(&text, &["cannot start no-such-copra", "on PATH"]);
}

#[test]
fn a_game_still_runs_when_it_is_moved_and_its_sdk_can_be_restored() {
    let mut game = Project::new("wanderer", &[]);
    let run = |game: &Project| game.copra("run").arg("--headless").frames(1);
    run(&game).succeeded();
    let moved = game.scratch.path().join("elsewhere");
    fs::rename(std::mem::replace(&mut game.folder, moved), &game.folder).unwrap();
    run(&game).succeeded();
    game.copra("check").finish().succeeded();
    for file in ["Cargo.toml", "Cargo.lock", ".copra/Cargo.toml"] {
        assert!(!game.read(file).contains(repository().to_str().unwrap()), "{file}");
    }

    fs::remove_dir_all(game.folder.join(".copra")).unwrap();
    run(&game).failed_with(&["copra sdk"]);
    game.copra("sdk").finish().succeeded();
    game.share_sdk();
    run(&game).succeeded();
}

#[test]
fn a_bundle_has_no_folder_of_its_author_and_its_errors_keep_their_lines() {
    let game = Project::new("private", &[]);
    let start = "fn start(&mut self, cx: &Cx) -> Result {";
    let failing = format!("{start} cx.read_text(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/a\"))?;");
    game.edit("src/lib.rs", start, &failing);
    let line = 1 + game.read("src/lib.rs").lines().position(|line| line.contains(start)).unwrap();
    let made = game.copra("bundle").args(["--debug", "-o", "a.copra"]).finish().succeeded();
    let bundle = made.folder.path().join("a.copra");

    let mut entries = zip::ZipArchive::new(fs::File::open(&bundle).unwrap()).unwrap();
    let registry = Path::new("registry").join("src");
    let folders = [game.scratch.path(), repository(), &registry].map(|it| it.to_str().unwrap());
    for index in 0..entries.len() {
        let mut bytes = Vec::new();
        std::io::copy(&mut entries.by_index(index).unwrap(), &mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        folders.iter().for_each(|folder| assert!(!text.contains(folder), "{folder}"));
    }
    Launch::run(bundle).frames(1).failed_with(&[&format!("lib.rs:{line}: ")]);
}

#[test]
fn each_plugin_passes_its_tests() {
    let kinds = ["loader", "component", "physics", "editor"];
    for (name, kind) in ["pixel art", "2-stars", "fn", "guards"].into_iter().zip(kinds) {
        assert_has(&Project::new(name, &["--plugin", kind]).cargo(&["test"]), &["2 passed"]);
    }
}

#[test]
fn two_plugins_built_apart_add_a_format_and_a_drawing_and_call_through_an_interface() {
    let fixture =
        |name: &str| fs::read_to_string(repository().join("tests/fixtures").join(name)).unwrap();
    let [greeter, caller] = ["greeter", "caller"].map(|id| {
        let plugin = Project::new(id, &["--plugin", "component"]);
        plugin.write("src/lib.rs", fixture(&format!("{id}.rs")).replace("mod greeting;", ""));
        // The interface is a crate, as its author would publish it.
        let manifest = "[package]\nname = 'greeting'\nedition = '2024'\n[dependencies]\ncopra-sdk = '1'\n";
        plugin.write("../greeting/Cargo.toml", manifest);
        plugin.write("../greeting/src/lib.rs", fixture("greeting.rs"));
        let uses = "[patch.crates-io]\ncopra-sdk.path = '.copra/sdk'\n[dependencies]\ngreeting.path = '../greeting'";
        plugin.edit("Cargo.toml", "[dependencies]", uses);
        plugin.built_plugin(id)
    });
    let scene = r#"
        format = 1
        [[nodes]]
        name = "a"
        components = [{ type = "badge", note = "a.note" }, { type = "card", to = "the world" }]"#;
    let launch = || {
        let launch = Launch::scene(scene).file("a.note", "a\nb\nc").args(["--plugins", "dropped"]);
        launch.file(&format!("dropped/caller{DLL_SUFFIX}"), &caller)
    };
    launch().frames(0).failed_with(&["\"caller\" requires example.greeting/1"]);
    let mut run = launch().file(&format!("dropped/greeter{DLL_SUFFIX}"), greeter).start();
    assert_eq!(run.screenshot().bounds(|color| color == [0, 200, 0]), Some([0, 0, 30, 30]));
    assert_eq!(run.get("a", "card.text"), "Hello, the world");
    assert_eq!(run.get("a", "card.lengths"), json!([3, 5]));
}
