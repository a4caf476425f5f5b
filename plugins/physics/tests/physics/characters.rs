//! The character controller.

use copra_testing::{Value, assert_near, json};

use crate::support::*;

fn player(at: [i32; 2], keys: Value, shape: Value) -> Value {
    node(
        "hero",
        at,
        [with(json!({ "type": "character" }), keys), shape, json!({ "type": "player" })],
    )
}

fn hero(at: [i32; 2]) -> Value {
    player(at, json!({}), rect(20, 40))
}

#[test]
fn a_character_lands_walks_jumps_and_stops_at_walls_and_ceilings() {
    for backend in backends(&[]) {
        let mut game = backend.start([
            floor(),
            hero([0, 60]),
            node("coin", [100, 20], [sensor(circle(5)), json!({ "type": "coin" })]),
            node("wall", [300, 100], [rect(20, 200)]),
            node("ceiling", [250, 90], [rect(80, 20)]),
        ]);
        assert_eq!(game.step(1).get("hero", "character.on_ground"), false);
        assert_point(game.step(30).position("hero"), [0, 20], 0.3);
        assert_eq!(game.get("hero", "character.on_ground"), true);
        assert_eq!(names(&game.touches("hero")), ["contact_began"]);
        game.key("up", true).step(1).key("up", false);
        let top = game.track("hero", 70).iter().map(|at| at[1]).fold(0.0, f64::max);
        assert_near(top - 20.0, 490.0 * 490.0 / (2.0 * GRAVITY), 0.5);
        assert_point(game.key("right", true).step(60).position("hero"), [200, 20], 0.3);
        assert!(!game.has("coin"));
        assert_point(game.step(60).position("hero"), [280, 20], 0.3);
        assert_eq!(game.get("hero", "character.on_wall"), true);
        game.key("up", true)
            .step_until(20, |game| game.get("hero", "character.on_ceiling") == true);
        assert_point(game.position("hero"), [280, 60], 0.3);
    }
}

#[test]
fn a_character_keeps_to_gentle_slopes_and_cannot_climb_steep_ones() {
    for backend in backends(&[]) {
        for shape in [rect(20, 40), circle(20)] {
            let hill =
                json!([[-100, 0], [50, 0], [150, 80], [200, 80], [300, 0], [400, 0], [450, 150]]);
            let mut game = backend.start([
                node("hill", [0, 0], [through("chain", hill)]),
                player([0, 21], json!({}), shape),
            ]);
            game.step(10).key("right", true).step(30);
            let on_slope = game.key("right", false).step(1).position("hero");
            assert_near(on_slope[0], 100, 1.0);
            assert_point(game.step(30).position("hero"), on_slope, 0.01);
            game.key("right", true);
            for _ in 0..120 {
                assert_eq!(game.step(1).get("hero", "character.on_ground"), true);
            }
            assert_point(game.position("hero"), [388, 20], 3.0);
        }
    }
}

#[test]
fn a_character_climbs_steps_no_higher_than_its_step_height() {
    for backend in backends(&[]) {
        for shape in [rect(20, 40), circle(20)] {
            let step = |x: i32, top| node("step", [x + 200, top - 50], [rect(400, 100)]);
            let mut game = backend.start([
                floor(),
                step(50, 10),
                step(100, 22),
                step(200, 37),
                player([0, 21], json!({ "step_height": 12 }), shape),
            ]);
            game.step(10).key("right", true).step(120);
            assert_near(game.position("hero")[0], 185, 5.5);
            assert_near(game.position("hero")[1], 42, 0.3);
            game.key("right", false).key("left", true);
            for _ in 0..60 {
                assert_eq!(game.step(1).get("hero", "character.on_ground"), true);
            }
            assert_near(game.position("hero")[1], 20, 0.3);
        }
    }
}

