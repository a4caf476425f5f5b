use copra_testing::{Session, Value, json};

use crate::{bounds, button, details, heard, node, start, type_text, with};

/// A field from x = 100 to x = 300, above a button whose shortcut is a letter.
pub fn field(properties: Value) -> Session {
    let place = json!({ "position": [200, 150], "size": [200, 40] });
    let field = with(node("f", "text_field", properties), place);
    start(json!([field, button("b", [200, 50], json!({ "keys": ["p"] }))]))
}

pub fn text(game: &mut Session) -> Value {
    game.get("f", "text_field.text")
}

#[test]
fn it_takes_text_only_from_a_click_on_it_until_a_click_elsewhere() {
    let mut game = field(json!({}));
    type_text(&mut game, "a");
    type_text(game.click([200.0, 150.0]), "b");
    type_text(game.click([10.0, 10.0]), "c");
    assert_eq!(details(&mut game, "text_edited"), [json!({ "text": "b" })]);
}

#[test]
fn editing_keys_work_at_the_caret() {
    let mut game = field(json!({ "text": "héllo wörld", "focused": true }));
    game.tap("backspace").tap("home").tap("right").tap("delete");
    type_text(&mut game, "e");
    assert_eq!(text(&mut game), "hello wörl");
    game.tap("end").key("left_control", true).tap("backspace").key("left_control", false);
    type_text(game.tap("left"), "!");
    assert_eq!(text(&mut game), "hello! ");
}

#[test]
fn the_length_limit_holds_for_typing_and_for_setting() {
    let mut game = field(json!({ "max_length": 3, "focused": true }));
    type_text(&mut game, "日本語です");
    assert_eq!(text(&mut game), "日本語");
    assert_eq!(text(game.set("f", "text_field.text", json!("a\nbcd"))), "abc");
}

#[test]
fn enter_submits_once_however_long_it_is_held() {
    let mut game = field(json!({ "text": "Ada", "focused": true, "event": "named" }));
    game.key("enter", true).step(1);
    game.input(json!({ "type": "key", "key": "enter", "down": true, "repeat": true })).step(1);
    game.key("enter", false).step(1);
    assert_eq!(details(&mut game, "named"), [json!({ "text": "Ada" })]);
}

#[test]
fn letters_are_no_shortcuts_while_typing() {
    let mut game = field(json!({ "focused": true }));
    assert!(heard(game.tap("p"), "clicked").is_empty());
    assert_eq!(heard(game.tap("down").tap("p"), "clicked"), ["b"]);
}

#[test]
fn a_click_puts_the_caret_between_letters_where_it_blinks() {
    let mut game = field(json!({ "text": "HHHH" }));
    let middle = game.center("#text");
    game.click([middle[0] + 2.0, 150.0]);
    assert!((bounds(&mut game, "#caret")[0] - middle[0]).abs() < 1.0);
    let lit = [0, 35, 30].map(|frames| game.step(frames).get("#caret", "visible"));
    assert_eq!(lit, [true, false, true]);
    type_text(&mut game, "i");
    assert_eq!(text(&mut game), "HHiHH");
}

#[test]
fn the_placeholder_shows_faintly_until_there_is_text() {
    let mut game = field(json!({ "placeholder": "HHHH" }));
    let lit = |game: &mut Session, level| game.screenshot().count(|color| color[0] > level);
    assert!(lit(&mut game, 90) > 100 && lit(&mut game, 160) == 0);
    assert_eq!(text(&mut game), "");
    assert!(lit(game.set("f", "text_field.text", json!("H")).step(1), 160) > 25);
    assert_eq!(game.get("#text", "label.text"), "H");
}

#[test]
fn long_text_is_clipped_and_scrolls_to_the_caret() {
    let mut game = field(json!({ "text": "H".repeat(40), "focused": true }));
    assert!((280.0..288.0).contains(&bounds(&mut game, "#caret")[0]));
    let [x, _, width, _] = game.screenshot().bounds(|color| color[0] > 200).unwrap();
    assert!(x >= 112 && x + width <= 288, "{x} {width}");
    assert_eq!(bounds(game.tap("home"), "#caret")[0], 112.0);
}

#[test]
fn left_and_right_go_that_way_on_the_screen_in_text_of_either_direction() {
    for (text, steps) in [("אבג", 3), ("ab אבג cd", 7)] {
        let mut game = field(json!({ "text": text, "focused": true }));
        let caret_after = |game: &mut Session, key| bounds(game.tap(key), "#caret")[0];
        let (there, back) = if steps == 3 { ("left", "right") } else { ("right", "left") };
        let mut places = vec![caret_after(&mut game, "home")];
        places.extend((0..steps).map(|_| caret_after(&mut game, there)));
        assert!(
            places.is_sorted_by(|a, b| if there == "left" { a > b } else { a < b }),
            "{places:?}"
        );
        assert_eq!(caret_after(&mut game, back), places[steps - 1]);
    }
}
