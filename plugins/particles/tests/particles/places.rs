use copra_testing::json;

use crate::{alone, emitter, scene, seen_at, square, with};

#[test]
fn gravity_mode_draws_a_parabola() {
    let mut game = alone(square(json!({ "angle": 0, "speed": 40, "gravity": [0, -32] }))).start();
    assert_eq!(seen_at(game.step(60)), [140, 84]);
    assert_eq!(seen_at(game.step(60)), [180, 36]);
}

#[test]
fn radius_mode_draws_a_spiral() {
    let spiral = json!({ "mode": "radius", "angle": 0, "orbit_speed": 90, "start_radius": 80 });
    let mut game = alone(square(spiral)).start();
    assert_eq!(seen_at(&mut game), [180, 100]);
    assert_eq!(seen_at(game.step(60)), [100, 172]);
    assert_eq!(seen_at(game.step(60)), [36, 100]);
}

#[test]
fn positioning_says_which_moves_a_particle_follows() {
    // The parent is turned and doubled, so its child's step to the left is 20 up.
    for (positioning, wanted) in [("free", [40, 60]), ("relative", [70, 60]), ("grouped", [70, 80])]
    {
        let child = emitter(square(json!({ "positioning": positioning })));
        let child = with(child, json!({ "position": [20, 10] }));
        let parent = json!({
            "name": "ship", "position": [20, 100], "rotation": 90, "scale": 2, "children": [child],
        });
        let mut game = scene(json!({ "nodes": [parent] })).start();
        assert_eq!(seen_at(&mut game), [40, 60]);
        game.set("ship", "position", json!([50, 100]));
        game.set("ship/emitter", "position", json!([10, 10]));
        assert_eq!(seen_at(game.step(1)), wanted, "{positioning}");
    }
}

#[test]
fn changing_the_positioning_leaves_particles_where_they_are() {
    let mut game = alone(square(json!({}))).start();
    game.set("emitter", "position", json!([150, 100]));
    game.set("emitter", "particles.positioning", json!("grouped"));
    assert_eq!(seen_at(game.step(1)), [100, 100]);
    assert_eq!(seen_at(game.set("emitter", "position", json!([150, 130])).step(1)), [100, 130]);
}

#[test]
fn particles_start_at_the_anchor_and_survive_a_scale_of_zero() {
    let boxed = json!({ "size": [60, 40], "anchor": [0.5, 1], "scale": 0 });
    let mut game = scene(json!({ "nodes": [with(emitter(square(json!({}))), boxed)] })).start();
    game.step(2).set("emitter", "scale", json!([1, 1]));
    assert_eq!(seen_at(game.step(1)), [100, 100]);
}

#[test]
fn particles_that_stay_behind_ignore_later_turns_and_scales_of_their_node() {
    for positioning in ["free", "relative"] {
        let thrown = json!({ "positioning": positioning, "angle": 0, "speed": 30 });
        let node = with(emitter(square(thrown)), json!({ "rotation": -90, "scale": [2, 1] }));
        let mut game = scene(json!({ "nodes": [node] })).start();
        for (second, (key, value)) in [
            ("rotation", json!(33)),
            ("scale", json!([-1, 3])),
            ("skew", json!([20, 0])),
            ("scale", json!([0, 0])),
        ]
        .into_iter()
        .enumerate()
        {
            let picture = game.set("emitter", key, value).step(15).screenshot();
            let wanted = [96, 107 + 15 * second as u32, 8, 16];
            assert_eq!(picture.bounds(|colour| colour == [255; 3]), Some(wanted), "{key}");
        }
    }
}

#[test]
fn each_particle_keeps_the_way_that_its_node_faced_at_its_birth() {
    let mut game = alone(square(json!({ "speed": 60 }))).start();
    game.step(29).set("emitter", "rotation", json!(90));
    let picture = game.set("emitter", "particles.release", json!(1)).step(31).screenshot();
    picture.assert_at(100, 160, [255; 3]);
    picture.assert_at(130, 100, [255; 3]);
    assert_eq!(picture.count(|colour| colour == [255; 3]), 2 * 64);
}

#[test]
fn grouped_particles_turn_with_their_node_and_relative_ones_with_its_parent() {
    for (positioning, turned) in [("grouped", "ship/emitter"), ("relative", "ship")] {
        let child = emitter(square(json!({ "positioning": positioning, "speed": 60 })));
        let child = with(child, json!({ "position": [0, 0] }));
        let parent = json!({ "name": "ship", "position": [100, 100], "children": [child] });
        let mut game = scene(json!({ "nodes": [parent] })).start();
        assert_eq!(seen_at(game.step(30).set(turned, "rotation", json!(90)).step(30)), [160, 100]);
    }
}
