//! Working out what a game that is being made consists of. Unlike a bundle's, its faults stop nothing.

use std::fs;
use std::path::{Path, PathBuf};

use copra::{Context, Error, Result};
use copra_player::project::SCRIPTS;
use copra_player::run::RunArguments;
use copra_player::setup::Plan;
use copra_player::temp_folder::DRAFTS;
use serde::{Deserialize, Serialize};

use super::description::Description;
use super::downloads::Loading;
use super::first_reads::first_reads;
use super::rerun::Rerun;
use super::scene;
use crate::scripts::{self, Program};
use crate::ship::{Contents, Game, left_behind, shipped_config};
use crate::tools::find_problems;

/// Where a change may alter the description, besides in the files that it has.
#[derive(Default, Serialize, Deserialize)]
pub struct Watched {
    /// With all that is in them.
    pub folders: Vec<PathBuf>,
    /// They need not exist.
    pub files: Vec<PathBuf>,
}

fn watched(game: &Game, flags: &RunArguments) -> Watched {
    let (engine, folder) = (game.engine, Path::new(&*game.folder));
    let named = game.config.settings.assets.folders.iter();
    let mut folders: Vec<_> = named.map(|folder| PathBuf::from(&**folder)).collect();
    let mut files: Vec<_> = flags.setup.config.iter().flat_map(std::path::absolute).collect();
    if engine.info.game.is_empty() {
        files.extend(engine.files.raw.take_missed().iter().map(|path| PathBuf::from(&**path)));
    } else {
        folders.extend([folder.join("assets"), folder.join(SCRIPTS)]);
        files.push(folder.join("config.toml"));
    }
    files.extend(
        scripts::project_folder(engine)
            .and_then(|_| scripts::sources(engine).ok())
            .into_iter()
            .flatten(),
    );
    Watched { folders, files }
}

fn of_game(game: &Game, flags: &RunArguments) -> Result<(Description, Loading)> {
    let (rerun, setup) = (Rerun::new(flags.target.as_deref(), &flags.setup), &flags.setup);
    let (program, mut loading) = (Program::for_browser(game.engine)?, Loading::default());
    let (mut contents, config) = if game.engine.info.game.is_empty() {
        game.engine.files.raw.take_missed();
        scene::gather(game, setup, first_reads(&rerun)?.0)?
    } else {
        let contents = Contents::of_game(&game.folder, game.engine.config, "".as_ref())?;
        let config = shipped_config(&game.config, &contents, true)?;
        // A page that takes in changes, or that replays, has all its files from the start.
        if !flags.watch && flags.replay.is_none() {
            let files = contents.assets().map(|(_, path)| path.clone()).collect();
            let (inventory, _) = find_problems(game.engine, files)?;
            for problem in
                left_behind(&config, &contents, &inventory)?.iter().filter(|it| it.is_fatal)
            {
                log::warn!("{}", problem.message);
            }
            loading = Loading::of(&contents, &inventory, &first_reads(&rerun)?.0);
        }
        (contents, config)
    };
    let needs = game.complete(&mut contents, config, program)?;
    Ok((Description::of(game, &contents, &needs, setup)?, loading))
}

/// What to watch is known even if the scripts do not compile.
pub fn describe(
    plan: Plan,
    flags: &RunArguments,
) -> Result<(Result<(Description, Loading)>, Watched)> {
    let game = Game::load(plan)?;
    Ok((of_game(&game, flags), watched(&game, flags)))
}

/// In the child of [`describe_again`].
pub fn describe_to_file(plan: Plan, flags: &RunArguments, file: &Path) -> Result {
    let (described, watched) = describe(plan, flags)?;
    let game = described.as_ref().ok().map(|(game, _)| game);
    fs::write(file, serde_json::to_vec(&(game, watched))?)?;
    described.map(drop)
}

/// Describes the game in a child process, which first builds its native library if `may_build`.
pub fn describe_again(
    rerun: &Rerun,
    may_build: bool,
    watched: &mut Option<Watched>,
) -> Result<Description> {
    let scratch =
        DRAFTS.make_in(&std::env::temp_dir()).context("cannot make a temporary folder")?;
    let (mut copra, file) = (rerun.command()?, scratch.path().join("description"));
    copra.args(["--web", "--watch", "--describe"]).arg(&file);
    let output = copra.args((!may_build).then_some("--last-build")).output()?;
    let written = fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let (game, found): (Option<Option<Description>>, _) = written.unzip();
    *watched = found;
    game.flatten().ok_or_else(|| {
        let log = format!("\n{}", String::from_utf8_lossy(&output.stderr));
        let error = log.find("\nerror").map_or("the game cannot be loaded", |at| log[at..].trim());
        Error::new(error.strip_prefix("error: ").unwrap_or(error))
    })
}
