//! The command line.

use std::env::args_os;
use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches, Parser, Subcommand};

use crate::run::RunArguments;
use crate::ship::{BundleArguments, STANDALONE_BUNDLE, bundle_beside};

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
    /// Put a game into one file, or into a folder that needs no Copra
    #[command(after_help = "Examples:
  copra bundle pong -o pong.copra
  copra bundle pong -o pong.copra --target x86_64-pc-windows-gnu
  copra bundle pong --standalone -o pong-linux")]
    Bundle(BundleArguments),
    #[command(flatten)]
    Tool(crate::tools::Tool),
    /// Blank the folders of this machine in programs and libraries, as `bundle` does
    #[command(hide = true)]
    BlankPaths { files: Vec<PathBuf> },
    /// Open libraries, to see that doing so is survived
    #[command(hide = true)]
    Probe { files: Vec<PathBuf> },
}

/// A standalone game takes the flags of `copra run`, and has its bundle for the game.
fn parse_standalone(bundle: &Path) -> RunArguments {
    let command = RunArguments::augment_args(clap::Command::new("Copra"))
        .about("A game made with Copra")
        .version(env!("CARGO_PKG_VERSION"))
        .mut_arg("target", |game| game.hide(true));
    let line = args_os().take(1).chain([bundle.into()]).chain(args_os().skip(1));
    RunArguments::from_arg_matches(&command.get_matches_from(line)).unwrap_or_else(|it| it.exit())
}

pub fn parse() -> Command {
    let is_probe = args_os().nth(1).is_some_and(|first| first == "probe");
    match bundle_beside().filter(|_| !is_probe) {
        Some(bundle) => Command::Run(parse_standalone(&bundle)),
        None => {
            Cli::try_parse()
                .inspect_err(|_| note_if_strayed())
                .unwrap_or_else(|it| it.exit())
                .command
        }
    }
}

/// A standalone game's executable is only Copra without its bundle, and its player needs to know.
fn note_if_strayed() {
    let executable = std::env::current_exe().unwrap_or_default();
    let name = executable.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if !name.starts_with("copra") {
        let note = format!(
            "{STANDALONE_BUNDLE} is not beside this program; keep a game's folder together"
        );
        log::warn!("{note}");
        crate::console::show_if_unseen(&note);
    }
}
