//! Gizmos, commands and panels from a plugin in Rust and from scripts.

use copra_testing::{Launch, json};

use crate::harness::Driver;
use crate::view::{look, pull};

const CONFIG: &str = "[game]\nscene = 'assets/main.toml'\n";

fn has_notice(editor: &mut Driver, words: &str) -> bool {
    editor.request(json!({ "type": "notices" })).to_string().contains(words)
}

#[test]
fn the_templates_gizmos_panel_and_commands_work() {
    let scene = include_str!("../../../../host/templates/editor/demo/scene.toml");
    let launch = Driver::launch(&["project"]).example_plugin("patrols");
    let mut editor = Driver::start(
        launch.file("project/config.toml", CONFIG).file("project/assets/main.toml", scene),
    );
    look(&mut editor, [320, 180], 1.0);
    editor.press("ctrl+shift+r");
    assert!(has_notice(&mut editor, "select a node that has a patrol"));

    editor
        .select(&["guard"])
        .press("q")
        .click("Tools")
        .fill("Count", "4")
        .click("Make Round Route");
    assert_eq!(
        editor.get("guard", "patrol.route"),
        json!([[100, 0], [0, 100], [-100, 0], [0, -100]])
    );
    pull(&mut editor, "patrol.sight Right", [15, 0]);
    assert_eq!(editor.shot("extension-rust").get("guard", "patrol.sight"), json!(75));

    let before = editor.text();
    assert_eq!(
        editor.command("Add Ring of Posts").text().matches("name = \"post\"\nposition").count(),
        4
    );
    assert_eq!(editor.command("Undo").text(), before);
}

#[test]
fn a_game_in_rust_offers_its_command_to_the_editor() {
    let scene = "format = 1\nnodes = [{ position = [5, 6] }, {}]\n";
    let mut stage = Launch::example("rows").arg("--edit-mode").file("a.toml", scene).start();
    stage.request(&json!({ "type": "show", "file": "a.toml" }));
    let interface = "copra.editor-extensions/1";
    assert_eq!(
        stage.request(&json!({ "type": "providers", "interface": interface })),
        json!(["Rows"])
    );
    let request = json!({ "command": "Make a Row", "values": { "gap": 10 }, "selection": [1, 2] });
    let call = json!({ "type": "call", "interface": interface, "provider": "Rows", "method": "run", "arguments": [request] });
    let change = stage.request(&call)["changes"][1].take();
    assert_eq!([&change["node"], &change["value"]], [&json!(2), &json!([15.0, 6.0])]);
}

const SCRIPT: &str = r#"
import { Component, component, editorCommand, editorExtension, property, vec2, type SceneEdit } from "copra";

@component("lamp")
export class Lamp extends Component {
  @property({ gizmo: "point" }) bulbOffset = vec2(0, 40);
  @property isLit = true;
  @property({ step: 5, softRange: [0, 200], gizmo: { kind: "radius", center: "bulbOffset", when: ["isLit", true] } })
  lightRange = 50;
}

/** Spreads nodes out. */
@editorExtension("Spread")
export class Spread {
  @property stepSize = 10;

  @editorCommand("Spread Out", "alt+s")
  spread(edit: SceneEdit) {
    edit.selection.forEach((node, place) => edit.set(node, "position", vec2(node.position.x + place * this.stepSize, 100)));
    edit.addComponent(edit.selection[0], { type: "lamp", light_range: 20 });
    edit.notify(`Spread ${edit.selection.length} in ${edit.file}`);
  }

  @editorCommand("Go Wrong")
  fail(edit: SceneEdit) {
    edit.destroy(edit.selection[0]);
    throw new Error("not today");
  }
}
"#;

#[test]
fn a_scripts_gizmos_panel_and_commands_work() {
    let scene = "format = 1\n[[nodes]]\nname = 'a'\n[[nodes]]\nname = 'b'\nposition = [300, 100]\ncomponents = [{ type = 'lamp' }]\n";
    let mut editor = Driver::project(&[
        ("config.toml", CONFIG),
        ("assets/main.toml", scene),
        ("scripts/lamp.ts", SCRIPT),
    ]);
    look(&mut editor, [320, 180], 1.0);
    pull(editor.select(&["b"]).press("q"), "lamp.light_range Top", [0, 20]);
    assert_eq!(editor.get("b", "lamp.light_range"), json!(70));
    assert!(!editor.set("b", "lamp.is_lit", json!(false)).has("lamp.light_range Top"));

    editor.select(&["a", "b"]).click("Tools").fill("Step Size", "25").press("alt+s");
    assert_eq!(
        [editor.get("b", "position"), editor.get("a", "lamp.light_range")],
        [json!([325, 100]), json!(20)]
    );
    assert!(has_notice(editor.shot("extension-script"), "Spread 2 in assets/main.toml"));

    let before = editor.text();
    assert_eq!(editor.command("Go Wrong").text(), before);
    assert!(has_notice(&mut editor, "lamp.ts:27"));
}

#[test]
fn an_extension_cannot_take_a_title_or_a_shortcut_of_the_editors() {
    let script = "import { editorCommand, editorExtension, type SceneEdit } from 'copra';
        @editorExtension('Mine') export class Mine {
          @editorCommand('Quit', 'ctrl+u') run(edit: SceneEdit) { edit.notify('ran mine'); } }";
    let mut editor = Driver::project(&[
        ("config.toml", CONFIG),
        ("assets/main.toml", "format = 1\n"),
        ("scripts/mine.ts", script),
    ]);
    assert!(editor.press("ctrl+u").has("Source/Text") && !has_notice(&mut editor, "ran mine"));
    assert!(has_notice(editor.command("Mine: Quit"), "ran mine"));
}

#[test]
fn a_command_is_listed_once_its_script_is_saved() {
    let script = |title: &str| {
        format!(
            "import {{ editorCommand, editorExtension, type SceneEdit }} from 'copra';
             @editorExtension('Mine') export class Mine {{
               @editorCommand('{title}') run(edit: SceneEdit) {{ edit.notify('ran {title}'); }} }}"
        )
    };
    let mut editor = Driver::project(&[
        ("config.toml", CONFIG),
        ("assets/main.toml", "format = 1\n"),
        ("scripts/mine.ts", &script("Old")),
    ]);
    std::fs::write(editor.path("scripts/mine.ts"), script("Newer")).unwrap();
    let is_listed = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        editor.settle().request(json!({ "type": "commands" })).to_string().contains("Newer")
    };
    assert!((0..600).any(is_listed), "the new command is not listed");
    assert!(has_notice(editor.command("Newer"), "ran Newer"));
}
