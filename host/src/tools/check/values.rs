//! The faults of single values that building a scene does not show: a missing file that is loaded
//! only later, such as the scene of a link, and those that a component's first fault hides.

use std::collections::BTreeSet;

use copra::{Error, Field, Result, Schema, Value};
use copra_core::actions::builtin_types;
use copra_core::document::{Data, Doc, Resolver, check_fields};
use copra_core::engine::Engine;
use copra_core::paths::{extension, is_document, is_user};
use copra_core::plugins::Types;
use copra_core::scene_files::RESUME;
use copra_player::bundle::USER_ONLY_KEYS;

/// Takes any node or action, since building the scene has checked those.
struct Lenient;

impl Resolver for Lenient {
    fn resolve(&mut self, _: &Doc, _: &Schema) -> Result<Value> {
        Ok(Value::Nil)
    }
}

/// A walk through a document along its schemas.
struct Walk<'a> {
    types: &'static Types,
    /// Whether to check each key of the components and actions by itself.
    checks_keys: bool,
    faults: Vec<Error>,
    /// The nearest `property` key, whose schema a value such as that of a `set` has.
    property: &'a str,
    /// The values that name files, each with the paths that it may stand for.
    paths: Vec<(&'a Doc, Vec<String>)>,
}

impl<'a> Walk<'a> {
    fn new(types: &'static Types, checks_keys: bool) -> Self {
        Self { types, checks_keys, faults: Vec::new(), property: "", paths: Vec::new() }
    }

    fn fields(&mut self, doc: &'a Doc, fields: &[Field]) {
        let outer = self.property;
        self.property = doc.get("property").and_then(|it| it.text().ok()).unwrap_or(outer);
        for field in fields {
            doc.get(&field.name).into_iter().for_each(|value| self.value(value, &field.schema));
        }
        self.property = outer;
    }

    fn typed_table(&mut self, doc: &'a Doc, name: &str, fields: &[Field], others: &[&str]) {
        self.fields(doc, fields);
        if !self.checks_keys {
            return;
        }
        let mut fields = fields.to_vec();
        fields.iter_mut().for_each(|field| field.required = false);
        for entry in doc.table().unwrap_or_default() {
            let alone = Doc { origin: doc.origin.clone(), data: Data::Table(vec![entry.clone()]) };
            self.faults.extend(check_fields(&alone, name, &fields, others, &mut Lenient).err());
        }
    }

    fn component(&mut self, doc: &'a Doc) -> Option<()> {
        let name = doc.type_name().ok()?.0;
        let fields = &self.types[self.types.component(name).ok()?].info.fields;
        // As the builder has them, so that a fault which both find is worded alike.
        let is_switched =
            doc.get("enabled").is_some() && fields.iter().all(|it| it.name != "enabled");
        let others = if is_switched { &["type", "enabled", RESUME][..] } else { &["type", RESUME] };
        self.typed_table(doc, name, fields, others);
        Some(())
    }

    fn action(&mut self, doc: &'a Doc) -> Option<()> {
        let name = doc.type_name().ok()?.0;
        let fields = match builtin_types().iter().find(|builtin| builtin.name == name) {
            Some(builtin) => builtin.fields.clone(),
            None => self.types[self.types.action(name).ok()?].keys(),
        };
        self.typed_table(doc, name, &fields, &["type", "tag", "resume"]);
        Some(())
    }

    fn node(&mut self, doc: &'a Doc) {
        let list = |key| doc.list_at(key).unwrap_or_default();
        list("components").iter().for_each(|component| _ = self.component(component));
        list("actions").iter().for_each(|action| _ = self.action(action));
        let inner = list("nodes").iter().chain(list("children")).chain(doc.get("root"));
        inner.for_each(|node| self.node(node));
    }

    /// Notes the file that `text`, a value in `doc`, names. One in the player's data folder is
    /// written as the game is played.
    fn path(&mut self, doc: &'a Doc, text: &str, schema: &Schema, may_be_in_assets: bool) {
        let file = text.rsplit_once('#').map(|(file, _)| file).filter(|file| file.contains('.'));
        let Some(file) = file.or((*schema == Schema::Path).then_some(text)) else { return };
        if file.contains('.') && !is_user(file) {
            let mut paths =
                [file, text].map(|it| doc.origin.source.path.sibling(it).to_string()).to_vec();
            paths.extend(may_be_in_assets.then(|| file.to_owned()));
            self.paths.push((doc, paths));
        }
    }

