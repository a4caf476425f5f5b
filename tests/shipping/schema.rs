//! `copra schema`, in the hands of Python's jsonschema.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use copra_testing::{Launch, json};
use tempfile::TempDir;

use crate::project::Project;
use crate::repository;

/// A line for each file that is refused.
fn refusals(schema: &str, files: &[PathBuf]) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("schema.json"), schema).unwrap();
    let has_validator = |python: &&str| {
        Command::new(python)
            .args(["-c", "import jsonschema"])
            .output()
            .is_ok_and(|it| it.status.success())
    };
    let python = ["/usr/bin/python3", "python3"].into_iter().find(has_validator);
    let mut python =
        Command::new(python.expect("jsonschema is installed (package python3-jsonschema)"));
    python
        .arg(repository().join("tests/shipping/validate.py"))
        .arg(folder.path().join("schema.json"));
    let output = python.args(files).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn documents(folder: &Path) -> Vec<PathBuf> {
    let is_versioned = |text: String| text.lines().any(|line| line == "format = 1");
    let of_entry = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => documents(&path),
        Some(extension)
            if extension == "toml" && fs::read_to_string(&path).is_ok_and(is_versioned) =>
        {
            vec![path]
        }
        _ => Vec::new(),
    };
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flat_map(|entry| of_entry(entry.unwrap().path()))
        .collect()
}

fn schema(arguments: &[&str]) -> String {
    Launch::command(["schema"]).args(arguments).finish().succeeded().stdout
}

#[test]
fn it_takes_every_scene_and_prefab_of_the_games() {
    let mut count = 0;
    for game in repository().join("games").read_dir().unwrap().flatten() {
        let files = documents(&game.path().join("assets"));
        assert_eq!(refusals(&schema(&[game.file_name().to_str().unwrap()]), &files), "");
        count += files.len();
    }
    assert!(count > 30, "only {count} files were found");
}

#[test]
fn it_takes_a_saved_scene() {
    let mut game = Launch::run("rover").start();
    let files = ["saved.json", "saved.toml"].map(|name| game.folder().join(name));
    for file in &files {
        game.step(20).request(&json!({ "type": "save", "node": "", "file": file }));
    }
    assert_eq!(refusals(&schema(&["rover"]), &files), "");
}

#[test]
fn it_refuses_what_the_engine_refuses() {
    let faults = [
        "nodes = []",
        "format = 2",
        "format = 1\npolicy = 'fit'",
        "format = 1\nnodes = []\nrotation = 1",
        "format = 1\npostion = [1, 2]",
        "format = 1\nnodes = [{ children = [{ position = [1] }] }]",
        "format = 1\ncolor = '#12345'",
        "format = 1\ncomponents = [{ type = 'sprit' }]",
        "format = 1\ncomponents = [{ type = 'label', font_size = 'big' }]",
        "format = 1\ncomponents = [{ type = 'label', image = 'a.png' }]",
        "format = 1\ncomponents = [{ type = 'draw', shapes = [{ type = 'blob' }] }]",
        "format = 1\nactions = [{ type = 'repeat_forever', action = { type = 'move_by', duration = 1 } }]",
    ];
    let folder = TempDir::new().unwrap();
    let files: Vec<_> =
        (0..faults.len()).map(|n| folder.path().join(format!("{n}.toml"))).collect();
    for (file, fault) in files.iter().zip(faults) {
        fs::write(file, fault).unwrap();
        Launch::command(["inspect"]).arg(file).finish().failed_with(&[]);
    }
    let refused = refusals(&schema(&[]), &files);
    assert_eq!(refused.lines().count(), faults.len(), "{refused}");
}

#[test]
fn a_new_game_has_a_schema_that_lets_its_own_types_through_until_it_knows_them() {
    let game = Project::new("completed", &[]);
    let files = documents(&game.folder.join("assets"));
    let named =
        game.read("assets/main.toml").lines().next().unwrap().replace("#:schema ", "assets/");
    assert_eq!((files.len(), &*refusals(&game.read(&named), &files)), (3, ""));
    let own = game.copra("schema").finish().succeeded().stdout;
    assert_eq!(refusals(&own, &files), "");
    game.edit("assets/main.toml", "speed = 640", "sped = 640");
    assert!(refusals(&own, &files).contains("'sped'"));
}
