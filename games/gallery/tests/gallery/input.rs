//! The scenes of actions, pads and the window.

use copra_testing::json;

use crate::*;

#[test]
fn actions() {
    let mut game = open("actions");
    click_on(game.step(1), "jump_1_keyboard").tap("j");
    assert_eq!(game.get("prompt", "label.text"), "J");
    game.tap("j").key("up", true).step(10);
    assert!(game.position("player_1/body")[1] > 20.0 && game.position("player_2")[1] > 220.0);
    assert_eq!(game.position("player_1")[1], 200.0);
}

#[test]
fn pads() {
    let mut game = open("pads");
    game.connect_pad(1, "Red").connect_pad(2, "Blue").step(1).pad_key(2, "pad_east", true);
    game.pad_axes(2, [1.0, 0.0], [0.0, 0.0], [1.0, 0.5]);
    let picture = after(&mut game, 2);
    assert_eq!(game.get("pad_2/caption", "label.text"), "Pad 2: Blue, for player 2");
    assert_eq!([game.rumble(1), game.rumble(2)], [[0.0, 0.0], [1.0, 0.5]]);
    assert!(brightness(picture.at(486 + 338, 376)) > brightness(picture.at(20 + 338, 376)) + 50);
    game.disconnect_pad(2).step(2);
    assert_eq!(game.get("pad_2/caption", "label.text"), "Pad 2 is not connected");
}

#[test]
fn window() {
    let mut game = launch("window").file("note.txt", "hello").start();
    let at_first = game.step(1).window();
    let over_hand = game.center("hand");
    assert_eq!(game.mouse(over_hand).step(2).window()["cursor"], "hand");
    assert_eq!(click_on(&mut game, "copy").window()["clipboard"], "Copy this text");
    assert_eq!(click_on(game.set_clipboard("é"), "paste").get("clip", "label.text"), "é");
    let note = game.folder().join("note.txt");
    assert_eq!(game.drop_file(note).step(1).get("file", "label.text"), "note.txt\n5 bytes");
    game.key_layout("w", "z", "Z").step(1).tap("w");
    assert_eq!(game.get("key", "label.text"), "Z\nposition: w\nlogical: z");

    let settings = [
        "icon",
        "cursor_image",
        "cursor_visible",
        "cursor_confined",
        "sleep_when_idle",
        "ask_before_closing",
    ];
    for key in settings {
        assert_ne!(click_on(&mut game, key).window()[key], at_first[key]);
    }
    assert_eq!(game.close_window().step(2).get("really_close", "active"), json!(true));
    assert_eq!(game.tap("escape").get("really_close", "active"), json!(false));
    after(game.tap("escape"), 20);
    for key in settings {
        assert_eq!(game.window()[key], at_first[key]);
    }
}
