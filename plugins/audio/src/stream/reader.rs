//! Decodes a file in chunks, round and round, as far as it has arrived.

use std::sync::{Arc, OnceLock};

use copra::prelude::*;
use kira::Frame as Stereo;

use super::file::SharedFile;
use crate::decoder::Decoder;

const CHUNK_FRAMES: usize = 512;
/// How many bytes past the decoder must have arrived for it to go on: the longest Ogg page. It
/// cannot stop within a packet, and must start again if its bytes run out there.
const MARGIN: u64 = 65_536;

/// Why a stream broke off, once it has.
pub type Failure = Arc<OnceLock<String>>;

/// Frames travel by value, so that the device's thread has nothing to free.
#[derive(Clone)]
pub struct Chunk {
    pub frames: [Stereo; CHUNK_FRAMES],
    pub length: usize,
    pub ends_the_file: bool,
}

impl Chunk {
    pub fn empty() -> Self {
        Self { frames: [Stereo::ZERO; CHUNK_FRAMES], length: 0, ends_the_file: false }
    }
}

pub struct ChunkReader {
    file: SharedFile,
    start_seconds: f64,
    decoder: Option<Decoder<'static>>,
    /// Whether the decoder has passed over all that lies before `position`.
    is_in_place: bool,
    /// Where in the clip the next chunk begins.
    position: u64,
    /// Decoded, of which the first `given` have gone into chunks.
    frames: Vec<Stereo>,
    given: usize,
    is_at_end: bool,
    /// How much of the file must have arrived, after the bytes ran out.
    awaited: u64,
}

impl ChunkReader {
    pub fn new(file: SharedFile, start_seconds: f64) -> Self {
        Self {
            file,
            start_seconds,
            decoder: None,
            is_in_place: false,
            position: 0,
            frames: Vec::new(),
            given: 0,
            is_at_end: false,
            awaited: 0,
        }
    }

    /// The sample rate and the first frame, once they are known. Chunks can be read after that.
    pub fn read_header(&mut self) -> Result<Option<(u32, u64)>> {
        self.attempt(|reader| {
            let rate = reader.decoder.insert(Decoder::open(reader.file.clone())?).sample_rate();
            reader.position = (reader.start_seconds * f64::from(rate)).round() as u64;
            Ok((rate, reader.position))
        })
    }

    /// None while the file has not arrived that far.
    pub fn next(&mut self) -> Result<Option<Chunk>> {
        while self.frames.len() - self.given < CHUNK_FRAMES && !self.is_at_end {
            self.frames.drain(..std::mem::take(&mut self.given));
            if self.attempt(Self::decode)?.is_none() {
                return Ok(None);
            }
        }
        let (rest, mut chunk) = (&self.frames[self.given..], Chunk::empty());
        chunk.length = rest.len().min(CHUNK_FRAMES);
        chunk.frames[..chunk.length].copy_from_slice(&rest[..chunk.length]);
        chunk.ends_the_file = chunk.length < CHUNK_FRAMES;
        self.given += chunk.length;
        self.position += chunk.length as u64;
        if chunk.ends_the_file {
            self.drop_decoder();
            self.position = 0;
        }
        Ok(Some(chunk))
    }

    fn decode(&mut self) -> Result {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(Decoder::open(self.file.clone())?),
        };
        self.is_at_end = !match std::mem::replace(&mut self.is_in_place, true) {
            true => decoder.decode_into(&mut self.frames)?,
            false => decoder.skip(self.position, &mut self.frames)?,
        };
        Ok(())
    }

    /// None if the bytes that `work` reads have not arrived.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if !self.file.has_arrived(self.awaited.max(self.file.read_to() + MARGIN)) {
            return Ok(None);
        }
        let done = work(self);
        if !self.file.take_refusal() {
            return done.map(Some);
        }
        // Waiting for a share more each time keeps the work of starting again linear.
        self.awaited = self.file.read_to() + self.file.read_to() / 4;
        self.drop_decoder();
        Ok(None)
    }

    fn drop_decoder(&mut self) {
        (self.decoder, self.is_in_place, self.is_at_end, self.given) = (None, false, false, 0);
        self.frames.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor, Read, Seek, SeekFrom};
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    /// A file as a browser's host gives it, but which panics where that one would wait.
    struct Download(Cursor<Vec<u8>>, Arc<AtomicU64>);

    impl Read for Download {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.0.read(buffer)?;
            let has_arrived = self.0.position() <= self.1.load(Ordering::Relaxed);
            assert!(has_arrived || count == 0, "it waited for the network");
            if has_arrived { Ok(count) } else { Err(io::Error::other("not yet")) }
        }
    }

    impl Seek for Download {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    /// The file's frames, and how many bytes had arrived at the first.
    fn play(bytes: &[u8], seconds: f64, step: u64) -> (Vec<Stereo>, u64) {
        let arrived = Arc::<AtomicU64>::default();
        let file = SharedFile::new(Download(Cursor::new(bytes.to_vec()), arrived.clone())).unwrap();
        let (mut reader, mut frames, mut first) = (ChunkReader::new(file, seconds), vec![], None);
        while reader.read_header().unwrap().is_none() {
            arrived.fetch_add(step, Ordering::Relaxed);
        }
        loop {
            let Some(chunk) = reader.next().unwrap() else {
                arrived.fetch_add(step, Ordering::Relaxed);
                continue;
            };
            let first = *first.get_or_insert(arrived.load(Ordering::Relaxed));
            frames.extend(&chunk.frames[..chunk.length]);
            if chunk.ends_the_file {
                return (frames, first);
            }
        }
    }

    #[test]
    fn a_file_that_arrives_slowly_starts_early_and_sounds_as_a_whole_one_does() {
        let mp3 = include_bytes!("../../tests/audio/tones/untagged.mp3").repeat(200);
        // A tag of 128 KiB in front, and one behind whose text would pass for frames.
        let tagged = [b"ID3\x03\0\0\0\x08\0\0", &[0; 1 << 17][..], &mp3, b"TAG", &mp3[..125]];
        let ogg = include_bytes!("../../tests/audio/tones/short.ogg").repeat(60);
        for (bytes, seconds) in [(&tagged.concat(), 0.0), (&mp3, 25.0), (&ogg, 0.0)] {
            let (frames, first) = play(bytes, seconds, 3000);
            assert!(frames == play(bytes, seconds, 1 << 30).0);
            assert!(frames.len() > 500_000 && first < bytes.len() as u64 - 30_000, "{first}");
        }
    }
}
