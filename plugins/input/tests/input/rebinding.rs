use copra_testing::{Session, Value, json};

use crate::{REST, bindings, call, events, focus, launch, seen, start};

fn is_capturing(game: &mut Session) -> bool {
    call(game, "is_capturing", json!({})) == true
}

/// The names of the events that told the game of a press.
fn presses(game: &mut Session) -> Vec<Value> {
    let pressing = ["key_down", "text_input", "pointer_down", "action_pressed", "pad_pressed"];
    let names = game.events().into_iter().map(|mut event| event["name"].take());
    names.filter(|name| pressing.iter().any(|it| name == it)).collect()
}

#[test]
fn a_captured_key_reaches_the_game_only_when_it_is_pressed_again() {
    let mut game = start(launch());
    call(&mut game, "capture", json!({ "action": "jump" }));
    game.key("j", true).input(json!({ "type": "text", "text": "j" })).step(1);
    game.input(json!({ "type": "key", "key": "j", "down": true, "repeat": true })).step(1);
    assert_eq!(seen(&mut game, "down"), json!([false, false, false]));
    assert!(presses(game.key("j", false).step(1)).is_empty());
    assert_eq!(bindings(&mut game, "1 jump"), json!(["j", "mouse_right", "wheel_up", "pad_south"]));
    assert_eq!(presses(game.tap("j")), ["action_pressed", "key_down"]);
    assert_eq!(presses(game.tap("space")), ["key_down"]);
}

#[test]
fn a_stick_is_captured_once_it_is_pushed_far_and_is_centred_for_the_game_until_let_go() {
    let mut game = start(launch());
    game.pad_axes(1, [1.0, 0.0], REST, REST).step(1);
    call(&mut game, "capture", json!({ "action": "jump", "device": "pad" }));
    game.pad_axes(1, [0.9, 0.0], [0.0, -0.4], REST).step(1);
    assert!(is_capturing(&mut game));
    game.pad_axes(1, REST, [0.1, -0.75], REST).step(1).pad_axes(1, REST, [0.0, -1.0], REST).step(1);
    assert_eq!(events(&mut game, "capture_ended")[0]["binding"], "right_stick_down");
    assert_eq!(game.game()["merged"]["axes"][1], json!(REST));
    assert_eq!(seen(&mut game, "down")[0], false);
    game.pad_axes(1, REST, REST, REST).pad_axes(1, REST, [0.0, -0.75], REST).step(1);
    assert_eq!(seen(&mut game, "jump"), json!([0.75, 0.75, 0.0]));
}

#[test]
fn a_capture_is_cancelled_by_its_keys_the_other_device_a_touch_or_losing_the_focus() {
    let mut game = start(launch());
    let before = call(&mut game, "bindings", json!({}));
    let touch = |down| json!({ "type": "touch", "pointer": 1, "position": [9, 9], "down": down });
    let ways: [&dyn Fn(&mut Session) -> &mut Session; 4] = [
        &|game| game.tap("escape"),
        &|game| game.tap_pad(1, "pad_east"),
        &|game| game.input(touch(true)).input(touch(false)).step(1),
        &|game| focus(game, false),
    ];
    for cancel in ways {
        call(&mut game, "capture", json!({ "action": "jump", "device": "keyboard" }));
        assert!(is_capturing(&mut game));
        assert!(presses(cancel(&mut game)).is_empty());
        assert!(!is_capturing(&mut game));
    }
    assert_eq!(call(&mut game, "bindings", json!({})), before);
}

#[test]
fn a_conflict_is_settled_as_asked() {
    for (conflict, mine, theirs) in [
        ("swap", "enter", json!(["a", "pad_south"])),
        ("take", "enter", json!(["pad_south"])),
        ("share", "enter", json!(["enter", "pad_south"])),
        ("refuse", "a", json!(["enter", "pad_south"])),
    ] {
        let mut game = start(launch());
        call(&mut game, "capture", json!({ "action": "left", "conflict": conflict }));
        let ended = events(game.tap("enter"), "capture_ended").remove(0);
        assert_eq!(ended["conflicts"], json!([{ "action": "jump", "player": 2 }]));
        assert_eq!(ended["bound"], conflict != "refuse");
        assert_eq!(bindings(&mut game, "1 left")[0], mine, "{conflict}");
        assert_eq!(bindings(&mut game, "2 jump"), theirs, "{conflict}");
    }
}

#[test]
fn a_pads_bindings_conflict_only_with_the_same_players() {
    let mut game = start(launch());
    call(&mut game, "rebind", json!({ "action": "brake", "player": 2, "bindings": ["pad_south"] }));
    assert_eq!(bindings(&mut game, "2 jump"), json!(["enter", "pad_left_trigger"]));
    assert_eq!(bindings(&mut game, "1 jump")[3], "pad_south");
}

#[test]
fn bindings_are_added_reordered_replaced_and_reset() {
    let mut game = start(launch());
    let defaults = call(&mut game, "bindings", json!({}));
    call(&mut game, "rebind", json!({ "action": "up", "index": 5, "bindings": ["i"] }));
    call(&mut game, "rebind", json!({ "action": "up", "bindings": ["i"] }));
    assert_eq!(bindings(&mut game, "1 up"), json!(["i", "w", "left_stick_up"]));
    call(&mut game, "set_bindings", json!({ "action": "up", "player": 2, "bindings": ["k", "k"] }));
    call(&mut game, "reset", json!({ "action": "up", "who": 1 }));
    assert_eq!(bindings(&mut game, "1 up"), defaults["1 up"]);
    assert_eq!(bindings(&mut game, "2 up"), json!(["k"]));
    call(&mut game, "reset", json!({}));
    assert_eq!(call(&mut game, "bindings", json!({})), defaults);
}

#[test]
fn a_binding_is_described_as_on_the_device_that_the_player_last_used() {
    let mut game = start(launch());
    let describe = |game: &mut Session, action| call(game, "describe", json!({ "action": action }));
    assert_eq!([describe(&mut game, "jump"), describe(&mut game, "brake")], ["Space", "LT"]);
    game.input(json!({ "type": "pad_added", "pad": 1, "vendor": 0x054c })).tap_pad(1, "pad_north");
    assert_eq!(events(&mut game, "device_changed"), [json!({ "player": 1, "device": "pad" })]);
    assert_eq!(describe(&mut game, "jump"), "Cross");
    assert_eq!(describe(game.tap("enter"), "up"), "Left Stick Up");
    assert_eq!(describe(game.tap("tab"), "up"), "W");
}
