//! Working out which plugins a game may use. Nothing obliges it to declare them, but its library has
//! a marker for each type, kind of asset and interface that it uses, and its files name the rest.
//! A doubt is settled for the plugin, since a spare one costs only space.

use std::collections::{BTreeMap, BTreeSet};

use copra::records::{EventData, FileDropped, KeyDown, KeyUp};
use copra::{AssetPath, Context, Marker, Result, Value, Wire};
use copra_abi::Interface;
use copra_abi::actions::ActionType;
use copra_abi::assets::Loader;
use copra_abi::components::ComponentType;
use copra_abi::plugin::Capability;
use copra_abi::system::{GAME, System};
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_core::plugins::{DISPLACED_PREFIX, Library, label};
use copra_player::paths::shown;
use copra_player::project::SCRIPT_ENGINE;
use memchr::memmem;

use super::contents::Contents;
use super::markers::Markers;
use super::script_words::ScriptWords;
use crate::tools::texts;

/// Events that come only if an interface's provider is there, though a listener never finds it.
const EVENT_SOURCES: [(&str, &[&str]); 4] = [
    ("copra.storage/1", &["storage_problem"]),
    ("copra.page/1", &["page_message"]),
    ("copra.gamepad/1", &[KeyDown::NAME, KeyUp::NAME]),
    ("copra.pads/1", &["pad_connected", "pad_disconnected", "pad_pressed", "pad_released"]),
];

/// Whether some code or file of the game's tells of the player's own files.
fn names_other_files(bytes: &[u8]) -> bool {
    [AssetPath::USER, FileDropped::NAME]
        .iter()
        .any(|it| memmem::find(bytes, it.as_bytes()).is_some() || texts::is_in_pieces(bytes, it))
}

fn events_of(offered: &Capability) -> &'static [&'static str] {
    EVENT_SOURCES.iter().find(|(id, _)| offered.id == *id).map_or(&[], |(_, events)| events)
}

pub struct Needs {
    required: BTreeSet<String>,
    /// Those, the plugins that offer nothing by which they could be asked for, and all others
    /// if a library has no markers; each with the first reason that was found for it.
    shipped: BTreeMap<String, String>,
    /// Whether the loaders may be given anything besides the game's own files.
    pub loads_other_files: bool,
}

fn offers(library: &Library) -> impl Iterator<Item = &Capability> {
    library.manifest.provides.iter().filter(|it| it.id != System::ID && it.id != GAME)
}

fn is_type(capability: &Capability) -> bool {
    [ComponentType::ID, ActionType::ID, Loader::ID].contains(&&*capability.id)
}

/// What a library that uses it has.
fn marker(capability: &Capability) -> Marker {
    Marker::new(&capability.id, if is_type(capability) { &capability.name } else { "" })
}

fn is_node_type(capability: &Capability) -> bool {
    is_type(capability) && capability.id != Loader::ID
}

/// Whether its only types are loaders, so that its interfaces have nothing to tell until one has run.
fn only_loads(library: &Library) -> bool {
    offers(library).any(|it| it.id == Loader::ID) && !offers(library).any(is_node_type)
}

fn declares(library: &Library, offered: &Capability) -> bool {
    let mut wanted = library.manifest.requires.iter().chain(&library.manifest.optional);
    wanted.any(|it| it.id == offered.id && (it.name.is_empty() || it.name == offered.name))
}

struct Search<'a> {
    engine: &'a Engine,
    installed: &'a [Library],
    found: BTreeMap<String, String>,
    waiting: Vec<&'a Library>,
    /// The providers' names that the game's files have, or its library if it uses their interface.
    named_by_game: BTreeSet<&'a str>,
    /// The first library that was found to have no markers.
    unmarked: Option<&'a str>,
    has_scripts: bool,
    /// Whether the game may load files that are not in its bundle.
    gets_files: bool,
    /// Whether a library decodes assets from memory.
    decodes: bool,
}

impl<'a> Search<'a> {
    fn add(&mut self, id: &str, why: &str) {
        let library = self.installed.iter().find(|library| library.id() == id);
        if let Some(library) = library.filter(|_| !self.found.contains_key(id)) {
            self.found.insert(id.to_owned(), why.to_owned());
            self.waiting.push(library);
        }
    }

