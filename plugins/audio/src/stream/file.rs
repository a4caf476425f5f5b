//! A stream's file, which in a browser may still be downloading. Reading it never waits for that.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::tags::has_arrived;

/// The decoder reads ahead of its need, and small reads keep that short of what has arrived.
const LARGEST_READ_WHILE_ARRIVING: usize = 4096;

trait File: Read + Seek + Send {}

impl<T: Read + Seek + Send> File for T {}

struct Shared {
    file: Box<dyn File>,
    length: u64,
    is_whole: bool,
    /// Where the latest read ended, or would have.
    read_to: u64,
    was_refused: bool,
}

impl Shared {
    fn has_arrived(&mut self, end: u64) -> bool {
        self.is_whole = self.is_whole || has_arrived(&mut self.file, self.length);
        self.is_whole || end < self.length && has_arrived(&mut self.file, end)
    }
}

/// An open file of which each clone reads from the start.
#[derive(Clone)]
pub struct SharedFile {
    shared: Arc<Mutex<Shared>>,
    position: u64,
}

impl SharedFile {
    pub fn new(mut file: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let (length, file) = (file.seek(SeekFrom::End(0))?, Box::new(file));
        let shared = Shared { file, length, is_whole: false, read_to: 0, was_refused: false };
        Ok(Self { shared: Arc::new(Mutex::new(shared)), position: 0 })
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_arrived(&self, end: u64) -> bool {
        self.lock().has_arrived(end)
    }

    pub fn read_to(&self) -> u64 {
        self.lock().read_to
    }

    /// Whether a read has failed for bytes that had not arrived, since this was last asked.
    pub fn take_refusal(&self) -> bool {
        std::mem::take(&mut self.lock().was_refused)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut shared = self.lock();
        let most = if shared.is_whole { usize::MAX } else { LARGEST_READ_WHILE_ARRIVING };
        let wanted = buffer.len().min(most);
        let end = self.position + wanted as u64;
        let has_arrived = shared.has_arrived(end);
        // An empty read only asks whether bytes have arrived.
        if wanted > 0 {
            shared.read_to = end;
            shared.was_refused |= !has_arrived;
        }
        if !has_arrived {
            return Err(ErrorKind::WouldBlock.into());
        }
        shared.file.seek(SeekFrom::Start(self.position))?;
        let count = shared.file.read(&mut buffer[..wanted])?;
        drop(shared);
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.lock().length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
