//! Changing scenes, and the pace of time.

use copra_testing::{Launch, Session, Value, assert_near, json};

use crate::{RED, events, journal, png, scene, script};

fn probed(name: &str, keys: &str) -> String {
    format!(
        r#"{{ name = "{name}", components = [{{ type = "probe", {keys} }}], actions = [{{ type = "move_by", duration = 10, by = [600, 0] }}] }}"#
    )
}

fn three_scenes(keys: &str) -> Launch {
    script(&probed("a", keys))
        .file("b.toml", scene(&probed("b", "")))
        .file("c.toml", scene(&probed("c", "")))
}

fn started() -> Session {
    let mut game = three_scenes("").start();
    journal(&mut game);
    game
}

/// The journal as one line, without the `on_`s.
fn story(game: &mut Session) -> String {
    journal(game)
        .join(", ")
        .replace("on_e", "e")
        .replace("on_d", "d")
        .replace("on_c", "c")
        .replace("on_l", "l")
}

fn fade() -> Value {
    json!({ "type": "fade_transition", "duration": 0.5 })
}

const B_ARRIVES: &str = "b enter, b enable, b enter_transition_finished, b start";

#[test]
fn replace_ends_the_old_scene_before_the_new_one_enters() {
    let game = &mut started();
    game.change_scene("replace", "b.toml", Value::Null).step(1);
    let a_leaves = "a exit_transition_started, a disable, a exit, a cleanup";
    assert_eq!(
        story(game),
        format!(
            "b load, {a_leaves}, b enter, b enable, b enter_transition_finished, a destroy, b start"
        )
    );
}

#[test]
fn push_keeps_a_scene_still_until_pop_brings_it_back() {
    let game = &mut started();
    game.step(9).change_scene("push", "b.toml", Value::Null).step(30);
    assert_eq!(
        story(game),
        format!("b load, a exit_transition_started, a disable, a exit, {B_ARRIVES}")
    );
    game.change_scene("pop", "", Value::Null).step(1);
    let b_leaves = "b exit_transition_started, b disable, b exit, b cleanup";
    assert_eq!(
        story(game),
        format!("{b_leaves}, a enter, a enable, a enter_transition_finished, b destroy")
    );
    assert_near(game.position("a")[0], 10, 1e-3);

    game.change_scene("pop", "", Value::Null).step(1);
    assert_eq!(
        game.try_request(&json!({ "type": "step", "frames": 1 })).unwrap_err(),
        "the game has quit"
    );
}

#[test]
fn a_transition_has_both_scenes_on_the_screen_between_their_hooks() {
    let game = &mut started();
    game.change_scene("replace", "b.toml", fade()).step(30);
    assert_eq!(story(game), "b load, a exit_transition_started, b enter, b enable, b start");
    assert_eq!(
        story(game.step(1)),
        "a disable, a exit, b enter_transition_finished, a cleanup, a destroy"
    );

    game.change_scene("push", "c.toml", fade()).step(31);
    assert_eq!(
        story(game),
        "c load, b exit_transition_started, c enter, c enable, c start, b disable, b exit, c enter_transition_finished"
    );
    game.change_scene("pop", "", fade()).step(31);
    assert_eq!(
        story(game),
        "c exit_transition_started, b enter, b enable, c disable, c exit, b enter_transition_finished, c cleanup, c destroy"
    );
}

#[test]
fn run_discards_the_whole_stack() {
    let game = &mut started();
    journal(game.change_scene("push", "b.toml", Value::Null).step(1));
    let lines = journal(game.change_scene("run", "c.toml", Value::Null).step(1));
    assert!(
        ["a on_cleanup", "a on_destroy", "b on_cleanup", "b on_destroy"]
            .iter()
            .all(|line| lines.contains(&(*line).to_owned())),
        "{lines:?}"
    );
}

#[test]
fn input_is_held_back_during_a_transition() {
    let game = &mut started();
    game.key("left", true).step(1).change_scene("replace", "b.toml", fade()).step(2).events();
    game.tap("space").click([5.0, 5.0]).key("up", true).key("left", false).step(1);
    assert_eq!((events(game), game.game()["input"].clone()), (vec![], json!([])));
    assert_eq!(game.step(30).game()["input"], json!(["up down"]));
}

