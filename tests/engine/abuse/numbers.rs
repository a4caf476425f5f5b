//! Numbers and depths that make no sense, from files and from code.

use std::fs;

use copra_testing::{Launch, Session, Value, json};

use crate::{RED, assert_has, png, scene};

const NOT_FINITE: [&str; 3] = ["NaN", "inf", "-inf"];

pub fn reckless() -> Session {
    let nodes = "{ name = 'a', components = [{ type = 'label', text = 'a' }, { type = 'tally' }] }";
    let launch = Launch::example("reckless").file("a.toml", scene(nodes));
    launch.set("game.scene=a.toml").set("render.backend=noop").start()
}

/// What the engine says when the fixture makes a call on the node `a`.
fn refusal(game: &mut Session, call: &str, data: Value) -> String {
    let state = game.emit("a", &format!("try {call}"), data).step(1).game();
    state["refusal"].as_str().unwrap().to_owned()
}

#[test]
fn code_is_refused_nan_and_infinities_and_nothing_changes() {
    let game = &mut reckless();
    let before = game.node("a");
    for number in NOT_FINITE {
        for call in ["position", "positions", "duration", "distance", "timer"] {
            assert_has(&refusal(game, call, json!(number)), &["finite"]);
        }
        for call in ["time_scale", "fixed_rate"] {
            assert_has(&refusal(game, call, json!(number)), &[number]);
        }
        for path in ["rotation", "scale.y", "z", "label.font_size"] {
            assert_has(&refusal(game, "set", json!({ path: number })), &["node \"a\"", "finite"]);
        }
        let dot = json!({ "type": "dot", "center": [0, number], "radius": 1 });
        let said = refusal(game, "add", json!({ "draw": { "shapes": [dot] } }));
        assert_has(&said, &["node \"a\"", "draw: shapes: item 1: center", "finite", number]);
    }
    assert_eq!((game.node("a"), game.count("actions")), (before, 0.0));
}

#[test]
fn a_scene_that_could_not_be_loaded_again_is_not_saved() {
    for file in ["old.toml", "old.json"] {
        let game = &mut reckless();
        fs::write(game.folder().join(file), "old").unwrap();
        assert_eq!(refusal(game, "tally", json!("inf")), "");
        let saved = game.try_request(&json!({ "type": "save", "node": "", "file": file }));
        assert_has(&saved.unwrap_err(), &["cannot save", "node \"a\"", "tally: best", "inf"]);
        assert_eq!(fs::read(game.folder().join(file)).unwrap(), b"old");
    }
}

#[test]
fn files_and_flags_are_refused_nan_and_infinities() {
    for number in ["nan", "inf", "-inf", "1e39"] {
        for keys in [
            format!("position = [0, {number}]"),
            format!("components = [{{ type = 'label', font_size = {number} }}]"),
            format!("actions = [{{ type = 'set', property = 'rotation', to = {number} }}]"),
        ] {
            let launch = Launch::scene(&scene(&format!("{{ {keys} }}")));
            launch.set("render.backend=noop").frames(0).failed_with(&["scene.toml:4: ", "finite"]);
        }
        let launch = Launch::scene(&scene("")).set(&format!("physics.gravity=[0, {number}]"));
        launch.frames(0).failed_with(&["--set physics.gravity", "finite"]);
        let run = Launch::scene(&scene("")).arg(format!("--fps={number}")).frames(0);
        assert!(run.status != Some(0) && run.stderr.contains("--fps"), "{}", run.stderr);
    }
    for number in ["NaN", "Infinity", "1e999"] {
        let text = format!("{{\"format\": 1,\n\"nodes\": [{{\"rotation\": {number}}}]}}");
        Launch::run("a.json")
            .file("a.json", text)
            .frames(0)
            .failed_with(&["a.json:2: not valid JSON"]);
    }
}

