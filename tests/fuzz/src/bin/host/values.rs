//! The encoding that crosses the boundary, text, documents, and what is checked against a schema.

use std::sync::LazyLock;

use copra_core::config::{Config, assignment_layer};
use copra_core::document::{Doc, Plain, check, to_text};
use copra_core::platform::MemoryFiles;
use copra_player::bundle::Manifest;
use copra_reflect::records::{Animation, RawInput};
use copra_reflect::{AssetPath, Color, Field, Property, Schema, Value, Wire, decode_text};

static FILES: LazyLock<MemoryFiles> = LazyLock::new(MemoryFiles::default);

fn survives_encoding<T: Property>(bytes: &[u8]) {
    if let Ok(value) = Wire::new(bytes).decode::<T>() {
        let encoded = value.to_buffer();
        let again = Wire::new(&encoded).decode::<T>().expect("it decodes what it encoded");
        assert_eq!(again.to_buffer(), encoded);
    }
}

pub fn wire(bytes: &[u8]) {
    survives_encoding::<Value>(bytes);
    survives_encoding::<Vec<Field>>(bytes);
    survives_encoding::<Vec<RawInput>>(bytes);
    survives_encoding::<Animation>(bytes);
    survives_encoding::<Color>(bytes);
}

pub fn parse(name: &str, bytes: &[u8]) -> Option<Doc> {
    Doc::parse(&*FILES, name.into(), bytes).ok()
}

/// Writing rounds numbers and leaves out nulls, so it is the second writing that must not differ.
fn document(name: &str, bytes: &[u8]) {
    let Some(doc) = parse(name, bytes) else { return };
    let write = |value: &Value| to_text(value, name.ends_with("json"));
    if let Ok(value) = check(&doc, &Schema::Any, &mut Plain { bare_names: true })
        && let Ok(text) = write(&value)
    {
        let again = parse(name, text.as_bytes()).expect("it reads what it wrote");
        assert_eq!(write(&again.to_value()).expect("it was written once"), text);
    }
    wire(&doc.to_value().to_buffer());
}

pub fn toml(bytes: &[u8]) {
    document("a.toml", bytes);
}

pub fn json(bytes: &[u8]) {
    document("a.json", bytes);
}

/// A config, a bundle's manifest, and each line as a `--set` and as a path.
pub fn settings(bytes: &[u8]) {
    let doc = parse("folder/a.toml", bytes);
    if let Some(Ok(manifest)) = doc.as_ref().map(Manifest::read) {
        let first = manifest.to_value();
        let text = manifest.into_text().expect("a manifest can be written");
        let again = Manifest::read(&parse("a.toml", text.as_bytes()).expect("it is TOML"));
        let again = again.expect("it reads what it wrote").to_value();
        // It is written in the earliest format that will do.
        assert_eq!(first.with("format", again.get("format").cloned()), again);
    }
    let _ = Config::from_layers(doc);
    let text = decode_text(bytes).unwrap_or_default();
    let _ =
        Config::from_layers(text.lines().take(8).flat_map(|line| assignment_layer(&*FILES, line)));
    text.lines().take(8).fold(AssetPath::default(), |path, line| path.sibling(line));
}
