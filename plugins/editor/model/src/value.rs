//! Values as files have them, and their parts.

use copra_reflect::{Error, Result, Value, bail};
use serde_json::Value as Json;

/// A JSON value as the engine's.
pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => {
            number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or_default()), Value::Int)
        }
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(entries) => {
            Value::Record(entries.iter().map(|(key, it)| (key.clone(), from_json(it))).collect())
        }
    }
}

/// One of the engine's values as JSON. A handle becomes null.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(number) => shortest(*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Bytes(bytes) => bytes.as_slice().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Record(entries) => {
            entries.iter().map(|(key, value)| (key.clone(), to_json(value))).collect()
        }
        _ => Json::Null,
    }
}

/// An `f32` of 0.1 is 0.10000000149 as an `f64`.
fn shortest(number: f64) -> f64 {
    let is_single = number.fract() != 0.0 && f64::from(number as f32) == number;
    if is_single { (number as f32).to_string().parse().unwrap_or(number) } else { number }
}

/// A value in the form in which it is written, or why no file can hold it.
pub fn writable(value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Float(number) if !number.is_finite() => bail!("{number} cannot be saved in a file"),
        Value::Float(number) => Value::Float(shortest(*number)),
        Value::Handle(..) => bail!("a handle cannot be saved in a file; give the node's name"),
        Value::Bytes(bytes) => Value::List(bytes.iter().map(|&it| Value::Int(it.into())).collect()),
        Value::List(items) => Value::List(items.iter().map(writable).collect::<Result<_>>()?),
        Value::Record(entries) => {
            let entry = |(key, value): &(String, Value)| Ok((key.clone(), writable(value)?));
            Value::Record(entries.iter().map(entry).collect::<Result<_>>()?)
        }
        other => other.clone(),
    })
}

/// Whether two values mean the same: 1 is 1.0, and the order of keys does not count.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Record(first), Value::Record(second)) => {
            let agrees = |((key, value), beside): (&(String, Value), &(String, Value))| {
                let other = if beside.0 == *key { Some(&beside.1) } else { b.get(key) };
                other.is_some_and(|other| same(value, other))
            };
            first.len() == second.len() && first.iter().zip(second).all(agrees)
        }
        (Value::Int(_), Value::Float(_)) | (Value::Float(_), Value::Int(_)) => {
            a.as_number() == b.as_number()
        }
        _ => a == b,
    }
}

pub fn text_of(value: &Value) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

pub fn items_of(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { &[] }
}

pub fn is_record(value: &Value) -> bool {
    matches!(value, Value::Record(_))
}

pub fn get_mut<'a>(record: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let Value::Record(entries) = record else { return None };
    entries.iter_mut().find(|(found, _)| found == key).map(|(_, value)| value)
}

pub fn take(record: &mut Value, key: &str) -> Option<Value> {
    let Value::Record(entries) = record else { return None };
    Some(entries.remove(entries.iter().position(|(found, _)| found == key)?).1)
}

/// The entry of a record, which is made an empty record if it is not there.
pub fn entry<'a>(record: &'a mut Value, key: &str) -> &'a mut Value {
    if record.get(key).is_none() {
        record.insert(key, Value::record());
    }
    get_mut(record, key).expect("it was just inserted")
}

/// Lays `later` over a value: records are joined key by key, and anything else is replaced.
pub fn lay_over(value: &mut Value, later: Value) {
    match later {
        Value::Record(entries) if is_record(value) => {
            entries.into_iter().for_each(|(key, later)| lay_over(entry(value, &key), later));
        }
        later => *value = later,
    }
}

/// The levels of a colour that is written as `#rrggbb`.
pub fn color_levels(value: &Value) -> Option<Value> {
    let text = text_of(value).filter(|text| text.starts_with('#'))?;
    let levels = value.to::<copra_reflect::Color>().ok()?.to_array();
    let count = if text.len() == 9 { 4 } else { 3 };
    Some(Value::List(levels[..count].iter().map(|&it| Value::Int(it.into())).collect()))
}

/// The place in a list that a name such as `x` stands for.
fn place_in_list(name: &str) -> Option<usize> {
    let names: [&[&str]; 4] =
        [&["x", "r", "width"], &["y", "g", "height"], &["z", "b"], &["w", "a"]];
    names.iter().position(|names| names.contains(&name)).or(name.parse().ok())
}

/// A colour or a single number as the list that it is short for.
fn in_full(value: &Value) -> Value {
    let pair = value.as_number().map(|_| Value::List(vec![value.clone(); 2]));
    pair.or_else(|| color_levels(value)).unwrap_or_else(|| value.clone())
}

/// The part of a value at a path such as `x` or `look.insets.2`. The empty path is the whole.
pub fn part_of(whole: &Value, path: &str) -> Option<Value> {
    let mut parts = path.split('.').filter(|part| !part.is_empty());
    parts.try_fold(whole.clone(), |whole, name| match in_full(&whole) {
        Value::List(items) => items.into_iter().nth(place_in_list(name)?),
        _ => whole.get(name).cloned(),
    })
}

/// A value with the part at a path replaced. A record gains a key that it lacks.
pub fn with_part(whole: &Value, path: &str, new: Value) -> Result<Value> {
    if path.is_empty() {
        return Ok(new);
    }
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let missing = || Error::new(format!("the property has no part \"{name}\""));
    match in_full(whole) {
        Value::List(mut items) => {
            if name == "a" && items.len() == 3 {
                items.push(Value::Int(255));
            }
            let item = place_in_list(name).and_then(|it| items.get_mut(it)).ok_or_else(missing)?;
            *item = with_part(item, rest, new)?;
            Ok(Value::List(items))
        }
        mut record @ (Value::Record(_) | Value::Nil) => {
            let part = with_part(whole.get(name).unwrap_or(&Value::Nil), rest, new)?;
            record.insert(name, part);
            Ok(record)
        }
        _ => Err(missing()),
    }
}
