//! Chunks that are decoded when they are first asked for, since a browser has no threads.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::mpsc::TryRecvError;

use copra::prelude::*;

use super::reader::{Chunk, ChunkReader, Failure};

/// A chunk lives until the last clone of its stream has passed it.
struct Link {
    chunk: Chunk,
    next: OnceCell<Rc<Link>>,
}

impl Drop for Link {
    // In a loop, since a long list would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut link) = next {
            next = Rc::get_mut(&mut link).and_then(|link| link.next.take());
        }
    }
}

/// A clone gives the same chunks from here on.
#[derive(Clone)]
pub struct Chunks {
    reader: Rc<RefCell<ChunkReader>>,
    last: Rc<Link>,
    failure: Failure,
}

impl Chunks {
    pub fn start(reader: ChunkReader, failure: Failure) -> Result<Self> {
        let last = Rc::new(Link { chunk: Chunk::empty(), next: OnceCell::new() });
        Ok(Self { reader: Rc::new(reader.into()), last, failure })
    }

    /// Without `may_decode`, it gives only what a clone has decoded.
    pub fn next(&mut self, may_decode: bool) -> Result<Chunk, TryRecvError> {
        if may_decode && self.last.next.get().is_none() && self.failure.get().is_none() {
            match self.reader.borrow_mut().next() {
                Ok(None) => {}
                Ok(Some(chunk)) => {
                    _ = self.last.next.set(Rc::new(Link { chunk, next: OnceCell::new() }))
                }
                Err(error) => _ = self.failure.set(error.to_string()),
            }
        }
        match self.last.next.get() {
            Some(next) => self.last = Rc::clone(next),
            None if self.failure.get().is_some() => return Err(TryRecvError::Disconnected),
            None => return Err(TryRecvError::Empty),
        }
        Ok(self.last.chunk.clone())
    }
}
