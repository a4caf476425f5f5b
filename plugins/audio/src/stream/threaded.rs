//! Chunks from a thread that decodes ahead.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use copra::prelude::*;

use super::reader::{Chunk, ChunkReader, Failure};

const CHUNKS_AHEAD: usize = 64;

/// The thread ends when this is dropped.
pub struct Chunks(Receiver<Chunk>);

impl Chunks {
    pub fn start(mut reader: ChunkReader, failure: Failure) -> Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        // It goes round again unasked, so that a loop's start is ready before its end is played.
        let work = move || {
            loop {
                match reader.next().and_then(|chunk| chunk.context("the file cannot be read")) {
                    Ok(chunk) => sender.send(chunk).ok()?,
                    Err(error) => return failure.set(error.to_string()).ok(),
                }
            }
        };
        thread::Builder::new().name("audio stream".into()).spawn(work)?;
        Ok(Self(chunks))
    }

    pub fn next(&mut self, may_wait: bool) -> Result<Chunk, TryRecvError> {
        if may_wait { self.0.recv().map_err(TryRecvError::from) } else { self.0.try_recv() }
    }
}
