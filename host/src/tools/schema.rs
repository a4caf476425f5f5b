//! `copra schema`: what scene and prefab files may hold, as JSON Schema (draft 7).

use copra::records::Catalog;
use copra::{Field, Properties, Result, Schema, Variant};
use copra_core::display::SceneSettings;
use copra_core::document::{HANDLE, to_json};
use copra_core::documents::FORMAT as SCENE_FORMAT;
use copra_core::engine::Engine;
use copra_core::scene_files::RESUME;
use serde_json::{Map, Value as Json, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    InstalledTypes,
    /// For a project whose own types are not known, since it has not been built.
    AnyOtherType,
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn list(items: Json) -> Json {
    json!({ "type": "array", "items": items })
}

fn or_null(schema: Json) -> Json {
    json!({ "anyOf": [schema, { "type": "null" }] })
}

fn convert(schema: &Schema) -> Json {
    match schema {
        Schema::Bool => json!({ "type": "boolean" }),
        Schema::Int { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Schema::Float => json!({ "type": "number" }),
        Schema::Text | Schema::Path | Schema::Part => json!({ "type": "string" }),
        Schema::Point => reference("point"),
        Schema::Pair => json!({ "anyOf": [{ "type": "number" }, reference("point")] }),
        Schema::Color => reference("color"),
        Schema::Node => json!({ "type": ["string", "null"] }),
        Schema::Component { .. } => {
            json!({ "anyOf": [{ "type": ["string", "null"] }, convert(&Schema::Handle)] })
        }
        Schema::NodeTree => or_null(reference("node")),
        Schema::Action => reference("action"),
        Schema::Handle => json!({ "type": "object", "required": [HANDLE] }),
        Schema::Choice { words } => json!({ "enum": words }),
        Schema::Optional { of } => or_null(convert(of)),
        Schema::List { of, length: None } => list(convert(of)),
        Schema::List { of, length: Some(length) } => {
            json!({ "type": "array", "items": convert(of), "minItems": length, "maxItems": length })
        }
        Schema::Map { of } => json!({ "type": "object", "additionalProperties": convert(of) }),
        Schema::Record { fields } => record(fields, &json!({})),
        Schema::Variants { variants } => by_type(variants, &json!({}), Strictness::InstalledTypes),
        _ => json!({}),
    }
}

fn property(field: &Field) -> Json {
    let mut schema = convert(&field.schema);
    // Draft 7 ignores whatever stands beside a reference.
    if schema.get("$ref").is_some() {
        schema = json!({ "allOf": [schema] });
    }
    for (key, limit) in [("minimum", field.min), ("maximum", field.max)] {
        let Some(limit) = limit.filter(|limit| limit.is_finite()) else { continue };
        // Each keyword applies only to values of its own type.
        schema[key] = limit.into();
        if !matches!(field.schema, Schema::Float | Schema::Int { .. }) {
            schema["items"][key] = limit.into();
        }
    }
    if !field.doc.is_empty() {
        schema["description"] = field.doc.as_str().into();
    }
    let default = to_json(&field.default);
    if !default.is_null() && !field.required {
        schema["default"] = default;
    }
    schema
}

/// A table of these fields, and of those keys of `others` that are not among them.
fn record(fields: &[Field], others: &Json) -> Json {
    let mut properties: Map<_, _> = others.as_object().cloned().unwrap_or_default();
    properties.extend(fields.iter().map(|field| (field.name.clone(), property(field))));
    let mut schema =
        json!({ "type": "object", "properties": properties, "additionalProperties": false });
    let required: Vec<_> = fields.iter().filter(|it| it.required).map(|it| &*it.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// With `if` rather than `oneOf`, an editor complains only of the type that was meant.
fn by_type(variants: &[Variant], shared: &Json, strictness: Strictness) -> Json {
    let mut shared = shared.clone();
    shared["type"] = json!({});
    let case = |Variant { name, fields }: &Variant| {
        let is_named = json!({ "properties": { "type": { "const": name } }, "required": ["type"] });
        json!({ "if": is_named, "then": record(fields, &shared) })
    };
    let mut names = json!({ "enum": variants.iter().map(|it| &it.name).collect::<Vec<_>>() });
    if strictness == Strictness::AnyOtherType {
        names = json!({ "anyOf": [names, { "type": "string" }] });
    }
    let mut schema =
        json!({ "type": "object", "required": ["type"], "properties": { "type": names } });
    if !variants.is_empty() {
        schema["allOf"] = variants.iter().map(case).collect();
    }
    schema
}

pub fn scene_schema(engine: &Engine, strictness: Strictness) -> Result<Json> {
    let Catalog { node: plain_keys, components, actions, .. } = engine.plugins.catalog()?;
    let node = record(
        &plain_keys,
        &json!({
            "components": list(reference("component")),
            "actions": list(reference("action")),
            "children": list(reference("node")),
            "preload": list(json!({ "type": "string" })),
            RESUME: {},
            "prefab": { "type": "string", "description": "The file that it is an instance of." },
            "overrides": { "type": "object", "description": "Values for \"PATH/PROPERTY\" in its prefab." },
        }),
    );
    let format =
        json!({ "const": SCENE_FORMAT, "description": "The version of the file's format." });
    let scene = record(
        &SceneSettings::fields(),
        &json!({
            "format": format,
            "preload": node["properties"]["preload"],
            "nodes": list(reference("node")),
            "root": reference("node"),
        }),
    );
    let mut prefab = node.clone();
    prefab["properties"]["format"] = format;
    let is_scenes = |key: &&String| prefab["properties"].get(*key).is_none();
    let scene_keys =
        scene["properties"].as_object().into_iter().flat_map(Map::keys).filter(is_scenes);
    let marks_of_a_scene: Vec<_> = scene_keys.map(|key| json!({ "required": [key] })).collect();

    let level = json!({ "type": "number", "minimum": 0, "maximum": 255 });
    Ok(json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Copra scene or prefab",
        "type": "object",
        "required": ["format"],
        "if": { "anyOf": marks_of_a_scene },
        "then": scene,
        "else": prefab,
        "definitions": {
            "point": { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 },
            "color": { "anyOf": [
                { "type": "string", "pattern": "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" },
                { "type": "array", "items": level, "minItems": 3, "maxItems": 4 },
            ] },
            "node": node,
            "component": by_type(&components, &json!({ "enabled": { "type": "boolean" }, RESUME: {} }), strictness),
            "action": by_type(&actions, &json!({ "tag": { "type": "string" }, "resume": {} }), strictness),
        },
    }))
}
