//! Writing values as JSON and TOML.

use copra::{Result, Value};

/// A number that was an `f32` keeps its few digits: 0.1, not 0.10000000149011612.
fn shortest(number: f64) -> f64 {
    let narrow = number as f32;
    if f64::from(narrow) == number { narrow.to_string().parse().unwrap_or(number) } else { number }
}

pub fn to_json(value: &Value) -> serde_json::Value {
    json_with(value, shortest)
}

/// With every digit of its numbers.
pub fn to_exact_json(value: &Value) -> serde_json::Value {
    json_with(value, |number| number)
}

fn json_with(value: &Value, digits: fn(f64) -> f64) -> serde_json::Value {
    let to_json = |value| json_with(value, digits);
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(number) => digits(*number).into(),
        Value::Handle(_, bits) => format!("#{bits:x}").into(),
        Value::Text(text) => text.as_str().into(),
        Value::Bytes(bytes) => bytes.as_slice().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Record(entries) => {
            entries.iter().map(|(key, value)| (key, to_json(value))).collect()
        }
        _ => serde_json::Value::Null,
    }
}

fn to_toml(value: &Value) -> Option<toml::Value> {
    Some(match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(number) => shortest(*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Bytes(bytes) => bytes.clone().into(),
        Value::List(items) => toml::Value::Array(items.iter().map(to_toml).collect::<Option<_>>()?),
        Value::Record(entries) => {
            let given = entries.iter().filter(|(_, value)| *value != Value::Nil);
            let entries = given.map(|(key, value)| Some((key.clone(), to_toml(value)?)));
            toml::Value::Table(entries.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

/// The text of a JSON or a TOML file.
pub fn to_text(record: &Value, json: bool) -> Result<String> {
    if json {
        return Ok(serde_json::to_string_pretty(&to_json(record))? + "\n");
    }
    let Some(table) = to_toml(record) else {
        copra::bail!("a list has a gap, which TOML cannot write; save it as .json");
    };
    Ok(toml::to_string(&table)?)
}
