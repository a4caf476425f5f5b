//! Selecting, the clipboard, undo, several lines, passwords and input methods.

use copra_testing::{Launch, Session, Value, json};

use crate::text_fields::{field, text};
use crate::{bounds, details, heard, launch, node, start, type_text, with};

fn focused(text: &str) -> Session {
    field(json!({ "text": text, "focused": true }))
}

/// A field of several lines from (100, 100) to (300, 200), which shows three.
fn area(text: &str) -> Session {
    let properties = json!({ "text": text, "multiline": true, "focused": true, "max_length": 999 });
    let place = json!({ "position": [200, 150], "size": [200, 104] });
    start(json!([with(node("f", "text_field", properties), place)]))
}

fn control<'a>(game: &'a mut Session, key: &str) -> &'a mut Session {
    game.shortcut(&["left_control", key])
}

fn shift<'a>(game: &'a mut Session, key: &str) -> &'a mut Session {
    game.shortcut(&["left_shift", key])
}

fn selected(game: &mut Session) -> String {
    let ends: Option<[usize; 2]> = game
        .get("f", "text_field.selection")
        .as_array()
        .map(|ends| [0, 1].map(|end| ends[end].as_u64().unwrap() as usize));
    let [a, b] = ends.unwrap_or_default();
    text(game).as_str().unwrap()[a.min(b)..a.max(b)].to_owned()
}

fn caret(game: &mut Session) -> [f64; 2] {
    game.center("#caret")
}

/// Where the caret stands at an index.
fn place_of(game: &mut Session, index: usize) -> [f64; 2] {
    caret(game.set("f", "text_field.selection", json!([index, index])).step(1))
}

fn saved(game: &mut Session) -> String {
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    std::fs::read_to_string(game.folder().join("saved.toml")).unwrap()
}

#[test]
fn shift_selects_by_character_word_and_line_and_typing_replaces_that() {
    let mut game = focused("one two e\u{301}👍🏽");
    assert_eq!(selected(shift(&mut game, "left")), "👍🏽");
    assert_eq!(selected(shift(&mut game, "left")), "e\u{301}👍🏽");
    assert_eq!(selected(game.shortcut(&["left_control", "left_shift", "left"])), "two e\u{301}👍🏽");
    assert_eq!(selected(game.tap("left")), "");
    assert_eq!(selected(shift(&mut game, "home")), "one ");
    type_text(&mut game, "1");
    assert_eq!(text(&mut game), "1two e\u{301}👍🏽");
    assert_eq!(text(control(&mut game, "a").tap("delete")), "");
}

#[test]
fn the_mouse_selects_by_dragging_and_by_shift_double_and_triple_clicks() {
    let mut game = focused("one two six");
    let [one, two, six] = [1, 5, 9].map(|index| place_of(&mut game, index));
    assert_eq!(selected(game.drag(six, one)), "ne two s");
    assert_eq!(selected(game.click(two)), "");
    assert_eq!(selected(game.click(two)), "two");
    assert_eq!(selected(game.click(two)), "one two six");
    assert_eq!(selected(game.step(30).click(two)), "");
    assert_eq!(selected(game.step(30).click(two).drag(two, six)), "two six");
    game.click(one).key("left_shift", true).click(six);
    assert_eq!(selected(&mut game), "ne two s");
}

#[test]
fn the_selection_is_highlighted_inside_the_field_while_that_has_the_focus() {
    let mut game = focused(&"word ".repeat(20));
    let plain = game.screenshot();
    let is_highlight = |[r, _, b]: [u8; 3]| (45..60).contains(&r) && (125..140).contains(&b);
    assert!(plain.count(is_highlight) < 100);
    let picture = control(&mut game, "a").screenshot();
    assert!(picture.count(is_highlight) > 3000);
    assert_eq!([picture.at(108, 140), picture.at(292, 140)], [plain.at(108, 140); 2]);
    assert!(game.click([10.0, 10.0]).screenshot().count(is_highlight) < 100);
}

#[test]
fn a_drag_that_is_held_outside_goes_on_scrolling() {
    let mut game = focused(&"word ".repeat(20));
    game.mouse([280.0, 150.0]).key("mouse_left", true).step(1).mouse([80.0, 150.0]).step(1);
    let first = selected(&mut game).len();
    assert!(first < 30 && selected(game.step(120)).len() > 95, "{first}");
}

