//! What the catalog says about a property, and whether a value suits it.

use std::sync::LazyLock;

use copra_reflect::records::Catalog;
use copra_reflect::{Color, Field, Result, Schema, Value, Variant, bail, unknown};

use crate::value::{color_levels, is_record, items_of, text_of, to_json};

/// The keys of a node that hold values. They are known before any plugin is.
pub fn node_fields() -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
        let list = |number, count| Value::List(vec![Value::Int(number); count]);
        let list_of = |schema| Schema::List { of: Box::new(schema), length: None };
        let flag = |name, default| (name, Schema::Bool, Value::Bool(default));
        let keys = [
            ("name", Schema::Text, "".into()),
            ("position", Schema::Point, list(0, 2)),
            ("rotation", Schema::Float, Value::Int(0)),
            ("scale", Schema::Pair, list(1, 2)),
            ("skew", Schema::Point, list(0, 2)),
            // These two depend on the node's components.
            ("anchor", Schema::Point, Value::Nil),
            ("size", Schema::Point, Value::Nil),
            ("z", Schema::Int { min: -(1 << 24), max: 1 << 24 }, Value::Int(0)),
            ("global_z", Schema::Float, Value::Int(0)),
            ("color", Schema::Color, list(255, 3)),
            ("opacity", Schema::Float, Value::Int(255)),
            flag("visible", true),
            flag("active", true),
            flag("cascade_color", false),
            flag("cascade_opacity", true),
            flag("paused", false),
            flag("interactive", false),
            flag("swallow", true),
            ("actions", list_of(Schema::Action), list(0, 0)),
            ("preload", list_of(Schema::Path), list(0, 0)),
        ];
        keys.into_iter().map(|(name, schema, default)| field(name, schema, default)).collect()
    });
    &FIELDS
}

fn field(name: &str, schema: Schema, default: Value) -> Field {
    let mut field = Field::default();
    (field.name, field.schema, field.default) = (name.to_owned(), schema, default);
    if name == "opacity" {
        (field.min, field.max) = (Some(0.0), Some(255.0));
    }
    field
}

pub fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.name == name)
}

pub fn fields_of<'a>(variants: &'a [Variant], name: &str) -> Option<&'a [Field]> {
    variants.iter().find(|variant| variant.name == name).map(|variant| &*variant.fields)
}

/// A property of a component, or of the node itself. It gives none if the type is not known.
pub fn find_field<'a>(
    catalog: &'a Catalog,
    component: Option<&str>,
    name: &str,
) -> Result<Option<&'a Field>> {
    static ENABLED: LazyLock<Field> =
        LazyLock::new(|| field("enabled", Schema::Bool, Value::Bool(true)));
    let fields = component.map_or(Some(node_fields()), |it| fields_of(&catalog.components, it));
    match fields.and_then(|fields| named(fields, name)) {
        None if component.is_some() && name == "enabled" => Ok(Some(&ENABLED)),
        None if name == "type" => bail!("a component's type cannot be set; add another component"),
        None if let Some(fields) = fields => {
            let what = format!("{} key", component.unwrap_or("node"));
            Err(unknown(&what, name, fields.iter().filter(|it| !it.hidden).map(|it| &it.name)))
        }
        found => Ok(found),
    }
}

pub fn when_given(schema: &Schema) -> &Schema {
    if let Schema::Optional { of } = schema { when_given(of) } else { schema }
}

pub fn check_field(value: &Value, field: &Field) -> Result {
    let numbers = std::iter::once(value).chain(items_of(value)).filter_map(Value::as_number);
    for number in numbers {
        if let Some(min) = field.min.filter(|&min| number < min) {
            bail!("{}: expected a number of at least {min}, found {number}", field.name);
        } else if let Some(max) = field.max.filter(|&max| number > max) {
            bail!("{}: expected a number of at most {max}, found {number}", field.name);
        }
    }
    check(value, &field.schema).map_err(|error| error.context(&field.name))
}

fn check_record(record: &Value, fields: &[Field], other: &str) -> Result {
    for (key, value) in record.entries().iter().filter(|(key, _)| key != other) {
        let missing = || unknown("key", key, fields.iter().map(|field| &field.name));
        let field = named(fields, key).ok_or_else(missing)?;
        if *value != Value::Nil {
            check_field(value, field)?;
        }
    }
    Ok(())
}

