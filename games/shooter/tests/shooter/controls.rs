//! Rebinding in the options.

use copra_testing::{Launch, Session, Value, assert_near};

use crate::script::{SECOND, Script, launch, relaunch, title};

fn controls(launch: Launch) -> Session {
    let mut game = title(launch);
    game.connect_pad(1, "Blue").connect_pad(2, "Green");
    game.click_on("options").arrive_at("settings").click_on("controls").arrive_at("defaults");
    game
}

fn shown(game: &mut Session) -> [Value; 3] {
    let buttons = ["player_1/left/key", "player_2/left/key", "player_2/right/pad"];
    buttons.map(|button| game.get(button, "button.text"))
}

#[test]
fn new_bindings_steer_after_a_restart_until_they_are_reset() {
    let mut game = controls(launch());
    assert_eq!(shown(&mut game), ["A", "←", "D-pad →"]);
    game.click_on("player_1/left/key").step(1);
    assert_eq!(shown(&mut game)[0], "Press a key");
    game.tap("j").click_on("player_2/right/pad").tap_pad(2, "pad_north");
    assert_eq!(shown(&mut game), ["J", "←", "Y"]);
    let first = game.finish().succeeded();

    let mut game = controls(relaunch(&first));
    assert_eq!(shown(&mut game), ["J", "←", "Y"]);
    game.tap("escape").arrive_at("settings").tap("escape").arrive_at("title");
    game.click_on("play_two").arrive_at("ship_2");
    game.key("a", true).pad_key(2, "pad_right", true).step(SECOND / 5);
    game.key("j", true).pad_key(2, "pad_north", true).step(SECOND / 5);
    assert_near(game.position("ship")[0], 180.0 - 86.0, 0.1);
    assert_near(game.position("ship_2")[0], 360.0 + 86.0, 0.1);
    let second = game.finish().succeeded();

    let mut game = controls(relaunch(&second));
    assert_eq!(shown(game.click_on("defaults").step(1)), ["A", "←", "D-pad →"]);
}

#[test]
fn the_other_players_key_is_swapped_and_a_key_that_pauses_is_refused() {
    let mut game = controls(launch());
    game.taps(&["down", "down", "enter", "left"]);
    assert_eq!(shown(&mut game)[..2], ["←", "A"]);
    for key in ["p", "escape"] {
        game.taps(&["enter", key]).step(SECOND);
        assert_eq!(shown(&mut game)[..2], ["←", "A"]);
    }
}
