//! Sound that is decoded as it plays.
//!
//! kira's own streams play silence when their thread is late, and loop by seeking, so they are
//! neither repeatable nor sure to be free of gaps.

mod file;
#[cfg(target_family = "wasm")]
mod on_demand;
mod reader;
#[cfg(not(target_family = "wasm"))]
mod threaded;

use std::sync::mpsc::TryRecvError;

use copra::prelude::*;
use kira::Frame as Stereo;

use self::file::SharedFile;
#[cfg(target_family = "wasm")]
use self::on_demand::Chunks;
pub use self::reader::Failure;
use self::reader::{Chunk, ChunkReader};
#[cfg(not(target_family = "wasm"))]
use self::threaded::Chunks;

pub enum Next {
    Frame(Stereo),
    /// The decoding thread is late, or the download is.
    NotYet,
    End,
}

/// A stream that opens once the header of its file has arrived. On a desktop that is at once.
pub struct Request {
    reader: Option<Box<ChunkReader>>,
    stream: Option<Box<Stream>>,
    failure: Failure,
}

impl Request {
    /// The stream will begin `seconds` into the file.
    pub fn new(cx: &Cx, path: &str, seconds: f64, failure: Failure) -> Result<Self> {
        let reader = ChunkReader::new(SharedFile::new(cx.open(path)?)?, seconds);
        let mut request = Self { reader: Some(reader.into()), stream: None, failure };
        request.try_open().context(path).map(|_| request)
    }

    /// False while the header is on its way.
    pub fn try_open(&mut self) -> Result<bool> {
        let header = self.reader.as_mut().map(|reader| reader.read_header()).transpose()?;
        if let Some((sample_rate, position)) = header.flatten()
            && let Some(reader) = self.reader.take()
        {
            let (chunks, chunk) = (Chunks::start(*reader, self.failure.clone())?, Chunk::empty());
            let stream = Stream { sample_rate, chunks, chunk, at: 0, position, length: None };
            self.stream = Some(stream.into());
        }
        Ok(self.stream.is_some())
    }

    pub fn into_stream(self) -> Option<Box<Stream>> {
        self.stream
    }
}

#[cfg_attr(target_family = "wasm", derive(Clone))]
pub struct Stream {
    pub sample_rate: u32,
    chunks: Chunks,
    chunk: Chunk,
    at: usize,
    pub position: u64,
    pub length: Option<u64>,
}

impl Stream {
    /// Checks that the file is there, and begins as audio if its start has arrived.
    pub fn check(cx: &Cx, path: &str) -> Result {
        let mut reader = ChunkReader::new(SharedFile::new(cx.open(path)?)?, 0.0);
        reader.read_header().map(drop).context(path)
    }

    pub fn next(&mut self, looping: bool, may_wait: bool) -> Next {
        while self.at == self.chunk.length {
            if self.chunk.ends_the_file && !looping {
                return Next::End;
            }
            match self.chunks.next(may_wait) {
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
