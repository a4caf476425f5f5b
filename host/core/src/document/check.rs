//! Holding a document against a schema, and turning it into the value that a plugin is given.

use copra::{Color, Field, Result, Schema, Value, unknown};

use super::{Data, Doc};
use crate::paths::is_user;

/// The key of a table that stands for a handle in a saved file.
pub const HANDLE: &str = "#handle";

/// Gives meaning to the parts of a document that refer to a scene.
pub trait Resolver {
    /// Checks a node, a component, a node tree, an action or a saved handle.
    fn resolve(&mut self, doc: &Doc, schema: &Schema) -> Result<Value>;

    /// Leads the paths in a value from `doc` to their files, if `property` takes any.
    fn resolve_files(&mut self, _doc: &Doc, _property: &str, _value: &mut Value) {}

    /// Whether a path without `.` or `/` may be the name of an asset made in memory.
    fn allows_bare_names(&self) -> bool {
        true
    }
}

/// For documents that have no scene, such as the config.
pub struct Plain {
    pub bare_names: bool,
}

impl Resolver for Plain {
    fn resolve(&mut self, doc: &Doc, _: &Schema) -> Result<Value> {
        Err(doc.error("nodes and actions can be given only in a scene"))
    }

    fn allows_bare_names(&self) -> bool {
        self.bare_names
    }
}

/// Reads the inside of a table that names a `property`.
struct ForProperty<'a> {
    property: &'a str,
    outer: &'a mut dyn Resolver,
}

impl Resolver for ForProperty<'_> {
    fn resolve(&mut self, doc: &Doc, schema: &Schema) -> Result<Value> {
        self.outer.resolve(doc, schema)
    }

    fn resolve_files(&mut self, doc: &Doc, nearer: &str, value: &mut Value) {
        self.outer.resolve_files(doc, if nearer.is_empty() { self.property } else { nearer }, value)
    }

    fn allows_bare_names(&self) -> bool {
        self.outer.allows_bare_names()
    }
}

fn number(doc: &Doc) -> Result<Value> {
    match doc.data {
        Data::Leaf(Value::Int(whole)) => Ok(Value::Float(whole as f64)),
        Data::Leaf(Value::Float(number)) if (number as f32).is_finite() => Ok(Value::Float(number)),
        Data::Leaf(Value::Float(_)) => Err(doc.mismatch("a finite number below 3e38")),
        _ => Err(doc.mismatch("a number")),
    }
}

fn whole(doc: &Doc, min: i64, max: i64) -> Result<Value> {
    let whole = match doc.data {
        Data::Leaf(Value::Int(whole)) => Some(whole),
        Data::Leaf(Value::Float(number)) if number.fract() == 0.0 => Some(number as i64),
        _ => None,
    };
    let whole = whole.filter(|whole| (min..=max).contains(whole)).map(Value::Int);
    whole.ok_or_else(|| doc.mismatch(&format!("a whole number from {min} to {max}")))
}

fn point(doc: &Doc, wanted: &str) -> Result<Value> {
    match &doc.data {
        Data::List(both) if let [x, y] = &both[..] => Ok(Value::List(vec![number(x)?, number(y)?])),
        _ => Err(doc.mismatch(wanted)),
    }
}

fn color(doc: &Doc) -> Result<Value> {
    let in_range = |level: &Doc| {
        level.to_value().as_number().is_some_and(|level| (0.0..=255.0).contains(&level))
    };
    if let Some(level) = doc.list().unwrap_or_default().iter().find(|level| !in_range(level)) {
        return Err(level.mismatch("a level of colour from 0 to 255"));
    }
    let value = doc.to_value();
    value.to::<Color>().map_err(|error| doc.blame(error))?;
    Ok(value)
}

