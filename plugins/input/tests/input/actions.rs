use copra_testing::{Launch, Session, assert_near, json};

use crate::{CONFIG, REST, call, events, focus, launch, launch_with, seen, start};

/// Whether `jump` is down, pressed and released for anyone.
fn jump(game: &mut Session) -> [bool; 3] {
    let seen = game.game();
    ["down", "pressed", "released"].map(|key| seen["anyone"][key] == true)
}

#[test]
fn an_action_is_down_while_any_of_its_bindings_is() {
    let mut game = start(launch());
    assert_eq!(jump(game.key("space", true).step(1)), [true, true, false]);
    assert_eq!(jump(game.key("pad_south", true).step(1)), [true, false, false]);
    assert_eq!(jump(game.key("space", false).step(1)), [true, false, false]);
    assert_eq!(jump(game.key("pad_south", false).step(1)), [false, false, true]);
    assert_eq!(jump(game.step(1)), [false; 3]);
    let names = game.events().into_iter().map(|event| event["name"].as_str().unwrap().to_owned());
    let names: Vec<_> = names.filter(|name| name.starts_with("action_")).collect();
    assert_eq!(names, ["action_pressed", "action_released"]);
}

#[test]
fn a_tap_within_a_frame_is_pressed_and_released_and_has_its_strength_for_that_frame() {
    let mut game = start(launch());
    game.key("space", true).key("space", false).key("d", true).key("d", false).step(1);
    assert_eq!(jump(&mut game), [false, true, true]);
    assert_eq!(game.game()["anyone"]["move"], json!([1.0, 0.0]));
    assert_eq!(game.step(1).game()["anyone"]["move"], json!(REST));
}

#[test]
fn exactly_one_fixed_step_sees_a_tap_at_any_frame_rate() {
    for fps in ["15", "60", "240"] {
        let mut game = start(launch().args(["--fps", fps]));
        for _ in 0..4 {
            game.key("space", true).key("space", false).step(9);
        }
        let seen = game.game();
        assert_eq!(
            [&seen["fixed_presses"], &seen["fixed_strength"]],
            [&json!(4), &json!(4.0)],
            "{fps}"
        );
    }
}

#[test]
fn a_press_during_a_pause_does_not_reach_the_fixed_steps_after_it() {
    let mut game = start(launch());
    call(&mut game, "pause", json!({ "numbers": [1, 0, 0] }));
    assert_eq!(jump(game.key("space", true).step(1)), [true, true, false]);
    call(&mut game, "pause", json!({}));
    assert_eq!(game.step(3).game()["fixed_presses"], 0);
}

#[test]
fn axes_take_their_strength_from_keys_sticks_and_triggers() {
    let mut game = start(launch());
    let diagonal = game.key("a", true).key("w", true).step(1).game()["anyone"]["move"].take();
    assert_near(diagonal[0].as_f64().unwrap(), -0.5_f64.sqrt(), 1e-6);
    assert_near(diagonal[1].as_f64().unwrap(), 0.5_f64.sqrt(), 1e-6);
    game.key("a", false).key("w", false).pad_axes(1, [0.25, -0.5], REST, [0.75, 0.25]).step(1);
    let seen = game.game()["anyone"].take();
    assert_eq!([&seen["move"], &seen["throttle"]], [&json!([0.25, -0.5]), &json!(-0.5)]);
    // A trigger that is only a button.
    game.pad_axes(1, REST, REST, REST).pad_key(1, "pad_right_trigger", true).step(1);
    assert_eq!(game.game()["anyone"]["throttle"], 1.0);
}

#[test]
fn a_stick_that_wavers_about_the_threshold_presses_once() {
    let mut game = start(launch());
    for x in [0.45, 0.55, 0.45, 0.55, 0.3] {
        game.pad_axes(1, [x, 0.0], REST, REST).step(1);
    }
    assert_eq!(
        events(&mut game, "action_pressed"),
        [json!({ "action": "right", "player": 1, "pad": 1 })]
    );
}

#[test]
fn two_players_split_the_keyboard() {
    let mut game = start(launch());
    game.key("enter", true).key("d", true).step(1);
    assert_eq!(seen(&mut game, "down"), json!([true, false, true]));
    assert_eq!(seen(&mut game, "move"), json!([[1.0, 0.0], [1.0, 0.0], REST]));
    assert_eq!(
        events(&mut game, "action_pressed")[0],
        json!({ "action": "jump", "player": 2, "pad": null })
    );
    assert_eq!(seen(game.key("space", true).step(1), "pressed"), json!([false, true, false]));
}

