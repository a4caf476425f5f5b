//! Finding the texts in a value that name nodes.

use copra_reflect::records::Catalog;
use copra_reflect::{Field, Schema, Value};

use crate::schema::{fields_of, find_field, named, when_given};
use crate::value::{get_mut, text_of};

/// What a reference is to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Node,
    /// The node's component of this type.
    Component(String),
    /// The node of a timeline's track, which is looked for from the timeline's node downwards.
    Track,
}

/// It changes a reference, and gives false if its node has gone.
type Visitor<'a> = &'a mut dyn FnMut(&mut String, Role) -> bool;

fn visit_text(text: &mut String, role: Role, visitor: Visitor<'_>) {
    if !visitor(text, role) {
        text.clear();
    }
}

fn visit_record(
    record: &mut Value,
    fields: Option<&[Field]>,
    catalog: &Catalog,
    visitor: Visitor<'_>,
) {
    let Value::Record(entries) = record else { return };
    for (key, value) in entries {
        let schema = fields.map(|it| named(it, key).map_or(&Schema::Any, |field| &field.schema));
        visit(value, schema, catalog, visitor);
    }
}

/// With no schema, as when a plugin is missing, only `@N` is sure to be a reference.
fn visit(value: &mut Value, schema: Option<&Schema>, catalog: &Catalog, visitor: Visitor<'_>) {
    if value.get("#handle").is_some() {
        if let Some(Value::Text(text)) = get_mut(value, "node") {
            visit_text(text, Role::Node, visitor);
        }
        return;
    }
    let type_name = value.get("type").and_then(text_of).unwrap_or_default().to_owned();
    let is_number = |text: &str| text.strip_prefix('@').is_some_and(|it| it.parse::<u32>().is_ok());
    match (schema.map(when_given), value) {
        (Some(Schema::Node), Value::Text(text)) => visit_text(text, Role::Node, visitor),
        (Some(Schema::Component { of }), Value::Text(text)) => {
            visit_text(text, Role::Component(of.clone()), visitor);
        }
        (None, Value::Text(text)) if is_number(text) => visit_text(text, Role::Node, visitor),
        (Some(Schema::Action), action) => {
            visit_record(action, fields_of(&catalog.actions, &type_name), catalog, visitor);
        }
        (Some(Schema::Variants { variants }), record) => {
            visit_record(record, fields_of(variants, &type_name), catalog, visitor);
        }
        (Some(Schema::Map { of }), Value::Record(entries)) => {
            entries.iter_mut().for_each(|(_, it)| visit(it, Some(of), catalog, visitor));
        }
        (Some(Schema::List { of, .. }), Value::List(items)) => {
            items.iter_mut().for_each(|it| visit(it, Some(of), catalog, visitor));
        }
        (_, Value::List(items)) => {
            items
                .iter_mut()
                .for_each(|it| visit(it, schema.and(Some(&Schema::Any)), catalog, visitor));
        }
        (schema, record) => visit_record(record, schema.map(Schema::fields), catalog, visitor),
    }
}

/// Visits the references in the value of a property, always in the same order. One whose node has
/// gone is emptied, and a track whose node has gone is removed.
pub fn visit_references(
    catalog: &Catalog,
    component: Option<&str>,
    property: &str,
    value: &mut Value,
    visitor: Visitor<'_>,
) {
    let (Some("timeline"), "clips", Value::Record(clips)) = (component, property, &mut *value)
    else {
        let field = find_field(catalog, component, property);
        let schema = field.map_or(Some(&Schema::Any), |field| field.map(|it| &it.schema));
        return visit(value, schema, catalog, visitor);
    };
    for (_, clip) in clips {
        if let Some(Value::List(tracks)) = get_mut(clip, "tracks") {
            tracks.retain_mut(|track| match get_mut(track, "node") {
                Some(Value::Text(path)) => visitor(path, Role::Track),
                _ => true,
            });
        }
    }
}
