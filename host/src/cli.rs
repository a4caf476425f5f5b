//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::run::RunArguments;

#[derive(Parser)]
#[command(name = "copra", version, about = "Copra, a 2D game engine")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a game or a scene file
    #[command(after_help = "Examples:
  copra run shooter
  copra run menu.toml --set window.fullscreen=true
  copra run menu.toml --headless --frames 30 --screenshot menu.png")]
    Run(RunArguments),
    #[command(flatten)]
    Tool(crate::tools::Tool),
    /// Open libraries, to see that doing so is survived
    #[command(hide = true)]
    Probe { files: Vec<PathBuf> },
}
