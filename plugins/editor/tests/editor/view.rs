//! The scene view, with the mouse and the keys.

use copra_testing::{Value, json};

use crate::harness::{Driver, SIZE};

const HEAD: &str = "format = 1\ndesign_size = [640, 360]\nbackground = '#182030'\n";

/// A box of 40 by 20 about its middle.
pub fn block(name: &str, [x, y]: [i32; 2]) -> String {
    format!(
        "\n[[nodes]]\nname = '{name}'\nposition = [{x}, {y}] # kept\nanchor = [0.5, 0.5]\nsize = [40, 20]\n\
         color = '#e08030'\ncomponents = [{{ type = 'color_layer' }}]\n"
    )
}

fn blocks() -> String {
    [block("a", [100, 100]), block("b", [200, 150]), block("c", [430, 260])].concat()
}

/// A scene with these nodes, shown at one point for each unit.
pub fn open(nodes: &str) -> Driver {
    let mut editor = Driver::scene(&format!("{HEAD}{nodes}"));
    look(&mut editor, [320, 180], 1.0);
    editor
}

pub fn look(editor: &mut Driver, center: [i32; 2], zoom: f64) {
    editor.request(json!({ "type": "view", "center": center, "zoom": zoom }));
    editor.settle();
}

/// Where a point of the scene is in the window.
pub fn at(editor: &mut Driver, [x, y]: [i32; 2]) -> [f64; 2] {
    let view = editor.request(json!({ "type": "view" }));
    let number = |key: &str, place: usize| view[key][place].as_f64().unwrap();
    let zoom = view["zoom"].as_f64().unwrap();
    [
        number("rect", 0) + number("rect", 2) / 2.0 + (f64::from(x) - number("center", 0)) * zoom,
        number("rect", 1) + number("rect", 3) / 2.0 - (f64::from(y) - number("center", 1)) * zoom,
    ]
}

pub fn drag(editor: &mut Driver, from: [i32; 2], to: [i32; 2]) {
    let (from, to) = (at(editor, from), at(editor, to));
    editor.drag_between(from, to);
}

/// Drags a grip by some points, with y up.
pub fn pull(editor: &mut Driver, grip: &str, [x, y]: [i32; 2]) {
    let from = editor.centre(grip);
    editor.drag_between(from, [from[0] + f64::from(x), from[1] - f64::from(y)]);
}

pub fn click(editor: &mut Driver, point: [i32; 2]) -> Value {
    let point = at(editor, point);
    selection(editor.click_at(point))
}

/// The names of the selected nodes.
fn selection(editor: &mut Driver) -> Value {
    let [selected, nodes] =
        ["selection", "nodes"].map(|name| editor.request(json!({ "type": name })));
    let index = |number: &Value| number.as_str().unwrap()[1..].parse::<usize>().unwrap();
    selected.as_array().unwrap().iter().map(|number| nodes[index(number)]["name"].clone()).collect()
}

fn holding<T>(editor: &mut Driver, key: &str, act: impl FnOnce(&mut Driver) -> T) -> T {
    editor.session.key(key, true);
    let result = act(editor);
    editor.session.key(key, false);
    result
}

#[track_caller]
pub fn assert_color(editor: &mut Driver, point: [i32; 2], color: [u8; 3]) {
    let [x, y] = at(editor, point);
    let picture = editor.picture();
    picture.assert_at(x as u32, (SIZE[1] - y) as u32, color);
}

#[test]
fn a_drag_shows_at_once_and_then_changes_one_line_in_one_step() {
    let mut editor = open(&blocks());
    let before = editor.text();
    let (from, to) = (at(&mut editor, [110, 100]), at(&mut editor, [70, 225]));
    editor.hold_between(from, to).settle().shot("view-drag");
    assert_color(&mut editor, [48, 220], [0xe0, 0x80, 0x30]);
    assert_eq!(editor.text(), before);
    editor.let_go();
    assert_eq!(editor.text(), before.replace("[100, 100]", "[60, 225]"));
    assert_eq!(editor.press("ctrl+z").text(), before);

    editor.hold_between(from, to).press("escape").let_go();
    assert_eq!(editor.text(), before);
    assert_color(&mut editor, [48, 220], [0x18, 0x20, 0x30]);
}

#[test]
fn clicks_and_bands_select_but_pass_over_what_is_locked_or_hidden() {
    let mut editor = open(
        &(blocks()
            + &block("over", [110, 100])
            + "\n[[nodes]]\nname = 'spot'\nposition = [500, 50]\n"),
    );
    assert_eq!(click(&mut editor, [105, 105]), json!(["over"]));
    assert_eq!(holding(&mut editor, "left_alt", |it| click(it, [105, 105])), json!(["a"]));
    assert_eq!(holding(&mut editor, "left_shift", |it| click(it, [503, 52])), json!(["a", "spot"]));
    assert_eq!(click(&mut editor, [300, 30]), json!([]));
    drag(&mut editor, [50, 50], [440, 300]);
    assert_eq!(selection(&mut editor), json!(["a", "b", "over"]));

    editor
        .select(&["over"])
        .command("Lock")
        .select(&["b"])
        .command("Hide in the Editor")
        .select(&[]);
    assert_eq!(click(&mut editor, [105, 105]), json!(["a"]));
    assert_eq!(click(&mut editor, [200, 150]), json!([]));
    drag(&mut editor, [50, 50], [460, 300]);
    assert_eq!(selection(&mut editor), json!(["a", "c"]));
}