#[test]
fn changing_scene_twice_in_a_frame_or_from_any_callback_is_safe() {
    let game = &mut started();
    let lines = journal(game.emit("", "replace_twice", Value::Null).step(1));
    assert!(game.has("c") && lines.contains(&"b on_destroy".to_owned()), "{lines:?}");

    for when in [
        "on_load",
        "on_enter",
        "start",
        "update",
        "late_update",
        "on_exit",
        "on_cleanup",
        "on_destroy",
    ] {
        let mut game = three_scenes(&format!(r#"when = "{when}", then = "replace""#)).start();
        if game.step(1).has("a") {
            game.change_scene("replace", "c.toml", fade());
        }
        assert!(game.step(40).has("b"), "{when}");
    }
}

#[test]
fn a_persistent_node_outlives_its_scene() {
    let game = &mut started();
    game.emit("a", "persist", Value::Null)
        .step(10)
        .change_scene("replace", "b.toml", fade())
        .step(40);
    assert_near(game.position("a")[0], 50, 1e-3);
}

#[test]
fn pause_and_time_scale_govern_actions_and_fixed_steps() {
    let game = &mut started();
    let mut after = |request: &str| {
        game.emit("", request, Value::Null).step(1);
        let mut now = |frames| {
            [game.step(frames).position("a")[0], game.game()["fixed_steps"].as_f64().unwrap()]
        };
        let (before, after) = (now(0), now(40));
        [0, 1].map(|i| (after[i] - before[i]).round())
    };
    assert_eq!(["pause", "resume", "slow"].map(&mut after), [[0.0; 2], [40.0; 2], [10.0; 2]]);
}

#[test]
fn a_thousand_scene_changes_leave_nothing_behind() {
    let mut wav = b"RIFF\x24\x7d\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\x7d\0\0".to_vec();
    wav.resize(wav.len() + 0x7d00, 1);
    let busy = r#"{ components = [{ type = "sprite", image = "r.png" }, { type = "sound", clip = "a.wav", loop = true }, { type = "mask" }],
        actions = [{ type = "repeat_forever", action = { type = "rotate_by", duration = 1, by = 9 } }], children = [{ components = [{ type = "color_layer" }] }] }"#;
    let launch = Launch::scene(&scene(""))
        .file("busy.toml", scene(busy))
        .file("r.png", png(600, 4, RED))
        .file("a.wav", wav);
    let mut game = launch.set("render.backend=noop").start();
    let counts = |game: &mut Session| {
        ["nodes", "components", "actions", "assets", "textures", "texture_bytes"]
            .map(|name| game.count(name))
    };
    let before = counts(&mut game);
    for round in 0..500 {
        let transition = if round % 5 == 0 {
            json!({ "type": "cross_fade_transition", "duration": 0.01 })
        } else {
            Value::Null
        };
        let (there, back) = if round % 2 == 0 { ("replace", "replace") } else { ("push", "pop") };
        game.change_scene(there, "busy.toml", transition.clone()).step(2);
        if round == 0 {
            assert_eq!([game.count("audio.voices"), game.count("textures")], [1.0, 1.0]);
        }
        game.change_scene(back, "scene.toml", transition).step(2);
    }
    assert_eq!((counts(game.step(10)), game.count("audio.voices")), (before, 0.0));
}

#[test]
fn during_a_transition_each_component_sees_its_own_scene() {
    let nodes = |name: &str, x: u32| {
        let looking = probed(name, "when = 'look', then = 'look_around', listens_for = 'look'");
        format!("{looking}, {{ name = 'mark', position = [{x}, 0] }}")
    };
    let first = format!("{}, {}", nodes("old", 1), nodes("kept", 1));
    let mut game = script(&first).file("b.toml", scene(&nodes("new", 2))).start();
    game.emit("kept", "persist", Value::Null)
        .step(1)
        .change_scene("replace", "b.toml", fade())
        .step(2);
    let mut seen = journal(game.emit("", "look", Value::Null).step(1));
    seen.retain(|line| line.contains("sees"));
    assert_eq!(
        seen,
        ["old sees old+kept at 1", "kept sees kept+new at 2", "new sees kept+new at 2"]
    );
}

#[test]
fn what_an_outgoing_scene_spawns_goes_with_it() {
    let bullet = "format = 1\ncomponents = [{ type = 'probe', when = 'on_load', then = 'shoot' }]";
    for when in ["update", "on_exit", "on_cleanup", "on_destroy"] {
        for (then, transition) in
            [("shoot", fade()), ("shoot_prefab", fade()), ("shoot", Value::Null)]
        {
            let launch = three_scenes(&format!("when = '{when}', then = '{then}'"));
            let mut game = launch.file("bullet.toml", bullet).start();
            game.change_scene("replace", "b.toml", transition).step(40);
            assert!(!game.has("bullet"), "{then} in {when}");
            assert_eq!(game.count("components"), 2.0, "the journal and b, after {then} in {when}");
        }
    }
}
