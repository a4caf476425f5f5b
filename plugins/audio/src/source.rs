//! Where a playing sound gets its frames: from memory, or from a thread that decodes ahead.
//!
//! kira's own streams play silence when their thread is late, and loop by seeking, so they are
//! neither repeatable nor sure to be free of gaps.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use copra::FileReader;
use copra::prelude::*;
use kira::Frame as Stereo;

use crate::clip::Samples;
use crate::decoder::Decoder;

const CHUNK_FRAMES: usize = 512;
const CHUNKS_AHEAD: usize = 64;

/// Why a stream broke off, once it has.
pub type Failure = Arc<OnceLock<String>>;

pub enum Next {
    Frame(Stereo),
    /// The decoding thread is late.
    NotYet,
    End,
}

pub enum Source {
    Decoded { samples: Arc<Samples>, at: usize },
    Streamed(Box<Stream>),
}

impl Source {
    /// Where in the clip the next frame lies.
    pub fn position(&self) -> u64 {
        match self {
            Self::Decoded { at, .. } => *at as u64,
            Self::Streamed(stream) => stream.position,
        }
    }

    /// How many frames the clip has. A stream knows once it has gone round.
    pub fn length(&self) -> Option<u64> {
        match self {
            Self::Decoded { samples, .. } => Some(samples.frames.len() as u64),
            Self::Streamed(stream) => stream.length,
        }
    }

    pub fn sample_rate(&self) -> u32 {
        match self {
            Self::Decoded { samples, .. } => samples.sample_rate,
            Self::Streamed(stream) => stream.sample_rate,
        }
    }

    /// The next frame. With `may_wait`, it is never [`Next::NotYet`].
    pub fn next(&mut self, looping: bool, may_wait: bool) -> Next {
        match self {
            Self::Decoded { samples, at } => {
                if looping && *at == samples.frames.len() {
                    *at = 0;
                }
                let Some(&frame) = samples.frames.get(*at) else { return Next::End };
                *at += 1;
                Next::Frame(frame)
            }
            Self::Streamed(stream) => stream.next(looping, may_wait),
        }
    }
}

/// Frames travel by value, so that the device's thread has nothing to free.
struct Chunk {
    frames: [Stereo; CHUNK_FRAMES],
    length: usize,
    ends_the_file: bool,
}

impl Chunk {
    fn of(frames: &[Stereo], ends_the_file: bool) -> Self {
        let mut all = [Stereo::ZERO; CHUNK_FRAMES];
        all[..frames.len()].copy_from_slice(frames);
        Self { frames: all, length: frames.len(), ends_the_file }
    }
}

pub struct Stream {
    sample_rate: u32,
    chunks: Receiver<Chunk>,
    chunk: Chunk,
    at: usize,
    position: u64,
    length: Option<u64>,
}

impl Stream {
    /// Checks the file's header, and starts the thread `seconds` into it. That ends when this is
    /// dropped.
    pub fn open(cx: &Cx, path: &str, seconds: f64, failure: Failure) -> Result<Self> {
        let file = SharedFile::open(cx, path)?;
        let decoder = Decoder::open(file.clone()).context(path)?;
        let sample_rate = decoder.sample_rate();
        let position = (seconds * f64::from(sample_rate)).round() as u64;
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        let work = move || {
            if let Err(error) = decode_looping(decoder, position, &file, &sender) {
                failure.get_or_init(|| error.to_string());
            }
        };
        thread::Builder::new().name("audio stream".into()).spawn(work).context(path)?;
        Ok(Self {
            sample_rate,
            chunks,
            chunk: Chunk::of(&[], false),
            at: 0,
            position,
            length: None,
        })
    }

    /// Checks that the file is there and begins as audio.
    pub fn check(cx: &Cx, path: &str) -> Result {
        Decoder::open(SharedFile::open(cx, path)?).map(drop).context(path)
    }

    fn next(&mut self, looping: bool, may_wait: bool) -> Next {
        while self.at == self.chunk.length {
            if self.chunk.ends_the_file && !looping {
                return Next::End;
            }
            let received = match may_wait {
                true => self.chunks.recv().map_err(TryRecvError::from),
                false => self.chunks.try_recv(),
            };
            match received {
                Ok(chunk) => {
                    if self.chunk.ends_the_file {
                        (self.length, self.position) = (Some(self.position), 0);
                    }
                    (self.chunk, self.at) = (chunk, 0);
                }
                Err(TryRecvError::Empty) => return Next::NotYet,
                Err(TryRecvError::Disconnected) => return Next::End,
            }
        }
        self.at += 1;
        self.position += 1;
        Next::Frame(self.chunk.frames[self.at - 1])
    }
}

/// It goes round again unasked, so that a loop's start is ready before its end is played.
fn decode_looping(
    mut decoder: Decoder<'static>,
    start: u64,
    file: &SharedFile,
    sender: &SyncSender<Chunk>,
) -> Result {
    let mut frames = Vec::new();
    let mut more = decoder.skip(start, &mut frames)?;
    loop {
        let whole = frames.len() - frames.len() % CHUNK_FRAMES;
        let full = frames[..whole].chunks(CHUNK_FRAMES).map(|part| Chunk::of(part, false));
        let last = (!more).then(|| Chunk::of(&frames[whole..], true));
        if full.chain(last).any(|chunk| sender.send(chunk).is_err()) {
            return Ok(());
        }
        if more {
            frames.drain(..whole);
        } else {
            frames.clear();
            decoder = Decoder::open(file.clone())?;
        }
        more = decoder.decode_into(&mut frames)?;
    }
}

/// An open file of which each clone reads from the start.
#[derive(Clone)]
struct SharedFile {
    file: Arc<Mutex<FileReader>>,
    position: u64,
}

impl SharedFile {
    fn open(cx: &Cx, path: &str) -> Result<Self> {
        Ok(Self { file: Arc::new(Mutex::new(cx.open(path)?)), position: 0 })
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        self.position = file.seek(to)?;
        Ok(self.position)
    }
}
