//! Buttons on a touch screen, and nodes that show only there.

use copra_testing::{Launch, Session, Value, json};

use crate::{CONFIG, call, launch, start};

const SCREEN: &str = r#"format = 1
[[nodes]]
name = "key"
position = [100, 100]
anchor = [0.5, 0.5]
size = [80, 80]
components = [{ type = "touch_button", key = "space", slide = true, pressed_opacity = 230, released_opacity = 130 }]

[[nodes]]
name = "action"
position = [300, 100]
anchor = [0.5, 0.5]
size = [80, 80]
components = [{ type = "touch_button", action = "jump", player = 2 }]

[[nodes]]
name = "controls"
components = [{ type = "touch_visibility" }]

[[nodes]]
name = "hint"
components = [{ type = "touch_visibility", on_touch = false }]
"#;

const KEY: [f64; 2] = [100.0, 100.0];
const ACTION: [f64; 2] = [300.0, 100.0];
const NOWHERE: [f64; 2] = [500.0, 300.0];

fn with_screen() -> Launch {
    launch().file("screen.toml", SCREEN).set("game.scene=screen.toml")
}

fn touch(game: &mut Session, pointer: u32, at: [f64; 2], down: bool) -> &mut Session {
    game.input(json!({ "type": "touch", "pointer": pointer, "position": at, "down": down }))
}

/// Whether each player's `jump` is down, once a key has had time to arrive. Space is player 1's.
fn jumping(game: &mut Session) -> Value {
    let seen = game.step(2).game();
    json!([seen["players"][0]["down"], seen["players"][1]["down"]])
}

fn visible(game: &mut Session) -> [Value; 2] {
    ["controls", "hint"].map(|node| game.get(node, "visible"))
}

#[test]
fn a_button_is_held_until_its_last_finger_lifts() {
    let mut game = start(with_screen());
    assert_eq!(game.number("key", "opacity"), 130.0);
    touch(touch(touch(&mut game, 1, KEY, true), 2, ACTION, true), 3, ACTION, true);
    assert_eq!(jumping(&mut game), json!([true, true]));
    assert_eq!(game.number("key", "opacity"), 230.0);
    touch(touch(&mut game, 1, KEY, false), 2, ACTION, false);
    assert_eq!(jumping(&mut game), json!([false, true]));
    assert_eq!(game.number("key", "opacity"), 130.0);
    game.input(json!({ "type": "touch_cancel", "pointer": 3 }));
    assert_eq!(jumping(&mut game), json!([false, false]));
}

#[test]
fn a_key_or_an_action_is_held_until_its_last_button_lets_go() {
    for (first_button, second_button, expected) in [
        (KEY, json!({ "type": "touch_button", "key": "space" }), [true, false]),
        (ACTION, json!({ "type": "touch_button", "action": "jump", "player": 2 }), [false, true]),
    ] {
        let mut game = start(with_screen());
        let node = json!({
            "position": NOWHERE, "anchor": [0.5, 0.5], "size": [80, 80],
            "components": [second_button],
        });
        game.spawn("", node).step(1);
        for lifts_first in [1, 2] {
            touch(touch(&mut game, 1, first_button, true), 2, NOWHERE, true).step(2);
            game.input(json!({ "type": "touch_cancel", "pointer": lifts_first }));
            assert_eq!(jumping(&mut game), json!(expected));
            game.input(json!({ "type": "touch_cancel", "pointer": 3 - lifts_first }));
            assert_eq!(jumping(&mut game), json!([false, false]));
        }
    }
}

#[test]
fn a_button_and_the_games_own_control_do_not_release_each_others_action() {
    let hold =
        |strength: f64| json!({ "action": "jump", "player": 2, "numbers": [strength, 0, 0] });
    let mut game = start(with_screen());
    touch(&mut game, 1, ACTION, true).step(1);
    call(&mut game, "hold", hold(0.0));
    assert_eq!(game.step(2).game()["players"][1]["jump"], 1.0);
    call(&mut game, "hold", hold(0.75));
    assert_eq!(touch(&mut game, 1, ACTION, false).step(2).game()["players"][1]["jump"], 0.75);
}

#[test]
fn a_tap_within_one_frame_still_presses() {
    let mut game = start(with_screen());
    touch(touch(&mut game, 1, KEY, true), 1, KEY, false);
    touch(touch(&mut game, 1, ACTION, true), 1, ACTION, false);
    assert_eq!(game.step(1).game()["players"][1]["pressed"], true);
    assert_eq!(game.step(1).game()["players"][0]["pressed"], true);
    assert_eq!(jumping(&mut game), json!([false, false]));
}

#[test]
fn a_finger_slides_only_onto_and_off_a_button_that_allows_it() {
    let mut game = start(with_screen());
    touch(&mut game, 1, NOWHERE, true).step(1);
    assert_eq!(jumping(touch(&mut game, 1, KEY, true)), json!([true, false]));
    assert_eq!(jumping(touch(&mut game, 1, ACTION, true)), json!([false, false]));
    touch(&mut game, 2, ACTION, true).step(1);
    assert_eq!(jumping(touch(&mut game, 2, NOWHERE, true)), json!([false, true]));
}

#[test]
fn a_button_lets_go_when_it_is_destroyed_or_given_something_else_to_hold() {
    let mut game = start(with_screen());
    touch(touch(&mut game, 1, KEY, true), 2, ACTION, true).step(2);
    game.destroy("key").set("action", "touch_button.action", json!("left")).step(1);
    assert_eq!(jumping(&mut game), json!([false, false]));
}

#[test]
fn nodes_follow_the_last_press_even_in_a_pause_but_not_a_buttons_own_key() {
    let mut game = start(with_screen());
    assert_eq!(visible(&mut game), [false, true]);
    assert_eq!(visible(touch(&mut game, 1, KEY, true).step(3)), [true, false]);
    touch(&mut game, 1, KEY, false).step(2);
    call(&mut game, "pause", json!({ "numbers": [1, 0, 0] }));
    assert_eq!(visible(game.tap("space")), [false, true]);
}

#[test]
fn a_replay_of_a_phones_recording_starts_with_its_controls() {
    let recording = r#"{"format": 1}
        {"frame": 0, "outside": {"input.touch_screen": [{"value": true}]}}"#;
    let mut game = start(with_screen().file("a.jsonl", recording).args(["--replay", "a.jsonl"]));
    assert_eq!(visible(&mut game), [true, false]);
}

#[test]
fn check_finds_an_unknown_action_and_a_button_that_holds_nothing() {
    for (old, new, message) in [
        ("\"jump\"", "\"jumb\"", "(did you mean \"jump\"?)"),
        ("key = \"space\", ", "", "touch_button needs a key or an action"),
    ] {
        let check = Launch::command(["check"]).arg(copra_testing::example_library("input_probe"));
        let check = check.file("game.toml", CONFIG).args(["--config", "game.toml"]);
        let check = check.file("assets/screen.toml", SCREEN.replace(old, new));
        check.set("assets.folders=['assets']").finish().failed_with(&["screen.toml:", message]);
    }
}
