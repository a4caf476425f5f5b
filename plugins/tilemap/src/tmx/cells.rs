//! The `<data>` of a tile layer, in each encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use copra::glam::{ivec2, uvec2};
use copra::prelude::*;
use copra::standard::tilemap::Tile;

use super::xml::Element;
use crate::grid::{Grid, Span, UNCHANGED};

/// The most cells in all the layers of a map.
const MOST_IN_MAP: usize = 1 << 26;

/// Reads the tile layers of one map.
#[derive(Default)]
pub struct CellReader {
    stored: usize,
}

impl CellReader {
    /// `span` is what the data covers, unless it comes in chunks.
    pub fn read(&mut self, data: Element<'_>, span: Span) -> Result<Grid> {
        let mut grid = Grid::default();
        if data.child("chunk").is_none() {
            self.fill(&mut grid, data, data, span)?;
        }
        for chunk in data.children("chunk") {
            let corner = ivec2(chunk.whole("x")?.unwrap_or(0), chunk.whole("y")?.unwrap_or(0));
            let size = uvec2(chunk.length("width")?, chunk.length("height")?);
            let span = Span::checked(corner, size).map_err(|error| chunk.error(error))?;
            self.fill(&mut grid, data, chunk, span)?;
        }
        Ok(grid)
    }

    fn fill(
        &mut self,
        grid: &mut Grid,
        data: Element<'_>,
        part: Element<'_>,
        span: Span,
    ) -> Result {
        let text = part.content();
        if text.trim().is_empty() && part.child("tile").is_none() {
            return Ok(());
        }
        self.stored += span.stored_count();
        if self.stored > MOST_IN_MAP {
            return Err(part.error(format!("the layers have more than {MOST_IN_MAP} cells in all")));
        }
        let (wanted, compression) =
            (span.count(), data.attribute("compression").unwrap_or_default());
        let tiles = match data.attribute("encoding").unwrap_or_default() {
            "" => part
                .children("tile")
                .map(|cell| tile(cell.attribute("gid").unwrap_or("0")))
                .collect(),
            "csv" => csv(&text, wanted),
            "base64" => binary(&text, compression, wanted),
            other => Err(copra::reflect::unknown("encoding", other, ["csv", "base64"])),
        };
        let tiles: Vec<Tile> = tiles.map_err(|error| part.error(error))?;
        if tiles.len() != wanted {
            let (columns, rows) = span.size().into();
            let found =
                if tiles.len() > wanted { "more".into() } else { format!("only {}", tiles.len()) };
            return Err(part.error(format!(
                "{columns} by {rows} cells need {wanted} tiles, but there are {found}"
            )));
        }
        grid.write(&UNCHANGED, span, &tiles);
        Ok(())
    }
}

/// Some exporters write a flipped tile as a negative number.
pub fn tile(text: &str) -> Result<Tile> {
    let number = text.parse().or_else(|_| text.parse().map(i32::cast_unsigned));
    number.map(Tile).map_err(|_| Error::new(format!("\"{text:.40}\" is not a tile's number")))
}

fn csv(text: &str, wanted: usize) -> Result<Vec<Tile>> {
    let numbers = text.split(|letter: char| letter == ',' || letter.is_ascii_whitespace());
    numbers.filter(|number| !number.is_empty()).take(wanted + 1).map(tile).collect()
}

pub fn base64(text: &str) -> Result<Vec<u8>> {
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let packed: String = text.split_ascii_whitespace().collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, lenient)
        .decode(packed)
        .context("the base64 is damaged")
}

fn binary(text: &str, compression: &str, wanted: usize) -> Result<Vec<Tile>> {
    let packed = base64(text)?;
    let damaged = format!("the {compression} data is damaged or cut short");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        // Tiled tells these two apart by their content, and some exporters rely on that.
        "gzip" | "zlib" if packed.starts_with(&[0x1f, 0x8b]) => {
            Box::new(flate2::bufread::GzDecoder::new(&packed[..]))
        }
        "gzip" | "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).context(&damaged)?),
        other => {
            return Err(copra::reflect::unknown("compression", other, ["gzip", "zlib", "zstd"]));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * (wanted as u64 + 1)).read_to_end(&mut bytes).context(&damaged)?;
    let (numbers, []) = bytes.as_chunks() else { bail!("the data ends in the middle of a tile") };
    Ok(numbers.iter().map(|&number| Tile(u32::from_le_bytes(number))).collect())
}
