use copra_testing::{Session, Value, json};

use crate::{details, heard, launch, node, solid, start, with};

/// A slider whose thumb travels from x = 100 to x = 300.
fn slider(properties: Value) -> Session {
    let place = json!({ "position": [200, 150], "size": [220, 20] });
    start(json!([with(node("s", "slider", properties), place)]))
}

fn value(game: &mut Session) -> f64 {
    (game.number("s", "slider.value") * 1000.0).round() / 1000.0
}

#[test]
fn a_toggle_switches_by_pointer_and_key_but_is_silent_when_set() {
    let toggle = node("t", "toggle", json!({ "text": "Music", "event": "music" }));
    let mut game = start(json!([with(toggle, json!({ "position": [200, 150] }))]));
    let off = game.screenshot();
    game.click([220.0, 150.0]).mouse([0.0, 0.0]).step(1);
    assert!(game.screenshot().differences(&off, 30) > 500);
    game.tap("space");
    assert_eq!(details(&mut game, "music"), [json!({ "on": true }), json!({ "on": false })]);
    game.set("t", "toggle.on", json!(true)).step(1);
    assert!(heard(&mut game, "toggled").is_empty());
}

#[test]
fn a_slider_jumps_to_a_press_and_follows_the_drag_beyond_its_box() {
    let mut game = slider(json!({ "min": 10, "max": 20 }));
    game.mouse([200.0, 150.0]).key("mouse_left", true).step(1);
    game.mouse([250.0, 20.0]).step(1).mouse([399.0, 20.0]).step(1).mouse([390.0, 20.0]).step(1);
    game.key("mouse_left", false).step(1).mouse([100.0, 150.0]).step(1);
    let moves = details(&mut game, "slider_moved");
    let values: Vec<_> = moves.iter().map(|moved| moved["value"].as_f64().unwrap()).collect();
    assert_eq!(values, [15.0, 17.5, 20.0]);
    let thumb = game.screenshot().bounds(|color| color[0] > 200).unwrap();
    assert_eq!(thumb, [290, 140, 20, 20]);
}

#[test]
fn taking_hold_of_the_thumb_does_not_move_it() {
    let mut game = slider(json!({ "value": 0.5 }));
    game.mouse([207.0, 150.0]).key("mouse_left", true).step(1);
    assert_eq!(value(&mut game), 0.5);
    game.mouse([227.0, 150.0]).step(1);
    assert_eq!(value(&mut game), 0.6);
}

#[test]
fn keys_and_the_gamepad_move_a_slider_by_its_step() {
    let mut game = slider(json!({ "max": 10, "step": 2, "value": 4.9, "focused": true }));
    assert_eq!(value(&mut game), 4.0);
    for (key, wanted) in
        [("right", 6.0), ("up", 6.0), ("pad_left", 4.0), ("end", 10.0), ("right", 10.0)]
    {
        assert_eq!(value(game.tap(key)), wanted, "after {key}");
    }
    assert_eq!(value(game.set("s", "slider.value", json!(-50))), 0.0);
}

#[test]
fn a_tall_slider_runs_upwards() {
    let place = json!({ "position": [200, 150], "size": [20, 220] });
    let mut game = start(json!([with(node("s", "slider", json!({})), place)]));
    assert_eq!(value(game.click([200.0, 200.0])), 0.75);
    assert_eq!(value(game.tap("down")), 0.65);
}

#[test]
fn toggles_and_sliders_take_pictures() {
    let [red, green, blue] = ["r.png", "g.png", "b.png"].map(|image| json!({ "image": image }));
    let toggle = node("t", "toggle", json!({ "off_look": red, "on_look": green }));
    let looks = json!({ "value": 0.5, "track_look": red, "fill_look": green, "thumb_look": blue });
    let mut game = launch(json!([
        with(toggle, json!({ "position": [200, 250] })),
        with(node("s", "slider", looks), json!({ "position": [200, 50], "size": [300, 30] })),
    ]))
    .file("r.png", solid([255, 0, 0]))
    .file("g.png", solid([0, 255, 0]))
    .file("b.png", solid([0, 0, 255]))
    .start();
    let picture = game.screenshot();
    picture.assert_at(200, 250, [255, 0, 0]);
    picture.assert_at(300, 50, [255, 0, 0]);
    assert_eq!(picture.bounds(|color| color[1] > 128), Some([50, 35, 120, 30]));
    assert_eq!(picture.bounds(|color| color[2] > 128), Some([170, 35, 60, 30]));
    game.click([200.0, 250.0]).screenshot().assert_at(200, 250, [0, 255, 0]);
}
