//! A saved scene goes on as it would have.

use copra_testing::{Launch, Session, Value, json};

use crate::{RED, journal, png, script};

fn apiary() -> Launch {
    let nodes = "{ name = 'hive', components = [{ type = 'hive' }] }, { name = 'far' }";
    script(nodes).file("art/red.png", png(2, 2, RED))
}

fn save(game: &mut Session, node: &str, file: &str) {
    game.request(&json!({ "type": "save", "node": node, "file": file }));
}

fn of_hive(game: &mut Session) -> Vec<String> {
    journal(game).into_iter().filter(|line| line.starts_with("hive")).collect()
}

#[test]
fn a_component_that_had_started_is_reloaded_and_nothing_multiplies() {
    for file in ["user://slot.toml", "slot.json"] {
        let mut game = apiary().start();
        let before = ["nodes", "components", "actions"].map(|name| game.count(name));
        assert_eq!(of_hive(&mut game), ["hive start"]);
        for _ in 0..3 {
            save(&mut game, "", file);
            assert_eq!(
                of_hive(game.change_scene("replace", file, Value::Null).step(1)),
                ["hive on_reload"]
            );
        }
        assert_eq!(["nodes", "components", "actions"].map(|name| game.count(name)), before);
        assert_eq!(game.log(), "");
    }
}

#[test]
fn it_keeps_its_timers_watches_listening_and_handles() {
    let mut game = apiary().start();
    game.step(20).set("hive", "opacity", json!(9));
    save(&mut game, "", "user://slot.toml");
    // The old scene tells of its change first.
    journal(game.step(1));
    game.change_scene("replace", "user://slot.toml", Value::Null);
    assert_eq!(of_hive(game.step(1)), ["hive property_changed", "hive on_reload"]);
    assert_eq!(of_hive(game.step(20)), ["hive called #1"]);
    assert_eq!(of_hive(game.set("hive", "opacity", json!(8)).step(1)), ["hive property_changed"]);

    game.emit("far", "noise", Value::Null).emit("far", "alarm", Value::Null).step(1);
    assert_eq!(of_hive(&mut game), ["hive alarm 2 journal true"]);
    let stopped_at = game.position("#1");
    assert!(stopped_at[0] > 39.0 && game.step(5).position("#1") == stopped_at);
}

#[test]
fn one_that_had_not_started_and_a_saved_prefab_still_start() {
    let mut game = apiary().start();
    save(&mut game, "hive", "copy.toml");
    game.destroy("hive").step(1);
    journal(&mut game);
    assert_eq!(of_hive(game.spawn("", json!({ "prefab": "copy.toml" })).step(1)), ["hive start"]);

    game.destroy("hive").spawn("", json!({ "components": [{ "type": "hive" }] }));
    save(&mut game, "", "early.toml");
    journal(game.step(1));
    assert_eq!(
        of_hive(game.change_scene("replace", "early.toml", Value::Null).step(1)),
        ["hive start"]
    );
}

#[test]
fn an_event_that_was_on_its_way_is_delivered_after_loading() {
    let probe = "{ type = 'probe', when = 'late_update', then = 'emit_twice' }";
    let mut game = script(&format!("{{ name = 'a', components = [{probe}] }}")).start();
    game.set("a", "probe.when", json!(""));
    save(&mut game, "", "slot.toml");
    game.step(1).change_scene("replace", "slot.toml", Value::Null).step(1);
    assert!(!game.step(1).has("a"));
}

#[test]
fn a_name_with_a_hash_is_saved_unless_a_component_made_the_node_for_itself() {
    let mut game = apiary().start();
    game.spawn("", json!({ "name": "#general" }));
    save(&mut game, "", "slot.json");
    let text = std::fs::read_to_string(game.folder().join("slot.json")).unwrap();
    assert_eq!(["#1", "#general", "#shadow"].map(|name| text.contains(name)), [true, true, false]);
}
