//! Making values that suit a schema.

use copra::Value;
use copra::reflect::{Field, Schema, Variant};

/// A whole number is written without a point.
pub fn from_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 9e15 {
        Value::Int(number as i64)
    } else {
        Value::Float(number)
    }
}

/// The numbers of a list. One number stands for all.
pub fn numbers(value: &Value, count: usize) -> Vec<f64> {
    let at = |index: usize| match value {
        Value::List(items) => items.get(index)?.as_number(),
        single => single.as_number(),
    };
    (0..count).map(|index| at(index).unwrap_or(0.0)).collect()
}

/// A list of numbers with one changed. The others come out as short as they are shown.
pub fn with_number(value: &Value, count: usize, index: usize, number: f64) -> Value {
    let item = |(at, kept): (usize, f64)| match at == index {
        true => from_number(number),
        false => from_number(super::number::format(kept).parse().unwrap_or(kept)),
    };
    Value::List(numbers(value, count).into_iter().enumerate().map(item).collect())
}

/// Whether two values are the same, whatever kinds their numbers are of.
pub fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Float(_), _) | (_, Value::Float(_)) => {
            a.as_number().map(|a| a as f32) == b.as_number().map(|b| b as f32)
        }
        _ => a == b,
    }
}

/// A field's default as a file would have it: a table has no key that could be left out.
pub fn default_of(field: &Field) -> Value {
    let Value::Record(entries) = &field.default else { return field.default.clone() };
    let is_needed = |(key, value): &&(String, Value)| {
        let inner = field.schema.fields().iter().find(|inner| inner.name == *key);
        *value != Value::Nil && inner.is_none_or(|inner| inner.required || inner.default != *value)
    };
    Value::Record(entries.iter().filter(is_needed).cloned().collect())
}

/// A value to start from. `actions` are the installed types of action.
pub fn blank(schema: &Schema, actions: &[Variant]) -> Value {
    let first = |variant: Option<&Variant>| {
        variant.map_or_else(Value::record, |variant| of_type(variant, &Value::Nil, actions))
    };
    match schema {
        Schema::Bool => Value::Bool(false),
        Schema::Int { min, max } => Value::Int(0.max(*min).min(*max)),
        Schema::Float | Schema::Any | Schema::PropertyValue => Value::Int(0),
        Schema::Point | Schema::Pair => Value::List(vec![Value::Int(0); 2]),
        Schema::Color => "#ffffff".into(),
        Schema::Choice { words } => Value::Text(words.first().cloned().unwrap_or_default()),
        Schema::Optional { of } => blank(of, actions),
        Schema::List { of, length } => {
            Value::List((0..length.unwrap_or(0)).map(|_| blank(of, actions)).collect())
        }
        Schema::Bytes => Value::List(Vec::new()),
        Schema::Map { .. } | Schema::NodeTree => Value::record(),
        Schema::Record { fields } => filled(Value::record(), fields, &Value::Nil, actions),
        Schema::Variants { variants } => first(variants.first()),
        Schema::Action => first(actions.iter().find(|action| action.name == "delay")),
        _ => "".into(),
    }
}

/// A table of a type, with the keys that it must have and those of `before` that it has too.
pub fn of_type(variant: &Variant, before: &Value, actions: &[Variant]) -> Value {
    filled(Value::record().with("type", variant.name.clone()), &variant.fields, before, actions)
}

fn filled(mut record: Value, fields: &[Field], before: &Value, actions: &[Variant]) -> Value {
    for field in fields {
        let blank = || match &*field.name {
            "duration" => Value::Int(1),
            _ => blank(&field.schema, actions),
        };
        // The same key may take another kind of value here, as `by` does.
        let is_alike = |kept: &&Value| {
            let wanted = blank();
            std::mem::discriminant(*kept) == std::mem::discriminant(&wanted)
                || kept.as_number().and(wanted.as_number()).is_some()
        };
        if let Some(value) =
            before.get(&field.name).filter(is_alike).cloned().or_else(|| field.required.then(blank))
        {
            record.insert(&field.name, value);
        }
    }
    record
}
