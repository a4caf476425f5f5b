//! Nodes, components and events, from code.

use copra_testing::{Value, json};

use crate::{case, events, journal, script};

#[test]
fn nodes_are_found_moved_and_nested_deeply() {
    case("tree").start().step(1).destroy("panel").step(1).request(&json!({ "type": "dump" }));
}

#[test]
fn spaces_convert_and_hit_tests_follow_rotation() {
    case("spaces").frames(1).succeeded();
}

#[test]
fn components_are_found_by_type_and_by_name() {
    case("components").frames(1).succeeded();
}

#[test]
fn text_is_taken_in_any_form() {
    case("texts").frames(1).succeeded();
}

#[test]
fn a_stale_handle_is_an_error_and_never_reaches_the_slots_next_owner() {
    case("stale").start().step(1).emit("", "stale", Value::Null).step(1);
}

#[test]
fn the_host_sees_what_a_game_writes_in_its_arrays_and_no_number_that_is_not_finite() {
    let mut game = case("lent_fields").start();
    let fields = ["position", "rotation", "scale"].map(|key| game.step(1).get("first", key));
    assert_eq!(json!(fields).to_string().replace(".0", ""), "[[1,2],90,[3,3]]");
}

#[test]
fn callbacks_come_in_their_documented_order() {
    let mut game = script("").start();
    game.spawn("", json!({ "name": "a", "components": [{ "type": "probe", "frames": true }] }))
        .step(1);
    let arrival = [
        "on_load",
        "on_enter",
        "on_enable",
        "on_enter_transition_finished",
        "start",
        "fixed_update",
        "update",
        "late_update",
    ];
    assert_eq!(journal(&mut game), arrival.map(|callback| format!("a {callback}")));

    game.set("a", "probe.enabled", json!(false))
        .step(2)
        .set("a", "paused", json!(true))
        .set("a", "probe.enabled", json!(true))
        .step(2);
    assert_eq!(journal(&mut game), ["a on_disable", "a on_enable"]);

    game.destroy("a");
    assert_eq!(journal(&mut game), [""; 0], "destruction waits for the frame's frees");
    game.step(1);
    assert_eq!(
        journal(&mut game),
        ["a on_exit_transition_started", "a on_disable", "a on_exit", "a on_destroy"]
    );
}

#[test]
fn leaving_callbacks_out_costs_a_type_none_of_its_others() {
    let mut game = script("").start();
    for name in ["a", "b"] {
        game.spawn("", json!({ "name": name, "components": [{ "type": "sparing" }] })).step(2);
    }
    game.set("a", "paused", json!(true)).step(1);
    let mut counts = |name| ["sparing.starts", "sparing.updates"].map(|key| game.get(name, key));
    assert_eq!([counts("a"), counts("b")], [[1, 4], [1, 3]]);
}

#[test]
fn any_callback_may_destroy_its_node_its_parent_or_the_scene() {
    let callbacks = [
        "on_enter",
        "on_enable",
        "start",
        "fixed_update",
        "update",
        "late_update",
        "poke",
        "on_disable",
        "on_destroy",
    ];
    let mut game = script("").start();
    let before = ["nodes", "components"].map(|name| game.count(name));
    for when in callbacks {
        for then in ["destroy_self", "destroy_parent", "destroy_scene", "remove_self"] {
            let probe = json!({ "name": "a", "components": [{ "type": "probe", "when": when, "then": then }] });
            game.spawn("", json!({ "name": "parent", "children": [probe] }));
            if game.has("a") {
                game.emit("a", "poke", Value::Null);
            }
            if game.step(2).has("parent") {
                game.destroy("parent");
            }
            let lines = journal(game.step(2));
            let count = |callback: &str| {
                lines.iter().filter(|line| **line == format!("a {callback}")).count()
            };
            assert_eq!(
                [count("on_destroy"), count("on_exit")],
                [1, count("on_enter")],
                "{when} {then}: {lines:?}"
            );
        }
    }
    assert_eq!(["nodes", "components"].map(|name| game.count(name)), before);
}

