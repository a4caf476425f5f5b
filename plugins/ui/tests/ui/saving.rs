//! A loaded scene goes on as the saved one would have.

use copra_testing::{Launch, Session, Value, json};

use crate::{bounds, button, heard, node, start, type_text, with};

/// Saves the scene, and loads it in another run.
pub fn reloaded(game: &mut Session) -> Session {
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    let saved = std::fs::read(game.folder().join("saved.toml")).unwrap();
    Launch::run("saved.toml").file("saved.toml", saved).start()
}

fn nudge(game: &mut Session, name: &str) {
    game.run(name, json!({ "type": "move_by", "duration": 0.05, "by": [13, -7] })).step(5);
}

fn menu(name: &str, children: Value) -> Value {
    with(node(name, "menu", json!({})), json!({ "children": children }))
}

fn list() -> Value {
    let rows: Vec<_> = (0..20).map(|row| button(&format!("b{row}"), [0, 0], json!({}))).collect();
    let keys = json!({ "position": [100, 100], "size": [200, 100], "children": [menu("list", json!(rows))] });
    with(node("view", "scroll_view", json!({})), keys)
}

#[test]
fn what_an_action_moved_stays_there_until_the_layout_changes() {
    let inner = menu("inner", json!([node("a", "button", json!({ "text": "A" }))]));
    let mut outer = menu("outer", json!([inner, node("b", "toggle", json!({ "text": "B" }))]));
    outer["components"].as_array_mut().unwrap().insert(0, json!({ "type": "pin", "to": "left" }));
    let mut game = start(json!([outer, list()]));
    let names = ["outer", "inner", "a", "b", "list"];
    names.iter().for_each(|name| nudge(&mut game, name));
    let mut loaded = reloaded(&mut game);
    let places = |game: &mut Session| names.map(|name| bounds(game, name));
    let moved = places(game.step(2));
    assert_eq!(places(loaded.step(2)), moved);
    assert_eq!(places(reloaded(&mut loaded).step(1)), moved);
    for game in [&mut game, &mut loaded] {
        game.set("a", "size", json!([50, 90])).step(1);
    }
    assert_ne!(places(&mut game), moved);
    assert_eq!(places(&mut loaded), places(&mut game));
}

#[test]
fn an_item_that_is_added_just_before_a_save_gets_its_place() {
    let mut game = start(json!([menu("menu", json!([button("a", [0, 0], json!({}))]))]));
    let mut loaded = reloaded(game.spawn("menu", button("b", [0, 0], json!({}))));
    assert_eq!(bounds(&mut loaded, "b"), bounds(game.step(1), "b"));
}

#[test]
fn a_view_stays_scrolled_away_from_the_focus_and_a_glide_goes_on() {
    let mut game = start(json!([list()]));
    game.tap("down").mouse([110.0, 110.0]).key("mouse_left", true).step(1);
    game.mouse([110.0, 150.0]).step(1).mouse([110.0, 190.0]).step(1).key("mouse_left", false);
    let mut loaded = reloaded(game.step(2));
    let offset = |game: &mut Session| game.get("view", "scroll_view.offset")[1].as_f64().unwrap();
    let saved = offset(&mut game);
    assert!(saved > 60.0 && offset(game.step(9)) > saved);
    assert_eq!(offset(loaded.step(9)), offset(&mut game));
    assert_eq!(bounds(&mut loaded, "#bar_y"), bounds(&mut game, "#bar_y"));
    assert!(heard(&mut loaded, "control_focused").is_empty());
    assert_eq!(heard(loaded.tap("enter"), "clicked"), ["b0"]);
}

#[test]
fn controls_keep_their_values_and_a_field_its_caret() {
    let kinds = [("t", "toggle"), ("s", "slider"), ("f", "text_field")];
    let mut game =
        start(json!([menu("menu", json!(kinds.map(|(name, kind)| node(name, kind, json!({})))))]));
    type_text(game.tap("tab").tap("enter").tap("tab").tap("end").tap("tab"), "ac");
    let mut loaded = reloaded(game.tap("left"));
    assert_eq!(loaded.count("nodes"), game.count("nodes"));
    type_text(&mut loaded, "b");
    assert_eq!(loaded.get("f", "text_field.text"), "abc");
    assert_eq!(
        (loaded.get("t", "toggle.on"), loaded.number("s", "slider.value")),
        (json!(true), 1.0)
    );
}

#[test]
fn the_dialog_that_was_shown_last_still_counts() {
    let dialog = |name: &str, visible| {
        let children = [button(&format!("in_{name}"), [200, 150], json!({}))];
        with(node(name, "modal", json!({})), json!({ "visible": visible, "children": children }))
    };
    let mut game = start(json!([dialog("first", false), dialog("second", true)]));
    let mut loaded = reloaded(game.set("first", "visible", json!(true)).step(1));
    assert_eq!(heard(loaded.tap("enter"), "clicked"), ["in_first"]);
}

#[test]
fn a_name_with_a_hash_is_saved_and_gets_a_row() {
    let rows = ["#1", "#top"].map(|name| button(name, [0, 0], json!({ "text": name })));
    let mut game = start(json!([menu("menu", json!(rows))]));
    let mut loaded = reloaded(&mut game);
    assert_eq!(loaded.count("nodes"), game.count("nodes"));
    assert_eq!(loaded.center("#1")[1] - loaded.center("#top")[1], 52.0);
}
