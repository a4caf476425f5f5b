//! The commands that print what is installed, and what a file holds.

use std::fmt::Write as _;
use std::path::Path;

use copra::{Buffer, Error, Field, Lift, Result, Schema, Value, Wire};
use copra_abi::plugin::Capability;
use copra_abi::system::System;
use copra_abi::{AssetId, Interface};
use copra_core::document::to_json;
use copra_core::engine::Engine;
use copra_core::plugins::label;
use copra_player::logging::print;
use copra_player::paths;
use copra_player::project::Scripts;
use copra_player::setup::{Plan, Setup, user_layers};
use serde_json::json;

use super::engine;

pub fn plugins(setup: &Setup, as_json: bool) -> Result {
    let mut plan = Plan::new(setup, &user_layers(setup)?, crate::install::plugin_folder)?;
    plan.scripts = Scripts::Source;
    let mut libraries = plan.libraries()?;
    libraries.sort_by(|a, b| a.id().cmp(b.id()));
    let labels = |all: &[Capability]| {
        let mut labels: Vec<_> =
            all.iter().filter(|it| it.id != System::ID).map(|it| label(&it.id, &it.name)).collect();
        labels.dedup();
        labels
    };
    let (mut objects, mut text) = (Vec::new(), String::new());
    for library in &libraries {
        let (id, version, provides) =
            (library.id(), &*library.manifest.version, labels(&library.manifest.provides));
        writeln!(
            text,
            "{id} {version}  {}\n    {}",
            paths::shown(&library.path),
            provides.join(" ")
        )?;
        let (path, requires) = (library.path.to_string_lossy(), labels(&library.manifest.requires));
        objects.push(json!({ "id": id, "version": version, "path": path, "provides": provides, "requires": requires }));
    }
    print(&if as_json { serde_json::to_string_pretty(&objects)? } else { text })
}

/// The kind of a loaded file, and what its loader says of it.
pub fn facts_of(
    engine: &'static Engine,
    path: &str,
    asset: AssetId,
) -> Result<Vec<(String, Value)>> {
    let (kind, keepsake) =
        engine.assets.cache.borrow_mut().get(asset).map(|it| (it.kind.clone(), it.keepsake))?;
    let mut described = Buffer::new();
    match keepsake {
        Some((_, keepsake)) => (keepsake.describe)(keepsake.token, &mut described).lift()?,
        None => {
            let doc = engine.documents.read_document(path)?;
            engine.start_plugins()?;
            engine.scene_files.problems_in(&doc).into_iter().try_for_each(Err)?;
        }
    }
    let facts: Value = Wire::new(&described).decode()?;
    // A loader may let a game go on with a faulty file, as with a shader, and say so here.
    if let Some(Value::Text(error)) = facts.get("error") {
        return Err(Error::new(error));
    }
    Ok([("kind".to_owned(), (*kind).into())].iter().chain(facts.entries()).cloned().collect())
}

/// The error for a part of a file that failed to load, but that the file's user may override, such
/// as the texture of a particle system.
pub fn incompleteness(facts: &[(String, Value)]) -> Option<Error> {
    let (_, why) = facts.iter().find(|(key, _)| key == "incomplete")?;
    why.to::<String>().ok().map(Error::new)
}

pub fn inspect(setup: &Setup, file: &Path, as_json: bool) -> Result {
    let (engine, path) = (engine(setup, None)?, paths::absolute(file)?);
    let facts = facts_of(engine, &path, engine.assets.load_asset("", &path, true)?)?;
    incompleteness(&facts).map_or(Ok(()), Err)?;
    if as_json {
        return print(&to_json(&Value::Record(facts)).to_string());
    }
    let line = |(key, value): &(String, Value)| match value {
        Value::Text(text) => format!("{key}: {text}\n"),
        Value::Record(entries) => entries.iter().fold(format!("{key}:\n"), |all, (key, value)| {
            format!("{all}  {key}: {}\n", to_json(value))
        }),
        _ => format!("{key}: {}\n", to_json(value)),
    };
    print(&facts.iter().map(line).collect::<String>())
}

