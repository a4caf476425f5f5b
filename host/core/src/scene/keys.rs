//! A node's own properties, as files and property paths have them.

use std::sync::LazyLock;

use copra::{Color, Encoder, Properties, Property, Result, Value, Wire};
use copra_abi::scene::Field;
use glam::Vec2;

use super::Scene;

/// The plain keys of a node. It is never made: it gives their schemas.
#[derive(Default, Properties)]
struct NodeKeys {
    name: String,
    position: Vec2,
    rotation: f32,
    #[property(pair)]
    scale: Vec2,
    skew: Vec2,
    anchor: Vec2,
    size: Vec2,
    z: i32,
    global_z: f32,
    color: Color,
    opacity: f32,
    visible: bool,
    active: bool,
    cascade_color: bool,
    cascade_opacity: bool,
    paused: bool,
    interactive: bool,
    swallow: bool,
}

/// The keys of a node that hold plain values.
pub fn node_keys() -> &'static [copra::Field] {
    static KEYS: LazyLock<Vec<copra::Field>> = LazyLock::new(NodeKeys::fields);
    &KEYS
}

/// Whether a name is that of a node's key in 1.0. A component type may have the name of a later
/// key, and then comes first in its own node's property paths.
pub fn is_reserved(name: &str) -> bool {
    name != "active" && node_keys().iter().any(|key| key.name == name)
}

pub fn encode_field(field: Field, floats: [f32; 3], out: &mut Encoder<'_>) {
    match field.width() {
        _ if Scene::is_flag(field) => out.bool(floats[0] != 0.0),
        _ if field == Field::Z => out.int(floats[0] as i64),
        1 => out.f32(floats[0]),
        width => out.slice(&floats[..width]),
    }
}

pub fn decode_field(field: Field, value: Wire<'_>) -> Result<[f32; 3]> {
    Ok(match field.width() {
        _ if Scene::is_flag(field) => [value.decode::<bool>()?.into(), 0.0, 0.0],
        1 => [value.decode()?, 0.0, 0.0],
        2 => value.decode::<glam::Vec2>()?.extend(0.0).into(),
        _ => value
            .decode()
            .or_else(|_| value.decode().map(|Color { r, g, b, .. }| [r, g, b].map(f32::from)))?,
    })
}

/// The same for a value that has been checked against [`node_keys`].
pub fn field_from_value(field: Field, value: &Value) -> Result<[f32; 3]> {
    match value {
        &Value::Float(number) => Ok([number as f32, 0.0, 0.0]),
        Value::List(pair) if let [Value::Float(x), Value::Float(y)] = pair[..] => {
            Ok([x as f32, y as f32, 0.0])
        }
        other => decode_field(field, Wire::new(&other.to_buffer())),
    }
}