fn path(doc: &Doc, text: &str, bare_names: bool) -> String {
    let base = &doc.origin.source.path;
    // A save in the data folder names assets as code does, wherever the game is installed.
    if text.is_empty() || base.is_empty() || is_user(base) {
        return text.to_owned();
    }
    let (resolved, is_name) = doc.origin.source.sibling(text);
    (if is_name && bare_names { text } else { &resolved }).to_owned()
}

fn any(doc: &Doc, resolver: &mut dyn Resolver) -> Result<Value> {
    match &doc.data {
        Data::Leaf(Value::Float(_)) => number(doc),
        Data::Leaf(leaf) => Ok(leaf.clone()),
        Data::List(items) => {
            items.iter().map(|item| any(item, resolver)).collect::<Result<_>>().map(Value::List)
        }
        Data::Table(_) if doc.get(HANDLE).is_some() => resolver.resolve(doc, &Schema::Handle),
        Data::Table(_) => map(doc, |value| any(value, resolver)),
    }
}

fn map(doc: &Doc, mut check: impl FnMut(&Doc) -> Result<Value>) -> Result<Value> {
    let entries = doc.table()?.iter().map(|(key, doc)| Ok((key.to_string(), check(doc)?)));
    entries.collect::<Result<_>>().map(Value::Record)
}

pub fn check(doc: &Doc, schema: &Schema, resolver: &mut dyn Resolver) -> Result<Value> {
    Ok(match (schema, &doc.data) {
        (_, Data::Leaf(handle @ Value::Handle(..))) => handle.clone(),
        (Schema::Handle | Schema::Component { .. }, _) if doc.get(HANDLE).is_some() => {
            resolver.resolve(doc, &Schema::Handle)?
        }
        (Schema::Bool, Data::Leaf(flag @ Value::Bool(_))) => flag.clone(),
        (Schema::Bool, _) => return Err(doc.mismatch("true or false")),
        (&Schema::Int { min, max }, _) => whole(doc, min, max)?,
        (Schema::Float, _) => number(doc)?,
        (Schema::Text, _) => doc.text()?.into(),
        (Schema::Point, _) => point(doc, "[x, y]")?,
        (Schema::Pair, Data::Leaf(Value::Int(_) | Value::Float(_))) => {
            Value::List(vec![number(doc)?; 2])
        }
        (Schema::Pair, _) => point(doc, "a number or [x, y]")?,
        (Schema::Color, _) => color(doc)?,
        (Schema::Path, _) => Value::Text(path(doc, doc.text()?, resolver.allows_bare_names())),
        (Schema::Part, _) => Value::Text(match doc.text()?.split_once('#') {
            Some((file, name)) if file.contains('.') => {
                format!("{}#{name}", path(doc, file, false))
            }
            _ => doc.text()?.to_owned(),
        }),
        (
            Schema::Optional { .. } | Schema::Node | Schema::Component { .. } | Schema::NodeTree,
            Data::Leaf(Value::Nil),
        ) => Value::Nil,
        (Schema::Node | Schema::Component { .. } | Schema::NodeTree | Schema::Action, _) => {
            resolver.resolve(doc, schema)?
        }
        (Schema::Handle, _) => {
            return Err(doc.error("expected nothing here: only code can set a handle of this kind"));
        }
        (Schema::Choice { words }, _) => match doc.text()? {
            word if words.iter().any(|known| known == word) => word.into(),
            word => return Err(doc.blame(unknown("choice", word, words))),
        },
        (Schema::Optional { of }, _) => check(doc, of, resolver)?,
        (Schema::List { of, length }, _) => {
            if let Some(length) = *length
                && doc.list().ok().is_none_or(|items| items.len() != length as usize)
            {
                return Err(doc.mismatch(&format!("a list of {length}")));
            }
            let items = doc.list()?.iter().map(|item| check(item, of, resolver));
            Value::List(items.collect::<Result<_>>()?)
        }
        (Schema::Map { of }, _) => map(doc, |value| check(value, of, resolver))?,
        (Schema::Record { fields }, _) => check_fields(doc, "key", fields, &[], resolver)?,
        (Schema::Variants { variants }, _) => {
            let (name, at) = doc.type_name()?;
            let Some(variant) = variants.iter().find(|variant| variant.name == name) else {
                return Err(at.blame(unknown("type", name, variants.iter().map(|of| &of.name))));
            };
            let mut record = check_fields(doc, name, &variant.fields, &["type"], resolver)?;
            record.insert("type", name.into());
            record
        }
        (Schema::PropertyValue, _) => {
            let mut value = any(doc, resolver)?;
            resolver.resolve_files(doc, "", &mut value);
            value
        }
        _ => any(doc, resolver)?,
    })
}

