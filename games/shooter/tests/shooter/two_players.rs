//! Two players, on two pads or one keyboard.

use copra_testing::{Session, assert_near, json};

use crate::script::{SECOND, Script, launch, prefab, title};

const REST: [f64; 2] = [0.0; 2];

fn on_two_pads() -> Session {
    let mut game = title(launch());
    game.connect_pad(1, "Blue").connect_pad(2, "Green").step(1);
    game.tap_pad(2, "pad_right").tap_pad(2, "pad_south").arrive_at("ship_2");
    game
}

#[track_caller]
fn assert_columns(game: &mut Session, wanted: [f64; 2]) {
    assert_near(game.position("ship")[0], wanted[0], 0.5);
    assert_near(game.position("ship_2")[0], wanted[1], 0.5);
}

#[test]
fn two_pads_play_a_whole_game() {
    let mut game = on_two_pads();
    game.pad_axes(1, [-1.0, 0.0], REST, REST).pad_key(2, "pad_right", true).step(SECOND / 5);
    assert_columns(&mut game, [180.0 - 86.0, 360.0 + 86.0]);
    game.pad_axes(1, REST, REST, REST).pad_key(2, "pad_right", false).step(2 * SECOND);

    // The game goes on while one of them has a ship.
    game.set("ship", "ship.shielded", json!(true));
    for (pad, ship) in [(2, "ship_2"), (1, "ship")] {
        assert!(!game.has("game_over"));
        let lives = format!("arena.lives.{}", pad - 1);
        while game.number("arena", &lives) > 0.0 {
            game.step_until(3 * SECOND, |game| game.has(ship));
            let at = game.set(ship, "ship.shielded", json!(false)).position(ship);
            game.spawn("arena", prefab("plasma", at)).step(3);
            assert_eq!([game.rumble(pad)[0], game.rumble(3 - pad)[0]], [1.0, 0.0]);
        }
        assert!(!game.step(2 * SECOND).has(ship));
    }
    let score = game.arrive_at("game_over").score();
    game.tap_pad(2, "pad_south").arrive_at("table");
    assert_eq!(game.text("row_1/points"), score.to_string());
    assert_eq!(game.log(), "");
}

#[test]
fn they_can_share_a_keyboard_and_the_mouse_is_the_first_players() {
    let mut game = title(launch());
    game.click_on("play_two").arrive_at("ship_2");
    assert_eq!([game.text("keys_1/up"), game.text("keys_2/up")], ["W", "↑"]);
    game.key("d", true).key("left", true).key("right_shift", true).step(SECOND / 5);
    assert_columns(&mut game, [180.0 + 86.0, 360.0 - 38.7]);
    game.key("d", false).key("left", false).step(1).mouse([100.0, 110.0]).step(SECOND);
    assert_columns(&mut game, [100.0, 360.0 - 38.7]);
}

#[test]
fn a_life_goes_to_whoever_picks_it_up() {
    let mut game = on_two_pads();
    let at = game.position("ship_2");
    game.spawn("arena", prefab("life", at)).step(3);
    assert_eq!(game.get("arena", "arena.lives"), json!([3, 4]));
}

#[test]
fn unplugging_a_pad_pauses_and_it_comes_back_to_its_player() {
    let mut game = on_two_pads();
    assert_eq!(game.disconnect_pad(2).step(2).get("battle", "paused"), true);
    game.connect_pad(2, "Green").step(1).tap_pad(2, "pad_start");
    game.pad_key(2, "pad_left", true).step(SECOND / 5);
    assert_columns(&mut game, [180.0, 360.0 - 86.0]);
}
