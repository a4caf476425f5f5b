//! Making clips, and reading the mix.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::ops::Range;

use copra_testing::{Finished, Launch, Session, Value};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

pub const RATE: usize = 44_100;
/// Samples in one frame.
pub const FRAME: usize = RATE / 60;
/// Enough samples for a sudden change to have settled.
pub const SETTLED: usize = RATE / 190;

pub const SHORT_OGG: &[u8] = include_bytes!("tones/short.ogg");
pub const SHORT_MP3: &[u8] = include_bytes!("tones/short.mp3");
pub const SHORT_FLAC: &[u8] = include_bytes!("tones/short.flac");
pub const UNTAGGED_MP3: &[u8] = include_bytes!("tones/untagged.mp3");
pub const LONG_OGG: &[u8] = include_bytes!("tones/long.ogg");

/// A 16-bit WAV file of interleaved samples.
pub fn wav(sample_rate: u32, channels: u16, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let sample_format = SampleFormat::Int;
    let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for sample in samples {
        writer.write_sample((sample * 32_768.0).round() as i16).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// A clip that stays at one level, so that the mix shows the gain.
pub fn level(level: f32, samples: usize) -> Vec<u8> {
    wav(RATE as u32, 1, vec![level; samples])
}

/// Samples that tell where in the clip they are, and that 16 bits hold exactly.
pub fn ramp(samples: usize) -> Vec<f32> {
    (1..=samples).map(|n| (n % 30_000) as f32 / 32_768.0).collect()
}

/// 440 Hz at half of full scale.
pub fn tone(rate: usize, samples: usize) -> Vec<f32> {
    sine(440, rate, samples)
}

/// Any pitch at half of full scale.
pub fn sine(hertz: usize, rate: usize, samples: usize) -> Vec<f32> {
    (0..samples).map(|n| 0.5 * (TAU * (hertz * n % rate) as f32 / rate as f32).sin()).collect()
}

/// A scene with a node `speaker`, whose sound has these keys.
pub fn scene(keys: &str) -> String {
    format!(
        "format = 1\n[[nodes]]\nname = \"speaker\"\ncomponents = [{{ type = \"sound\", {keys} }}]\n"
    )
}

pub fn speaker(keys: &str) -> Launch {
    Launch::scene(&scene(keys)).args(["--audio-out", "out.wav"])
}

pub fn jukebox() -> Launch {
    Launch::example("jukebox").args(["--audio-out", "out.wav"])
}

/// The frame and `completed` of each `sound_finished` since this was last asked.
pub fn endings(game: &mut Session) -> Vec<(u64, bool)> {
    let ending =
        |event: &Value| (event["frame"].as_u64().unwrap(), event["data"]["completed"] == true);
    game.events().iter().filter(|event| event["name"] == "sound_finished").map(ending).collect()
}

pub struct Mix {
    pub left: Vec<f32>,
    pub right: Vec<f32>,
}

impl Mix {
    pub fn of(run: Finished) -> Self {
        let run = run.succeeded();
        let mut reader = WavReader::open(run.folder.path().join("out.wav")).unwrap();
        let WavSpec { channels, bits_per_sample, .. } = reader.spec();
        assert_eq!((channels, bits_per_sample), (2, 16));
        let all: Vec<_> =
            reader.samples::<i16>().map(|s| f32::from(s.unwrap()) / 32_768.0).collect();
        let side = |side: usize| all.iter().skip(side).step_by(2).copied().collect();
        Self { left: side(0), right: side(1) }
    }

    /// Checks both sides' level throughout some frames, once a change at their start has settled.
    #[track_caller]
    pub fn assert_levels(&self, frames: Range<usize>, wanted: [f32; 2]) {
        let samples = frames.start * FRAME + SETTLED..frames.end * FRAME;
        for (side, wanted) in [&self.left, &self.right].into_iter().zip(wanted) {
            assert_close(&side[samples.clone()], &vec![wanted; samples.len()], 1e-4);
        }
    }

    #[track_caller]
    pub fn assert_level(&self, frames: Range<usize>, wanted: f32) {
        self.assert_levels(frames, [wanted; 2]);
    }
}

#[track_caller]
pub fn assert_close(got: &[f32], wanted: &[f32], tolerance: f32) {
    assert_eq!(got.len(), wanted.len());
    for (at, (got, wanted)) in got.iter().zip(wanted).enumerate() {
        assert!((got - wanted).abs() <= tolerance, "sample {at} is {got}, not {wanted}");
    }
}

/// Cycles a second.
pub fn frequency(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    (rises * RATE) as f32 / samples.len() as f32
}
