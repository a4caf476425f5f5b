//! The executable of a standalone game, which plays the bundle beside it with the plugins there.

use std::env::args_os;
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use copra::{Result, bail};

use crate::run::RunArguments;
use crate::setup::Plan;
use crate::{paths, program, run};

/// The name is fixed so that the executable can be renamed.
pub const BUNDLE: &str = "game.copra";
pub const PLUGINS: &str = "plugins";

/// It takes the flags of `copra run`, and has its bundle for the game.
fn parse(bundle: &Path) -> RunArguments {
    let command = RunArguments::augment_args(clap::Command::new("Copra"))
        .about("A game made with Copra")
        .version(env!("CARGO_PKG_VERSION"))
        .mut_arg("target", |game| game.hide(true))
        .mut_arg("watch", |flag| flag.hide(true))
        .mut_arg("release", |flag| flag.hide(true));
    let line = args_os().take(1).chain([bundle.into()]).chain(args_os().skip(1));
    RunArguments::from_arg_matches(&command.get_matches_from(line)).unwrap_or_else(|it| it.exit())
}

fn play() -> Result<bool> {
    let executable = paths::executable()?;
    let bundle = executable.with_file_name(BUNDLE);
    if !bundle.is_file() {
        bail!("{BUNDLE} is not beside this program; keep a game's folder together");
    }
    let arguments = parse(&bundle);
    let folder = || Ok(paths::executable()?.with_file_name(PLUGINS));
    let plan = run::plan(&arguments, folder, Plan::with_game)?;
    run::run(plan, None, None, &arguments)
}

pub fn main() -> ExitCode {
    program::main(play)
}
