//! WOFF 1: the tables of a font, each compressed by itself.

use std::io::Read;

use copra::prelude::*;
use flate2::read::ZlibDecoder;

use super::LARGEST_FONT;

const HEADER: usize = 44;
const ENTRY: usize = 20;
const MOST_TABLES: u16 = 1024;
const CUT_SHORT: &str = "the file is cut short; copy the font again";

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|i| bytes[at + i]))
}

/// The TTF or OTF file that was packed.
pub fn unpack(woff: &[u8]) -> Result<Vec<u8>> {
    let header = woff.first_chunk::<HEADER>().context(CUT_SHORT)?;
    let count = u16::from_be_bytes([header[12], header[13]]);
    if !(1..=MOST_TABLES).contains(&count) {
        bail!("it claims {count} tables, but a font must have 1 to {MOST_TABLES}");
    }
    let directory = woff.get(HEADER..HEADER + ENTRY * usize::from(count)).context(CUT_SHORT)?;
    let mut entries = directory.as_chunks::<ENTRY>().0.to_vec();
    entries.sort_unstable();
    if entries.iter().map(|entry| u64::from(word(entry, 12))).sum::<u64>() > LARGEST_FONT as u64 {
        bail!("it unpacks to more than 256 MiB, which is the limit for a font");
    }

    let mut font = header[4..8].to_vec();
    let search_range = 16 << count.ilog2();
    for number in [count, search_range, count.ilog2() as u16, 16 * count - search_range] {
        font.extend(number.to_be_bytes());
    }
    let records = font.len();
    font.resize(records + 16 * entries.len(), 0);
    for (place, entry) in entries.iter().enumerate() {
        let [tag, offset, stored, length, checksum] = [0, 4, 8, 12, 16].map(|at| word(entry, at));
        let packed = woff.get(offset as usize..).and_then(|rest| rest.get(..stored as usize));
        let (packed, start) = (packed.context(CUT_SHORT)?, font.len());
        let intact = if stored == length {
            font.extend(packed);
            true
        } else {
            // One byte more is asked for, so that the stream's own checksum is reached.
            let mut table = ZlibDecoder::new(packed).take(u64::from(length) + 1);
            table.read_to_end(&mut font).is_ok_and(|read| read == length as usize)
        };
        if !intact {
            bail!("its {} table is damaged; copy the font again", ttf_parser::Tag(tag));
        }
        font.resize(font.len().next_multiple_of(4), 0);
        let record = [tag, checksum, start as u32, length].map(u32::to_be_bytes);
        font[records + 16 * place..][..16].copy_from_slice(record.as_flattened());
    }
    Ok(font)
}
