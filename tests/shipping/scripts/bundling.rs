//! `copra bundle` on scripts.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;

use copra_testing::{Launch, example_library, json};

use super::{Game, probe};
use crate::assert_has;

fn entries(bundle: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(File::open(bundle).unwrap()).unwrap();
    let read = |place| {
        let (mut entry, mut bytes) = (zip.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().to_string(), bytes)
    };
    (0..zip::ZipArchive::new(File::open(bundle).unwrap()).unwrap().len()).map(read).collect()
}

fn change_entry(bundle: &Path, name: &str, change: impl FnOnce(&mut Vec<u8>)) {
    let mut all = entries(bundle);
    change(all.get_mut(name).unwrap());
    let mut zip = zip::ZipWriter::new(File::create(bundle).unwrap());
    for (name, bytes) in all {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_bundle_has_no_native_code_or_source_and_errors_still_name_their_line() {
    let game = Game::new(&probe("", "onEvent() {\n throw new Error('here' as string); }"));
    game.write("tests/a.test.ts", "");
    let bundle = game.bundle();
    let all = entries(&bundle);
    let names = ["assets/main.toml", "config.toml", "manifest.toml", "scripts.program"];
    assert_eq!(all.keys().collect::<Vec<_>>(), names);
    // Copra 1.0 says that this format is from a newer Copra.
    assert_has(str::from_utf8(&all["manifest.toml"]).unwrap(), &["format = 2", "\"script\""]);
    assert_eq!(entries(&game.bundle()), all);

    fs::remove_dir_all(&game.folder).unwrap();
    Launch::command(["check"]).arg(&bundle).finish().succeeded();
    let mut run = Launch::run(&bundle).start();
    let failed =
        run.emit("probe", "poke", json!({})).try_request(&json!({ "type": "step", "frames": 1 }));
    assert_has(&failed.unwrap_err(), &["scripts/probe.ts:3: ", "here"]);
}

#[test]
fn a_damaged_or_newer_program_is_a_clear_error() {
    let game = Game::new(&probe("", ""));
    let bundle = game.bundle();
    change_entry(&bundle, "scripts.program", |bytes| {
        let key = bytes.windows(6).position(|it| it == b"format").unwrap() + 6;
        let value = key + 1 + bytes[key + 1..].iter().position(|&byte| byte == 1).unwrap();
        bytes[value] = 9;
    });
    Launch::run(&bundle).frames(0).failed_with(&["scripts.program", "format 9", "newer Copra"]);
    change_entry(&game.bundle(), "scripts.program", |bytes| bytes.truncate(bytes.len() / 2));
    Launch::run(&bundle).frames(0).failed_with(&["scripts.program", "damaged"]);
    Launch::command(["check"]).arg(&bundle).finish().failed_with(&["scripts.program", "damaged"]);
    let without = Launch::run(&bundle).set("plugins.disable=['script']");
    without.frames(0).failed_with(&["no component type \"probe\""]);
}

#[test]
fn nothing_is_written_if_a_script_or_a_file_that_it_names_is_faulty() {
    let game = Game::new(&probe("", "art = 'cut.png';"));
    game.write("assets/spare.png", "not a picture");
    let bundle = game.bundle();
    fs::remove_file(&bundle).unwrap();
    let again = || game.copra("bundle").arg("-o").arg(&bundle).finish();
    game.write("assets/cut.png", "not a picture");
    again().failed_with(&["cut.png", "nothing was written"]);
    game.write("scripts/b.ts", "\nlet = = 1;");
    again().failed_with(&["scripts/b.ts:2: "]);
    assert!(!bundle.exists());
}

#[test]
fn a_standalone_folder_has_the_plugins_that_the_scripts_name_and_the_games_id() {
    let start = "start() {
        this.addComponent(Label); this.addComponent('particles'); this.node.translate([1, 0]);
        userFiles.write('user://seen', storage.keys().length + '');
    }";
    let game = Game::new(&probe("Label, storage, userFiles", start));
    let out = game.scratch.path().join("out");
    game.copra("bundle").args(["--standalone", "-o"]).arg(&out).finish().succeeded();
    let has =
        |id: &str| out.join(format!("plugins/{DLL_PREFIX}copra_plugin_{id}{DLL_SUFFIX}")).exists();
    assert_eq!(["script", "label", "particles", "storage"].map(has), [true; 4]);
    assert_eq!(["typescript", "physics", "audio", "tilemap", "ui", "locale"].map(has), [false; 6]);

    let (recording, data) = (game.scratch.path().join("a.jsonl"), game.scratch.path().join("data"));
    let recorded = game.run().arg("--record").arg(&recording).frames(3).succeeded();
    let mut standalone = Command::new(out.join(format!("my-game{EXE_SUFFIX}")));
    standalone.args(["--headless", "--frames", "3"]).env("XDG_DATA_HOME", &data);
    assert!(standalone.status().unwrap().success());
    assert!(standalone.arg("--replay").arg(&recording).status().unwrap().success());
    for data in
        [data, recorded.folder.path().join("data")].iter().filter(|_| cfg!(target_os = "linux"))
    {
        assert!(data.join("copra/my-game/seen").is_file());
    }
    let renamed = game.run().set("game.id=other").arg("--replay").arg(&recording).finish();
    renamed.failed_with(&["a recording of the game \"my-game\", not of the game \"other\""]);
}

#[test]
fn a_library_and_the_games_own_plugins_are_bundled_with_the_scripts() {
    let game = Game::new(&probe("", "start() { this.note = 'ran'; }"));
    let bundle = game.scratch.path().join("a.copra");
    let plays = |library: &str| {
        assert!(entries(&bundle).keys().any(|name| name.contains(library)));
        assert_eq!(Launch::run(&bundle).start().step(1).get("probe", "probe.note"), "ran");
    };
    game.copra("bundle").example_plugin("greeter").arg("-o").arg(&bundle).finish().succeeded();
    plays("greeter");

    let library = game.scratch.path().join(format!("pet{DLL_SUFFIX}"));
    fs::copy(example_library("pet"), &library).unwrap();
    fs::rename(&game.folder, game.scratch.path().join("pet")).unwrap();
    Launch::command(["bundle"]).arg(library).arg("-o").arg(&bundle).finish().succeeded();
    plays(&format!("/{DLL_PREFIX}game"));
}
