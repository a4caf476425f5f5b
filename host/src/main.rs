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
mod console;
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
    console::attach();
    logging::install();
    let outcome = match cli::parse() {
        Command::Run(arguments) => {
            // Any other folder is cleared when a file is next written in it.
            copra::Draft::remove_leftovers(".".as_ref());
            run::run(&arguments)
        }
        Command::BlankPaths { files } => ship::blank_in_place(&files).map(|()| true),
        Command::Bundle(arguments) => ship::bundle(&arguments).map(|()| true),
        Command::Tool(tool) => tool.run(<cli::Cli as clap::CommandFactory>::command),
        Command::Probe { files } => {
            plugins::answer_probe(&files);
            Ok(true)
        }
    };
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) => {
            log::error!("{error}");
            console::show_if_unseen(error.message());
        }
    }
    ExitCode::FAILURE
}
