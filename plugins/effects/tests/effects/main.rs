//! The effects, through the engine.

mod camera;
mod cave;
mod grid;
mod mask;
mod material;
mod progress;
mod streak;
mod target;

use copra_testing::{Launch, Picture, Session, Value, json};

const BLACK: [u8; 3] = [0, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A black scene of 200 by 200.
fn scene(nodes: Value) -> Launch {
    scene_with(json!([]), nodes)
}

fn scene_with(preload: Value, nodes: Value) -> Launch {
    let scene =
        json!({ "format": 1, "design_size": [200, 200], "preload": preload, "nodes": nodes });
    Launch::run("scene.json").file("scene.json", format!("{scene:#}"))
}

/// A node that fills `[x, y, w, h]`.
fn block(name: &str, [x, y, width, height]: [i32; 4], color: [u8; 3]) -> Value {
    json!({
        "name": name, "position": [x, y], "size": [width, height], "color": color,
        "components": [{ "type": "color_layer" }],
    })
}

/// A node named `it` with one component.
fn holder(component: Value, children: Value) -> Value {
    json!({ "name": "it", "components": [component], "children": children })
}

/// A table with more entries.
fn with(mut table: Value, more: Value) -> Value {
    table.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    table
}

fn bounds(picture: &Picture, color: [u8; 3]) -> Option<[u32; 4]> {
    picture.bounds(|found| found == color)
}

#[test]
fn a_bad_property_is_named_with_its_file_and_cause() {
    let lens = json!({ "type": "lens" });
    for (component, cause) in [
        (
            json!({ "type": "mask", "alpha_threshold": 128 }),
            "alpha_threshold: it must be from 0 to 1",
        ),
        (json!({ "type": "progress", "bar_rate": [2, 0] }), "bar_rate: it must be from 0 to 1"),
        (json!({ "type": "progress", "image": "none.png" }), "none.png"),
        (json!({ "type": "camera", "zoom": 0 }), "zoom: it must be from"),
        (json!({ "type": "camera", "bounds": [0, 0, -5, 5] }), "bounds: its width and height"),
        (json!({ "type": "parallax", "repeat": [-1, 0] }), "repeat: it must be from 0"),
        (json!({ "type": "motion_streak", "fade": 0 }), "fade: it must be from"),
        (json!({ "type": "render_target", "resolution": 1000 }), "200000 by 200000 pixels"),
        (json!({ "type": "render_target", "image": "a.png" }), "cannot hold"),
        (json!({ "type": "material", "shader": "none.wgsl" }), "none.wgsl"),
        (json!({ "type": "grid" }), "effect"),
        (json!({ "type": "grid", "effect": lens, "cells": [9, 99999] }), "from 1 to 256"),
        (json!({ "type": "grid", "effect": { "type": "waves", "length": 0 } }), "effect: length"),
    ] {
        scene(json!([holder(component, json!([]))])).frames(0).failed_with(&["scene.json:", cause]);
    }
}

/// Most of the effects at once, each on a node named for it.
fn medley() -> Launch {
    let on = |component: Value, children: Value| {
        let name = component["type"].clone();
        with(holder(component, children), json!({ "name": name }))
    };
    let stencil = block("hole", [0, 0, 150, 150], WHITE);
    let world = json!([
        on(json!({ "type": "parallax" }), json!([block("far", [90, 120, 30, 30], GREEN)])),
        on(
            json!({ "type": "mask", "stencil": stencil }),
            json!([block("hero", [110, 80, 60, 20], RED)])
        ),
    ]);
    let camera = on(json!({ "type": "camera", "follow": "hero", "zoom": 1.5 }), world);
    let grid = on(json!({ "type": "grid", "effect": { "type": "twirl" } }), json!([camera]));
    let shader = "fn fragment(in: Fragment) -> vec4f { return sample(in.uv).gbra; }";
    let material = json!({ "type": "material", "shader": "swap.wgsl", "subtree": true });
    scene(json!([on(material, json!([grid]))])).file("swap.wgsl", shader)
}

#[test]
fn disabling_effects_leaves_the_plain_scene_and_no_texture() {
    let mut game = medley().start();
    let (before, textures) = (game.screenshot(), game.count("textures"));
    let switch = |game: &mut Session, enabled: bool| {
        for name in ["material", "grid", "camera", "parallax"] {
            game.set(name, &format!("{name}.enabled"), json!(enabled));
        }
        game.step(1).screenshot()
    };
    let plain = switch(&mut game, false);
    assert_eq!(bounds(&plain, GREEN), Some([90, 120, 30, 30]));
    assert_eq!(bounds(&plain, RED), Some([110, 80, 40, 20]));
    assert_eq!(game.count("textures"), textures - 2.0);
    assert_eq!(switch(&mut game, true).differences(&before, 0), 0);
}

fn saved_and_loaded(game: &mut Session) -> Session {
    let file = game.folder().join("saved.json");
    game.request(&json!({ "type": "save", "node": "", "file": file }));
    Launch::run(file).start()
}

#[test]
fn a_saved_scene_looks_the_same_and_goes_on_alike() {
    let mut game = medley().start();
    game.set("camera", "camera.smoothing", json!(0.3)).set(
        "camera",
        "camera.shake_strength",
        json!(5),
    );
    game.set("grid", "grid.effect", json!({ "type": "shaky" }));
    let flight = json!([{ "type": "move_by", "duration": 1, "by": [-50, 30] }]);
    let streak = json!({ "position": [150, 60], "components": [{ "type": "motion_streak" }], "actions": flight });
    game.spawn("camera", streak).run("hero", flight[0].clone());
    let mut loaded = saved_and_loaded(game.step(20));
    for frames in [0, 1, 15] {
        let [loaded, game] = [&mut loaded, &mut game].map(|it| it.step(frames).screenshot());
        assert_eq!(loaded.differences(&game, 0), 0, "after {frames} more");
    }
}