#[test]
fn a_mouse_selects_in_a_scroll_view_and_a_finger_scrolls_that() {
    let inner = with(
        node("f", "text_field", json!({ "text": "one two" })),
        json!({ "position": [100, 370], "size": [200, 40] }),
    );
    let content = json!({ "size": [200, 400], "children": [inner] });
    let keys = json!({ "anchor": [0, 0], "size": [200, 100], "children": [content] });
    let mut game = start(json!([with(node("view", "scroll_view", json!({})), keys)]));
    let [_, y] = game.step(1).center("f");
    assert_eq!(selected(game.drag([5.0, y], [190.0, y + 25.0])), "one two");
    assert_eq!(game.center("f")[1], y);
    for rise in [0.0, 15.0, 25.0] {
        game.input(
            json!({ "type": "touch", "pointer": 1, "position": [50, y + rise], "down": true }),
        )
        .step(1);
    }
    assert!(game.center("f")[1] > y);
}

#[test]
fn the_cursor_is_an_i_beam_over_a_field_that_can_be_used() {
    let mut game = field(json!({}));
    let mut cursor_at = |point| game.mouse(point).step(1).window()["cursor"].take();
    assert_eq!([cursor_at([200.0, 150.0]), cursor_at([200.0, 50.0])], ["text", "arrow"]);
    game.set("f", "text_field.disabled", json!(true));
    assert_eq!(game.mouse([200.0, 150.0]).step(1).window()["cursor"], "arrow");
}

#[test]
fn text_is_cut_copied_and_pasted() {
    let mut game = focused("one two");
    game.set_clipboard("kept");
    assert_eq!(control(&mut game, "c").window()["clipboard"], "kept");
    game.shortcut(&["left_control", "left_shift", "left"]);
    assert_eq!(control(&mut game, "x").window()["clipboard"], "two");
    assert_eq!(text(control(game.tap("home"), "v")), "twoone ");
    assert_eq!(control(control(&mut game, "a"), "insert").window()["clipboard"], "twoone ");
    assert_eq!(text(shift(game.set_clipboard("a\r\nb\tc\r\n"), "insert")), "a b c");
    assert_eq!(text(control(control(game.set_clipboard(""), "a"), "v")), "a b c");
}

#[test]
fn a_huge_paste_is_cut_to_the_limit() {
    let mut game = field(json!({ "text": "<>", "max_length": 5, "focused": true }));
    game.tap("left").set_clipboard(&"é".repeat(1_000_000));
    assert_eq!(text(control(&mut game, "v")), "<ééé>");
}

#[test]
fn undo_takes_back_a_word_a_run_of_deletions_or_a_paste_and_redo_restores_it() {
    let mut game = focused("");
    "one two".chars().for_each(|letter| type_text(&mut game, &letter.to_string()));
    control(game.tap("backspace").tap("backspace").set_clipboard("en"), "v").events();
    let undone = [(); 5].map(|()| text(control(&mut game, "z")));
    assert_eq!(undone, ["one t", "one two", "one ", "", ""]);
    assert_eq!(details(&mut game, "text_edited").len(), 4);
    assert_eq!(text(control(&mut game, "y")), "one ");
    assert_eq!(text(game.shortcut(&["left_control", "left_shift", "z"])), "one two");
    assert_eq!(text(control(game.set("f", "text_field.text", json!("new")), "z")), "new");
}

#[test]
fn undo_brings_back_the_selection_and_follows_the_layout() {
    let mut game = focused("old");
    type_text(control(&mut game, "a"), "new");
    game.key_layout("w", "z", "Z").key_layout("z", "w", "W");
    assert_eq!(text(control(&mut game, "z")), "new");
    assert_eq!(selected(control(&mut game, "w")), "old");
}

#[test]
fn a_shortcut_that_a_field_has_no_use_for_goes_on() {
    assert_eq!(heard(control(&mut focused(""), "p"), "clicked"), ["b"]);
}

#[test]
fn a_read_only_field_can_only_be_copied_from() {
    let mut game = field(json!({ "text": "code", "read_only": true, "focused": true }));
    type_text(control(control(control(&mut game, "a"), "x"), "v").tap("backspace"), "x");
    assert_eq!(
        (text(&mut game), game.window()["clipboard"].take()),
        (json!("code"), json!("code"))
    );
    assert_eq!(game.window()["input_method"], Value::Null);
}

