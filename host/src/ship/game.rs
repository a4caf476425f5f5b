//! A game that is loaded to be shipped, whatever it is shipped as.

use std::path::{Path, PathBuf};

use copra::records::RunInfo;
use copra::{AssetPath, Result, bail};
use copra_core::config::Config;
use copra_core::document::{Doc, to_text};
use copra_core::engine::Engine;
use copra_core::plugins::Library;
use copra_player::paths;
use copra_player::project::SCRIPT_COMPILER;
use copra_player::setup::Plan;

use super::contents::{Content, Contents};
use super::local_paths::LocalPaths;
use super::needs::Needs;
use super::{config, references};
use crate::install;
use crate::scripts::Program;
use crate::tools::{Inventory, config_for_check, find_problems};

/// The file of compiled scripts, beside a bundle's config.
pub const PROGRAM: &str = "scripts.program";

pub struct Game {
    /// It never runs.
    pub engine: &'static Engine,
    pub folder: AssetPath,
    /// As its author gave it.
    pub config: Config,
    /// Every library that could be shipped.
    pub installed: Vec<Library>,
    standard_folder: PathBuf,
}

impl Game {
    pub fn load(mut plan: Plan) -> Result<Self> {
        let folder = plan.asset_folder.parent().unwrap_or(Path::new("."));
        let folder = paths::absolute(&folder.join("-"))?.sibling(".");
        let mut installed = plan.libraries()?;
        let config = plan.config.clone();
        plan.config = config_for_check(&config)?;
        let mut info = RunInfo::default();
        info.headless = true;
        let engine = plan.load_libraries(&installed, info)?;
        installed.retain(|library| !engine.info.has_scripts || library.id() != SCRIPT_COMPILER);
        Ok(Self { engine, folder, config, installed, standard_folder: install::plugin_folder()? })
    }

    fn is_own(&self, library: &Library) -> bool {
        library.is_game() || !library.is_in(&self.standard_folder)
    }

    pub fn library(&self) -> Option<&Library> {
        self.installed.iter().find(|library| library.is_game())
    }

    /// Its library and its own plugins, which are always shipped.
    pub fn own(&self) -> Vec<&Library> {
        self.installed.iter().filter(|library| self.is_own(library)).collect()
    }

    /// The plugins of the standard folder.
    pub fn others(&self) -> impl Iterator<Item = &Library> {
        self.installed.iter().filter(|library| !self.is_own(library))
    }

    pub fn local_paths(&self) -> LocalPaths {
        let built_in = self.library().map_or("", |game| &game.manifest.source_folder);
        LocalPaths::of_game(Path::new(&*self.folder), built_in)
    }

    /// The checks of `copra check`, and that no file is left behind.
    pub fn check(&self, config: &Doc, contents: &Contents) -> Result<Inventory> {
        let files = contents.assets().map(|(_, path)| path.clone()).collect();
        let (inventory, mut problems) = find_problems(self.engine, files)?;
        problems.extend(references::problems(config, contents, &inventory)?);
        for problem in &problems {
            let level = if problem.is_fatal { log::Level::Error } else { log::Level::Warn };
            log::log!(level, "{}", problem.message);
        }
        if problems.iter().any(|problem| problem.is_fatal) {
            bail!("nothing was written, since a player would meet the errors above");
        }
        Ok(inventory)
    }

    /// Adds the scripts and the config to the assets, and works out which plugins they all need.
    pub fn complete(
        &self,
        contents: &mut Contents,
        mut config: Doc,
        program: Option<Program>,
    ) -> Result<Needs> {
        let code = program.as_ref().map(Program::code).transpose()?;
        let (installed, own) = (&self.installed, &self.own());
        let needs = Needs::of(self.engine, installed, own, &config, contents, code.as_deref())?;
        if let Some(Program(bytes)) = program {
            config::name_program(&mut config, PROGRAM);
            let name = AssetPath::from(contents.config_name()).sibling(PROGRAM);
            contents.add(name.to_string(), Content::Code(bytes))?;
        }
        contents.add(contents.config_name(), Content::Text(to_text(&config.to_value(), false)?))?;
        Ok(needs)
    }
}
