//! `<properties>`.

use copra::prelude::*;

use super::xml::{self, Element};
use crate::properties::{CustomProperties, record};

/// The custom properties of a map, a layer, a tile or an object.
pub fn read(owner: Element<'_>) -> CustomProperties {
    let all = owner.children("properties").flat_map(|list| list.children("property"));
    all.map(|property| (property.string("name"), value(property))).collect()
}

/// A value that is not of the type it claims stays text.
fn value(property: Element<'_>) -> Value {
    let text = property.attribute("value").map_or_else(|| property.content(), str::to_owned);
    let typed = match property.attribute("type").unwrap_or_default() {
        "int" | "object" => text.parse().ok().map(Value::Int),
        "float" => text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float),
        "bool" => Some(Value::Bool(text == "true" || text == "1")),
        "color" if text.is_empty() => Some(Value::Nil),
        "color" => xml::color(&text).map(|color| color.to_value()),
        "file" if !text.is_empty() => Some(Value::from(&*property.resolve(&text))),
        "class" => Some(record(read(property))),
        "list" => Some(Value::List(property.children("item").map(value).collect())),
        _ => None,
    };
    typed.unwrap_or(Value::Text(text))
}
