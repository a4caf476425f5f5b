//! The inspector and its fields.

use copra_testing::json;

use crate::harness::Driver;

const SCENE: &str = r#"format = 1

[[nodes]]
name = "hero"
position = [100, 50] # By the door.
components = [{ type = "label", text = "Hi" }]

[[nodes]]
name = "ghost"
position = [300, 50]
components = [{ type = "label", text = "Boo" }, { type = "haunt", power = 3 }]
"#;

#[test]
fn a_dragged_number_is_previewed_and_then_written_once() {
    let mut editor = Driver::scene(SCENE);
    let [x, y] = editor.select(&["hero"]).centre("Position X");
    editor.hold_between([x, y], [x + 40.0, y]);
    assert_eq!((editor.value("Position X"), editor.text()), (json!(140.0), SCENE.to_owned()));
    assert_eq!(editor.let_go().text(), SCENE.replace("[100, 50]", "[140, 50]"));
    assert_eq!(editor.press("ctrl+z").text(), SCENE);
    assert_eq!(editor.hold_between([x, y], [x + 40.0, y]).press("escape").let_go().text(), SCENE);
}

#[test]
fn fields_are_typed_in_chosen_and_reset() {
    let mut editor = Driver::scene(SCENE);
    editor
        .select(&["hero"])
        .click("Position X")
        .type_text("800 / 2")
        .press("tab")
        .type_text("7")
        .press("enter");
    assert_eq!(editor.get("hero", "position"), json!([400, 7]));
    editor.fill("Opacity", "999").fill("Rotation", "north");
    assert!(!editor.text().contains("opacity") && !editor.text().contains("rotation"));

    editor
        .fill("Node/Color", "f80")
        .click("Label/Bold")
        .click("Label/Align")
        .click("Choices/right");
    let got = ["color", "label.bold", "label.align"].map(|property| editor.get("hero", property));
    assert_eq!(got, [json!([255, 136, 0]), json!(true), json!("right")]);
    assert!(editor.text().contains("color = \"#ff8800\""));
    editor.shot("inspector").click("Node/Reset Color").click("Reset Bold").click("Reset Align");
    assert_eq!(editor.text(), SCENE.replace("[100, 50]", "[400, 7]"));

    editor.click("Label/Text").press("ctrl+a").type_text("Hel").type_text("lo").click("Tree/ghost");
    assert_eq!(editor.get("hero", "label.text"), "Hello");
    assert_eq!(editor.press("ctrl+z").get("hero", "label.text"), "Hi");

    // What is typed goes to the node that it was typed for.
    editor.click("Rotation").type_text("45").click("Tree/hero");
    assert_eq!(
        [editor.get("ghost", "rotation").as_f64(), editor.get("hero", "rotation").as_f64()],
        [Some(45.0), Some(0.0)]
    );
}

#[test]
fn a_colour_is_picked_in_one_step() {
    let mut editor = Driver::scene(SCENE);
    let [x, y, width, height] =
        editor.select(&["hero"]).click("Node/Pick Color").rect("Colour picker/Shade");
    editor
        .drag_between([x + width * 0.5, y + height * 0.5], [x + width * 0.8, y + height * 0.4])
        .shot("colour");
    assert!(editor.text().contains("color = \"#") && !editor.text().contains("#ffffff"));
    assert_eq!(editor.command("Undo").text(), SCENE);
}

#[test]
fn many_nodes_are_edited_at_once() {
    let mut editor = Driver::scene(SCENE);
    editor.select(&["hero", "ghost"]).shot("many");
    assert_eq!(
        (editor.value("Position X"), editor.value("Position Y")),
        (json!(null), json!(50.0))
    );
    editor.fill("Position Y", "80").fill("Label/Font Size", "12");
    assert_eq!(
        (editor.get("hero", "position"), editor.get("ghost", "position")),
        (json!([100, 80]), json!([300, 80]))
    );
    assert_eq!(editor.text().matches("font_size = 12").count(), 2);
    assert_eq!(editor.command("Undo").command("Undo").text(), SCENE);
}

