//! Inactive nodes.

use copra_testing::{Launch, Session, Value, json};

use crate::{BLACK, RED, events, journal, scene, script};

fn probe(name: &str, keys: &str) -> String {
    format!("{{ name = '{name}', components = [{{ type = 'probe', {keys} }}] }}")
}

fn turn<'a>(game: &'a mut Session, node: &str, active: bool) -> &'a mut Session {
    game.set(node, "active", json!(active))
}

/// What the probes have written, but for the events that the test itself has sent them.
fn callbacks(game: &mut Session) -> Vec<String> {
    let is_callback = |line: &String| line.contains(" on_") || line.ends_with(" start");
    journal(game).into_iter().filter(is_callback).collect()
}

#[test]
fn components_start_when_first_active_and_are_disabled_in_between() {
    let child = probe("a", "frames = true, listens_for = 'noise'");
    let mut game =
        script(&format!("{{ name = 'box', active = false, children = [{child}] }}")).start();
    assert_eq!(journal(game.emit("", "noise", Value::Null).step(3)), [""; 0]);
    let first = ["a on_enable", "a start", "a fixed_update", "a update", "a late_update"];
    assert_eq!(journal(turn(&mut game, "box", true).step(1)), first);
    assert_eq!(journal(turn(&mut game, "box", false).step(3)), ["a on_disable"]);

    // Its own setting is apart from its parent's.
    turn(turn(&mut game, "a", false), "box", true);
    assert_eq!(journal(game.step(1)), [""; 0]);
    assert_eq!(callbacks(turn(&mut game, "a", true).step(1)), ["a on_enable"]);
    game.set("a", "probe.enabled", json!(false));
    turn(turn(&mut game, "box", false), "box", true);
    assert_eq!(journal(game.step(1)), ["a on_disable"]);
}

#[test]
fn an_inactive_node_is_found_and_its_events_go_to_its_active_ancestors() {
    let off = format!("{{ name = 'off', active = false, children = [{}] }}", probe("a", ""));
    let top =
        format!("{{ name = 'top', components = [{{ type = 'probe' }}], children = [{off}] }}");
    let mut game = script(&top).start();
    journal(&mut game);
    for (node, state) in [("a", "true false false false"), ("off", "false false false false")] {
        let heard = journal(game.emit(node, "tell_state", Value::Null).step(1));
        assert_eq!(heard, ["top tell_state", state]);
    }
    assert_eq!(
        [game.node("a").get("active"), game.node("off").get("active")],
        [None, Some(&json!(false))]
    );
}

#[test]
fn it_is_not_drawn_or_picked_and_lets_go_of_the_pointer() {
    let button = "{ name = 'a', size = [50, 50], color = [255, 0, 0], interactive = true, \
        components = [{ type = 'color_layer' }, { type = 'probe' }] }";
    let mut game = script(&format!("{{ name = 'box', children = [{button}] }}")).start();
    game.mouse([9.0, 9.0]).key("mouse_left", true).step(1).screenshot().assert_at(9, 9, RED);
    journal(&mut game);
    turn(&mut game, "box", false).step(1).screenshot().assert_at(9, 9, BLACK);
    assert_eq!(journal(&mut game), ["a on_disable", "a pointer_cancel", "a pointer_leave"]);
    events(&mut game);
    game.key("mouse_left", false).step(1).click([9.0, 9.0]);
    assert_eq!(events(&mut game), ["pointer_move -", "pointer_down -", "pointer_up -"]);
    turn(&mut game, "box", true).step(1).screenshot().assert_at(9, 9, RED);
}

#[test]
fn a_control_has_no_keyboard_while_it_is_inactive() {
    let field = "{ name = 'field', size = [80, 20], components = [{ type = 'text_field', focused = true }] }";
    let mut game = Launch::scene(&scene(field)).start();
    let typed = |game: &mut Session| {
        game.input(json!({ "type": "text", "text": "a" })).step(1).get("field", "text_field.text")
    };
    assert_eq!(typed(game.step(1)), "a");
    assert_eq!(typed(turn(&mut game, "field", false).step(1)), "a");
    // As in a dialog that is shown again, the focus returns to where it was.
    assert_eq!(typed(turn(&mut game, "field", true).step(1)), "aa");
}

#[test]
fn actions_and_timers_wait_and_what_was_paused_stays_paused() {
    let walk = "{ type = 'move_by', tag = 'walk', duration = 1, by = [60, 0] }";
    let nodes = format!("{{ name = 'box', children = [{{ name = 'a', actions = [{walk}] }}] }}");
    let mut game = script(&nodes).start();
    game.step(10).emit("a", "every_frame", Value::Null).step(1);
    events(turn(&mut game, "box", false));
    let x = |game: &mut Session| game.step(10).position("a")[0].round();
    assert_eq!((x(&mut game), events(&mut game).len()), (11.0, 0));
    assert_eq!((x(turn(&mut game, "box", true)), events(&mut game).len()), (21.0, 10));

    game.set("box", "paused", json!(true));
    assert_eq!(x(turn(turn(&mut game, "box", false), "box", true)), 21.0);
    game.emit("a", "pause_walk", Value::Null).step(1).set("box", "paused", json!(false));
    assert_eq!(x(turn(turn(&mut game, "box", false), "box", true)), 21.0);
}

