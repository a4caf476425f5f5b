//! The controls, worked as a player works them.

mod buttons;
mod choices;
mod focus;
mod from_code;
mod layout;
mod lists;
mod manual;
mod pages;
mod parent_layout;
mod progress_bars;
mod saving;
mod scrolling;
mod text_editing;
mod text_fields;
mod values;

use copra_testing::{Launch, Picture, Session, Value, json};

/// A scene of 400 by 300 with these nodes.
fn launch(nodes: Value) -> Launch {
    let scene = json!({ "format": 1, "design_size": [400, 300], "nodes": nodes });
    Launch::run("scene.json").file("scene.json", format!("{scene:#}"))
}

fn start(nodes: Value) -> Session {
    launch(nodes).start()
}

/// A node with one component of type `kind`, whose other properties are `properties`.
fn node(name: &str, kind: &str, mut properties: Value) -> Value {
    properties["type"] = kind.into();
    json!({ "name": name, "components": [properties] })
}

/// A node with more keys.
fn with(mut node: Value, keys: Value) -> Value {
    node.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    node
}

/// A button of 100 by 40 whose middle is at a point.
fn button(name: &str, position: [i32; 2], properties: Value) -> Value {
    with(node(name, "button", properties), json!({ "position": position, "size": [100, 40] }))
}

/// The nodes at which events of this name have come since the last call.
fn heard(game: &mut Session, name: &str) -> Vec<String> {
    let events = game.events().into_iter().filter(|event| event["name"] == name);
    events.map(|event| event["node"].as_str().unwrap().to_owned()).collect()
}

/// The details of the events of this name since the last call.
fn details(game: &mut Session, name: &str) -> Vec<Value> {
    let events = game.events().into_iter().filter(|event| event["name"] == name);
    events.map(|event| event["data"].clone()).collect()
}

fn bounds(game: &mut Session, name: &str) -> [f64; 4] {
    let bounds = game.node(name)["bounds"].take();
    [0, 1, 2, 3].map(|index| (bounds[index].as_f64().unwrap() * 100.0).round() / 100.0)
}

fn type_text(game: &mut Session, text: &str) {
    game.input(json!({ "type": "text", "text": text })).step(1);
}

/// A PNG of 60 by 30 in one colour.
fn solid([r, g, b]: [u8; 3]) -> Vec<u8> {
    Picture::from_fn(60, 30, |_, _| [r, g, b, 255]).to_png()
}