/// The value with each of its numbers in turn as `number`. What is not set may take one or two.
fn with_each_number(value: &Value, number: f64) -> Vec<Value> {
    let replaced = |change: &dyn Fn(&mut Value)| {
        let mut whole = value.clone();
        change(&mut whole);
        whole
    };
    match value {
        Value::Number(_) => vec![json!(number)],
        Value::Null => vec![json!(number), json!([number, number])],
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(at, item)| {
                with_each_number(item, number).into_iter().map(move |it| (at, it))
            })
            .map(|(at, item)| replaced(&|whole| whole[at] = item.clone()))
            .collect(),
        Value::Object(entries) => (entries.iter())
            .flat_map(|(key, item)| {
                with_each_number(item, number).into_iter().map(move |it| (key, it))
            })
            .map(|(key, item)| replaced(&|whole| whole[key] = item.clone()))
            .collect(),
        _ => Vec::new(),
    }
}

/// The components that show a type at work, with itself last.
fn at_work(kind: &str) -> Value {
    let (body, collider) =
        (json!({ "type": "body" }), json!({ "type": "collider", "size": [9, 9] }));
    let map = crate::repository().join("games/gallery/assets/maps/island.tmx");
    let (map, line) = (json!({ "type": "tilemap", "map": map }), json!([[0, 0], [5, 5], [9, 0]]));
    match kind {
        "sprite" | "progress" => json!([{ "type": kind, "image": "a.png" }]),
        "label" | "button" | "toggle" | "text_field" => json!([{ "type": kind, "text": "a b" }]),
        "body" | "character" => json!([collider, { "type": kind }]),
        "collider" => json!([body, collider]),
        "joint" => json!([body, collider, { "type": kind, "other": "floor" }]),
        "camera" => json!([{ "type": kind, "follow": "floor" }]),
        "grid" => json!([{ "type": kind, "effect": { "type": "waves" } }]),
        "scene_link" => json!([{ "type": kind, "change": "pop" }]),
        "binding_text" => json!([{ "type": "label" }, { "type": kind, "action": "jump" }]),
        "rebind" => json!([{ "type": "button" }, { "type": kind, "action": "jump" }]),
        "reset_bindings" => json!([{ "type": "button" }, { "type": kind }]),
        "translate" => {
            json!([{ "type": "label" }, { "type": kind, "id": "coins", "args": { "n": 1 } }])
        }
        "drop_down" => json!([{ "type": kind, "options": ["a", "b"] }]),
        "list" => json!([{ "type": kind, "prefab": "row.toml", "count": 9 }]),
        "tilemap" => json!([map]),
        "tile_collider" => json!([map, { "type": kind }]),
        "draw" => json!([{ "type": kind, "shapes": [
            { "type": "arc", "center": [0, 0], "radius": 5, "start": 0, "sweep": 90 },
            { "type": "polygon", "points": line },
            { "type": "spline", "points": line },
        ] }]),
        _ => json!([{ "type": kind }]),
    }
}

#[test]
fn every_number_of_every_component_may_be_as_large_or_small_as_a_file_allows() {
    let floor = "{ name = 'floor', components = [{ type = 'body', kind = 'static' }, { type = 'collider', size = [90, 9] }] }";
    let launch = Launch::scene(&scene(floor)).file("a.png", png(4, 4, RED));
    let launch = launch.file("row.toml", "format = 1\nsize = [9, 9]");
    let launch =
        launch.file("locales/en.ftl", "coins = { $n } coins").set("input.actions.jump=['space']");
    let mut game = launch.set("render.backend=noop").start();
    let listed = Launch::command(["components"]).finish().succeeded().stdout;
    let mut taken = 0;
    for kind in listed.lines().filter_map(|line| line.strip_prefix("## ")) {
        let node = json!({
            "name": "it", "size": [40, 30], "components": at_work(kind),
            "children": [{ "size": [5, 5], "components": [{ "type": "color_layer" }] }],
        });
        let mut properties = game.spawn("", node.clone()).get("it", kind);
        game.destroy("it").step(1);
        properties =
            json!({ kind: properties, "size": [1, 1], "scale": [1, 1], "position": [0, 0] });
        let paths = properties.as_object().unwrap().iter().flat_map(|(key, value)| match value {
            Value::Object(own) => {
                own.iter().map(|(name, it)| (format!("{key}.{name}"), it)).collect()
            }
            _ => vec![(key.clone(), value)],
        });
        for (path, value) in paths {
            for value in [3e38, -3e38, 4e9, 1e-38, 0.0]
                .into_iter()
                .flat_map(|it| with_each_number(value, it))
            {
                // A refusal or a reported failure is an answer. A panic, a crash or a hang is not.
                let mut ask = |request: Value| {
                    let error = game.try_request(&request).err();
                    let is_crash =
                        |error: &String| error.contains("panic") || error.contains("has ended");
                    assert!(!error.as_ref().is_some_and(is_crash), "{path} = {value}: {error:?}");
                    error.is_none()
                };
                assert!(ask(json!({ "type": "spawn", "node": "", "child": node })));
                if ask(json!({ "type": "set", "node": "it", "property": path, "value": value })) {
                    taken += 1;
                    ask(json!({ "type": "step", "frames": 2 }));
                    ask(json!({ "type": "counts" }));
                }
                ask(json!({ "type": "destroy", "node": "it" }));
            }
        }
    }
    assert!(taken > 1000, "only {taken} values were taken");
}

