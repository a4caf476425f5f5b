//! An editor's and a scripting plugin's needs, met through the SDK.

use copra_testing::{Launch, json};

use crate::{assert_has, scene};

fn toolbox(nodes: &str) -> Launch {
    let launch = Launch::scene(&scene(nodes)).example_plugin("toolbox");
    let launch = launch.file("walker.script", "var pace 1\nadd pace to position.x");
    launch.file("aaa.script", "var turn 3\nadd turn to rotation").set("toolbox.scripts=['walker']")
}

#[test]
fn a_script_is_a_component_type_like_any_other() {
    let nodes = "{ name = 'a', components = [{ type = 'walker' }] }, { name = 'b', components = [{ type = 'walker', pace = 5 }] }";
    let mut game = toolbox(nodes).start();
    assert_eq!([game.step(3).position("a")[0], game.position("b")[0]], [4.0, 20.0]);
    game.run("a", json!({ "type": "tween", "duration": 0.5, "property": "walker.pace", "to": 0 }));
    assert_eq!(game.step(31).number("a", "walker.pace"), 0.0);

    // One that comes later, and sorts before every other.
    game.emit("", "compile", json!("aaa")).step(2);
    game.spawn("", json!({ "name": "c", "components": [{ "type": "aaa" }] }));
    assert_eq!([game.step(4).number("c", "rotation"), game.position("b")[0]], [12.0, 205.0]);
    let wrong = game
        .try_request(&json!({ "type": "set", "node": "c", "property": "aaa.tunr", "value": 1 }));
    assert_has(&wrong.unwrap_err(), &["did you mean \"turn\""]);
}

#[test]
fn a_scripts_keys_and_its_name_are_checked() {
    let misspelt = toolbox("{ components = [{ type = 'walker', paec = 2 }] }").frames(0);
    misspelt.failed_with(&["scene.toml:4", "did you mean \"pace\""]);
    for (name, why) in
        [("sprite", "already"), ("walker", "already"), ("size", "a key of every node")]
    {
        let launch = toolbox("").file(&format!("{name}.script"), "");
        launch.set(&format!("toolbox.scripts=['walker', '{name}']")).frames(0).failed_with(&[why]);
    }
}

#[test]
fn an_editor_can_list_pick_change_and_save() {
    let nodes = "{ name = 'a', position = [50, 50], components = [{ type = 'label', text = 'wide' }, { type = 'walker', pace = 0.25 }] }";
    let mut game = toolbox(nodes).start();
    let saved = std::fs::read(game.click([50.0, 50.0]).folder().join("edited.toml")).unwrap();
    let mut game = toolbox("").file("scene.toml", saved).start();
    assert_eq!([game.number("a", "label.font_size"), game.number("a", "walker.pace")], [48.0, 0.5]);
}
