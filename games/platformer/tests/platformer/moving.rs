//! How the player moves, and what moves it.

use copra_testing::{Session, assert_near, json};

use crate::script::{SECOND, Script, TILE, begin};

under_both_backends!(
    runs_over_seams_and_slopes_without_snagging,
    walks_up_stairs_but_not_a_cliff,
    a_held_jump_reaches_its_height_and_a_tap_less,
    jumps_just_after_leaving_an_edge_but_not_later,
    a_press_just_before_landing_jumps_but_not_an_earlier_one,
    jumps_through_a_ledge_and_stands_on_it,
    rides_the_lift_there_and_back,
    pushes_the_crate_up_to_the_cliff,
    the_gamepad_runs_and_jumps,
    thumbs_run_jump_and_restart,
);

/// A step's travel at full speed, in tiles.
const STRIDE: f64 = 110.0 / TILE / SECOND as f64;

/// How far the player gets above where it is in the next half second, in pixels.
fn rise(game: &mut Session) -> f64 {
    let start = game.y();
    (0..SECOND / 2).map(|_| (game.step(1).y() - start) * TILE).fold(0.0, f64::max)
}

fn runs_over_seams_and_slopes_without_snagging(backend: &str) {
    let mut game = begin(backend);
    let (mut x, mut top) = (game.run_to(5.5).x(), 0.0_f64);
    while x < 26.0 {
        let next = game.step(1).x();
        assert_near(next - x, STRIDE, STRIDE / 50.0);
        assert!(game.on_ground(), "in the air at {next}");
        (x, top) = (next, top.max(game.y()));
    }
    assert_near(top, 5.0, 0.02);
    game.assert_stands_at(3.0);
}

fn walks_up_stairs_but_not_a_cliff(backend: &str) {
    let mut game = begin(backend);
    game.destroy("crate").put(31.0, 3.0).run_to(35.0).assert_stands_at(4.0);
    game.run_to(42.5).jump().assert_stands_at(4.0);
    assert_near(game.x(), 43.0 - 5.0 / TILE, 0.02);
}

fn a_held_jump_reaches_its_height_and_a_tap_less(backend: &str) {
    let mut game = begin(backend);
    assert_near(rise(game.key("space", true)), 40.0, 0.2);
    game.land().step(SECOND / 4).assert_stands_at(3.0).key("space", false).step(1);
    let hop = rise(game.key("space", true).step(1).key("space", false));
    assert!((4.0..12.0).contains(&hop), "a hop of {hop}");
}

fn jumps_just_after_leaving_an_edge_but_not_later(backend: &str) {
    for (late, jumps) in [(4, true), (8, false)] {
        let mut game = begin(backend);
        game.put(10.0, 5.1).land().key("right", true).step_until(SECOND, |game| !game.on_ground());
        game.step(late).key("space", true).step(2);
        assert_eq!(game.number("player", "character.velocity.y") > 0.0, jumps, "{late} late");
    }
}

fn a_press_just_before_landing_jumps_but_not_an_earlier_one(backend: &str) {
    for (height, jumps) in [(3.8, true), (5.8, false)] {
        let mut game = begin(backend);
        game.put(4.0, 6.0).step_until(SECOND, |game| game.y() < height);
        game.key("space", true).land();
        assert_eq!(rise(&mut game) > 30.0, jumps, "pressed at {height}");
    }
}

fn jumps_through_a_ledge_and_stands_on_it(backend: &str) {
    let mut game = begin(backend);
    game.run_to(9.0).stop().assert_stands_at(3.0);
    game.jump().step(SECOND).assert_stands_at(5.0);
    game.run_to(12.0).land().assert_stands_at(3.0);
}

fn rides_the_lift_there_and_back(backend: &str) {
    let mut game = begin(backend);
    game.put(49.5, 7.1).land();
    let mut farthest = 0.0_f64;
    for _ in 0..SECOND {
        let x = game.step(6).assert_stands_at(7.0).x();
        // The body follows its node a step later, and the lift's top speed is 80.
        assert_near(x * TILE, game.position("lift")[0], 1.5);
        farthest = farthest.max(x);
    }
    assert_near(farthest, 56.5, 0.02);
    assert_near(game.x(), 49.5, 0.02);
}

fn pushes_the_crate_up_to_the_cliff(backend: &str) {
    let mut game = begin(backend);
    game.put(36.0, 4.0).key("right", true).step(3 * SECOND).stop().assert_stands_at(4.0);
    let [x, y] = game.position("crate");
    assert_near(x, 42.5 * TILE, 0.5);
    assert_near(y, 4.5 * TILE, 0.5);
    assert_near(game.x() * TILE, x - 13.0, 0.5);
}

fn the_gamepad_runs_and_jumps(backend: &str) {
    let mut game = begin(backend);
    assert_near(rise(game.key("pad_left", true).key("pad_south", true)), 40.0, 0.2);
    assert_near(game.step(SECOND).x(), 1.0 + 5.0 / TILE, 0.02);
    assert_eq!(game.get("player", "sprite.flip_x"), true);
}

fn thumbs_run_jump_and_restart(backend: &str) {
    fn touch(game: &mut Session, pointer: u32, at: [u32; 2], down: bool) -> &mut Session {
        game.input(json!({ "type": "touch", "pointer": pointer, "position": at, "down": down }))
    }
    let (left, right, jump, restart) = ([28, 30], [80, 30], [352, 30], [366, 180]);
    let mut game = begin(backend);
    let shown = |game: &mut Session| ["touch_controls", "keys"].map(|it| game.get(it, "visible"));
    assert_eq!(shown(&mut game), [false, true]);
    touch(&mut game, 1, right, true).step_until(SECOND, |game| game.x() > 5.5);
    assert!(rise(touch(&mut game, 2, jump, true)) > TILE);
    let turning = touch(&mut game, 1, left, true).step(SECOND / 2).x();
    assert!(game.step(10).x() < turning, "the thumb has slid to the other button");

    // The thumbs lift while the old scene is on its way out, and no key stays down.
    touch(touch(&mut game, 3, restart, true), 3, restart, false).step(10);
    touch(touch(&mut game, 1, left, false), 2, jump, false).step(SECOND);
    assert_near(game.assert_stands_at(3.0).x(), 4.5, 0.02);
    assert_eq!(shown(&mut game), [true, false]);
}
