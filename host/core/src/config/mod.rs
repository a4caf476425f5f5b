//! The config: layers of TOML, the later winning.

mod keys;

use std::path::Path;

use copra::{Context, Error, Properties, Result, Schema, Value, bail, did_you_mean};
pub use keys::*;

use crate::document::{Data, Doc, Origin, Plain, check_fields, parse_toml};
use crate::platform::FileSystem;

#[derive(Clone)]
pub struct Config {
    doc: Doc,
    pub settings: Settings,
}

/// A config file as a layer.
pub fn file_layer(disk: &'static dyn FileSystem, file: &Path) -> Result<Doc> {
    let path = disk.absolute(file)?;
    let doc = Doc::parse(disk, path.clone(), &disk.read(&path)?)?;
    doc.table()?;
    Ok(doc)
}

/// `--set KEY=VALUE` as a layer. The value is TOML, or else a bare word.
pub fn assignment_layer(disk: &'static dyn FileSystem, assignment: &str) -> Result<Doc> {
    let Some((key, value)) = assignment.split_once('=') else {
        bail!("--set {assignment}: expected KEY=VALUE, such as window.fullscreen=true");
    };
    let origin = Origin::typed(disk, format!("--set {}", key.trim()))?;
    let typed = parse_toml(&format!("value = {value}"), &origin).ok();
    let typed = typed.filter(|doc| doc.table().is_ok_and(|keys| keys.len() == 1));
    if typed.is_none() && value.trim_start().starts_with(['[', '{', '"']) {
        bail!("{origin}: {value} is not a TOML value; text in a list needs quotes: [\"a\", \"b\"]");
    }
    let value =
        typed.and_then(|mut doc| doc.take("value")).map_or(value.into(), |doc| doc.to_value());
    value_layer(key, value, &origin)
}

/// A layer that sets one dotted key.
pub fn value_layer(key: &str, value: Value, origin: &Origin) -> Result<Doc> {
    let dotted = parse_toml(&format!("{key} = 0"), origin).ok().filter(|_| !key.contains('\n'));
    let mut layer = dotted.context(format!("{origin}: \"{key}\" is not a key"))?.to_value();
    let mut place = &mut layer;
    while let Value::Record(entries) = place {
        place = &mut entries.first_mut().context(format!("{origin}: the key is empty"))?.1;
    }
    *place = value;
    Ok(Doc::from_value(layer, origin))
}

/// The value under a key, or at a path of keys and list indices such as `actions.jump.0`.
fn value_at<'a>(doc: &'a Doc, path: &str) -> Option<&'a Doc> {
    let child =
        |key: &str| doc.get(key).or_else(|| doc.list().ok()?.get(key.parse::<usize>().ok()?));
    // A key may have a dot in it.
    let below = |(dot, _)| value_at(child(&path[..dot])?, &path[dot + 1..]);
    child(path).or_else(|| path.match_indices('.').find_map(below))
}

impl Config {
    pub fn from_layers(layers: impl IntoIterator<Item = Doc>) -> Result<Self> {
        let origin = Origin::labelled("the config".to_owned());
        let mut doc = Doc { origin, data: Data::Table(Vec::new()) };
        for layer in layers {
            // One that does not say is of the first.
            layer.get("format").map_or(Ok(()), |_| layer.check_format(1, ""))?;
            doc.merge(layer);
        }
        // Tables that are not the host's are checked once the plugins are known.
        let fields = Settings::fields();
        let is_theirs = |key: &&str| fields.iter().all(|field| field.name != *key);
        let theirs: Vec<_> = doc.table()?.iter().map(|(key, _)| &**key).filter(is_theirs).collect();
        let checked =
            check_fields(&doc, "config", &fields, &theirs, &mut Plain { bare_names: false })?;
        let config = Self { settings: checked.to()?, doc };
        let Settings { game, window, display, assets, .. } = &config.settings;
        window.check().map_err(|error| config.blame("window", error))?;
        check_design_size(display.design_size).map_err(|error| config.blame("display", error))?;
        if assets.scale.is_some_and(|scale| !(1..=2).contains(&scale)) {
            return Err(config.blame("assets", Error::new("it must be 1 or 2").in_key("scale")));
        }
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        for (key, id) in [("id", &game.id), ("storage_id", &game.storage_id)] {
            if id.len() > 100 || !id.bytes().all(is_plain) {
                let why = "it may have up to 100 ASCII letters, digits, \"-\", \"_\" and \".\"";
                return Err(config.blame("game", Error::new(why).in_key(key)));
            }
        }
        Ok(config)
    }

    /// Every layer in one.
    pub fn doc(&self) -> &Doc {
        &self.doc
    }

    /// Puts the file and line of the key that an error blames in front of it, if the config has it.
    pub fn blame(&self, table: &str, error: Error) -> Error {
        match self.doc.get(table).and_then(|table| value_at(table, error.key())) {
            Some(value) => value.blame(error.at_key("")),
            None => error,
        }
    }

    /// A plugin's table, checked against its schema.
    pub fn table(&self, id: &str, schema: &Schema) -> Result<Value> {
        let is_hosts = Settings::fields().iter().any(|field| field.name == id);
        match self.doc.get(id).filter(|_| !is_hosts) {
            Some(doc) => {
                check_fields(doc, id, schema.fields(), &[], &mut Plain { bare_names: true })
            }
            None => Ok(Value::Nil),
        }
    }

    /// Fails if there is a table that is neither the host's nor that of one of these plugins.
    pub fn check_tables<'a>(&self, plugins: impl Iterator<Item = &'a str>) -> Result {
        let mut known: Vec<_> = Settings::fields().into_iter().map(|field| field.name).collect();
        known.extend(plugins.map(str::to_owned));
        known.extend(self.settings.plugins.disable.iter().cloned());
        match self.doc.table()?.iter().find(|(key, _)| !known.iter().any(|it| it == key)) {
            Some((key, doc)) => {
                let mut help = did_you_mean(key, known);
                if help.is_empty() {
                    help = "; install the plugin, remove the table, or name it in plugins.disable"
                        .to_owned();
                }
                Err(doc.error(format!("no config table or installed plugin \"{key}\"{help}")))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::MemoryFiles;

    fn config(file: &str, assignments: &[&str]) -> Result<Config> {
        let disk = Box::leak(Box::<MemoryFiles>::default());
        disk.write(Path::new("/config.toml"), file.as_bytes())?;
        let later = assignments.iter().map(|assignment| assignment_layer(disk, assignment));
        let layers = [file_layer(disk, Path::new("config.toml"))].into_iter().chain(later);
        Config::from_layers(layers.collect::<Result<Vec<_>>>()?)
    }

    #[test]
    fn a_later_layer_replaces_one_key_and_leaves_the_rest_of_its_table() {
        let file = "[window]\ntitle = 'Pong'\nfullscreen = true";
        let window = config(file, &["window.fullscreen=false"]).unwrap().settings.window;
        assert_eq!((&*window.title, window.fullscreen), ("Pong", false));
    }

    #[test]
    fn an_error_names_the_layer_that_gave_the_value() {
        let error = |file, assignments| config(file, assignments).err().unwrap().to_string();
        let misspelt = error("[window]\n\nfulscreen = true", &[]);
        assert!(
            misspelt.starts_with("config.toml:3: ") && misspelt.contains("\"fullscreen\""),
            "{misspelt}"
        );
        let typed = error("[assets]\nscale = 1", &["assets.scale=3"]);
        assert!(typed.starts_with("--set assets.scale: "), "{typed}");
    }
}
