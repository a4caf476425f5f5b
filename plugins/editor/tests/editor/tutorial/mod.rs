//! Follows docs/editor-tutorial.md, from `copra new` to a bundle. This makes its pictures again:
//!
//! ```sh
//! COPRA_SHOTS=$PWD/docs/images cargo test -p copra-plugin-editor --test editor tutorial
//! ```

mod desktop;

use std::fs;
use std::path::Path;

use copra_testing::{Launch, Session, assert_near, json};
use desktop::Desktop;

const TUTORIAL: &str = include_str!("../../../../../docs/editor-tutorial.md");

fn add_component(desktop: &mut Desktop, title: &str) {
    // The list is made when it opens, which may be before a new script has been loaded.
    desktop.until(title, |desktop| {
        desktop.click("Add Component").type_in("Search components", title);
        let is_listed = desktop.editor.has(&format!("Choices/{title}"));
        desktop.press(if is_listed { "Return" } else { "Escape" });
        is_listed
    });
}

fn drag_into_scene(desktop: &mut Desktop, label: &str, point: [i32; 2]) {
    let point = desktop.in_scene(point);
    desktop.drag(label, point);
}

fn rename(desktop: &mut Desktop, name: &str) {
    desktop.press("F2").type_in("New name", name).press("Return");
}

fn clear_the_way(desktop: &mut Desktop, project: &Path) {
    desktop.pull("Assets' edge", [0.0, 170.0]);
    for file in ["Assets/tests", "Assets/bricks.ts"] {
        desktop.click(file).press("Delete").click("Delete");
    }
    let script = TUTORIAL.split("```ts\n").nth(1).unwrap().split("```").next().unwrap();
    fs::write(project.join("scripts/catch.ts"), script).unwrap();

    desktop.click("Menus/File").click("New").click("New Scene…");
    desktop.type_in("File name", "level").press("Return");
    desktop.fill("Scene Settings/Background", "#1b2348");
}

fn make_the_ground_and_the_score(desktop: &mut Desktop) {
    desktop.click("Add Node").click("Rectangle");
    rename(desktop, "ground");
    desktop.fill("Node/Color", "#3f9b6d").press("t");
    drag_into_scene(desktop, "Size Bottom Left", [0, 0]);
    drag_into_scene(desktop, "Size Top Right", [800, 30]);

    desktop.click("Tree/level").click("Add Node").click("Label");
    rename(desktop, "score");
    desktop.click("Label/Text").type_in("Label/Text", "Score 0");
    desktop.fill("Label/Font Size", "28").press("w");
    drag_into_scene(desktop, "Move Both", [90, 415]);
}

fn make_the_paddle(desktop: &mut Desktop) {
    drag_into_scene(desktop, "Assets/paddle.png", [400, 50]);
    desktop.click("Expand Sprite");
    add_component(desktop, "Paddle");
    add_component(desktop, "Catcher");
    let field = desktop.centre("Catcher/Label");
    desktop.drag("Tree/score", field).shot("editor-tutorial-paddle");
}

fn make_the_drops(desktop: &mut Desktop) {
    drag_into_scene(desktop, "Assets/ball.png", [200, 250]);
    rename(desktop, "drop");
    add_component(desktop, "Drop");
    desktop.click("Menus/Node").click("Make Prefab…").click("Make a prefab/Make Prefab");
    for point in [[400, 370], [600, 330]] {
        desktop.press("ctrl+d");
        drag_into_scene(desktop, "Move Both", point);
    }
    desktop.press("r").pull("Scale Both", [45.0, 45.0]);
    desktop.fill("Node/Color", "#ffd040").fill("Drop/Points", "5").press("ctrl+s");
    desktop.shot("editor-tutorial-prefab");
}

fn play(desktop: &mut Desktop) {
    desktop.press("ctrl+comma").click("Choose First Scene").click("Choices/level.toml");
    desktop.fill("Project Settings/Title", "Catch the Drops").click("Close window");

    desktop.press("F5").focus("^Catch the Drops$").move_to([600.0, 300.0]);
    let request = json!({ "type": "get", "node": "score", "property": "label.text" });
    desktop.until("a score", |desktop| {
        desktop.editor.request(json!({ "type": "game", "request": request })) != "Score 0"
    });
    let console = desktop.focus("Copra$").press("F8").editor.request(json!({ "type": "console" }));
    assert!(console.as_array().unwrap().iter().all(|it| it["level"] != "error"), "{console}");
    // A machine without a sound card leaves a warning there, which the picture is better without.
    desktop.click("Clear the console").click("Toolbar/Rewind");
    desktop.click("Game/drop_3").shot("editor-tutorial-rewind");
    let status = desktop.editor.request(json!({ "type": "play_status" }));
    assert_eq!((&status["state"], &status["failure"]), (&json!("rewound"), &json!(null)));
}

/// Moves the paddle under a drop, and gives the score once that has been caught.
fn catch(game: &mut Session, drop: &str) -> u32 {
    let score = |game: &mut Session| {
        let text = game.get("score", "label.text");
        text.as_str().unwrap().strip_prefix("Score ").unwrap().parse().unwrap()
    };
    let (before, [x, _]) = (score(game), game.position(drop));
    game.mouse([x, 100.0]).step_until(100, |game| score(game.step(3)) > before);
    score(game)
}

#[test]
fn a_game_is_made_with_the_mouse_and_the_keys_and_its_bundle_plays() {
    let made = Launch::command(["new", "catch", "--language", "ts"]).finish().succeeded();
    let project = made.folder.path().join("catch");
    let mut desktop = Desktop::start(Launch::command(["edit"]).arg(&project));
    clear_the_way(&mut desktop, &project);
    make_the_ground_and_the_score(&mut desktop);
    make_the_paddle(&mut desktop);
    make_the_drops(&mut desktop);
    play(&mut desktop);
    desktop.press("ctrl+e").click("Export/Export");
    let bundle = project.canonicalize().unwrap().join("export/catch.copra");
    desktop.widget(&format!("Wrote {}", bundle.display()));
    desktop.editor.session.finish().succeeded();

    let level = fs::read_to_string(project.join("assets/level.toml")).unwrap();
    assert_eq!(level.matches("prefab = \"prefabs/drop.toml\"").count(), 3, "{level}");
    let launch = Launch::run("catch.copra").file("catch.copra", fs::read(bundle).unwrap());
    drop(made);
    let mut game = launch.start();
    assert_eq!(game.request(&json!({ "type": "window" }))["title"], "Catch the Drops");
    // A drag is as exact as a pixel, and snapping draws it a few more.
    let places = [("score", [90.0, 415.0]), ("paddle", [400.0, 50.0]), ("drop_3", [600.0, 330.0])];
    for (node, [x, y]) in places {
        assert_near(game.position(node)[0], x, 12.0);
        assert_near(game.position(node)[1], y, 12.0);
    }
    assert!(game.number("drop_3", "scale.x") > 1.4);
    let picture = game.screenshot();
    assert_eq!([picture.at(2, 2), picture.at(797, 10)], [[0x3f, 0x9b, 0x6d]; 2]);
    assert_eq!(picture.at(700, 200), [0x1b, 0x23, 0x48]);
    assert_eq!([catch(&mut game, "drop"), catch(&mut game, "drop_3")], [1, 6]);
    game.finish().succeeded();
}
