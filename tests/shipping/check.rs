//! `copra check`.

use copra_testing::{Finished, Launch};

use crate::project::Project;
use crate::{assert_has, repository};

#[test]
fn the_repositorys_games_have_no_problems() {
    for game in repository().join("games").read_dir().unwrap().flatten() {
        let checked = Launch::command(["check"]).arg(game.file_name()).finish().succeeded();
        assert!(checked.stdout.starts_with("0 problems"), "{}", checked.stdout);
    }
}

#[test]
fn every_problem_is_told_once_with_its_place() {
    let game = Project::new("faulty", &[]);
    let level = r#"format = 1
        nodes = [
            { name = "hero", opacity = 300, components = [{ type = "sprit" }] },
            { components = [{ type = "paddle", speed = "fast" }, { type = "camera", follow = "hero" }] },
            { actions = [{ type = "move_by", duration = 1 }], children = [{ postion = [1, 2] }] },
            { components = [{ type = "sprite", image = "missing.png" }] },
            { components = [{ type = "sprite", image = "../cut.png" }] },
            { prefab = "../bad.toml" }, { prefab = "../bad.toml" },
            { prefab = "../lost.toml", overrides = { "hat/opacity" = 3 } }, { prefab = "../loop.toml" },
            { prefab = "../plain.toml", overrides = { "hat/opacity" = 3 } },
        ]"#;
    game.write("assets/levels/one.toml", level);
    game.write("assets/bad.toml", "format = 1\ncomponents = [{ type = 'label', size = 3 }]");
    game.write("assets/loop.toml", "format = 1\nchildren = [{ prefab = 'loop.toml' }]");
    game.write("assets/plain.toml", "format = 1\nchildren = []");
    game.write("assets/cut.png", b"\x89PNG\r\n\x1a\n");
    game.write("assets/unused.ogg", "nothing");
    game.write("assets/broken.json", "{\n\"format\": 1,\n]");
    game.write("assets/unversioned.toml", "[[nodes]]\ncomponents = []");
    // None of these is a problem.
    game.write(
        "assets/chaser.toml",
        "format = 1\ncomponents = [{ type = 'camera', follow = 'ball' }]",
    );
    game.write("assets/dialogue.json", r#"{ "nodes": [{ "says": "Hello" }] }"#);
    game.write("assets/notes.txt", "to do");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", game.folder.join("assets/levels/round")).unwrap();

    let checked = game.copra("check").finish();
    let problems = [
        "one.toml:3: opacity",
        "one.toml:3: no component type \"sprit\"",
        "one.toml:4: speed: expected a number",
        "one.toml:5: move_by needs \"by\"",
        "one.toml:5: no node key \"postion\"",
        "missing.png: no such file",
        "cut.png: the PNG is damaged",
        "bad.toml:2: no label key \"size\"",
        "lost.toml: no such file",
        "loop.toml:2: prefabs contain each other in a cycle",
        "one.toml:10: no node in the prefab named \"hat\"",
        "unused.ogg: ",
        "broken.json:3",
        "unversioned.toml:1: \"format\" is missing",
    ];
    checked.failed_with(&problems);
    assert_eq!(checked.stderr.matches("error: ").count(), problems.len(), "{}", checked.stderr);
    assert_has(&checked.stdout, &["14 problems", "2 other files"]);
}

/// Checks a game that has these files, and an atlas with the frame `dot` by two names.
fn check_with_atlases(files: &[(&str, &str)]) -> Finished {
    let atlas = "<plist><dict><key>frames</key><dict><key>dot</key><dict><key>frame</key>\
        <string>{{0,0},{4,4}}</string><key>offset</key><string>{0,0}</string><key>rotated</key><false/>\
        <key>sourceSize</key><string>{4,4}</string></dict></dict><key>metadata</key><dict>\
        <key>format</key><integer>2</integer><key>textureFileName</key><string>a.png</string></dict></dict></plist>";
    let mut check = (Launch::command(["check", "hello"]).set("assets.folders=['.']"))
        .set("game.scene=first.toml")
        .file("a.png", copra_testing::Picture::from_fn(4, 4, |_, _| [255; 4]).to_png());
    for name in ["day.plist", "day@2x.plist", "night.plist"] {
        check = check.file(name, atlas);
    }
    for (name, text) in files {
        check = check.file(name, format!("format = 1\n{text}"));
    }
    check.finish()
}

const DOT: &str = "components = [{ type = 'sprite', frame = 'dot' }]";

fn link_to(scene: &str) -> String {
    format!("[[nodes]]\ncomponents = [{{ type = 'scene_link', scene = '{scene}' }}]\n")
}

#[test]
fn a_frame_may_be_in_an_atlas_that_an_earlier_scene_loads() {
    let checked = check_with_atlases(&[
        ("first.toml", &format!("preload = ['day.plist']\n{}", link_to("next.toml"))),
        ("next.toml", &format!("[[nodes]]\n{DOT}")),
        ("dark.toml", "preload = ['night.plist']\nnodes = []"),
        // The code may go to these from either scene.
        ("any.toml", &format!("[[nodes]]\n{DOT}\n[[nodes]]\n{DOT}")),
        ("prefab.toml", DOT),
        ("misspelt.toml", &format!("[[nodes]]\n{}", DOT.replace("dot", "dash"))),
    ]);
    checked.failed_with(&["misspelt.toml:3: sprite: no frame \"dash\""]);
    assert!(!checked.stderr.contains("warning"), "{}", checked.stderr);
    assert_has(&checked.stdout, &["1 problem in 5 scenes, 1 prefab"]);
}

#[test]
fn a_forgotten_preload_is_a_problem() {
    let (uses, loads) = (format!("[[nodes]]\n{DOT}"), "preload = ['day.plist']\nnodes = []");
    let menu = link_to("one.toml") + &link_to("two.toml");
    let cases: [(&[(&str, &str)], &str); 4] = [
        (&[("first.toml", &uses), ("other.toml", loads)], "first.toml:3"),
        (&[("first.toml", "nodes = []"), ("other.toml", &uses)], "other.toml:3"),
        (&[("first.toml", "nodes = []"), ("prefab.toml", DOT)], "prefab.toml:2"),
        (&[("first.toml", &menu), ("one.toml", loads), ("two.toml", &uses)], "two.toml:3"),
    ];
    for (files, place) in cases {
        let checked = check_with_atlases(files);
        checked.failed_with(&[&format!("{place}: sprite: no frame \"dot\"; preload")]);
        assert_has(&checked.stdout, &["1 problem "]);
    }
}

#[test]
fn a_frame_in_two_atlases_of_one_scene_is_a_problem() {
    let both = format!("preload = ['day.plist', 'night.plist']\n[[nodes]]\n{DOT}");
    for name in ["first.toml", "other.toml"] {
        let checked = check_with_atlases(&[("first.toml", "nodes = []"), (name, &both)]);
        checked.failed_with(&[&format!("{name}:4: sprite: the frame \"dot\" is in both")]);
    }
}

#[test]
fn one_fault_hides_no_other_key_and_a_prefab_may_name_only_outside_nodes_in_vain() {
    let node = "[[nodes]]\nz = 'a'\nvisible = 3\n\
        components = [{ type = 'label', txt = '', font_size = 'big' }]\n\
        actions = [{ type = 'move_by', duration = 'long', by = 1 }]";
    let following =
        |path| format!("name = 'hat'\ncomponents = [{{ type = 'camera', follow = '{path}' }}]");
    let checked = check_with_atlases(&[
        ("first.toml", node),
        ("outside.toml", &following("hero/hand")),
        ("above.toml", &following("../hero")),
        ("inside.toml", &following("hat/feather")),
    ]);
    let keys = ["3: z: ", "4: visible: ", "\"txt\"", "font_size: ", "duration: ", "by: "];
    checked.failed_with(&keys);
    checked.failed_with(&["inside.toml:3: "]);
    assert_has(&checked.stdout, &["7 problems"]);
}

#[test]
fn a_check_leaves_the_file_of_sound_alone() {
    let check = Launch::command(["check", "hello"]).set("audio.out=a.wav").file("a.wav", "mine");
    let checked = check.finish().succeeded();
    assert_eq!(std::fs::read(checked.folder.path().join("a.wav")).unwrap(), b"mine");
}
