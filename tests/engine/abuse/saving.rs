//! Random scenes, saved at a random moment and loaded again.

use std::fs;

use copra_testing::{Launch, Session, Value, json};

use super::{Dice, for_seeds};
use crate::{RED, png};

/// A resumed action works out its node's place afresh in frame 0. Only a paused scene is spared that.
const ROUNDING: f64 = 1e-4;
const TEXTS: [&str; 8] = [
    "",
    "plain",
    "a \"b\" 'c' \\",
    "two\r\nlines\t",
    "场景 é 🙂",
    "'''\"\"\"",
    "@1 #2 $3",
    "\u{7f}\u{1b}",
];

fn action(dice: &mut Dice, depth: usize) -> Value {
    let duration = dice.number(0.05..0.6);
    let timed =
        |kind: &str, key: &str, value| json!({ "type": kind, "duration": duration, key: value });
    let inner = |dice: &mut Dice| action(dice, depth - 1);
    match dice.below(if depth == 0 { 10 } else { 19 }) {
        0 => timed("move_by", "by", dice.point(-30.0..30.0)),
        1 => timed("move_to", "to", dice.point(0.0..99.0)),
        2 => timed("rotate_to", "to", dice.number(-400.0..400.0).into()),
        3 => timed("scale_to", "to", dice.point(0.5..1.5)),
        4 => timed("fade_to", "to", dice.number(0.0..255.0).into()),
        5 => timed("tint_to", "to", json!([dice.below(256), 9, dice.below(256)])),
        6 => timed("blink", "times", json!(3)),
        7 => timed("bezier_by", "points", (0..3).map(|_| dice.point(-9.0..9.0)).collect()),
        8 => json!({ "type": "tween", "duration": duration, "property": "skew.x", "to": 20 }),
        9 => {
            let emit = json!({ "type": "emit", "event": "ping", "data": [dice.pick(&TEXTS)] });
            json!({ "type": "sequence", "actions": [{ "type": "delay", "duration": duration }, emit] })
        }
        10..14 => {
            let parts: Value = (0..2 + dice.below(2)).map(|_| inner(dice)).collect();
            json!({ "type": dice.pick(&["sequence", "spawn"]), "actions": parts })
        }
        14 | 15 => json!({ "type": "repeat", "times": 3, "action": inner(dice) }),
        16 => json!({ "type": "speed", "rate": dice.number(0.5..2.0), "action": inner(dice) }),
        17 => json!({ "type": "targeted", "target": "n1", "action": inner(dice) }),
        _ => {
            let easing = dice.pick(&["sine_in", "back_out", "bounce_in_out"]);
            json!({ "type": "ease", "easing": easing, "action": inner(dice) })
        }
    }
}

fn component(dice: &mut Dice) -> Value {
    let mut component = match dice.below(5) {
        0 => json!({ "type": "sprite", "image": "my art/é.png", "flip_x": dice.below(2) == 0 }),
        1 => json!({ "type": "label", "text": dice.pick(&TEXTS), "font_size": 8 + dice.below(3) }),
        2 => json!({ "type": "color_layer", "blend": dice.pick(&["normal", "add"]) }),
        3 => json!({ "type": "probe", "friend": "n1", "level": dice.number(0.0..1e-3) }),
        _ => {
            let dot = json!({ "type": "dot", "center": dice.point(0.0..9.0), "radius": 3 });
            json!({ "type": "draw", "shapes": [dot] })
        }
    };
    component["enabled"] = (dice.below(5) > 0).into();
    component
}

fn node(dice: &mut Dice, made: &mut usize, depth: usize) -> Value {
    *made += 1;
    let mut node = json!({ "name": format!("n{made}") });
    let keys = [
        ("position", dice.point(-20.0..60.0)),
        ("rotation", dice.number(-720.0..720.0).into()),
        ("scale", dice.point(-2.0..2.0)),
        ("anchor", dice.point(0.0..1.0)),
        ("size", dice.point(0.0..30.0)),
        ("z", json!(dice.below(3) as i32 - 1)),
        ("global_z", json!(dice.pick(&[0.0, 0.5]))),
        ("opacity", dice.number(0.0..255.0).into()),
        ("color", json!([dice.below(256), dice.below(256), 0])),
        ("cascade_color", json!(true)),
        ("visible", json!(dice.below(3) > 0)),
        ("paused", json!(dice.below(3) == 0)),
    ];
    for (key, value) in keys.into_iter().filter(|_| dice.below(2) == 0) {
        node[key] = value;
    }
    node["components"] = (0..dice.below(3)).map(|_| component(dice)).collect();
    let mut actions: Vec<_> = (0..dice.below(3)).map(|_| action(dice, 3)).collect();
    actions.extend(
        (dice.below(3) == 0)
            .then(|| json!({ "type": "repeat_forever", "action": action(dice, 1) })),
    );
    node["actions"] = actions.into();
    node["children"] =
        (0..dice.below(depth + 1)).map(|_| self::node(dice, made, depth - 1)).collect();
    node
}

fn start(file: &str, scene: &str) -> Session {
    let launch = Launch::example("script").set("render.backend=noop");
    let launch = launch.file("my art/é.png", png(3, 2, RED)).file(file, scene);
    launch.set(&format!("game.scene={file}")).start()
}

fn save(game: &mut Session, file: &str) -> String {
    game.request(&json!({ "type": "save", "node": "", "file": file }));
    fs::read_to_string(game.folder().join(file)).unwrap()
}

/// Numbers may differ by `slack`, or by that part of themselves.
fn assert_same(a: &str, b: &str, slack: f64) {
    let [a, b] = [a, b].map(|text| Vec::from_iter(text.split([' ', ',', '[', ']'])));
    for (a, b) in a.iter().zip(&b).filter(|(a, b)| a != b) {
        let numbers = a.trim().parse::<f64>().ok().zip(b.trim().parse::<f64>().ok());
        assert!(
            numbers.is_some_and(|(a, b)| (a - b).abs() < slack * a.abs().max(1.0)),
            "{a} is not {b}"
        );
    }
    assert_eq!(a.len(), b.len());
}

#[test]
fn a_random_scene_is_the_same_after_saving_and_loading_and_stays_so() {
    for_seeds(10, |seed| {
        let (dice, mut made) = (&mut Dice(seed), 0);
        let nodes: Value = (0..5).map(|_| node(dice, &mut made, 3)).collect();
        let mut game = start("a.json", &json!({ "format": 1, "nodes": nodes }).to_string());
        let file = ["saved.toml", "saved.json"][seed as usize % 2];
        let saved = save(game.step(dice.below(50) as u32), file);
        let mut loaded = start(file, &saved);
        for frames in [0, 1, 20, 60] {
            let [first, second] = [&mut game, &mut loaded].map(|game| {
                game.events();
                let mut dump = game.step(frames).request(&json!({ "type": "dump" }));
                let events = game.events().into_iter().map(|it| json!([it["node"], it["data"]]));
                format!(
                    "{:#}",
                    json!([
                        dump["nodes"].take(),
                        dump["draw_order"].take(),
                        Value::from_iter(events)
                    ])
                )
            });
            assert_same(&first, &second, ROUNDING);
            assert_same(&save(&mut game, file), &save(&mut loaded, file), ROUNDING);
        }
        let paused = save(game.set("", "paused", json!(true)), file);
        assert_same(&paused, &save(&mut start(file, &paused), file), 0.0);
    });
}
