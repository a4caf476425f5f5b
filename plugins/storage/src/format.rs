//! The file's content: `{"format": 1, "values": {...}}`.
//!
//! What JSON cannot hold is an object with one key that starts with `$`. A record's own key that
//! starts with `$` is given a second.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use copra::prelude::*;
use serde_json::{Value as Json, json};

pub const VERSION: u64 = 1;
/// The most bytes that the file may have.
pub const LARGEST: usize = 64 << 20;
/// Well within the depth that the JSON parser reads back.
const DEEPEST: usize = 64;

pub type Values = BTreeMap<String, Value>;

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged(String),
    Newer(u64),
}

/// Refuses a value that could not be read back in another run.
pub fn check(value: &Value) -> Result {
    fn check_at(depth: usize, value: &Value) -> Result {
        match value {
            _ if depth > DEEPEST => bail!("it is nested more than {DEEPEST} deep"),
            Value::Handle(..) => bail!("a handle means nothing in another run; save a name"),
            Value::List(items) => items.iter().try_for_each(|item| check_at(depth + 1, item)),
            _ => value.entries().iter().try_for_each(|(_, item)| check_at(depth + 1, item)),
        }
    }
    check_at(0, value)
}

pub fn write(values: &Values) -> String {
    let values: Json = values.iter().map(|(key, value)| (key.clone(), to_json(value))).collect();
    format!("{:#}\n", json!({ "format": VERSION, "values": values }))
}

/// At most how many bytes a key adds to the file.
pub fn size(key: &str, value: &Value) -> usize {
    // At the depth that it has in the file, where it is indented as far. Nil is not written.
    let alone = || format!("{:#}", json!([{ key: to_json(value) }])).len() - "[\n  {\n  }\n]".len();
    if *value == Value::Nil { 0 } else { alone() + ",".len() }
}

/// At most how many bytes the file has.
pub fn total_size(values: &Values) -> usize {
    let entries: usize = values.iter().map(|(key, value)| size(key, value)).sum();
    write(&Values::new()).len() + "\n  ".len() + entries
}

pub fn read(bytes: &[u8]) -> Result<Values, Unreadable> {
    let damaged = |why: &str| Unreadable::Damaged(why.to_owned());
    // Some editors put a byte order mark in front.
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let file: Json = serde_json::from_slice(bytes).map_err(|error| damaged(&error.to_string()))?;
    match file["format"].as_u64() {
        Some(VERSION) => {}
        Some(newer @ VERSION..) => return Err(Unreadable::Newer(newer)),
        _ => return Err(damaged("it has no format version")),
    }
    let values = file["values"].as_object().ok_or_else(|| damaged("it has no values"))?;
    let entry = |(key, json): (&String, _)| match from_json(json) {
        Some(value) => Ok((key.clone(), value)),
        None => Err(damaged(&format!("the value of \"{key}\" makes no sense"))),
    };
    values.iter().filter(|(_, json)| !json.is_null()).map(entry).collect()
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::Int(value) => json!(value),
        Value::Float(value) if value.is_finite() => json!(value),
        Value::Float(value) => json!({ "$float": value.to_string() }),
        Value::Text(text) => json!(text),
        Value::Bytes(bytes) => json!({ "$bytes": BASE64_STANDARD.encode(bytes) }),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Record(entries) => {
            let escape = |key: &str| if key.starts_with('$') { "$" } else { "" }.to_owned() + key;
            entries.iter().map(|(key, value)| (escape(key), to_json(value))).collect()
        }
        _ => Json::Null,
    }
}

fn from_json(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Nil,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => {
            number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Float))?
        }
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect::<Option<_>>()?),
        _ if let Some(text) = json.get("$float") => Value::Float(text.as_str()?.parse().ok()?),
        _ if let Some(text) = json.get("$bytes") => {
            Value::Bytes(BASE64_STANDARD.decode(text.as_str()?).ok()?)
        }
        Json::Object(entries) => {
            let entry = |(key, json): (&String, _)| {
                Some((key.strip_prefix('$').unwrap_or(key).to_owned(), from_json(json)?))
            };
            Value::Record(entries.iter().map(entry).collect::<Option<_>>()?)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trip(value: &Value) -> Value {
        let values = Values::from([("$key".to_owned(), value.clone())]);
        read(write(&values).as_bytes()).unwrap().remove("$key").unwrap()
    }

    fn nested(depth: usize) -> Value {
        (0..depth).fold(Value::Bytes(vec![1]), |inner, _| Value::List(vec![inner]))
    }

    #[test]
    fn every_kind_of_value_comes_back_equal() {
        let value = Value::List(vec![
            Value::Nil,
            Value::Bool(true),
            Value::Int(i64::MIN),
            Value::Int(i64::MAX),
            Value::Float(2.0),
            Value::Float(f64::NEG_INFINITY),
            "\"猫\"\n\0".into(),
            Value::Bytes(vec![0, 255, 7]),
            Value::record(),
            Value::record().with("$bytes", 1).with("$float", 2).with("plain", 3),
        ]);
        assert_eq!(round_trip(&value), value);
        assert!(round_trip(&Value::Float(f64::NAN)).as_number().unwrap().is_nan());
    }

    #[test]
    fn numbers_come_back_to_the_last_bit() {
        let numbers = (1..5000).map(|n| Value::Float(f64::from(n).sqrt().powi(n % 41 - 20)));
        for number in numbers {
            assert_eq!(round_trip(&number), number);
        }
    }

    #[test]
    fn the_deepest_value_allowed_can_be_read_back() {
        assert!(check(&nested(DEEPEST)).is_ok());
        assert_eq!(round_trip(&nested(DEEPEST)), nested(DEEPEST));
        assert!(check(&nested(DEEPEST + 1)).is_err());
    }

    #[test]
    fn the_size_of_the_file_is_known_without_writing_it() {
        let entries =
            [("a\n", nested(5)), ("b", "\"猫".into()), ("c", Value::record().with("$", 1.5))];
        let values: Values = entries.map(|(key, value)| (key.to_owned(), value)).into();
        assert_eq!(total_size(&values), write(&values).len() + 1);
    }

    #[test]
    fn the_layout_is_the_one_that_the_browsers_script_takes_apart() {
        let values = Values::from([("a".to_owned(), Value::List(vec![Value::Int(1)]))]);
        let start = "{\n  \"format\": 1,\n  \"values\": {";
        assert_eq!(write(&values), [start, "\n    \"a\": [\n      1\n    ]\n  }\n}\n"].concat());
        assert_eq!(write(&Values::new()), [start, "}\n}\n"].concat());
    }

    #[test]
    fn a_file_cut_anywhere_is_damaged() {
        let text = write(&Values::from([("best".to_owned(), Value::Int(1234))]));
        for length in 0..text.trim_end().len() {
            assert!(matches!(read(&text.as_bytes()[..length]), Err(Unreadable::Damaged(_))));
        }
    }
}
