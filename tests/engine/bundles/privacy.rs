//! No path of the author's machine is shipped.

use std::process::Command;

use super::*;
use crate::repository;

fn has(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

/// The folders that the tests' own libraries and the engine were built from.
fn local_folders() -> [String; 3] {
    let cargo = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo = cargo.unwrap_or_else(|| std::env::home_dir().unwrap().join(".cargo"));
    [repository(), &cargo, &Path::new("registry").join("src")].map(|it| it.display().to_string())
}

#[test]
fn neither_a_bundle_nor_a_standalone_folder_has_a_local_folder() {
    let studio = Studio::new();
    let original = fs::read(studio.library()).unwrap();
    assert!(local_folders().iter().all(|folder| has(&original, folder)));
    studio.bundling("out").arg("--standalone").example_plugin("greeter").finish().succeeded();

    let mut shipped = unzip(&fs::read(studio.at("out/game.copra")).unwrap());
    let executable = format!("script{}", std::env::consts::EXE_SUFFIX);
    let plugins = names_in(&studio.at("out/plugins")).into_iter().map(|it| format!("plugins/{it}"));
    for name in plugins.chain([executable.clone()]) {
        shipped.insert(name.clone(), fs::read(studio.at("out").join(name)).unwrap());
    }
    for (name, bytes) in &shipped {
        let text = String::from_utf8_lossy(bytes);
        local_folders().iter().for_each(|it| assert!(!text.contains(it), "{name} has {it}"));
    }
    // The places of errors keep their package, file and line.
    let game = &shipped[&format!("libraries/{}/{}", platform(), library_file("game"))];
    assert!(has(game, "abi_stable-0.11") && has(game, "lib.rs"));
    let mut played = Command::new(studio.at("out").join(executable));
    played.args(["--headless", "--frames", "1"]).env("XDG_DATA_HOME", studio.at("data"));
    assert!(played.status().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_short_folder_is_blanked_but_not_other_text_that_has_its_name() {
    let studio = Studio::new();
    let mut library = fs::read(studio.library()).unwrap();
    let built_in = env!("CARGO_MANIFEST_DIR");
    let mut replace = |old: &str, new: &str| {
        let place = library.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
        library[place..][..new.len()].copy_from_slice(new.as_bytes());
    };
    // As if it had been built in a folder at the root, and had a path that ends the same.
    let short = format!("/{}", "g".repeat(built_in.len() - 1));
    replace(built_in, &short);
    let other = format!("scenes{short}.toml");
    library.extend(other.as_bytes());
    fs::write(studio.library(), library).unwrap();
    let game = unzip(&studio.bundle()).remove(&format!("libraries/{}/libgame.so", platform()));
    let game = String::from_utf8_lossy(&game.unwrap()).into_owned();
    assert!(game.matches(&short).count() == 1 && game.ends_with(&other));
}