#[test]
fn a_character_crosses_the_seams_between_boxes_at_full_speed() {
    for backend in backends(&[]) {
        for shape in [rect(20, 40), circle(20)] {
            let tiles = (0..30).map(|i| node("tile", [9000 + 16 * i, -8], [rect(16, 16)]));
            let mut game = backend.start(tiles.chain([player([9000, 21], json!({}), shape)]));
            assert_point(
                game.step(10).key("right", true).step(120).position("hero"),
                [9400, 20],
                0.3,
            );
        }
    }
}

#[test]
fn a_character_rides_a_platform_and_is_pushed_by_a_wall() {
    for backend in backends(&[]) {
        let moved = |node, by: [i32; 2]| {
            let there = json!({ "type": "move_by", "duration": 1, "by": by });
            let wait = json!({ "type": "delay", "duration": 0.2 });
            with(node, json!({ "actions": [{ "type": "sequence", "actions": [wait, there] }] }))
        };
        let kinematic = || body(json!({ "kind": "kinematic" }));
        for by in [[150, 200], [-150, -400]] {
            let mut game = backend.start([
                moved(node("lift", [0, -10], [kinematic(), rect(60, 20)]), by),
                hero([0, 21]),
            ]);
            game.step(10);
            for _ in 0..80 {
                assert_eq!(game.step(1).get("hero", "character.on_ground"), true);
            }
            assert_point(game.position("hero"), [by[0], by[1] + 20], 0.3);
        }
        let mut game = backend.start([
            floor(),
            moved(node("ram", [-50, 30], [kinematic(), rect(20, 60)]), [150, 0]),
            hero([0, 21]),
        ]);
        assert_point(game.step(90).position("hero"), [120, 20], 0.3);
    }
}

#[test]
fn a_character_jumps_up_through_a_one_way_platform() {
    for backend in backends(&["one_way"]) {
        let ledge = node("ledge", [0, 80], [with(rect(100, 10), json!({ "one_way": true }))]);
        let mut game = backend.start([floor(), ledge, hero([0, 21])]);
        game.step(10).key("up", true).step(1).key("up", false).step(70);
        assert_point(game.position("hero"), [0, 105], 0.3);
    }
}

#[test]
fn a_character_pushes_a_crate_unless_told_not_to() {
    for backend in backends(&[]) {
        for pushes in [true, false] {
            let hero = player([0, 21], json!({ "pushes": pushes }), rect(20, 40));
            let mut game =
                backend.start([floor(), hero, node("crate", [50, 10], [dynamic(), rect(30, 20)])]);
            game.step(10).key("right", true).step(60);
            let (hero, pushed) = (game.position("hero")[0], game.position("crate")[0]);
            assert!(
                if pushes { pushed > 180.0 } else { pushed < 51.0 },
                "the crate is at {pushed}"
            );
            assert_near(pushed - hero, 27, 3.0);
        }
    }
}

#[test]
fn without_gravity_a_character_slides_along_walls() {
    for backend in backends(&[]) {
        let walker = json!({ "type": "character", "velocity": [100, -100] });
        let mut game = backend.weightless([floor(), node("hero", [0, 30], [walker, circle(10)])]);
        assert_point(game.step(60).position("hero"), [100, 10], 0.3);
        assert_point(pair(&game.get("hero", "character.velocity")), [100, 0], 0.01);
    }
}

#[test]
fn a_character_keeps_its_velocity_against_a_crate_that_it_pushes() {
    for backend in backends(&[]) {
        let nodes = || {
            let walker = json!({ "type": "character", "velocity": [120, 0] });
            let pushed = node("crate", [50, 11], [dynamic(), rect(30, 20)]);
            [floor(), node("hero", [0, 21], [walker, rect(20, 40)]), pushed]
        };
        for mut game in [backend.start(nodes()), backend.weightless(nodes())] {
            assert_near(game.step(120).position("hero")[0], 225, 20.0);
            assert_near(pair(&game.get("hero", "character.velocity"))[0], 120, 0.01);
        }
    }
}
