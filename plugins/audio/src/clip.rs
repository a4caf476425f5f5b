//! The loader of audio files.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use copra::prelude::*;
use copra::standard::audio::SoundClip;
use copra::{AssetKind, Loader, Parts, Source};
use kira::Frame as Stereo;

use crate::decoder::Decoder;

/// A clip of more seconds than this is streamed.
const LONGEST_DECODED: usize = 10;

static DECODED_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The memory that all decoded clips take.
pub fn decoded_bytes() -> usize {
    DECODED_BYTES.load(Ordering::Relaxed)
}

/// A whole clip, which is never empty.
pub struct Samples {
    pub frames: Box<[Stereo]>,
    pub sample_rate: u32,
}

impl Samples {
    pub fn new(frames: Vec<Stereo>, sample_rate: u32) -> Arc<Self> {
        DECODED_BYTES.fetch_add(size_of_val(&*frames), Ordering::Relaxed);
        Arc::new(Self { frames: frames.into(), sample_rate })
    }
}

impl Drop for Samples {
    fn drop(&mut self) {
        DECODED_BYTES.fetch_sub(size_of_val(&*self.frames), Ordering::Relaxed);
    }
}

/// What other libraries see as a [`SoundClip`].
#[derive(Default, Properties)]
pub struct LoadedClip {
    #[property(flatten)]
    facts: SoundClip,
    #[property(skip)]
    pub samples: Option<Arc<Samples>>,
}

impl AssetKind for LoadedClip {
    const KIND: &'static str = SoundClip::KIND;
}

pub struct ClipLoader;

impl Loader for ClipLoader {
    type Asset = LoadedClip;
    type Decoded = LoadedClip;
    const EXTENSIONS: &'static [&'static str] = &["wav", "wave", "ogg", "oga", "mp3", "flac"];

    fn recognises(bytes: &[u8]) -> bool {
        let is_wav = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
        is_wav || [&b"OggS"[..], b"fLaC", b"ID3"].iter().any(|magic| bytes.starts_with(magic))
    }

    fn decode(source: &mut Source<'_>) -> Result<LoadedClip> {
        if source.bytes.is_empty() {
            bail!("the file is empty");
        }
        let mut decoder = Decoder::open(Cursor::new(source.bytes))?;
        let (mut facts, mut frames) = (SoundClip::default(), Vec::new());
        facts.channels = decoder.channels();
        facts.sample_rate = decoder.sample_rate();
        while !facts.streamed && decoder.decode_into(&mut frames)? {
            facts.streamed = frames.len() > LONGEST_DECODED * facts.sample_rate as usize;
        }
        facts.duration = decoder.count_frames()? as f64 / f64::from(facts.sample_rate);
        let samples = (!facts.streamed).then(|| Samples::new(frames, facts.sample_rate));
        Ok(LoadedClip { facts, samples })
    }

    fn finish(_: &Cx, clip: LoadedClip, _: &mut Parts) -> Result<LoadedClip> {
        Ok(clip)
    }

    fn facts(clip: &LoadedClip) -> Value {
        clip.facts.to_value()
    }
}