/// Refuses a value that the engine would, so that no command leaves a file that does not load.
fn check(value: &Value, schema: &Schema) -> Result {
    let is_number = |it: &Value| it.as_number().is_some_and(|it| (it as f32).is_finite());
    let is_point = items_of(value).len() == 2 && items_of(value).iter().all(is_number);
    let (fits, wanted) = match schema {
        Schema::Optional { .. } | Schema::Node | Schema::Component { .. } | Schema::NodeTree
            if *value == Value::Nil =>
        {
            return Ok(());
        }
        Schema::Optional { of } => return check(value, of),
        Schema::Bool => (matches!(value, Value::Bool(_)), "true or false".to_owned()),
        Schema::Int { min, max } => {
            let is_inside = |it: f64| it.fract() == 0.0 && (*min..=*max).contains(&(it as i64));
            (
                value.as_number().is_some_and(is_inside),
                format!("a whole number from {min} to {max}"),
            )
        }
        Schema::Float => (is_number(value), "a number".to_owned()),
        Schema::Text | Schema::Path | Schema::Part | Schema::Node => {
            (text_of(value).is_some(), "text".to_owned())
        }
        Schema::Point => (is_point, "[x, y]".to_owned()),
        Schema::Pair => (is_point || is_number(value), "a number or [x, y]".to_owned()),
        Schema::Color => {
            let is_level =
                |it: &Value| it.as_number().is_some_and(|it| (0.0..=255.0).contains(&it));
            let fits = value.to::<Color>().is_ok() && items_of(value).iter().all(is_level);
            (fits, "[r, g, b] from 0 to 255, or \"#rrggbb\"".to_owned())
        }
        Schema::Choice { words } => match text_of(value) {
            Some(word) if words.iter().all(|it| it != word) => {
                return Err(unknown("choice", word, words));
            }
            word => (word.is_some(), "text".to_owned()),
        },
        Schema::List { of, length } => {
            items_of(value).iter().try_for_each(|item| check(item, of))?;
            let has_length = length.is_none_or(|it| items_of(value).len() == it as usize);
            let wanted = length.map_or("a list".to_owned(), |it| format!("a list of {it}"));
            (matches!(value, Value::List(_)) && has_length, wanted)
        }
        Schema::Map { of } => {
            value.entries().iter().try_for_each(|(_, item)| check(item, of))?;
            (is_record(value), "a table".to_owned())
        }
        Schema::Record { fields } => {
            check_record(value, fields, "")?;
            (is_record(value), "a table".to_owned())
        }
        Schema::Variants { variants } if let Some(name) = value.get("type").and_then(text_of) => {
            let missing = || unknown("type", name, variants.iter().map(|it| &it.name));
            return check_record(value, fields_of(variants, name).ok_or_else(missing)?, "type");
        }
        Schema::Variants { .. } | Schema::Action => {
            (value.get("type").is_some(), "a table with a \"type\"".to_owned())
        }
        _ => return Ok(()),
    };
    if !fits {
        bail!("expected {wanted}, found {:.60}", to_json(value).to_string());
    }
    Ok(())
}

pub fn check_component(catalog: &Catalog, component: &Value) -> Result {
    let Some(name) = component.get("type").and_then(text_of) else {
        bail!("a component is a table with a \"type\"");
    };
    if !catalog.components.is_empty() && fields_of(&catalog.components, name).is_none() {
        return Err(unknown("component type", name, catalog.components.iter().map(|it| &it.name)));
    }
    let is_given = |(key, value): &&(String, Value)| {
        key != "type" && !key.starts_with('#') && *value != Value::Nil
    };
    for (key, value) in component.entries().iter().filter(is_given) {
        find_field(catalog, Some(name), key)?.map_or(Ok(()), |field| check_field(value, field))?;
    }
    Ok(())
}

pub fn check_node(catalog: &Catalog, node: &Value) -> Result {
    if !is_record(node) {
        bail!("a node is a table");
    }
    for (key, value) in node.entries() {
        let mut items = items_of(value).iter();
        match &**key {
            "components" | "children" => {
                let any = Schema::List { of: Box::default(), length: None };
                check(value, &any).map_err(|error| error.context(key))?;
                let each = if key == "children" { check_node } else { check_component };
                items.try_for_each(|item| each(catalog, item))?;
            }
            "prefab" => check(value, &Schema::Path).map_err(|error| error.context(key))?,
            "overrides" | "#resume" => {}
            _ => find_field(catalog, None, key)?.map_or(Ok(()), |it| check_field(value, it))?,
        }
    }
    Ok(())
}

/// A value as the engine gives it: a colour as its levels, and a pair as two numbers.
pub fn in_engine_form(value: Value, schema: &Schema) -> Value {
    match when_given(schema) {
        Schema::Color => color_levels(&value).unwrap_or(value),
        Schema::Pair if value.as_number().is_some() => Value::List(vec![value; 2]),
        _ => value,
    }
}

/// Gives a new value the short form that the old one was written in, where it has one.
pub fn keep_form(new: &mut Value, old: &Value, schema: &Schema) {
    let level = |it: &Value| it.as_number().filter(|it| it.fract() == 0.0).map(|it| it as u8);
    match (when_given(schema), &mut *new) {
        (Schema::Pair, Value::List(both))
            if old.as_number().is_some()
                && both.len() == 2
                && both[0].as_number() == both[1].as_number() =>
        {
            *new = both.remove(0);
        }
        (Schema::Color, Value::List(levels)) if let Some(old) = text_of(old) => {
            let Some(mut levels) = levels.iter().map(level).collect::<Option<Vec<_>>>() else {
                return;
            };
            if levels.get(3) == Some(&255) && old.len() == 7 {
                levels.pop();
            }
            let digits: String = levels.iter().map(|level| format!("{level:02x}")).collect();
            let is_upper = old.bytes().any(|digit| digit.is_ascii_uppercase());
            *new =
                Value::Text(format!("#{}", if is_upper { digits.to_uppercase() } else { digits }));
        }
        (Schema::Record { fields }, Value::Record(entries)) => {
            for (key, new) in entries.iter_mut() {
                if let (Some(old), Some(field)) = (old.get(&*key), named(fields, &*key)) {
                    keep_form(new, old, &field.schema);
                }
            }
        }
        _ => {}
    }
}
