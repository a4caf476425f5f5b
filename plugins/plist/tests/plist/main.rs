//! Property lists, loaded by a real engine.

mod animations;
mod atlas;
mod document;
mod particles;

use copra_testing::{Finished, Launch, Picture, Value, json};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLACK: [u8; 3] = [0; 3];

/// The XML property list that holds the same as some JSON.
fn xml(value: &Value) -> String {
    fn element(value: &Value) -> String {
        let entry = |(key, value)| format!("<key>{key}</key>{}", element(value));
        match value {
            Value::Object(map) => {
                format!("<dict>\n{}</dict>\n", map.iter().map(entry).collect::<String>())
            }
            Value::Array(all) => {
                format!("<array>\n{}</array>\n", all.iter().map(element).collect::<String>())
            }
            Value::String(text) => format!("<string>{text}</string>\n"),
            Value::Number(whole) if whole.is_i64() => format!("<integer>{whole}</integer>\n"),
            Value::Number(number) => format!("<real>{number}</real>\n"),
            flag => format!("<{flag}/>\n"),
        }
    }
    format!("<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n{}</plist>\n", element(value))
}

fn binary(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    let tree = plist::Value::from_reader_xml(xml(value).as_bytes()).unwrap();
    tree.to_writer_binary(&mut bytes).unwrap();
    bytes
}

/// A record with some entries added or replaced.
fn with(mut record: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("{changes} is not a record") };
    record.as_object_mut().unwrap().extend(changes);
    record
}

/// 32 by 32 pixels: red on the left and green on the right.
fn sheet() -> Vec<u8> {
    Picture::from_fn(32, 32, |x, _| if x < 16 { [255, 0, 0, 255] } else { [0, 255, 0, 255] })
        .to_png()
}

/// An atlas of `sheet.png` in format 2, from the rectangle of each frame.
fn atlas_of(frames: &[(&str, &str)]) -> Value {
    let frames: Value =
        frames.iter().map(|&(name, rect)| (name, json!({ "frame": rect }))).collect();
    json!({ "frames": frames, "metadata": { "format": 2, "textureFileName": "sheet.png" } })
}

/// Inspects `sheet.plist`, which has `sheet.png` beside it.
fn inspect(content: impl AsRef<[u8]>) -> Finished {
    let command = Launch::command(["inspect", "sheet.plist", "--json"]);
    command.file("sheet.plist", content).file("sheet.png", sheet()).finish()
}

/// Runs a scene of 64 by 64.
fn scene(preload: &[&str], nodes: Value) -> Launch {
    let scene = json!({ "format": 1, "design_size": [64, 64], "preload": preload, "nodes": nodes });
    Launch::run("scene.json").file("scene.json", scene.to_string())
}

/// A node at the origin that shows a frame.
fn hero(frame: &str) -> Value {
    json!({ "name": "hero", "anchor": [0, 0], "components": [{ "type": "sprite", "frame": frame }] })
}

/// A list of numbers, however each was written.
fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}
