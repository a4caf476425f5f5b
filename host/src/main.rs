//! The `copra` command: the player, and the tools for making and shipping games.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

mod cargo;
mod cli;
mod control;
mod edit;
mod install;
mod run;
mod scripts;
mod services;
mod ship;
mod tools;
mod watch;
mod web;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
use copra_player::program;

fn main() -> ExitCode {
    program::main(|| match Cli::parse().command {
        Command::Run(arguments) => run::run(*arguments),
        Command::Edit(arguments) => edit::edit(arguments),
        Command::BlankPaths { files } => ship::blank_in_place(&files).map(|()| true),
        Command::Module(arguments) => web::module(&arguments).map(|()| true),
        Command::BuildWeb(arguments) => web::build(&arguments).map(|()| true),
        Command::Bundle(arguments) if arguments.web => web::bundle(arguments).map(|()| true),
        Command::Bundle(arguments) => ship::bundle(arguments).map(|()| true),
        Command::Tool(tool) => tool.run(<Cli as clap::CommandFactory>::command),
    })
}
