//! Inactive nodes leave their world, and come back as they were.

use copra_testing::{Session, Value, assert_near, json};

use crate::support::*;

fn turn<'a>(game: &'a mut Session, node: &str, active: bool) -> &'a mut Session {
    game.set(node, "active", json!(active))
}

fn below(game: &mut Session, x: i32) -> Value {
    game.ask("", json!({ "type": "ray", "from": [x, 500], "to": [x, -500] }))["node"].take()
}

#[test]
fn what_is_inactive_holds_nothing_up_and_is_met_by_no_query() {
    for backend in backends(&[]) {
        let shelf =
            json!({ "name": "group", "children": [node("shelf", [0, 100], [rect(200, 20)])] });
        let ghost =
            with(node("ghost", [300, 100], [dynamic(), circle(10)]), json!({ "active": false }));
        let crate_on_shelf = node("crate", [0, 120], [dynamic(), rect(20, 20)]);
        let mut game = backend.start([floor(), shelf, ghost, crate_on_shelf]);
        assert_eq!([50, 300].map(|x| below(game.step(90), x)), ["shelf", "floor"]);
        game.events();
        assert_eq!(below(turn(&mut game, "group", false), 50), "floor");
        assert_eq!(names(&game.step(60).touches("crate")), ["contact_ended", "contact_began"]);
        assert_point(game.position("crate"), [0, 10], 1.0);
        assert_eq!(game.position("ghost"), [300.0, 100.0]);
        turn(turn(&mut game, "group", true), "ghost", true);
        assert_eq!([50, 300].map(|x| below(&mut game, x)), ["shelf", "ghost"]);
    }
}

#[test]
fn a_body_keeps_its_velocity_and_loses_the_colliders_of_inactive_children() {
    for backend in backends(&[]) {
        let wing = node("wing", [0, 0], [rect(100, 10)]);
        let ship =
            with(node("ship", [0, 0], [moving(0, 60), circle(5)]), json!({ "children": [wing] }));
        let mut game = backend.weightless([ship]);
        assert_point(turn(game.step(10), "ship", false).step(30).position("ship"), [0, 10], 0.01);
        game.set("ship", "position", json!([0, 100]));
        assert_point(turn(&mut game, "ship", true).step(10).position("ship"), [0, 110], 0.01);
        assert!(!below(&mut game, 40).is_null());
        assert!(below(turn(&mut game, "wing", false), 40).is_null());
    }
}

#[test]
fn a_body_can_be_struck_by_an_earlier_component_as_its_node_becomes_active() {
    for backend in backends(&[]) {
        let parts = [json!({ "type": "launcher" }), body(json!({ "mass": 2 })), circle(5)];
        let mut game =
            backend.weightless([with(node("shot", [0, 0], parts), json!({ "active": false }))]);
        assert_point(turn(game.step(2), "shot", true).step(1).velocity("shot"), [50, 0], 0.01);
    }
}

#[test]
fn a_joint_keeps_its_limits_and_is_pinned_where_its_node_comes_back() {
    for backend in backends(&["joints"]) {
        let hinge =
            json!({ "type": "joint", "kind": "pin", "anchor": [-40, 0], "limits": [-30, 30] });
        let mut game = backend.start([node("door", [40, 0], [dynamic(), rect(80, 4), hinge])]);
        assert_near(game.step(120).number("door", "rotation"), 30, 2.0);
        let [x, y] = turn(&mut game, "door", false).step(2).position("door");
        game.set("door", "position", json!([x + 200.0, y]));
        assert_near(turn(&mut game, "door", true).step(120).number("door", "rotation"), 30, 2.0);
        assert_point(game.position("door"), [x + 200.0, y], 2.0);
    }
}

#[test]
fn a_joint_lets_go_while_its_other_body_is_inactive() {
    for backend in backends(&["joints"]) {
        let rope = json!({ "type": "joint", "kind": "rope", "other": "hook" });
        let hook = node("hook", [0, 200], [circle(2)]);
        let mut game =
            backend.start([floor(), hook, node("lamp", [0, 100], [dynamic(), circle(10), rope])]);
        assert_point(game.step(30).position("lamp"), [0, 100], 1.0);
        assert_point(turn(&mut game, "hook", false).step(60).position("lamp"), [0, 10], 1.0);
    }
}
