//! The commands, on games that are written in TypeScript and JavaScript.

mod bundling;
mod confinement;
mod imports;
mod state;
mod testing;
mod watching;

use std::fs;
use std::path::{Path, PathBuf};

use copra_testing::{Launch, Picture, example_library, json};
use tempfile::TempDir;

use crate::assert_has;

/// A project named `My Game`, whose scene has one node, `probe`, with the component `probe`.
struct Game {
    folder: PathBuf,
    scratch: TempDir,
}

/// A script whose component has a text `note`, and these members from line 2 on.
fn probe(imports: &str, members: &str) -> String {
    format!(
        "import {{ Component, component, property, {imports} }} from 'copra'; \
         @component('probe') export class Probe extends Component {{ @property note = '';\n{members}\n}}"
    )
}

fn png() -> Vec<u8> {
    Picture::from_fn(4, 4, |_, _| [255, 0, 0, 255]).to_png()
}

/// `copra`, with no cargo or node to call.
fn copra(command: &str, folder: &Path) -> Launch {
    Launch::command([command]).arg(folder).env("PATH", "").env("CARGO", "")
}

impl Game {
    fn empty() -> Self {
        let scratch = TempDir::new().unwrap();
        Self { folder: scratch.path().join("My Game"), scratch }
    }

    fn new(script: &str) -> Self {
        let game = Self::empty();
        let node = "{ name = 'probe', components = [{ type = 'probe' }] }";
        game.write("config.toml", "[game]\nscene = 'assets/main.toml'")
            .write(
                "assets/main.toml",
                format!("format = 1\ndesign_size = [40, 20]\nnodes = [{node}]"),
            )
            .write("scripts/probe.ts", script);
        game
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        let file = self.folder.join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
        self
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    fn copra(&self, command: &str) -> Launch {
        copra(command, &self.folder)
    }

    fn run(&self) -> Launch {
        self.copra("run").arg("--headless")
    }

    fn bundle(&self) -> PathBuf {
        let file = self.scratch.path().join("other-name.copra");
        self.copra("bundle").arg("-o").arg(&file).finish().succeeded();
        file
    }
}

#[test]
fn each_template_passes_its_check_and_its_own_tests_and_plays_as_a_bundle() {
    for language in ["ts", "js"] {
        let game = Game::empty();
        game.copra("new").args(["--language", language]).finish().succeeded();
        assert!(!game.folder.join("Cargo.toml").exists());
        assert_has(&game.read(&format!("{language}config.json")), &["\"strict\": true"]);
        let declared = game.read("copra.d.ts");
        assert_has(&declared, &["class Sprite ", "declare module \"copra/testing\""]);
        let checked = game.copra("check").finish().succeeded();
        assert!(checked.stdout.starts_with("0 problems"), "{}", checked.stdout);
        assert_eq!(checked.stderr, "");
        let tested = game.copra("test").finish();
        assert_has(&tested.stdout, &["4 passed, 0 failed"]);
        tested.succeeded();
        assert_eq!(game.read("copra.d.ts"), declared);
        let mut shipped = Launch::run(game.bundle()).start();
        shipped.tap("space").step_until(300, |run| run.game()["score"] == 10.0);
    }
}

#[test]
fn the_declarations_follow_the_plugins_even_if_the_scripts_do_not_compile() {
    let game = Game::new("let broken = ;");
    game.write("tests/a.test.ts", "");
    for command in ["run", "check", "test"] {
        game.write("copra.d.ts", "old");
        let launch = if command == "run" { game.run() } else { game.copra(command) };
        launch.example_plugin("greeter").finish().failed_with(&["scripts/probe.ts:1: "]);
        assert_has(&game.read("copra.d.ts"), &["class Sprite ", "greet"]);
    }
    game.copra("check").finish();
    let written = || game.folder.join("copra.d.ts").metadata().unwrap().modified().unwrap();
    let before = written();
    game.copra("check").finish();
    assert!(written() == before && !game.read("copra.d.ts").contains("greet"));
}

#[test]
fn a_check_knows_the_scripts_types_and_finds_a_script_that_fails_at_load() {
    let game = Game::new(&probe("", "@property({ range: [1, 9] }) speed = 1;"));
    game.write(
        "assets/bad.toml",
        "format = 1\nnodes = [{ components = [{ type = 'probe', sped = 2 }] }]",
    );
    game.copra("check").finish().failed_with(&["bad.toml:2: ", "did you mean \"speed\""]);
    game.write("scripts/late.js", "\n\nmissing();");
    game.copra("check").finish().failed_with(&["scripts/late.js:3: ", "missing"]);
}

#[test]
fn a_schema_has_the_scripts_types_with_their_ranges() {
    let members = "/** How fast. */ @property({ range: [1, 9] }) speed = 1;
        @property({ type: [Number], min: 0 }) marks = [];
        /** How far. */ @property get reach() { return 1; } set reach(_) {}";
    let schema = Game::new(&probe("", members)).copra("schema").finish().succeeded().json();
    let mut types = schema["definitions"]["component"]["allOf"].as_array().unwrap().iter();
    let own = types.find(|it| it["if"]["properties"]["type"]["const"] == "probe").unwrap();
    let (speed, marks) = (&own["then"]["properties"]["speed"], &own["then"]["properties"]["marks"]);
    let limits = [&speed["minimum"], &speed["maximum"], &marks["items"]["minimum"]];
    assert_eq!(limits, [1.0, 9.0, 0.0]);
    assert_eq!(speed["description"], "How fast.");
    assert_eq!(own["then"]["properties"]["reach"]["description"], "How far.");
}

#[test]
fn a_project_is_run_by_its_name_or_from_inside() {
    let in_folder = |launch: Launch, folder: &str| {
        launch
            .file(&format!("{folder}/config.toml"), "")
            .file(&format!("{folder}/scripts/a.js"), "console.log('from a script');")
    };
    // The sample of that name does not hide it.
    let runs = [(Launch::run("hello"), "hello"), (Launch::command(["run", "--headless"]), ".")];
    for (launch, folder) in runs {
        assert_has(&in_folder(launch, folder).frames(0).succeeded().stderr, &["from a script"]);
    }
    Launch::run("a").file("a/notes.txt", "").frames(0).failed_with(&["not a game's folder"]);
}

/// A library with a folder beside it.
fn library_game(script: &str) -> Launch {
    let library = format!("pet{}", std::env::consts::DLL_SUFFIX);
    let bytes = fs::read(example_library("pet")).unwrap();
    Launch::run(&library).file(&library, bytes).file("pet/scripts/a.js", script)
}

#[test]
fn a_game_may_have_a_library_and_scripts_but_its_authors_tools_are_no_scripts() {
    let mut game = library_game(&probe("", "start() { this.note = 'both'; }")).start();
    game.spawn("", json!({ "name": "probe", "components": [{ "type": "probe" }] })).step(1);
    assert_eq!(game.get("probe", "probe.note"), "both");
    assert!(game.game().is_object());
    library_game("require('child_process').execSync('copra', ['run']);").frames(1).succeeded();
}

#[test]
#[cfg(target_os = "linux")]
fn the_script_plugins_are_opened_only_for_a_game_that_needs_them() {
    let opened = |launch: Launch| {
        let game = launch.start();
        let folder = game.folder().canonicalize().unwrap();
        let mut processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let own = processes.find(|it| it.join("cwd").read_link().is_ok_and(|cwd| cwd == folder));
        let maps = fs::read_to_string(own.unwrap().join("maps")).unwrap();
        ["sprite", "script", "typescript"].map(|id| maps.contains(&format!("plugin_{id}.so")))
    };
    let game = Game::new(&probe("", ""));
    assert_eq!(opened(Launch::run("hello")), [true, false, false]);
    assert_eq!(opened(game.run()), [true, true, true]);
    assert_eq!(opened(Launch::run(game.bundle())), [true, true, false]);
}

#[test]
fn the_samples_that_are_scripts_pass_their_tests() {
    for game in crate::repository().join("games").read_dir().unwrap().flatten() {
        if !game.path().join("Cargo.toml").is_file() {
            let tested = Launch::command(["test"]).arg(game.file_name()).finish();
            assert_eq!(tested.status, Some(0), "{}{}", tested.stdout, tested.stderr);
        }
    }
}

#[test]
fn the_dungeons_bundle_plays_as_its_source_did() {
    let scratch = TempDir::new().unwrap();
    let bundle = scratch.path().join("dungeon.copra");
    copra("bundle", Path::new("dungeon")).arg("-o").arg(&bundle).finish().succeeded();
    let recording = crate::repository().join("games/dungeon/play-through.jsonl");
    let mut game = Launch::run(&bundle).arg("--replay").arg(recording).start();
    // The replay fails at the first frame that differs.
    game.step(400);
    assert!(game.number("arena", "arena.score") > 0.0);
}