    fn value(&mut self, doc: &'a Doc, schema: &Schema) {
        match (schema, &doc.data) {
            (Schema::Path | Schema::Part, Data::Leaf(Value::Text(text))) => {
                self.path(doc, text, schema, false);
            }
            (Schema::PropertyValue, _) => {
                let (types, property) = (self.types, self.property);
                types.for_files_in(property, &mut doc.to_value(), |text, schema| {
                    self.path(doc, text, schema, true);
                });
            }
            (Schema::Optional { of }, _) => self.value(doc, of),
            (Schema::List { of, .. }, Data::List(all)) => {
                all.iter().for_each(|it| self.value(it, of))
            }
            (Schema::Map { of }, Data::Table(all)) => {
                all.iter().for_each(|it| self.value(&it.1, of))
            }
            (Schema::Record { fields }, _) => self.fields(doc, fields),
            (Schema::Variants { variants }, _) => {
                let name = doc.type_name().map_or("", |(name, _)| name);
                let chosen = variants.iter().filter(|variant| variant.name == name);
                chosen.for_each(|variant| self.fields(doc, &variant.fields));
            }
            (Schema::NodeTree, _) => self.node(doc),
            (Schema::Action, _) => _ = self.action(doc),
            _ => {}
        }
    }

    /// Each named file that is missing, if `is_read` says that the engine would read it.
    fn missing(&self, engine: &Engine, is_read: impl Fn(&str) -> bool) -> Vec<(&'a Doc, Error)> {
        let mut seen = BTreeSet::new();
        let first_uses =
            self.paths.iter().filter(|(_, paths)| seen.insert(paths) && is_read(&paths[0]));
        let locate = |path: &String| engine.files.raw.locate(path, Some(1));
        let fault = |(doc, paths): &(&'a Doc, Vec<String>)| {
            let error = locate(&paths[0]).err()?;
            paths[1..].iter().all(|path| locate(path).is_err()).then_some((*doc, error))
        };
        first_uses.filter_map(fault).collect()
    }
}

/// A path with any other extension may be that of a folder, or of a file that is to be written.
fn has_loader(types: &Types, path: &str) -> bool {
    types.loaders.choose("", path, &[]).is_some_and(|it| it.extensions.contains(&extension(path)))
}

/// What else is wrong with a scene or a prefab, in which building has found `known`.
pub fn further_faults(engine: &Engine, doc: &Doc, known: &[Error]) -> Vec<Error> {
    let Ok(types) = engine.plugins.types() else { return Vec::new() };
    let mut walk = Walk::new(types, !known.is_empty());
    walk.node(doc);
    let missing = walk.missing(engine, |path| is_document(path) || has_loader(types, path));
    let is_new = |cause: &Error| known.iter().all(|it| !it.message().contains(cause.message()));
    let missing = missing.into_iter().filter(|(_, cause)| is_new(cause));
    missing.map(|(doc, cause)| doc.blame(cause)).chain(walk.faults).collect()
}

/// The first scene and the assets that the config names, where they are not there.
pub fn files_missing_from_config(engine: &Engine) -> Result<Vec<Error>> {
    let (types, config) = (engine.plugins.types()?, engine.config.doc());
    let mut walk = Walk::new(types, false);
    for system in types.systems.iter().chain(&types.game) {
        let id = engine.plugins.plugin_id(system.plugin);
        let mut fields = system.info.config.clone();
        fields.retain(|field| !USER_ONLY_KEYS.contains(&(id, &field.name)));
        config.get(id).into_iter().for_each(|table| walk.fields(table, &fields));
    }
    let mut missing = walk.missing(engine, |path| has_loader(types, path));
    let scene = &engine.config.settings.game.scene;
    let named = config.get("game").and_then(|game| game.get("scene")).filter(|_| !scene.is_empty());
    missing.extend(named.zip(engine.files.raw.locate(scene, None).err()));
    Ok(missing.into_iter().map(|(doc, cause)| doc.blame(cause)).collect())
}
