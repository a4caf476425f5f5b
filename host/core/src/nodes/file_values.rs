//! The files that a value names, where its property is known only by a path such as `sprite.image`.

use copra::{Result, Schema, Value, Wire};
use copra_abi::NodeId;

use super::Nodes;
use crate::plugins::Types;

fn part_of<'a>(schema: &'a Schema, key: &str) -> Option<&'a Schema> {
    match schema {
        Schema::Optional { of } => part_of(of, key),
        Schema::List { of, .. } | Schema::Map { of } => Some(of),
        _ => schema.fields().iter().find(|field| field.name == key).map(|field| &field.schema),
    }
}

fn visit_files(value: &mut Value, schema: &Schema, visit: &mut dyn FnMut(&mut String, &Schema)) {
    match (schema, value) {
        (Schema::Optional { of }, value) => visit_files(value, of, visit),
        (Schema::Path | Schema::Part, Value::Text(text)) => visit(text, schema),
        (Schema::List { of, .. }, Value::List(items)) => {
            items.iter_mut().for_each(|item| visit_files(item, of, visit))
        }
        (_, Value::Record(entries)) => {
            for (key, value) in entries {
                part_of(schema, key).into_iter().for_each(|part| visit_files(value, part, visit));
            }
        }
        _ => {}
    }
}

/// The file in `hero.png` or `heroes.plist#walk`. The name of a frame, or of an asset in memory, has none.
pub fn file_in<'a>(text: &'a str, schema: &Schema) -> Option<&'a str> {
    let file = text.rsplit_once('#').map(|(file, _)| file).filter(|file| file.contains('.'));
    file.or((*schema == Schema::Path).then_some(text)).filter(|file| file.contains(['.', '/']))
}

impl Types {
    /// Visits each path and each name of a part in a value for a property.
    pub fn for_files_in(
        &self,
        property: &str,
        value: &mut Value,
        mut visit: impl FnMut(&mut String, &Schema),
    ) {
        let mut keys = property.split('.');
        let kind = keys.next().and_then(|name| self.find_component(name));
        let field = kind.zip(keys.next()).and_then(|(kind, key)| kind.field(key));
        if let Some(schema) = field.and_then(|field| keys.try_fold(&field.schema, part_of)) {
            visit_files(value, schema, &mut visit);
        }
    }
}

impl Nodes {
    /// Keeps the files that a value would name loaded for as long as a node lives. One that cannot
    /// be loaded is passed over, since setting the property says why.
    pub fn keep_files(&'static self, node: NodeId, property: &str, value: Wire<'_>) -> Result {
        let slot = self.scene.borrow().slot(node)?;
        self.plugins.types()?.for_files_in(property, &mut value.decode()?, |text, schema| {
            let loaded =
                file_in(text, schema).and_then(|it| self.assets.load_asset("", it, false).ok());
            loaded.into_iter().for_each(|asset| self.assets.attach_asset(slot, asset));
        });
        Ok(())
    }
}
