//! The tree of nodes.

use copra_testing::json;

use crate::harness::Driver;

const SCENE: &str = r#"format = 1

[[nodes]]
name = "world"
position = [100, 0]
scale = 2

[[nodes.children]]
name = "rock"

[[nodes]]
name = "hero"
position = [140, 60]
components = [{ type = "label", text = "Hi" }]

[[nodes]]
name = "door"
position = [200, 60]
"#;

/// The names in order, each after a dot for each level below the first.
fn outline(editor: &mut Driver) -> String {
    let nodes = editor.request(json!({ "type": "nodes" }));
    let name = |node: &copra_testing::Value| {
        ".".repeat(node["depth"].as_u64().unwrap() as usize - 1) + node["name"].as_str().unwrap()
    };
    nodes.as_array().unwrap()[1..].iter().map(name).collect::<Vec<_>>().join(" ")
}

fn selection(editor: &mut Driver) -> copra_testing::Value {
    editor.request(json!({ "type": "selection" }))
}

#[test]
fn nodes_are_selected_by_clicks_and_keys_and_found_by_search() {
    let mut editor = Driver::scene(SCENE);
    editor.click("Tree/rock").click_with("left_shift", "Tree/door");
    assert_eq!(selection(&mut editor), json!(["@2", "@3", "@4"]));
    editor.click_with(
        if cfg!(target_os = "macos") { "left_super" } else { "left_control" },
        "Tree/hero",
    );
    assert_eq!(selection(&mut editor), json!(["@2", "@4"]));
    editor.press("up").press("up").press("left").press("left");
    assert_eq!(selection(&mut editor), json!(["@1"]));
    assert!(!editor.has("Tree/rock"));

    editor.press("ctrl+f").type_text("ROC");
    assert!(editor.has("Tree/rock") && editor.has("Tree/world") && !editor.has("Tree/hero"));
    editor.press("ctrl+a").type_text("label");
    assert!(editor.has("Tree/hero") && !editor.has("Tree/world"));
}

#[test]
fn dragging_reorders_and_reparents_and_keeps_a_node_in_its_place() {
    let mut editor = Driver::scene(SCENE);
    let ([x, y, ..], door) = (editor.rect("Tree/world"), editor.centre("Tree/door"));
    editor.drag_between(door, [x + 100.0, y + 2.0]);
    assert_eq!(outline(&mut editor), "door world .rock hero");

    editor.drag("Tree/hero", "Tree/world");
    assert_eq!(outline(&mut editor), "door world .rock .hero");
    assert_eq!(
        (editor.get("world/hero", "position"), editor.get("world/hero", "scale")),
        (json!([20, 30]), json!([0.5, 0.5]))
    );
    editor.drag("Tree/world", "Tree/rock");
    assert_eq!(outline(&mut editor), "door world .rock .hero");
    assert_eq!(editor.press("ctrl+z").press("ctrl+z").text(), SCENE);
}

