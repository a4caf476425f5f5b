//! No work is lost.

use std::fs;

use copra_editor_model::{Command, Project, Resolution, from_json};

use crate::support::{Desk, json};

const SCENE: &str = "format = 1\n\n[[nodes]]\nname = \"a\"\nz = 1\nrotation = 2\n\n[[nodes]]\nname = \"b\"\nopacity = 3\n";

#[test]
fn an_outside_change_is_merged_with_unsaved_edits() {
    let changes: [&dyn Fn(&str) -> String; 5] = [
        &|text| text.replace("opacity = 3", "opacity = 9 # dim"),
        &|text| text.replace("rotation = 2", "rotation = 7"),
        &|text| text.replace("rotation = 2", "rotation = 7").replace('\n', "\r\n"),
        &|text| text.replace("name = \"a\"\n", "name = \"first\"\n").trim_end().to_owned(),
        &|text| text.replace("format = 1\n", "format = 1\n\n[[nodes]]\nname = \"new\"\nz = 1\n"),
    ];
    for change in changes {
        let mut desk = Desk::scene(SCENE);
        let (a, mine) = (desk.key("a"), desk.set("a", "z", json!(5)).to_owned());
        desk.write("scene.toml", &change(SCENE));
        assert!(desk.project.poll());
        assert_eq!(desk.text(), change(&mine));
        assert_eq!(desk.project.get(desk.id, a, "z").unwrap().as_number(), Some(5.0));
        assert_eq!(desk.undo(), mine);
    }
}

#[test]
fn saving_merges_first_and_both_sides_may_add_nodes() {
    let mut desk = Desk::scene(SCENE);
    desk.run(Command::Spawn {
        parent: desk.key("b"),
        index: None,
        node: from_json(&json!({ "name": "mine" })),
    });
    desk.write("scene.toml", &format!("{SCENE}\n[[nodes]]\nname = \"theirs\"\n"));
    desk.project.save(desk.id).unwrap();
    assert_eq!(desk.names(), "a b >mine theirs");
    assert_eq!(desk.read("scene.toml"), desk.text());
}

#[test]
fn a_conflict_waits_for_a_choice() {
    let theirs = SCENE.replace("z = 1", "z = 6").replace("opacity = 3", "opacity = 9");
    for (resolution, line) in [
        (Resolution::Mine, "z = 5"),
        (Resolution::Theirs, "z = 6"),
        (Resolution::Both, "<<<<<<< editor\nz = 5\n=======\nz = 6\n>>>>>>> disk"),
    ] {
        let mut desk = Desk::scene(SCENE);
        let mine = desk.set("a", "z", json!(5)).to_owned();
        desk.write("scene.toml", &theirs);
        assert!(desk.project.save(desk.id).unwrap_err().message().contains("choose which to keep"));
        assert_eq!((desk.text(), desk.read("scene.toml")), (&*mine, theirs.clone()));
        let difference = &desk.project[desk.id].conflict().unwrap().differences[0];
        assert_eq!((difference.line, &*difference.theirs), (5, "z = 6\n"));
        desk.project.resolve_conflict(desk.id, resolution);
        assert_eq!(desk.text(), theirs.replace("z = 6", line));
        desk.project.save(desk.id).unwrap();
    }
}

#[test]
fn editing_a_node_that_was_deleted_outside_is_a_conflict() {
    let mut desk = Desk::scene(SCENE);
    desk.set("b", "z", json!(5));
    desk.write("scene.toml", SCENE.split("\n[[nodes]]\nname = \"b\"").next().unwrap());
    desk.project.poll();
    assert!(desk.project[desk.id].conflict().is_some());
}

#[test]
fn a_file_that_was_deleted_outside_can_be_saved_again() {
    let mut desk = Desk::scene(SCENE);
    fs::remove_file(desk.folder.path().join("scene.toml")).unwrap();
    assert!(desk.project.poll() && desk.project[desk.id].is_modified());
    desk.project.save_all().unwrap();
    assert_eq!(desk.read("scene.toml"), SCENE);
}

