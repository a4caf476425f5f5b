//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use glam::UVec2;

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
    /// Open libraries, to see that doing so is survived
    #[command(hide = true)]
    Probe { files: Vec<PathBuf> },
}

#[derive(Args)]
pub struct Setup {
    /// Read this config over the game's own
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Set a config key to a TOML value or a bare word, over every file
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Use the plugins in this folder too; for one id, a later folder wins
    #[arg(long, value_name = "DIR")]
    pub plugins: Vec<PathBuf>,
}

#[derive(Args)]
pub struct RunArguments {
    /// A game's name, folder or library, or a .toml or .json scene [default: as ./config.toml says]
    #[arg(value_name = "GAME | SCENE")]
    pub target: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
    /// Open no window, and run as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Make every frame last exactly 1/FPS seconds [default without a window: 60]
    #[arg(long, value_parser = rate)]
    pub fps: Option<f64>,
    /// End after frame N; frame 0 lasts no time
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// The framebuffer's size in pixels [default: the design size]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The seed of the random numbers [default: 0 without a window, and otherwise any]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write each frame's named nodes as a line of JSON
    #[arg(long, value_name = "OUT.jsonl")]
    pub dump: Option<PathBuf>,
    /// Write the last frame's picture
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Draw and wait for every frame, and write its time and counts as a line of JSON
    #[arg(long, value_name = "OUT.jsonl")]
    pub stats: Option<PathBuf>,
    /// Write the time of each phase and plugin in each frame, for Perfetto
    #[arg(long, value_name = "OUT.json")]
    pub trace: Option<PathBuf>,
    /// Write the mixed sound; short for --set audio.out=OUT.wav
    #[arg(long, value_name = "OUT.wav", requires = "headless")]
    pub audio_out: Option<PathBuf>,
    /// Take requests as lines of JSON on standard input, and run frames only when told to
    #[arg(long, requires = "headless", conflicts_with = "frames")]
    pub control: bool,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (0.001..=1e6).contains(rate))
        .ok_or("expected frames a second, such as 60")
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(w, h)| Some(UVec2::new(w.parse().ok()?, h.parse().ok()?)));
    let size = sides.ok_or("expected WIDTHxHEIGHT, such as 1280x720")?;
    crate::config::check_pixels(size).map(|()| size).map_err(|error| error.to_string())
}
