//! `copra-run`: `copra run` without the tools. It plays a game that is already built, with the
//! plugins in its own folder.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use copra_player::run::{self, RunArguments};
use copra_player::{paths, program, project};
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
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let plan = run::plan(&arguments, folder, |plan, name, layers| {
            plan.with_game(&project::sample_or(name, &checkout), layers)
        })?;
        run::run(plan, None, None, &arguments)
    })
}
