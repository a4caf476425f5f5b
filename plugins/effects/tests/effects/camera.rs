use copra_testing::{Session, assert_near};

use crate::*;

/// A red hero 10 wide about (500, 500) and more of the world, under a white HUD.
fn world(camera: Value, more: &[Value]) -> Session {
    let hero = with(block("hero", [500, 500, 10, 10], RED), json!({ "anchor": [0.5, 0.5] }));
    let world = holder(with(json!({ "type": "camera" }), camera), [more, &[hero]].concat().into());
    scene(json!([world, block("hud", [0, 190, 50, 10], WHITE)])).start()
}

fn center(game: &mut Session) -> [f64; 2] {
    let center = game.get("it", "camera.center");
    [0, 1].map(|axis| center[axis].as_f64().unwrap())
}

#[test]
fn a_new_camera_changes_nothing() {
    let mut game = world(json!({}), &[block("rock", [20, 30, 40, 50], BLUE)]);
    assert_eq!(bounds(&game.screenshot(), BLUE), Some([20, 30, 40, 50]));
    assert_eq!(center(&mut game), [100.0, 100.0]);
}

#[test]
fn it_follows_without_lag_and_the_hud_stays_put() {
    let mut game = world(json!({ "follow": "hero", "zoom": 2, "offset": [10, 0] }), &[]);
    game.run("hero", json!({ "type": "move_by", "duration": 1, "by": [900, 300] }));
    for frames in [0, 1, 20] {
        let picture = game.step(frames).screenshot();
        assert_eq!(bounds(&picture, RED), Some([70, 90, 20, 20]));
        assert_eq!(bounds(&picture, WHITE), Some([0, 190, 50, 10]));
    }
    let last = center(&mut game);
    assert_eq!(center(game.destroy("hero").step(2)), last);
}

#[test]
fn turning_it_clockwise_turns_the_world_the_other_way() {
    let mut game = world(json!({ "center": [450, 500], "rotation": 90 }), &[]);
    assert_eq!(bounds(&game.screenshot(), RED), Some([95, 145, 10, 10]));
}

#[test]
fn a_scaled_world_is_centred_in_its_viewport() {
    let mut game = world(json!({ "follow": "hero", "viewport": [0, 0, 100, 60] }), &[]);
    game.set("it", "scale", json!([2, 2])).set("it", "position", json!([7, 9])).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([40, 20, 20, 20]));
}

#[test]
fn bounds_hold_at_any_zoom_and_centre_a_small_world() {
    let mut game = world(json!({ "follow": "hero", "bounds": [0, 420, 520, 120] }), &[]);
    assert_eq!(center(&mut game), [420.0, 480.0]);
    assert_eq!(center(game.set("it", "camera.zoom", json!(2)).step(1)), [470.0, 490.0]);
}

#[test]
fn the_dead_zone_and_smoothing_hold_it_back() {
    let mut game = world(json!({ "follow": "hero", "dead_zone": [40, 40], "smoothing": 0.5 }), &[]);
    assert_eq!(center(&mut game), [500.0, 500.0]);
    let [x, y] = center(game.set("hero", "position", json!([620, 515])).step(30));
    assert_near(x, 600.0 - 100.0 / std::f64::consts::E, 0.01);
    assert_eq!(y, 500.0);
}

#[test]
fn clicks_reach_nodes_where_they_show() {
    let mut game = world(json!({ "center": [480, 500], "zoom": 3 }), &[]);
    let events = game.set("hero", "interactive", json!(true)).click([170.0, 110.0]).events();
    assert!(events.iter().any(|event| event["name"] == "pointer_down" && event["node"] == "hero"));
}

fn layer(parallax: Value) -> Value {
    let parallax = with(json!({ "type": "parallax" }), parallax);
    let components = json!({ "components": [{ "type": "color_layer" }, parallax] });
    with(block("hills", [100, 50, 20, 20], GREEN), components)
}

#[test]
fn a_layer_scrolls_by_its_ratio_and_still_runs_actions() {
    let mut game = world(json!({}), &[layer(json!({ "ratio": [0.25, 0] }))]);
    game.set("it", "camera.center", json!([300, 700])).step(1);
    assert_eq!(bounds(&game.screenshot(), GREEN), Some([50, 50, 20, 20]));
    game.run("hills", json!({ "type": "move_by", "duration": 0.1, "by": [0, 30] }));
    game.set("it", "camera.center", json!([140, 100])).step(10);
    assert_eq!(bounds(&game.screenshot(), GREEN), Some([90, 80, 20, 20]));
}

#[test]
fn a_repeating_layer_never_runs_out() {
    let mut game = world(json!({}), &[layer(json!({ "ratio": 0.5, "repeat": [80, 0] }))]);
    for (center, left) in [(100 + 2 * 8030, 70), (100 - 2 * 8030, 50)] {
        game.set("it", "camera.center", json!([center, 100])).step(1);
        assert_eq!(bounds(&game.screenshot(), GREEN), Some([left, 50, 20, 20]));
    }
}

#[test]
fn a_layer_follows_a_moving_parent_without_a_camera() {
    let parent = json!({ "name": "it", "children": [layer(json!({ "ratio": 2 }))] });
    let mut game = scene(json!([parent])).start();
    game.set("it", "position", json!([-30, 10])).step(1);
    assert_eq!(bounds(&game.screenshot(), GREEN), Some([40, 70, 20, 20]));
}

#[test]
fn both_scenes_keep_their_cameras_and_parallax_during_a_transition() {
    let far = json!({
        "components": [{ "type": "parallax", "ratio": [0.5, 1] }],
        "children": [block("far", [310, 120, 10, 10], GREEN)],
    });
    let camera = json!({ "type": "camera", "follow": "hero", "zoom": 2 });
    let world = holder(camera, json!([far, block("hero", [500, 100, 10, 10], RED)]));
    let mut game = scene(json!([world])).start();
    let still = game.screenshot();
    assert_eq!(bounds(&still, GREEN), Some([120, 140, 20, 20]));

    let rolled = Picture::from_fn(200, 200, |x, y| {
        let [r, g, b] = still.pixel((x + 100) % 200, y);
        [r, g, b, 255]
    });
    // Halfway, the half with the blocks is first the old scene's and then the new one's.
    for from in ["right", "left"] {
        let slide =
            json!({ "type": "slide_transition", "duration": 1, "from": from, "easing": "linear" });
        let half = game.change_scene("replace", "scene.json", slide).step(31).screenshot();
        assert_eq!(half.differences(&rolled, 2), 0, "from the {from}");
        assert_eq!(game.step(40).screenshot().differences(&still, 0), 0);
    }
}
