//! What a killed command leaves is removed by the next, and nothing else is.

use std::fs::File;
use std::process::{Command, Stdio};

use super::*;
use crate::eventually;

#[test]
fn the_next_bundle_removes_the_draft_of_a_killed_one() {
    let studio = Studio::new();
    // Enough to be caught writing.
    File::create(studio.at("script/assets/large.bin")).unwrap().set_len(200 << 20).unwrap();
    fs::create_dir(studio.at("to")).unwrap();
    for (flags, folder) in
        [(&["-o", "to/a.copra"][..], "to"), (&["-o", "out", "--standalone"], "out")]
    {
        let drafts = || {
            let names = studio.at(folder).is_dir().then(|| names_in(&studio.at(folder)));
            names.unwrap_or_default().iter().filter(|name| name.starts_with(".copra-")).count()
        };
        let mut bundling = Command::new(copra_testing::copra_binary());
        bundling.arg("bundle").arg(studio.library()).args(flags).current_dir(studio.0.path());
        let mut killed = bundling.stderr(Stdio::null()).spawn().unwrap();
        eventually("the draft", || (drafts() == 1).then_some(()));
        killed.kill().unwrap();
        killed.wait().unwrap();
        assert_eq!(drafts(), 1);
        assert!(bundling.status().unwrap().success());
        assert_eq!(drafts(), 0);
    }
}

#[test]
fn a_run_removes_unlocked_drafts_and_library_folders_and_no_other_files() {
    let left = ["shots/.copra-7-0.tmp", ".copra-7-1.tmp", "tmp/copra-libraries-killed/in-use"];
    let locked = ["shots/.copra-8-0.tmp", "tmp/copra-libraries-living/in-use"];
    let users = ["shots/.copra-notes.tmp", "shots/.tmpAbc123", "tmp/copra-libraries-backup/a.txt"];
    let mut run = Launch::scene(&scene("")).args(["--screenshot", "shots/a.png"]);
    for name in left.iter().chain(&locked).chain(&users) {
        run = run.file(name, "x");
    }
    let claims = locked.map(|name| File::open(run.folder().join(name)).unwrap());
    claims.iter().for_each(|claim| claim.lock().unwrap());
    let temporary = run.folder().join("tmp");
    let run = run.env("TMPDIR", &temporary).env("TMP", &temporary).frames(0).succeeded();
    let is_there = |name: &&str| run.folder.path().join(name).exists();
    assert!(!left.iter().any(is_there) && !temporary.join("copra-libraries-killed").exists());
    assert!(locked.iter().chain(&users).all(is_there));
}

#[test]
fn a_killed_new_does_not_block_its_folder() {
    let new = Launch::command(["new", "pong"]).file("pong/.copra-draft-killed/in-use", "");
    let made = new.file("pong/.copra-draft-killed/new/Cargo.toml", "").finish().succeeded();
    assert!(names_in(&made.folder.path().join("pong")).iter().all(|name| !name.contains("draft")));
}