#[test]
fn a_click_takes_a_whole_instance_and_a_double_click_a_part_of_it() {
    let prefab = "format = 1\n[[children]]\nname = 'lid'\nsize = [40, 20]\ncomponents = [{ type = 'color_layer' }]\n";
    let scene =
        format!("{HEAD}[[nodes]]\nname = 'chest'\nprefab = 'chest.toml'\nposition = [100, 100]\n");
    let config = "[game]\nscene = 'scene.toml'\n";
    let mut editor =
        Driver::project(&[("config.toml", config), ("scene.toml", &scene), ("chest.toml", prefab)]);
    look(&mut editor, [320, 180], 1.0);
    assert_eq!(click(&mut editor, [130, 115]), json!(["chest"]));
    editor.session.step(40).tap("mouse_left").tap("mouse_left");
    assert_eq!(selection(editor.settle()), json!(["lid"]));
    drag(&mut editor, [130, 115], [160, 145]);
    assert_eq!(editor.get("chest/lid", "position"), json!([30, 30]));
    assert!(editor.text().contains("overrides"));
    editor.open("chest.toml").select(&["lid"]).shot("view-prefab");
    assert_eq!(editor.get("lid", "position"), json!([0, 0]));
}

#[test]
fn each_tool_follows_the_pointer_under_a_turned_and_scaled_parent() {
    // The child's x is down the screen, and its y is to the right. Its middle is at [320, 180].
    let parent = "[[nodes]]\nposition = [300, 200]\nrotation = 90\nscale = 2\n";
    let mut editor = open(
        &(parent.to_owned() + &block("a", [10, 10]).replace("[[nodes]]", "[[nodes.children]]")),
    );
    editor.command("Snap to Nodes").select(&["a"]);
    let mut check = |key: &str, grip: &str, by: [i32; 2], wanted: Value| {
        let before = editor.press(key).shot(&format!("view-tool-{key}")).text();
        pull(&mut editor, grip, by);
        for (property, value) in wanted.as_object().unwrap() {
            assert_eq!(&editor.get("a", property), value, "{grip}: {property}");
        }
        assert_eq!(editor.command("Undo").text(), before);
    };
    check("w", "Move X", [30, 12], json!({ "position": [10, 25] }));
    check("e", "Rotate Ring", [-64, -64], json!({ "rotation": 90, "position": [10, 10] }));
    check("r", "Scale X", [0, -32], json!({ "scale": [1.5, 1] }));
    check("t", "Size Top Right", [20, -40], json!({ "size": [60, 30], "position": [20, 15] }));
    check("y", "Anchor Point", [-18, 38], json!({ "anchor": [0, 0], "position": [-10, 0] }));
}

#[test]
fn several_nodes_are_turned_and_resized_as_one() {
    let mut editor = open(&(block("a", [100, 100]) + &block("b", [200, 100])));
    editor.select(&["a", "b"]).press("t").shot("view-several");
    pull(&mut editor, "Size Right", [140, 0]);
    assert_eq!(
        [editor.get("b", "position"), editor.get("b", "size")],
        [json!([320, 100]), json!([80, 20])]
    );
    editor.command("Undo").press("e");
    pull(&mut editor, "Rotate Ring", [64, -64]);
    assert_eq!(
        [editor.get("a", "position"), editor.get("b", "rotation")],
        [json!([150, 150]), json!(90)]
    );
}

#[test]
fn a_drag_snaps_to_other_nodes_and_to_the_grid() {
    let mut editor = open(&blocks());
    let (from, to) = (at(&mut editor, [100, 100]), at(&mut editor, [157, 63]));
    editor.hold_between(from, to).shot("view-snap").let_go();
    assert_eq!(editor.get("a", "position"), json!([160, 63]));
    editor.command("Snap to Nodes").command("Snap to Grid");
    drag(&mut editor, [160, 63], [131, 45]);
    assert_eq!(editor.shot("view-grid").get("a", "position"), json!([128, 48]));
    let control = if cfg!(target_os = "macos") { "left_super" } else { "left_control" };
    holding(&mut editor, control, |it| drag(it, [128, 48], [139, 55]));
    assert_eq!(editor.get("a", "position"), json!([139, 55]));
}

#[test]
fn arrow_keys_nudge_and_a_run_of_them_is_undone_at_once() {
    let mut editor = open(&blocks());
    let before = editor.text();
    click(&mut editor, [100, 100]);
    editor.press("right").press("right").press("shift+down");
    assert_eq!(editor.get("a", "position"), json!([102, 90]));
    assert_eq!(editor.command("Undo").text(), before);
}

