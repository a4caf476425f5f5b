//! The commands that help to make a game.

mod listing;

use std::path::PathBuf;

use clap::Subcommand;
use copra::Result;

use crate::setup::Setup;

#[derive(Subcommand)]
pub enum Tool {
    /// List the installed plugins and what they provide
    Plugins {
        #[command(flatten)]
        setup: Setup,
        /// Print an array of objects
        #[arg(long)]
        json: bool,
    },
    /// Print the installed component types and their properties, as Markdown
    Components {
        #[command(flatten)]
        setup: Setup,
    },
    /// Load a file with all that it refers to, and print its facts
    Inspect {
        file: PathBuf,
        #[command(flatten)]
        setup: Setup,
        /// Print one object
        #[arg(long)]
        json: bool,
    },
}

impl Tool {
    /// False if it found problems, which it has reported.
    pub fn run(self) -> Result<bool> {
        match self {
            Self::Plugins { setup, json } => listing::plugins(&setup, json).map(|()| true),
            Self::Components { setup } => listing::components(&setup).map(|()| true),
            Self::Inspect { setup, file, json } => {
                listing::inspect(&setup, &file, json).map(|()| true)
            }
        }
    }
}