fn describe(schema: &Schema) -> String {
    let quoted = |names: &mut dyn Iterator<Item = &String>| {
        names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
    };
    match schema {
        Schema::Bool => "true or false".into(),
        Schema::Int { .. } => "whole number".into(),
        Schema::Float => "number".into(),
        Schema::Text => "text".into(),
        Schema::Point => "[x, y]".into(),
        Schema::Pair => "number or [x, y]".into(),
        Schema::Color => "colour".into(),
        Schema::Path => "file".into(),
        Schema::Part => "name".into(),
        Schema::Node => "node's name".into(),
        Schema::Component { of } => format!("name of a node with a `{of}`"),
        Schema::NodeTree => "node".into(),
        Schema::Handle => "code only".into(),
        Schema::Action => "action".into(),
        Schema::Choice { words } if words.len() > 12 => {
            format!("{}, …", quoted(&mut words.iter().take(4)))
        }
        Schema::Choice { words } => quoted(&mut words.iter()),
        Schema::Optional { of } => describe(of),
        Schema::List { of, length: Some(length) } => format!("{length} × {}", describe(of)),
        Schema::List { of, .. } => format!("list of {}", describe(of)),
        Schema::Map { of } => format!("names, each with {}", describe(of)),
        Schema::Record { fields } => {
            format!("table of {}", quoted(&mut fields.iter().map(|field| &field.name)))
        }
        Schema::Variants { variants } => {
            format!("table with `type` {}", quoted(&mut variants.iter().map(|it| &it.name)))
        }
        _ => "any value".into(),
    }
}

/// Links between Rust items mean nothing in a table of the manual.
fn without_links(doc: &str) -> String {
    doc.replace("[`", "`").replace("`]", "`").replace('|', "\\|")
}

fn row(Field { name, doc, schema, default, required, .. }: &Field) -> String {
    let default = match to_json(default).to_string() {
        _ if *required => "required".to_owned(),
        text if ["null", "\"\"", "[]", "{}"].contains(&&*text) || text.len() > 40 => String::new(),
        text => {
            format!("`{}`", text.replace(".0,", ",").replace(".0]", "]").trim_end_matches(".0"))
        }
    };
    format!("| `{name}` | {} | {default} | {} |\n", describe(schema), without_links(doc))
}

pub fn components(setup: &Setup) -> Result {
    let engine = engine(setup, None)?;
    let mut page =
        "# Components\n\nEvery installed component type, as `copra components` prints them.\n"
            .to_owned();
    for kind in engine.plugins.types()?.components.iter().filter(|kind| !kind.info.internal) {
        write!(
            page,
            "\n## {}\n\nFrom the {} plugin.\n",
            kind.name,
            engine.plugins.plugin_id(kind.plugin)
        )?;
        let rows: String = kind.info.fields.iter().filter(|field| !field.hidden).map(row).collect();
        if !rows.is_empty() {
            write!(
                page,
                "\n| key | takes | default | meaning |\n| --- | --- | --- | --- |\n{rows}"
            )?;
        }
    }
    print(&page)
}

pub fn events(setup: &Setup) -> Result {
    let mut page = "# Events\n\nEvery event that the engine and the installed plugins send, as `copra events` \
        prints them. In Rust and in scripts, the type of `key_down` is `KeyDown`.\n"
        .to_owned();
    for event in engine(setup, None)?.plugins.catalog()?.events {
        write!(page, "\n## {}\n\n{}\n", event.name, without_links(&event.doc))?;
        let row = |Field { name, doc, schema, .. }: &Field| {
            let holds = match schema {
                Schema::Node => "node".to_owned(),
                Schema::Component { of } => format!("a `{of}`"),
                Schema::Handle => "handle".to_owned(),
                other => describe(other),
            };
            format!("| `{name}` | {holds} | {} |\n", without_links(doc))
        };
        let rows: String = event.schema.fields().iter().map(row).collect();
        if !rows.is_empty() {
            write!(page, "\n| key | holds | meaning |\n| --- | --- | --- |\n{rows}")?;
        }
    }
    print(&page)
}
