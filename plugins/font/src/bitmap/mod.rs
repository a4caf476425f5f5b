//! AngelCode BMFont files, in their text, XML and binary forms.

mod binary;
mod channels;
mod pages;
mod tag;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;

use copra::prelude::*;
use copra::reflect::decode_text;
use copra::standard::font::{BitmapFont, BitmapGlyph, Kerning};
use copra::standard::image::Image;
use copra::{Loader, Parts, Source};

use channels::Channels;

const LARGEST_FILE: usize = 64 << 20;
const MOST_PAGES: usize = 256;

/// What a file says. Of two entries for one glyph or pair, the later counts.
#[derive(Default)]
struct Description {
    line_height: Option<f32>,
    /// It is negative in a font that was made to match the height of its characters.
    size: f32,
    base: f32,
    channels: Channels,
    pages: BTreeMap<u32, String>,
    /// Each with its `chnl`.
    glyphs: BTreeMap<i32, (BitmapGlyph, u8)>,
    kernings: BTreeMap<(i32, i32), f32>,
}

impl Description {
    fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.is_empty() {
            bail!("the file is empty; export the font again");
        }
        if bytes.len() > LARGEST_FILE {
            bail!("a BMFont file may be at most 64 MiB; export fewer characters or kerning pairs");
        }
        if bytes.starts_with(binary::MAGIC) {
            return binary::read(bytes);
        }
        text::read(&lenient_text(bytes))
    }
}

/// Old tools write the face's name in a local code page; nothing that matters is lost with it.
fn lenient_text(bytes: &[u8]) -> Cow<'_, str> {
    decode_text(bytes).unwrap_or_else(|_| {
        String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
    })
}

pub struct Decoded {
    file: AssetPath,
    scale: f32,
    line_height: f32,
    size: f32,
    base: f32,
    channels: Channels,
    pages: Vec<AssetPath>,
    glyphs: Vec<(BitmapGlyph, u8)>,
    kernings: Vec<Kerning>,
}

pub struct BitmapLoader;

impl Loader for BitmapLoader {
    type Asset = BitmapFont;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["fnt"];

    fn recognises(bytes: &[u8]) -> bool {
        binary::recognises(bytes)
            || text::recognises(&lenient_text(&bytes[..bytes.len().min(2048)]))
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let Description { line_height, size, base, channels, pages, mut glyphs, kernings } =
            Description::read(source.bytes)?;
        let line_height = line_height
            .context("it has no \"common\" entry, so it is cut short or is not a BMFont file")?;
        if line_height < 0.0 {
            bail!("lineHeight is {line_height}, but it cannot be negative");
        }
        if pages.is_empty() || glyphs.is_empty() {
            let lacking = if pages.is_empty() { "page" } else { "character" };
            bail!("it lists no {lacking}; the file may be cut short, so export the font again");
        }
        if pages.len() > MOST_PAGES {
            bail!("it has {} pages, over the limit of {MOST_PAGES}; use larger ones", pages.len());
        }
        let page_ids: Vec<u32> = pages.keys().copied().collect();
        for (glyph, _) in glyphs.values_mut() {
            let BitmapGlyph { id, page, rect, .. } = *glyph;
            if rect.size.min_element() < 0.0 {
                bail!("character {id} has a negative width or height; export the font again");
            }
            glyph.page = match page_ids.binary_search(&page) {
                Ok(place) => place as u32,
                Err(_) if rect.size.min_element() == 0.0 => 0,
                Err(_) => bail!("character {id} is on page {page}, which the file does not list"),
            };
        }
        let kerning = |((first, second), amount)| Kerning { first, second, amount };
        Ok(Decoded {
            file: source.path.clone(),
            scale: source.scale,
            line_height,
            size: size.abs(),
            base,
            channels,
            pages: pages.values().map(|file| source.need::<Image>(file)).collect(),
            glyphs: glyphs.into_values().collect(),
            kernings: kernings.into_iter().map(kerning).collect(),
        })
    }

    fn finish(cx: &Cx, decoded: Decoded, _: &mut Parts) -> Result<BitmapFont> {
        let Decoded { file, channels, pages, mut glyphs, kernings, .. } = decoded;
        let mut font = BitmapFont::default();
        font.pages = pages.iter().map(|page| cx.load_exact(page)).collect::<Result<_>>()?;
        let off_its_page = |glyph: &&BitmapGlyph| {
            let page = font.pages[glyph.page as usize].texture.size().as_vec2();
            glyph.rect.size.min_element() > 0.0 && glyph.rect.center().cmpgt(page).any()
        };
        if let Some(glyph) = glyphs.iter().map(|(glyph, _)| glyph).find(off_its_page) {
            let (id, page) = (glyph.id, &pages[glyph.page as usize]);
            cx.warn(format!("{file}: character {id} lies outside {page}; is it the right image?"));
        }
        pages::convert(cx, &pages, &mut font.pages, channels, &mut glyphs)?;
        let glyphs = glyphs.into_iter().map(|(glyph, _)| glyph).collect();
        (font.line_height, font.scale) = (decoded.line_height, decoded.scale);
        (font.size, font.base) = (decoded.size, decoded.base);
        (font.glyphs, font.kernings) = (glyphs, kernings);
        Ok(font)
    }

    fn facts(font: &BitmapFont) -> Value {
        Value::record()
            .with("line_height", font.line_height)
            .with("glyph_count", font.glyphs.len())
            .with("kerning_count", font.kernings.len())
            .with("page_count", font.pages.len())
    }
}
