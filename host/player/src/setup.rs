//! Turns the command line into an engine with its plugins loaded.

use std::path::{Path, PathBuf};

use clap::Args;
use copra::records::RunInfo;
use copra::{Context, Draft, Result};
use copra_core::api;
use copra_core::config::{Config, Settings, assignment_layer, file_layer};
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_core::files::{Files, UserFolder};
use copra_core::paths::is_user;
use copra_core::platform::Platform;
use copra_core::plugins::{Library, Providers, leave_out_displaced, load_order};

use crate::bundle::{Bundle, is_bundle};
use crate::data_folder::data_folder;
use crate::desktop::{Desktop, Disk};
use crate::plugins::Game;
use crate::project::{SCRIPT_ENGINE, Scripts};
use crate::{paths, plugins, project};

#[derive(Args, Default)]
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

/// Finds the standard plugins. That may mean building them, so it waits until they are needed.
pub type FindFolder = fn() -> Result<PathBuf>;

/// The config and the game, before any plugin is opened.
pub struct Plan {
    pub config: Config,
    game: Option<Game>,
    /// The game's id; empty without a game.
    id: String,
    /// The plugins that compile and run scripts are opened only if this calls for them.
    pub scripts: Scripts,
    /// It is called when the plugins have been loaded, and before they start.
    pub on_load: fn(&'static Engine),
    /// A tool may put its own in place of the desktop.
    pub platform: &'static dyn Platform,
    /// Whether the run is to be in edit mode, which makes do with the plugins that there are.
    pub editing: bool,
    /// Libraries to open in place of those in the plugin folders.
    pub only_libraries: Option<Vec<PathBuf>>,
    bundle: Option<Bundle>,
    providers: Providers,
    standard_folder: FindFolder,
    named_folders: Vec<PathBuf>,
    /// Where relative paths from code lead, after the config's folders.
    pub asset_folder: PathBuf,
}

pub fn user_layers(setup: &Setup) -> Result<Vec<Doc>> {
    let file = setup.config.iter().map(|file| file_layer(&Disk, file));
    file.chain(setup.set.iter().map(|assignment| assignment_layer(&Disk, assignment))).collect()
}

fn configure(layers: impl IntoIterator<Item = Doc>) -> Result<Config> {
    Config::from_layers(layers)
        .inspect(|config| log::set_max_level(config.settings.log.level.into()))
}

impl Plan {
    /// A plan without a game.
    pub fn new(setup: &Setup, layers: &[Doc], standard_folder: FindFolder) -> Result<Self> {
        let mut providers = Providers::default();
        api::provide_all(&mut providers)?;
        let config = configure(layers.iter().cloned())?;
        Ok(Self {
            config,
            game: None,
            id: String::new(),
            scripts: Scripts::None,
            on_load: |_| {},
            platform: &Desktop,
            editing: false,
            only_libraries: None,
            bundle: None,
            providers,
            standard_folder,
            named_folders: setup.plugins.clone(),
            asset_folder: ".".into(),
        })
    }

    /// Opens a game by its name, folder, library or bundle, and puts its config beneath the user's layers.
    pub fn with_game(self, name: &Path, layers: &[Doc]) -> Result<Self> {
        self.with_built_game(name, name, layers)
    }

    /// The same, for a caller that has already had the game `name` built into `library`.
    pub fn with_built_game(mut self, name: &Path, library: &Path, layers: &[Doc]) -> Result<Self> {
        if is_bundle(name) {
            return self.with_bundle(Bundle::open(name)?, layers);
        }
        let folders = plugins::folders(
            &(self.standard_folder)()?,
            &self.config.settings,
            &self.named_folders,
        )?;
        let mut game = plugins::locate_game(library, &folders, &mut self.providers)?;
        // Cargo does not rebuild a package that was moved or copied, so its library names the old place.
        if name.join("Cargo.toml").is_file() {
            game.folder = (*paths::absolute(&name.join("-"))?.sibling(".")).into();
        }
        self.with_folder(game, layers)
    }

    /// Takes a game's folder as it is, without any library that it may have.
    pub fn with_project(self, folder: &Path, layers: &[Doc]) -> Result<Self> {
        let folder = (*paths::absolute(&folder.join("-"))?.sibling(".")).into();
        self.with_folder(Game { library: None, folder }, layers)
    }

    fn with_folder(mut self, game: Game, layers: &[Doc]) -> Result<Self> {
        let own = Some(game.folder.join("config.toml")).filter(|file| file.is_file());
        let own = own.map(|file| file_layer(&Disk, &file)).transpose()?;
        self.config = configure(own.into_iter().chain(layers.iter().cloned()))?;
        let has_scripts = match game.library {
            Some(_) => project::has_scripts_beside_library(&game.folder),
            None => project::has_scripts(&game.folder),
        };
        let name = project::id_from(&game.folder.file_name().unwrap_or_default().to_string_lossy());
        let id = [self.config.settings.game.id.clone(), name].into_iter().find(|id| !id.is_empty());
        let scripts = if has_scripts { Scripts::Source } else { Scripts::None };
        Ok(self.with(game, id.unwrap_or("game".to_owned()), scripts))
    }

