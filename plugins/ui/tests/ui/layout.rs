use copra_testing::{Launch, Session, Value, json};

use crate::{bounds, node, start, with};

fn item(name: &str, size: [i32; 2]) -> Value {
    json!({ "name": name, "size": size })
}

fn menu(properties: Value, items: Value) -> Value {
    with(node("menu", "menu", properties), json!({ "position": [200, 150], "children": items }))
}

#[test]
fn a_column_centres_its_items_whatever_their_anchors_and_scales() {
    let scaled = with(item("b", [30, 20]), json!({ "anchor": [1, 0.25], "scale": 2 }));
    let items = json!([item("a", [100, 20]), scaled]);
    let mut game = start(json!([menu(json!({ "spacing": 10, "padding": [5, 0] }), items)]));
    assert_eq!(bounds(&mut game, "menu"), [145.0, 115.0, 110.0, 70.0]);
    assert_eq!(bounds(&mut game, "a"), [150.0, 165.0, 100.0, 20.0]);
    assert_eq!(bounds(&mut game, "b"), [170.0, 115.0, 60.0, 40.0]);
}

#[test]
fn a_row_aligns_items_in_their_cells() {
    let row = json!({ "layout": "row", "spacing": 0, "align": "bottom" });
    let mut game = start(json!([menu(row, json!([item("a", [40, 20]), item("b", [60, 40])]))]));
    assert_eq!(bounds(&mut game, "a"), [150.0, 130.0, 40.0, 20.0]);
    assert_eq!(bounds(&mut game, "b"), [190.0, 130.0, 60.0, 40.0]);
}

#[test]
fn a_grid_fills_rows_from_the_top_left() {
    let grid =
        json!({ "layout": "grid", "columns": 2, "spacing": [10, 20], "item_size": [40, 30] });
    let mut game =
        start(json!([menu(grid, json!(["a", "b", "c"].map(|name| item(name, [1, 1]))))]));
    let places = ["a", "b", "c"].map(|name| game.center(name));
    assert_eq!(places, [[175.0, 175.0], [225.0, 175.0], [175.0, 125.0]]);
}

#[test]
fn a_menu_follows_its_items_but_lets_actions_move_them() {
    let items = json!([item("a", [40, 20]), item("b", [40, 20])]);
    let mut game = start(json!([menu(json!({ "spacing": 0 }), items)]));
    assert_eq!(game.set("a", "visible", json!(false)).step(1).center("b"), [200.0, 150.0]);
    assert_eq!(game.spawn("menu", item("c", [40, 20])).step(1).center("b"), [200.0, 160.0]);
    assert_eq!(game.set("c", "size", json!([40, 60])).step(1).center("b"), [200.0, 180.0]);
    assert_eq!(game.destroy("c").step(1).center("b"), [200.0, 150.0]);
    game.run("b", json!({ "type": "move_by", "duration": 0.1, "by": [30, 0] })).step(10);
    assert_eq!(bounds(&mut game, "b")[0], 210.0);
}

#[test]
fn nested_menus_settle_in_frame_0() {
    let row = node("row", "menu", json!({ "layout": "row", "spacing": 0 }));
    let row = with(row, json!({ "children": [item("a", [40, 20]), item("b", [40, 20])] }));
    let mut game = start(json!([menu(json!({ "spacing": 0 }), json!([row, item("c", [10, 20])]))]));
    assert_eq!(bounds(&mut game, "b"), [200.0, 150.0, 40.0, 20.0]);
}

#[test]
fn pins_hold_to_the_visible_edges_under_every_policy() {
    let pin = |name, to| node(name, "pin", json!({ "to": to, "margin": [4, 6] }));
    let high = with(pin("high", "top_right"), json!({ "size": [20, 10], "anchor": [0.3, 2] }));
    let low = with(pin("low", "bottom_left"), json!({ "size": [20, 10] }));
    let parent = json!({ "position": [33, 44], "scale": 2, "children": [low] });
    for (policy, [left, bottom, right, top]) in [
        ("show_all", [0.0, 0.0, 400.0, 300.0]),
        ("exact_fit", [0.0, 0.0, 400.0, 300.0]),
        ("no_border", [0.0, 75.0, 400.0, 225.0]),
        ("fixed_width", [0.0, 0.0, 400.0, 150.0]),
        ("fixed_height", [0.0, 0.0, 800.0, 300.0]),
    ] {
        let scene = json!({ "format": 1, "design_size": [400, 300], "policy": policy, "nodes": [high, parent] });
        let mut game = Launch::run("scene.json").file("scene.json", scene.to_string()).start();
        game.resize(800, 300).step(1);
        assert_eq!(bounds(&mut game, "high"), [right - 24.0, top - 16.0, 20.0, 10.0], "{policy}");
        assert_eq!(bounds(&mut game, "low"), [left + 4.0, bottom + 6.0, 40.0, 20.0], "{policy}");
    }
}

#[test]
fn a_pin_stretches_and_follows_its_nodes_size() {
    let bar = node("bar", "pin", json!({ "to": "top", "margin": 10, "stretch_x": true }));
    let mut game = start(json!([with(bar, json!({ "size": [1, 30] }))]));
    assert_eq!(bounds(&mut game, "bar"), [10.0, 260.0, 380.0, 30.0]);
    game.set("bar", "size", json!([1, 50])).step(1);
    assert_eq!(bounds(&mut game, "bar"), [10.0, 240.0, 380.0, 50.0]);
}

#[test]
fn a_pin_holds_under_a_camera_and_keeps_what_an_action_added() {
    let components = json!([{ "type": "color_layer" }, { "type": "pin", "to": "top_right" }]);
    let pin = with(item("pin", [20, 10]), json!({ "components": components }));
    let world =
        with(node("world", "camera", json!({ "center": [900, 50] })), json!({ "children": [pin] }));
    let mut game = start(json!([world]));
    let shown = |game: &mut Session| game.step(1).screenshot().bounds(|it| it[0] > 127);
    assert_eq!(shown(&mut game), Some([380, 290, 20, 10]));
    assert_eq!(shown(game.set("world", "camera.zoom", json!(2))), Some([360, 280, 40, 20]));
    game.run(
        "world",
        json!({ "type": "tween", "duration": 1, "property": "camera.center", "to": [0, 0] }),
    );
    game.run("pin", json!({ "type": "move_by", "duration": 0.1, "by": [-30, 0] })).step(10);
    assert_eq!(shown(&mut game), Some([300, 280, 40, 20]));
}

#[test]
fn an_idle_control_follows_a_new_size() {
    let mut game = start(json!([crate::button("b", [200, 150], json!({ "text": "Go" }))]));
    game.step(3).set("b", "size", json!([300, 200])).step(1);
    assert_eq!(game.center("#text").map(f64::round), [200.0, 150.0]);
}
