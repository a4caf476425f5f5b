//! Pins in a parent or the safe area, and menus that wrap or resize their items.

use copra_testing::{Launch, Session, Value, json};

use crate::saving::reloaded;
use crate::{bounds, launch, node, start, with};

fn item(name: &str, size: [i32; 2]) -> Value {
    json!({ "name": name, "size": size })
}

/// A node that is pinned in its parent.
fn pinned(name: &str, pin: Value) -> Value {
    node(name, "pin", with(json!({ "of": "parent" }), pin))
}

fn sized(name: &str, size: [i32; 2], wishes: Value) -> Value {
    with(node(name, "menu_item", wishes), json!({ "size": size }))
}

fn holding(parent: Value, children: Value) -> Value {
    with(parent, json!({ "children": children }))
}

/// The node with one more component.
fn and(mut node: Value, component: Value) -> Value {
    node["components"].as_array_mut().unwrap().push(component);
    node
}

/// A menu with no gaps, whose lower left corner is at the origin.
fn menu(properties: Value, keys: Value) -> Value {
    let menu = node("menu", "menu", with(json!({ "spacing": 0 }), properties));
    with(with(menu, json!({ "anchor": [0, 0] })), keys)
}

fn assert_still(game: &mut Session, names: &[&str]) {
    let places = |game: &mut Session| names.iter().map(|it| bounds(game, it)).collect::<Vec<_>>();
    let first = places(game);
    (0..3).for_each(|_| assert_eq!(places(game.step(1)), first));
}

#[test]
fn a_pin_follows_its_parents_size_with_margins_and_fractions() {
    let sides = json!({ "margin": 5, "margin_left": 20, "margin_top": 10 });
    let fill = pinned("fill", with(sides, json!({ "stretch_x": true, "stretch_y": true })));
    let half = pinned("half", json!({ "to": "bottom_right", "width_fraction": 0.5 }));
    let half = with(half, json!({ "size": [1, 30], "anchor": [0.2, 0.9] }));
    let panel = with(item("panel", [200, 100]), json!({ "position": [10, 10] }));
    let mut game = start(json!([holding(panel, json!([holding(fill, json!([half]))]))]));
    assert_eq!(bounds(&mut game, "fill"), [30.0, 15.0, 175.0, 85.0]);
    assert_eq!(bounds(&mut game, "half"), [117.5, 15.0, 87.5, 30.0]);
    game.set("panel", "size", json!([125, 50])).step(1);
    assert_eq!(bounds(&mut game, "half"), [80.0, 15.0, 50.0, 30.0]);
    game.set("half", "pin.width_fraction", Value::Null).step(1);
    assert_eq!(bounds(&mut game, "half"), [129.0, 15.0, 1.0, 30.0]);
    game.set("panel", "size", json!([10, 10])).step(1);
    assert_eq!(bounds(&mut game, "fill")[2..], [0.0, 0.0]);
}

#[test]
fn pins_and_menus_settle_in_one_frame_at_any_depth_and_in_any_order() {
    const DEPTH: usize = 60;
    let plain = (0..DEPTH).fold(item("leaf", [10, 10]), |inner, level| {
        holding(node(&format!("m{level}"), "menu", json!({ "padding": 1 })), json!([inner]))
    });
    // The pins are made from the inside out, since each reuses the place of one that was destroyed.
    let fill = json!({ "margin": 1, "stretch_x": true, "stretch_y": true });
    let chain = (0..DEPTH).fold(json!({}), |inner, level| {
        holding(pinned(&format!("p{level}"), fill.clone()), json!([inner]))
    });
    let spares: Vec<_> = (0..DEPTH).map(|_| pinned("spare", json!({}))).collect();
    let mut game = start(json!([plain, holding(item("spares", [1, 1]), json!(spares))]));
    game.destroy("spares").step(1).spawn("m59", chain).step(1);
    assert_eq!(bounds(&mut game, "p0"), [-5.0, -5.0, 10.0, 10.0]);
    game.set("leaf", "size", json!([50, 30])).step(1);
    assert_eq!(bounds(&mut game, "m59")[2..], [170.0, 150.0]);
    assert_eq!(bounds(&mut game, "p0"), [-25.0, -15.0, 50.0, 30.0]);
}

#[test]
fn a_child_that_is_pinned_to_a_menu_takes_no_place_in_it() {
    let back = pinned("back", json!({ "margin": -4, "stretch_x": true, "stretch_y": true }));
    let children = json!([back, item("a", [40, 20]), item("b", [60, 20])]);
    let mut game = start(json!([menu(json!({ "padding": 5 }), json!({ "children": children }))]));
    assert_eq!(bounds(&mut game, "menu"), [0.0, 0.0, 70.0, 50.0]);
    assert_eq!(bounds(&mut game, "back"), [-4.0, -4.0, 78.0, 58.0]);
    assert_still(&mut game, &["menu", "back", "a"]);
    assert_eq!(bounds(game.destroy("b").step(1), "back"), [-4.0, -4.0, 58.0, 38.0]);
    game.set("back", "pin.enabled", json!(false)).step(1);
    assert_eq!(bounds(&mut game, "menu")[2..], [68.0, 68.0]);
}

