//! The window, the menus, the tabs and the start screen.

use copra_testing::{Value, json};

use crate::harness::{Driver, SIZE};

const SCENE: &str = "format = 1\n\n[[nodes]]\nname = \"hero\"\n";

fn window(editor: &mut Driver) -> Value {
    editor.request(json!({ "type": "window" }))
}

fn active_file(editor: &mut Driver) -> Value {
    let documents = editor.request(json!({ "type": "documents" }));
    documents
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["active"] == true)
        .map_or(Value::Null, |it| it["file"].clone())
}

#[test]
fn a_command_can_be_given_by_menu_by_palette_and_by_shortcut() {
    let mut editor = Driver::scene(SCENE);
    editor.set("hero", "z", json!(1)).click("Menus/Edit").shot("edit-menu").click("Undo");
    assert_eq!(editor.text(), SCENE);
    editor.press("ctrl+shift+p").shot("palette").type_text("redo").press("enter");
    assert_eq!(editor.get("hero", "z"), 1);
    assert!(!editor.has("Search commands"));

    // On AZERTY, Z is where a US keyboard has W.
    editor.session.input(json!({ "type": "key_layout", "key": "w", "logical": "z", "name": "Z" }));
    assert_eq!(editor.press("ctrl+w").text(), SCENE);
}

#[test]
fn no_two_commands_share_a_title_or_a_shortcut() {
    let commands = Driver::scene(SCENE).request(json!({ "type": "commands" }));
    let mut seen = std::collections::HashSet::new();
    for command in commands.as_array().unwrap() {
        let keys =
            command["keys"].as_array().unwrap().iter().map(|keys| format!("the shortcut {keys}"));
        for name in keys.chain([command["title"].to_string()]) {
            assert!(seen.insert(name.clone()), "{name} is taken twice");
        }
    }
    assert!(seen.contains("\"Save\""));
}

#[test]
fn each_tab_keeps_its_selection_and_asks_before_losing_edits() {
    let mut editor = Driver::project(&[("a.toml", SCENE), ("b.toml", SCENE)]);
    editor.open("a.toml").select(&["hero"]).set("hero", "z", json!(2));
    editor.press("ctrl+p").type_text("b.toml").press("enter");
    assert_eq!(active_file(&mut editor), "b.toml");
    assert_eq!(editor.request(json!({ "type": "selection" })), json!([]));
    editor.click("Documents/a.toml");
    assert_eq!(editor.request(json!({ "type": "selection" })), json!(["@1"]));

    editor.click("Close a.toml").shot("unsaved").click("Cancel");
    assert_eq!(active_file(&mut editor), "a.toml");
    editor.press("ctrl+w").click("Discard");
    assert_eq!(
        (active_file(&mut editor), editor.read("a.toml")),
        (json!("b.toml"), SCENE.to_owned())
    );
}

#[test]
fn closing_the_window_with_unsaved_work_asks_first() {
    let mut editor = Driver::scene(SCENE);
    editor.set("hero", "z", json!(2));
    assert_eq!(window(&mut editor)["title"], "scene.toml* – project – Copra");
    editor.session.input(json!({ "type": "close" }));
    let save = editor.settle().centre("Save your changes?/Save");
    editor.move_to(save).session.tap("mouse_left");
    assert!(editor.read("scene.toml").contains("z = 2"));
    assert!(editor.session.try_request(&json!({ "type": "step", "frames": 5 })).is_err());
}

#[test]
fn the_layout_the_tabs_and_the_project_are_remembered() {
    let mut editor = Driver::project(&[("a.toml", SCENE), ("b.toml", SCENE)]);
    let (edge, width) = (editor.centre("Left panels' edge"), editor.rect("Tree/hero")[2]);
    editor.drag_between(edge, [edge[0] + 100.0, edge[1]]).open("b.toml").click("Lock hero");
    copra_testing::assert_near(editor.rect("Tree/hero")[2], width + 100.0, 1.0);
    let first = editor.session.finish();

    let mut editor = Driver::start(Driver::launch(&[]).with_data_of(&first));
    editor.shot("start").click("Start/project");
    assert_eq!(active_file(&mut editor), "b.toml");
    copra_testing::assert_near(editor.rect("Tree/hero")[2], width + 100.0, 1.0);
    let commands = editor.select(&["hero"]).request(json!({ "type": "commands" }));
    assert!(
        commands
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["title"] == "Lock" && it["checked"] == true)
    );
}

