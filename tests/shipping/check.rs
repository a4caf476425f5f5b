//! `copra check`.

use copra_testing::Launch;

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

#[test]
fn a_frame_may_be_in_any_of_the_games_atlases() {
    let atlas = "<plist><dict><key>frames</key><dict><key>dot</key><dict><key>frame</key>\
        <string>{{0,0},{4,4}}</string><key>offset</key><string>{0,0}</string><key>rotated</key><false/>\
        <key>sourceSize</key><string>{4,4}</string></dict></dict><key>metadata</key><dict>\
        <key>format</key><integer>2</integer><key>textureFileName</key><string>a.png</string></dict></dict></plist>";
    let sprite = "components = [{ type = 'sprite', frame = 'dot' }]";
    let checked = (Launch::command(["check", "hello"]).set("assets.folders=['.']"))
        .file("a.png", copra_testing::Picture::from_fn(4, 4, |_, _| [255; 4]).to_png())
        .file("a.plist", atlas)
        .file("a@2x.plist", atlas)
        .file("a.toml", format!("format = 1\n[[nodes]]\n{sprite}"))
        .file("b.toml", format!("format = 1\n[[nodes]]\n{}", sprite.replace("dot", "dash")))
        .file("prefab.toml", format!("format = 1\n{sprite}"))
        .finish();
    checked.failed_with(&["b.toml:3: sprite: no frame \"dash\""]);
    assert!(!checked.stderr.contains("warning"), "{}", checked.stderr);
    assert_has(&checked.stdout, &["1 problem in 2 scenes, 1 prefab"]);
}
