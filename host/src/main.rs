//! The Copra host: it loads plugins, keeps the scene graph, and draws it.

// The derives name `::copra::reflect`.
extern crate copra_reflect as copra;

mod actions;
mod api;
mod arena;
mod assets;
mod bits;
mod cargo;
mod cli;
mod config;
mod document;
mod draw;
mod engine;
mod environment;
mod logging;
mod paths;
mod plugins;
mod render;
mod run;
mod scene;
mod setup;
mod tools;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};

fn main() -> ExitCode {
    environment::prepare();
    logging::install();
    let outcome = match Cli::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Tool(tool) => tool.run(),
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