    /// `id` is for a game that has no library to give one.
    fn with(self, game: Game, id: String, scripts: Scripts) -> Self {
        let is_off = self.config.settings.plugins.disable.iter().any(|id| id == SCRIPT_ENGINE);
        Self {
            id: game.library.as_ref().map_or(id, |library| library.id().to_owned()),
            scripts: if is_off { Scripts::None } else { scripts },
            asset_folder: game.folder.join("assets"),
            game: Some(game),
            ..self
        }
    }

    pub fn is_bundle(&self) -> bool {
        self.bundle.is_some()
    }

    fn with_bundle(mut self, bundle: Bundle, layers: &[Doc]) -> Result<Self> {
        self.config = configure(bundle.config()?.into_iter().chain(layers.iter().cloned()))?;
        // Its library waits for the plugins, so that the GPU can be opened meanwhile.
        let game = Game { library: None, folder: bundle.folder.clone() };
        let plan = self.with(game, bundle.game.clone(), bundle.scripts);
        Ok(Self { bundle: Some(bundle), ..plan })
    }

    /// Opens the plugins, in the order in which they are to be loaded.
    pub fn libraries(&mut self) -> Result<Vec<Library>> {
        let settings = &self.config.settings;
        self.providers.choices = settings.plugins.choose.clone();
        if let Some(files) = &self.only_libraries {
            let opened = plugins::open_libraries(files, &mut self.providers.layouts)?;
            let named =
                opened.into_iter().zip(files).map(|(it, file)| it.context(paths::shown(file)));
            return load_order(named.collect::<Result<_>>()?, &self.providers);
        }
        let standard = (self.standard_folder)()?;
        let folders = plugins::folders(&standard, settings, &self.named_folders)?;
        let (mut libraries, mut left_out) = match &self.bundle {
            Some(bundle) => {
                let (library, found) =
                    bundle.discover(&standard, &folders, settings, &mut self.providers)?;
                if let (Some(game), Some(library)) = (&mut self.game, library) {
                    library.id().clone_into(&mut self.id);
                    game.library = Some(library);
                }
                found
            }
            None => {
                let open =
                    |files: &[_]| plugins::open_libraries(files, &mut self.providers.layouts);
                plugins::discover(&standard, &folders, settings, self.scripts, open)?
            }
        };
        if let Some(game) = &mut self.game {
            let ids: Vec<_> = self.scripts.plugins().iter().map(|&id| id.to_owned()).collect();
            plugins::check_required("a game with scripts", &ids, &libraries, settings)?;
            libraries.extend(game.library.take());
        }
        left_out.extend(leave_out_displaced(&mut libraries, &self.providers));
        if !self.editing {
            plugins::check_required("the config", &settings.plugins.require, &libraries, settings)?;
            self.config.check_tables(
                libraries.iter().map(Library::id).chain(left_out.iter().map(String::as_str)),
            )?;
        }
        load_order(libraries, &self.providers)
    }

    fn files(&self) -> Result<Files> {
        let Settings { assets, game, .. } = &self.config.settings;
        let own_folder = paths::absolute(&self.asset_folder.join("-"))?.sibling(".");
        let folders = assets.folders.iter().cloned().chain([own_folder]).collect();
        let files = Files::new(self.platform.files(), folders);
        let scene = Some(&game.scene).filter(|scene| !scene.is_empty() && !is_user(scene));
        let mut bounds = files.folders.clone();
        match &self.bundle {
            // A bundle's own config names nothing outside it, so whatever is outside is the user's.
            Some(bundle) => {
                let users = scene.filter(|scene| !bundle.holds(scene));
                bounds.extend(users.map(|scene| scene.sibling(".")));
                bounds.push(bundle.root.clone());
            }
            None => bounds.extend(scene.cloned()),
        }
        Ok(match self.scripts {
            Scripts::None if self.bundle.is_none() => files,
            Scripts::None => files.within(bounds),
            _ => files.confined_to(bounds),
        })
    }

    /// Loads the plugins into an engine, which lasts as long as they do: until the process ends.
    pub fn load(mut self, info: RunInfo) -> Result<&'static Engine> {
        let libraries = self.libraries()?;
        self.load_libraries(&libraries, info)
    }

    /// The same, for a caller that already has the result of [`Self::libraries`].
    pub fn load_libraries(
        self,
        libraries: &[Library],
        mut info: RunInfo,
    ) -> Result<&'static Engine> {
        (info.game, info.has_scripts) = (self.id.clone(), self.scripts != Scripts::None);
        (info.editing, info.replaying) = (self.editing, info.replaying || self.editing);
        if let Some(game) = self.game.as_ref().filter(|_| self.scripts == Scripts::Source) {
            info.project_folder = paths::absolute(&game.folder.join("-"))?.sibling(".").to_string();
        }
        let folder = data_folder(&self.config, &info.game);
        info.data_folder = folder.as_ref().and_then(|it| it.to_str()).unwrap_or("").to_owned();
        let user = match info.replaying {
            true => Some(UserFolder::in_memory()),
            false => folder
                .inspect(|it| Draft::remove_leftovers(it))
                .map(|folder| UserFolder { disk: &Disk, folder }),
        };
        let files = self.files()?.with_user_folder(user);
        let Self { platform, config, providers, .. } = self;
        let engine = Engine::new(platform, config, info, libraries, providers, files);
        api::load_plugins(engine)?;
        (self.on_load)(engine);
        Ok(engine)
    }
}