#[test]
fn an_action_and_a_timeline_can_set_it_and_a_watcher_hears() {
    let set = "{ type = 'sequence', actions = [{ type = 'delay', duration = 0.1 }, \
        { type = 'set', property = 'active', to = false }] }";
    let keys =
        "[{ time = 0, value = true }, { time = 0.1, value = false }, { time = 0.5, value = true }]";
    let nodes = format!(
        "{{ name = 'a', actions = [{set}] }}, {{ children = [{{ name = 'b' }}], components = [{{ \
         type = 'timeline', clip = 'c', clips.c.tracks = [{{ node = 'b', property = 'active', keys = {keys} }}] }}] }}"
    );
    let mut game = script(&nodes).start();
    events(game.emit("a", "watch_active", Value::Null).step(1));
    let both = |game: &mut Session| ["a", "b"].map(|node| game.get(node, "active"));
    assert_eq!(both(&mut game), [true, true]);
    assert_eq!(both(game.step(10)), [false, false]);
    assert_eq!(events(&mut game), ["property_changed a"]);
    assert_eq!(both(game.step(30)), [false, true]);
}

#[test]
fn particles_and_timelines_stand_still() {
    let keys = "[{ time = 0, value = 0 }, { time = 1, value = 60 }]";
    let nodes = format!(
        "{{ name = 'a', position = [50, 20], components = [{{ type = 'particles', preset = 'fire' }}, {{ \
         type = 'timeline', clip = 'c', clips.c.tracks = [{{ property = 'rotation', keys = {keys} }}] }}] }}"
    );
    let [mut steady, mut broken] =
        [(); 2].map(|()| Launch::scene(&scene(&nodes)).arg("--seed=1").start());
    let unseen = turn(broken.step(20), "a", false).step(30).screenshot();
    assert_eq!(unseen.count(|color| color != BLACK), 0);
    let (resumed, wanted) =
        (turn(&mut broken, "a", true).step(5).screenshot(), steady.step(25).screenshot());
    assert!(wanted.count(|color| color != BLACK) > 100);
    assert_eq!(broken.number("a", "rotation"), steady.number("a", "rotation"));
    assert_eq!(resumed.differences(&wanted, 16), 0);
}

#[test]
fn a_node_takes_the_state_of_its_new_parent() {
    let nodes =
        format!("{{ name = 'pool', active = false }}, {{ name = 'play' }}, {}", probe("a", ""));
    let mut game = script(&nodes).start();
    let mut moved = |to: &str| {
        journal(&mut game);
        let mut heard = callbacks(game.emit("a", to, Value::Null).step(1));
        heard.retain(|line| line.ends_with("able"));
        heard
    };
    assert_eq!(moved("into_pool"), ["a on_disable"]);
    assert_eq!(moved("into_pool"), [""; 0]);
    assert_eq!(moved("into_play"), ["a on_enable"]);
}

#[test]
fn any_callback_may_switch_it() {
    let heard = |when: &str, then: &str| {
        let children = [probe("a", &format!("when = '{when}', then = '{then}'")), probe("b", "")];
        let nodes =
            format!("{{ name = 'box', active = false, children = [{}] }}", children.join(","));
        let mut game = script(&nodes).start();
        callbacks(turn(&mut game, "box", true).step(1)).join(", ")
    };
    assert_eq!(heard("on_enable", "deactivate_parent"), "a on_enable, a on_disable");
    let early = "a on_enable, b on_enable, a start, b on_disable, a on_disable";
    assert_eq!(heard("start", "deactivate_parent"), early);
    let started = "a on_enable, b on_enable, a start, b start";
    assert_eq!(heard("update", "deactivate"), format!("{started}, a on_disable"));
    assert_eq!(heard("update", "flicker"), format!("{started}, a on_disable, a on_enable"));
}

#[test]
fn it_is_saved_and_a_component_that_had_not_started_still_starts() {
    let nodes = format!(
        "{{ name = 'box', active = false, children = [{}] }}, {}",
        probe("new", ""),
        probe("old", "")
    );
    let mut game = script(&nodes).start();
    turn(&mut game, "old", false)
        .request(&json!({ "type": "save", "node": "", "file": "slot.toml" }));
    let saved = std::fs::read_to_string(game.folder().join("slot.toml")).unwrap();
    assert_eq!(saved.matches("active").count(), 2, "{saved}");
    let loaded = callbacks(game.change_scene("replace", "slot.toml", Value::Null).step(2));
    assert!(!loaded.iter().any(|line| line.contains("new on_enable")), "{loaded:?}");
    turn(turn(&mut game, "box", true), "old", true).step(1);
    assert_eq!(callbacks(&mut game), ["new on_enable", "old on_enable", "new start"]);
}

#[test]
fn a_prefab_has_it_and_an_instance_overrides_it() {
    let nodes = "{ name = 'a', prefab = 'p.toml' }, \
        { name = 'b', prefab = 'p.toml', active = true, overrides = { 'part/active' = false } }";
    let launch = Launch::scene(&scene(nodes));
    let mut game =
        launch.file("p.toml", "format = 1\nactive = false\nchildren = [{ name = 'part' }]").start();
    assert_eq!(
        ["a", "a/part", "b", "b/part"].map(|it| game.get(it, "active")),
        [false, true, true, false]
    );
    Launch::scene(&scene("{ active = 0 }"))
        .frames(0)
        .failed_with(&["scene.toml:4", "true or false"]);
}

#[test]
fn a_replay_notices_a_node_that_is_inactive_only_now() {
    let recorded =
        Launch::scene(&scene("{ name = 'a' }")).args(["--record", "r.jsonl"]).frames(2).succeeded();
    let launch = Launch::scene(&scene("{ name = 'a', active = false }")).arg("--replay");
    launch.arg(recorded.folder.path().join("r.jsonl")).finish().failed_with(&["nodes"]);
}
