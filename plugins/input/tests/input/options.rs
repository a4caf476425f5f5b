//! The components of an options screen.

use copra_testing::{Launch, Session, json};

use crate::{CONFIG, REST, call, launch, start};

const SCREEN: &str = r#"format = 1
[[nodes]]
name = "key"
position = [200, 300]
components = [{ type = "button", focused = true }, { type = "rebind", action = "up", device = "keyboard" }]

[[nodes]]
name = "pad"
position = [600, 300]
components = [{ type = "button" }, { type = "rebind", action = "up", device = "pad" }]

[[nodes]]
name = "other"
position = [200, 200]
components = [{ type = "button" }, { type = "rebind", action = "up", player = 2, device = "keyboard" }]

[[nodes]]
name = "reset"
position = [200, 100]
components = [{ type = "button", text = "Reset", keys = ["r"] }, { type = "reset_bindings" }]

[[nodes]]
name = "hint"
position = [600, 100]
components = [{ type = "label" }, { type = "binding_text", action = "up" }]
"#;

fn with_screen(launch: Launch, screen: &str) -> Launch {
    launch.file("screen.toml", screen).set("game.scene=screen.toml")
}

fn texts(game: &mut Session) -> [String; 4] {
    let shown = [("key", "button"), ("pad", "button"), ("other", "button"), ("hint", "label")];
    shown.map(|(node, kind)| game.get(node, &format!("{kind}.text")).as_str().unwrap().to_owned())
}

#[test]
fn buttons_show_change_and_reset_bindings_even_in_a_pause() {
    let mut game = start(with_screen(launch(), SCREEN));
    assert_eq!(texts(&mut game), ["W", "Left Stick Up", "None", "W"]);
    call(&mut game, "pause", json!({ "numbers": [1, 0, 0] }));
    assert_eq!(texts(game.tap("enter"))[0], "Press a key");
    // This key is also the shortcut of the button that resets.
    assert_eq!(texts(game.tap("r")), ["R", "Left Stick Up", "None", "R"]);
    let other = game.center("other");
    assert_eq!(texts(game.click(other).tap("r")), ["None", "Left Stick Up", "R", "Left Stick Up"]);
    assert_eq!(texts(game.tap("r")), ["W", "Left Stick Up", "None", "W"]);
}

#[test]
fn what_is_captured_neither_clicks_nor_moves_the_focus() {
    let mut game = start(with_screen(launch(), SCREEN));
    game.tap_pad(1, "pad_right").tap_pad(1, "pad_south");
    assert_eq!(texts(&mut game)[1], "Press a button");
    assert_eq!(texts(game.tap_pad(1, "pad_south").step(1))[1..], ["A", "None", "A"]);
    game.tap_pad(1, "pad_south").pad_axes(1, [-1.0, 0.0], REST, REST).step(60);
    assert_eq!(texts(&mut game)[1], "Left Stick Left");
    assert_eq!(game.get("pad", "button.focused"), true);

    let (key, reset) = (game.center("key"), game.center("reset"));
    assert_eq!(texts(game.click(key).click(reset))[..2], ["Mouse Left", "Left Stick Left"]);
}

#[test]
fn a_capture_ends_with_its_button() {
    let mut game = start(with_screen(launch(), SCREEN));
    game.tap("enter").destroy("key").step(1);
    assert_eq!(call(&mut game, "is_capturing", json!({})), false);
}

#[test]
fn names_follow_the_keyboards_layout() {
    let mut game = start(with_screen(launch(), SCREEN));
    game.input(json!({ "type": "key_layout", "key": "w", "logical": "z", "name": "Z" })).step(1);
    assert_eq!(texts(&mut game), ["Z", "Left Stick Up", "None", "Z"]);
}

#[test]
fn check_finds_an_unknown_action_and_a_missing_button() {
    let screen = SCREEN.replace("action = \"up\", player", "action = \"upp\", player");
    let screen = screen.replace("{ type = \"button\", text = \"Reset\", keys = [\"r\"] }, ", "");
    let check = Launch::command(["check"]).arg(copra_testing::example_library("input_probe"));
    let check = check.file("game.toml", CONFIG).args(["--config", "game.toml"]);
    let check = check.file("assets/screen.toml", screen).set("assets.folders=['assets']");
    check.finish().failed_with(&[
        "screen.toml:15: ",
        "(did you mean \"up\"?)",
        "reset_bindings needs a button on its node",
    ]);
}

#[test]
fn a_game_can_translate_the_name_of_a_binding() {
    let launch = with_screen(launch(), SCREEN).set("locale.language=de");
    let launch = launch.file("locales/de.ftl", "binding-left_stick_up = Linker Stick hoch");
    assert_eq!(texts(&mut start(launch))[..2], ["W", "Linker Stick hoch"]);
}
