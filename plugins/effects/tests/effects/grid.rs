use copra_testing::{Session, assert_near};

use crate::*;

/// A blue screen with a red square, 20 wide, about a point.
fn content([x, y]: [i32; 2]) -> Value {
    json!([block("sky", [0, 0, 200, 200], BLUE), block("mark", [x - 10, y - 10, 20, 20], RED)])
}

fn grid(effect: Value, mark: [i32; 2]) -> Session {
    scene(json!([holder(json!({ "type": "grid", "effect": effect }), content(mark))])).start()
}

fn at_progress(game: &mut Session, progress: f64) -> Picture {
    game.set("it", "grid.progress", json!(progress)).step(1).screenshot()
}

fn mark(picture: &Picture) -> [f64; 4] {
    picture.bounds(|[red, ..]| red > 127).unwrap().map(f64::from)
}

fn covered(picture: &Picture) -> f64 {
    picture.count(|color| color != BLACK) as f64 / (200.0 * 200.0)
}

#[test]
fn at_rest_each_effect_is_as_sharp_as_the_plain_scene() {
    let start = |node: Value| scene(json!([node])).args(["--size", "530x450"]).start();
    let place = json!({ "position": [3.3, 1.1], "size": [200, 200], "opacity": 200 });
    let inner = json!([block("mark", [51, 61, 33, 21], RED)]);
    let plain = start(with(json!({ "children": inner }), place.clone())).screenshot();
    let idle = json!({ "type": "grid", "effect": { "type": "waves" }, "amplitude": 0 });
    let mut game = start(with(holder(idle, inner), place));
    for effect in ["ripple", "lens", "twirl", "shaky", "page_turn", "fade_tiles", "turn_off_tiles"]
    {
        game.set("it", "grid.effect", json!({ "type": effect })).step(1);
        assert_eq!(game.screenshot().differences(&plain, 3), 0, "{effect}");
    }
}

#[test]
fn waves_travel_and_leave_no_gap_at_the_edges() {
    let mut game = grid(json!({ "type": "waves", "height": [20, 0], "length": 2000 }), [100, 10]);
    for (frames, left) in [(15, 70.0), (30, 110.0)] {
        let picture = game.step(frames).screenshot();
        assert_near(mark(&picture)[0], left, 1.0);
        assert_eq!(covered(&picture), 1.0);
    }
}

#[test]
fn a_ripple_moves_only_what_lies_within_its_radius() {
    let ripple = json!({ "type": "ripple", "radius": 80, "height": 12, "center": [0.25, 0.5] });
    let mut near = grid(ripple.clone(), [80, 100]);
    assert!(near.screenshot().differences(&near.step(15).screenshot(), 99) > 50);
    assert_eq!(mark(&grid(ripple, [160, 100]).step(15).screenshot()), [150.0, 90.0, 20.0, 20.0]);
}

#[test]
fn a_lens_magnifies_as_its_amplitude_is_tweened() {
    let mut game = grid(json!({ "type": "lens", "zoom": 3, "radius": 1000 }), [100, 100]);
    assert_near(mark(&game.screenshot())[2], 60.0, 1.0);
    game.run(
        "it",
        json!({ "type": "tween", "duration": 1, "property": "grid.amplitude", "to": 0 }),
    );
    assert_near(mark(&game.step(30).screenshot())[2], 40.0, 1.0);
}

#[test]
fn a_twirl_turns_clockwise() {
    let mut game = grid(json!({ "type": "twirl", "angle": 90, "radius": 100000 }), [100, 160]);
    assert_eq!(mark(&game.screenshot()), [150.0, 90.0, 20.0, 20.0]);
}

#[test]
fn shaking_is_repeatable_and_only_tiles_open_gaps() {
    let shaky = json!({ "type": "shaky", "range": 4 });
    let mut game = grid(shaky.clone(), [100, 100]);
    let (first, later) = (game.screenshot(), game.step(10).screenshot());
    assert!(first.differences(&later, 99) > 10);
    assert_near(mark(&later)[0], 90.0, 4.0);
    assert_eq!(covered(&later), 1.0);
    assert_eq!(grid(shaky.clone(), [100, 100]).step(10).screenshot().differences(&later, 0), 0);
    let torn = grid(with(shaky, json!({ "tiles": true })), [100, 100]).screenshot();
    assert!((0.6..0.95).contains(&covered(&torn)));
}

#[test]
fn a_turning_page_shows_its_back_and_ends_gone() {
    let mut game =
        grid(json!({ "type": "page_turn", "direction": [-1, 0], "radius": 10 }), [180, 100]);
    let picture = at_progress(&mut game, 80.0 / 210.0);
    assert_eq!(picture.bounds(|color| color != BLACK), Some([0, 0, 130, 200]));
    picture.assert_at(30, 100, BLUE);
    // The fold is at 120, and the mark 60 beyond it: half a turn round the curl, and then back.
    assert_near(mark(&picture)[0], 120.0 - (70.0 - 10.0 * std::f64::consts::PI), 1.0);
    picture.assert_at(90, 100, [204, 0, 0]);
    assert!(covered(&at_progress(&mut game, 0.99)) < 0.02);
    assert_eq!(covered(&at_progress(&mut game, 1.0)), 0.0);
}

#[test]
fn tiles_go_in_a_wave_or_at_random() {
    let mut wave = grid(json!({ "type": "fade_tiles", "direction": [1, 0] }), [0, 0]);
    let half = at_progress(&mut wave, 0.5);
    assert_eq!(half.bounds(|color| color != BLACK).map(|[x, ..]| x / 25), Some(2));
    half.assert_at(175, 100, BLUE);
    let mut random = grid(json!({ "type": "turn_off_tiles" }), [0, 0]);
    assert_near(covered(&at_progress(&mut random, 0.3)), 0.7, 0.12);
    for game in [&mut wave, &mut random] {
        assert_eq!(covered(&at_progress(game, 1.0)), 0.0);
    }
}

#[test]
fn effects_nest_and_work_under_a_camera() {
    let lens = json!({ "type": "grid", "effect": { "type": "lens", "radius": 100000 } });
    let inner = holder(lens.clone(), json!([block("mark", [495, 495, 10, 10], RED)]));
    let camera = json!({ "type": "camera", "center": [500, 500], "zoom": 2 });
    let nodes = json!([holder(lens, json!([holder(camera, json!([inner]))]))]);
    assert_eq!(mark(&scene(nodes).start().screenshot()), [60.0, 60.0, 80.0, 80.0]);
}

#[test]
fn the_pointer_reaches_what_shows_under_it() {
    let pressed = |game: &mut Session, point| {
        let events = game.set("mark", "interactive", json!(true)).click(point).events();
        let press = events.iter().find(|it| it["name"] == "pointer_down" && it["node"] == "mark");
        press.map(|it| [0, 1].map(|axis| it["data"]["local"][axis].as_f64().unwrap().round()))
    };
    let mut game = grid(json!({ "type": "twirl", "angle": 90, "radius": 100000 }), [100, 160]);
    assert_eq!(pressed(&mut game, [100.0, 160.0]), None);
    assert_eq!(pressed(&mut game, [165.0, 100.0]), Some([10.0, 15.0]));
    let mut game = grid(json!({ "type": "turn_off_tiles" }), [100, 100]);
    assert_eq!(pressed(&mut game, [101.0, 101.0]), Some([11.0, 11.0]));
    at_progress(&mut game, 1.0);
    assert_eq!(pressed(&mut game, [101.0, 101.0]), None);
}