#[test]
fn nodes_are_aligned_and_distributed_and_one_alone_aligns_with_the_scene() {
    let mut editor = open(&blocks());
    editor.select(&["a", "b", "c"]).command("Align Top").command("Distribute Horizontally");
    let positions = ["a", "b", "c"].map(|name| editor.get(name, "position"));
    assert_eq!(positions, [100, 265, 430].map(|x| json!([x, 260])));
    assert_eq!(
        editor.select(&["a"]).command("Align Right").get("a", "position"),
        json!([620, 260])
    );
}

#[test]
fn a_pinned_node_moves_by_its_margins_and_follows_the_screens_shape() {
    let pinned =
        block("a", [0, 0]).replace("[{", "[{ type = 'pin', to = 'top_right', margin = 10 }, {");
    let mut editor = open(&format!("policy = 'fixed_height'\n{pinned}"));
    drag(&mut editor, [610, 340], [560, 310]);
    assert!(
        editor.text().contains("margin = 10, margin_right = 60, margin_top = 40 }"),
        "{}",
        editor.text()
    );
    assert!(editor.text().contains("position = [0, 0]"));
    look(editor.command("Screen: Square 1:1").select(&[]).shot("view-square"), [320, 180], 1.0);
    assert_color(&mut editor, [280, 310], [0xe0, 0x80, 0x30]);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_middle_button_pans() {
    let mut editor = open(&blocks());
    let pointer = at(&mut editor, [100, 100]);
    editor.move_to(pointer).session.input(json!({ "type": "wheel", "by": [0, 4] }));
    assert_eq!(editor.settle().request(json!({ "type": "view" }))["zoom"], 2.0);
    assert_eq!(at(&mut editor, [100, 100]), pointer);
    editor.session.key("mouse_middle", true).step(1);
    let moved = [pointer[0] + 50.0, pointer[1] - 30.0];
    editor.move_to(moved).move_to(moved).session.key("mouse_middle", false);
    assert_eq!(at(editor.settle(), [100, 100]), moved);
    editor.select(&["c"]).press("f");
    assert_eq!(editor.request(json!({ "type": "view" }))["center"], json!([430.0, 260.0]));
}

#[test]
fn a_dropped_prefab_lands_under_the_pointer() {
    let files = [
        ("config.toml", "[game]\nscene = 'scene.toml'\n"),
        ("scene.toml", HEAD),
        ("coin.toml", "format = 1\n"),
    ];
    let mut editor = Driver::project(&files);
    look(&mut editor, [320, 180], 1.0);
    let (from, to) = (editor.centre("Assets/coin.toml"), at(&mut editor, [250, 120]));
    editor.drag_between(from, to);
    assert_eq!(editor.get("coin", "position"), json!([250, 120]));
    assert_eq!(selection(&mut editor), json!(["coin"]));
}

#[test]
fn a_level_that_is_larger_than_the_screen_shows_where_its_file_puts_it() {
    let camera = "[[nodes]]\ncomponents = [{ type = 'camera', center = [900, 100], zoom = 2 }]\n";
    let mut editor = open(
        &(camera.to_owned() + &block("far", [900, 100]).replace("[[nodes]]", "[[nodes.children]]")),
    );
    look(&mut editor, [800, 180], 1.0);
    assert_color(&mut editor, [910, 105], [0xe0, 0x80, 0x30]);
    drag(&mut editor, [910, 105], [950, 135]);
    assert_eq!(editor.get("far", "position"), json!([940, 130]));
    pull(editor.select(&["@1"]).press("q").shot("view-camera"), "camera.center", [-50, 0]);
    assert_eq!(editor.get("@1", "camera.center"), json!([850, 100]));
}

#[test]
fn a_selected_node_is_dragged_from_under_a_larger_one_but_a_backdrop_gives_way() {
    let large = |name| block(name, [320, 180]).replace("[40, 20]", "[600, 300]");
    let mut editor = open(&[large("back"), block("a", [100, 100]), large("fog")].concat());
    drag(editor.command("Snap to Nodes").select(&["a"]), [88, 95], [118, 95]);
    assert_eq!(editor.get("a", "position"), json!([130, 100]));
    drag(editor.select(&["fog"]).command("Lock").select(&["back"]), [118, 95], [148, 95]);
    assert_eq!(
        [editor.get("a", "position"), selection(&mut editor)],
        [json!([160, 100]), json!(["a"])]
    );
    holding(editor.select(&[]), "left_shift", |it| drag(it, [100, 60], [200, 140]));
    assert_eq!(
        [editor.get("back", "position"), selection(&mut editor)],
        [json!([320, 180]), json!(["a"])]
    );
}

#[test]
fn a_narrow_view_keeps_all_its_tools_and_the_whole_scene_in_sight() {
    let mut editor = Driver::scene(HEAD);
    editor.session.resize(1100, 700);
    let [edge, ..] = editor.command("Show Source").shot("view-narrow").rect("Find in text");
    for label in ["Viewport", "Arrange"] {
        let [left, _, width, _] = editor.rect(label);
        assert!(left + width <= edge, "{label} lies under the text");
    }
}