#[test]
fn the_mouse_presses_actions_unless_a_node_swallows_it() {
    let mut game = start(launch());
    let wheel = json!({ "type": "wheel", "by": [0, 2] });
    assert_eq!(jump(game.key("mouse_right", true).step(1)), [true, true, false]);
    assert_eq!(jump(game.key("mouse_right", false).step(1)), [false, false, true]);
    for _ in 0..2 {
        assert_eq!(jump(game.input(wheel.clone()).step(1)), [false, true, true]);
    }
    game.spawn("", json!({ "size": [50, 50], "interactive": true })).mouse([20.0, 20.0]);
    assert_eq!(jump(game.key("mouse_right", true).input(wheel).step(1)), [false; 3]);
}

#[test]
fn losing_the_focus_releases_actions() {
    let mut game = start(launch());
    game.key("space", true).pad_key(2, "pad_south", true).key("mouse_right", true).step(1);
    assert_eq!(jump(focus(&mut game, false)), [false, false, true]);
}

#[test]
fn nothing_is_down_in_a_transition_and_what_outlasts_it_is_not_pressed_again() {
    let mut game = start(launch().file("next.toml", "format = 1"));
    game.key("space", true).step(1);
    game.change_scene(
        "replace",
        "next.toml",
        json!({ "type": "fade_transition", "duration": 0.2 }),
    );
    assert_eq!(jump(game.step(2)), [false, false, true]);
    game.events();
    assert_eq!(jump(game.step(30)), [true, false, false]);
    assert!(events(&mut game, "action_pressed").is_empty());
}

#[test]
fn the_game_can_hold_an_action_itself() {
    let mut game = start(launch());
    call(&mut game, "hold", json!({ "action": "jump", "player": 2, "numbers": [0.75, 0, 0] }));
    assert_eq!(seen(&mut game, "jump"), json!([0.75, 0.0, 0.75]));
    assert_eq!(jump(&mut game), [true, true, false]);
    call(&mut game, "hold", json!({ "action": "jump", "player": 2 }));
    assert_eq!(jump(&mut game), [false, false, true]);
}

#[test]
fn asking_for_what_the_config_lacks_is_an_error_that_helps() {
    let mut game = start(launch());
    for (method, arguments, wanted) in [
        ("down", json!({ "action": "jmup" }), "no input action \"jmup\" (did you mean \"jump\"?)"),
        ("down", json!({ "action": "jump", "player": 3 }), "input.player_count in the config is 2"),
        ("down", json!({ "action": "jump", "player": 0 }), "numbered from 1"),
        ("axis", json!({ "action": "throtle" }), "(did you mean \"throttle\"?)"),
        ("axis", json!({ "action": "move" }), "ask for it with `vector`"),
    ] {
        let answer = call(&mut game, method, arguments);
        assert!(answer["error"].as_str().unwrap().contains(wanted), "{answer}");
    }
    launch_with("").frames(1).failed_with(&["input_probe.rs:", "add it to [input.actions]"]);
}

#[test]
fn a_mistake_in_the_config_is_told_with_its_line() {
    let run = |config: &str| {
        Launch::scene("format = 1").file("a.toml", config).args(["--config", "a.toml"]).frames(0)
    };
    for (from, to, wanted) in [
        (
            "\"d\", ",
            "\n\"d\",\n\"spcae\",\n",
            ["a.toml:7: ", "\"spcae\" (did you mean \"space\"?)"],
        ),
        ("[\"a\",", "[\"none\",", ["a.toml:4: ", "no key or button \"none\""]),
        ("= \"brake\"", "= \"brak\"", ["a.toml:13: ", "(did you mean \"brake\"?)"]),
        (", up = \"up\"", "", ["a.toml:12: ", "either negative and positive"]),
        ("jump = [\"enter", "jum = [\"enter", ["a.toml:16: ", "(did you mean \"jump\"?)"]),
        ("players.2", "players.two", ["a.toml:15: ", "from 1 to 16"]),
        (
            "\n[input.actions]",
            "[input]\nplayer_count = 1\n[input.actions]",
            ["a.toml:16: ", "from 1 to 1"],
        ),
    ] {
        run(&CONFIG.replace(from, to)).failed_with(&wanted);
    }
}
