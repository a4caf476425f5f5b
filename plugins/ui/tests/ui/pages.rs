use copra_testing::{Session, Value, json};

use crate::saving::reloaded;
use crate::{bounds, button, details, heard, node, with};

/// Three pages over x 100 to 300 and y 100 to 200, each with a button in its middle.
fn start(properties: Value) -> Session {
    let page = |index: usize| {
        let mut button = button(&format!("b{index}"), [0, 0], json!({}));
        button["components"].as_array_mut().unwrap().push(json!({ "type": "pin", "of": "parent" }));
        json!({ "name": format!("p{index}"), "children": [button] })
    };
    let pages = [0, 1, 2].map(page);
    let keys = json!({ "position": [200, 150], "size": [200, 100], "children": pages });
    crate::start(json!([with(node("view", "page_view", properties), keys)]))
}

fn turns(game: &mut Session) -> Value {
    details(game, "page_changed").iter().map(|it| it["page"].clone()).collect()
}

/// Drags from the middle by `by`, and lets go after resting for so many frames.
fn swipe(game: &mut Session, by: [f64; 2], rest: u32) -> &mut Session {
    game.mouse([200.0, 150.0]).key("mouse_left", true).step(1);
    for part in [0.5, 1.0] {
        game.mouse([200.0 + part * by[0], 150.0 + part * by[1]]).step(1);
    }
    game.step(rest).key("mouse_left", false).step(1)
}

#[test]
fn pages_get_the_views_size_and_only_one_shows() {
    let mut game = start(json!({ "page": 1, "indicator": false }));
    assert_eq!(bounds(&mut game, "p2"), [300.0, 100.0, 200.0, 100.0]);
    assert_eq!(game.screenshot().bounds(|color| color[2] > 44), Some([150, 130, 100, 40]));
    assert_eq!(game.set("view", "size", json!([300, 80])).step(1).center("b2"), [500.0, 150.0]);
    game.set("view", "page_view.page", json!(2)).step(3);
    assert!((201.0..499.0).contains(&game.center("b2")[0]));
    let mut loaded = reloaded(&mut game);
    assert_eq!(loaded.step(2).center("b2"), game.step(2).center("b2"));
    assert_eq!(game.step(20).center("b2"), [200.0, 150.0]);
    assert_eq!(game.set("p2", "active", json!(false)).step(1).center("b1"), [200.0, 150.0]);
    assert_eq!(turns(&mut game), json!([]));
}

#[test]
fn a_flick_or_a_long_drag_turns_the_page_and_a_short_drag_snaps_back() {
    let mut game = start(json!({}));
    assert_eq!(swipe(&mut game, [-60.0, 0.0], 30).step(30).center("p0"), [200.0, 150.0]);
    assert_eq!(swipe(&mut game, [-120.0, 0.0], 30).step(30).center("p1"), [200.0, 150.0]);
    assert_eq!(swipe(&mut game, [-30.0, 0.0], 0).step(30).center("p2"), [200.0, 150.0]);
    assert!(swipe(&mut game, [-90.0, 0.0], 0).center("p2")[0] < 190.0);
    assert_eq!(game.step(60).center("p2"), [200.0, 150.0]);
    assert_eq!(turns(&mut game), json!([1, 2]));
    game.set("view", "page_view.disabled", json!(true));
    assert_eq!(turns(swipe(&mut game, [150.0, 0.0], 0).tap("pad_left_bumper")), json!([]));
}

#[test]
fn a_vertical_view_turns_by_swipe_wheel_and_dot() {
    let mut game = start(json!({ "vertical": true }));
    assert_eq!(swipe(&mut game, [0.0, 30.0], 0).step(30).center("p0"), [200.0, 250.0]);
    (0..3).for_each(|_| _ = game.input(json!({ "type": "wheel", "by": [0, 0.2] })).step(1));
    let [x, y, width, _] = bounds(game.step(30), "#dots");
    assert_eq!(turns(game.click([x + width / 2.0, y + 3.0])), json!([1, 0, 2]));
}

#[test]
fn keys_and_the_pad_turn_pages_and_reach_only_the_controls_that_show() {
    let mut game = start(json!({ "focused": true }));
    game.tap("right").tap("pad_right").tap("right").step(30).tap("up").tap("home").step(30);
    assert_eq!(heard(game.tap("enter"), "clicked"), ["b2"]);
    game.tap("pad_left_bumper").step(30).tap("enter");
    assert!(heard(&mut game, "clicked").is_empty());
    assert_eq!(heard(game.tap("down").tap("enter"), "clicked"), ["b1"]);
    assert_eq!(turns(game.tap("left").step(30)), json!([0]));
    assert_eq!(heard(game.tap("enter"), "clicked"), ["b0"]);
}
