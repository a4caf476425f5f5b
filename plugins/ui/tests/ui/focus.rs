use copra_testing::{Session, Value, json};

use crate::{button, heard, node, start, with};

/// A menu of buttons with these names.
fn menu(properties: Value, names: &[&str]) -> Value {
    let items: Vec<_> = names.iter().map(|name| button(name, [0, 0], json!({}))).collect();
    with(node("menu", "menu", properties), json!({ "position": [200, 150], "children": items }))
}

/// The controls that the focus comes to as these keys are tapped.
fn visit(game: &mut Session, keys: &[&str]) -> String {
    game.events();
    for key in keys {
        game.tap(key);
    }
    heard(game, "control_focused").concat()
}

#[test]
fn arrows_skip_disabled_and_hidden_items_and_wrap_round() {
    let mut game = start(json!([menu(json!({}), &["a", "b", "c", "d", "e"])]));
    game.set("b", "button.disabled", json!(true)).set("d", "visible", json!(false)).step(1);
    assert_eq!(visit(&mut game, &["down", "down", "left", "down", "down", "up"]), "aceae");
    game.set("menu", "menu.wrap", json!(false));
    assert_eq!(visit(&mut game, &["down", "up"]), "c");
}

#[test]
fn the_d_pad_moves_through_a_grid_and_south_clicks() {
    let grid = json!({ "layout": "grid", "columns": 3 });
    let mut game = start(json!([menu(grid, &["a", "b", "c", "d", "e", "f"])]));
    let keys = ["pad_up", "pad_right", "pad_down", "pad_right", "pad_right", "pad_down"];
    assert_eq!(visit(&mut game, &keys), "abefda");
    assert_eq!(heard(game.tap("pad_south"), "clicked"), ["a"]);
}

#[test]
fn a_held_stick_or_d_pad_steps_once_and_then_repeats() {
    let mut game = start(json!([menu(json!({}), &["a", "b", "c", "d", "e"])]));
    game.set("a", "button.focused", json!(true)).step(2).events();
    game.input(json!({ "type": "pad", "left_stick": [0.2, -0.9] })).step(20);
    assert_eq!(heard(&mut game, "control_focused"), ["b"]);
    assert_eq!(heard(game.step(16), "control_focused"), ["c", "d"]);
    game.input(json!({ "type": "pad" })).step(60).key("pad_up", true).step(28);
    assert_eq!(heard(&mut game, "control_focused"), ["c", "b"]);
}

#[test]
fn tab_goes_through_every_kind_of_control_in_the_order_of_the_tree() {
    let kinds = [("a", "slider"), ("b", "text_field"), ("c", "button"), ("d", "toggle")];
    let mut game = start(json!(kinds.map(|(name, kind)| node(name, kind, json!({})))));
    assert_eq!(visit(&mut game, &["tab"; 5]), "abcda");
    assert_eq!(visit(game.key("left_shift", true), &["tab"; 2]), "dc");
}

#[test]
fn a_ring_shows_for_keys_but_not_for_the_pointer() {
    let mut game = start(json!([button("a", [200, 150], json!({}))]));
    let ring = |game: &mut Session| game.screenshot().bounds(|color| color[2] > 200);
    assert_eq!(ring(game.click([200.0, 150.0])), None);
    assert_eq!(ring(game.tap("down")), Some([146, 126, 108, 48]));
}

#[test]
fn a_button_that_is_not_focusable_leaves_the_keys_to_the_game() {
    let mut game = start(json!([button("a", [200, 150], json!({ "focusable": false }))]));
    assert_eq!(heard(game.click([200.0, 150.0]).tap("down").tap("space"), "clicked"), ["a"]);
    assert_eq!(game.get("a", "button.focused"), false);
}

#[test]
fn a_key_clicks_only_if_its_whole_press_was_on_the_button() {
    let mut game = start(json!([menu(json!({}), &["a", "b"])]));
    game.key("space", true).step(1).set("a", "button.focused", json!(true)).step(1);
    game.input(json!({ "type": "key", "key": "space", "down": true, "repeat": true })).step(1);
    game.key("space", false).step(1);
    game.key("enter", true).step(1).tap("down").key("enter", false).step(1);
    assert!(heard(&mut game, "clicked").is_empty());
    assert_eq!(heard(game.tap("enter"), "clicked"), ["b"]);
}

#[test]
fn losing_the_window_clicks_nothing() {
    let mut game = start(json!([button("a", [200, 150], json!({ "focused": true }))]));
    game.key("enter", true).step(1).input(json!({ "type": "focus", "focused": false })).step(2);
    assert!(heard(&mut game, "clicked").is_empty());
}

#[test]
fn a_dialog_holds_the_focus_and_the_pointer_and_then_gives_them_back() {
    let behind = button("behind", [200, 250], json!({ "focused": true, "keys": ["escape"] }));
    let choices = [button("yes", [100, 100], json!({})), button("no", [300, 100], json!({}))];
    let dialog =
        with(node("dialog", "modal", json!({})), json!({ "visible": false, "children": choices }));
    let mut game = start(json!([behind, dialog]));
    game.set("dialog", "visible", json!(true)).step(1);
    game.tap("up").tap("enter").tap("escape").click([200.0, 250.0]).tap("right").tap("enter");
    assert_eq!(heard(&mut game, "clicked"), ["yes", "no"]);
    game.set("dialog", "visible", json!(false)).step(1);
    assert_eq!(heard(game.tap("enter"), "clicked"), ["behind"]);
}

#[test]
fn a_scene_that_is_come_back_to_has_its_focus_where_it_was() {
    let mut game = start(json!([menu(json!({}), &["a", "b"])]));
    let other = json!({ "format": 1, "design_size": [400, 300],
        "nodes": [button("other", [200, 150], json!({ "focused": true }))] });
    std::fs::write(game.folder().join("other.json"), other.to_string()).unwrap();
    let fade = json!({ "type": "fade_transition", "duration": 0.1 });
    game.tap("down").tap("down").change_scene("push", "other.json", fade.clone()).step(12);
    game.tap("enter").change_scene("pop", "", fade).step(12).tap("enter");
    assert_eq!(heard(&mut game, "clicked"), ["other", "b"]);
}

#[test]
fn destroying_the_focused_control_in_the_middle_of_a_press_is_harmless() {
    let mut game = start(json!([menu(json!({}), &["a", "b"])]));
    game.tap("down").key("enter", true).step(1).destroy("a").key("enter", false).step(1);
    assert_eq!(visit(&mut game, &["down"]), "b");
    assert!(!game.log().contains("failed"), "{}", game.log());
}

#[test]
fn no_ring_shows_until_a_key_or_a_pad_is_used() {
    let ring = |game: &mut Session| game.step(1).screenshot().count(|color| color[2] > 200) > 0;
    let dialog = json!({ "children": [button("a", [200, 150], json!({}))] });
    let dialog = with(node("dialog", "modal", json!({})), dialog);
    for nodes in [button("a", [200, 150], json!({ "focused": true })), dialog] {
        let mut game = start(json!([nodes]));
        assert!(!ring(&mut game) && ring(game.tap("left_shift")));
        assert!(!ring(game.click([5.0, 5.0])));
        assert!(ring(game.input(json!({ "type": "pad", "left_stick": [0, 1] }))));
    }
}
