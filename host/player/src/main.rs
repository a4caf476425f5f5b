//! `copra-run`: `copra run` without the tools. It plays a game that is already built, with the
//! plugins in its own folder.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use copra_player::run::{self, RunArguments};
use copra_player::setup::Plan;
use copra_player::{paths, program};
use copra_reflect::bail;

/// Run a game or a scene file
#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    arguments: RunArguments,
}

fn main() -> ExitCode {
    program::main(|| {
        let Cli { arguments } = Cli::parse();
        if arguments.watch {
            bail!("--watch is one of the tools; use `copra run`");
        }
        let folder = || Ok(paths::executable()?.parent().unwrap_or(Path::new(".")).to_owned());
        run::run(run::plan(&arguments, folder, Plan::with_game)?, None, &arguments)
    })
}
