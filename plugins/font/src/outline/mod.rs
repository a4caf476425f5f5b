//! TrueType and OpenType fonts: alone, in a collection, or compressed as WOFF.

pub mod loaded;
mod woff;

use std::collections::BTreeSet;

use copra::prelude::*;
use copra::standard::font::{FontData, FontFace, OutlineFont};
use copra::{Loader, Parts, Source};
use ttf_parser::{Face, Tag, name_id};

const LARGEST_FONT: usize = 256 << 20;
const MOST_FACES: u32 = 256;
const SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
const GLYPH_TABLES: [&[u8; 4]; 5] = [b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"];

pub struct Decoded {
    file: AssetPath,
    font: OutlineFont,
    /// Each face under each name that it answers to.
    names: Vec<(String, FontFace)>,
}

pub struct OutlineLoader;

impl Loader for OutlineLoader {
    type Asset = OutlineFont;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf", "ttc", "otc", "woff", "woff2"];

    fn recognises(bytes: &[u8]) -> bool {
        match bytes.first_chunk::<4>() {
            Some(b"ttcf" | b"wOFF" | b"wOF2") => true,
            // The other signatures are too plain to go by alone.
            _ => ttf_parser::RawFace::parse(bytes, 0).is_ok_and(|face| {
                face.table_records.into_iter().any(|table| table.tag == Tag::from_bytes(b"cmap"))
            }),
        }
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let data = match source.bytes {
            [] => bail!("the file is empty; copy the font again"),
            bytes if bytes.len() > LARGEST_FONT => bail!("a font may be at most 256 MiB"),
            bytes if bytes.starts_with(b"wOFF") => woff::unpack(bytes)?.into(),
            bytes if bytes.starts_with(b"wOF2") => {
                bail!("this is WOFF2, which is not supported; convert it to TTF, OTF or WOFF")
            }
            bytes if SIGNATURES.iter().any(|start| bytes.starts_with(start)) => bytes.into(),
            _ => bail!("this is not a TTF, OTF, TTC or WOFF font"),
        };
        let (mut font, mut names) = (OutlineFont::default(), Vec::new());
        font.data = FontData(data);
        let count = ttf_parser::fonts_in_collection(&font.data.0).unwrap_or(1);
        if !(1..=MOST_FACES).contains(&count) {
            bail!("the collection claims {count} faces, but it must have 1 to {MOST_FACES}");
        }
        for index in 0..count {
            let face = checked_face(&font.data.0, index)?;
            let mut part = FontFace::default();
            (part.file, part.index) = (source.path.clone(), index);
            let full_name = name(&face, name_id::FULL_NAME);
            let family =
                name(&face, name_id::FAMILY).filter(|_| !face.is_bold() && !face.is_italic());
            names.extend(full_name.iter().chain(&family).map(|name| (name.clone(), part.clone())));
            font.faces.push(full_name.or(family).unwrap_or_default());
        }
        let mut seen = BTreeSet::new();
        names.retain(|(name, _)| seen.insert(name.clone()));
        Ok(Decoded { file: source.path.clone(), font, names })
    }

    fn finish(cx: &Cx, decoded: Decoded, parts: &mut Parts) -> Result<OutlineFont> {
        for (name, face) in decoded.names {
            parts.add(&name, face);
        }
        loaded::add(cx, decoded.file, &decoded.font);
        Ok(decoded.font)
    }

    fn facts(font: &OutlineFont) -> Value {
        let glyph_count = Face::parse(&font.data.0, 0).map_or(0, |face| face.number_of_glyphs());
        Value::record().with("faces", font.faces.clone()).with("glyph_count", glyph_count)
    }
}

/// The parser takes a table that is cut off for one that is absent, so that is checked here.
fn checked_face(data: &[u8], index: u32) -> Result<Face<'_>> {
    let face = Face::parse(data, index).context("the font is damaged or cut short")?;
    let raw = face.raw_face();
    for table in raw.table_records {
        if u64::from(table.offset) + u64::from(table.length) > data.len() as u64 {
            bail!("the file is cut short in its {} table; copy the font again", table.tag);
        }
    }
    let has = |tag: &[u8; 4]| raw.table(Tag::from_bytes(tag)).is_some();
    if face.tables().cmap.is_none() || face.tables().hmtx.is_none() {
        bail!("the font has no usable character map or widths; export it again");
    }
    if !GLYPH_TABLES.into_iter().any(has) {
        bail!("the font has no outlines; use a scalable font, or a BMFont file");
    }
    Ok(face)
}

/// A name in English if the font has one, and otherwise in its first language.
fn name(face: &Face<'_>, id: u16) -> Option<String> {
    const ENGLISH: u16 = 0x0409;
    let names = face.names().into_iter().filter(|name| name.name_id == id && name.is_unicode());
    names
        .min_by_key(|name| name.language_id != ENGLISH)?
        .to_string()
        .filter(|name| !name.is_empty())
}