fn in_range(doc: &Doc, field: &Field) -> Result {
    let wanted = || match (field.min, field.max) {
        (Some(min), Some(max)) => format!("a number from {min} to {max}"),
        (Some(min), None) => format!("a number of at least {min}"),
        (None, max) => format!("a number of at most {}", max.unwrap_or_default()),
    };
    let is_outside =
        |it| field.min.is_some_and(|min| it < min) || field.max.is_some_and(|max| it > max);
    match &doc.data {
        _ if field.min.is_none() && field.max.is_none() => Ok(()),
        Data::List(items) => items.iter().try_for_each(|item| in_range(item, field)),
        Data::Leaf(leaf) if leaf.as_number().is_some_and(is_outside) => {
            Err(doc.mismatch(&wanted()))
        }
        _ => Ok(()),
    }
}

/// Checks the keys of a table, which messages call `owner`'s. Those in `others` are the caller's
/// to read, and are left out of the record.
pub fn check_fields(
    doc: &Doc,
    owner: &str,
    fields: &[Field],
    others: &[&str],
    resolver: &mut dyn Resolver,
) -> Result<Value> {
    let mut entries = Vec::new();
    check_each_field(doc, owner, (fields, others), resolver, |key, value| {
        entries.push((key.to_owned(), value));
    })?;
    Ok(Value::Record(entries))
}

/// The same, for a caller that needs no record.
pub fn check_each_field<'a>(
    doc: &'a Doc,
    owner: &str,
    (fields, others): (&[Field], &[&str]),
    resolver: &mut dyn Resolver,
    mut take: impl FnMut(&'a str, Value),
) -> Result {
    let mut inner;
    let resolver: &mut dyn Resolver = match doc.get("property").and_then(|it| it.text().ok()) {
        Some(property) => {
            inner = ForProperty { property, outer: resolver };
            &mut inner
        }
        None => resolver,
    };
    for (key, value) in doc.table()?.iter().filter(|(key, _)| !others.contains(&key.as_str())) {
        let Some(field) = fields.iter().find(|field| field.name == *key) else {
            let listed = fields.iter().filter(|field| !field.hidden).map(|field| &*field.name);
            let what = if owner == "key" { owner.to_owned() } else { format!("{owner} key") };
            return Err(value.blame(unknown(
                &what,
                key,
                listed.chain(others.iter().copied().filter(|other| !other.starts_with('#'))),
            )));
        };
        let checked = in_range(value, field).and_then(|()| check(value, &field.schema, resolver));
        take(key, checked.map_err(|error| name_key(error, value, key))?);
    }
    match fields.iter().find(|field| field.required && doc.get(&field.name).is_none()) {
        Some(field) if owner == "key" => Err(doc.error(format!("\"{}\" is missing", field.name))),
        Some(field) => Err(doc.error(format!("{owner} needs \"{}\"", field.name))),
        None => Ok(()),
    }
}

/// A line may hold many keys, so a mismatch also says which is meant.
fn name_key(error: copra::Error, value: &Doc, key: &str) -> copra::Error {
    match error.message().strip_prefix(&format!("{}: expected ", value.origin)) {
        Some(rest) => value.error(format!("{key}: expected {rest}")),
        None => error,
    }
}