#[test]
fn whatever_nests_100_000_deep_is_refused() {
    let nest = |open: &str, close: &str| open.repeat(100_000) + "1" + &close.repeat(100_000);
    let actions = nest("{\"type\": \"reverse\", \"action\": ", "}");
    let nodes = nest("{\"children\": [", "]}");
    for (file, text) in [
        ("a.json", format!("{{\"format\": 1, \"nodes\": [{{\"actions\": [{actions}]}}]}}")),
        ("a.json", format!("{{\"format\": 1, \"nodes\": [{nodes}]}}")),
        ("a.toml", format!("nodes = {}", nest("{ a = ", " }"))),
        ("a.toml", format!("{} = 1", nest("a.", ""))),
        ("a.toml", format!("[{}]", nest("a.", ""))),
    ] {
        Launch::run(file).file(file, &text).frames(0).failed_with(&[&format!("{file}:1: ")]);
        let configured = Launch::scene(&scene("")).file(file, text).args(["--config", file]);
        configured.frames(0).failed_with(&[&format!("{file}:1: ")]);
    }

    let lists: String =
        (0..100_000_u32).rev().map(|left| format!("09{:08x}", (5 * left).swap_bytes())).collect();
    let recording = format!(
        "{{\"format\": 1}}\n{{\"frame\": 0, \"outside\": {{\"a.b\": [{{\"encoded\": \"{lists}\"}}]}}}}\n"
    );
    let replay = Launch::scene(&scene("")).file("a.jsonl", recording).args(["--replay", "a.jsonl"]);
    replay.frames(0).failed_with(&["a.jsonl:2: ", "nest more than"]);

    let game = &mut reckless();
    for call in ["nest_repeats", "nest_sequences"] {
        assert_eq!(refusal(game, call, json!(99)), "");
        assert_has(&refusal(game, call, json!(100_000)), &["nest at most 100 deep"]);
    }
}

#[test]
fn repeats_of_nothing_inside_each_other_end_quickly() {
    let wrap = |kind: &str, action: Value| json!({ "type": kind, "times": 1_000_000_000, "action": action });
    let forever = |action| json!({ "type": "repeat_forever", "action": action });
    let nothing = json!({ "type": "sequence", "actions": [] });
    let brief = json!({ "type": "delay", "duration": 1e-30 });
    let game = &mut reckless();
    for action in [
        wrap("repeat", wrap("repeat", nothing.clone())),
        forever(wrap("repeat", nothing.clone())),
        forever(brief),
    ] {
        let game = &mut reckless();
        let ran = game.try_request(&json!({ "type": "run", "node": "a", "action": action }));
        assert_has(&ran.unwrap_err(), &["node \"a\"", "more than 100000 times"]);
    }
    assert_eq!(game.run("a", forever(forever(nothing))).step(100).count("actions"), 1.0);
}
