//! The `copra` command: the player, and the tools for making and shipping games.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

mod cargo;
mod cli;
mod install;
mod scripts;
mod ship;
mod tools;
mod watch;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
use copra::Result;
use copra_player::program;
use copra_player::run::{self, RunArguments, StartWatcher};
use watch::{Project, Watch};

fn run(arguments: &RunArguments) -> Result<bool> {
    let mut project = None;
    let mut plan = run::plan(arguments, install::plugin_folder, |plan, name, layers| {
        if !name.join("Cargo.toml").is_file() {
            return plan.with_game(&install::sample_or(name), layers);
        }
        let (opened, library) = Project::open(name, arguments.release)?;
        project = Some(opened);
        plan.with_built_game(name, &library, layers)
    })?;
    // A test may give its game other plugins than the project's.
    if std::env::var_os(tools::UNDER_TEST).is_none() {
        plan.on_load = |engine| scripts::update_declarations(engine);
    }
    let start_watcher: StartWatcher =
        Box::new(|engine| Ok(Box::new(Watch::start(engine, project)?)));
    run::run(plan, arguments.watch.then_some(start_watcher), arguments)
}

fn main() -> ExitCode {
    program::main(|| match Cli::parse().command {
        Command::Run(arguments) => run(&arguments),
        Command::BlankPaths { files } => ship::blank_in_place(&files).map(|()| true),
        Command::Bundle(arguments) => ship::bundle(arguments).map(|()| true),
        Command::Tool(tool) => tool.run(<Cli as clap::CommandFactory>::command),
    })
}
