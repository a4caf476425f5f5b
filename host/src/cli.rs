//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::edit::EditArguments;
use crate::run::Arguments;
use crate::ship::BundleArguments;
use crate::web::{BuildArguments, ModuleArguments};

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
  copra run pong --web --watch
  copra run menu.toml --set window.fullscreen=true
  copra run menu.toml --headless --frames 30 --screenshot menu.png")]
    Run(Box<Arguments>),
    /// Open the editor
    #[command(after_help = "Examples:
  copra edit pong
  copra edit pong/assets/main.toml
  copra edit pong --headless --control")]
    Edit(EditArguments),
    /// Put a game into one file, into a folder that needs no Copra, or into a web site
    #[command(after_help = "Examples:
  copra bundle pong -o pong.copra
  copra bundle pong -o pong.copra --target x86_64-pc-windows-gnu
  copra bundle pong --standalone -o pong-linux
  copra bundle pong --web -o site
  copra bundle pong --web -o pong.zip")]
    Bundle(BundleArguments),
    /// Build a plugin's WebAssembly module, which games need to use it in a browser
    #[command(after_help = "Examples:
  copra module -o dist
  copra module stars -o pong/plugins")]
    Module(ModuleArguments),
    #[command(flatten)]
    Tool(crate::tools::Tool),
    /// Blank the folders of this machine in programs and libraries, as `bundle` does
    #[command(hide = true)]
    BlankPaths { files: Vec<PathBuf> },
    /// Build the files for browsers that a package carries
    #[command(hide = true)]
    BuildWeb(BuildArguments),
}
