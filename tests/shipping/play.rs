//! `scripts/play`, with a mock cargo that records what it is asked to build.

use std::collections::BTreeSet;
use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use copra_testing::{Launch, copra_binary};
use tempfile::TempDir;

use crate::{assert_has, repository};

/// It "builds" a library by linking to the one that the tests use.
const MOCK_CARGO: &str = r#"#!/bin/sh
echo "$@" > "$CARGO_TARGET_DIR/call"
for word; do
    case $word in copra-plugin-* | copra-game-*)
        ln -sf "$BUILT/lib$(echo "$word" | tr - _)$SUFFIX" "$CARGO_TARGET_DIR/release"
    esac
done
"#;

/// An empty target folder.
struct Target(TempDir);

fn write_script(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

impl Target {
    fn new() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let (bin, release) = (folder.path().join("bin"), folder.path().join("release"));
        fs::create_dir(&bin).and_then(|()| fs::create_dir(&release)).unwrap();
        write_script(&bin.join("cargo"), MOCK_CARGO);
        write_script(&bin.join("dpkg-query"), "#!/bin/sh\necho installed\n");
        symlink("/bin/echo", release.join("copra")).unwrap();
        // A hard link, so that it looks for plugins in this folder.
        fs::hard_link(copra_binary().with_file_name("copra-run"), release.join("copra-run"))
            .unwrap();
        Self(folder)
    }

    /// Returns cargo's arguments, and what was printed. A run must succeed with no warning.
    fn play(&self, arguments: &str) -> (String, String) {
        let folder = self.0.path();
        let path = format!("{}:{}", folder.join("bin").display(), std::env::var("PATH").unwrap());
        let played = Command::new("bash")
            .arg(repository().join("scripts/play"))
            .args(arguments.split_whitespace())
            .args(["--headless", "--frames", "30", "--set", "render.backend=noop"])
            .current_dir(folder)
            .envs([("PATH", &*path), ("SUFFIX", DLL_SUFFIX)])
            .envs([("CARGO_TARGET_DIR", folder), ("XDG_DATA_HOME", folder)])
            .env("BUILT", copra_binary().parent().unwrap())
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&played.stderr);
        assert!(played.status.success() && log.is_empty(), "{arguments}: {log}");
        (
            fs::read_to_string(folder.join("call")).unwrap(),
            String::from_utf8(played.stdout).unwrap(),
        )
    }
}

fn plugins_in(call: &str) -> BTreeSet<String> {
    call.split_whitespace()
        .filter_map(|it| it.strip_prefix("copra-plugin-"))
        .map(str::to_owned)
        .collect()
}

fn shipped_plugins(game: &str) -> BTreeSet<String> {
    let made = Launch::command(["bundle", game, "--standalone", "-o", "out"]).finish().succeeded();
    let id = |file: String| {
        file.strip_suffix(DLL_SUFFIX).unwrap().replace("libcopra_plugin_", "").replace('_', "-")
    };
    names_in(&made.folder.path().join("out/plugins")).map(id).collect()
}

#[test]
fn each_sample_game_plays_after_building_the_plugins_that_it_would_ship_with() {
    for game in names_in(&repository().join("games")) {
        let (call, _) = Target::new().play(&game);
        let advice = format!("update plugins_of in scripts/play for {game}");
        let mut needed = shipped_plugins(&game);
        needed.extend(needed.contains("script").then(|| "typescript".to_owned()));
        assert_eq!(plugins_in(&call), needed, "{advice}");
        assert_has(&call, &["--lib --bin copra-run"]);
    }
}

#[test]
fn the_game_is_found_after_flags_and_in_the_config() {
    let target = Target::new();
    fs::write(target.0.path().join("my.toml"), "[game]\nname = 'hello' # Small").unwrap();
    for (arguments, package) in [
        ("", "copra-game-shooter"),
        ("--seed 1 --size=64x64 hello", "copra-game-hello"),
        ("--config my.toml", "copra-game-hello"),
        ("--set game.name=jewels --config=my.toml", "copra-game-jewels"),
    ] {
        assert_has(&target.play(arguments).0, &[package]);
    }
}

#[test]
fn plugins_from_an_earlier_build_are_kept_up_to_date() {
    let target = Target::new();
    let for_shooter = plugins_in(&target.play("shooter").0);
    // Unless the game has scripts, this one is not even opened.
    fs::write(target.0.path().join(format!("release/libcopra_plugin_script{DLL_SUFFIX}")), "")
        .unwrap();
    assert_eq!(plugins_in(&target.play("hello").0), for_shooter);
}

#[test]
fn whatever_may_need_the_tools_or_more_plugins_builds_everything() {
    let target = Target::new();
    fs::write(target.0.path().join("my.toml"), "[physics]\n").unwrap();
    for arguments in [
        "hello --watch",
        "hello --plugins mods",
        "hello --audio-out a.wav",
        "hello --config my.toml",
        "platformer --set physics.backend=rapier",
        "menu.toml",
        "path/to/pong",
    ] {
        let (call, printed) = target.play(arguments);
        assert_has(&call, &["--workspace"]);
        assert_has(&printed, &[&format!("run {arguments} ")]);
    }
}

/// Each package from a registry, with its features. Build dependencies are listed separately.
fn features(selection: &[&str]) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--offline", "--edges=normal,build", "--prefix=none", "--format={p} {f}"]);
    let tree = tree.args(selection).current_dir(repository()).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let text = String::from_utf8(tree.stdout).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with("copra-"));
    lines.map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
}

#[test]
fn the_smallest_build_gives_dependencies_the_features_of_the_whole_workspace() {
    let (call, _) = Target::new().play("hello");
    let packages =
        call.split_whitespace().filter(|word| word.starts_with("copra-") && *word != "copra-run");
    let selection: Vec<_> = packages.flat_map(|package| ["-p", package]).collect();
    let (partial, whole) = (features(&selection), features(&["--workspace"]));
    let differences: Vec<_> = partial.symmetric_difference(&whole).collect();
    assert!(
        differences.is_empty(),
        "update scripts/workspace-features/Cargo.toml: {differences:#?}"
    );
}
