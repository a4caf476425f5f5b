//! Coins, hazards, the goal and the HUD.

use copra_testing::{Session, assert_near};

use crate::script::{SECOND, Script, TILE, begin, launch};

under_both_backends!(
    the_hud_names_the_backend,
    a_coin_is_taken_once_and_a_restart_brings_it_back,
    spikes_send_the_player_back_to_the_start,
    water_sends_the_player_back_to_the_checkpoint,
    the_level_can_be_played_to_the_goal,
    the_camera_keeps_the_player_in_the_picture,
);

fn die_and_come_back(game: &mut Session) {
    game.key("right", true).step_until(2 * SECOND, |game| game.get("player", "visible") == false);
    game.key("right", false).step_until(SECOND, |game| game.get("player", "visible") == true);
    game.step(SECOND / 4);
}

fn the_hud_names_the_backend(backend: &str) {
    assert_eq!(begin(backend).text("backend"), format!("Physics: {backend}"));
}

fn a_coin_is_taken_once_and_a_restart_brings_it_back(backend: &str) {
    let mut game = begin(backend);
    assert_eq!(game.text("coins"), "0/17");
    game.run_to(7.5).stop().put(6.5, 3.0).step(SECOND);
    assert_eq!(game.text("coins"), "1/17");
    assert!(!game.has("coin_1") && game.has("coin_2"));
    game.tap("r").step(SECOND);
    assert_eq!(game.text("coins"), "0/17");
    assert!(game.has("coin_1"));
}

fn spikes_send_the_player_back_to_the_start(backend: &str) {
    let mut game = begin(backend);
    for _ in 0..2 {
        die_and_come_back(game.put(25.5, 3.0));
        assert_near(game.assert_stands_at(3.0).x(), 4.5, 0.02);
    }
}

fn water_sends_the_player_back_to_the_checkpoint(backend: &str) {
    let mut game = begin(backend);
    game.destroy("lift").put(43.5, 7.0).run_to(47.0);
    die_and_come_back(&mut game);
    assert_near(game.assert_stands_at(7.0).x(), 44.5, 0.02);
}

fn the_level_can_be_played_to_the_goal(backend: &str) {
    let mut game = begin(backend);
    let lift = |game: &mut Session| game.position("lift")[0] / TILE;
    // Along the first ledge, over the hill and the spikes, and up the stairs.
    game.run_to(6.0).jump().assert_stands_at(5.0).run_to(26.0).jump().run_to(41.6);
    // The crate is now a step up the cliff.
    game.jump().assert_stands_at(5.0).jump().run_to(47.0).stop().assert_stands_at(7.0);
    game.step_until(7 * SECOND, |game| lift(game) > 51.0);
    game.step_until(7 * SECOND, |game| lift(game) < 49.6);
    game.run_to(49.0).stop().step_until(4 * SECOND, |game| lift(game) > 56.4);
    game.run_to(65.5).stop().jump().jump().assert_stands_at(11.0);
    game.run_to(66.5).jump().run_to(70.7).jump().assert_stands_at(12.0);
    assert_eq!(game.get("banner", "visible"), false);
    game.run_to(77.0).stop();
    assert_eq!(game.get("banner", "visible"), true);
    assert_eq!(game.text("coins"), "17/17");
    assert_eq!(game.log(), "");
}

fn the_camera_keeps_the_player_in_the_picture(backend: &str) {
    const FUR: [u8; 3] = [0xf5, 0x8a, 0x3c];
    let mut game = launch(backend).args(["--size", "384x216", "--fps", "10"]).start();
    let picture = game.put(61.0, 7.0).step(15).screenshot();
    let [x, y, ..] = picture.bounds(|color| color == FUR).expect("the fox");
    assert!((140..200).contains(&x) && (60..120).contains(&y), "the fox is at {x}, {y}");
}
