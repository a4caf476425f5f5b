//! A byte range of a file with a position of its own, so that threads can share one open file.

use std::fs::File;
use std::io::{ErrorKind, Read, Result, Seek, SeekFrom};
use std::sync::Arc;

#[derive(Clone)]
pub struct Span {
    file: Arc<File>,
    start: u64,
    length: u64,
    position: u64,
}

impl Span {
    pub fn whole(file: File) -> Result<Self> {
        Ok(Self { length: file.metadata()?.len(), file: Arc::new(file), start: 0, position: 0 })
    }

    /// The part from `start` on, cut short where this one ends.
    pub fn part(&self, start: u64, length: u64) -> Self {
        let start = start.min(self.length);
        let length = length.min(self.length - start);
        Self { file: Arc::clone(&self.file), start: self.start + start, length, position: 0 }
    }
}

impl Read for Span {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let wanted = self.length.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let (buffer, offset) = (&mut buffer[..wanted], self.start + self.position);
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, offset)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, offset)?;
        if count == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Span {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
