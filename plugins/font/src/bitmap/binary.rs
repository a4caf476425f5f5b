//! The binary form, version 3: blocks of little-endian records.

use copra::prelude::*;
use copra::standard::font::BitmapGlyph;

use super::Description;

pub const MAGIC: &[u8] = b"BMF";
const VERSION: u8 = 3;
const CUT_SHORT: &str = "the file is cut short; export the font again";

const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARACTERS: u8 = 4;
const KERNINGS: u8 = 5;

pub fn recognises(bytes: &[u8]) -> bool {
    matches!(bytes.strip_prefix(MAGIC), Some([1..=VERSION, 1, ..]))
}

pub fn read(bytes: &[u8]) -> Result<Description> {
    let (&version, mut rest) = bytes[MAGIC.len()..].split_first().context(CUT_SHORT)?;
    if version != VERSION {
        bail!("this is version {version} of binary BMFont, not {VERSION}; export it as text");
    }
    let mut font = Description::default();
    while let Some((&kind, after)) = rest.split_first() {
        let (length, after) = after.split_first_chunk().context(CUT_SHORT)?;
        let length = u32::from_le_bytes(*length) as usize;
        let (block, after) = after.split_at_checked(length).context(CUT_SHORT)?;
        read_block(&mut font, kind, block)?;
        rest = after;
    }
    Ok(font)
}

fn read_block(font: &mut Description, kind: u8, block: &[u8]) -> Result {
    match kind {
        INFO => {
            font.size = block.get(..2).map_or(0.0, |size| signed(size, 0));
            font.channels.has_outline = block.get(13).is_some_and(|&width| width > 0);
        }
        COMMON => {
            let common = block.first_chunk::<15>().context("its common block is too short")?;
            font.line_height = Some(unsigned(common, 0));
            font.base = unsigned(common, 2);
            // Writers disagree on which end the bits are counted from.
            font.channels.packed = common[10] & 0x81 != 0;
            font.channels.contents = Some([12, 13, 14, 11].map(|at| common[at]));
        }
        PAGES => {
            let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            font.pages =
                (0..).zip(names.map(|name| String::from_utf8_lossy(name).into())).collect();
        }
        CHARACTERS => {
            for record in records::<20>(block, "character")? {
                let mut glyph = BitmapGlyph::default();
                glyph.id = id(record, 0);
                glyph.rect = [4, 6, 8, 10].map(|at| unsigned(record, at)).into();
                glyph.offset = vec2(signed(record, 12), signed(record, 14));
                glyph.advance = signed(record, 16);
                glyph.page = record[18].into();
                font.glyphs.insert(glyph.id, (glyph, record[19]));
            }
        }
        KERNINGS => {
            for record in records::<10>(block, "kerning")? {
                font.kernings.insert((id(record, 0), id(record, 4)), signed(record, 8));
            }
        }
        _ => {}
    }
    Ok(())
}

fn records<'a, const N: usize>(block: &'a [u8], what: &str) -> Result<&'a [[u8; N]]> {
    match block.as_chunks() {
        (records, []) => Ok(records),
        _ => bail!("its {what} block ends in the middle of a record; export the font again"),
    }
}

fn id(record: &[u8], at: usize) -> i32 {
    i32::from_le_bytes(std::array::from_fn(|i| record[at + i]))
}

fn unsigned(record: &[u8], at: usize) -> f32 {
    u16::from_le_bytes([record[at], record[at + 1]]).into()
}

fn signed(record: &[u8], at: usize) -> f32 {
    i16::from_le_bytes([record[at], record[at + 1]]).into()
}
