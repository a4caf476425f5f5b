//! Keys, and where pointer events go.

use copra_testing::{Session, json};

use crate::{events, script};

fn started(nodes: &str) -> Session {
    let mut game = script(nodes).start();
    game.events();
    game
}

fn pressed_on(game: &mut Session, point: [f64; 2]) -> Vec<String> {
    events(game.click(point))
        .iter()
        .filter_map(|line| Some(line.strip_prefix("pointer_down ")?.to_owned()))
        .collect()
}

#[test]
fn a_key_is_pressed_for_one_frame_and_a_quick_tap_is_not_lost() {
    let game = &mut started("");
    assert_eq!(game.key("a", true).step(1).game()["input"], json!(["a down", "a pressed"]));
    assert_eq!(game.step(1).game()["input"], json!(["a down"]));
    game.key("a", false).key("pad_south", true).key("pad_south", false);
    assert_eq!(
        game.step(1).game()["input"],
        json!(["a released", "pad_south pressed", "pad_south released"])
    );
}

#[test]
fn losing_the_focus_releases_what_is_held() {
    let game = &mut started("");
    game.key("left", true).key("mouse_left", true).step(1).events();
    game.input(json!({ "type": "focus", "focused": false })).step(1);
    assert_eq!(game.game()["input"], json!(["left released", "mouse_left released"]));
    assert_eq!(events(game), ["focus_changed -", "pointer_cancel -", "key_up -"]);
}

#[test]
fn a_cancelled_touch_is_no_click_and_leaves_other_fingers_down() {
    let game = &mut started("{ name = 'button', size = [50, 50], interactive = true }");
    let touch = |pointer, x, down| json!({ "type": "touch", "pointer": pointer, "position": [x, 10], "down": down });
    game.input(touch(1, 10, true)).input(touch(2, 80, true)).step(1).events();
    game.input(json!({ "type": "touch_cancel", "pointer": 1 })).input(touch(1, 10, false)).step(1);
    assert_eq!(events(game), ["pointer_cancel button"]);
    assert_eq!(game.game()["input"], json!(["mouse_left down"]));
}

#[test]
fn text_and_the_wheel_arrive() {
    let game = &mut started("");
    game.input(json!({ "type": "text", "text": "é\u{8}" }))
        .input(json!({ "type": "wheel", "by": [0, 2] }))
        .step(1);
    assert_eq!(
        (&game.events()[0]["data"]["text"], &game.game()["wheel"]),
        (&json!("é"), &json!([0.0, 2.0]))
    );
}

#[test]
fn a_press_goes_to_the_topmost_node_and_on_until_one_swallows_it() {
    let game = &mut started(
        r#"{ name = "glass", size = [50, 50], interactive = true, swallow = false, z = 2 },
        { name = "top", size = [30, 30], interactive = true, z = 1 },
        { name = "under", size = [40, 40], interactive = true },
        { name = "hidden", size = [90, 90], interactive = true, visible = false, z = 3 }"#,
    );
    assert_eq!(pressed_on(game, [10.0, 10.0]), ["glass", "top"]);
    assert_eq!(pressed_on(game, [45.0, 45.0]), ["glass", "-"]);
    assert_eq!(pressed_on(game.set("under", "global_z", json!(1)), [10.0, 10.0]), ["under"]);
    assert_eq!(
        game.key("mouse_left", true).step(1).game()["input"],
        json!([]),
        "a swallowed press is not the game's"
    );
}

#[test]
fn a_press_respects_rotation_masks_and_cameras() {
    let game = &mut started(
        r#"{ name = "diamond", position = [20, 80], size = [20, 20], anchor = [0.5, 0.5], rotation = 45, interactive = true },
        { size = [20, 20], components = [{ type = "mask" }], children = [{ name = "boxed", size = [40, 40], interactive = true }] },
        { position = [60, 0], components = [{ type = "mask", inverted = true, stencil = { size = [10, 10], components = [{ type = "color_layer" }] } }],
          children = [{ name = "holed", size = [30, 30], interactive = true }] },
        { components = [{ type = "camera", center = [1000, 1000] }], children = [{ name = "far", position = [1020, 1020], size = [10, 10], interactive = true }] }"#,
    );
    let points = [
        [33.0, 80.0],
        [29.0, 89.0],
        [10.0, 10.0],
        [30.0, 30.0],
        [65.0, 5.0],
        [80.0, 20.0],
        [75.0, 75.0],
    ];
    assert_eq!(
        points.map(|point| pressed_on(game, point).concat()),
        ["diamond", "-", "boxed", "-", "-", "holed", "far"]
    );
}

#[test]
fn a_node_follows_a_drag_beyond_its_box_and_each_finger_is_its_own() {
    let game = &mut started(
        r#"{ name = "knob", position = [10, 10], size = [10, 10], scale = 2, interactive = true }"#,
    );
    game.mouse([14.0, 14.0])
        .key("mouse_left", true)
        .mouse([70.0, 14.0])
        .key("mouse_left", false)
        .step(1);
    let heard = game.events();
    let names: Vec<_> = heard.iter().map(|event| event["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "pointer_enter",
            "pointer_move",
            "pointer_down",
            "pointer_leave",
            "pointer_move",
            "pointer_up"
        ]
    );
    assert!(heard.iter().all(|event| event["node"] == "knob"));
    let drag = &heard[4]["data"];
    assert_eq!(
        [&drag["delta"], &drag["local"], &drag["inside"]],
        [&json!([56.0, 0.0]), &json!([30.0, 2.0]), &json!(false)]
    );

    for (pointer, position, down) in
        [(1, [15, 15], true), (2, [80, 80], true), (1, [90, 90], false)]
    {
        game.input(
            json!({ "type": "touch", "pointer": pointer, "position": position, "down": down }),
        );
    }
    assert_eq!(
        events(game.step(1)),
        ["pointer_down knob", "pointer_down -", "pointer_move knob", "pointer_up knob"]
    );
    assert_eq!(game.game()["input"], json!(["mouse_left down", "mouse_left pressed"]));
}

#[test]
fn a_press_in_the_bars_reaches_no_node() {
    let game =
        &mut started("{ name = 'wide', position = [-50, 0], size = [99, 99], interactive = true }");
    game.resize(300, 100);
    assert_eq!([-10.0, 10.0].map(|x| pressed_on(game, [x, 10.0]).concat()), ["-", "wide"]);
}
