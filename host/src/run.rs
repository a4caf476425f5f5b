//! `copra run`, with what the tools add to the player's: building, watching and more requests.

use std::path::{Path, PathBuf};

use clap::Args;
use copra::Result;
use copra_core::document::Doc;
use copra_player::project::{self, Scripts};
use copra_player::run::{self, Controller, RunArguments, StartWatcher};
use copra_player::setup::Plan;

use crate::control::Control;
use crate::watch::{Project, Watch};
use crate::{install, scripts, tools, web};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    run: RunArguments,
    /// Start with a folder's library as it was last built, and do not wait for cargo
    #[arg(long, conflicts_with = "release")]
    last_build: bool,
    /// Read the texts in this JSON object in place of the scenes and prefabs that its keys name
    #[arg(long, value_name = "FILE", requires = "control")]
    unsaved: Option<PathBuf>,
    /// Show a folder's scenes on request, as the editor does, and do not play the game
    #[arg(long, requires_all = ["control", "headless"], conflicts_with_all = ["record", "replay", "release"])]
    edit_mode: bool,
    /// In edit mode, leave out the game's library, its scripts and all but the standard plugins
    #[arg(long, requires = "edit_mode")]
    without_code: bool,
    /// Write the path of each file that the game waits for, and leave its saved data alone
    #[arg(long, hide = true)]
    list_reads: Option<PathBuf>,
    #[command(flatten)]
    web: web::WebArguments,
}

/// A game whose code is missing or broken can still be edited, so this does without.
fn for_editing(
    plan: Plan,
    folder: &Path,
    library: Option<PathBuf>,
    layers: &[Doc],
) -> Result<Plan> {
    if let Some(library) = library {
        return plan.with_built_game(folder, &library, layers);
    }
    let mut plan = plan.with_project(folder, layers)?;
    if folder.join("Cargo.toml").is_file() && !project::has_scripts_beside_library(folder) {
        plan.scripts = Scripts::None;
    }
    if !project::is_project(folder) && !plan.asset_folder.is_dir() {
        plan.asset_folder = folder.to_owned();
    }
    Ok(plan)
}

pub fn run(mut arguments: Arguments) -> Result<bool> {
    if arguments.without_code {
        arguments.run.setup.plugins.clear();
    }
    let Arguments { run: flags, last_build, unsaved, edit_mode, without_code, list_reads, web } =
        &arguments;
    web.follow_input();
    // For a browser, the native library is only read.
    let release = flags.release && !web.web;
    let mut project = None;
    let mut plan = run::plan(flags, install::plugin_folder, |plan, name, layers| {
        let (name, mut library) = (&install::sample_or(name), None);
        if name.join("Cargo.toml").is_file() {
            let mut opened = (*last_build || *edit_mode).then(|| Project::as_last_built(name));
            opened.take_if(|(_, library)| library.is_none() && !edit_mode);
            let open = || Project::open(name, release).map(|it| (it.0, Some(it.1)));
            let opened = opened.map_or_else(open, Ok)?;
            (project, library) = (Some(opened.0), opened.1.filter(|_| !without_code));
        }
        match library {
            library if *edit_mode && name.is_dir() => for_editing(plan, name, library, layers),
            Some(library) => plan.with_built_game(name, &library, layers),
            None => plan.with_game(name, layers),
        }
    })?;
    plan.editing = *edit_mode;
    if *without_code {
        plan.scripts = Scripts::None;
        plan.config.settings.plugins.folders.clear();
    }
    // A test may give its game other plugins than the project's.
    if std::env::var_os(tools::UNDER_TEST).is_none() && !last_build {
        plan.on_load = |engine| scripts::update_declarations(engine);
    }
    if web.web {
        return web::run(plan, flags, web);
    }
    list_reads.iter().try_for_each(|list| web::list_reads(&mut plan, list))?;
    let start_watcher: StartWatcher =
        Box::new(|engine| Ok(Box::new(Watch::start(engine, project)?)));
    let control =
        flags.control.then(|| Control::new(flags.headless, unsaved.clone())).transpose()?;
    let control = control.map(|control| Box::new(control) as Box<dyn Controller>);
    run::run(plan, flags.watch.then_some(start_watcher), control, flags)
}