#[test]
fn an_event_goes_up_the_tree_then_to_listeners_then_to_the_game() {
    let mut game = script(
        r#"{ name = "top", components = [{ type = "probe", listens_for = "scored" }], children = [{ name = "low", components = [{ type = "probe" }] }] },
        { name = "far", components = [{ type = "probe", listens_for = "scored" }] },
        { name = "deaf", components = [{ type = "probe" }] }"#,
    )
    .start();
    journal(&mut game);
    assert_eq!(
        journal(game.emit("low", "scored", Value::Null).step(1)),
        ["low scored", "top scored", "far scored", "the game heard"]
    );
    game.set("top", "probe.stops_events", json!(true));
    assert_eq!(
        journal(game.emit("low", "scored", Value::Null).step(1)),
        ["low scored", "top scored"]
    );
}

#[test]
fn events_for_a_node_that_a_handler_destroyed_are_dropped() {
    let mut game = script(r#"{ name = "coin" }"#).start();
    game.events();
    game.emit("coin", "destroy_self", Value::Null).emit("coin", "again", Value::Null).step(1);
    assert_eq!(events(&mut game), ["destroy_self coin"]);
}

#[test]
fn a_watched_property_tells_of_each_frame_that_changes_it() {
    let mut game = script(r#"{ name = "a", components = [{ type = "probe" }] }"#).start();
    game.emit("a", "watch", Value::Null).step(1).events();
    game.set("a", "position", json!([0, 9])).step(1).set("a", "position", json!([3, 9])).set(
        "a",
        "position.x",
        json!(4),
    );
    game.step(2).set("a", "probe.level", json!(2)).step(1);
    let changes: Vec<_> = game.events().iter().map(|event| event["data"].clone()).collect();
    assert_eq!(
        changes,
        [
            json!({ "property": "position.x", "value": 4.0 }),
            json!({ "property": "probe.level", "value": 2.0 })
        ]
    );
    game.emit("a", "unwatch", Value::Null).step(1).set("a", "position.x", json!(5)).step(1);
    assert_eq!(events(&mut game), ["unwatch a"]);
}

#[test]
fn random_numbers_follow_from_the_seed() {
    let roll = |seed: &str| journal(&mut case("dice").args(["--seed", seed]).start());
    assert_eq!(roll("7"), roll("7"));
    assert_ne!(roll("7"), roll("8"));
}

#[test]
fn an_emitted_event_arrives_whatever_then_becomes_of_its_node() {
    for when in ["poke", "update", "late_update", "on_destroy"] {
        for then in ["emit_then_destroy", "emit_then_detach", "emit_twice"] {
            if when == "on_destroy" && then == "emit_then_detach" {
                continue;
            }
            let mut game = script(
                r#"{ name = "top", components = [{ type = "probe" }], children = [{ name = "low", components = [{ type = "probe" }] }] },
                { name = "far", components = [{ type = "probe", listens_for = "scored" }] }"#,
            )
            .start();
            game.set("low", "probe.when", json!(when)).set("low", "probe.then", json!(then));
            match when {
                "on_destroy" => game.destroy("low"),
                _ => game.emit("low", "poke", Value::Null),
            };
            let mut heard = journal(game.step(2));
            heard.retain(|line| ["top scored", "far scored", "the game heard"].contains(&&**line));
            assert_eq!(heard, ["top scored", "far scored", "the game heard"], "{then} in {when}");
        }
    }
}

#[test]
fn a_component_that_the_game_is_adding_is_told_when_it_can_have_the_game() {
    case("add_asker").frames(0).failed_with(&["already in use", "in the component's `start`"]);
    script("{ components = [{ type = 'probe', when = 'start', then = 'ask_game' }] }")
        .frames(1)
        .succeeded();
}

#[test]
fn a_dump_has_each_of_the_nodes_that_share_a_name() {
    let mut game = script("{ name = 'a', z = 1 }, { name = 'a', position = [2, 0] }").start();
    let dump = game.request(&json!({ "type": "dump" }));
    assert_eq!(["a", "a#2"].map(|key| &dump["nodes"][key]["position"][0]), [0.0, 2.0]);
}

#[test]
fn what_a_game_prints_stays_out_of_the_control_stream() {
    let mut game = case("print").start();
    game.emit("", "print", Value::Null).step(1);
    assert_eq!(game.log(), "hello from the game\n".repeat(2));
}
