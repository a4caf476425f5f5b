//! The flags of `copra run`.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use crate::paths;
use crate::setup::Setup;

#[derive(Args, Default)]
pub struct RunArguments {
    /// A game's name, folder or library, or a .toml or .json scene [default: as ./config.toml says]
    #[arg(value_name = "GAME | SCENE")]
    pub target: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
    /// Take in changes to code, libraries and assets while running; Ctrl+R starts the game over
    #[arg(long)]
    pub watch: bool,
    /// Build a game that is given as a folder in the release profile
    #[arg(long)]
    pub release: bool,
    /// Write all that the run depends on, for --replay
    #[arg(long, value_name = "OUT.jsonl")]
    pub record: Option<PathBuf>,
    /// Repeat a recorded run, and name the first frame that differs from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "fps", "size"])]
    pub replay: Option<PathBuf>,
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
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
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
    /// Take requests as lines of JSON on standard input; with --headless, run frames only when told to
    #[arg(long, conflicts_with = "frames")]
    pub control: bool,
}

impl RunArguments {
    /// How many seconds a frame lasts that no clock times.
    pub fn usual_step(&self) -> f64 {
        self.fps.unwrap_or(60.0).recip()
    }

    /// Fails if one of the files that the run writes is the recording that it replays.
    pub fn check_replay_is_not_written(&self) -> copra::Result {
        let Some(file) = &self.replay else { return Ok(()) };
        let Self { record, dump, screenshot, stats, trace, audio_out, .. } = self;
        let mut written = [record, dump, screenshot, stats, trace, audio_out].into_iter().flatten();
        if written.any(|it| paths::real(it).is_ok_and(|it| Some(it) == paths::real(file).ok())) {
            copra::bail!(
                "{}: writing over the file that is being replayed would lose it; name another",
                paths::shown(file)
            );
        }
        Ok(())
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (0.001..=1e6).contains(rate))
        .ok_or("expected frames a second, such as 60")
}

pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(w, h)| Some(UVec2::new(w.parse().ok()?, h.parse().ok()?)));
    let size = sides.ok_or("expected WIDTHxHEIGHT, such as 1280x720")?;
    copra_core::config::check_pixels(size).map(|()| size).map_err(|error| error.to_string())
}