#[test]
fn unsaved_edits_outlast_a_kill() {
    let mut desk = Desk::scene(SCENE);
    desk.set("a", "z", json!(5));
    let edited = desk.set("a", "name", json!("中")).to_owned();
    let beside = Project::open(desk.folder.path(), Some(desk.journal.path())).unwrap();
    assert_eq!(beside.documents().count(), 0, "a running editor's edits are its own");

    let desk = desk.restart(|_, journal| {
        let file = journal.read_dir().unwrap().next().unwrap().unwrap().path();
        fs::write(&file, fs::read_to_string(&file).unwrap() + "[3,4,\"cut sho").unwrap();
    });
    assert_eq!((desk.text(), desk.project[desk.id].is_recovered()), (&*edited, true));

    let dim = |text: &str| text.replace("opacity = 3", "opacity = 9");
    let mut desk =
        desk.restart(|folder, _| fs::write(folder.join("scene.toml"), dim(SCENE)).unwrap());
    assert_eq!(desk.text(), dim(&edited));
    desk.project.revert(desk.id).unwrap();
    assert_eq!(desk.text(), dim(SCENE));
    assert_eq!(desk.journal.path().read_dir().unwrap().count(), 0);
}

#[test]
fn unsaved_edits_of_1_1_are_recovered_and_those_of_a_newer_format_are_left() {
    let sample = include_str!("../../../../../tests/compat/1.1/samples/unsaved.jsonl");
    let newer = sample.replacen("\"format\":1", "\"format\":2", 1);
    let desk = Desk::scene("format = 1\n")
        .restart(|_, journal| fs::write(journal.join("newer.jsonl"), &newer).unwrap());
    assert_eq!(desk.text(), "format = 1\n");
    let desk = desk.restart(|_, journal| fs::write(journal.join("old.jsonl"), sample).unwrap());
    assert_eq!(desk.text(), "format = 1\nnodes = [{ name = \"猫\" }]\n");
    assert_eq!(fs::read_to_string(desk.journal.path().join("newer.jsonl")).unwrap(), newer);
}

#[test]
fn saving_or_closing_leaves_nothing_to_recover() {
    for saves in [true, false] {
        let mut desk = Desk::scene(SCENE);
        desk.set("a", "z", json!(5));
        if saves {
            desk.project.save(desk.id).unwrap()
        } else {
            desk.project.close_document(desk.id)
        }
        let desk = desk.restart(|_, _| {});
        assert!(!desk.project[desk.id].is_modified());
        assert_eq!(desk.get("a", "z"), if saves { 5 } else { 1 });
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut desk = Desk::scene(SCENE);
    let real = desk.folder.path().join("scene.toml");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, desk.folder.path().join("link.toml")).unwrap();
    desk.open("link.toml");
    desk.set("a", "z", json!(5));
    desk.project.save(desk.id).unwrap();
    assert_eq!(desk.read("scene.toml"), desk.text());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// It runs itself again where it may mount a small disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let Some(disk) = std::env::var_os("COPRA_SMALL_DISK").map(std::path::PathBuf::from) else {
        let folder = tempfile::tempdir().unwrap();
        let script = "mount -t tmpfs -o size=16k none \"$COPRA_SMALL_DISK\" && \"$0\" a_full_disk";
        let mut unshare = std::process::Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script]);
        let output = unshare
            .arg(std::env::current_exe().unwrap())
            .env("COPRA_SMALL_DISK", folder.path())
            .output()
            .unwrap();
        let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        return assert!(out.contains("1 passed"), "it needs user namespaces: {out}{errors}");
    };
    let scene = format!("{SCENE}preload = [\"a.png\"]\n");
    fs::write(disk.join("scene.toml"), &scene).unwrap();
    fs::write(disk.join("a.png"), "").unwrap();
    let mut project = Project::open(&disk, Some(&disk.join("journal"))).unwrap();
    let id = project.open_document("scene.toml").unwrap();
    fs::write(disk.join("filler"), [0; 20_000]).unwrap_err();
    let outcome = project.run(id, Command::ReplaceText(format!("{scene}z = 4\n"))).unwrap();
    assert!(outcome.notes[0].contains("save soon"));
    assert!(
        project.save(id).unwrap_err().message().starts_with("cannot save scene.toml: No space")
    );
    assert!(project.rename_file("a.png", "b.png").is_err() && disk.join("a.png").exists());
    assert_eq!(fs::read_to_string(disk.join("scene.toml")).unwrap(), scene);
    fs::remove_file(disk.join("filler")).unwrap();
    project.save(id).unwrap();
    assert_eq!(fs::read_to_string(disk.join("scene.toml")).unwrap(), project[id].text());
}
