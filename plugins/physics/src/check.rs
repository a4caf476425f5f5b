//! Keeping bad numbers from the solver, with errors that name the key and the node.

use copra::prelude::*;

/// The greatest length that still has a precision of one unit.
pub const LARGEST_LENGTH: f32 = 1e7;
pub const SMALLEST_LENGTH: f32 = 1e-4;
pub const LARGEST: f32 = 1e15;

pub fn within(key: &str, value: f32, least: f32, most: f32) -> Result {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    let plain =
        |bound: f32| if bound.abs() < 1e6 { format!("{bound}") } else { format!("{bound:e}") };
    let why = format!("it must be from {} to {}, not {value}", plain(least), plain(most));
    Err(Error::new(why).in_key(key))
}

pub fn number(key: &str, value: f32) -> Result {
    within(key, value, -LARGEST, LARGEST)
}

pub fn amount(key: &str, value: f32) -> Result {
    within(key, value, 0.0, LARGEST)
}

pub fn mass(key: &str, value: f32) -> Result {
    within(key, value, 1e-6, LARGEST)
}

pub fn size(key: &str, value: f32) -> Result {
    within(key, value, SMALLEST_LENGTH, LARGEST_LENGTH)
}

pub fn vector(key: &str, value: Vec2) -> Result {
    number(key, value.x).and(number(key, value.y))
}

pub fn point(key: &str, value: Vec2) -> Result {
    value
        .to_array()
        .into_iter()
        .try_for_each(|part| within(key, part, -LARGEST_LENGTH, LARGEST_LENGTH))
}

pub fn describe(cx: &Cx, node: Node) -> String {
    match (node.name(cx), node.position(cx)) {
        (Ok(name), _) if !name.is_empty() => format!("node \"{name}\""),
        (_, Ok(position)) => format!("the node at {position}"),
        _ => "a node that is gone".to_owned(),
    }
}

/// Puts the node in front of an error.
pub fn naming<T>(cx: &Cx, node: Node, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.context(describe(cx, node)))
}
