//! Leaving out a file's tags. Cover art makes them megabytes long, which is further than symphonia
//! looks for the sound, and a picture's bytes can pass for frames of an MP3.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

const ID3V2_HEADER: u64 = 10;
const ID3V1: u64 = 128;
const APE_HEADER: u64 = 32;
const LYRICS_FOOTER: u64 = 15;
/// No real file has more, and each costs a read.
const MOST_TAGS: usize = 1024;

/// The file without the tags before and after its sound, and a FLAC file without those inside it.
pub fn strip(mut file: impl Read + Seek) -> io::Result<impl Read> {
    let (mut start, end) = (0, file.seek(SeekFrom::End(0))?);
    for _ in 0..MOST_TAGS {
        let Some(length) = tag_at(&read_at(&mut file, start)?) else { break };
        start += length;
    }
    if start >= end && end > 0 {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    let (first, mut header) = (read_at::<4>(&mut file, start)?, Vec::new());
    if first == *b"fLaC" {
        (header, start) = flac_header(&mut file, start)?;
    }
    // The last samples of a WAV file could spell anything, and its header says where they end.
    let mut body = Body { file, start, position: start, end, may_end_in_tags: first != *b"RIFF" };
    body.leave_out_last_tags()?;
    Ok(Cursor::new(header).chain(body))
}

/// Whether the bytes before `end` can be read at once. In a browser they may still be on their way.
pub fn has_arrived(file: &mut (impl Read + Seek), end: u64) -> bool {
    file.seek(SeekFrom::Start(end)).and_then(|_| file.read(&mut [])).is_ok()
}

/// The sound, whose end is known only once the whole file has arrived.
struct Body<F> {
    file: F,
    start: u64,
    position: u64,
    end: u64,
    may_end_in_tags: bool,
}

impl<F: Read + Seek> Body<F> {
    fn leave_out_last_tags(&mut self) -> io::Result<()> {
        if self.may_end_in_tags && has_arrived(&mut self.file, self.end) {
            self.may_end_in_tags = false;
            for _ in 0..MOST_TAGS {
                let length = tag_before(&mut self.file, self.end)?;
                let Some(length) = length.filter(|it| self.start + it < self.end) else { break };
                self.end -= length;
            }
        }
        Ok(())
    }
}

impl<F: Read + Seek> Read for Body<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.leave_out_last_tags()?;
        self.file.seek(SeekFrom::Start(self.position))?;
        let count = self.file.by_ref().take(self.end.saturating_sub(self.position)).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

/// With zeros for what lies past the end.
fn read_at<const N: usize>(file: &mut (impl Read + Seek), at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at))?;
    io::copy(&mut file.take(N as u64), &mut &mut bytes[..])?;
    Ok(bytes)
}

/// The length of the tag that begins with these bytes.
fn tag_at(bytes: &[u8; 32]) -> Option<u64> {
    id3v2_length(bytes, b"ID3").or_else(|| ape_length(bytes))
}

/// The length of the tag that ends at `end`.
fn tag_before(file: &mut (impl Read + Seek), end: u64) -> io::Result<Option<u64>> {
    let Some(from) = end.checked_sub(ID3V1) else { return Ok(None) };
    let tail = read_at::<{ ID3V1 as usize }>(file, from)?;
    let last = |count: u64| &tail[(ID3V1 - count) as usize..];
    let lyrics = || {
        let digits = last(LYRICS_FOOTER).strip_suffix(b"LYRICS200")?;
        Some(str::from_utf8(digits).ok()?.parse::<u64>().ok()? + LYRICS_FOOTER)
    };
    Ok(ape_length(last(APE_HEADER))
        .or_else(|| id3v2_length(last(ID3V2_HEADER), b"3DI"))
        .or_else(lyrics)
        .or_else(|| tail.starts_with(b"TAG").then_some(ID3V1)))
}

/// From an ID3v2 tag's header or footer, whose size has seven bits in each byte.
fn id3v2_length(bytes: &[u8], signature: &[u8; 3]) -> Option<u64> {
    const HAS_FOOTER: u8 = 0x10;
    let &[version @ 2..=4, _, flags, ref size @ ..] =
        bytes.strip_prefix(signature)?.first_chunk::<7>()?
    else {
        return None;
    };
    let size = size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
    let has_footer = version == 4 && flags & HAS_FOOTER != 0;
    Some(size + ID3V2_HEADER * (1 + u64::from(has_footer)))
}

/// From an APE tag's header or footer, whose size leaves the header out.
fn ape_length(bytes: &[u8]) -> Option<u64> {
    const HAS_HEADER: u32 = 1 << 31;
    let words = bytes.strip_prefix(b"APETAGEX")?.as_chunks().0;
    let [size, flags] = [words.get(1)?, words.get(3)?].map(|&word| u32::from_le_bytes(word));
    Some(u64::from(size) + if flags & HAS_HEADER != 0 { APE_HEADER } else { 0 })
}

/// A FLAC header of only its first block, which describes the stream, and where the frames begin.
fn flac_header(file: &mut (impl Read + Seek), start: u64) -> io::Result<(Vec<u8>, u64)> {
    const LAST_BLOCK: u8 = 0x80;
    let mut header = read_at::<42>(file, start)?;
    let mut at = start + 4;
    for _ in 0..MOST_TAGS {
        let [kind, high, middle, low] = read_at(file, at)?;
        at += 4 + u64::from(u32::from_be_bytes([0, high, middle, low]));
        if kind & LAST_BLOCK != 0 && header[4..8] == [header[4] & LAST_BLOCK, 0, 0, 34] {
            header[4] |= LAST_BLOCK;
            return Ok((header.to_vec(), at));
        }
    }
    // It is damaged, and symphonia will say how.
    Ok((Vec::new(), start))
}
