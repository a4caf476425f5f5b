//! The custom properties that Tiled lets anything have.

use std::collections::BTreeMap;

use copra::prelude::*;

pub type CustomProperties = BTreeMap<String, Value>;

pub fn record(properties: CustomProperties) -> Value {
    Value::Record(properties.into_iter().collect())
}