#[test]
fn enter_starts_a_line_and_control_enter_submits_several() {
    let mut game = area("a");
    type_text(game.tap("enter"), "b");
    control(game.set_clipboard("\r\n\tc"), "v");
    assert!(details(&mut game, "text_submitted").is_empty());
    let submitted = details(control(&mut game, "enter"), "text_submitted");
    assert_eq!(submitted, [json!({ "text": "a\nb\n\tc" })]);
}

#[test]
fn up_and_down_keep_their_column_over_a_short_line() {
    let mut game = area("HHHHHH\n\nHHHH");
    let [x, y] = caret(&mut game);
    assert_eq!(caret(game.tap("up"))[0], 113.0);
    let above = caret(game.tap("up"));
    assert!((above[0] - x).abs() < 0.01 && above[1] > y + 50.0, "{above:?}");
    assert_eq!(selected(shift(&mut game, "down")), "HH\n");
    assert_eq!(selected(game.shortcut(&["left_control", "left_shift", "end"])), "HH\n\nHHHH");
    assert_eq!(selected(shift(game.tap("up").tap("up"), "up")), "HHHH");
}

#[test]
fn home_and_end_keep_to_a_line_that_wraps_within_a_word() {
    let mut game = area(&"H".repeat(25));
    let start = caret(control(&mut game, "home"));
    let end = caret(game.tap("end"));
    assert!(end[1] == start[1] && (265.0..290.0).contains(&end[0]), "{end:?}");
    assert_eq!(caret(game.tap("end").tap("home")), start);
    assert_eq!(caret(game.click([286.0, start[1]])), end);
    assert_eq!(caret(game.tap("down"))[0], end[0]);
}

#[test]
fn several_lines_scroll_to_the_caret_and_by_wheel_bar_and_page() {
    let mut game = area(&(1..=20).map(|line| format!("line {line}\n")).collect::<String>());
    let scroll = |game: &mut Session| game.number("f", "text_field.scroll");
    let bottom = scroll(game.step(1));
    assert!(bottom > 400.0 && (106.0..135.0).contains(&caret(&mut game)[1]), "{bottom}");
    let [_, top, _, height] = game.screenshot().bounds(|color| color[0] > 200).unwrap();
    assert!(top >= 106 && top + height <= 194, "{top} {height}");
    game.mouse([200.0, 150.0]).input(json!({ "type": "wheel", "by": [0, 2] }));
    assert!((scroll(game.step(3)) - (bottom - 96.0)).abs() < 0.01);
    assert_eq!(scroll(game.drag([293.0, 120.0], [293.0, 250.0])), 0.0);
    type_text(&mut game, "x");
    assert_eq!(scroll(&mut game), bottom);
    assert_eq!(
        selected(shift(control(&mut game, "home"), "page_down")),
        "line 1\nline 2\nline 3\n"
    );
}

#[test]
fn left_and_right_cross_line_breaks_in_any_script() {
    let mut game = area("中文\nאב");
    assert_eq!(selected(shift(control(&mut game, "home").tap("end"), "right")), "\n");
    assert_eq!(selected(shift(&mut game, "left")), "\nא");
}

#[test]
fn a_password_shows_dots_and_is_never_copied_saved_or_composed() {
    let mut game = field(json!({ "password": true, "focused": true }));
    type_text(&mut game, "se\u{301}cret word");
    assert_eq!(game.get("#text", "label.text"), "•".repeat(11));
    assert_eq!(
        selected(game.shortcut(&["left_control", "left_shift", "left"])),
        "se\u{301}cret word"
    );
    control(control(&mut game, "c"), "x");
    let window = game.preedit("ni").step(1).window();
    assert_eq!([&window["clipboard"], &window["input_method"]], [&json!(""), &Value::Null]);
    let file = saved(&mut game);
    assert!(file.contains("password = true") && !file.contains("cret"), "{file}");
    let third = place_of(&mut game, 4);
    assert_eq!(text(game.tap("end").click(third).tap("backspace")), "scret word");
    assert_eq!(text(control(&mut game, "z")), "scret word");
    game.set("f", "text_field.password", json!(false));
    assert_eq!(game.get("#text", "label.text"), "scret word");
}