#[test]
fn components_are_added_moved_and_removed_and_a_missing_one_is_kept() {
    let mut editor = Driver::scene(SCENE);
    let types =
        |editor: &mut Driver| editor.request(json!({ "type": "nodes" }))[2]["components"].take();
    editor.select(&["ghost"]).click("Expand Label").shot("missing");
    assert!(editor.has("No plugin or script provides \"haunt\". It is kept in the file as it is."));
    assert_eq!(editor.value("Haunt/Power"), "3");

    editor.click("Add Component").shot("add-component").type_text("camera").press("enter");
    editor
        .click("Camera/Options")
        .click("Move Up")
        .click("Label/Options")
        .click("Remove Component");
    assert_eq!(types(&mut editor), json!(["camera", "haunt"]));
    editor.click("Camera/Enabled");
    assert_eq!(
        (editor.get("ghost", "camera.enabled"), editor.get("ghost", "haunt.power")),
        (json!(false), json!(3))
    );
    (0..4).for_each(|_| drop(editor.command("Undo").text()));
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn each_component_that_can_be_added_says_what_it_is_for() {
    let mut editor = Driver::scene("format = 1\n[[nodes]]\nname = 'a'\n");
    editor.select(&["a"]).click("Add Component");
    let mut listed = std::collections::BTreeMap::new();
    for _ in 0..8 {
        let rows =
            editor.widgets().into_iter().filter(|it| it["inside"].to_string().contains("Choices"));
        listed.extend(
            rows.map(|row| (row["label"].as_str().unwrap().to_owned(), row["value"].clone())),
        );
        for _ in 0..10 {
            editor.session.tap("down");
        }
        editor.session.step(30);
    }
    listed.remove("Search components");
    assert_eq!(listed["Button"], "A button with text, a picture or both");
    assert!(listed.contains_key("Translate") && !listed.contains_key("Control Part"));
    listed.retain(|_, description| description.as_str().is_none_or(str::is_empty));
    assert!(listed.is_empty(), "{listed:?}");
}

#[test]
fn lists_and_tables_are_edited_in_rows_of_their_own() {
    let mut editor = Driver::scene(
        "format = 1\n[[nodes]]\nname = \"art\"\ncomponents = [{ type = \"draw\" }]\n",
    );
    editor
        .select(&["art"])
        .click("Expand Node")
        .click("Add to Shapes")
        .click("Shapes 1")
        .click("Choices/dot");
    editor
        .fill("Shapes 1 Radius", "9")
        .click("Add to Shapes")
        .fill("Shapes 2 Radius", "4")
        .shot("lists");
    editor.click("Remove Shapes 1");
    let shapes = editor.get("art", "draw.shapes");
    assert_eq!(
        (&shapes[0]["type"], &shapes[0]["radius"], &shapes[1]),
        (&json!("dot"), &json!(4), &json!(null))
    );

    editor
        .click("Expand More")
        .click("Add to Actions")
        .click("Actions 1")
        .type_text("rotate_by")
        .press("enter");
    editor.fill("Actions 1 By", "90");
    assert_eq!(
        editor.get("art", "actions"),
        json!([{ "type": "rotate_by", "duration": 1, "by": 90 }])
    );
    assert_eq!(editor.request(json!({ "type": "problems" })), json!([]));
}

#[test]
fn files_frames_and_nodes_are_picked() {
    let mut editor = Driver::sample("shooter");
    let node = json!({ "name": "new", "components": [{ "type": "sprite" }, { "type": "camera" }] });
    editor
        .open("assets/scenes/title.toml")
        .session
        .spawn("", json!({ "name": "target" }))
        .spawn("", node);
    editor
        .select(&["new"])
        .click("Choose Image")
        .type_text("sprites.png")
        .shot("files")
        .press("enter");
    assert_eq!(editor.get("new", "sprite.image"), "../images/sprites.png");
    editor.click("Choose Frame").press("down").press("enter");
    assert!(
        editor.get("new", "sprite.frame").as_str().unwrap().starts_with("../images/sprites.plist#")
    );
    assert_eq!(editor.get("new", "sprite.image"), "");

    editor.drag("Tree/target", "Camera/Follow");
    assert_eq!(editor.get("new", "camera.follow"), "target");
    editor.click("Choose Follow").click("None");
    assert!(!editor.text().contains("follow"));
}

#[test]
fn an_override_is_marked_and_can_be_reverted_or_applied() {
    let scene = "format = 1\n[[nodes]]\nname = \"sign\"\nprefab = \"sign.toml\"\n";
    let prefab = "format = 1\nchildren = [{ name = \"words\", components = [{ type = \"label\", font_size = 30 }] }]\n";
    let mut editor = Driver::project(&[("scene.toml", scene), ("sign.toml", prefab)]);
    editor.select(&["sign/words"]);
    assert!(editor.value("Font Size") == 30.0 && !editor.has("Revert Font Size"));
    editor.fill("Font Size", "40").fill("Rotation", "5").shot("override").click("Revert Rotation");
    assert!(
        editor.text().contains("\"words/label.font_size\" = 40")
            && !editor.text().contains("rotation")
    );

    editor.fill("Z", "2").select(&["sign"]).shot("overrides").click("Overrides/Revert words/z");
    assert!(editor.has("Overrides/Apply words/label.font_size") && !editor.text().contains("/z"));
    editor
        .select(&["sign/words"])
        .right_click("Font Size:")
        .click("Apply to Prefab")
        .command("Save All");
    assert_eq!(
        (editor.read("scene.toml"), editor.read("sign.toml")),
        (scene.to_owned(), prefab.replace("30", "40"))
    );
}

#[test]
fn an_instance_s_own_keys_override_the_prefab_but_its_position_does_not() {
    let scene = "format = 1\n[[nodes]]\nname = 'sign'\nprefab = 'sign.toml'\nposition = [5, 6]\n";
    let prefab = "format = 1\nname = 'sign'\n";
    let mut editor = Driver::project(&[("scene.toml", scene), ("sign.toml", prefab)]);
    editor.select(&["sign"]).fill("Rotation", "5");
    assert!(editor.has("Revert Rotation") && editor.has("Reset Position"));
    editor.click("Overrides/Apply rotation").command("Save All");
    assert_eq!(editor.read("scene.toml"), scene);
    assert_eq!(editor.read("sign.toml"), format!("{prefab}rotation = 5\n"));
}

#[test]
fn a_script_s_component_shows_with_its_range_and_a_scene_has_its_own_keys() {
    let script = "import { Component, component, property } from \"copra\";\n@component(\"engine\")\nexport class Engine extends Component {\n  /** How fast. */\n  @property({ min: 0, max: 10 }) topSpeed = 3;\n}\n";
    let scene = "format = 1\n[[nodes]]\nname = \"car\"\ncomponents = [{ type = \"engine\" }]\n";
    let mut editor =
        Driver::project(&[("config.toml", ""), ("scene.toml", scene), ("scripts/main.ts", script)]);
    editor.fill("Background", "#102030");
    assert!(editor.text().contains("background = \"#102030\""));
    assert_eq!(editor.select(&["car"]).value("Engine/Top Speed"), 3.0);
    let label = editor.centre("Top Speed:");
    editor.move_to(label).session.step(60);
    assert!(editor.shot("tooltip").has("How fast."));
    assert_eq!(editor.fill("Top Speed", "50").get("car", "engine.top_speed"), 10);
}
