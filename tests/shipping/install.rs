//! Where each kind of installation finds its plugins and its SDK.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use copra_testing::{Value, copra_binary, json};
use tempfile::TempDir;

use crate::{assert_has, repository};

const EDITOR: &str = "libcopra_plugin_editor.so";
const SPRITE: &str = "libcopra_plugin_sprite.so";

/// A folder with `bin/copra`.
fn prefix() -> TempDir {
    let prefix = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::create_dir(prefix.path().join("bin")).unwrap();
    fs::hard_link(copra_binary(), prefix.path().join("bin/copra")).unwrap();
    prefix
}

fn add_plugin(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    symlink(copra_binary().with_file_name(SPRITE), folder.join(SPRITE)).unwrap();
}

/// Returns all that the command prints.
fn copra(prefix: &Path, arguments: &[&str]) -> String {
    let mut copra = Command::new(prefix.join("bin/copra"));
    copra.args(arguments).current_dir(prefix);
    copra.env("XDG_CACHE_HOME", prefix.join("cache")).env("CARGO", prefix.join("cargo"));
    let output = copra.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Returns all that the editor prints, when it has opened a file and answered a request.
fn edit(prefix: &Path, file: &str, request: &Value) -> String {
    fs::write(prefix.join("requests"), format!("{}\n{request}\n", json!({ "type": "settle" })))
        .unwrap();
    let mut copra = Command::new(prefix.join("bin/copra"));
    copra.args(["edit", file, "--headless", "--control", "--set=render.backend=noop"]);
    copra.current_dir(prefix).env("XDG_DATA_HOME", prefix.join("data"));
    let output = copra.stdin(fs::File::open(prefix.join("requests")).unwrap()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_package_uses_its_own_lib_and_share_folders_and_never_the_checkout() {
    let package = prefix();
    let prefix = package.path();
    add_plugin(&prefix.join("lib/copra/plugins"));
    assert_has(&copra(prefix, &["plugins"]), &[&format!("lib/copra/plugins/{SPRITE}")]);
    assert_has(&copra(prefix, &["new", "pong"]), &["the SDK is missing"]);

    fs::create_dir(prefix.join("share")).unwrap();
    symlink(repository(), prefix.join("share/copra")).unwrap();
    assert_has(&copra(prefix, &["new", "pong"]), &["Made the game"]);

    let editor = "lib/copra/editor/libcopra_plugin_editor.so: the editor is missing";
    assert_has(&copra(prefix, &["edit"]), &[editor]);
    fs::create_dir(prefix.join("lib/copra/editor")).unwrap();
    symlink(copra_binary().with_file_name(EDITOR), prefix.join("lib/copra/editor").join(EDITOR))
        .unwrap();
    fs::write(
        prefix.join("a.toml"),
        "format = 1\nnodes = [{ components = [{ type = 'sprite' }] }]",
    )
    .unwrap();
    let shown = edit(prefix, "a.toml", &json!({ "type": "stage" }));
    assert_has(&shown, &[r#""state":"ready""#, r#""nodes":2"#]);

    add_plugin(&prefix.join("bin/plugins"));
    assert_has(&copra(prefix, &["plugins"]), &[&format!("bin/plugins/{SPRITE}")]);
}

#[test]
fn after_cargo_install_the_plugins_are_built_once_into_the_cache() {
    let installed = prefix();
    let prefix = installed.path();
    fs::write(prefix.join(".crates.toml"), "").unwrap();
    assert_has(&copra(prefix, &["plugins"]), &["cannot run cargo"]);

    let artifact = json!({
        "reason": "compiler-artifact", "package_id": "sprite", "features": [], "fresh": false,
        "target": { "name": "copra_plugin_sprite", "kind": ["cdylib"], "src_path": "lib.rs" },
        "profile": {
            "opt_level": "0", "debug_assertions": true, "overflow_checks": true, "test": false
        },
        "filenames": [copra_binary().with_file_name(SPRITE)],
    });
    let cargo = prefix.join("cargo");
    fs::write(
        &cargo,
        format!("#!/bin/sh\necho \"$@\" > \"$0.log\"\ncat <<'END'\n{artifact}\nEND\n"),
    )
    .unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    assert_has(&copra(prefix, &["plugins"]), &["building the standard plugins", SPRITE]);

    let built = || fs::read_to_string(prefix.join("cargo.log")).unwrap();
    assert!(built().contains("copra-plugin-sprite") && !built().contains("editor"), "{}", built());
    assert_has(&copra(prefix, &["edit"]), &["building the editor"]);
    assert!(built().contains("copra-plugin-editor") && !built().contains("sprite"), "{}", built());

    fs::remove_file(cargo).unwrap();
    assert_has(&copra(prefix, &["plugins"]), &["cache/copra/", SPRITE]);
    assert_has(&copra(prefix, &["new", "pong"]), &["Made the game"]);
}
