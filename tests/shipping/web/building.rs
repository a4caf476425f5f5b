//! How cargo is run for a browser.

use std::collections::BTreeSet;
use std::process::Command;

use copra_testing::Launch;

use crate::project::Project;
use crate::repository;

#[test]
fn a_project_with_the_sdk_of_1_0_is_told_to_renew_it() {
    let project = Project::new("old-sdk", &["--plugin", "component"]);
    std::fs::remove_file(project.folder.join(".copra/sdk/src/web.rs")).unwrap();
    project.copra("module").args(["-o", "dist"]).finish().failed_with(&["1.0", "copra sdk"]);
}

#[test]
#[cfg(unix)]
fn a_missing_target_is_an_error_that_gives_the_command() {
    let launch = Launch::command(["module", "-o", "dist"]).arg(repository().join("games/hello"));
    // It answers with a folder that is not there, as the compiler does without the target.
    let finished = launch.env("RUSTC", "echo").finish();
    finished.failed_with(&["rustup target add wasm32-unknown-unknown"]);
}

/// The packages that the SDK is built from when this one is, each with its features.
fn sdk_as_built_for(package: &str) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "tree",
        "--package",
        package,
        "--features",
        "copra-sdk/shared-build",
        "--no-dedupe",
    ]);
    cargo.args(["--target", "wasm32-unknown-unknown", "--edges", "normal,build"]);
    cargo.args(["--prefix", "depth", "--format", " {p} {f}"]).current_dir(repository());
    let output = cargo.output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    let below = tree.lines().skip_while(|line| !line.starts_with("1 copra-sdk ")).skip(1);
    let found: BTreeSet<_> =
        below.take_while(|it| !it.starts_with("1 ")).map(String::from).collect();
    assert!(!found.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    found
}

#[test]
fn every_standard_module_uses_the_same_build_of_the_sdk() {
    let plainest = sdk_as_built_for("copra-game-hello");
    for entry in repository().join("plugins").read_dir().unwrap() {
        let id = entry.unwrap().file_name().into_string().unwrap();
        if id != "editor" && id != "typescript" {
            let its = sdk_as_built_for(&format!("copra-plugin-{id}"));
            let more: Vec<_> = its.difference(&plainest).collect();
            assert!(more.is_empty(), "for {id}, add these to the SDK's shared-build: {more:#?}");
        }
    }
}