#[test]
fn the_start_screen_makes_a_project_and_tells_why_it_cannot() {
    let mut editor = Driver::start(Driver::launch(&[]).file("taken/notes.txt", ""));
    editor
        .click("New Project…")
        .click("JavaScript")
        .fill("Project name", "taken")
        .shot("new-project");
    let is_reason = |widget: &Value| {
        widget["role"] == "label" && widget["label"].as_str().unwrap().contains("taken")
    };
    assert!(editor.widgets().iter().any(is_reason));
    editor.fill("Project name", "pong");
    assert!(editor.session.folder().join("pong/config.toml").is_file());
    assert!(window(&mut editor)["title"].as_str().unwrap().ends_with("pong – Copra"));
    editor.shot("new-game");

    editor
        .command("Close Project")
        .click("Open Project…")
        .click("Open a project/pong")
        .click("Open");
    assert!(editor.has("Add Node"));
}

#[test]
fn a_scene_file_opens_in_the_project_around_it() {
    let launch = Driver::launch(&["project/levels/one.toml"]).file("project/config.toml", "");
    let mut editor = Driver::start(launch.file("project/levels/one.toml", SCENE));
    assert_eq!(active_file(&mut editor), "levels/one.toml");
}

#[test]
fn chinese_is_composed_and_shown() {
    let mut editor = Driver::scene(SCENE);
    editor.select(&["hero"]).click("Inspector/Name").press("ctrl+a");
    assert!(!window(&mut editor)["input_method"].is_null());
    editor.session.input(json!({ "type": "preedit", "text": "yi", "cursor": [2, 2] }));
    assert_eq!(editor.settle().value("Inspector/Name"), "yi");
    editor.session.input(json!({ "type": "preedit", "text": "", "cursor": null }));
    editor.type_text("一").press("enter");
    assert_eq!(editor.get("@1", "name"), "一");

    // A missing glyph's box would look the same for both.
    let [x, y, _, height] = editor.rect("Inspector/Name").map(|length| length as u32);
    let glyph = |editor: &mut Driver| {
        let picture = editor.picture();
        (0..height * 24).map(|at| picture.pixel(x + at % 24, y + at / 24)).collect::<Vec<_>>()
    };
    let first = glyph(&mut editor);
    assert_ne!(first, glyph(editor.set("@1", "name", json!("龍"))));
}

#[test]
fn a_dense_screen_has_the_same_layout_in_more_pixels() {
    let mut editor = Driver::scene(SCENE);
    let before = editor.rect("Background");
    editor
        .session
        .input(json!({ "type": "scale_factor", "factor": 2.0 }))
        .resize(2 * SIZE[0] as u32, 2 * SIZE[1] as u32);
    let after = editor.settle().shot("dense").rect("Background");
    (0..4).for_each(|at| copra_testing::assert_near(after[at], before[at], 3.0));

    let [x, y, width, height] = editor.rect("Tree/hero");
    editor.session.click([2.0 * x + width, 2.0 * (SIZE[1] - y) - height]);
    assert_eq!(editor.settle().request(json!({ "type": "selection" })), json!(["@1"]));
}

#[test]
fn an_idle_editor_draws_nothing_new() {
    let mut editor = Driver::scene(SCENE);
    editor.select(&["hero"]).session.step(60).count("uploaded_bytes");
    assert_eq!(editor.session.step(1).count("uploaded_bytes"), 0.0);
    assert_eq!(window(&mut editor)["sleep_when_idle"], true);
}

#[test]
#[cfg(target_os = "linux")]
fn a_real_window_takes_the_mouse_and_the_keys() {
    use std::time::{Duration, Instant};

    let screen = copra_testing::Xvfb::start();
    let launch = copra_testing::Launch::command(["edit", "project"]).screen(&screen);
    let launch = launch.set("window.size=[1000, 700]").file("project/scene.toml", SCENE);
    let mut editor = Driver::attach(launch.start());
    let point = editor.settle().centre("Tree/hero").map(|along| along.to_string());
    let window = screen.try_xdotool(&["search", "--sync", "--name", "Copra"]).unwrap();
    screen.xdotool(&[
        "windowfocus",
        &window,
        "mousemove",
        "--window",
        &window,
        &point[0],
        &point[1],
    ]);
    screen.xdotool(&["click", "1", "key", "F2", "type", "--delay", "0", "knight"]);
    screen.xdotool(&["key", "Return", "ctrl+s"]);
    let deadline = Instant::now() + Duration::from_secs(60);
    while !editor.settle().read("scene.toml").contains("knight") {
        assert!(Instant::now() < deadline, "{}", editor.text());
    }
    assert_eq!(editor.read("scene.toml"), SCENE.replace("hero", "knight"));
}
