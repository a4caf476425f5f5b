//! The Copra host: it loads plugins, keeps the scene graph, and draws it.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

mod actions;
mod api;
mod arena;
mod assets;
mod bits;
mod bundle;
mod cargo;
mod claimed_folder;
mod cli;
mod config;
mod document;
mod draw;
mod engine;
mod environment;
mod file_system;
mod install;
mod interrupt;
mod line_file;
mod logging;
mod paths;
mod plugins;
mod prefetch;
mod render;
mod replay;
mod run;
mod scene;
mod setup;
mod ship;
mod tools;
mod wire_checks;

use std::process::ExitCode;

use cli::Command;

fn main() -> ExitCode {
    environment::prepare();
    logging::install();
    let outcome = match cli::parse() {
        Command::Run(arguments) => run::run(&arguments),
        Command::Bundle(arguments) => ship::bundle(&arguments).map(|()| true),
        Command::Tool(tool) => tool.run(<cli::Cli as clap::CommandFactory>::command),
        Command::Probe { files } => {
            plugins::answer_probe(&files);
            Ok(true)
        }
    };
    match outcome.inspect_err(|error| log::error!("{error}")) {
        Ok(true) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}
