//! From the command line to an engine with its plugins loaded.

use std::path::{Path, PathBuf};

use clap::Args;
use copra::records::RunInfo;
use copra::{AssetPath, Context, Result};

use crate::assets::Files;
use crate::config::{Config, assignment_layer, file_layer};
use crate::document::Doc;
use crate::engine::{Engine, Plugin};
use crate::plugins::{self, GameLibrary, Library, Providers};
use crate::{api, paths};

#[derive(Args)]
pub struct Setup {
    /// Read this config over the game's own
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Set a config key to a TOML value or a bare word, over every file
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Use the plugins in this folder too; for one id, a later folder wins
    #[arg(long, value_name = "DIR")]
    pub plugins: Vec<PathBuf>,
}

/// The config and the game, before any plugin is opened.
pub struct Plan {
    pub config: Config,
    game: Option<GameLibrary>,
    providers: Providers,
    named_folders: Vec<PathBuf>,
    /// Where relative paths from code lead, after the config's folders.
    pub asset_folder: PathBuf,
}

pub fn user_layers(setup: &Setup) -> Result<Vec<Doc>> {
    let file = setup.config.iter().map(|file| file_layer(file));
    file.chain(setup.set.iter().map(|assignment| assignment_layer(assignment))).collect()
}

fn configure(layers: impl IntoIterator<Item = Doc>) -> Result<Config> {
    Config::from_layers(layers)
        .inspect(|config| log::set_max_level(config.settings.log.level.into()))
}

impl Plan {
    /// A plan without a game.
    pub fn new(setup: &Setup, layers: &[Doc]) -> Result<Self> {
        let mut providers = Providers::default();
        api::provide_all(&mut providers)?;
        let config = configure(layers.iter().cloned())?;
        Ok(Self {
            config,
            game: None,
            providers,
            named_folders: setup.plugins.clone(),
            asset_folder: ".".into(),
        })
    }

    /// Opens a game, and lays its own config under the user's.
    pub fn with_game(mut self, name: &Path, layers: &[Doc]) -> Result<Self> {
        let folders = plugins::folders(&self.config.settings, &self.named_folders)?;
        let game = plugins::locate_game(name, &folders, &mut self.providers)?;
        let own = Some(game.folder.join("config.toml")).filter(|file| file.is_file());
        let own = own.map(|file| file_layer(&file)).transpose()?;
        self.config = configure(own.into_iter().chain(layers.iter().cloned()))?;
        self.asset_folder = game.folder.join("assets");
        Ok(Self { game: Some(game), ..self })
    }

    /// Opens the plugins, in the order in which they are to be loaded.
    pub fn libraries(&mut self) -> Result<Vec<Library>> {
        let settings = &self.config.settings;
        self.providers.choices = settings.plugins.choose.clone();
        let folders = plugins::folders(settings, &self.named_folders)?;
        let (mut libraries, left_out) = plugins::discover(&folders, settings, &mut self.providers)?;
        libraries.extend(self.game.take().map(|game| game.library));
        self.config.check_tables(
            libraries.iter().map(Library::id).chain(left_out.iter().map(String::as_str)),
        )?;
        plugins::load_order(libraries, &self.providers)
    }

    /// Loads the plugins into an engine, which lasts as long as they do: until the process ends.
    pub fn load(mut self, mut info: RunInfo) -> Result<&'static Engine> {
        let libraries = self.libraries()?;
        info.game =
            libraries.iter().find(|library| library.is_game()).map_or("", Library::id).to_owned();
        let own_folder = paths::absolute(&self.asset_folder.join("-"))?.sibling(".");
        let folders: Vec<AssetPath> =
            self.config.settings.assets.folders.iter().cloned().chain([own_folder]).collect();
        let plugins = libraries.iter().map(Plugin::new).collect();
        let engine = Engine::new(self.config, info, plugins, self.providers, Files(folders))?;
        let engine = &*Box::leak(Box::new(engine));
        for (number, library) in libraries.iter().enumerate() {
            let loaded = api::load_plugin(engine, number, library.root);
            match loaded
                .map_err(|error| engine.attribute(number, error))
                .context(paths::shown(&library.path))
            {
                Err(error) if !library.is_game() => {
                    log::warn!("{error}; it is skipped");
                    engine.providers.borrow_mut().withdraw(library.id());
                }
                loaded => loaded?,
            }
        }
        engine.gather_types()?;
        Ok(engine)
    }
}