#[test]
fn a_field_asks_for_the_on_screen_keyboard_that_suits_it() {
    let mut game = field(json!({ "focused": true }));
    assert_eq!(game.step(1).window()["keyboard"], "text");
    for (key, value, keyboard) in [
        ("keyboard", json!("email"), json!("email")),
        ("multiline", json!(true), json!("multiline")),
        ("password", json!(true), json!("password")),
        ("read_only", json!(true), Value::Null),
    ] {
        game.set("f", &format!("text_field.{key}"), value).step(1);
        assert_eq!(game.window()["keyboard"], keyboard);
    }
}

#[test]
fn what_an_input_method_composes_shows_underlined_until_it_is_committed() {
    let mut game = focused("a-z");
    let underline = |game: &mut Session| {
        let picture = game.screenshot();
        (112..288).filter(|&x| picture.at(x, 136)[0] > 150).count()
    };
    shift(game.tap("left"), "left").events();
    let before = game.window()["input_method"][0].as_f64().unwrap();
    game.preedit("nihao").step(1).tap("backspace");
    assert_eq!([game.get("#text", "label.text"), text(&mut game)], ["anihaoz", "a-z"]);
    assert!((50..70).contains(&underline(&mut game)), "{}", underline(&mut game));
    let after = game.window()["input_method"][0].as_f64().unwrap();
    assert!(after > before + 50.0 && (after - bounds(&mut game, "#caret")[0]).abs() < 0.01);
    game.preedit("").type_text("你好").step(1);
    assert_eq!(details(&mut game, "text_edited"), [json!({ "text": "a你好z" })]);
    assert_eq!(underline(&mut game), 0);
}

#[test]
fn the_input_method_follows_the_focus_and_what_it_was_composing_is_dropped() {
    let one = |name, y| with(node(name, "text_field", json!({})), json!({ "position": [200, y] }));
    let mut game = start(json!([one("f", 250), one("g", 50)]));
    let height = |game: &mut Session| game.window()["input_method"][1].as_f64().map(|y| y > 150.0);
    assert_eq!(height(&mut game), None);
    assert_eq!(height(game.click([200.0, 50.0])), Some(false));
    assert_eq!(height(game.preedit("ni").step(1).click([200.0, 250.0])), Some(true));
    assert_eq!(game.get("g/#parts/#text", "label.text"), "");
    assert_eq!(height(game.set("f", "active", json!(false)).step(1)), None);
    assert_eq!(height(game.click([200.0, 50.0]).preedit("ni").step(1).destroy("g").step(1)), None);
}

#[test]
fn a_sleeping_window_wakes_for_the_caret_to_blink() {
    let nodes = json!([node("f", "text_field", json!({ "focused": true }))]);
    let mut game = launch(nodes).set("window.sleep_when_idle=true").start();
    let sleep = game.step(12).window()["sleep"].as_f64().unwrap();
    assert!((0.25..0.35).contains(&sleep), "{sleep}");
}

#[test]
fn a_saved_scene_keeps_the_selection_and_the_scrolling() {
    let mut game = area(&"line\n".repeat(20));
    shift(&mut game, "up").mouse([200.0, 150.0]).input(json!({ "type": "wheel", "by": [0, 3] }));
    let file = saved(game.step(1));
    let mut loaded = Launch::run("saved.toml").file("saved.toml", file).start();
    assert_eq!(selected(loaded.step(1)), "line\n");
    assert_eq!(bounds(&mut loaded, "#text"), bounds(&mut game, "#text"));
}

#[test]
fn bad_properties_are_refused_or_mended() {
    let bad = node("f", "text_field", json!({ "password_character": "" }));
    launch(json!([bad])).frames(0).failed_with(&[
        "scene.json:",
        "password_character",
        "one character",
    ]);
    let mut game =
        field(json!({ "text": "aéb", "selection": [2, 99], "password": true, "focused": true }));
    assert_eq!(selected(&mut game), "b");
    let set = json!({ "type": "set", "node": "f", "property": "text_field.password_character", "value": "" });
    assert!(game.try_request(&set).is_err());
    assert_eq!(selected(game.click([290.0, 150.0])), "");
    assert_eq!(
        text(game.set("f", "text_field.max_length", json!(1)).tap("left").tap("delete")),
        ""
    );
}
