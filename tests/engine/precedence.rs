//! A game's or a stranger's names win over those that the standard plugins took after 1.0.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::{Command, Output};

use copra_testing::{Launch, Session, Value, copra_binary, example_library, json};
use tempfile::TempDir;

use crate::{assert_has, scene};

const TYPES: [&str; 4] = ["progress_bar", "list", "translate", "active"];

fn library_file(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// A command for the game `locale`, whose first scene has one node with all its types.
fn namesake(command: &str) -> Launch {
    let components = TYPES.map(|name| format!("{{ type = '{name}', homemade = 5 }}")).join(", ");
    Launch::command([command, &library_file("locale")])
        .file(&library_file("locale"), fs::read(example_library("copra_game_locale")).unwrap())
        .file("locale/config.toml", "game.scene = 'assets/a.toml'\n[locale]\ndialect = 'Scots'")
        .file(
            "locale/assets/a.toml",
            scene(&format!("{{ name = 'it', components = [{components}] }}")),
        )
}

fn assert_is_namesake(mut game: Session) {
    let counts = TYPES.map(|name| game.number("it", &format!("{name}.homemade")));
    assert_eq!(counts, [6.0; 4]);
    assert_eq!(game.number("made", "list.homemade"), 101.0);
    assert_eq!(game.game()["dialect"], "Scots");
    // A node without such a component still has the key.
    assert_eq!(game.set("made", "active", json!(false)).get("made", "active"), false);
    assert_eq!(game.finish().succeeded().stderr, "");
}

#[test]
fn a_game_keeps_its_id_its_table_and_its_types() {
    assert_is_namesake(namesake("run").arg("--headless").start());
}

#[test]
fn the_standard_drop_down_works_beside_a_games_own_list() {
    let mut game = namesake("run").arg("--headless").start();
    let drop_down = json!({ "type": "drop_down", "options": ["A", "B"], "focused": true });
    game.spawn("", json!({ "name": "choice", "position": [200, 200], "components": [drop_down] }));
    game.step(1).tap("enter").tap("end").tap("enter");
    assert_eq!(game.get("choice", "drop_down.selected"), 1);
    assert_eq!(game.finish().succeeded().stderr, "");
}

#[test]
fn check_schema_and_bundle_see_the_games_own_types() {
    namesake("check").finish().succeeded();
    let schema = namesake("schema").finish().succeeded().stdout;
    assert!(schema.matches("\"homemade\"").count() >= TYPES.len(), "{schema}");

    let made = namesake("bundle").args(["-o", "out.copra"]).finish().succeeded();
    let bundle = fs::File::open(made.folder.path().join("out.copra")).unwrap();
    let mut bundle = zip::ZipArchive::new(bundle).unwrap();
    let manifest = std::io::read_to_string(bundle.by_name("manifest.toml").unwrap()).unwrap();
    assert!(!manifest.contains("\"ui\""), "{manifest}");
    assert_is_namesake(Launch::run(made.folder.path().join("out.copra")).start());
}

#[test]
fn a_type_that_is_defined_while_running_wins_too() {
    let components = TYPES.map(|name| format!("{{ type = '{name}', pace = 2 }}")).join(", ");
    let launch = Launch::scene(&scene(&format!("{{ name = 'it', components = [{components}] }}")));
    let launch = TYPES.iter().fold(launch, |launch, name| {
        launch.file(&format!("{name}.script"), "var pace 1\nadd pace to rotation")
    });
    let launch = launch.example_plugin("toolbox").set(&format!("toolbox.scripts={TYPES:?}"));
    assert_eq!(launch.start().number("it", "rotation"), 8.0);
}

#[test]
fn a_strangers_plugin_keeps_its_id_and_its_table() {
    let mut game =
        Launch::scene(&scene("")).example_plugin("input").set("input.joystick=left").start();
    assert!(game.has("left"));
    assert_eq!(game.finish().succeeded().stderr, "");
}

/// A Copra of a later release, whose standard plugins are some of the tests' own.
struct LaterRelease(TempDir);

impl LaterRelease {
    fn with(standard: &[&str]) -> Self {
        let release = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        let folder = release.0.path();
        fs::hard_link(copra_binary(), folder.join(copra_binary().file_name().unwrap())).unwrap();
        fs::create_dir(folder.join("plugins")).unwrap();
        standard.iter().for_each(|name| release.install(name, &format!("copra_plugin_{name}")));
        release
    }

    /// Puts a library in the standard folder.
    fn install(&self, example: &str, name: &str) {
        let file = self.0.path().join("plugins").join(library_file(name));
        fs::copy(example_library(example), file).unwrap();
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn run(&self, settings: &[&str]) -> Output {
        let mut copra = Command::new(self.0.path().join(copra_binary().file_name().unwrap()));
        copra.args(["run", "a.toml", "--headless", "--frames", "4", "--dump", "dump.jsonl"]);
        copra.args(settings.iter().flat_map(|setting| ["--set", setting]));
        copra.current_dir(&self.0).output().unwrap()
    }

    /// The named nodes at the end of a run that logs nothing.
    fn nodes(&self, settings: &[&str]) -> Value {
        assert_eq!(String::from_utf8_lossy(&self.run(settings).stderr), "");
        let dump = fs::read_to_string(self.0.path().join("dump.jsonl")).unwrap();
        dump.lines().last().unwrap().parse::<Value>().unwrap()["nodes"].take()
    }
}

#[test]
fn a_strangers_component_action_loader_and_interface_win_unless_the_config_chooses() {
    let release = LaterRelease::with(&["greeter", "caller"]);
    release.install("input", "stranger");
    release.write("a.note", "one");
    let nodes =
        "{ components = [{ type = 'badge' }] }, { components = [{ type = 'card', to = 'you' }] },
        { actions = [{ type = 'shake', duration = 1 }] }, { preload = ['a.note'] }";
    let displaced = "{ name = 'standard', components = [{ type = 'copra_badge', updates = 1 }] }";
    release.write("a.toml", &scene(&format!("{nodes}, {displaced}")));
    let names = |nodes: Value| {
        let mut names: Vec<_> = nodes.as_object().unwrap().keys().cloned().collect();
        names.sort();
        names
    };
    let all = ["own action", "own component", "own greeting", "own loader", "standard"];
    assert_eq!(names(release.nodes(&[])), all);

    release.write("a.toml", &scene(nodes));
    let chosen = ["component:badge", "action:shake", "loader:note", "example.greeting/1"]
        .map(|what| format!("plugins.choose.'{what}'=greeter"));
    assert!(names(release.nodes(&chosen.each_ref().map(String::as_str))).is_empty());
}

#[test]
fn two_strangers_still_clash() {
    let release = LaterRelease::with(&[]);
    release.install("greeter", "greeter");
    release.install("input", "input");
    release.write("a.toml", &scene(""));
    assert_has(&String::from_utf8_lossy(&release.run(&[]).stderr), &["\"greeter\" and \"input\""]);
}

#[test]
fn a_standard_plugin_goes_on_using_its_own_type_whenever_that_gives_way() {
    let release = LaterRelease::with(&["census"]);
    release.install("toolbox", "toolbox");
    release.write("citizen.script", "var pace 1\nadd pace to rotation");
    release.write("a.toml", &scene("{ name = 'it', components = [{ type = 'citizen' }] }"));
    let nodes = release.nodes(&["toolbox.scripts=['citizen']"]);
    assert_eq!([&nodes["it"]["rotation"], &nodes["after 2"]["rotation"]], [5.0, 0.0]);

    // Those that are there already stay the standard plugin's.
    let define = "{ actions = [{ type = 'emit', event = 'compile', data = 'citizen' }] }";
    release.write("a.toml", &scene(define));
    let nodes = release.nodes(&[]);
    assert_eq!([&nodes["after 0"]["rotation"], &nodes["after 2"]["rotation"]], [0.0, 0.0]);
}

#[test]
fn a_later_standard_plugin_is_left_out_if_what_it_requires_is_turned_off() {
    let release = LaterRelease::with(&["greeter", "caller"]);
    release.write("a.toml", &scene("{ name = 'it' }"));
    assert!(release.nodes(&["plugins.disable=['greeter']"])["it"].is_object());
}