#[test]
fn pinned_content_is_as_wide_as_its_scroll_view_and_as_tall_as_its_rows() {
    let tiles: Vec<_> = (0..12).map(|index| item(&format!("t{index}"), [50, 50])).collect();
    let flow = json!({ "type": "menu", "layout": "flow", "spacing": 0 });
    let content = and(pinned("content", json!({ "stretch_x": true, "margin_left": 20 })), flow);
    let view = with(node("view", "scroll_view", json!({})), json!({ "size": [220, 100] }));
    let mut game = start(json!([holding(view, json!([holding(content, json!(tiles))]))]));
    assert_eq!(bounds(&mut game, "content"), [20.0, -50.0, 200.0, 150.0]);
    game.set("view", "scroll_view.offset", json!([0, 30])).set("view", "size", json!([120, 100]));
    assert_eq!(bounds(game.step(1), "content"), [20.0, -170.0, 100.0, 300.0]);
    assert_still(&mut game, &["content", "t11"]);
    let mut loaded = reloaded(&mut game);
    loaded.set("view", "size", json!([320, 80])).step(1);
    assert_eq!(bounds(&mut loaded, "content"), [20.0, 0.0, 300.0, 100.0]);
}

#[test]
fn a_pin_keeps_within_the_safe_area() {
    let pin = json!({ "of": "safe_area", "stretch_x": true, "stretch_y": true });
    let scene = launch(json!([node("safe", "pin", pin)]));
    let mut game = scene.set("window.safe_insets=[30, 20, 0, 10]").start();
    assert_eq!(bounds(&mut game, "safe"), [30.0, 10.0, 370.0, 270.0]);
    game.input(json!({ "type": "safe_area", "insets": [0, 0, 40, 0] })).step(1);
    assert_eq!(bounds(&mut game, "safe"), [0.0, 0.0, 360.0, 300.0]);
}

#[test]
fn a_flow_wraps_at_its_width_and_aligns_each_row() {
    let items = json!([item("a", [60, 20]), item("b", [40, 30]), item("c", [50, 10])]);
    let flow = json!({ "layout": "flow", "align": "top_left", "spacing": 5 });
    let mut game = start(json!([menu(flow, json!({ "children": items }))]));
    assert_eq!(bounds(&mut game, "menu"), [0.0, 0.0, 160.0, 30.0]);
    assert_eq!(bounds(game.set("c", "size", json!([70, 10])).step(1), "menu")[2..], [180.0, 30.0]);
    game.set("menu", "menu.wrap_width", json!(110)).step(1);
    assert_eq!(bounds(&mut game, "menu"), [0.0, 0.0, 110.0, 45.0]);
    assert_eq!(bounds(&mut game, "c"), [0.0, 0.0, 70.0, 10.0]);
    assert_eq!(bounds(game.set("menu", "menu.align", json!("right")).step(1), "c")[0], 40.0);
}

#[test]
fn items_share_the_spare_room_and_give_it_back() {
    let items = json!([
        item("fixed", [40, 20]),
        sized("one", [20, 20], json!({ "grow": 1 })),
        sized("three", [20, 20], json!({ "grow": 3, "stretch": true })),
    ]);
    let keys = json!({ "size": [210, 60], "children": items });
    let mut game = start(json!([menu(json!({ "layout": "row", "padding": 5 }), keys)]));
    assert_eq!(bounds(&mut game, "one"), [45.0, 20.0, 50.0, 20.0]);
    assert_eq!(bounds(&mut game, "three"), [95.0, 5.0, 110.0, 50.0]);
    assert_still(&mut game, &["one", "three"]);
    let mut game = reloaded(&mut game);
    game.set("menu", "size", json!([70, 40])).step(1);
    assert_eq!(bounds(&mut game, "three"), [60.0, 5.0, 5.0, 30.0]);
    game.set("three", "menu_item.grow", json!(0)).set("menu", "size", json!([110, 40])).step(1);
    assert_eq!((bounds(&mut game, "one")[2], bounds(&mut game, "three")[2]), (40.0, 20.0));
}

#[test]
fn stretched_buttons_follow_the_widest_text_both_ways() {
    let button = |name, text| {
        and(
            node(name, "button", json!({ "text": text })),
            json!({ "type": "menu_item", "stretch": true }),
        )
    };
    let items = json!([button("a", "A"), button("b", "A much longer caption than that")]);
    let mut game = start(json!([menu(json!({}), json!({ "children": items }))]));
    let wide = bounds(&mut game, "a")[2];
    assert!(wide > 300.0 && wide == bounds(&mut game, "b")[2], "{wide}");
    assert_eq!(bounds(game.set("b", "button.text", json!("B")).step(1), "a")[2], 192.0);
}

#[test]
fn an_inactive_node_has_no_place_and_no_focus() {
    let button = |name, focused| crate::button(name, [0, 0], json!({ "focused": focused }));
    let items = json!([button("a", true), button("b", false)]);
    let mut game = start(json!([menu(json!({}), json!({ "children": items }))]));
    assert_eq!(bounds(game.set("a", "active", json!(false)).step(1), "menu")[3], 40.0);
    assert!(crate::heard(game.tap("enter"), "clicked").is_empty());
    assert_eq!(crate::heard(game.tap("tab").tap("tab").tap("enter"), "clicked"), ["b"]);
    assert_eq!(bounds(game.set("a", "active", json!(true)).step(1), "menu")[3], 80.0);
}

#[test]
fn a_menu_that_was_saved_by_1_0_leaves_a_moved_item_where_it_is() {
    let scene = "format = 1
        [[nodes]]
        components = [{ type = 'menu', arranged_for = 2588014773, content_size = [40.0, 20.0] }]
        children = [{ name = 'a', position = [13, -7], size = [40, 20] }]";
    assert_eq!(Launch::scene(scene).start().step(2).position("a"), [13.0, -7.0]);
}