#[test]
fn nodes_are_renamed_copied_duplicated_and_deleted() {
    let mut editor = Driver::scene(SCENE);
    editor.double_click("Tree/hero").type_text("knight").press("enter");
    editor.press("f2").type_text("nobody").press("escape");
    assert_eq!(outline(&mut editor), "world .rock knight door");

    editor.press("ctrl+x").click("Tree/rock").press("ctrl+v");
    assert_eq!(outline(&mut editor), "world .rock .knight door");
    assert_eq!(editor.get("world/knight", "label.text"), "Hi");
    editor.press("ctrl+up").right_click("Tree/door").shot("tree-menu").click("Duplicate");
    assert!(outline(&mut editor).starts_with("world .knight .rock door door"));
    editor.press("delete");
    assert_eq!(outline(&mut editor), "world .knight .rock door");
    for _ in 0..6 {
        editor.press("ctrl+z");
    }
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn hiding_a_node_changes_the_picture_and_not_the_file() {
    let mut editor = Driver::scene(
        "format = 1\n[[nodes]]\nname = \"wall\"\nsize = [800, 450]\ncolor = \"#ff0000\"\ncomponents = [{ type = \"color_layer\" }]\n",
    );
    let (before, is_red) = (editor.text(), |pixel| pixel == [255, 0, 0]);
    assert!(editor.picture().count(is_red) > 10_000);
    assert_eq!(editor.click("Hide wall").picture().count(is_red), 0);
    assert_eq!(editor.text(), before);
}

#[test]
fn every_ready_node_loads() {
    let mut editor = Driver::scene("format = 1\n");
    editor.click("Add Node").shot("add-node").click("Label");
    assert_eq!(editor.get("label", "position"), json!([400, 225]));
    let commands = editor.request(json!({ "type": "commands" }));
    let is_ready = |command: &&copra_testing::Value| {
        command["menu"] == "Node" && command["title"].as_str().unwrap().starts_with("Add ")
    };
    for command in commands.as_array().unwrap().iter().filter(is_ready) {
        editor.select(&[]).command(command["title"].as_str().unwrap());
    }
    assert!(outline(&mut editor).contains("label_2"));
    editor.shot("ready-nodes").command("Save");
    let checked = copra_testing::Launch::run(editor.path("scene.toml")).frames(2);
    assert_eq!(checked.status, Some(0), "{}", checked.stderr);
}

#[test]
fn a_selection_becomes_a_prefab_in_one_step() {
    let mut editor = Driver::scene(SCENE);
    editor
        .select(&["hero", "door"])
        .command("Make Prefab…")
        .shot("make-prefab")
        .fill("Prefab file", "parts/gate");
    assert_eq!(editor.get("group", "position"), json!([140, 60]));
    assert!(
        editor.text().contains("prefab = \"parts/gate.toml\"") && !editor.text().contains("door")
    );
    editor.command("Open Prefab");
    assert_eq!(editor.get("door", "position"), json!([60, 0]));
    assert_eq!(editor.open("scene.toml").press("ctrl+z").text(), SCENE);
}

#[test]
fn only_the_rows_in_view_of_a_long_tree_are_laid_out() {
    let nodes: String =
        (0..10_000).map(|index| format!("[[nodes]]\nname = \"n{index}\"\n")).collect();
    let mut editor = Driver::scene(&format!("format = 1\n{nodes}"));
    assert!(editor.select(&["n9000"]).has("Tree/n9000"));
    assert!(editor.widgets().iter().filter(|widget| widget["role"] == "tree item").count() < 40);
}

#[test]
fn a_file_is_dropped_on_a_row_and_on_a_field() {
    let dot = copra_testing::Picture::from_fn(4, 4, |_, _| [255; 4]).to_png();
    let launch = Driver::launch(&["project"]).file("project/scene.toml", SCENE);
    let launch = launch.file("project/assets/dot.png", &dot).file("project/assets/spot.png", &dot);
    let mut editor = Driver::start(launch);
    editor.fill("Search assets", ".png").drag("Assets/dot.png", "Tree/door");
    assert_eq!(editor.get("door/dot", "sprite.image"), "assets/dot.png");
    editor.drag("Assets/spot.png", "Sprite/Image");
    assert_eq!(editor.get("door/dot", "sprite.image"), "assets/spot.png");
}

#[test]
fn a_part_of_an_instance_is_refused_children_with_the_reason() {
    let scene =
        "format = 1\nnodes = [{ name = 'chest', prefab = 'chest.toml' }, { name = 'gem' }]\n";
    let config = "[game]\nscene = 'scene.toml'\n";
    let prefab = "format = 1\nchildren = [{ name = 'lid' }]\n";
    let mut editor =
        Driver::project(&[("config.toml", config), ("scene.toml", scene), ("chest.toml", prefab)]);
    let reason = "\"lid\" is part of the prefab chest.toml; open that to give it children";
    let refusal = json!([{ "text": reason, "error": true }]);
    editor.select(&["chest/lid"]).command("Add Label");
    assert_eq!(editor.request(json!({ "type": "notices" })), refusal);
    editor.drag("Tree/gem", "Tree/lid");
    assert_eq!(editor.request(json!({ "type": "notices" })), refusal);
    assert_eq!(editor.text(), scene);
}