    fn offers(&self) -> impl Iterator<Item = (&'a Library, &'a Capability)> + use<'a> {
        self.installed.iter().flat_map(|library| offers(library).map(move |it| (library, it)))
    }

    fn add_named(&mut self, source: &str, has: impl Fn(&str) -> bool) {
        for (library, offered) in self.offers() {
            if let Some(event) = events_of(offered).iter().find(|event| has(event)) {
                self.add(library.id(), &format!("{source} has \"{event}\""));
            }
        }
        let providers = self.engine.plugins.providers.borrow();
        let is_named = |(library, offered): &(&Library, &Capability)| match providers.is_displaced(
            library.id(),
            &offered.id,
            &offered.name,
        ) {
            true => has(&format!("{DISPLACED_PREFIX}{}", offered.name)),
            false => has(&offered.name),
        };
        for (library, offered) in self.offers().filter(is_named) {
            self.named_by_game.insert(&offered.name);
            if is_node_type(offered) {
                self.add(library.id(), &format!("{source} has \"{}\"", offered.name));
            }
        }
    }

    fn read_document(&mut self, name: &str, doc: &Doc) {
        let leaves = texts::leaves(doc).into_iter().filter(|(key, ..)| *key != "name");
        let words: BTreeSet<_> = leaves.map(|(_, text, _)| text).collect();
        self.gets_files |= words.iter().any(|word| names_other_files(word.as_bytes()));
        self.add_named(name, |word| words.contains(word));
    }

    fn read_assets(&mut self, contents: &Contents) -> Result {
        let loaders = &self.engine.plugins.types()?.loaders;
        for (name, path) in contents.assets() {
            let bytes = texts::beginning(path)?;
            for (_, loader) in self.offers().filter(|(_, offered)| offered.id == Loader::ID) {
                if let Some(chosen) = loaders.choose(&loader.name, path, &bytes) {
                    self.add(&chosen.plugin_id, &format!("it loads {name}"));
                }
            }
            if let Some(doc) = texts::document(path, &bytes) {
                self.read_document(name, &doc);
            } else if let Some(text) = texts::text(&bytes) {
                let is_gap = |letter: char| !letter.is_alphanumeric() && !"_-".contains(letter);
                let words: BTreeSet<_> = text.split(is_gap).collect();
                self.add_named(name, |word| words.contains(word));
            }
        }
        Ok(())
    }

    fn read_scripts(&mut self, code: &str) {
        let words = ScriptWords::of(code);
        self.gets_files |= names_other_files(code.as_bytes());
        self.add(SCRIPT_ENGINE, "it runs the scripts");
        let actions = self.offers().filter(|(_, offered)| offered.id == ActionType::ID);
        let actions: BTreeSet<_> = actions.map(|(_, offered)| &*offered.name).collect();
        self.add_named("a script", |word| {
            words.has_uncalled(word) || actions.contains(word) && words.has(word)
        });
        for (library, offered) in self.offers() {
            let is_named = match &*offered.id {
                Loader::ID => words.has(&offered.name),
                // A gamepad's buttons come as keys.
                id if marker(offered) == Marker::GAMEPAD => {
                    words.has("input") || words.has_interface(id)
                }
                id => !is_type(offered) && words.has_interface(id),
            };
            if is_named {
                let what = label(&offered.id, &offered.name);
                self.add(library.id(), &format!("a script may use {what}"));
            }
        }
    }

    /// The values of a plugin's table in the config, with the defaults of the keys left out.
    fn settings(&self, user: &Library) -> Result<Vec<Value>> {
        let types = self.engine.plugins.types()?;
        let mut systems = types.systems.iter().chain(&types.game);
        let Some(system) = systems.find(|it| self.engine.plugins.plugin_id(it.plugin) == user.id())
        else {
            return Ok(Vec::new());
        };
        let given: Value = Wire::new(&system.config).decode()?;
        let fields = system.info.config.iter();
        Ok(fields.map(|field| given.get(&field.name).unwrap_or(&field.default).clone()).collect())
    }

    /// Adds the providers of all that a library declares or uses.
    fn follow(&mut self, user: &'a Library) -> Result {
        // The script engine can use anything, but does so only for a script that names it.
        let bytes = match self.has_scripts && user.id() == SCRIPT_ENGINE {
            true => Marker::SDK.0.to_vec(),
            false => std::fs::read(&user.path).context(shown(&user.path))?,
        };
        let markers = Markers::in_library(&bytes);
        if markers.is_none() {
            self.unmarked.get_or_insert(user.id());
        }
        let has_text = |text: &str| memmem::find(&bytes, text.as_bytes()).is_some();
        let has = |marker| markers.as_ref().is_some_and(|markers| markers.has(marker));
        // Strings lie end to end, so this also finds "pin" in "wrapping". It is asked only of a
        // library that may pass such a name to the engine.
        let has_word = |word: &str| has_text(word) || texts::is_in_pieces(&bytes, word);
        let has_name = |offered: &Capability| has_word(&offered.name);
        if user.is_game() {
            let used =
                self.offers().filter(|(_, it)| !is_type(it) && has(marker(it)) && has_name(it));
            self.named_by_game.extend(used.map(|(_, offered)| &*offered.name));
        }
        self.decodes |= has(Marker::DECODES);
        // A plugin's loads are of the game's files, and the loaders of those are shipped already.
        let loads_known_files = !user.is_game() && !self.gets_files && !has(Marker::DECODES);
        let is_used = |(library, offered): &(&Library, &'a Capability)| {
            let is_its_own = offers(user).any(|own| marker(own) == marker(offered));
            // Any value can be decoded as an action, so no marker says that a library names one.
            let may_name = offered.id == ActionType::ID
                || offered.id == ComponentType::ID && has(Marker::TYPES_BY_NAME);
            let is_named = || may_name && has_name(offered);
            // Without markers, an interface's id is still too long to be there by chance.
            let is_marked = match markers {
                Some(_)
                    if loads_known_files && (offered.id == Loader::ID || only_loads(library)) =>
                {
                    false
                }
                Some(_) => has(marker(offered)),
                None => !is_type(offered) && has_text(&offered.id),
            };
            let listens = || events_of(offered).iter().any(|event| has_word(event));
            declares(user, offered) || !is_its_own && (is_marked || is_named() || listens())
        };
        let (used, settings): (Vec<_>, _) =
            (self.offers().filter(is_used).collect(), self.settings(user)?);
        let is_set = |offered: &Capability| settings.contains(&offered.name.as_str().into());
        for &(library, offered) in &used {
            // Of providers that took names, such as physics backends, the config picks one.
            let is_passed_over = !is_type(offered)
                && offered.name != library.id()
                && !is_set(offered)
                && !self.named_by_game.contains(&*offered.name)
                && used.iter().any(|(_, rival)| rival.id == offered.id && is_set(rival));
            if !is_passed_over {
                let what = label(&offered.id, &offered.name);
                self.add(library.id(), &format!("{} may use {what}", user.id()));
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result {
        // The game goes first, since the providers that it names are kept whatever the config says.
        self.waiting.sort_by_key(|library| library.is_game());
        while let Some(library) = self.waiting.pop() {
            self.follow(library)?;
        }
        Ok(())
    }
}

impl Needs {
    /// `own` is the game and the plugins that are in its bundle in any case.
    pub fn of(
        engine: &Engine,
        installed: &[Library],
        own: &[&Library],
        config: &Doc,
        contents: &Contents,
        script_code: Option<&str>,
    ) -> Result<Self> {
        let (found, waiting, named_by_game, unmarked) = Default::default();
        let has_scripts = script_code.is_some();
        let mut gets_files = false;
        for library in own {
            gets_files |=
                names_other_files(&std::fs::read(&library.path).context(shown(&library.path))?);
        }
        let mut search = Search {
            engine,
            installed,
            found,
            waiting,
            named_by_game,
            unmarked,
            has_scripts,
            gets_files,
            decodes: false,
        };
        own.iter().for_each(|library| search.add(library.id(), "it is the game's own"));
        let plugins = &engine.config.settings.plugins;
        let tables = config.table()?.iter().map(|(id, _)| id.as_str());
        let named = plugins.require.iter().chain(plugins.choose.values()).map(String::as_str);
        for id in tables.chain(named) {
            search.add(id, "the config names it");
        }
        search.read_document("the config", config);
        search.read_assets(contents)?;
        script_code.into_iter().for_each(|code| search.read_scripts(code));
        search.finish()?;
        let required = search.found.keys().cloned().collect();
        for library in installed.iter().filter(|library| offers(library).next().is_none()) {
            search.add(library.id(), "it works without being named");
        }
        search.finish()?;
        if let Some(unmarked) = search.unmarked {
            let why = format!("{unmarked} does not say what it uses; build it with a newer SDK");
            installed.iter().for_each(|library| search.add(library.id(), &why));
        }
        let loads_other_files = search.gets_files || search.decodes || search.unmarked.is_some();
        Ok(Self { required, shipped: search.found, loads_other_files })
    }

    pub fn requires(&self, plugin: &str) -> bool {
        self.required.contains(plugin)
    }

    /// Why a standalone game has a plugin, if it does.
    pub fn reason(&self, plugin: &str) -> Option<&str> {
        self.shipped.get(plugin).map(String::as_str)
    }
}
